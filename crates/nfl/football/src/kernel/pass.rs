//! The two kinds of loop over the lanes: passes of arithmetic, and look-ups.

use crate::VectorPath;

/// Runs a pass over each of `N` lanes, in vectors if there are many.
macro_rules! pass {
    ($path:expr, |$lane:ident| $body:block) => {
        $crate::kernel::pass::run::<N>(
            $path,
            #[inline(always)]
            #[allow(clippy::needless_range_loop, reason = "a lane indexes every column")]
            move || for $lane in 0..N $body,
        )
    };
}
pub(super) use pass;

#[inline(always)]
pub(super) fn run<const N: usize>(path: VectorPath, pass: impl FnOnce()) {
    if N == 1 { pass() } else { path.run(pass) }
}

/// Makes a look-up in every lane. Unrolled by hand, the loop costs a fifth less.
#[inline(always)]
pub(super) fn each_lane<const N: usize>(mut look_up: impl FnMut(usize)) {
    let group = N.min(16);
    for first in 0..N / group {
        for lane in 0..group {
            look_up(first * group + lane);
        }
    }
}
