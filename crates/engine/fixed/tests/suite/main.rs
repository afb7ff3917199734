//! Fixed-point results against wide-integer and float references, and against pinned bits.

mod arithmetic;
mod exponential;
mod fixed64;
mod roots;
mod text;
mod trigonometry;
mod vectors;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use worldfan_fixed::{Fixed, Fixed64, Vec2};

const EDGES: [i32; 11] =
    [i32::MIN, i32::MIN + 1, -65_536, -32_768, -1, 0, 1, 32_768, 65_536, i32::MAX - 1, i32::MAX];

fn config() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases: 20_000, rng_seed, failure_persistence: None, ..Default::default() }
}

/// Numbers of every magnitude, and the edges often.
fn number() -> impl Strategy<Value = Fixed> {
    let scaled = (any::<i32>(), 0..32).prop_map(|(bits, shift)| bits >> shift);
    prop_oneof![4 => scaled, 1 => any::<i32>(), 1 => prop::sample::select(&EDGES[..])]
        .prop_map(Fixed::from_bits)
}

/// The same for 64 bits, where the edges are all the powers of two and their neighbours.
fn number64() -> impl Strategy<Value = Fixed64> {
    let scaled = (any::<i64>(), 0..64).prop_map(|(bits, shift)| bits >> shift);
    let edge = (prop::sample::select(&[-1_i64, 1][..]), 0..64, -1..=1_i64)
        .prop_map(|(sign, shift, offset)| i64::wrapping_add(sign << shift, offset));
    prop_oneof![4 => scaled, 1 => any::<i64>(), 2 => edge].prop_map(Fixed64::from_bits)
}

fn vector() -> impl Strategy<Value = Vec2> {
    (number(), number()).prop_map(|(x, y)| Vec2::new(x, y))
}

fn from_steps(x: i32, y: i32) -> Vec2 {
    Vec2::new(Fixed::from_bits(x), Fixed::from_bits(y))
}

fn steps(number: Fixed) -> i128 {
    number.to_bits().into()
}

fn saturated(steps: i128) -> Fixed {
    Fixed::from_bits(steps.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}

fn fitted(steps: i128) -> Option<Fixed> {
    steps.try_into().ok().map(Fixed::from_bits)
}

fn error_in_steps(number: Fixed, truth: f64) -> f64 {
    (number.to_f64() - truth).abs() * 65_536.0
}

/// Bit patterns that pass through every magnitude, the same on every machine.
fn sweep() -> impl Iterator<Item = i32> {
    (0..100_000_u32).map(|index| index.wrapping_mul(0x9e37_79b9) as i32 >> (index % 31))
}

/// FNV-1a over whole numbers, to pin many results with one literal.
fn fingerprint(numbers: impl Iterator<Item = Fixed>) -> u64 {
    numbers.fold(0xcbf2_9ce4_8422_2325, |hash, number| {
        (hash ^ u64::from(number.to_bits() as u32)).wrapping_mul(0x100_0000_01b3)
    })
}
