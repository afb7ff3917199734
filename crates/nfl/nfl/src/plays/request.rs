//! The choice of a world.

use serde::Serialize;
use worldfan_core::{Model, WorldId};
use worldfan_run::StoredRun;
use worldfan_season::Season;

use super::game::{PlaysError, Replay};
use super::season::{StoredSeason, WorldSeason};

/// The world to play again.
#[derive(Clone, Debug, Default)]
pub struct PlaysRequest {
    /// Its number, counted from 0.
    pub world: u64,
    /// A game's id. A run of one game needs none, and a season then lists its games.
    pub game: Option<String>,
}

/// One world, played again.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Plays {
    /// A game's play-by-play.
    Game(Box<Replay>),
    /// A season's scores and standings.
    Season(Box<WorldSeason>),
}

impl PlaysRequest {
    /// Fails unless every value of the replayed world equals the stored one.
    pub fn run(&self, run: &StoredRun) -> Result<Plays, PlaysError> {
        let (world, game_id) = (WorldId::new(self.world), self.game.as_deref());
        if run.model() != Season::NAME {
            return Ok(Plays::Game(Replay::new(run, game_id, world)?.into()));
        }
        let season = StoredSeason::open(run)?;
        Ok(match game_id {
            Some(game_id) => Plays::Game(season.game(world, game_id)?.into()),
            None => Plays::Season(season.world(world)?.into()),
        })
    }
}
