//! Statistics against sorting, against wide integers, and against the spread from seed to seed.

use std::cell::Cell;
use std::ops::Bound::{Excluded, Included};

use worldfan_core::*;

use crate::{summarise, uniform};

#[derive(Clone, Copy, Outcome)]
struct Pair {
    x: f64,
    y: i64,
}

fn summary_of<O: Outcome>(outcomes: impl IntoIterator<Item = O>) -> Summary {
    let layout = O::layout().unwrap();
    let (mut summary, mut values) = (Summary::new("main", &layout), vec![0; layout.value_count()]);
    for (outcome, world) in outcomes.into_iter().zip(0..) {
        outcome.to_values(&mut values);
        summary.add(WorldId::new(world), &values);
    }
    summary
}

fn of(summary: &Summary) -> Statistics<'_> {
    summary.statistics("outcome", 0, "value").unwrap()
}

#[track_caller]
fn assert_close(found: f64, expected: f64, share: f64) {
    assert!((found - expected).abs() <= share * expected.abs(), "{found}, not {expected}");
}

const SHAPES: [fn(f64) -> f64; 7] = [
    |it| 1e6 / (1.0 - it).powi(2),
    |it| 1e9 + it,
    |it| (it - 0.5).powi(9),
    |it| (it * 3e6 - 1e6).clamp(0.0, 1.5e6),
    |it| (1400.0 * (it - 0.5)).exp(),
    |it| (it * 3000.0).floor(),
    // Down to zero through every magnitude, on both sides.
    |it| 1e3 * (2.0 * it - 1.0).powi(301),
];

fn sample(shape: fn(f64) -> f64, count: usize) -> Vec<f64> {
    let mut stream = Stream::default();
    (0..count).map(|_| shape(uniform(&mut stream))).collect()
}

#[test]
fn every_figure_is_within_its_stated_error_of_sorting() {
    for (index, shape) in SHAPES.into_iter().enumerate() {
        let mut numbers = sample(shape, 40_000);
        let summary = summary_of(numbers.iter().copied());
        numbers.sort_by(f64::total_cmp);
        let found = of(&summary);
        assert_eq!([found.least(), found.greatest()], [numbers[0], numbers[39_999]]);
        let check = |found: Estimate, expected: f64| {
            let slack = found.bucket_error + 1e-12 * expected.abs();
            assert!((found.value - expected).abs() <= slack, "{index}: {found:?}, not {expected}");
            // Integers have a bucket each.
            let share = [0.01, 1e-12, 0.1, 0.001, 0.016, 0.0, 0.016][index];
            assert!(found.bucket_error <= share * expected.abs() + 1e-4, "{index}: {found:?}");
        };
        let mean = |numbers: &[f64]| numbers.iter().sum::<f64>() / numbers.len() as f64;
        for (share, rank) in [(0.07, 2800), (0.4, 16_000), (0.995, 39_800), (0.999_95, 39_998)] {
            check(found.quantile(share).unwrap(), numbers[rank - 1]);
            check(found.mean_above(share).unwrap(), mean(&numbers[rank..]));
            check(found.mean_below(share).unwrap(), mean(&numbers[..rank]));
            let over = numbers.iter().filter(|&&it| it > numbers[rank]).count();
            let chance = found.chance(..=numbers[rank]);
            let missed = chance.value - (1.0 - over as f64 / 40_000.0);
            assert!(missed.abs() <= chance.bucket_error + 1e-12 && chance.bucket_error < 0.002);
        }
    }
}

#[test]
fn tiny_numbers_do_not_blur_a_tail() {
    let numbers = sample(|it| 30.0 * it.powi(200), 200_000);
    let exact = 30.0 * 0.999_f64.powi(200);
    let summary = summary_of(numbers.iter().copied());
    let found = of(&summary).quantile(0.999).unwrap();
    assert!((found.value - exact).abs() < 3.0 * found.standard_error.unwrap(), "{found:?}");
    assert!(found.bucket_error < exact / 64.0, "{found:?}");
}

