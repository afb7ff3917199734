//! Results as bytes, in the order that [`Quantiles`](super::Quantiles) sorts them.

use crate::lanes::prelude::*;
use crate::play::{SnapKind, Takeover};

/// The worst sack that a code can hold.
const SACK_LOSS_MAX: i32 = 20;
/// The worst catch or run that a code can hold.
const LOSS_MAX: i32 = 15;
const GAIN_CODES: i32 = LOSS_MAX + 100;

/// The worst result of a pass.
pub const INTERCEPTION: u8 = 0;
const FIRST_SACK: i32 = 1;
const THROWAWAY: i32 = FIRST_SACK + SACK_LOSS_MAX + 1;
const INCOMPLETION: i32 = THROWAWAY + 1;
const FIRST_CATCH: i32 = INCOMPLETION + 1;
const FIRST_RUN: i32 = FIRST_CATCH + GAIN_CODES;

/// By [`SnapKind`]: the code of no gain, and the least and most gain that its codes hold.
const RANGES: [[i32; 3]; 8] = {
    let (run, catch) =
        ([FIRST_RUN + LOSS_MAX, -LOSS_MAX, 99], [FIRST_CATCH + LOSS_MAX, -LOSS_MAX, 99]);
    let (sack, throwaway) = ([FIRST_SACK + SACK_LOSS_MAX, -SACK_LOSS_MAX, 0], [THROWAWAY, 0, 0]);
    [run, run, catch, sack, [INCOMPLETION, 0, 0], throwaway, throwaway, run]
};

pub(super) const NO_GAIN_CODES: [i32; 8] = {
    let [a, b, c, d, e, f, g, h] = RANGES;
    [a[0], b[0], c[0], d[0], e[0], f[0], g[0], h[0]]
};

/// The code of a snap. Better results have higher codes.
#[inline]
pub fn encode_snap(kind: SnapKind, gain: i32) -> u8 {
    let [no_gain, least, most] = RANGES[kind as usize];
    (no_gain + gain.max(least).min(most)) as u8
}

/// A code's kind and gain. An interception reads as an incompletion.
pub(crate) fn decode_snap(code: u8) -> (SnapKind, i32) {
    match i32::from(code) {
        ..FIRST_SACK | INCOMPLETION => (SnapKind::Incompletion, 0),
        code @ FIRST_SACK..THROWAWAY => (SnapKind::Sack, code - FIRST_SACK - SACK_LOSS_MAX),
        THROWAWAY => (SnapKind::Throwaway, 0),
        code @ FIRST_CATCH..FIRST_RUN => (SnapKind::Catch, code - FIRST_CATCH - LOSS_MAX),
        code @ FIRST_RUN.. => (SnapKind::Run, code - FIRST_RUN - LOSS_MAX),
    }
}

const NET_ZERO: i32 = 100;
const FIRST_SPECIAL: u8 = 200;
const SPECIALS: [Takeover; 6] = [
    Takeover::Touchback,
    Takeover::Touchdown,
    Takeover::ReturnerSafety,
    Takeover::OwnSafety,
    Takeover::OutOfBounds,
    Takeover::FairCatch,
];

/// The code of a takeover. It does not say who kept the ball: that is a chance of its own.
#[inline(always)]
pub fn encode_takeover(takeover: Takeover) -> u8 {
    match takeover {
        Takeover::At(net) | Takeover::Retained(net) => (net.clamp(-99, 99) + NET_ZERO) as u8,
        Takeover::Touchback => FIRST_SPECIAL,
        Takeover::Touchdown => FIRST_SPECIAL + 1,
        Takeover::ReturnerSafety => FIRST_SPECIAL + 2,
        Takeover::OwnSafety => FIRST_SPECIAL + 3,
        Takeover::OutOfBounds => FIRST_SPECIAL + 4,
        Takeover::FairCatch => FIRST_SPECIAL + 5,
    }
}

/// A [`Takeover`] in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Recovery<L: Lanes> {
    pub(crate) code: L::Int,
    /// It counts only where the code is a spot.
    pub(crate) is_retained: L::Mask,
}

impl<L: Lanes> Recovery<L> {
    /// Where it is `special`, which has no yards.
    #[inline(always)]
    pub(crate) fn is(self, special: Takeover) -> L::Mask {
        self.code.is(i32::from(encode_takeover(special)))
    }

    #[inline(always)]
    pub(crate) fn is_special(self) -> L::Mask {
        let first = i32::from(FIRST_SPECIAL);
        self.code.is_within(first..=first + SPECIALS.len() as i32 - 1)
    }

    /// Where it is [`Takeover::At`].
    #[inline(always)]
    pub(crate) fn is_given_up(self) -> L::Mask {
        !self.is_special() & !self.is_retained
    }

    /// Where it is [`Takeover::Retained`].
    #[inline(always)]
    pub(crate) fn is_kept(self) -> L::Mask {
        !self.is_special() & self.is_retained
    }

    #[inline(always)]
    pub(crate) fn net(self) -> L::Int {
        self.code - NET_ZERO
    }

    #[inline(always)]
    pub(crate) fn first(self) -> Takeover {
        match SPECIALS.get((self.code.first() - i32::from(FIRST_SPECIAL)) as usize) {
            Some(&special) => special,
            None if self.is_retained.any() => Takeover::Retained(self.net().first()),
            None => Takeover::At(self.net().first()),
        }
    }

    #[inline(always)]
    pub(crate) fn of(lanes: L, takeover: Takeover) -> Self {
        let is_retained = lanes.mask(matches!(takeover, Takeover::Retained(_)));
        Self { code: lanes.int(encode_takeover(takeover).into()), is_retained }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_takeover_comes_back_from_its_code() {
        for takeover in SPECIALS.into_iter().chain([Takeover::At(-99), Takeover::Retained(99)]) {
            assert_eq!(Recovery::of(One, takeover).first(), takeover);
        }
    }
}
