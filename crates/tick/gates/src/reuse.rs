//! Whether a world's outcome depends on what its context and its values held before.

use worldfan_core::{BLOCK_WORLDS, Layout, Model, NoRecorder, WorldId, WorldRange};

use crate::Verdict;
use crate::outcomes::{cell_difference, checked};
use crate::seed::seed_of;

/// Worlds are sampled until they have taken this many steps, so short ones are tried more often.
pub(crate) const STEPS_MIN: u64 = 8192;
/// The sample is also at least one in this many of the worlds that were played, up to a block.
const WORLDS_PER_SAMPLE: u64 = 32;

/// Passes if, after a context has played `worlds` worlds, a sample of worlds ends in it as each does
/// in a new context, and `outcome` sets every cell.
pub fn context_reuse<M: Model>(model: &M, worlds: u64) -> Verdict {
    let check = || {
        let layout = model.layout().map_err(|error| error.to_string())?;
        let (mut used, mut values) = (model.new_context(), vec![0; layout.value_count()]);
        for block in WorldRange::first(worlds).blocks() {
            model.play_block(&mut used, seed_of(model), block, &mut values, &mut |_, _| {});
        }
        check_reuse(model, &layout, &mut used, worlds)
    };
    let held = format!("a context that has played {worlds} worlds plays as a new one does");
    check().map(|()| Verdict::Passed(held)).into()
}

/// Plays the first worlds as a block in `used`, which has played `played` worlds, and holds each
/// to the outcome that it has in a new context.
pub(crate) fn check_reuse<M: Model>(
    model: &M,
    layout: &Layout,
    used: &mut M::Context,
    played: u64,
) -> Result<(), String> {
    let (mut expected, mut steps) = (Vec::new(), 0);
    for world in WorldRange::first(BLOCK_WORLDS).iter() {
        if steps >= STEPS_MIN && world.get() >= played / WORLDS_PER_SAMPLE {
            break;
        }
        expected.push(outcome_alone(model, layout, world, &mut steps)?);
    }
    let worlds = WorldRange::first(expected.len() as u64);
    let found = block_outcomes(model, layout, used, worlds)?;
    for ((world, expected), found) in worlds.iter().zip(&expected).zip(&found) {
        let Some(difference) = cell_difference(layout, expected, found) else { continue };
        let only = WorldRange::new(world, WorldId::new(world.get() + 1));
        let cause = if outcome_alone(model, layout, world, &mut steps)? != *expected {
            "the model reads state that is not in its context"
        } else if block_outcomes(model, layout, &mut model.new_context(), only)?[0] != *expected {
            "`play_block` or `step_to_end` differs from `step`"
        } else {
            "`reset` leaves state over"
        };
        let (cell, [new, reused]) = difference;
        return Err(format!(
            "{cause}: in world {world}, {cell} is {new} in a new context and {reused} in a used one"
        ));
    }
    Ok(())
}

/// Plays a world step by step in a new context, and adds to the count of `steps`.
fn outcome_alone<M: Model>(
    model: &M,
    layout: &Layout,
    world: WorldId,
    steps: &mut u64,
) -> Result<Vec<i32>, String> {
    let mut context = model.new_context();
    model.reset(&mut context, seed_of(model).world(world));
    while !model.is_finished(&context) {
        model.step(&mut context, &mut NoRecorder);
        *steps += 1;
    }
    let [over_zeros, over_ones] = [0, 1].map(|earlier| {
        let mut values = vec![earlier; layout.value_count()];
        model.outcome(&context, &mut values);
        values
    });
    // The room that varying tables leave unused may hold anything.
    let outcome = checked(layout, world, &over_zeros)?;
    match cell_difference(layout, outcome, &over_ones) {
        Some((cell, _)) => Err(format!("in world {world}, `outcome` does not set {cell}")),
        None => Ok(outcome.into()),
    }
}

/// In world order.
fn block_outcomes<M: Model>(
    model: &M,
    layout: &Layout,
    context: &mut M::Context,
    worlds: WorldRange,
) -> Result<Vec<Vec<i32>>, String> {
    let mut values = vec![0; layout.value_count()];
    let unreported = |world| Err(format!("`play_block` did not report world {world}"));
    let mut outcomes: Vec<_> = worlds.iter().map(unreported).collect();
    model.play_block(context, seed_of(model), worlds, &mut values, &mut |world, outcome| {
        if worlds.contains(world) {
            let at = (world.get() - worlds.start().get()) as usize;
            outcomes[at] = checked(layout, world, outcome).map(Vec::from);
        }
    });
    outcomes.into_iter().collect()
}
