use std::collections::BTreeMap;

use proptest::prelude::*;
use worldfan_core::{Probability, Stream, StreamName};

use crate::{DEVIATIONS_MAX, chi_square_deviations, seed};

const DRAWS: usize = 400_000;

fn stream() -> Stream {
    Stream::open(seed(1, 2, 3), StreamName::MAIN)
}

fn first<T, const COUNT: usize>(sample: impl Fn(&mut Stream) -> T) -> [T; COUNT] {
    let mut stream = stream();
    std::array::from_fn(|_| sample(&mut stream))
}

fn shuffled<const COUNT: usize>(stream: &mut Stream) -> [usize; COUNT] {
    let mut items = std::array::from_fn(|index| index);
    stream.shuffle(&mut items);
    items
}

/// Exactly the `expected` values come up, in proportion to their weights.
fn assert_distribution<T: Ord + std::fmt::Debug>(
    sample: impl Fn(&mut Stream) -> T,
    expected: impl IntoIterator<Item = (T, u32)>,
) {
    let (mut stream, mut seen) = (stream(), BTreeMap::new());
    (0..DRAWS).for_each(|_| *seen.entry(sample(&mut stream)).or_insert(0) += 1);
    let (values, counts): (Vec<_>, Vec<_>) = seen.into_iter().unzip();
    let (expected_values, weights): (Vec<_>, Vec<_>) = expected.into_iter().unzip();
    assert_eq!(values, expected_values);
    assert!(
        chi_square_deviations(&counts, &weights) < DEVIATIONS_MAX,
        "{counts:?} against {weights:?}"
    );
}

#[test]
fn the_generator_is_pinned() {
    assert_eq!(
        first(Stream::bits),
        [
            0x91c6_a2ea_95ab_0385,
            0x3b11_8a78_a381_548c,
            0x57ff_ea3c_5336_5812,
            0xea89_8d6d_9c4c_51d7
        ]
    );
    assert_eq!(first::<_, 1000>(Stream::bits)[999], 0x5efe_ee85_4f99_fac6);
}

#[test]
fn every_sampler_is_pinned() {
    assert_eq!(first(|stream| stream.below(100)), [56, 23, 34, 91, 63, 16, 40, 34]);
    assert_eq!(first(|stream| stream.below(u32::MAX)), [2445714154, 991005304]);
    assert_eq!(first(|stream| stream.between(-10, 10)), [1, -6, -3, 9, 3, -7, -2, -3]);
    assert_eq!(first(|stream| stream.between(i32::MIN, i32::MAX)), [298230506, -1156478344]);
    assert_eq!(
        first(|stream| stream.chance(Probability::from_ratio(2, 5))),
        [false, true, true, false, false, true, false, true]
    );
    assert_eq!(first(|stream| stream.pick(&[3, 0, 5, 1, 7]).unwrap()), [4, 2, 2, 4, 4, 0, 2, 2]);
    assert_eq!(first(Stream::bell), [-1388, -1840, -512, 2829, 990, -2730, 2807, -3373]);
    assert_eq!(shuffled(&mut stream()), [6, 3, 0, 5, 7, 2, 1, 4]);
}

#[test]
fn samplers_have_their_distributions() {
    assert_distribution(|stream| stream.below(37), (0..37).map(|value| (value, 1)));
    // Taking a 32-bit draw modulo this bound would double the first third.
    assert_distribution(|stream| stream.below(3 << 30) >> 30, [(0, 1), (1, 1), (2, 1)]);
    assert_distribution(|stream| stream.between(-3, 4), (-3..=4).map(|value| (value, 1)));
    let chance = Probability::from_ratio(3, 1000);
    assert_distribution(|stream| stream.chance(chance), [(false, 997), (true, 3)]);
    let picks = [(Some(1), 1), (Some(3), 50), (Some(4), 7)];
    assert_distribution(|stream| stream.pick(&[0, 1, 0, 50, 7, 0]), picks);
    assert_distribution(|stream| stream.pick(&[u32::MAX; 3]), (0..3).map(|index| (Some(index), 1)));
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    assert_distribution(shuffled, orders.map(|order| (order, 1)));
}

#[test]
fn the_bell_has_its_stated_shape() {
    let mut stream = stream();
    let deviation = f64::from(Stream::BELL_DEVIATION);
    let draws: Vec<f64> = (0..DRAWS).map(|_| f64::from(stream.bell()) / deviation).collect();
    let moment = |power| draws.iter().map(|draw| draw.powi(power)).sum::<f64>() / DRAWS as f64;
    // Each power's mean and deviation for a sum of four uniform numbers.
    for (power, mean, spread) in [(1, 0.0, 1.0), (2, 1.0, 1.31), (3, 0.0, 3.32), (4, 2.7, 7.2)] {
        let error_max = DEVIATIONS_MAX * spread / (DRAWS as f64).sqrt();
        assert!((moment(power) - mean).abs() < error_max, "{power}: {}", moment(power));
    }
    assert!(draws.iter().all(|draw| draw.abs() < 3.47));
}

#[test]
fn certainties_and_empty_choices_are_as_documented() {
    assert_eq!(Probability::from_ratio(0, 9), Probability::ZERO);
    assert_eq!(
        [(9, 9), (10, 9), (0, 0)].map(|(n, d)| Probability::from_ratio(n, d)),
        [Probability::ONE; 3]
    );
    let mut stream = stream();
    for _ in 0..10_000 {
        assert!(stream.chance(Probability::ONE) && !stream.chance(Probability::ZERO));
        assert_eq!((stream.below(0), stream.between(5, -5)), (0, 5));
        assert_eq!((stream.pick(&[]), stream.pick(&[0, 0])), (None, None));
    }
}

proptest! {
    #![proptest_config(crate::config())]

    #[test]
    fn samplers_stay_in_bounds_and_take_a_fixed_number_of_draws(
        world: u64, bound in prop_oneof![0..3_u32, any::<u32>()], low: i32, high: i32,
        mut weights in prop::collection::vec(prop_oneof![Just(0), any::<u32>()], 0..6),
    ) {
        let mut stream = Stream::open(seed(0, 0, world), StreamName::MAIN);
        let mut plain = stream.clone();
        prop_assert!(stream.below(bound) < bound.max(1));
        prop_assert!((low..=high.max(low)).contains(&stream.between(low, high)));
        match stream.pick(&weights) {
            Some(index) => prop_assert!(weights[index] > 0),
            None => prop_assert!(weights.iter().all(|&weight| weight == 0)),
        }
        stream.chance(Probability::from_ratio(bound, 2));
        stream.bell();
        stream.shuffle(&mut weights);
        for _ in 0..5 + weights.len().saturating_sub(1) {
            plain.bits();
        }
        prop_assert_eq!(stream, plain);
    }
}
