//! The gate that goes first, because the others would play an endless world for ever.

use std::panic::{AssertUnwindSafe, catch_unwind};

use worldfan_core::{BLOCK_WORLDS, NoRecorder, WorldId};
use worldfan_replay::TickModel;

use crate::seed::seed_of;
use crate::trial::Size;
use crate::{allocation, reuse};

/// As many as a replay holds.
pub(crate) const TICKS_MAX: usize = 1 << 22;

/// Fails if the scripted player does not end a world in 4,194,304 ticks. It plays the first
/// `worlds()` worlds, and any more that the gates choose for themselves. A panic is left for them
/// to report.
pub fn check_length<M: TickModel>(model: &M, worlds: impl FnOnce() -> u64) -> Result<(), String> {
    let check = || {
        let mut context = model.new_context();
        let mut ticks_of = |world| {
            model.reset(&mut context, seed_of(model).world(WorldId::new(world)));
            for ticks in 0..=TICKS_MAX as u64 {
                if model.is_finished(&context) {
                    return Ok(ticks);
                }
                model.step(&mut context, &mut NoRecorder);
            }
            Err(format!("world {world} {}", endless()))
        };
        let (mut ticks, mut world) = (ticks_of(0)?, 1);
        let worlds = worlds().max(Size::of(model).map_or(0, |size| allocation::worlds(&size)));
        while world < worlds || (ticks < reuse::STEPS_MIN && world < BLOCK_WORLDS) {
            ticks += ticks_of(world)?;
            world += 1;
        }
        Ok(())
    };
    catch_unwind(AssertUnwindSafe(check)).unwrap_or(Ok(()))
}

pub(crate) fn endless() -> String {
    format!(
        "is not over after {TICKS_MAX} ticks of the scripted player: give `is_finished` a time \
         limit, or write a `scripted_input` that ends the game"
    )
}
