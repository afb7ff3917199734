//! The inverse trigonometric functions, each as the angle of a point.

use crate::polynomial::polynomial;
use crate::power::powf;
use crate::tables::{ARCTANGENTS, ATAN};
use crate::wide::{NAN, Wide, two_to};

const RIGHT_ANGLE: Wide = Wide::of_parts(ARCTANGENTS[8]).times(2.0);

/// The angle of the point `(x, y)`, from -π to π, within 0.51 ulps.
///
/// Zeros and infinities give what C's `atan2` gives: the origin's angle is 0, or π if `x` is -0.
pub const fn atan2(y: f64, x: f64) -> f64 {
    let (rise, run) = (y.abs(), x.abs());
    let (rise, run) = if x.is_nan() || y.is_nan() {
        return NAN;
    } else if y == 0.0 {
        (0.0, 1.0)
    } else if x.is_infinite() || y.is_infinite() {
        (y.is_infinite() as u8 as f64, x.is_infinite() as u8 as f64)
    } else if rise.max(run) < two_to(500) {
        // The remainder of their division must not underflow.
        (rise * two_to(500), run * two_to(500))
    } else {
        (rise, run)
    };
    angle(Wide::new(rise), Wide::new(run), x.is_sign_negative()).copysign(y)
}

/// The arctangent, from -π/2 to π/2, within 0.51 ulps.
pub const fn atan(x: f64) -> f64 {
    atan2(x, 1.0)
}

/// The arcsine, from -π/2 to π/2, within 0.51 ulps. It is NaN beyond -1 and 1.
pub const fn asin(x: f64) -> f64 {
    if x.abs() <= 1.0 { angle(Wide::new(x.abs()), other_side(x), false).copysign(x) } else { NAN }
}

/// The arccosine, from 0 to π, within 0.51 ulps. It is NaN beyond -1 and 1.
pub const fn acos(x: f64) -> f64 {
    if x.abs() <= 1.0 { angle(other_side(x), Wide::new(x.abs()), x < 0.0) } else { NAN }
}

/// `√(1 - x²)`, by `powf` and a step of Newton's method, since `sqrt` is not `const`.
const fn other_side(x: f64) -> Wide {
    if x.abs() == 1.0 {
        return Wide::new(0.0);
    }
    let square = Wide::sum(1.0, -x).times_wide(Wide::sum(1.0, x));
    let high = powf(square.high, 0.5);
    Wide::ordered_sum(high, square.minus(Wide::product(high, high)).round() / (2.0 * high))
}

/// The angle of a point above the axis, at `run` to the right or the left.
const fn angle(rise: Wide, run: Wide, is_left: bool) -> f64 {
    let acute = if rise.high > run.high {
        RIGHT_ANGLE.minus(arctangent(run.over(rise)))
    } else {
        arctangent(rise.over(run))
    };
    if is_left { RIGHT_ANGLE.times(2.0).minus(acute).round() } else { acute.round() }
}

/// That of a slope from 0 to 1, as that of the nearest eighth plus a short series in what is left.
const fn arctangent(slope: Wide) -> Wide {
    // A low part that has underflowed would round the quotient a second time.
    if slope.high < two_to(-1000) {
        return Wide::new(slope.high);
    }
    let row = (8.0 * slope.high + 0.5) as usize;
    let near = row as f64 / 8.0;
    let rest = slope.minus(Wide::new(near)).over(slope.times(near).plus(Wide::new(1.0)));
    let square = rest.high * rest.high;
    let low = rest.low * (1.0 - square) + rest.high * square * polynomial(square, &ATAN);
    Wide::of_parts(ARCTANGENTS[row]).plus(Wide { high: rest.high, low })
}
