//! An offence as a few integers.

use super::TILT_UNIT;
use crate::{Club, Style};

/// A trait's slope is for this much of it.
pub const TRAIT_UNIT: i32 = 8192;

/// All that tells one offence from another. But for the last, they are out of [`TILT_UNIT`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    /// How well its plays go against this defence, at this site.
    pub level: i32,
    /// Its tilt toward dropbacks.
    pub pass_rate: i32,
    /// The share that it takes off each huddle.
    pub pace: i32,
    /// Its tilt toward made kicks.
    pub kicking: i32,
    /// The tilt of its dropbacks' results less that of its runs'.
    pub air_edge: i32,
    /// The share of dropbacks that its quarterback runs, out of 65,536.
    pub scrambles: i32,
}

impl Traits {
    /// How many [terms](Self::terms) there are.
    pub const TERMS: usize = 7;

    /// A club's traits against `opponent`, at the league's level.
    pub fn of(club: &Club, opponent: &Club) -> Self {
        let both = |part: fn(Style) -> i16| {
            i32::from(part(club.style)) + i32::from(part(opponent.drawn_style))
        };
        Self {
            level: 0,
            pass_rate: both(|style| style.pass_rate),
            pace: both(|style| style.pace),
            kicking: both(|style| style.kicking),
            air_edge: both(|style| style.air_edge),
            scrambles: club.quarterback().scramble_share.into(),
        }
    }

    /// The share of dropbacks that its quarterback runs, as a game rounds it.
    #[inline]
    pub fn scrambles_in_256ths(self) -> i16 {
        (self.scrambles.wrapping_add(128) >> 8).clamp(0, 255) as i16
    }

    /// What points are taken to be linear in, at given levels: each other trait, then the air edge
    /// times itself and times the pass rate.
    pub fn terms(self) -> [i32; Self::TERMS] {
        let Self { pass_rate, pace, kicking, air_edge, .. } = self;
        let by_air =
            |value: i32| (i64::from(air_edge) * i64::from(value) / i64::from(TRAIT_UNIT)) as i32;
        // As games round them, and as many more as the pass rate adds dropbacks.
        let scrambles = i64::from(self.scrambles_in_256ths()) << 8;
        let scrambles =
            (scrambles + scrambles * i64::from(pass_rate) * 3 / i64::from(8 * TILT_UNIT)) as i32;
        [pass_rate, pace, kicking, air_edge, scrambles, by_air(air_edge), by_air(pass_rate)]
    }
}
