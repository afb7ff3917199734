//! The bits of every sampler and every float function, with parameters that reach each branch.

use std::error::Error;

use worldfan_core::{Layout, LayoutError, Model, Recorder, Stream, StreamName, Table, WorldSeed};
use worldfan_distributions::*;
use worldfan_float as float;
use worldfan_gates::{Digests, GateError};

const DRAWS_PER_WORLD: u32 = 8192;
const WORLDS: u64 = 4;
/// Enough for the branches that one draw in a million takes.
const MANY_WORLDS: u64 = 512;

type Added = Result<(), Box<dyn Error>>;

/// A world hashes the bits of some draws, and counts the odd ones as a number to read.
struct Draws<'a> {
    case: &'a str,
    draw: &'a (dyn Fn(&mut Stream) -> u64 + Sync),
}

#[derive(Default)]
struct Drawn {
    stream: Stream,
    count: u32,
    hash: u64,
    odd: i32,
}

impl Model for Draws<'_> {
    const NAME: &'static str = "distributions";
    const SIMULATION_VERSION: u32 = 2;
    type Context = Drawn;
    type Event = ();

    fn matchup(&self) -> &str {
        self.case
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        Layout::new("case", [Table::new("draws", 1).integer("low").integer("high").integer("odd")])
    }

    fn new_context(&self) -> Drawn {
        Drawn::default()
    }

    fn reset(&self, drawn: &mut Drawn, seed: WorldSeed) {
        *drawn = Drawn { stream: Stream::open(seed, StreamName::MAIN), ..Drawn::default() };
    }

    fn step<R: Recorder<()> + ?Sized>(&self, drawn: &mut Drawn, _: &mut R) {
        let bits = (self.draw)(&mut drawn.stream);
        drawn.hash = mix(drawn.hash, bits);
        drawn.odd += (bits % 2) as i32;
        drawn.count += 1;
    }

    fn is_finished(&self, drawn: &Drawn) -> bool {
        drawn.count == DRAWS_PER_WORLD
    }

    fn outcome(&self, drawn: &Drawn, values: &mut [i32]) {
        values.copy_from_slice(&[drawn.hash as i32, (drawn.hash >> 32) as i32, drawn.odd]);
    }
}

