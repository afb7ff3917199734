//! Chances of winning from real snaps, beside what happened and beside nflfastR's.

mod calibration;
mod rival;

use worldfan_core::{
    Layout, LayoutError, MatchupSeed, Model, Recorder, Table, WorldId, WorldRange, WorldSeed,
};
use worldfan_football::{Game, Matchup, Side};

use super::Report;
use super::trial::Trial;
use crate::FitError;

pub(super) fn score(trial: &Trial, report: &mut Report) -> Result<(), FitError> {
    rival::score(trial, report)?;
    calibration::score(trial, report)
}

/// The home team's chance from a matchup's start, with a tie as half a win. Each `name` has worlds
/// of its own, so that the noise of one game's snaps averages out.
fn home_chance(trial: &Trial, matchup: Matchup, name: String, worlds: u64) -> f64 {
    let summary = trial.play(&Results { matchup, name }, worlds, |_, _| {});
    (summary.mean("results", 0, "sign").expect("it is declared below") + 1.0) / 2.0
}

/// One for a home win, a half for a tie.
fn outcome(margin: i32) -> f64 {
    f64::from(margin.signum() + 1) / 2.0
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

/// The standard error of the mean of `values`, which are alike within each group.
fn clustered_error(groups: &[Vec<f64>]) -> f64 {
    let (count, clusters) =
        (groups.iter().map(Vec::len).sum::<usize>() as f64, groups.len() as f64);
    let mean = groups.iter().flatten().sum::<f64>() / count;
    let gaps = groups.iter().map(|group| group.iter().map(|value| value - mean).sum::<f64>());
    let squares: f64 = gaps.map(|gap| gap * gap).sum();
    (squares * clusters / (clusters - 1.0)).sqrt() / count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeating_a_value_within_its_game_does_not_shrink_the_error() {
        let error = |copies| clustered_error(&[0.0, 1.0, 0.0, 1.0].map(|it| vec![it; copies]));
        assert!((error(1) - (1.0_f64 / 12.0).sqrt()).abs() < 1e-12);
        assert!((error(50) - error(1)).abs() < 1e-12);
    }
}
