//! Numbers held as the sum of two floats, for steps that need more than 53 bits.

/// The one NaN that is returned. One that arithmetic makes has another sign on each processor.
pub(crate) const NAN: f64 = f64::from_bits(0x7ff8_0000_0000_0000);

/// 2 to a power from -1022 to 1023.
#[inline]
pub(crate) const fn two_to(power: i32) -> f64 {
    f64::from_bits(((power + 1023) as u64) << 52)
}

/// The leading 26 bits of `x`, so that a product of two such parts is exact.
#[inline]
pub(crate) const fn leading_half(x: f64) -> f64 {
    f64::from_bits(x.to_bits() & (u64::MAX << 27))
}

/// The number `high + low`, of which `low` is much the smaller.
#[derive(Clone, Copy)]
pub(crate) struct Wide {
    pub(crate) high: f64,
    pub(crate) low: f64,
}

impl Wide {
    /// Its low part is -0, since the compiler may drop an addition of that but not of +0.
    #[inline]
    pub(crate) const fn new(high: f64) -> Self {
        Self { high, low: -0.0 }
    }

    #[inline]
    pub(crate) const fn of_parts([high, low]: [f64; 2]) -> Self {
        Self { high, low }
    }

    /// The exact sum (Knuth's two-sum).
    #[inline]
    pub(crate) const fn sum(a: f64, b: f64) -> Self {
        let high = a + b;
        let from_b = high - a;
        Self { high, low: (a - (high - from_b)) + (b - from_b) }
    }

    /// The exact sum, if `large` is 0 or no smaller in size than `small`.
    #[inline]
    pub(crate) const fn ordered_sum(large: f64, small: f64) -> Self {
        let high = large + small;
        Self { high, low: (large - high) + small }
    }

    /// The product to about 100 bits (Dekker's method).
    #[inline]
    pub(crate) const fn product(a: f64, b: f64) -> Self {
        let (a_high, b_high) = (leading_half(a), leading_half(b));
        let (a_low, b_low) = (a - a_high, b - b_high);
        let high = a * b;
        let low = (a_high * b_high - high) + a_high * b_low + a_low * b_high + a_low * b_low;
        Self { high, low }
    }

    #[inline]
    pub(crate) const fn plus(self, other: Self) -> Self {
        let Self { high, low } = Self::sum(self.high, other.high);
        Self { high, low: low + (self.low + other.low) }
    }

    #[inline]
    pub(crate) const fn minus(self, other: Self) -> Self {
        self.plus(Self { high: -other.high, low: -other.low })
    }

    #[inline]
    pub(crate) const fn times(self, factor: f64) -> Self {
        let Self { high, low } = Self::product(self.high, factor);
        Self { high, low: low + self.low * factor }
    }

    #[inline]
    pub(crate) const fn times_wide(self, factor: Self) -> Self {
        let Self { high, low } = self.times(factor.high);
        Self { high, low: low + self.high * factor.low }
    }

    #[inline]
    pub(crate) const fn over(self, divisor: Self) -> Self {
        let high = self.high / divisor.high;
        Self { high, low: self.minus(divisor.times(high)).round() / divisor.high }
    }

    #[inline]
    pub(crate) const fn round(self) -> f64 {
        self.high + self.low
    }
}
