//! What one row's worlds say of each way to play it.

use worldfan_core::{Digest, Model, OutcomeHasher, Tally, WorldId};
use worldfan_football::Side;

use super::question::{Question, WAYS_MAX};

/// Sums over worlds of the result for the team with the ball: 2 for a win and 1 for a tie.
pub(super) struct Wins {
    posteam: Side,
    hasher: OutcomeHasher,
    worlds: u64,
    sums: [u64; WAYS_MAX],
    products: [[u64; WAYS_MAX]; WAYS_MAX],
    pub(super) digest: Digest,
}

/// A mean over worlds. One world gives no standard error.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub(super) mean: f64,
    pub(super) error: Option<f64>,
}

impl Tally for Wins {
    fn add(&mut self, world: WorldId, values: &[i32]) {
        self.worlds += 1;
        self.digest += self.hasher.digest(world, values);
        let (ours, theirs) = (self.posteam.index(), self.posteam.other().index());
        let results = values.chunks(2).map(|it| ((it[ours] - it[theirs]).signum() + 1) as u64);
        for (way, result) in results.clone().enumerate() {
            self.sums[way] += result;
            let products = self.products[way].iter_mut().zip(results.clone());
            products.for_each(|(sum, by)| *sum += result * by);
        }
    }

    fn merge(&mut self, other: &Self) {
        self.worlds += other.worlds;
        self.digest += other.digest;
        let ours = self.sums.iter_mut().chain(self.products.as_flattened_mut());
        let theirs = other.sums.iter().chain(other.products.as_flattened());
        ours.zip(theirs).for_each(|(sum, more)| *sum += more);
    }
}

impl Wins {
    pub(super) fn new(question: &Question) -> Self {
        let layout = question.layout().expect("the names are constant");
        let (posteam, hasher) = (question.posteam, OutcomeHasher::new(&question.name, &layout));
        let (worlds, sums, products, digest) = Default::default();
        Self { posteam, hasher, worlds, sums, products, digest }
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
