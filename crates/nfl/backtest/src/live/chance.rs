//! The home team's chance from a moment of a game.

use worldfan_core::{
    Layout, LayoutError, MatchupSeed, Model, Recorder, Table, WorldId, WorldRange, WorldSeed,
};
use worldfan_football::{Game, Matchup, Side};

use crate::trial::Trial;

/// The home team's chance from a matchup's start, with a tie as half a win. Each `name` has worlds
/// of its own, so that the noise of one game's snaps averages out.
pub(super) fn home_chance(trial: &Trial, matchup: Matchup, name: String, worlds: u64) -> f64 {
    let summary = trial.play(&Results { matchup, name }, worlds, |_, _| {});
    (summary.mean("results", 0, "sign").expect("it is declared below") + 1.0) / 2.0
}

/// A matchup that keeps only who won, as a box score costs more than the rest of a late game.
struct Results<'a> {
    matchup: Matchup<'a>,
    name: String,
}

impl Model for Results<'_> {
    const NAME: &'static str = "football-results";
    const SIMULATION_VERSION: u32 = Matchup::SIMULATION_VERSION;
    type Context = Game;
    type Event = worldfan_football::Event;

    fn matchup(&self) -> &str {
        &self.name
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        Layout::new("state", [Table::new("results", 1).integer("sign")])
    }

    fn new_context(&self) -> Game {
        self.matchup.new_context()
    }

    fn reset(&self, game: &mut Game, seed: WorldSeed) {
        self.matchup.reset(game, seed);
    }

    fn step<R: Recorder<Self::Event> + ?Sized>(&self, game: &mut Game, recorder: &mut R) {
        self.matchup.step(game, recorder);
    }

    fn is_finished(&self, game: &Game) -> bool {
        self.matchup.is_finished(game)
    }

    fn outcome(&self, game: &Game, values: &mut [i32]) {
        values[0] = (game.score(Side::Home) - game.score(Side::Away)).signum();
    }

    fn play_block(
        &self,
        game: &mut Game,
        seed: MatchupSeed,
        worlds: WorldRange,
        _: &mut [i32],
        finished: &mut dyn FnMut(WorldId, &[i32]),
    ) {
        self.matchup.play_each(game, seed, worlds, false, &mut |world, game| {
            finished(world, &[(game.score(Side::Home) - game.score(Side::Away)).signum()]);
        });
    }
}
