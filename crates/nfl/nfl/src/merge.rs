//! Joins shards into the run that one machine would have made.

use std::path::PathBuf;

use serde::Serialize;
use worldfan_core::Model;
use worldfan_run::Shards;
use worldfan_season::{Season, SeasonError};

use crate::error::{InputError, refusal};
use crate::game::GameReport;
use crate::run::inputs::{self, Command, Inputs};
use crate::run::job::{ForecastError, Job};
use crate::run::leagues::Leagues;
use crate::season::SeasonReport;
use crate::slate::SlateReport;
use crate::{Control, Storage};

/// The shards to join. They may be of any simulation version.
#[derive(Clone, Debug, Default)]
pub struct MergeRequest {
    /// The shards' folders, in any order, or that of one whole run.
    pub shards: Vec<PathBuf>,
    /// Where the worlds go. It takes no `shard`.
    pub storage: Storage,
}

/// What the request that made the shards would have given without them.
#[derive(Debug, Serialize)]
#[serde(untagged)]
#[expect(missing_docs, reason = "each variant is named for its job")]
pub enum Merged {
    Game(Box<GameReport>),
    Slate(Box<SlateReport>),
    Season(Box<SeasonReport>),
}

impl MergeRequest {
    /// Reads the shards, and stores them as one run if asked to.
    pub fn run(&self, control: Control) -> Result<Merged, ForecastError> {
        if self.storage.shard.is_some() {
            return Err(refusal("a merge has every world, and takes no --shard").into());
        }
        let shards = Shards::open(&self.shards).map_err(InputError::from)?;
        let (first, job) = (shards.first(), Job::merging(&shards, &self.storage, control));
        let unmergeable = |cause: String| {
            refusal(format!("{} cannot be merged: {cause}", self.shards[0].display()))
        };
        if first.model() == Season::NAME {
            let inputs = inputs::read(first.inputs()).map_err(unmergeable)?;
            let unplayable = |cause: SeasonError| unmergeable(cause.to_string());
            let leagues = Leagues::stored(first)?;
            let report = SeasonReport::play(&job, &inputs, &leagues, Vec::new(), None, unplayable)?;
            return Ok(Merged::Season(report.into()));
        }
        let inputs: Inputs = inputs::read(first.inputs()).map_err(unmergeable)?;
        let leagues = Leagues::stored(first)?;
        Ok(match inputs.command {
            Command::Game => Merged::Game(GameReport::play(&job, &inputs, &leagues)?.into()),
            Command::Slate { season, week } => {
                Merged::Slate(SlateReport::play(&job, &inputs, &leagues, season, week)?.into())
            }
        })
    }
}
