//! An insurer's year of claims, under each of several layers of reinsurance:
//! `cargo run --release --example insurance -- --worlds 1e6`.

use std::process::ExitCode;

use worldfan_core::{FnSweep, Outcome};
use worldfan_distributions::{DistributionError, LogNormal, Poisson};

/// The reinsurer pays what each claim exceeds `retention` by, up to `limit`.
#[derive(Outcome)]
pub(crate) struct Layer {
    retention: f64,
    limit: f64,
}

#[derive(Default, Outcome)]
pub(crate) struct Year {
    net: f64,
    ceded: f64,
}

pub(crate) fn model() -> Result<FnSweep<'static, Layer, Year>, DistributionError> {
    let (counts, sizes) = (Poisson::new(100.0)?, LogNormal::new(10.0, 2.0)?);
    // The first is no reinsurance, which the others are compared with.
    let layers = [(0.0, 0.0), (1e6, 50e6), (2e6, 50e6), (5e6, 50e6), (10e6, 50e6)];
    let layers = layers.map(|(retention, limit)| Layer { retention, limit });
    Ok(FnSweep::new(layers, move |stream, layers, years: &mut [Year]| {
        for _ in 0..counts.sample(stream) {
            let claim = sizes.sample(stream);
            for (layer, year) in layers.iter().zip(&mut *years) {
                let ceded = (claim - layer.retention).max(0.0).min(layer.limit);
                year.net += claim - ceded;
                year.ceded += ceded;
            }
        }
    }))
}

fn main() -> Result<ExitCode, DistributionError> {
    Ok(worldfan_main::run(&[model()?]))
}