fn mix(hash: u64, bits: u64) -> u64 {
    (hash ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}

fn pin(
    digests: &mut Digests,
    case: &str,
    worlds: u64,
    draw: &(dyn Fn(&mut Stream) -> u64 + Sync),
) -> Result<(), GateError> {
    digests.add_worlds(case, &Draws { case, draw }, worlds, ("draws", "odd"))
}

/// Adds the cases.
pub(crate) fn add(digests: &mut Digests) -> Added {
    add_continuous(digests)?;
    add_counts(digests)?;
    add_tables(digests)?;
    add_functions(digests)
}

/// Pins each named distribution, whose draws `$bits` turns into a `u64`.
macro_rules! pin_all {
    ($digests:expr, $worlds:expr, $bits:expr; $($case:literal: $built:expr,)*) => {$(
        let built = $built?;
        pin($digests, $case, $worlds, &|stream| $bits(built.sample(stream)))?;
    )*};
}

fn add_continuous(digests: &mut Digests) -> Added {
    pin_all! { digests, MANY_WORLDS, f64::to_bits;
        "normal": Normal::new(-3.0, 2.5),
        "exponential": Exponential::new(0.3),
    }
    pin_all! { digests, WORLDS, f64::to_bits;
        "exponential-by-mean": Exponential::from_mean(7.0),
        "lognormal": LogNormal::new(10.0, 2.0),
        "lognormal-by-mean": LogNormal::from_mean_sd(25_000.0, 60_000.0),
        "pareto": Pareto::new(1000.0, 1.5),
        "pareto-by-mean": Pareto::from_mean_sd(1500.0, 900.0),
        "uniform": Uniform::new(-2.0, 0.1),
        "uniform-narrow": Uniform::new(1.0, 1.000000000000001),
        "uniform-point": Uniform::new(0.1, 0.1),
        "triangular": Triangular::new(1.0, 1.7, 5.0),
        "triangular-point": Triangular::new(0.1, 0.1, 0.1),
        "gamma-tiny": Gamma::new(0.001, 1e300),
        "gamma-one": Gamma::new(1.0, 3.0),
        "gamma": Gamma::new(1.1, 3.0),
        "gamma-huge": Gamma::new(1e20, 1.0),
        "gamma-by-mean": Gamma::from_mean_sd(12.0, 17.0),
        "beta-tiny": Beta::new(0.002, 0.001),
        "beta-mixed": Beta::new(40.0, 0.3),
        "beta-by-mean": Beta::from_mean_sd(0.6, 0.1),
    }
    Ok(())
}

fn add_counts(digests: &mut Digests) -> Added {
    pin_all! { digests, MANY_WORLDS, u64::from;
        "poisson-small": Poisson::new(4.9),
    }
    pin_all! { digests, WORLDS, u64::from;
        "bernoulli": Bernoulli::new(0.3),
        "poisson-tiny": Poisson::new(0.001),
        "poisson-5": Poisson::new(5.0),
        "poisson-800": Poisson::new(800.0),
        "poisson-huge": Poisson::new(1e18),
        "binomial-small": Binomial::new(9, 0.6),
        "binomial-rare": Binomial::new(u64::MAX, 2e-19),
        "binomial-10": Binomial::new(10, 0.5),
        "binomial-200": Binomial::new(200, 0.83),
        "binomial-huge": Binomial::new(u64::MAX, 0.3),
        "negative-binomial": NegativeBinomial::new(0.7, 0.05),
        "negative-binomial-by-mean": NegativeBinomial::from_mean_sd(80.0, 20.0),
    }
    Ok(())
}

fn add_tables(digests: &mut Digests) -> Added {
    let values: Vec<_> = (0..100).map(|rank| f64::from(rank % 7) / f64::from(rank + 1)).collect();
    pin_all! { digests, WORLDS, |index| index as u64;
        "alias": AliasTable::new(&values),
    }
    pin_all! { digests, WORLDS, f64::to_bits;
        "empirical": Empirical::new(&values),
        "empirical-quantiles":
            Empirical::from_quantiles(&[(0.0, 0.1), (0.3, 0.1), (0.9, 7.0), (0.9, 9.0), (1.0, 1e3)]),
    }
    // The second variable repeats the first, so the factor has exchanges and a column of zeros.
    let sources = [0, 0, 1, 2, 3, 4];
    let rows = sources.map(|row| sources.map(|column| float::powi(-0.6, i32::abs(row - column))));
    pin_all! { digests, WORLDS, |values: [f64; 6]| values.map(f64::to_bits).into_iter().fold(0, mix);
        "correlated-normals": CorrelatedNormals::new([0.5; 6], &values[1..7], &rows),
    }
    Ok(())
}

/// An argument of any size, of a usual size, or special.
fn argument(stream: &mut Stream) -> f64 {
    const SPECIALS: [f64; 8] = [0.0, 5e-324, 1e-310, 1.0, 2.0, 3.0, f64::MAX, f64::INFINITY];
    let unit = Uniform::STANDARD.sample(stream);
    let size = match stream.below(8) {
        0 => f64::from_bits(stream.bits()),
        1 => SPECIALS[stream.below(8) as usize],
        2 => 800.0 * unit,
        3 => 40.0 * unit,
        4 => 3.0 * unit,
        _ => unit,
    };
    if stream.below(3) == 0 { -size } else { size }
}

fn add_functions(digests: &mut Digests) -> Added {
    let functions = [
        ("exp", float::exp as fn(f64) -> f64),
        ("exp_m1", float::exp_m1),
        ("ln", float::ln),
        ("ln_1p", float::ln_1p),
        ("log2", float::log2),
        ("log10", float::log10),
        ("cbrt", float::cbrt),
        ("sin", float::sin),
        ("cos", float::cos),
        ("asin", float::asin),
        ("acos", float::acos),
        ("atan", float::atan),
        ("ln_gamma", float::ln_gamma),
        ("normal_cdf", float::normal_cdf),
        ("normal_quantile", float::normal_quantile),
    ];
    for (name, function) in functions {
        pin(digests, name, WORLDS, &|stream| function(argument(stream)).to_bits())?;
    }
    for (name, function) in [("powf", float::powf as fn(f64, f64) -> f64), ("atan2", float::atan2)]
    {
        pin(digests, name, WORLDS, &|stream| {
            function(argument(stream), argument(stream)).to_bits()
        })?;
    }
    pin(digests, "powi", WORLDS, &|stream| {
        float::powi(argument(stream), stream.between(-9, 9)).to_bits()
    })?;
    Ok(())
}
