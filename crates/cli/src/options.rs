//! The options that several commands share. A command may reword one's help with `mut_arg`.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use worldfan_clickhouse::Server;
use worldfan_nfl::{FileError, LeagueSource, Progress, Sampling, Source, Sources, Storage};
use worldfan_run::{Shard, StoreKind, THREADS_MAX, WORLDS_MAX};

use crate::Caller;
use crate::error::Error;
use crate::numbers::{self, whole};
use crate::terminal::Output;

#[derive(Debug, clap::Args)]
pub(crate) struct Threads {
    /// The most workers; never changes a result [default: all cores]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = whole(1..=THREADS_MAX as u64))]
    threads: Option<u64>,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Seed {
    /// The run seed
    #[arg(long, value_name = "N", default_value_t = Sampling::default().seed)]
    #[arg(value_parser = whole(0..=u64::MAX), allow_negative_numbers = true)]
    pub(crate) seed: u64,
}

#[derive(Debug, clap::Args)]
pub(crate) struct SamplingOptions {
    /// Worlds of each game; 1,000,000 and 1e6 work too [default: 10000]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = whole(1..=WORLDS_MAX), allow_negative_numbers = true)]
    pub(crate) worlds: Option<u64>,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    pub(crate) threads: Threads,
}

#[derive(Debug, clap::Args)]
pub(crate) struct SeasonOption {
    /// The season [default: the league's, or else the schedule's last]
    #[arg(long, value_name = "YEAR", value_parser = numbers::season)]
    pub(crate) season: Option<u16>,
}

#[derive(Debug, clap::Args)]
pub(crate) struct WeekOption {
    /// Only this week [default: every week]
    #[arg(long, value_name = "N", value_parser = numbers::week, allow_negative_numbers = true)]
    pub(crate) week: Option<u8>,
}

#[derive(Debug, clap::Args)]
pub(crate) struct LeagueOption {
    /// A file from `worldfan fit`, or `bundled` to use that league in any season [default: bundled]
    #[arg(long, value_name = "FILE")]
    league: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub(crate) struct ScheduleOption {
    /// nflverse's games.csv, or - for standard input: fixtures, starters, and results that update
    /// the league
    #[arg(long, value_name = "FILE")]
    schedule: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub(crate) struct SourceOptions {
    #[command(flatten)]
    schedule: ScheduleOption,

    /// Match each game that is played to the schedule's spread_line and total_line
    #[arg(long, requires = "schedule")]
    lines: bool,

    #[command(flatten)]
    league: LeagueOption,

    /// A table of `player` with `status`, `play_chance`, `carry_share` or `target_share`, or an injury report
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub(crate) struct ViewOptions {
    /// Match players to a book's lines and prices, in any table that `price --markets` reads
    #[arg(long, value_name = "FILE")]
    props: Option<PathBuf>,

    /// Match players to means, such as receiving_yards, or to a site's export; may be repeated
    #[arg(long, value_name = "FILE")]
    projections: Vec<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub(crate) struct FolderOptions {
    /// Keep every world as Parquet, in a new or empty folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Finish the run in --out if it was interrupted; start it if it is missing
    #[arg(long)]
    resume: bool,
}

#[derive(Debug, clap::Args)]
pub(crate) struct ServerOptions {
    // Not parsed by clap, whose errors would repeat a password in it.
    /// A server for the worlds, as http://HOST:8123[/DATABASE]; reads CLICKHOUSE_USER,
    /// CLICKHOUSE_PASSWORD and CLICKHOUSE_CA_CERT
    #[arg(long, value_name = "URL")]
    #[allow(rustdoc::bare_urls, rustdoc::broken_intra_doc_links, reason = "it is --help's text")]
    clickhouse: Option<String>,

    /// How long to wait for a server that goes down during the run [default: 120]
    #[arg(long, value_name = "SECONDS", requires = "clickhouse", value_parser = whole(0..=86_400))]
    clickhouse_wait: Option<u64>,
}

/// The options of a command that plays any model.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Run options")]
pub(crate) struct RunOptions {
    #[command(flatten)]
    pub(crate) sampling: SamplingOptions,

    /// How --out holds worlds in memory, shared or per-worker [default: by size]
    #[arg(long, value_name = "KIND", value_parser = store_kind(), hide_possible_values = true)]
    store: Option<StoreKind>,

    #[command(flatten)]
    folder: FolderOptions,

    #[command(flatten)]
    pub(crate) output: Output,
}

/// The options of a command that plays football, and can keep its worlds.
#[derive(Debug, clap::Args)]
pub(crate) struct FootballOptions {
    #[command(flatten)]
    sources: SourceOptions,

    #[command(flatten)]
    pub(crate) run: RunOptions,

    /// Play only share I of N of the worlds, counted from 0; `merge` joins them
    #[arg(long, value_name = "I/N", allow_hyphen_values = true)]
    shard: Option<Shard>,

    /// Resume, and add to the run in --out if it finished with fewer worlds
    #[arg(long, requires = "worlds", conflicts_with = "shard")]
    extend: bool,

    #[command(flatten)]
    server: ServerOptions,
}

#[derive(Debug, clap::Args)]
pub(crate) struct PeriodsOption {
    /// Also store teams' and players' statistics for each quarter; `price` does not need them
    #[arg(long)]
    periods: bool,
}

impl PeriodsOption {
    pub(crate) fn add_to(&self, storage: Storage) -> Storage {
        Storage { periods: self.periods, ..storage }
    }
}

fn store_kind() -> impl TypedValueParser<Value = StoreKind> {
    PossibleValuesParser::new(["shared", "per-worker"]).try_map(|name| name.parse::<StoreKind>())
}

impl Threads {
    pub(crate) fn get(&self) -> Option<usize> {
        self.threads.map(|threads| threads as usize)
    }
}

impl SamplingOptions {
    pub(crate) fn get(&self) -> Sampling {
        Sampling { worlds: self.worlds.unwrap_or(Sampling::default().worlds), seed: self.seed.seed }
    }
}

impl LeagueOption {
    pub(crate) fn get(&self, caller: &Caller) -> LeagueSource {
        let given = caller.league.clone().map(|league| LeagueSource::Given(league.into()));
        given.or(self.league.clone().map(LeagueSource::from)).unwrap_or_default()
    }
}

impl ScheduleOption {
    pub(crate) fn get(&self, caller: &Caller) -> Option<Source> {
        caller.optional(self.schedule.as_deref())
    }
}

impl ViewOptions {
    /// The props and the projections.
    pub(crate) fn get(&self, caller: &Caller) -> (Option<Source>, Vec<Source>) {
        let projections = self.projections.iter().map(|path| caller.table(path));
        (caller.optional(self.props.as_deref()), projections.collect())
    }
}

impl SourceOptions {
    pub(crate) fn get(&self, caller: &Caller) -> Sources {
        let (schedule, roster) =
            (self.schedule.get(caller), caller.optional(self.roster.as_deref()));
        Sources { league: self.league.get(caller), schedule, lines: self.lines, roster }
    }
}

impl FolderOptions {
    pub(crate) fn get(&self) -> Storage {
        Storage { out: self.out.clone(), resume: self.resume, ..Storage::default() }
    }
}

impl RunOptions {
    pub(crate) fn storage(&self) -> Storage {
        Storage { store: self.store, ..self.folder.get() }
    }
}

impl FootballOptions {
    pub(crate) fn get(&self, caller: &Caller) -> Result<(Sources, Sampling, Storage), Error> {
        let (shard, clickhouse) = (self.shard, self.server.get(caller)?);
        let storage = Storage { shard, clickhouse, extend: self.extend, ..self.run.storage() };
        Ok((self.sources.get(caller), self.run.sampling.get(), caller.storage(storage)))
    }
}

impl ServerOptions {
    /// `None` without `--clickhouse`. It does not connect.
    pub(crate) fn get(&self, caller: &Caller) -> Result<Option<Server>, Error> {
        let Some(url) = &self.clickhouse else { return Ok(None) };
        let mut server = Server::new(url).map_err(Error::bad_input)?;
        let progress = caller.progress.clone();
        server = server.on_retry(move |cause| progress(Progress::Retrying(&cause.to_string())));
        let (user, password) = (variable("CLICKHOUSE_USER")?, variable("CLICKHOUSE_PASSWORD")?);
        if user.is_some() || password.is_some() {
            let user = user.as_deref().unwrap_or("default");
            server = server.credentials(user, &password.unwrap_or_default());
        }
        if let Some(path) = variable("CLICKHOUSE_CA_CERT")?.as_deref().map(Path::new) {
            let certificates = fs::read(path).map_err(FileError::io("read", path))?;
            server = server.certificates(&certificates).map_err(Error::bad_input)?;
        }
        if let Some(seconds) = self.clickhouse_wait {
            server = server.retry_limit(Duration::from_secs(seconds));
        }
        Ok(Some(server))
    }
}

/// An empty one is not set. Passing over an unreadable one would sign in as another user.
fn variable(name: &str) -> Result<Option<String>, Error> {
    let text = env::var_os(name).filter(|it| !it.is_empty()).map(|it| it.into_string());
    text.transpose().map_err(|_| Error::bad_input(format!("{name} is not UTF-8 text")))
}
