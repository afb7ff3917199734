//! Sine, cosine and arctangent, from power series with 30 or more fraction bits.
//!
//! Each works on magnitudes and signs its result last, so its symmetries are exact.

use crate::Fixed;

/// π / 2 with 30 fraction bits.
const RIGHT_ANGLE: i64 = 1_686_629_713;

/// One step of angle as a phase, of which a full turn has 2⁶⁴: 2⁴⁸ / 2π.
const PHASE_PER_STEP: u64 = 44_798_133_900_177;
const QUARTER_PHASE: u64 = 1 << 62;

const SINE_SERIES: [i64; 6] = alternating([1, 6, 120, 5040, 362_880, 39_916_800]);
const ARCTANGENT_SERIES: [i64; 7] = alternating([1, 3, 5, 7, 9, 11, 13]);

impl Fixed {
    /// The nearest number to π.
    pub const PI: Self = round(2 * RIGHT_ANGLE, false);
    /// The nearest number to π / 2.
    pub const FRAC_PI_2: Self = round(RIGHT_ANGLE, false);
    /// The nearest number to 2π.
    pub const TAU: Self = round(4 * RIGHT_ANGLE, false);

    /// The sine of any angle in radians, within 0.52 step and never beyond ±1.
    #[inline]
    pub const fn sin(self) -> Self {
        sine(self.phase(), self.to_bits() < 0)
    }

    /// The cosine of any angle in radians, within 0.52 step and never beyond ±1.
    #[inline]
    pub const fn cos(self) -> Self {
        sine(self.phase().wrapping_add(QUARTER_PHASE), false)
    }

    /// The angle of the point (`x`, `self`) in radians, from -[`PI`](Self::PI) to
    /// [`PI`](Self::PI), within 0.52 step. It is 0 at the origin and `PI` on the negative x axis.
    #[inline]
    pub const fn atan2(self, x: Self) -> Self {
        let (rise, run) = ((self.to_bits() as i64).abs(), (x.to_bits() as i64).abs());
        let acute = if rise == 0 {
            0
        } else if rise <= run {
            first_octant_angle(rise, run)
        } else {
            RIGHT_ANGLE - first_octant_angle(run, rise)
        };
        round(if x.to_bits() < 0 { 2 * RIGHT_ANGLE - acute } else { acute }, self.to_bits() < 0)
    }

    /// The magnitude as a share of a turn. Wrapping drops the whole turns.
    #[inline]
    const fn phase(self) -> u64 {
        (self.to_bits().unsigned_abs() as u64).wrapping_mul(PHASE_PER_STEP)
    }
}

#[inline]
const fn sine(phase: u64, negate: bool) -> Fixed {
    let from_nearest_zero = ((phase << 1) as i64).unsigned_abs();
    let radians = ((from_nearest_zero >> 32) as i64 * RIGHT_ANGLE) >> 31;
    round(odd_series(&SINE_SERIES, radians), (phase >= 2 * QUARTER_PHASE) != negate)
}

/// Above 5/12, about tan(π/8), the angle is taken from the diagonal, so the series stays short.
#[inline]
const fn first_octant_angle(rise: i64, run: i64) -> i64 {
    let (base, rise, run) = if 12 * rise > 5 * run {
        (RIGHT_ANGLE / 2, rise - run, rise + run)
    } else {
        (0, rise, run)
    };
    base + odd_series(&ARCTANGENT_SERIES, (rise << 30) / run)
}

/// The coefficients 1/d₀, -1/d₁, 1/d₂ and so on, with 31 fraction bits.
const fn alternating<const TERMS: usize>(mut terms: [i64; TERMS]) -> [i64; TERMS] {
    let mut index = 0;
    while index < TERMS {
        let magnitude = ((1 << 31) + terms[index] / 2) / terms[index];
        terms[index] = if index % 2 == 0 { magnitude } else { -magnitude };
        index += 1;
    }
    terms
}

/// c₀x + c₁x³ + c₂x⁵ and so on. `x` and the result have 30 fraction bits.
#[inline]
const fn odd_series<const TERMS: usize>(coefficients: &[i64; TERMS], x: i64) -> i64 {
    let square = (x * x) >> 30;
    let (mut sum, mut index) = (0, TERMS);
    while index > 0 {
        index -= 1;
        sum = coefficients[index] + ((sum * square) >> 30);
    }
    (sum * x) >> 31
}

/// Rounds a magnitude with 30 fraction bits to the nearest step, and signs it.
#[inline]
const fn round(magnitude: i64, is_negative: bool) -> Fixed {
    let steps = ((magnitude + (1 << 13)) >> 14) as i32;
    Fixed::from_bits(if is_negative { -steps } else { steps })
}
