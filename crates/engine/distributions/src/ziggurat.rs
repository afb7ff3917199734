//! Standard normal and exponential numbers, by Marsaglia and Tsang's ziggurat.
//!
//! Layers of equal area cover the density. One draw picks a layer and a point across it, and over
//! 99% of points are under the layer above, so under the curve.

use worldfan_core::Stream;
use worldfan_float::{exp, ln};

use crate::unit::{STEP, out_of_line, unit};

/// A standard normal number is beyond this with a chance below 10⁻³⁰.
pub(crate) const NORMAL_REACH: f64 = 12.0;
/// A standard exponential number is beyond this with a chance below 10⁻³⁰.
pub(crate) const EXPONENTIAL_REACH: f64 = 70.0;

const LAYERS: usize = 1024;

/// Where the tails start. Only from here do the layers end at the curve's peak.
const NORMAL_TAIL: f64 = 4.038849846109504;
const EXPONENTIAL_TAIL: f64 = 9.256164544265543;

static NORMAL: Ziggurat = Ziggurat::new(Curve::Normal, NORMAL_TAIL, 0.0012263246463530897);
static EXPONENTIAL: Ziggurat =
    Ziggurat::new(Curve::Exponential, EXPONENTIAL_TAIL, 0.0009796789906620217);

/// A density, scaled to 1 at 0.
#[derive(Clone, Copy)]
enum Curve {
    Normal,
    Exponential,
}

struct Ziggurat {
    curve: Curve,
    /// Each layer's width, from the lowest up. The lowest is widened by the area of the tail.
    widths: [f64; LAYERS + 1],
    /// The height of each layer's lower side.
    heights: [f64; LAYERS + 1],
}

impl Curve {
    const fn height(self, x: f64) -> f64 {
        match self {
            Self::Normal => exp(-0.5 * x * x),
            Self::Exponential => exp(-x),
        }
    }

    /// The inverse of `height`, given a width within half of it.
    const fn width(self, height: f64, mut near: f64) -> f64 {
        let exponent = -ln(height);
        if matches!(self, Self::Exponential) {
            return exponent;
        }
        // Newton's method, since `sqrt` is not `const`.
        let mut steps = 0;
        while steps < 6 {
            near = 0.5 * near + exponent / near;
            steps += 1;
        }
        near
    }
}

impl Ziggurat {
    const fn new(curve: Curve, tail: f64, area: f64) -> Self {
        let (mut widths, mut heights) = ([0.0; LAYERS + 1], [0.0; LAYERS + 1]);
        heights[1] = curve.height(tail);
        (widths[0], widths[1]) = (area / heights[1], tail);
        let mut layer = 2;
        while layer < LAYERS {
            heights[layer] = heights[layer - 1] + area / widths[layer - 1];
            widths[layer] = curve.width(heights[layer], widths[layer - 1]);
            layer += 1;
        }
        heights[LAYERS] = 1.0;
        Self { curve, widths, heights }
    }

    /// Whether a point at `x` and at a random height in the layer is under the curve.
    #[inline]
    fn accepts(&self, layer: usize, x: f64, stream: &mut Stream) -> bool {
        let (low, high) = (self.heights[layer], self.heights[layer + 1]);
        low + (high - low) * unit(stream) < self.curve.height(x)
    }
}

/// A normal number with mean 0 and standard deviation 1.
#[inline(always)]
pub(crate) fn standard_normal(stream: &mut Stream) -> f64 {
    let bits = stream.bits();
    let layer = (bits % LAYERS as u64) as usize;
    // Odd numbers lie evenly about 0.
    let x = ((bits as i64 >> 10) | 1) as f64 * STEP * NORMAL.widths[layer];
    if x.abs() < NORMAL.widths[layer + 1] {
        return x;
    }
    out_of_line(stream, |stream| normal_edge(layer, x, stream))
}

