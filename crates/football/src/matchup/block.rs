//! One matchup's worlds, as orders for games.

use worldfan_core::{MatchupSeed, WorldId, WorldRange};

use crate::lockstep::{Order, Orders};
use crate::{Game, Matchup};

struct Block<'a, W> {
    matchup: &'a Matchup<'a>,
    seed: MatchupSeed,
    worlds: W,
    finished: &'a mut dyn FnMut(WorldId, &Game),
}

impl Matchup<'_> {
    /// As [`Model::play_block`](worldfan_core::Model::play_block), but shows each finished game.
    #[doc(hidden)]
    pub fn play_each(
        &self,
        game: &mut Game,
        seed: MatchupSeed,
        worlds: WorldRange,
        finished: &mut dyn FnMut(WorldId, &Game),
    ) {
        game.play_all(&mut Block { matchup: self, seed, worlds: worlds.iter(), finished });
    }
}

impl<'a, W: Iterator<Item = WorldId>> Orders<'a> for Block<'a, W> {
    fn keeps_players(&self) -> bool {
        true
    }

    fn next(&mut self) -> Option<Order> {
        let world = self.worlds.next()?;
        Some(Order { ticket: world.get(), seed: self.seed.world(world), swing: [0; 2] })
    }

    fn matchup(&self, _: u64) -> &'a Matchup<'a> {
        self.matchup
    }

    fn finish(&mut self, ticket: u64, game: &Game) {
        (self.finished)(WorldId::new(ticket), game);
    }
}
