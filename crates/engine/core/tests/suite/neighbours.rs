//! 2.72 million neighbouring ids give distinct, unrelated streams, and tempting shortcuts do not.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use worldfan_core::{Stream, StreamName};

use crate::{DEVIATIONS_MAX, chi_square_deviations, seed};

const RUNS: usize = 10;
const MATCHUPS: usize = 272;
const WORLDS: usize = 1000;
const STREAMS: usize = RUNS * MATCHUPS * WORLDS;

#[derive(Debug, PartialEq)]
enum Flaw {
    Repeats,
    Correlated,
}

/// Judges one draw of each stream against that of the next world, matchup and run.
fn judge(draw: impl Fn(u64, u64, u64) -> u64) -> Result<(), Flaw> {
    let ids = |index| [index / (MATCHUPS * WORLDS), index / WORLDS % MATCHUPS, index % WORLDS];
    let mut draws: Vec<u64> = (0..STREAMS)
        .map(|index| ids(index).map(|id| id as u64))
        .map(|[run, matchup, world]| draw(run, matchup, world))
        .collect();
    let strides = [1, WORLDS, MATCHUPS * WORLDS];
    let are_unrelated = strides.iter().all(|&stride| unrelated(&draws, &draws[stride..]));
    draws.sort_unstable();
    if draws.windows(2).any(|pair| pair[0] == pair[1]) {
        return Err(Flaw::Repeats);
    }
    if are_unrelated { Ok(()) } else { Err(Flaw::Correlated) }
}

/// The pairs have no linear correlation, and every byte of their XOR is uniform.
fn unrelated(left: &[u64], right: &[u64]) -> bool {
    let centred = |draw: u64| draw as f64 / 2_f64.powi(64) - 0.5;
    let (mut covariance, mut bytes) = (0.0, [[0; 256]; 8]);
    for (&left, &right) in left.iter().zip(right) {
        covariance += centred(left) * centred(right);
        for (counts, byte) in bytes.iter_mut().zip((left ^ right).to_le_bytes()) {
            counts[usize::from(byte)] += 1;
        }
    }
    let correlation_deviations = 12.0 * covariance / (right.len() as f64).sqrt();
    correlation_deviations.abs() < DEVIATIONS_MAX
        && bytes.iter().all(|counts| chi_square_deviations(counts, &[1; 256]) < DEVIATIONS_MAX)
}

fn first_draw_of_state(words: [u64; 4]) -> u64 {
    Xoshiro256PlusPlus::from_seed(bytemuck::cast(words.map(u64::to_le_bytes))).next_u64()
}

#[test]
fn neighbouring_ids_give_distinct_uncorrelated_streams() {
    for skipped in [0, 4] {
        let verdict = judge(|run, matchup, world| {
            let mut stream = Stream::open(seed(run, matchup, world), StreamName::MAIN);
            std::iter::repeat_with(|| stream.bits()).nth(skipped).unwrap()
        });
        assert_eq!(verdict, Ok(()), "after {skipped} draws");
    }
}

#[test]
fn adding_or_xoring_the_ids_is_caught() {
    let first_draw = |key| Xoshiro256PlusPlus::seed_from_u64(key).next_u64();
    assert_eq!(judge(|run, matchup, world| first_draw(run + matchup + world)), Err(Flaw::Repeats));
    assert_eq!(judge(|run, matchup, world| first_draw(run ^ matchup ^ world)), Err(Flaw::Repeats));
}

#[test]
fn one_id_per_state_word_is_caught() {
    let verdict = judge(|run, matchup, world| first_draw_of_state([run, matchup, world, 1]));
    assert_eq!(verdict, Err(Flaw::Repeats));
}

#[test]
fn distinct_but_poorly_mixed_streams_are_caught() {
    let verdict = judge(|run, matchup, world| {
        let packed = run << 40 | matchup << 20 | world;
        first_draw_of_state([packed.wrapping_mul(0x9e37_79b9_7f4a_7c15), 1, 1, 1])
    });
    assert_eq!(verdict, Err(Flaw::Correlated));
}

#[test]
fn the_named_streams_of_a_world_are_uncorrelated() {
    let first_draws = |name| -> Vec<u64> {
        (0..200_000).map(|world| Stream::open(seed(0, 0, world), name).bits()).collect()
    };
    assert!(unrelated(&first_draws(StreamName::new("a")), &first_draws(StreamName::new("b"))));
}
