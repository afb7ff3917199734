//! Operations that have no branch, so that a loop over games becomes vector code.

use worldfan_league::Side;

/// `yes` if the condition holds, or else `no`. Both are worked out.
#[inline(always)]
pub(crate) fn pick<T: Copy>(condition: bool, yes: T, no: T) -> T {
    std::hint::select_unpredictable(condition, yes, no)
}

/// One of two pairs, chosen part by part with [`pick`].
#[inline(always)]
pub(crate) fn either<A: Copy, B: Copy>(condition: bool, yes: (A, B), no: (A, B)) -> (A, B) {
    (pick(condition, yes.0, no.0), pick(condition, yes.1, no.1))
}

/// `value` times a fraction that is out of 65,536.
#[inline(always)]
pub(crate) fn scale(value: u16, fraction: u16) -> u16 {
    ((u32::from(value) * u32::from(fraction)) >> 16) as u16
}

/// `count` bits of `word`, from bit `first` up.
#[inline(always)]
pub(crate) fn bits(word: u16, first: u32, count: u32) -> i16 {
    ((word >> first) & ((1 << count) - 1)) as i16
}

/// Adds to one side's part of a pair.
#[inline(always)]
pub(crate) fn add_for(side: Side, [away, home]: &mut [i16; 2], amount: i16) {
    *away += side.of([amount, 0]);
    *home += side.of([0, amount]);
}
