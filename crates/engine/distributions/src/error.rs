//! Refusals of parameters.

use std::error::Error;
use std::fmt;

/// A parameter that a distribution refuses, and why.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DistributionError {
    distribution: &'static str,
    parameter: &'static str,
    position: [Option<usize>; 2],
    value: Option<f64>,
    requirement: &'static str,
}

impl DistributionError {
    /// The parameter's name, as in the constructor's signature.
    pub fn parameter(&self) -> &'static str {
        self.parameter
    }

    /// Names the entry of a list, or after that the entry of a row.
    pub(crate) fn at(mut self, index: usize) -> Self {
        self.position[usize::from(self.position[0].is_some())] = Some(index);
        self
    }
}

impl fmt::Display for DistributionError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.distribution, self.parameter)?;
        for index in self.position.iter().flatten() {
            write!(formatter, "[{index}]")?;
        }
        if let Some(value) = self.value {
            write!(formatter, " is {value:?}, but")?;
        }
        write!(formatter, " must {}", self.requirement)
    }
}

impl Error for DistributionError {}

type Checked = Result<(), DistributionError>;

/// The requirement that a draw overflow with a chance below 10⁻³⁰.
pub(crate) const NO_OVERFLOW: &str = "keep draws from overflowing";

/// Checks the parameters of the distribution of this name.
#[derive(Clone, Copy)]
pub(crate) struct Check(pub(crate) &'static str);

impl Check {
    /// A requirement on a whole list.
    #[inline]
    pub(crate) fn list(
        self,
        parameter: &'static str,
        holds: bool,
        requirement: &'static str,
    ) -> Checked {
        if holds {
            return Ok(());
        }
        let (distribution, position) = (self.0, [None; 2]);
        Err(DistributionError { distribution, parameter, position, value: None, requirement })
    }

    /// A requirement on a number.
    #[inline]
    pub(crate) fn number(
        self,
        parameter: &'static str,
        value: f64,
        holds: bool,
        requirement: &'static str,
    ) -> Checked {
        self.list(parameter, holds, requirement)
            .map_err(|error| DistributionError { value: Some(value), ..error })
    }

    #[inline]
    pub(crate) fn finite(self, parameter: &'static str, value: f64) -> Checked {
        self.number(parameter, value, value.abs() <= f64::MAX, "be finite")
    }

    #[inline]
    pub(crate) fn positive(self, parameter: &'static str, value: f64) -> Checked {
        self.number(parameter, value, value > 0.0 && value <= f64::MAX, "be finite and above 0")
    }

    #[inline]
    pub(crate) fn not_negative(self, parameter: &'static str, value: f64) -> Checked {
        self.number(parameter, value, (0.0..=f64::MAX).contains(&value), "be finite and at least 0")
    }

    #[inline]
    pub(crate) fn probability(self, parameter: &'static str, value: f64) -> Checked {
        self.number(parameter, value, (0.0..=1.0).contains(&value), "be from 0 to 1")
    }

    /// The bounds of a distribution, which may be equal.
    #[inline]
    pub(crate) fn interval(self, low: f64, high: f64) -> Checked {
        self.finite("low", low)?;
        self.finite("high", high)?;
        self.number("high", high, high >= low, "be at least low")?;
        self.number("high", high, high - low <= f64::MAX, "be less than 1.8e308 above low")
    }
}
