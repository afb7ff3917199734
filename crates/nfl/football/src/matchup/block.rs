//! One matchup's worlds, as orders for games.

use worldfan_core::{MatchupSeed, Model, WorldId, WorldRange};

use crate::kernel::{Order, Orders};
use crate::{Game, Matchup, Played, Side};

struct Block<'a, W> {
    matchup: &'a Matchup<'a>,
    seed: MatchupSeed,
    worlds: W,
    keeps_players: bool,
    finished: &'a mut dyn FnMut(WorldId, Played),
}

impl Matchup<'_> {
    /// As [`Model::play_block`](worldfan_core::Model::play_block), but shows each finished game.
    /// It is faster if it keeps no players.
    #[doc(hidden)]
    pub fn play_each(
        &self,
        game: &mut Game,
        seed: MatchupSeed,
        worlds: WorldRange,
        keeps_players: bool,
        finished: &mut dyn FnMut(WorldId, Played),
    ) {
        game.play_all(&mut Block {
            matchup: self,
            seed,
            worlds: worlds.iter(),
            keeps_players,
            finished,
        });
    }

    /// As [`play_each`](Self::play_each), for the away and home scores alone.
    #[doc(hidden)]
    pub fn play_scores(
        &self,
        seed: MatchupSeed,
        worlds: WorldRange,
        finished: &mut dyn FnMut([i32; 2]),
    ) {
        self.play_each(&mut self.new_context(), seed, worlds, false, &mut |_, game| {
            finished(Side::BOTH.map(|side| game.score(side)));
        });
    }
}

impl<'a, W: Iterator<Item = WorldId>> Orders<'a> for Block<'a, W> {
    fn keeps_players(&self) -> bool {
        self.keeps_players
    }

    fn next(&mut self) -> Option<Order> {
        let world = self.worlds.next()?;
        Some(Order { ticket: world.get(), seed: self.seed.world(world), swing: [0; 2] })
    }

    fn matchup(&self, _: u64) -> &'a Matchup<'a> {
        self.matchup
    }

    fn finish(&mut self, ticket: u64, game: Played) {
        (self.finished)(WorldId::new(ticket), game);
    }
}
