//! One stored season, or one game of it, played again.
#![expect(missing_docs, reason = "the fields are those of `--json`, which the manual describes")]

use serde::Serialize;
use worldfan_core::{Model, NoRecorder, RowBuffer, WorldId, WorldSeed, play};
use worldfan_football::{Matchup, Team};
use worldfan_run::StoredRun;
use worldfan_season::{Division, Exit, Season, SeasonWorld};

use super::game::{PlaysError, Replay, compare, stored_inputs, unplayable};
use crate::error::refusal;
use crate::run::inputs::{self, GameInputs};
use crate::run::leagues::Leagues;
use crate::run::provenance::Provenance;
use crate::season::inputs::SeasonInputs;

/// A season's run, opened to be played again.
pub(super) struct StoredSeason<'a> {
    run: &'a StoredRun,
    inputs: SeasonInputs,
    leagues: Leagues,
}

/// One world's season.
#[derive(Debug, Serialize)]
pub struct WorldSeason {
    #[serde(flatten)]
    pub provenance: Provenance,
    pub season: u16,
    pub world: u64,
    pub games: Vec<WorldGame>,
    /// The teams, by division and rank.
    pub teams: Vec<WorldTeam>,
}

/// A game's score in one world.
#[derive(Debug, Serialize)]
pub struct WorldGame {
    pub game_id: String,
    pub week: u8,
    pub away_team: Team,
    pub home_team: Team,
    pub away_score: i32,
    pub home_score: i32,
    pub playoff: bool,
    pub simulated: bool,
}

/// How a team's season ended in one world.
#[derive(Debug, Serialize)]
pub struct WorldTeam {
    pub team: Team,
    pub division: &'static str,
    pub record: String,
    pub div_rank: u8,
    pub conf_rank: u8,
    pub exit: &'static str,
    pub draft_rank: u8,
}

impl<'a> StoredSeason<'a> {
    pub(super) fn open(run: &'a StoredRun) -> Result<Self, PlaysError> {
        let inputs = stored_inputs::<Season, _>(run)?;
        Ok(Self { leagues: Leagues::stored(run)?, run, inputs })
    }

    pub(super) fn world(&self, world: WorldId) -> Result<WorldSeason, PlaysError> {
        let season = self.season()?;
        let context = self.play_again(&season, world)?;
        let games = season.scores(&context).map(|(game, [away_score, home_score])| WorldGame {
            game_id: game.game_id.clone(),
            week: game.week,
            away_team: game.away,
            home_team: game.home,
            away_score,
            home_score,
            playoff: game.is_playoff,
            simulated: game.score.is_none(),
        });
        let mut teams: Vec<_> =
            Team::all().filter_map(|team| WorldTeam::new(&context, team)).collect();
        teams.sort_by_key(|row| (Division::of(row.team), row.div_rank));
        Ok(WorldSeason {
            provenance: Provenance::stored(self.run, self.inputs.league.clone()),
            season: self.inputs.season,
            world: world.get(),
            games: games.collect(),
            teams,
        })
    }

    pub(super) fn game(&self, world: WorldId, game_id: &str) -> Result<Replay, PlaysError> {
        let season = self.season()?;
        let mut context = self.play_again(&season, world)?;
        let games =
            season.scores(&context).map(|it| GameInputs::scheduled(it.0, self.inputs.season));
        let wanted = inputs::find(&Vec::from_iter(games), game_id).cloned().ok_or_else(|| {
            refusal(format!(
                "world {world} has no game {game_id:?}; without --game its games are listed"
            ))
        })?;
        season.reset(&mut context, self.seed(&season, world));
        let mut log = RowBuffer::with_capacity(Matchup::EVENTS_MAX);
        while let Some((fixture, matchup)) = season.next_game(&context) {
            log.clear();
            season.step(&mut context, &mut log);
            if let Some(game) = context.last_game().filter(|_| fixture.game_id == wanted.game_id) {
                let provenance = Provenance::stored(self.run, self.inputs.league.clone());
                return Ok(Replay::of(provenance, wanted, world, matchup, game, log.rows()));
            }
        }
        let id = wanted.game_id;
        Err(refusal(format!("game {id} has a real result, so no world has its plays")).into())
    }

    fn season(&self) -> Result<Season<'_>, PlaysError> {
        Ok(self.inputs.played_by(&self.leagues).map_err(|cause| unplayable(self.run, cause))?)
    }

    fn seed(&self, season: &Season, world: WorldId) -> WorldSeed {
        self.run.seed().matchup(season.matchup_id()).world(world)
    }

    /// Fails unless every value of the replayed world equals the stored one.
    fn play_again(&self, season: &Season, world: WorldId) -> Result<SeasonWorld, PlaysError> {
        let stored = self.run.world(season.matchup(), world)?;
        let mut context = season.new_context();
        play(season, &mut context, self.seed(season, world), &mut NoRecorder);
        compare(season, &context, world, &stored)?;
        Ok(context)
    }
}

impl WorldTeam {
    /// `None` unless the world is finished.
    fn new(world: &SeasonWorld, team: Team) -> Option<Self> {
        let standings = world.standings()?;
        Some(Self {
            team,
            division: Division::of(team).name(),
            record: world.results().record(team).to_string(),
            div_rank: standings.division_place(team).rank,
            conf_rank: standings.conference_place(team).rank,
            exit: world.playoffs()?.exit(team).map(Exit::code)?,
            draft_rank: world.draft()?.place(team).rank,
        })
    }
}
