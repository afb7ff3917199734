//! The standard gates, and their options.

use std::env;
use std::error::Error;
use std::panic::Location;
use std::path::{Path, PathBuf};

use worldfan_core::{BLOCK_WORLDS, Model};
use worldfan_gates::{
    Digests, GateError, Report, SimulationRules, Verdict, Workspace, allocation_per_tick,
    allocation_per_world, blocks_match_steps, check_length, context_reuse, rewind, threads_agree,
};
use worldfan_replay::TickModel;

use crate::size::{worlds_of_game, worlds_of_model};

const BLESS: &str = "WORLDFAN_BLESS";
/// A game's ticks are pinned too, and its worlds are long.
const GAME_WORLDS_PINNED: u64 = 4;

/// The standard gates, with options. Paths are from the folder of the package's `Cargo.toml`.
///
/// ```no_run
/// # fn test(game: impl worldfan_replay::TickModel) {
/// worldfan_test::Checks::new().integers_only().pin("digests.txt").check_game(&game);
/// # }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Checks {
    /// The calling file, from the workspace's root.
    caller: &'static str,
    source: Option<PathBuf>,
    is_integer: bool,
    /// Each is a file, a function and a reason.
    exceptions: Vec<(PathBuf, String, String)>,
    worlds: Option<u32>,
    pin: Option<PathBuf>,
}

impl Checks {
    /// The gates as [`check_model`](crate::check_model) and [`check_game`](crate::check_game) run
    /// them.
    #[track_caller]
    pub fn new() -> Self {
        let (caller, exceptions) = (Location::caller().file(), Vec::new());
        Self { caller, source: None, is_integer: false, exceptions, worlds: None, pin: None }
    }

    /// Makes the review refuse every float outside `main`. It needs clippy.
    pub fn integers_only(self) -> Self {
        Self { is_integer: true, ..self }
    }

    /// Reviews another package's folder, or an example's file. Otherwise the review reads the
    /// calling example, or the library and binaries of the calling package.
    pub fn source(self, path: impl Into<PathBuf>) -> Self {
        Self { source: Some(path.into()), ..self }
    }

    /// Excuses one function from the review, such as one that loads the model's tables. An
    /// exception that excuses nothing fails.
    pub fn except(mut self, file: impl Into<PathBuf>, function: &str, reason: &str) -> Self {
        self.exceptions.push((file.into(), function.into(), reason.into()));
        self
    }

    /// Sets how many worlds are played and pinned: at least 2. Otherwise a model of few steps is
    /// played in 1,040, and a long one in fewer. A game's allocation and rewinds size themselves.
    pub fn worlds(self, worlds: u32) -> Self {
        Self { worlds: Some(worlds), ..self }
    }

    /// Holds the model's digests to those in `file`, which `WORLDFAN_BLESS=1 cargo test` writes.
    /// That moves a digest only if the simulation version was raised, or the file deleted. A game
    /// is pinned under its script, and under fixed random inputs.
    pub fn pin(self, file: impl Into<PathBuf>) -> Self {
        Self { pin: Some(file.into()), ..self }
    }

    /// Runs the gates on a model.
    ///
    /// # Panics
    /// With the report, if a gate fails.
    #[track_caller]
    pub fn check_model<M: Model>(&self, model: &M) {
        require_green(&self.model_report(model), model);
    }

    /// Runs the gates on a fixed-tick game.
    ///
    /// # Panics
    /// With the report, if a gate fails.
    #[track_caller]
    pub fn check_game<M: TickModel>(&self, game: &M) {
        require_green(&self.game_report(game), game);
    }

    /// What [`check_model`](Self::check_model) finds, without a panic.
    pub fn model_report<M: Model>(&self, model: &M) -> Report {
        let worlds = || self.worlds.unwrap_or_else(|| worlds_of_model(model));
        let mut report = Report::new();
        report.run("allocation", || allocation_per_world(model, worlds()));
        play_worlds(&mut report, model, worlds);
        report.run("review", || self.review());
        self.check_pin(&mut report, |digests| self.add_worlds(digests, model, BLOCK_WORLDS));
        report
    }

