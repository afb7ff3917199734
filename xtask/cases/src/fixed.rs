//! The bits of `exp`, `ln` and `Fixed64`. Their 128-bit arithmetic compiles to different code on
//! each processor.

use std::error::Error;
use std::io::Write;

use worldfan_core::{Layout, LayoutError, Model, Recorder, Stream, StreamName, Table, WorldSeed};
use worldfan_fixed::{Fixed, Fixed64};
use worldfan_gates::Digests;

const WORLDS: u64 = 4096;
const RESULTS: usize = 12;

/// A world applies each function once, to arguments of its own.
struct Functions;

impl Model for Functions {
    const NAME: &'static str = "fixed";
    const SIMULATION_VERSION: u32 = 1;
    type Context = [i64; RESULTS];
    type Event = ();

    fn matchup(&self) -> &str {
        "functions"
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        Layout::new("case", [Table::new("results", RESULTS).integer("low").integer("high")])
    }

    fn new_context(&self) -> Self::Context {
        [0; RESULTS]
    }

    fn reset(&self, context: &mut Self::Context, seed: WorldSeed) {
        *context = results(&mut Stream::open(seed, StreamName::MAIN));
    }

    fn step<R: Recorder<()> + ?Sized>(&self, _: &mut Self::Context, _: &mut R) {}

    fn is_finished(&self, _: &Self::Context) -> bool {
        true
    }

    fn outcome(&self, context: &Self::Context, values: &mut [i32]) {
        values
            .copy_from_slice(context.map(|bits| [bits as i32, (bits >> 32) as i32]).as_flattened());
    }
}

fn results(stream: &mut Stream) -> [i64; RESULTS] {
    let [a, b] = [(); 2].map(|()| Fixed64::from_bits(stream.bits() as i64 >> stream.below(64)));
    let narrow = Fixed::from_bits(stream.bits() as i32 >> stream.below(32));
    // Within ±32, which reaches past both ends of the range of `exp`.
    let exponent = Fixed64::from_bits(stream.bits() as i64 >> 26);
    [
        exponent.to_fixed().exp().to_bits().into(),
        narrow.ln().to_bits().into(),
        exponent.exp().to_bits(),
        a.ln().to_bits(),
        a.sqrt().to_bits(),
        (a + b).to_bits(),
        (a * b).to_bits(),
        (a / b).to_bits(),
        (a * b.to_bits()).to_bits(),
        a.round_to_int(),
        a.to_fixed().to_bits().into(),
        through_text(a, stream.below(12) as usize).unwrap_or_default().to_bits(),
    ]
}

/// `None` if the number rounds up out of range.
fn through_text(number: Fixed64, places: usize) -> Option<Fixed64> {
    let mut text = [0; 24];
    write!(&mut text[..], "{number:024.places$}").ok()?;
    str::from_utf8(&text).ok()?.parse().ok()
}

/// Adds the case.
pub(crate) fn add(digests: &mut Digests) -> Result<(), Box<dyn Error>> {
    Ok(digests.add_worlds(Functions.matchup(), &Functions, WORLDS, ("results", "low"))?)
}
