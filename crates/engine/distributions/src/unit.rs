//! Uniform numbers between 0 and 1, from which the samplers start.

use worldfan_core::Stream;

/// 2⁻⁵³.
pub(crate) const STEP: f64 = f64::EPSILON / 2.0;

/// 2⁻²⁰, below which [`fine_unit`] draws again.
pub(crate) const RARE: f64 = 1.0 / (1 << 20) as f64;

/// A multiple of 2⁻⁵³, at least 0 and below 1.
#[inline(always)]
pub(crate) fn unit(stream: &mut Stream) -> f64 {
    unit_of(stream.bits())
}

#[inline(always)]
fn unit_of(bits: u64) -> f64 {
    (bits >> 11) as i64 as f64 * STEP
}

/// A number between 0 and 1 with at least 33 random bits, however small it is. So it is below
/// 10⁻³⁰ with a chance of 10⁻³⁰, and a tail that depends on it does not end at 2⁻⁵³.
#[inline(always)]
pub(crate) fn fine_unit(stream: &mut Stream) -> f64 {
    fine_unit_from(stream.bits(), stream)
}

/// A [`fine_unit`] whose first draw is `bits`.
#[inline(always)]
pub(crate) fn fine_unit_from(bits: u64, stream: &mut Stream) -> f64 {
    let unit = unit_of(bits);
    if unit >= RARE { unit } else { out_of_line(stream, below_rare) }
}

#[cold]
fn below_rare(stream: &mut Stream) -> f64 {
    RARE * fine_unit(stream)
}

/// Gives `draw` a copy of the stream, and keeps what it leaves. A stream whose address went to a
/// function that is not inlined would have to stay in memory throughout the caller's loop.
#[inline(always)]
pub(crate) fn out_of_line<T>(stream: &mut Stream, draw: impl FnOnce(&mut Stream) -> T) -> T {
    let mut copy = stream.clone();
    let value = draw(&mut copy);
    *stream = copy;
    value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_smallest_numbers_have_digits_below_the_usual_step() {
        let mut stream = Stream::default();
        let draws = (0..40 << 20).map(|_| fine_unit(&mut stream));
        let rare: Vec<_> = draws.filter(|&unit| unit < RARE).collect();
        assert!((20..60).contains(&rare.len()));
        assert!(rare.iter().all(|unit| (unit / STEP).fract() > 0.0));
        let mean = rare.iter().sum::<f64>() / rare.len() as f64;
        assert!((mean / RARE - 0.5).abs() < 0.15);
    }
}
