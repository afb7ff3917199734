//! The options, and the run that they ask for.

use std::fmt::Debug;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use serde_json::{Value as Json, json};
use worldfan_core::{Layout, Model, RunSeed, WorldId};
use worldfan_run::{Precision, Results, Runner, Shard, THREADS_MAX, WORLDS_MAX};

use crate::figures::Report;
use crate::{Error, text, whole, world};

const WORLDS_DEFAULT: u64 = 10_000;

/// Work that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(400);

/// The standard options. Flatten them into your own `clap` parser, or parse them alone.
#[derive(Clone, Debug, clap::Parser)]
#[command(about = None, long_about = None)]
#[command(group = clap::ArgGroup::new("length").args(["worlds", "until"]).multiple(true))]
pub struct Options {
    /// Worlds to play, such as 1,000,000 or 1e6; with --until, the most [default: 10,000]
    #[arg(long, value_name = "N", value_parser = whole(1..=WORLDS_MAX))]
    #[arg(allow_negative_numbers = true)]
    worlds: Option<u64>,

    /// The run's seed [default: 0]
    #[arg(long, value_name = "N", value_parser = whole(0..=u64::MAX))]
    #[arg(allow_negative_numbers = true)]
    seed: Option<u64>,

    /// The most workers; never changes a result [default: all cores]
    #[arg(long, value_name = "N", value_parser = whole(1..=THREADS_MAX as u64))]
    #[arg(allow_negative_numbers = true)]
    threads: Option<u64>,

    /// Play until a column's mean is known this closely, with 95% confidence: net:0.1%, or in
    /// some rows and its own unit, net[1,2]:500
    #[allow(rustdoc::broken_intra_doc_links, reason = "it is --help's text")]
    #[arg(long, value_name = "COLUMN:WITHIN", value_parser = until, conflicts_with = "shard")]
    until: Option<Until>,

    /// The percentiles to give, each with the mean of the tail beyond it
    #[arg(long, value_name = "P,P", value_parser = percent, value_delimiter = ',')]
    #[arg(default_value = "50,99.5", allow_hyphen_values = true)]
    percentiles: Vec<f64>,

    /// Play only share I of N of the worlds, counted from 0
    #[arg(long, value_name = "I/N", allow_hyphen_values = true)]
    shard: Option<Shard>,

    #[cfg(feature = "parquet")]
    #[command(flatten)]
    storage: crate::storage::Folders,

    /// Play only this world, counted from 0, and show its events and outcome
    #[arg(long, value_name = "N", value_parser = whole(0..=WORLDS_MAX - 1))]
    #[arg(allow_negative_numbers = true, conflicts_with_all = ["until", "shard"])]
    world: Option<u64>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[arg(skip = json!({}))]
    inputs: Json,
}

#[derive(Clone, Debug)]
struct Until {
    column: String,
    rows: Vec<usize>,
    within: f64,
    is_percent: bool,
}

impl Options {
    /// Records the model's parameters, such as your own options, in the JSON and in a folder. A
    /// folder with others is then refused at once. It is needed for those that are neither in the
    /// code, nor arguments, nor files that arguments name.
    #[must_use]
    pub fn inputs(self, inputs: Json) -> Self {
        Self { inputs, ..self }
    }

    /// Plays `matchups`, and prints the results or the error.
    pub fn run<M: Model<Event: Debug>>(&self, matchups: &[M]) -> ExitCode {
        let printed = self.output(matchups).map(|text| io::stdout().write_all(text.as_bytes()));
        let (cause, code) = match printed {
            Ok(Err(cause)) if cause.kind() != ErrorKind::BrokenPipe => (cause.to_string(), 1),
            Ok(_) => return ExitCode::SUCCESS,
            Err(cause) => (cause.to_string(), 1 + u8::from(cause.is_bad_input())),
        };
        let _ = writeln!(io::stderr(), "error: {cause}");
        code.into()
    }

    /// Plays `matchups`, and gives what [`run`](Self::run) prints.
    pub fn output<M: Model<Event: Debug>>(&self, matchups: &[M]) -> Result<String, Error> {
        let seed = self.seed.map(RunSeed::new);
        if let Some(world) = self.world.map(WorldId::new) {
            let play =
                |seed: Option<RunSeed>| world::play(matchups, seed.unwrap_or_default(), world);
            #[cfg(feature = "parquet")]
            let play = |seed| self.storage.replay::<M>(seed, world, &self.inputs, play);
            let played = play(seed)?;
            return Ok(if self.json { format!("{:#}\n", played.json()) } else { played.text() });
        }
        let (results, seed, version) = self.play(matchups)?;
        let (shard, percents, inputs) = (self.shard, &self.percentiles[..], &self.inputs);
        let report = Report { model: (M::NAME, version), seed, shard, inputs, results, percents };
        Ok(if self.json { format!("{:#}\n", report.json()) } else { text::report(&report) })
    }

