//! The insurance example against its exact means, and against Panjer's recursion.

use worldfan_core::{Model, RunSeed, Summary, WorldRange};
use worldfan_probe::{Sentinel, measure};

use crate::{assert_estimates, json};

#[path = "../../examples/insurance.rs"]
#[expect(dead_code, reason = "its main")]
pub(crate) mod example;

const CLAIMS: f64 = 100.0;
const STEP: f64 = 25_000.0;

/// The mean of a lognormal claim that is capped at `cap`.
fn capped(cap: f64) -> f64 {
    let (mu, sigma) = (10.0, 2.0);
    let below = |score: f64| libm::erfc(-score / 2_f64.sqrt()) / 2.0;
    let score = (cap.ln() - mu) / sigma;
    f64::exp(mu + sigma * sigma / 2.0) * below(score - sigma) + cap * below(-score)
}

/// The 99.5% quantile of a year's total and the mean beyond it, given a claim's capped means.
fn panjer(capped: impl Fn(f64) -> f64) -> [f64; 2] {
    // Claims go on a lattice, with their mean unchanged.
    let at = |step: usize| capped(step as f64 * STEP) / STEP;
    let (mut sizes, mut totals) = (vec![1.0 - at(1)], vec![(-CLAIMS * at(1)).exp()]);
    let (mut left, mut capped_total) = (1.0 - totals[0], 0.0);
    while left > 0.005 {
        let step = totals.len();
        sizes.push(step as f64 * (2.0 * at(step) - at(step - 1) - at(step + 1)));
        let terms = sizes[1..].iter().zip(totals.iter().rev()).map(|(size, total)| size * total);
        totals.push(CLAIMS / step as f64 * terms.sum::<f64>());
        capped_total += left * STEP;
        left -= totals[step];
    }
    let quantile = (totals.len() - 1) as f64 * STEP;
    [quantile, quantile + (CLAIMS * capped(1e18) - capped_total) / 0.005]
}

#[test]
fn means_and_tails_are_those_of_exact_calculation() {
    let report = json(&[example::model().unwrap()], "--worlds 200,000");
    let cells = report["statistics"].as_array().unwrap();
    for (net, ceded) in cells[..5].iter().zip(&cells[5..]) {
        let [retention, limit] = ["retention", "limit"].map(|it| net["keys"][it].as_f64().unwrap());
        let layer = capped(retention + limit) - capped(retention);
        let kept =
            |cap: f64| if cap <= retention { capped(cap) } else { capped(cap + limit) - layer };
        assert_estimates(&net["mean"], CLAIMS * kept(1e18), 0.003);
        assert_estimates(&ceded["mean"], CLAIMS * layer, 0.02);
        if limit > 0.0 {
            assert_estimates(&net["difference"], -CLAIMS * layer, 0.02);
        }
        let [quantile, tail_mean] = panjer(kept);
        assert_estimates(&net["percentiles"][1], quantile, 0.02);
        assert_estimates(&net["percentiles"][1]["tail_mean"], tail_mean, 0.15);
    }
}

#[test]
fn it_is_short_and_allocates_nothing() {
    let lines = include_str!("../../examples/insurance.rs").lines().map(str::trim);
    assert!(lines.filter(|line| !line.is_empty() && !line.starts_with("//")).count() <= 40);
    let model = example::model().unwrap();
    Sentinel::new().check_model(&model).unwrap();

    // Enough worlds for the sketches to grow to their full size, and then to drop bits.
    let (layout, mut context) = (model.layout().unwrap(), model.new_context());
    let (mut summary, mut values) =
        (Summary::new("main", &layout).clone(), vec![0; layout.value_count()]);
    let (seed, worlds) = (RunSeed::new(0).matchup(model.matchup_id()), WorldRange::first(20_000));
    let ((), allocations) = measure(|| {
        model
            .play_block(&mut context, seed, worlds, &mut values, &mut |at, it| summary.add(at, it));
    })
    .unwrap();
    assert_eq!((allocations.bytes(), summary.worlds()), (0, 20_000));
}