#[test]
fn the_smallest_sketch_holds_numbers_of_every_magnitude() {
    let layout = Layout::new("id", [Table::new("t", 16_384).float("c")]).unwrap();
    let (mut summary, mut stream) = (Summary::new("main", &layout), Stream::default());
    let mut values = vec![0; layout.value_count()];
    for world in 0..400 {
        f64::from_bits(stream.bits() & !(1 << 52)).write(&mut values);
        summary.add(WorldId::new(world), &values);
    }
    assert_eq!(summary.statistics("t", 0, "c").unwrap().chance(..).value, 1.0);
}

#[test]
fn a_floor_or_a_cap_that_many_worlds_reach_is_exact() {
    let summary = summary_of(sample(|it| (it * 3e6).clamp(1.1e6, 2.3e6), 100_000));
    let found = of(&summary);
    let figures = [found.quantile(0.2), found.quantile(0.9), found.mean_above(0.9)];
    let figures = figures.map(|it| it.map(|it| (it.value, it.bucket_error)));
    assert_eq!(figures, [1.1e6, 2.3e6, 2.3e6].map(|it| Some((it, 0.0))));
}

#[test]
fn a_range_within_one_bucket_has_that_error() {
    let summary = summary_of((0..100_000).map(|it| 1.0 + f64::from(it) / 131_072.0));
    let chance = of(&summary).chance((Excluded(1.0), Included(1.0 + 5.0 / 131_072.0)));
    assert!(chance.value > 0.0 && (chance.value - 5e-5).abs() <= chance.bucket_error);
}

#[test]
fn any_cut_and_order_of_merging_gives_the_same_bits() {
    for shape in SHAPES {
        let numbers = sample(shape, 30_000);
        let figures = |summary: &Summary| {
            let it = of(summary);
            let quantiles =
                [0.1, 0.5, 0.995].map(|share| (it.quantile(share), it.mean_above(share)));
            format!("{:?}", (it.mean(), it.variance(), quantiles))
        };
        let mut sorted = numbers.clone();
        sorted.sort_by(f64::total_cmp);
        let mut merged = summary_of(sorted[29_900..].iter().copied());
        sorted[..29_900].chunks(7000).for_each(|it| merged.merge(&summary_of(it.iter().copied())));
        assert_eq!(figures(&merged), figures(&summary_of(numbers)));
    }
}

#[test]
fn sums_lose_nothing_to_cancellation_or_range() {
    let summary = summary_of([1e300, 1.0, 5e-324, -1e300, 2.0]);
    assert_eq!((of(&summary).total(), of(&summary).mean().value), (3.0, 0.6));
    assert_close(of(&summary).standard_deviation().unwrap(), 1e300 / 2_f64.sqrt(), 1e-15);
    assert_eq!(of(&summary_of([f64::MAX; 3])).mean().value, f64::MAX);
    assert_eq!(of(&summary_of([5e-324, 1.5e-323])).mean().value, 1e-323);
    assert_eq!(of(&summary_of([1e15 + 1.0, 1e15 + 2.0, 1e15 + 3.0])).variance(), Some(1.0));
    assert_eq!(of(&summary_of([i64::MIN, i64::MIN + 2, i64::MIN + 4])).variance(), Some(4.0));
    let constant = summary_of([0.1; 7]);
    assert_eq!((of(&constant).mean().value, of(&constant).variance()), (0.1, Some(0.0)));
    assert_eq!(summary_of([i64::MAX, -3]).sum("outcome", 0, "value"), Some(i64::MAX - 3));
    assert_eq!(summary_of([i64::MAX, 3]).sum("outcome", 0, "value"), None);
}