    /// What [`check_game`](Self::check_game) finds, without a panic.
    pub fn game_report<M: TickModel>(&self, game: &M) -> Report {
        let mut report = Report::new();
        let worlds = || self.worlds.unwrap_or_else(|| worlds_of_game(game));
        if let Err(fault) = check_length(game, || worlds().into()) {
            report.run("length", || Verdict::Failed(fault));
            return report;
        }
        report.run("allocation", || allocation_per_tick(game, |_| Ok::<_, &str>(())));
        play_worlds(&mut report, game, worlds);
        report.run("rewind", || rewind(game));
        report.run("review", || self.review());
        self.check_pin(&mut report, |digests| {
            digests.add_ticks("ticks", game)?;
            digests.add_unscripted("random-inputs", game)?;
            self.add_worlds(digests, game, GAME_WORLDS_PINNED)
        });
        report
    }

    fn review(&self) -> Result<Verdict, Box<dyn Error>> {
        let package = package_folder()?;
        let source = self.source.as_ref().map(|source| package.join(source));
        let folder = source.as_ref().and_then(|it| it.ancestors().find(|folder| folder.is_dir()));
        let workspace = Workspace::open(folder.unwrap_or(&package))?;
        let mut rules = match source {
            Some(source) => SimulationRules::of_program(&workspace, source)?.tested_in(&package),
            // A doctest's file, or a remapped one, may be nowhere.
            None => SimulationRules::of_program(&workspace, self.caller)
                .or_else(|_| SimulationRules::of_program(&workspace, &package))?,
        };
        if !self.is_integer {
            rules = rules.portable_floats(&["."]);
        }
        for (file, function, reason) in &self.exceptions {
            rules = rules.except(package.join(file), function, reason);
        }
        Ok(rules.check(&workspace))
    }

    fn add_worlds<M: Model>(
        &self,
        digests: &mut Digests,
        model: &M,
        default_worlds: u64,
    ) -> Result<(), GateError> {
        let (layout, worlds) = (model.layout()?, self.worlds.map_or(default_worlds, u64::from));
        let table = &layout.tables()[0];
        let column = table.columns().iter().find(|column| !column.is_parameter());
        let cell = (table.name(), column.map_or("", |column| column.name()));
        digests.add_worlds(&format!("{worlds}-worlds"), model, worlds, cell)
    }

    fn check_pin(
        &self,
        report: &mut Report,
        add_cases: impl FnOnce(&mut Digests) -> Result<(), GateError>,
    ) {
        let Some(file) = &self.pin else { return };
        let is_blessing = env::var_os(BLESS).is_some_and(|value| value == "1");
        if is_blessing && !report.is_green() {
            let cause = "a model is pinned only once it passes the other gates";
            return report.run("digests", || Verdict::NotRun(cause.into()));
        }
        report.run("digests", || -> Result<Verdict, Box<dyn Error>> {
            let (file, mut digests) = (package_folder()?.join(file), Digests::new());
            add_cases(&mut digests)?;
            if is_blessing {
                digests
                    .bless_file(&file)
                    .map_err(|error| format!("{error}, or delete the file"))?;
            }
            Ok(compare_with_file(&digests, &file))
        });
    }
}

impl Default for Checks {
    #[track_caller]
    fn default() -> Self {
        Self::new()
    }
}

/// `worlds` plays the model, so each gate calls it where a panic is caught.
fn play_worlds<M: Model>(report: &mut Report, model: &M, worlds: impl Fn() -> u32) {
    report.run("reuse", || context_reuse(model, worlds().into()));
    report.run("blocks", || blocks_match_steps(model, worlds().into()));
    report.run("threads", || threads_agree(model, worlds().into()));
}

fn compare_with_file(digests: &Digests, file: &Path) -> Verdict {
    let bless = format!("run `{BLESS}=1 cargo test`, and commit the file");
    match digests.check_file(file) {
        _ if !file.exists() => Verdict::Failed(format!("there is no {}: {bless}", file.display())),
        Verdict::Failed(faults) => {
            Verdict::Failed(format!("{faults}\nif results were meant to change, {bless}"))
        }
        verdict => verdict,
    }
}

fn package_folder() -> Result<PathBuf, &'static str> {
    let folder = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    folder.ok_or("CARGO_MANIFEST_DIR is not set: run this test through `cargo test`")
}

#[track_caller]
fn require_green<M: Model>(report: &Report, model: &M) {
    assert!(report.is_green(), "{} failed a gate:\n\n{report}\n", model.matchup());
    println!("{report}");
}
