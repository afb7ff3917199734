//! Each part against brute force, and under the sentinel.

mod allocation;
mod entities;
mod flow;
mod index;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use worldfan_fixed::{Fixed, Vec2};
use worldfan_spatial::Full;

#[global_allocator]
static ALLOCATOR: worldfan_probe::CountingAllocator = worldfan_probe::CountingAllocator;

fn config() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases: 1000, rng_seed, failure_persistence: None, ..Default::default() }
}

/// The origin, the ends of the range, or anywhere.
fn place() -> impl Strategy<Value = Vec2> {
    let axis = || prop_oneof![Just(0), Just(i32::MIN), Just(i32::MAX), any::<i32>()];
    (axis(), axis()).prop_map(|(x, y)| Vec2::new(Fixed::from_bits(x), Fixed::from_bits(y)))
}

/// The capacity and the need that a refusal names.
fn refusal<T>(result: Result<T, Full>) -> Option<(usize, usize)> {
    match result {
        Ok(_) => None,
        Err(Full::Capacity { capacity, needed, .. }) => Some((capacity, needed)),
        Err(other) => panic!("{other}"),
    }
}