    /// Also gives the seed and the simulation version, which may be a folder's.
    fn play<M: Model>(&self, matchups: &[M]) -> Result<(Results, RunSeed, u32), Error> {
        let (seed, worlds, version) =
            (self.seed.map(RunSeed::new), self.worlds, M::SIMULATION_VERSION);
        #[cfg(feature = "parquet")]
        let (seed, worlds, version) = match self.storage.stored(&self.inputs)? {
            Some(run) => {
                let stored = self.until.is_none().then(|| run.worlds().len());
                (seed.or(Some(run.seed())), worlds.or(stored), run.simulation_version())
            }
            None => (seed, worlds, version),
        };
        let (seed, is_terminal) = (seed.unwrap_or_default(), io::stderr().is_terminal());
        let bar = self.bar(worlds.unwrap_or(WORLDS_DEFAULT), matchups.len());
        let advance = |worlds| {
            if is_terminal && bar.is_hidden() && bar.elapsed() > DELAY {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.inc(worlds);
        };
        let runner = Runner::new().seed(seed).statistics().progress(&advance);
        let runner = worlds.into_iter().fold(runner, Runner::worlds);
        let runner = self.threads.into_iter().fold(runner, |it, count| it.threads(count as usize));
        let mut runner = self.shard.into_iter().fold(runner, Runner::shard);
        // A layout that cannot be made is the runner's to report.
        if let (Some(until), Some(Ok(layout))) = (&self.until, matchups.first().map(M::layout)) {
            runner = runner.until(until.precision(&layout)?);
        }
        #[cfg(feature = "parquet")]
        return Ok((
            self.storage.play(runner.inputs(self.inputs.clone()), matchups)?,
            seed,
            version,
        ));
        #[cfg(not(feature = "parquet"))]
        Ok((runner.run(matchups)?, seed, version))
    }

    fn bar(&self, worlds: u64, matchups: usize) -> ProgressBar {
        let template = match self.until {
            Some(_) => "{spinner} {human_pos} worlds, {elapsed}",
            None => "{wide_bar} {percent:>3}%  {human_pos} of {human_len} worlds, {eta} left ",
        };
        let style = ProgressStyle::with_template(template).expect("the templates are constant");
        let bar = ProgressBar::hidden().with_style(style).with_finish(ProgressFinish::AndClear);
        bar.set_length(self.shard.map_or(worlds, |it| it.worlds(worlds).len()) * matchups as u64);
        bar
    }
}

impl Until {
    /// The column may be written `table.column`, and must be if two tables have it.
    fn precision(&self, layout: &Layout) -> Result<Precision, Error> {
        let tables = layout.tables().iter().filter(|table| !table.is_varying());
        let all = Vec::from_iter(tables.flat_map(|table| {
            let results = table.columns().iter().filter(|column| !column.is_parameter());
            results.map(|column| (table.name(), column.name()))
        }));
        let name = |(table, column): &(&str, &str)| format!("{table}.{column}");
        let found = all.iter().filter(|it| it.1 == self.column || name(it) == self.column);
        match Vec::from_iter(found)[..] {
            [(table, column)] => {
                let precision = match self.is_percent {
                    true => Precision::relative(table, column, self.within / 100.0),
                    false => Precision::absolute(table, column, self.within),
                };
                Ok(self.rows.iter().copied().fold(precision, Precision::row))
            }
            _ => Err(Error::Request(format!(
                "--until: {:?} is not one column: choose from {}",
                self.column,
                Vec::from_iter(all.iter().map(name)).join(", ")
            ))),
        }
    }
}

fn until(text: &str) -> Result<Until, &'static str> {
    let parse = |(column, within): (&str, &str)| {
        let number = within.trim().strip_suffix('%');
        let digits = number.unwrap_or(within).trim();
        let grouped = whole(1..=u64::MAX)(digits).ok().map(|it| it as f64);
        let within = digits.parse().ok().or(grouped).filter(|&it| it > 0.0)?;
        let (column, rows) = column.split_once('[').unwrap_or((column, "]"));
        let rows = rows.trim().strip_suffix(']')?.split_terminator(',');
        let rows = rows.map(|row| row.trim().parse().ok()).collect::<Option<_>>()?;
        Some(Until {
            column: column.trim().to_lowercase(),
            rows,
            within,
            is_percent: number.is_some(),
        })
    };
    text.split_once([':', '='])
        .and_then(parse)
        .ok_or("expected the like of net:0.1% or net[1,2]:500")
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().trim_end_matches('%').parse().ok();
    number.filter(|it| (0.0..=100.0).contains(it)).ok_or("expected from 0 to 100, such as 99.5")
}
