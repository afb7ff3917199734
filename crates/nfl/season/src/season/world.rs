//! The context: everything that changes while a season is played.

use worldfan_football::{Game, Matchup};
use worldfan_league::Fixture;

use super::Season;
use super::block::WorldPool;
use super::progress::Progress;
use super::rows::GameRow;
use crate::{Draft, Playoffs, Results, Standings};

/// A season in progress. A worker makes one and plays every world in it.
#[derive(Debug)]
pub struct SeasonWorld {
    /// Each game resets it before it is read.
    pub(super) game: Game,
    pub(super) progress: Progress,
    /// Room for a block's worlds, which are played side by side.
    pub(super) pool: WorldPool,
}

impl SeasonWorld {
    /// The regular season so far.
    pub fn results(&self) -> &Results {
        &self.progress.results
    }

    /// The standings, once the regular season is over.
    pub fn standings(&self) -> Option<&Standings> {
        self.progress.bracket.as_ref().map(|(standings, _)| standings)
    }

    /// The playoffs so far, once the regular season is over.
    pub fn playoffs(&self) -> Option<&Playoffs> {
        self.progress.bracket.as_ref().map(|(_, playoffs)| playoffs)
    }

    /// The order of the draft, once there is a champion.
    pub fn draft(&self) -> Option<&Draft> {
        self.progress.draft.as_ref()
    }

    /// The game that the last step played.
    pub fn last_game(&self) -> Option<&Game> {
        (self.progress.steps > 0).then_some(&self.game)
    }
}

impl<'a> Season<'a> {
    /// The game that the next step plays, or `None` once there is a champion.
    pub fn next_game(&self, world: &SeasonWorld) -> Option<(&Fixture, &Matchup<'a>)> {
        let game = &self.calendar.games[world.progress.due(self, world.progress.steps)?.game];
        Some((&game.fixture, &game.matchup))
    }

    /// Each game of a finished world, real or simulated, with its away and home scores. The
    /// playoffs come last.
    pub fn scores(&self, world: &SeasonWorld) -> impl Iterator<Item = (&Fixture, [i32; 2])> {
        let rows = world.progress.values[self.outputs.games.clone()].as_chunks().0;
        rows.iter()
            .map(GameRow::read)
            .map(|row| (&self.calendar.games[row.game].fixture, row.score))
    }
}
