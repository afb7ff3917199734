//! Results as bytes, in the order that [`Quantiles`](super::Quantiles) sorts them.

use super::{SnapKind, Takeover};

/// The worst sack that a code can hold.
const SACK_LOSS_MAX: i16 = 20;
/// The worst catch or run that a code can hold.
const LOSS_MAX: i16 = 15;
const GAIN_CODES: i16 = LOSS_MAX + 100;

/// The worst result of a pass.
pub const INTERCEPTION: u8 = 0;
const FIRST_SACK: i16 = 1;
const THROWAWAY: i16 = FIRST_SACK + SACK_LOSS_MAX + 1;
const INCOMPLETION: i16 = THROWAWAY + 1;
const FIRST_CATCH: i16 = INCOMPLETION + 1;
const FIRST_RUN: i16 = FIRST_CATCH + GAIN_CODES;

/// By [`SnapKind`]: the code of no gain, and the least and most gain that its codes hold.
const RANGES: [[i16; 3]; 8] = {
    let (run, catch) =
        ([FIRST_RUN + LOSS_MAX, -LOSS_MAX, 99], [FIRST_CATCH + LOSS_MAX, -LOSS_MAX, 99]);
    let (sack, throwaway) = ([FIRST_SACK + SACK_LOSS_MAX, -SACK_LOSS_MAX, 0], [THROWAWAY, 0, 0]);
    [run, run, catch, sack, [INCOMPLETION, 0, 0], throwaway, throwaway, run]
};

/// The code of a snap. Better results have higher codes.
#[inline]
pub fn encode_snap(kind: SnapKind, gain: i16) -> u8 {
    let [no_gain, least, most] = RANGES[kind as usize];
    (no_gain + gain.max(least).min(most)) as u8
}

/// A code's kind and gain. An interception reads as an incompletion.
pub fn decode_snap(code: u8) -> (SnapKind, i16) {
    match i16::from(code) {
        ..FIRST_SACK | INCOMPLETION => (SnapKind::Incompletion, 0),
        code @ FIRST_SACK..THROWAWAY => (SnapKind::Sack, code - FIRST_SACK - SACK_LOSS_MAX),
        THROWAWAY => (SnapKind::Throwaway, 0),
        code @ FIRST_CATCH..FIRST_RUN => (SnapKind::Catch, code - FIRST_CATCH - LOSS_MAX),
        code @ FIRST_RUN.. => (SnapKind::Run, code - FIRST_RUN - LOSS_MAX),
    }
}

const NET_ZERO: i16 = 100;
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

/// A code's takeover. `is_retained` counts only where the code is a spot.
#[inline]
pub fn decode_takeover(code: u8, is_retained: bool) -> Takeover {
    let net = i16::from(code) - NET_ZERO;
    match code.checked_sub(FIRST_SPECIAL).and_then(|place| SPECIALS.get(usize::from(place))) {
        Some(&special) => special,
        None if is_retained => Takeover::Retained(net.min(99)),
        None => Takeover::At(net.min(99)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_takeover_comes_back_from_its_code() {
        for takeover in SPECIALS.into_iter().chain([Takeover::At(-99), Takeover::Retained(99)]) {
            let is_retained = matches!(takeover, Takeover::Retained(_));
            assert_eq!(decode_takeover(encode_takeover(takeover), is_retained), takeover);
        }
    }
}
