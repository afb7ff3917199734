//! One row's worlds: as its coach would play it, and under each choice.

use rayon::prelude::*;
use worldfan_core::{Digest, Layout, Model, OutcomeHasher, RunSeed, Table, WorldId, WorldRange};
use worldfan_football::{Matchup, Side, Start};
use worldfan_nflverse::StateRow;

use crate::error::Error;
use crate::terminal::Progress;

/// The coach's way, and at most three choices.
const WAYS_MAX: usize = 4;
/// Lanes stand idle as a block ends, so these blocks are longer than a run's.
const BLOCK_WORLDS: u64 = 4096;

pub(crate) struct Question<'a> {
    /// The coach's way, then each of the start's choices.
    ways: Vec<Matchup<'a>>,
    posteam: Side,
    hasher: OutcomeHasher,
}

/// Sums over worlds of the result for the team with the ball: 2 for a win and 1 for a tie.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    worlds: u64,
    sums: [u64; WAYS_MAX],
    products: [[u64; WAYS_MAX]; WAYS_MAX],
    pub(crate) digest: Digest,
}

/// A mean over worlds. One world gives no standard error.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub(super) mean: f64,
    pub(super) error: Option<f64>,
}

impl<'a> Question<'a> {
    /// `None` for a row that is neither a down nor a try.
    pub(super) fn start_of(row: &StateRow) -> Option<&Start> {
        row.start.as_ref().filter(|start| start.is_down() || !start.choices().is_empty())
    }

    pub(super) fn new(matchup: &Matchup<'a>, row: &StateRow, start: &Start) -> Result<Self, Error> {
        let choices = start.choices().iter().map(|&choice| start.clone().choice(choice));
        let ways = [start.clone()].into_iter().chain(choices);
        let ways = ways.map(|start| matchup.clone().starting_at(&start));
        let ways = ways.collect::<Result<Vec<_>, _>>()?;

        let scores = Table::new("ways", ways.len()).integer("away_score").integer("home_score");
        let layout = Layout::new("state", [scores]).expect("the names are constant");
        let name = format!("{} {}", matchup.game_id(), row.play_id.as_deref().unwrap_or(""));
        let hasher = OutcomeHasher::new(&name, &layout);
        Ok(Self { ways, posteam: start.posteam(), hasher })
    }

    /// The games in each world.
    pub(crate) fn games(&self) -> u64 {
        self.ways.len() as u64
    }

    /// Blocks go to any worker that is free, so one row can use every core.
    pub(crate) fn play(&self, seed: RunSeed, worlds: u64, progress: &Progress) -> Tally {
        let seed = seed.matchup(self.ways[0].matchup_id());
        let blocks = (0..worlds.div_ceil(BLOCK_WORLDS)).into_par_iter();
        let blocks = blocks.map_init(
            || self.ways[0].new_context(),
            |game, block| {
                let [first, end] = [block, block + 1].map(|it| worlds.min(it * BLOCK_WORLDS));
                let block = WorldRange::new(WorldId::new(first), WorldId::new(end));
                let (mut scores, mut tally) =
                    ([[[0; 2]; WAYS_MAX]; BLOCK_WORLDS as usize], Tally::default());
                // Each possession has its own dice, so the ways share the luck of the drives that follow.
                for (way, matchup) in self.ways.iter().enumerate() {
                    matchup.play_each(game, seed, block, false, &mut |world, game| {
                        scores[(world.get() - first) as usize][way] =
                            Side::BOTH.map(|side| game.score(side));
                    });
                }
                let (ours, theirs) = (self.posteam.index(), self.posteam.other().index());
                for (world, scores) in block.iter().zip(scores) {
                    tally.digest +=
                        self.hasher.digest(world, scores[..self.ways.len()].as_flattened());
                    tally.add(
                        scores.map(|score| ((score[ours] - score[theirs]).signum() + 1) as u64),
                    );
                }
                progress.advance(tally.worlds * self.games());
                tally
            },
        );
        blocks.reduce(Tally::default, Tally::merge)
    }
}

impl Tally {
    fn add(&mut self, results: [u64; WAYS_MAX]) {
        self.worlds += 1;
        for (way, result) in results.into_iter().enumerate() {
            self.sums[way] += result;
            self.products[way].iter_mut().zip(results).for_each(|(sum, by)| *sum += result * by);
        }
    }

    fn merge(mut self, other: Self) -> Self {
        self.worlds += other.worlds;
        self.digest += other.digest;
        let ours = self.sums.iter_mut().chain(self.products.as_flattened_mut());
        let theirs = other.sums.iter().chain(other.products.as_flattened());
        ours.zip(theirs).for_each(|(sum, more)| *sum += more);
        self
    }

    /// The chance of the team with the ball, played one way.
    pub(super) fn chance(&self, way: usize) -> Estimate {
        self.estimate(self.sums[way] as f64, self.products[way][way])
    }

    /// How much better one way is than another. The error is that of the world-by-world gaps.
    pub(super) fn lead(&self, way: usize, other: usize) -> Estimate {
        let products = &self.products;
        let squares = products[way][way] + products[other][other] - 2 * products[way][other];
        self.estimate(self.sums[way] as f64 - self.sums[other] as f64, squares)
    }

    fn estimate(&self, sum: f64, squares: u64) -> Estimate {
        let worlds = self.worlds as f64;
        let (mean, square) = (sum / 2.0 / worlds, squares as f64 / 4.0 / worlds);
        let variance = (square - mean * mean).max(0.0);
        Estimate { mean, error: (self.worlds > 1).then(|| (variance / (worlds - 1.0)).sqrt()) }
    }
}
