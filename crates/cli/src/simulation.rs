//! The options of every simulating command, and the run that they set up.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;
use worldfan_core::{Digest, Model, RunSeed, Tally};
use worldfan_football::{League, Side, Team};
use worldfan_run::{Runner, Shard, StoreKind, THREADS_MAX, WORLDS_MAX, threads_that_fit};

use crate::clickhouse::ServerOptions;
use crate::delivery::{Delivered, FolderOptions, Placement};
use crate::error::Error;
use crate::forecast::Forecast;
use crate::inputs::{Inputs, LeagueDate};
use crate::league_file::LeagueFile;
use crate::leagues::Leagues;
use crate::numbers::whole;
use crate::sources::Sources;
use crate::terminal::{Output, Progress};

/// Which worlds to play, and on how many threads.
#[derive(Debug, clap::Args)]
pub(crate) struct Sampling {
    /// Worlds of each game; 1,000,000 and 1e6 work too
    #[arg(long, value_name = "N", default_value = "10000", allow_negative_numbers = true)]
    #[arg(value_parser = whole(1..=WORLDS_MAX))]
    pub(crate) worlds: u64,

    /// The run seed
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    #[arg(value_parser = whole(0..=u64::MAX))]
    pub(crate) seed: u64,

    /// Workers; never changes a result [default: all cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = whole(1..=THREADS_MAX as u64))]
    threads: Option<u64>,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Run options")]
pub(crate) struct RunOptions {
    #[command(flatten)]
    pub(crate) sampling: Sampling,

    /// How --out holds worlds in memory, shared or per-worker [default: by size]
    #[arg(long, value_name = "KIND", value_parser = store_kind(), hide_possible_values = true)]
    store: Option<StoreKind>,

    #[command(flatten)]
    pub(crate) folder: FolderOptions,

    #[command(flatten)]
    pub(crate) output: Output,
}

/// The league, and a user's changes to it.
#[derive(Debug, clap::Args)]
pub(crate) struct LeagueOptions {
    /// A file from `worldfan fit`, or `bundled` to use that league in any season [default: bundled]
    #[arg(long, value_name = "FILE")]
    league: Option<PathBuf>,

    /// A table of `player` with `status`, `carry_share` or `target_share`, or an injury report
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
}

/// The options of a command that plays football, and can keep its worlds.
#[derive(Debug, clap::Args)]
pub(crate) struct FootballOptions {
    #[command(flatten)]
    pub(crate) league: LeagueOptions,

    #[command(flatten)]
    pub(crate) run: RunOptions,

    /// Play only share I of N of the worlds, counted from 0; `merge` joins them
    #[arg(long, value_name = "I/N", allow_hyphen_values = true)]
    shard: Option<Shard>,

    #[command(flatten)]
    server: ServerOptions,
}

fn store_kind() -> impl TypedValueParser<Value = StoreKind> {
    PossibleValuesParser::new(["shared", "per-worker"]).try_map(|name| name.parse::<StoreKind>())
}

/// What it takes to get a result again, and to know that it is the same.
#[derive(Debug, Serialize)]
pub(crate) struct Provenance {
    pub(crate) seed: u64,
    pub(crate) worlds: u64,
    pub(crate) digest: String,
    #[serde(flatten)]
    pub(crate) league: LeagueDate,
    #[serde(flatten)]
    pub(crate) placement: Placement,
}

impl Provenance {
    /// Its worlds are those of the digest, so a shard's own.
    pub(crate) fn of<T>(
        run: &Delivered<T>,
        seed: u64,
        shard: Option<Shard>,
        league: &League,
    ) -> Self {
        let (worlds, digest) = (run.results.summaries()[0].worlds(), run.results.digest());
        let placement = Placement { shard, run_id: run.run_id.clone() };
        Self { seed, worlds, digest: digest.to_string(), league: league.into(), placement }
    }
}

impl Sampling {
    /// Those asked for, or one a core, but no more than fit in memory.
    pub(crate) fn threads(&self) -> usize {
        const WORKER_BYTES: u64 = 4 << 20;
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        threads_that_fit(self.threads.map_or_else(cores, |it| it as usize), WORKER_BYTES, 0)
    }

