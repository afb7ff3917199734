//! A season's worlds as a result.
#![expect(missing_docs, reason = "the fields are those of `--json`, which the manual describes")]

use serde::Serialize;
use worldfan_analysis::{FootballRun, RosterPlayer};
use worldfan_core::Model;
use worldfan_football::Team;
use worldfan_season::{Odds, Results, Season, SeasonError};

use super::inputs::{SeasonInputs, WhatIf};
use super::leverage::Week;
use super::tables::{Leverage, Tables};
use super::{Goal, Proofs};
use crate::run::job::{ForecastError, Job, Played, Subject};
use crate::run::leagues::Leagues;
use crate::{InputError, Lineups, Provenance, Recipe};

/// A season's forecast.
#[derive(Debug, Serialize)]
pub struct SeasonReport {
    #[serde(flatten)]
    pub provenance: Provenance,
    pub season: u16,
    pub through_week: Option<u8>,
    /// The regular season's real results.
    pub games_played: u64,
    pub games_left: u64,
    pub playoff_games_played: u64,
    pub games_with_lines: u64,
    /// The results that the league file did not know, and that moved its ratings.
    pub results_learnt: u64,
    pub what_ifs: Vec<WhatIf>,
    /// Why players were kept and `player_totals` is empty.
    pub totals_withheld: Option<String>,
    #[serde(flatten)]
    pub lineups: Option<Lineups>,
    #[serde(flatten)]
    pub tables: Tables,
    /// JSON has the next week's rows alone, since every week's would be megabytes.
    pub(super) leverage: Vec<Leverage>,
    /// What rides on the coming games. It is `None` once there is a champion.
    pub next_week: Option<Week>,
    /// What the results and the what-ifs have settled.
    #[serde(skip)]
    pub proofs: Proofs,
    /// The teams' real records.
    #[serde(skip)]
    pub so_far: Results,
    /// The worlds, if [`Storage::keep`](crate::Storage::keep) asked for them.
    #[serde(skip)]
    pub run: Option<FootballRun>,
    /// What stores them later, if [`Storage::recipe`](crate::Storage::recipe) asked for it.
    #[serde(skip)]
    pub recipe: Option<Recipe>,
    /// What a user should know of how the request was taken.
    #[serde(skip)]
    pub notices: Vec<String>,
}

impl SeasonReport {
    /// `teams` are those that may still play, with their weeks.
    pub(crate) fn play(
        job: &Job,
        inputs: &SeasonInputs,
        leagues: &Leagues,
        mut teams: Vec<(u8, Team)>,
        root_for: Option<(Team, Option<Goal>)>,
        unplayable: impl Fn(SeasonError) -> InputError,
    ) -> Result<Self, ForecastError> {
        let mut season = inputs.played_by(leagues).map_err(&unplayable)?;
        if let Some(run) =
            job.first_shard().filter(|it| it.simulation_version() != Season::SIMULATION_VERSION)
        {
            let stored = run.layout(season.matchup()).map_err(InputError::from)?;
            season = season.stored_as(stored).map_err(|cause| unplayable(cause.into()))?;
        }
        let seasons = [season];
        teams.extend(Team::all().map(|team| (0, team)));
        let subject = Subject { inputs, leagues, teams, unit: "seasons" };
        let proofs = Proofs::new(inputs);
        let files = |odds: &[Odds]| Tables::new(&seasons[0], &odds[0], &proofs).files();
        let new_odds = |season: &Season| match root_for {
            Some((team, _)) => Odds::following(season, team),
            None => Odds::new(season),
        };
        let players = seasons[0].players().iter().filter(|_| inputs.players);
        let players = Vec::from_iter(players.map(|&(team, it)| RosterPlayer::new(team, it)));
        let Played { provenance, tallies, run, recipe, .. } =
            job.listing(&players).play(subject, &seasons, new_odds, files)?;
        let odds = &tallies[0];
        let (tables, next_week) =
            (Tables::new(&seasons[0], odds, &proofs), Week::new(odds, &proofs, root_for));
        let is_next = |row: &&Leverage| next_week.as_ref().is_some_and(|it| it.week == row.week);
        Ok(Self {
            provenance,
            season: inputs.season,
            through_week: inputs.through_week,
            games_played: inputs.count(|game| !game.playoff && game.score.is_some()),
            games_left: inputs.games_left(),
            playoff_games_played: inputs.count(|game| game.playoff && game.score.is_some()),
            games_with_lines: inputs.count(|game| game.has_line()),
            results_learnt: inputs.results_learnt,
            what_ifs: inputs.what_ifs.clone(),
            totals_withheld: inputs.totals_withheld.clone(),
            lineups: inputs.lineups.clone(),
            leverage: tables.leverage.iter().filter(is_next).cloned().collect(),
            tables,
            next_week,
            proofs,
            so_far: inputs.results(),
            run,
            recipe,
            notices: inputs.what_ifs.iter().filter_map(|what_if| what_if.notice(odds)).collect(),
        })
    }
}
