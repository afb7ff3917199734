//! Each sampler beside `rand_distr`'s on the same generator, and each function beside the
//! platform's. The two sides take turns, so a busy machine slows both. Arguments choose the rows
//! whose names contain them.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use rand_distr::Distribution;
use rand_distr::weighted::{WeightedAliasIndex, WeightedIndex};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;
use worldfan_core::Stream;
use worldfan_distributions::*;
use worldfan_float as float;

/// Calls in a turn, which is short enough to be seldom interrupted.
const CALLS: usize = 16_384;
const TURNS: usize = 301;

type Peer = Xoshiro256PlusPlus;
type Done = Result<(), Box<dyn Error>>;

/// Nanoseconds a call. The results' bits are added up, since a float sum would set a floor.
#[inline(never)]
fn turn<S: Clone>(state: &mut S, inputs: &[f64], call: &impl Fn(&mut S, f64) -> u64) -> f64 {
    let (start, mut local, mut sum) = (Instant::now(), state.clone(), 0_u64);
    for &input in inputs {
        sum = sum.wrapping_add(call(&mut local, input));
    }
    black_box(sum);
    *state = local;
    start.elapsed().as_secs_f64() * 1e9 / inputs.len() as f64
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Prints a row. Each call is given a number from `low` to `high`.
fn compare(
    name: &str,
    [low, high]: [f64; 2],
    ours: impl Fn(&mut Stream, f64) -> u64,
    theirs: impl Fn(&mut Peer, f64) -> u64,
) {
    let filters: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if !filters.is_empty() && !filters.iter().any(|filter| name.contains(filter)) {
        return;
    }
    let (mut stream, mut peer) = (Stream::default(), Peer::seed_from_u64(0));
    let input = |_| low + (high - low) * Uniform::STANDARD.sample(&mut stream);
    let inputs: Vec<_> = (0..CALLS).map(input).collect();
    let pair = |_| [turn(&mut stream, &inputs, &ours), turn(&mut peer, &inputs, &theirs)];
    let pairs: Vec<_> = (0..TURNS).map(pair).collect();
    let [ours, theirs] = [0, 1].map(|side| median(pairs.iter().map(|pair| pair[side])));
    let ratio = median(pairs.iter().map(|[ours, theirs]| ours / theirs));
    println!("| {name} | {ours:.1} | {theirs:.1} | {ratio:.2} |");
}

/// A result as a number to add up.
trait Bits {
    fn bits(self) -> u64;
}

macro_rules! bits {
    ($($kind:ty: $convert:expr),*) => {$(
        impl Bits for $kind {
            #[inline(always)]
            fn bits(self) -> u64 {
                $convert(self)
            }
        }
    )*};
}
bits!(f64: f64::to_bits, u64: u64::from, bool: u64::from, usize: |index| index as u64);

/// Distributions that are built once, from parameters that the compiler cannot see.
macro_rules! built {
    ($name:expr, $ours:expr, $theirs:expr) => {{
        let (ours, theirs) = (black_box($ours?), black_box($theirs?));
        compare(
            &$name,
            [0.0; 2],
            move |stream, _| ours.sample(stream).bits(),
            move |peer, _| Bits::bits(theirs.sample(peer)),
        );
    }};
}

/// Distributions that are built for each draw, from a parameter `$x` in a range.
macro_rules! rebuilt {
    ($name:expr, $x:ident in $range:expr, $ours:expr, $theirs:expr) => {
        compare(
            concat!($name, ", built for each draw"),
            $range,
            |stream, $x| $ours.unwrap().sample(stream).bits(),
            |peer, $x| Bits::bits($theirs.unwrap().sample(peer)),
        )
    };
}

fn continuous() -> Done {
    built!("Uniform", Uniform::new(1.0, 3.0), rand_distr::Uniform::new(1.0, 3.0));
    built!("Normal", Normal::new(1.0, 3.0), rand_distr::Normal::new(1.0, 3.0));
    built!("LogNormal", LogNormal::new(10.0, 2.0), rand_distr::LogNormal::new(10.0, 2.0));
    built!("Exponential", Exponential::new(2.0), rand_distr::Exp::new(2.0));
    built!("Pareto", Pareto::new(1.0, 1.5), rand_distr::Pareto::new(1.0, 1.5));
    built!(
        "Triangular",
        Triangular::new(0.0, 1.0, 3.0),
        rand_distr::Triangular::new(0.0, 3.0, 1.0)
    );
    for a in [0.3, 1.0, 2.5, 100.0] {
        built!(format!("Gamma {a}"), Gamma::new(a, 2.0), rand_distr::Gamma::new(a, 2.0));
    }
    for (a, b) in [(0.5, 0.5), (2.0, 5.0)] {
        built!(format!("Beta {a}, {b}"), Beta::new(a, b), rand_distr::Beta::new(a, b));
    }
    rebuilt!("LogNormal", x in [1.0, 2.0], LogNormal::new(x, x), rand_distr::LogNormal::new(x, x));
    rebuilt!("Gamma 2 to 9", x in [2.0, 9.0], Gamma::new(x, x), rand_distr::Gamma::new(x, x));
    Ok(())
}

fn counts() -> Done {
    use rand_distr::{Binomial as PeerBinomial, Poisson as PeerPoisson};
    built!("Bernoulli", Bernoulli::new(0.3), rand_distr::Bernoulli::new(0.3));
    for mean in [0.001, 0.2, 0.5, 3.0, 6.0, 30.0, 800.0, 1e9] {
        built!(format!("Poisson {mean}"), Poisson::new(mean), PeerPoisson::new(mean));
    }
    for (n, p) in [(10, 0.3), (1_000_000, 1e-6), (40, 0.3), (100_000, 0.3)] {
        built!(format!("Binomial {n}, {p}"), Binomial::new(n, p), PeerBinomial::new(n, p));
    }
    rebuilt!("Poisson 0 to 5", x in [0.01, 5.0], Poisson::new(x), PeerPoisson::new(x));
    rebuilt!("Poisson 20 to 200", x in [20.0, 200.0], Poisson::new(x), PeerPoisson::new(x));
    rebuilt!("Binomial 1000, 0 to 0.005", p in [0.0, 0.005], Binomial::new(1000, p), PeerBinomial::new(1000, p));
    rebuilt!("Binomial 1000, 0 to 1", p in [0.0, 1.0], Binomial::new(1000, p), PeerBinomial::new(1000, p));
    let (ours, means) =
        black_box((NegativeBinomial::new(5.0, 0.1)?, rand_distr::Gamma::new(5.0, 9.0)?));
    compare(
        "NegativeBinomial 5, 0.1",
        [0.0; 2],
        move |stream, _| ours.sample(stream),
        move |peer, _| {
            Bits::bits(PeerPoisson::<f64>::new(means.sample(peer)).unwrap().sample(peer))
        },
    );
    Ok(())
}

/// Where `rand_distr` has no such distribution, the peer is what its users would write.
fn tables() -> Done {
    let values: Vec<_> = (1..=1000).map(|rank| 1.0 / f64::from(rank)).collect();
    built!(
        "AliasTable of 1,000",
        AliasTable::new(&values),
        WeightedAliasIndex::new(values.clone())
    );
    let (ours, index) = (Empirical::new(&values)?, rand_distr::Uniform::new(0, values.len())?);
    compare(
        "Empirical of 1,000 observations",
        [0.0; 2],
        |stream, _| ours.sample(stream).bits(),
        |peer, _| values[index.sample(peer)].bits(),
    );
    let points: Vec<_> = (0..=100).map(|step| (f64::from(step) / 100.0, f64::from(step))).collect();
    let (ours, spans) = (Empirical::from_quantiles(&points)?, WeightedIndex::new([0.01; 100])?);
    compare(
        "Empirical of 101 quantiles",
        [0.0; 2],
        |stream, _| ours.sample(stream).bits(),
        |peer, _| {
            let (span, share): (usize, f64) =
                (spans.sample(peer), rand_distr::StandardUniform.sample(peer));
            (points[span].1 + share * (points[span + 1].1 - points[span].1)).bits()
        },
    );
    correlated::<3>()?;
    correlated::<50>()
}

fn correlated<const N: usize>() -> Done {
    let entry = |row, column| if row == column { 1.0 } else { 0.3 };
    let rows: [[f64; N]; N] = std::array::from_fn(|row| std::array::from_fn(|at| entry(row, at)));
    // Any lower triangle takes the peer as long as the true factor would.
    let (ours, factor) = black_box((CorrelatedNormals::new([0.0; N], &[1.0; N], &rows)?, rows));
    compare(
        &format!("CorrelatedNormals of {N}"),
        [0.0; 2],
        |stream, _| black_box(ours.sample(stream))[0].bits(),
        |peer, _| {
            let normals: [f64; N] =
                std::array::from_fn(|_| rand_distr::StandardNormal.sample(peer));
            let value =
                |row: usize| factor[row][..=row].iter().zip(&normals).map(|(x, y)| x * y).sum();
            black_box::<[f64; N]>(std::array::from_fn(value))[0].bits()
        },
    );
    Ok(())
}

fn functions() {
    macro_rules! function {
        ($name:ident, $range:expr $(, $more:expr)?) => {
            compare(
                concat!("`", stringify!($name), "`"),
                $range,
                |_, x| float::$name(x $(, black_box($more))?).bits(),
                |_, x| x.$name($(black_box($more))?).bits(),
            )
        };
    }
    function!(exp, [-20.0, 20.0]);
    function!(ln, [0.0, 1000.0]);
    function!(exp_m1, [-0.2, 0.2]);
    function!(ln_1p, [0.0, 1.0]);
    function!(powf, [0.0, 1000.0], 1.7);
    function!(powi, [1.0, 1.1], 30);
    function!(sin, [-7.0, 7.0]);
    function!(cos, [-7.0, 7.0]);
}

fn main() -> Done {
    println!("| Case | Ours, ns | Peer, ns | Ratio |\n|---|---|---|---|");
    continuous()?;
    counts()?;
    tables()?;
    functions();
    Ok(())
}
