//! The hash that names and seeds are made with.

pub(crate) const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// One SplitMix64 step: a bijection in which every input bit reaches every output bit.
#[inline]
pub(crate) const fn split_mix(state: u64) -> u64 {
    let mut bits = state.wrapping_add(GOLDEN_GAMMA);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Takes in one id. Mixing after each id is what stops (1, 2) and (2, 1) from colliding.
#[inline]
pub(crate) const fn chain(state: u64, id: u64) -> u64 {
    split_mix(state ^ id)
}
