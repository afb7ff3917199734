//! `exp` and `ln` beside the platform's own for `f64`, and the 64-bit root beside `u128::isqrt`.
//!
//! A shared machine's speed drifts, so each round times both sides back to back.

use std::hint::black_box;
use std::time::Instant;

use worldfan_fixed::{Fixed, Fixed64};

const CALLS: u64 = 1 << 16;
const ROUNDS: usize = 201;

fn main() {
    let bits = || (1..=CALLS).map(|index| (index * index).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    // From -8 to 8, and from about 1/256 to 32,768.
    let exponents = bits().map(|bits| Fixed64::from_bits(bits as i64 >> 28));
    let sizes = bits().map(|bits| Fixed64::from_bits((bits >> (17 + bits % 23)) as i64));
    let narrow = |number: Fixed64| (number.to_fixed(), number.to_f64());
    let wide = |number: Fixed64| (number, number.to_f64());
    let square = |number: Fixed64| (number, (number.to_bits() as u128) << 32);

    compare("Fixed::exp", exponents.clone().map(narrow), Fixed::exp, f64::exp);
    compare("Fixed::ln", sizes.clone().map(narrow), Fixed::ln, f64::ln);
    compare("Fixed64::exp", exponents.map(wide), Fixed64::exp, f64::exp);
    compare("Fixed64::ln", sizes.clone().map(wide), Fixed64::ln, f64::ln);
    compare("Fixed64::sqrt", sizes.map(square), Fixed64::sqrt, u128::isqrt);
}

fn compare<A: Copy, B: Copy>(
    name: &str,
    arguments: impl Iterator<Item = (A, B)>,
    ours: impl Fn(A) -> A,
    peer: impl Fn(B) -> B,
) {
    let (our_arguments, peer_arguments): (Vec<_>, Vec<_>) = arguments.unzip();
    let round = || (nanoseconds(&our_arguments, &ours), nanoseconds(&peer_arguments, &peer));
    let mut rounds = [(); ROUNDS].map(|()| round()).map(|(ours, peer)| (ours / peer, ours));
    rounds.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (ratio, time) = rounds[ROUNDS / 2];
    println!("{name:<14} {time:5.1} ns, {ratio:.2} times the peer's time");
}

fn nanoseconds<T: Copy>(arguments: &[T], function: impl Fn(T) -> T) -> f64 {
    let start = Instant::now();
    for &argument in black_box(arguments) {
        black_box(function(argument));
    }
    start.elapsed().as_secs_f64() * 1e9 / arguments.len() as f64
}
