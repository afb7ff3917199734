//! The bits of a summary's figures, which decide where a run to a precision stops.

use std::error::Error;

use worldfan_core::{FnModel, Outcome, Rows, Stream, Summary, WorldId};
use worldfan_distributions::LogNormal;
use worldfan_gates::Digests;

/// Enough to overflow the buckets.
const SAMPLES: u64 = 10_000;

#[derive(Outcome)]
struct Sample {
    size: f64,
    cents: i64,
}

#[derive(Outcome)]
#[outcome(name = "statistics")]
struct Figures {
    count: i32,
    figures: Rows<f64, 32>,
}

fn figures(stream: &mut Stream, sizes: &LogNormal) -> Option<Figures> {
    let (mut summary, mut values) = (Summary::new("main", &Sample::layout().ok()?), [0; 4]);
    for world in (0..SAMPLES).map(WorldId::new) {
        let size = sizes.sample(stream);
        Sample { size, cents: (stream.bits() >> 40) as i64 - size as i64 }.to_values(&mut values);
        summary.add(world, &values);
    }
    let [size, cents] = ["size", "cents"].map(|column| summary.statistics("sample", 0, column));
    let (size, cents) = (size?, cents?);
    let mut figures = Rows::from_iter([size.variance()?, size.correlation(&cents)?]);
    let tails = [size.quantile(0.995)?, size.mean_above(0.9)?, cents.mean_below(0.5)?];
    for it in [size.mean(), size.difference(&cents)?, size.chance(1e5..)].into_iter().chain(tails) {
        [it.value, it.standard_error?, it.bucket_error].into_iter().for_each(|it| figures.push(it));
    }
    Some(Figures { count: figures.len() as i32, figures })
}

pub(crate) fn add(digests: &mut Digests) -> Result<(), Box<dyn Error>> {
    let sizes = LogNormal::new(10.0, 2.0)?;
    let model = FnModel::new(|stream| figures(stream, &sizes).expect("every figure is kept"));
    Ok(digests.add_worlds("figures", &model, 3, ("statistics", "count"))?)
}