#[test]
fn covariance_is_that_of_wide_integers() {
    let mut stream = Stream::default();
    let pairs = Vec::from_iter((0..5000).map(|_| {
        let x = i64::from(stream.between(-1 << 30, 1 << 30)) >> stream.below(30);
        (x, i64::from(stream.between(0, 1 << 28)) - x / 2)
    }));
    let spread = |one: fn(&(i64, i64)) -> i64, other: fn(&(i64, i64)) -> i64| {
        let sum = |of: &dyn Fn(&(i64, i64)) -> i128| pairs.iter().map(of).sum::<i128>();
        let products = sum(&|it| i128::from(one(it)) * i128::from(other(it)));
        (5000 * products - sum(&|it| one(it).into()) * sum(&|it| other(it).into())) as f64
    };
    let summary = summary_of(pairs.iter().map(|&(x, y)| Pair { x: x as f64 / 1024.0, y }));
    let [x, y] = ["x", "y"].map(|column| summary.statistics("pair", 0, column).unwrap());
    let joint = spread(|it| it.0, |it| it.1);
    assert_close(x.covariance(&y).unwrap(), joint / 1024.0 / (5000.0 * 4999.0), 1e-15);
    let sizes = spread(|it| it.0, |it| it.0) * spread(|it| it.1, |it| it.1);
    assert_close(y.correlation(&x).unwrap(), joint / sizes.sqrt(), 1e-15);
    assert_eq!(x.correlation(&summary.clone().statistics("pair", 0, "y").unwrap()), None);
}

#[test]
fn standard_errors_are_the_spread_from_seed_to_seed() {
    let mut stream = Stream::default();
    let runs = Vec::from_iter((0..150).map(|_| {
        let summary = summary_of((0..4000).map(|_| -(1.0 - uniform(&mut stream)).ln()));
        let it = of(&summary);
        [it.mean(), it.quantile(0.95).unwrap(), it.mean_above(0.95).unwrap(), it.chance(1.0..)]
    }));
    let quantile = 20_f64.ln();
    for (index, truth) in [1.0, quantile, quantile + 1.0, (-1_f64).exp()].into_iter().enumerate() {
        let scores =
            runs.iter().map(|it| (it[index].value - truth) / it[index].standard_error.unwrap());
        assert_close(scores.map(|score| score * score).sum::<f64>() / 150.0, 1.0, 0.3);
    }
}

#[test]
fn what_too_few_worlds_cannot_say_is_none() {
    let summary = summary_of((1..=100).map(f64::from));
    let found = of(&summary);
    let top = found.quantile(0.995).unwrap();
    assert_eq!((top.value, top.standard_error), (100.0, None));
    assert_close(found.mean_above(0.985).unwrap().value, (100.0 + 99.0 / 2.0) / 1.5, 1e-14);
    assert_eq!(found.quantile(0.0).unwrap().value, 1.0);
    let refused = [found.quantile(99.5), found.quantile(f64::NAN), found.mean_above(1.0)];
    assert_eq!(refused, [None; 3]);
    assert_eq!(of(&summary_of([1.0])).variance(), None);
    assert!(summary_of([1.0, f64::NAN]).statistics("outcome", 0, "value").is_none());
}

#[test]
fn varying_rows_are_pooled_and_counted() {
    let counts = Cell::new(0);
    let next = |_| Rows::<i32, 3>::from_iter(0..counts.replace(counts.get() + 1));
    let summary = summary_of((0..4).map(next));
    let (rows, counts) = (of(&summary), summary.row_counts("outcome", 0).unwrap());
    assert_eq!((rows.count(), rows.total(), rows.mean().standard_error), (6, 4.0, None));
    assert_eq!((counts.mean().value, counts.least(), counts.greatest()), (1.5, 0.0, 3.0));
}

#[test]
fn a_wide_row_keeps_the_first_pairs_and_decimals_have_their_point() {
    let summary = summarise(&FnModel::new(|stream| [(); 40].map(|()| uniform(stream))), 50);
    let column = |at: usize| summary.statistics("outcome", 0, &format!("value_{at}")).unwrap();
    assert!(column(30).correlation(&column(31)).is_some());
    assert!(column(30).correlation(&column(39)).is_none());

    let layout = Layout::new("id", [Table::new("t", 1).decimal("c", 1)]).unwrap();
    let mut summary = Summary::new("main", &layout.with_statistics());
    [105, 125].into_iter().for_each(|value| summary.add(WorldId::new(0), &[value]));
    let found = summary.statistics("t", 0, "c").unwrap();
    assert_eq!((found.mean().value, found.variance(), found.least()), (11.5, Some(2.0), 10.5));
    assert_eq!(summary.sum("t", 0, "c"), Some(230));
}
