//! Counts of the caller's own over a matchup's worlds.

use crate::WorldId;

/// Counts what a [`Summary`](crate::Summary) cannot, such as how often two things happen together.
///
/// Each worker keeps its own. Hold integer counts and sums alone, and the result is the same for
/// any number of workers.
pub trait Tally: Send {
    /// Takes in one world's outcome. This is on the simulation path, so it must not allocate.
    fn add(&mut self, world: WorldId, values: &[i32]);

    /// Takes in other worlds of the same matchup.
    fn merge(&mut self, other: &Self);
}

/// Counts nothing.
impl Tally for () {
    #[inline(always)]
    fn add(&mut self, _: WorldId, _: &[i32]) {}

    fn merge(&mut self, _: &Self) {}
}
