//! Storing a forecast's worlds after the fact, by playing them again.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use worldfan_core::Model;
use worldfan_football::{League, Matchup, Team};
use worldfan_season::{Season, SeasonError};

use super::inputs;
use super::job::{ForecastError, Job, Sampling};
use super::leagues::Leagues;
use super::storage::Storage;
use crate::error::refusal;
use crate::season::SeasonReport;
use crate::{Control, Forecast};

/// All that a forecast was played from. It names no file, and can be kept or sent elsewhere.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// JSON, which later releases read too.
    pub settings: String,
    /// The league files that the settings go with.
    pub leagues: Vec<Vec<u8>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Settings {
    pub(super) model: String,
    pub(super) simulation_version: u32,
    pub(super) seed: u64,
    pub(super) worlds: u64,
    pub(super) digest: String,
    pub(super) periods: bool,
    pub(super) inputs: Value,
    /// Each team that may play, with its week.
    pub(super) teams: Vec<(u8, Team)>,
    /// The week in which each league but the first takes over.
    pub(super) weeks: Vec<u8>,
}

impl Recipe {
    pub(super) fn new(settings: &Settings, leagues: &Leagues) -> Self {
        let all = [&leagues.first].into_iter().chain(leagues.later.values());
        let settings = serde_json::to_string(settings).expect("every key is a string");
        Self { settings, leagues: all.map(League::to_bytes).collect() }
    }

    /// Writes the run that the request would have written with `folder` as its `out`, or finishes it.
    pub fn store(&self, folder: &Path, control: Control) -> Result<(), ForecastError> {
        let refuse = |cause: String| refusal(format!("its worlds cannot be played again: {cause}"));
        let settings: Settings =
            serde_json::from_str(&self.settings).map_err(|it| refuse(it.to_string()))?;
        let (is_season, made) = (settings.model == Season::NAME, settings.simulation_version);
        let ours = if is_season { Season::SIMULATION_VERSION } else { Matchup::SIMULATION_VERSION };
        if made != ours {
            let cause = format!("they are of simulation version {made}, and this is {ours}");
            return Err(refuse(cause).into());
        }
        let mut all = self.leagues.iter().map(|it| League::from_bytes(it));
        let mut next = || match all.next() {
            Some(league) => league.map_err(|it| refuse(it.to_string())),
            None => Err(refuse("a league is missing".into())),
        };
        let mut leagues = Leagues::new(next()?);
        for &week in &settings.weeks {
            leagues.later.insert(week, next()?);
        }
        let (out, periods) = (Some(folder.into()), settings.periods);
        let storage = Storage { out, resume: true, periods, ..Storage::default() };
        let job =
            Job::new(Sampling { worlds: settings.worlds, seed: settings.seed }, &storage, control);
        let played = if is_season {
            let inputs = inputs::read(&settings.inputs).map_err(refuse)?;
            let unplayable = |cause: SeasonError| refuse(cause.to_string());
            SeasonReport::play(&job, &inputs, &leagues, settings.teams, None, unplayable)?
                .provenance
        } else {
            let inputs = inputs::read(&settings.inputs).map_err(refuse)?;
            Forecast::play(&job, &inputs, &leagues)?.0.provenance
        };
        if played.digest.to_string() != settings.digest {
            return Err(ForecastError::OtherWorlds(settings.digest, played.digest));
        }
        Ok(())
    }
}