#[cold]
#[inline(never)]
fn normal_edge(layer: usize, x: f64, stream: &mut Stream) -> f64 {
    if layer == 0 {
        // Marsaglia's method for the tail.
        loop {
            let excess = standard_exponential(stream) / NORMAL_TAIL;
            if 2.0 * standard_exponential(stream) > excess * excess {
                return (NORMAL_TAIL + excess).copysign(x);
            }
        }
    }
    if NORMAL.accepts(layer, x, stream) { x } else { standard_normal(stream) }
}

/// An exponential number with mean 1. It is never 0.
#[inline(always)]
pub(crate) fn standard_exponential(stream: &mut Stream) -> f64 {
    let bits = stream.bits();
    let layer = (bits % LAYERS as u64) as usize;
    let x = ((bits >> 11) | 1) as i64 as f64 * STEP * EXPONENTIAL.widths[layer];
    if x < EXPONENTIAL.widths[layer + 1] {
        return x;
    }
    out_of_line(stream, |stream| exponential_edge(layer, x, stream))
}

#[cold]
#[inline(never)]
fn exponential_edge(layer: usize, x: f64, stream: &mut Stream) -> f64 {
    if layer == 0 {
        // The tail is the whole distribution again, so it has no end.
        EXPONENTIAL_TAIL + standard_exponential(stream)
    } else if EXPONENTIAL.accepts(layer, x, stream) {
        x
    } else {
        standard_exponential(stream)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Edge = fn(usize, f64, &mut Stream) -> f64;

    fn check_share(edge: Edge, layer: usize, x: f64, counts: impl Fn(f64) -> bool, exact: f64) {
        let (mut stream, draws) = (Stream::default(), 1_000_000);
        let found = (0..draws).filter(|_| counts(edge(layer, x, &mut stream))).count() as f64;
        let expected = exact * f64::from(draws);
        let sd = (expected * (1.0 - exact)).sqrt();
        assert!((found - expected).abs() < 4.0 * sd, "{found} is not near {expected}");
    }

    #[test]
    fn every_layer_has_the_area_of_the_lowest_with_its_tail() {
        let tails = [(&NORMAL, 6.732043361361203e-5), (&EXPONENTIAL, (-EXPONENTIAL_TAIL).exp())];
        for (Ziggurat { curve, widths, heights }, tail) in tails {
            let area = widths[1] * heights[1] + tail;
            for layer in 0..LAYERS {
                let (low, high) = (heights[layer], heights[layer + 1]);
                assert!((widths[layer] * (high - low) / area - 1.0).abs() < 1e-10, "{layer}");
                assert!((curve.height(widths[layer + 1]) / high - 1.0).abs() < 1e-14, "{layer}");
            }
        }
    }

    #[test]
    fn a_layer_is_cut_at_the_curve() {
        for (ziggurat, edge) in [(&NORMAL, normal_edge as Edge), (&EXPONENTIAL, exponential_edge)] {
            for layer in [1, LAYERS - 1] {
                let (low, high) = (ziggurat.heights[layer], ziggurat.heights[layer + 1]);
                let x = ziggurat.curve.width(low + 0.3 * (high - low), ziggurat.widths[layer]);
                check_share(edge, layer, x, |drawn| drawn == x, 0.3);
            }
        }
    }

    /// Draws that start in the tail show chances down to 10⁻⁹. The normal's are mpmath's.
    #[test]
    fn the_tails_have_their_exact_shape() {
        for (x, share) in [(4.5, 0.12650993), (5.0, 0.010673267), (6.0, 3.6734886e-5)] {
            check_share(normal_edge, 0, 4.1, |drawn| drawn > x, share);
            check_share(normal_edge, 0, -4.1, |drawn| drawn < -x, share);
        }
        for x in [10.0, 15.0, 19.5] {
            check_share(exponential_edge, 0, 9.3, |drawn| drawn > x, (EXPONENTIAL_TAIL - x).exp());
        }
    }
}
