//! The gamma distribution.

use worldfan_core::Stream;
use worldfan_float::{exp, ln, ln_1p};

use crate::error::{Check, DistributionError, NO_OVERFLOW};
use crate::unit::fine_unit;
use crate::ziggurat::{EXPONENTIAL_REACH, standard_exponential, standard_normal};

const CHECK: Check = Check("Gamma");

/// The gamma distribution, with mean `shape * scale` and variance `shape * scale²`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gamma {
    standard: StandardGamma,
    scale: f64,
}

impl Gamma {
    /// With a shape from 10⁻³⁰⁰ to 10³⁰⁰, and a scale, which is the inverse of a rate.
    #[inline]
    pub fn new(shape: f64, scale: f64) -> Result<Self, DistributionError> {
        CHECK.number("shape", shape, is_shape(shape), SHAPE)?;
        CHECK.positive("scale", scale)?;
        CHECK.number("scale", scale, reach(shape, scale).is_finite(), NO_OVERFLOW)?;
        Ok(Self::unchecked(shape, scale))
    }

    /// With this mean and standard deviation.
    #[inline]
    pub fn from_mean_sd(mean: f64, sd: f64) -> Result<Self, DistributionError> {
        CHECK.positive("mean", mean)?;
        CHECK.positive("sd", sd)?;
        let shape = (mean / sd) * (mean / sd);
        let scale = mean / shape;
        let is_held = is_shape(shape) && scale >= f64::MIN_POSITIVE;
        CHECK.number("sd", sd, is_held, "give a shape and a scale from 1e-300 to 1e300")?;
        CHECK.number("sd", sd, reach(shape, scale).is_finite(), NO_OVERFLOW)?;
        Ok(Self::unchecked(shape, scale))
    }

    #[inline]
    pub(crate) fn unchecked(shape: f64, scale: f64) -> Self {
        Self { standard: StandardGamma::new(shape), scale }
    }

    /// Draws a number.
    #[inline(always)]
    pub fn sample(&self, stream: &mut Stream) -> f64 {
        let value = self.scale * self.standard.factor(stream);
        if !self.standard.has_exponent() {
            return value;
        }
        // In two halves, so that a large scale makes up for a power that would underflow.
        let half = exp(0.5 * self.standard.exponent(stream));
        value * half * half
    }
}

pub(crate) const SHAPE: &str = "be from 1e-300 to 1e300";

#[inline]
pub(crate) fn is_shape(shape: f64) -> bool {
    (1e-300..=1e300).contains(&shape)
}

/// A number that a draw exceeds with a chance below 10⁻³⁰, by Chernoff's bound.
#[inline]
pub(crate) fn reach(shape: f64, scale: f64) -> f64 {
    2.0 * (shape + EXPONENTIAL_REACH) * scale
}

/// The gamma distribution of scale 1, as `factor * exp(exponent)`. The two are kept apart because
/// at a tiny shape their product underflows, while a ratio of two such products need not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct StandardGamma {
    shape: f64,
    /// Marsaglia and Tsang's d: the factor's shape, less a third.
    centre: f64,
    /// Their c, which is 1 / √(9d).
    spread: f64,
}

impl StandardGamma {
    #[inline]
    pub(crate) fn new(shape: f64) -> Self {
        let centre = if shape < 1.0 { shape + 2.0 / 3.0 } else { shape - 1.0 / 3.0 };
        Self { shape, centre, spread: 1.0 / (9.0 * centre).sqrt() }
    }

    /// A gamma number of this shape, or of one more if the shape is below 1. It is above 0.
    #[inline(always)]
    pub(crate) fn factor(&self, stream: &mut Stream) -> f64 {
        if self.shape == 1.0 {
            return standard_exponential(stream);
        }
        loop {
            let normal = standard_normal(stream);
            let (step, chance) = (self.spread * normal, fine_unit(stream));
            let root = 1.0 + step;
            // The chance of rejection is at most this over min(root, 1). The bound is tighter than
            // the usual one, and leaves nothing to a test that cancels when the shape is huge.
            let bound = (step * normal) * (step * normal) * (1.0 / 12.0);
            let is_sure = (1.0 - chance) * if root < 1.0 { root } else { 1.0 } > bound;
            if is_sure || self.accepts(step, chance) {
                return self.centre * (root * root * root);
            }
        }
    }

    #[cold]
    fn accepts(&self, step: f64, chance: f64) -> bool {
        let cubic = step * (1.0 - step * (0.5 - step / 3.0));
        step > -1.0 && ln(chance) < 3.0 * self.centre * (ln_1p(step) - cubic)
    }

    #[inline]
    pub(crate) fn has_exponent(&self) -> bool {
        self.shape < 1.0
    }

    #[inline(always)]
    pub(crate) fn exponent(&self, stream: &mut Stream) -> f64 {
        if self.has_exponent() { -standard_exponential(stream) / self.shape } else { 0.0 }
    }
}
