//! The choice of instructions, made once for each context.

use std::fmt;

use fearless_simd::Level;

use super::{Lockstep, Orders};
use crate::Game;

/// A way to play a block of games. Every way gives the same bits.
#[derive(Clone, Copy, Debug)]
pub struct Path(Instructions);

/// Each token proves that the processor has those instructions.
#[derive(Clone, Copy, Debug)]
enum Instructions {
    Scalar,
    #[cfg(wide_lanes)]
    Avx2(fearless_simd::Avx2),
    #[cfg(wide_lanes)]
    Avx512(fearless_simd::Avx512),
}

impl Path {
    /// One game at a time.
    pub const SCALAR: Self = Self(Instructions::Scalar);

    /// Those that this processor has, slowest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let level = Level::new();
        #[cfg(wide_lanes)]
        let wide =
            [level.as_avx2().map(Instructions::Avx2), level.as_avx512().map(Instructions::Avx512)];
        #[cfg(not(wide_lanes))]
        let (wide, _) = ([None; 0], level);
        [Self::SCALAR].into_iter().chain(wide.into_iter().flatten().map(Self))
    }

    /// The one that contexts take unless told otherwise.
    pub fn fastest() -> Self {
        Self::all().last().unwrap_or(Self::SCALAR)
    }

    pub(super) fn play(
        self,
        lockstep: &mut Lockstep,
        game: &mut Game,
        orders: &mut dyn Orders<'_>,
    ) {
        match self.0 {
            Instructions::Scalar => unreachable!("the scalar path has no lockstep"),
            #[cfg(wide_lanes)]
            Instructions::Avx2(simd) => lockstep.play(simd, game, orders),
            #[cfg(wide_lanes)]
            Instructions::Avx512(simd) => lockstep.play(simd, game, orders),
        }
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.0) == std::mem::discriminant(&other.0)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self.0 {
            Instructions::Scalar => "scalar",
            #[cfg(wide_lanes)]
            Instructions::Avx2(_) => "AVX2",
            #[cfg(wide_lanes)]
            Instructions::Avx512(_) => "AVX-512",
        })
    }
}