    pub(crate) fn provenance(&self, digest: Digest, league: &League) -> Provenance {
        let Self { seed, worlds, .. } = *self;
        let (digest, placement) = (digest.to_string(), Placement::default());
        Provenance { seed, worlds, digest, league: league.into(), placement }
    }
}

impl LeagueOptions {
    pub(crate) fn open(
        &self,
        schedule: Option<&Path>,
        season: Option<u16>,
    ) -> Result<Sources, Error> {
        self.with(self.file()?, schedule, season)
    }

    /// For a caller that needs the league to choose the season.
    pub(crate) fn with(
        &self,
        file: LeagueFile,
        schedule: Option<&Path>,
        season: Option<u16>,
    ) -> Result<Sources, Error> {
        Sources::open(file, schedule, season, self.roster.as_deref())
    }

    pub(crate) fn file(&self) -> Result<LeagueFile, Error> {
        LeagueFile::open(self.league.as_deref())
    }
}

impl FootballOptions {
    /// Plays the games, and stores them if asked to. The forecasts are in the same order; a shard
    /// of no worlds has none.
    pub(crate) fn play(
        &self,
        inputs: &Inputs,
        leagues: &Leagues,
    ) -> Result<(Provenance, Vec<Forecast>), Error> {
        let matchups = inputs.games.iter().map(|game| game.matchup(leagues.of(game.week)));
        let matchups = matchups.collect::<Result<Vec<_>, _>>()?;
        let teams =
            inputs.games.iter().flat_map(|it| Side::BOTH.map(|side| (it.week, it.team(side))));
        let runner = self.runner(inputs.to_json(), leagues, teams);
        let played = self.deliver(runner, "games", &matchups, |_| (), |_| Vec::new())?;
        let provenance = self.provenance(&played, &leagues.first);
        if provenance.worlds == 0 {
            return Ok((provenance, Vec::new()));
        }
        Ok((provenance, Forecast::all(inputs, leagues, &played.results)))
    }

    /// Leagues are slow to encode, so only a run that is kept is given them.
    pub(crate) fn runner<'a>(
        &self,
        inputs: serde_json::Value,
        leagues: &Leagues,
        teams: impl IntoIterator<Item = (u8, Team)>,
    ) -> Runner<'a> {
        let runner = self.run.runner().inputs(inputs);
        let is_kept = self.run.folder.out.is_some() || self.server.clickhouse.is_some();
        if is_kept { leagues.attach(runner, teams) } else { runner }
    }

    /// Plays the shard, or all worlds, with a progress bar that counts `unit`s.
    pub(crate) fn deliver<M: Model, T: Tally>(
        &self,
        runner: Runner,
        unit: &'static str,
        matchups: &[M],
        new_tally: impl Fn(&M) -> T + Sync,
        reports: impl FnOnce(&[T]) -> Vec<(String, Vec<u8>)>,
    ) -> Result<Delivered<T>, Error> {
        let all = self.run.sampling.worlds;
        let worlds = self.shard.map_or(all, |shard| shard.worlds(all).len());
        let progress = Progress::new(worlds.saturating_mul(matchups.len() as u64), unit);
        let advance = |worlds| progress.advance(worlds);
        let runner = self.shard.into_iter().fold(runner.progress(&advance), Runner::shard);
        self.run.folder.deliver(&self.server, runner, matchups, new_tally, reports)
    }

    pub(crate) fn provenance<T>(&self, run: &Delivered<T>, league: &League) -> Provenance {
        Provenance::of(run, self.run.sampling.seed, self.shard, league)
    }
}

impl RunOptions {
    pub(crate) fn runner<'a>(&self) -> Runner<'a> {
        let Sampling { worlds, seed, threads } = self.sampling;
        let mut runner = Runner::new().worlds(worlds).seed(RunSeed::new(seed));
        if let Some(threads) = threads {
            runner = runner.threads(threads as usize);
        }
        if let Some(store) = self.store {
            runner = runner.store(store);
        }
        runner
    }
}
