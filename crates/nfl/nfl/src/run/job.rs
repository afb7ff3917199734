//! The one way in which `game`, `slate`, `season` and `merge` get their worlds.

use std::path::Path;

use serde::Serialize;
use worldfan_analysis::{FootballRun, OpenError, RosterPlayer};
use worldfan_core::{Digest, Model, RunSeed, Summary, Tally};
use worldfan_football::{Matchup, Team};
use worldfan_run::{Runner, Shards, StoredRun};

use super::inputs;
use super::leagues::Leagues;
use super::provenance::Provenance;
use super::recipe::{Recipe, Settings};
use super::storage::{Storage, StorageError};
use crate::control::{Control, Progress};
use crate::error::{InputError, job_error, refusal};
use crate::periods::Tables;

/// Which worlds to play. By default they are 10,000 of seed 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampling {
    /// The worlds of each game or season.
    pub worlds: u64,
    /// The run seed.
    pub seed: u64,
}

job_error! {
    /// Why there is no forecast. A shard may have no worlds, and is then stored all the same.
    ForecastError { Input(InputError), Storage(StorageError), Open(OpenError), }
    #[error("the shard has no worlds")] EmptyShard(Box<Provenance>) => false,
    #[error("the worlds had the digest {0}, and played again they have {1}")] OtherWorlds(String, Digest) => false,
}

pub(crate) struct Job<'a> {
    sampling: Sampling,
    storage: &'a Storage,
    control: Control<'a>,
    /// Where the worlds are, if they have been played already.
    shards: Option<&'a Shards>,
    /// Players who have rows in the run, whether or not they play in it.
    listed: &'a [RosterPlayer],
}

/// What a run is of, for its manifest and attachments.
pub(crate) struct Subject<'a, I> {
    pub(crate) inputs: &'a I,
    pub(crate) leagues: &'a Leagues,
    /// Each team that may play, with its week.
    pub(crate) teams: Vec<(u8, Team)>,
    /// What progress calls its worlds.
    pub(crate) unit: &'static str,
}

/// At least one world of each matchup.
pub(crate) struct Played<T> {
    pub(crate) provenance: Provenance,
    pub(crate) summaries: Vec<Summary>,
    pub(crate) tallies: Vec<T>,
    pub(crate) run: Option<FootballRun>,
    pub(crate) recipe: Option<Recipe>,
}

impl Sampling {
    /// A runner of these worlds.
    pub fn runner<'a>(self) -> Runner<'a> {
        // Our models raise their versions, and have all their parameters in their inputs.
        Runner::new().worlds(self.worlds).seed(RunSeed::new(self.seed)).sample_check()
    }
}

impl Default for Sampling {
    fn default() -> Self {
        Self { worlds: 10_000, seed: 0 }
    }
}

impl<'a> Job<'a> {
    pub(crate) fn new(sampling: Sampling, storage: &'a Storage, control: Control<'a>) -> Self {
        Self { sampling, storage, control, shards: None, listed: &[] }
    }

    pub(crate) fn merging(shards: &'a Shards, storage: &'a Storage, control: Control<'a>) -> Self {
        let outline = shards.first().outline();
        let sampling = Sampling { worlds: outline.worlds().len(), seed: outline.seed().get() };
        Self { sampling, storage, control, shards: Some(shards), listed: &[] }
    }

    /// One of the shards, if it is a merge.
    pub(crate) fn first_shard(&self) -> Option<&'a StoredRun> {
        self.shards.map(Shards::first)
    }

    /// This job, with `listed` in its run's roster too.
    pub(crate) fn listing(&self, listed: &'a [RosterPlayer]) -> Self {
        Self { listed, ..*self }
    }

    /// Those of its games.
    pub(crate) fn tables(&self) -> Tables<'a> {
        let new = Tables::New { has_periods: self.storage.periods };
        self.shards.map_or(new, |shards| Tables::Of(shards.first()))
    }

    pub(crate) fn play<M: Model, T: Tally>(
        &self,
        subject: Subject<impl Serialize>,
        matchups: &[M],
        new_tally: impl Fn(&M) -> T + Sync,
        reports: impl FnOnce(&[T]) -> Vec<(String, Vec<u8>)>,
    ) -> Result<Played<T>, ForecastError> {
        let Self { sampling: Sampling { worlds, seed }, storage, control, .. } = *self;
        let runner = self.sampling.runner().inputs(inputs::to_json(subject.inputs));
        let runner = match self.shards {
            Some(shards) => runner.merge(shards),
            // Leagues are slow to encode, so only a run that is kept is given them.
            None if storage.keep || storage.advice().is_some() => {
                subject.leagues.attach(runner, subject.teams.clone(), self.listed)
            }
            None => runner,
        };
        let worlds = storage.shard.map_or(worlds, |shard| shard.worlds(worlds).len());
        control.tell(Progress::Playing(worlds.saturating_mul(matchups.len() as u64), subject.unit));
        storage.check()?;
        if storage.periods && (M::NAME != Matchup::NAME || self.shards.is_some()) {
            return Err(refusal("only game and slate take --periods").into());
        }
        let deliver = |storage: &Storage| {
            Ok::<_, ForecastError>(storage.deliver(runner, matchups, new_tally, reports, control)?)
        };
        let (run, (results, tallies, run_id)) = if storage.keep && storage.out.is_none() {
            let with = |folder: &Path| Storage { out: Some(folder.into()), ..storage.clone() };
            let (run, delivered) = FootballRun::temporary(|folder| deliver(&with(folder)))?;
            (Some(run), delivered)
        } else {
            let (delivered, folder) = (deliver(storage)?, storage.out.as_ref());
            (folder.filter(|_| storage.keep).map(FootballRun::open).transpose()?, delivered)
        };
        let league = (&subject.leagues.first).into();
        let whole = Provenance::new(seed, worlds, results.digest(), league);
        let provenance = Provenance { shard: storage.shard, run_id, ..whole };
        if worlds == 0 {
            return Err(ForecastError::EmptyShard(provenance.into()));
        }
        let has_recipe = storage.recipe && storage.shard.is_none() && self.shards.is_none();
        let recipe = has_recipe.then(|| {
            let settings = Settings {
                model: M::NAME.into(),
                simulation_version: M::SIMULATION_VERSION,
                seed,
                worlds,
                digest: results.digest().to_string(),
                periods: storage.periods,
                inputs: inputs::to_json(subject.inputs),
                teams: subject.teams,
                weeks: subject.leagues.later.keys().copied().collect(),
            };
            Recipe::new(&settings, subject.leagues)
        });
        Ok(Played { provenance, summaries: results.summaries().into(), tallies, run, recipe })
    }
}
