//! The exponential and the logarithm, for any number of fraction bits up to 32.
//!
//! A table of the powers 2^(n/256) leaves less than 1% of a factor, which six terms of a power
//! series cover. Before rounding, `exp` has a relative error below 2⁻⁶⁹, and `ln` an absolute
//! error below 2⁻⁵³.

/// 1 / ln 2 with 88 fraction bits.
const LOG2_E: i128 = 0x171_5476_52b8_2fe1_777d_0ffd;
/// ln 2 with 64 fraction bits.
const LN_2: u64 = 0xb172_17f7_d1cf_79ab;
/// 2^(1/256) with 127 fraction bits.
const POWER_RATIO: u128 = 0x8058_d7d2_d5e5_f6b0_94d5_89f6_08ee_4aa2;

/// As many as leave room for a logarithm's whole part and sign in an `i64`.
const LN_FRACTION_BITS: u32 = 58;

const TERMS: usize = 6;

/// 2^(n/256) with 127 fraction bits.
const POWERS: &[u128; 256] = &{
    let (mut powers, mut index) = ([1 << 127; 256], 1);
    let (ratio_high, ratio_low) = (POWER_RATIO >> 64, POWER_RATIO as u64 as u128);
    while index < powers.len() {
        let (high, low) = (powers[index - 1] >> 64, powers[index - 1] as u64 as u128);
        let middle = ((high * ratio_low) >> 63) + ((low * ratio_high) >> 63);
        powers[index] = 2 * high * ratio_high + middle;
        index += 1;
    }
    powers
};

/// For a number from 1/2 to 1, by the 8 bits after its first: which of [`POWERS`] takes it closest
/// to 1 without reaching it.
const COMPLEMENTS: &[u8; 256] = &{
    let (mut complements, mut index, mut power) = ([0; 256], 0, 255);
    while index < complements.len() {
        while (POWERS[power] >> 64) * (257 + index as u128) > 512 << 63 {
            power -= 1;
        }
        complements[index] = power as u8;
        index += 1;
    }
    complements
};

/// The coefficients of (2ˣ - 1) / x, which are (ln 2)ⁿ / n!, with 64 fraction bits.
const EXP_SERIES: [u64; TERMS] = {
    let (mut series, mut index) = ([LN_2; TERMS], 1);
    while index < TERMS {
        series[index] = high_product(series[index - 1], LN_2) / (index as u64 + 1);
        index += 1;
    }
    series
};

/// The coefficients of -ln(1 - x) / x.
const LN_SERIES: [u64; TERMS] = {
    let one = 1 << LN_FRACTION_BITS;
    [one, one / 2, one / 3, one / 4, one / 5, one / 6]
};

/// The exponential in steps, or `u64::MAX` if that is above 2⁶³.
#[inline]
pub(crate) const fn exp_steps<const FRACTION_BITS: u32>(steps: i64) -> u64 {
    // Beyond ±32 the result is out of range either way, and the product would not fit.
    match steps >> FRACTION_BITS {
        ..-32 => return 0,
        32.. => return u64::MAX,
        _ => {}
    }
    // eˣ is 2^(whole + index / 256 + rest), and `rest` has 72 fraction bits.
    let exponent = (steps << (32 - FRACTION_BITS)) as i128 * LOG2_E;
    let (whole, index, rest) = (exponent >> 120, (exponent >> 112) as u8, (exponent >> 48) as u64);
    let growth = high_product(polynomial(&EXP_SERIES, rest >> 8), rest);
    let power = POWERS[index as usize];
    let significand = ((power + (((power >> 64) * growth as u128) >> 8)) >> 64) as u64;
    match whole as i32 + FRACTION_BITS as i32 {
        ..-1 => 0,
        63.. => u64::MAX,
        leading_bit => (significand >> (62 - leading_bit)).div_ceil(2),
    }
}

/// The logarithm in steps, of a number that is not 0.
#[inline]
pub(crate) const fn ln_steps<const FRACTION_BITS: u32>(steps: u64) -> i64 {
    // The number is (1 - gap) × 2^(exponent / 256), and `gap` has 64 fraction bits.
    let zeros = steps.leading_zeros();
    let significand = steps << zeros;
    let index = COMPLEMENTS[(significand >> 55) as u8 as usize];
    let power = (POWERS[index as usize] >> 64) as u64;
    let gap = (high_product(significand, power) << 1).wrapping_neg();
    let exponent = 256 * (64 - (zeros + FRACTION_BITS) as i64) - index as i64;

    let coarse = (exponent as i128 * LN_2 as i128) >> (64 + 8 - LN_FRACTION_BITS);
    let logarithm = coarse as i64 - high_product(polynomial(&LN_SERIES, gap), gap) as i64;
    ((logarithm >> (LN_FRACTION_BITS - FRACTION_BITS - 1)) + 1) >> 1
}

/// c₀ + c₁x + c₂x² and so on, in the scale of the coefficients. `x` has 64 fraction bits.
#[inline]
const fn polynomial(coefficients: &[u64; TERMS], x: u64) -> u64 {
    let (mut sum, mut index) = (0, TERMS);
    while index > 0 {
        index -= 1;
        sum = coefficients[index] + high_product(sum, x);
    }
    sum
}

#[inline]
const fn high_product(a: u64, b: u64) -> u64 {
    ((a as u128 * b as u128) >> 64) as u64
}
