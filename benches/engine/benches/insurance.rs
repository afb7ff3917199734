//! The `insurance` example beside the same job as a plain `rayon` loop, and as NumPy. All find each
//! column's mean, standard error, 99.5% quantile and tail mean, and must agree on them.

use std::error::Error;
use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use rand_distr::Distribution;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;
use rayon::prelude::*;
use worldfan_core::{Stream, StreamKey};
use worldfan_run::Runner;

#[path = "../../../crates/engine/main/examples/insurance.rs"]
#[expect(dead_code, reason = "its main")]
mod example;

const WORLDS: usize = 1_000_000;
const ROUNDS: usize = 9;
const CHUNK: usize = 4096;
const LAYERS: [(f64, f64); 5] = [(0.0, 0.0), (1e6, 50e6), (2e6, 50e6), (5e6, 50e6), (10e6, 50e6)];

/// For each layer's net and ceded: the mean, its error, the quantile and the tail mean.
type Figures = Vec<[f64; 4]>;
type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

fn engine(threads: usize) -> Outcome<Figures> {
    let results = Runner::new().worlds(WORLDS as u64).threads(threads).run(&[example::model()?])?;
    let figures = |cell: usize| {
        let it = results.summaries()[0].statistics("year", cell / 2, ["net", "ceded"][cell % 2])?;
        let (mean, quantile, tail) = (it.mean(), it.quantile(0.995)?, it.mean_above(0.995)?);
        Some([mean.value, mean.standard_error?, quantile.value, tail.value])
    };
    Ok((0..2 * LAYERS.len()).map(figures).collect::<Option<_>>().ok_or("a figure is missing")?)
}

/// One generator for each chunk of worlds, and every world kept for its quantiles.
fn plain<R>(
    new_generator: impl Fn(u64) -> R + Sync,
    count: impl Fn(&mut R) -> u64 + Sync,
    size: impl Fn(&mut R) -> f64 + Sync,
) -> Figures {
    let (layers, mut years) = (black_box(LAYERS), vec![[[0.0; 2]; LAYERS.len()]; WORLDS]);
    years.par_chunks_mut(CHUNK).enumerate().for_each(|(chunk, years)| {
        let mut generator = new_generator(chunk as u64);
        for year in years {
            for _ in 0..count(&mut generator) {
                let claim = size(&mut generator);
                for ((retention, limit), [net, ceded]) in layers.into_iter().zip(&mut *year) {
                    let paid = (claim - retention).max(0.0).min(limit);
                    *net += claim - paid;
                    *ceded += paid;
                }
            }
        }
    });
    let figures = |cell: usize| {
        let mut column = Vec::from_iter(years.iter().map(|year| year[cell / 2][cell % 2]));
        let mean = column.iter().sum::<f64>() / WORLDS as f64;
        let squares: f64 = column.iter().map(|it| (it - mean) * (it - mean)).sum();
        let (_, &mut quantile, tail) =
            column.select_nth_unstable_by(WORLDS / 200 * 199 - 1, f64::total_cmp);
        [
            mean,
            squares.sqrt() / WORLDS as f64,
            quantile,
            tail.iter().sum::<f64>() / tail.len() as f64,
        ]
    };
    (0..2 * LAYERS.len()).into_par_iter().map(figures).collect()
}

fn with_rand_distr() -> Outcome<Figures> {
    let counts = black_box(rand_distr::Poisson::new(100.0_f64)?);
    let sizes = black_box(rand_distr::LogNormal::new(10.0, 2.0)?);
    Ok(plain(
        Xoshiro256PlusPlus::seed_from_u64,
        |it| counts.sample(it) as u64,
        |it| sizes.sample(it),
    ))
}

fn with_our_samplers() -> Outcome<Figures> {
    let counts = black_box(worldfan_distributions::Poisson::new(100.0)?);
    let sizes = black_box(worldfan_distributions::LogNormal::new(10.0, 2.0)?);
    let new_stream = |chunk| Stream::from_key(StreamKey::new(chunk));
    Ok(plain(new_stream, |it| counts.sample(it), |it| sizes.sample(it)))
}

/// It times itself, so that starting Python does not count.
fn numpy() -> Outcome<(f64, Figures)> {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let mut python = Command::new(format!("{root}/.ci/python"));
    let output = python
        .arg(format!("{root}/benches/engine/insurance.py"))
        .arg(WORLDS.to_string())
        .output()?;
    let numbers = str::from_utf8(&output.stdout)?.split_whitespace().map(str::parse);
    let numbers = numbers.collect::<Result<Vec<f64>, _>>()?;
    let failure = || String::from_utf8_lossy(&output.stderr).into_owned();
    let (&seconds, figures) = numbers.split_first().ok_or_else(failure)?;
    Ok((seconds, figures.as_chunks().0.into()))
}

fn timed(job: impl Fn() -> Outcome<Figures>) -> Outcome<(f64, Figures)> {
    let start = Instant::now();
    job().map(|figures| (start.elapsed().as_secs_f64(), figures))
}

fn main() -> Outcome<()> {
    println!("| Threads | Peer | Our time over its | Range | Our seconds |\n|--:|---|--:|---|--:|");
    for threads in [1, std::thread::available_parallelism()?.get()] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let peers: [(&str, &dyn Fn() -> _); 3] = [
            ("A plain loop with `rand_distr`", &|| timed(|| pool.install(with_rand_distr))),
            ("A plain loop with our samplers", &|| timed(|| pool.install(with_our_samplers))),
            ("NumPy, on its one thread", &numpy),
        ];
        for (name, peer) in peers {
            let mut rounds = Vec::new();
            for _ in 0..ROUNDS {
                let ((our_seconds, ours), (seconds, theirs)) =
                    (timed(|| engine(threads))?, peer()?);
                assert_eq!(ours.len(), theirs.len());
                for (ours, theirs) in ours.iter().zip(&theirs) {
                    assert!((ours[0] - theirs[0]).abs() <= 6.0 * ours[1], "{ours:?}, {theirs:?}");
                    assert!((2..4).all(|at| (ours[at] - theirs[at]).abs() <= 0.1 * ours[at]));
                }
                rounds.push((our_seconds / seconds, our_seconds));
            }
            rounds.sort_by(|one, other| one.0.total_cmp(&other.0));
            let [(least, _), (ratio, seconds), (most, _)] =
                [0, ROUNDS / 2, ROUNDS - 1].map(|it| rounds[it]);
            println!(
                "| {threads} | {name} | {ratio:.2} | {least:.2} to {most:.2} | {seconds:.2} |"
            );
        }
    }
    Ok(())
}
