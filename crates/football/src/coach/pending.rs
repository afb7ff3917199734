//! What one task of a play leaves for the next.

use crate::Side;
use crate::lanes::prelude::*;
use crate::tables::cells::FoulSetting;

#[derive(Clone, Copy)]
pub(crate) struct Pending<L: Lanes> {
    /// The play's own draw.
    pub(crate) dice: [L::Int; 2],
    /// What kind of play it is.
    pub(crate) setting: L::Of<FoulSetting>,
    /// Whether a run or pass would draw a flag.
    pub(crate) has_foul: L::Mask,
    /// Whether a foul is to be added on, which [foul](crate::play::Foul::word), and who snapped.
    pub(crate) has_added: L::Mask,
    pub(crate) added: L::Int,
    pub(crate) snapper: L::Of<Side>,
    /// The [choice](super::first_snap::forced) that is forced on the first snap.
    pub(crate) forced: L::Int,
}

impl<L: Lanes> Pending<L> {
    #[inline(always)]
    pub(crate) fn none(lanes: L) -> Self {
        let (zero, no) = (lanes.int(0), lanes.mask(false));
        Self {
            dice: [zero; 2],
            setting: FoulSetting::FirstDown.each(lanes),
            has_foul: no,
            has_added: no,
            added: zero,
            snapper: Side::Away.each(lanes),
            forced: zero,
        }
    }
}
