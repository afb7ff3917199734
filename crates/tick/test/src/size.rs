//! How many worlds the gates play. It follows from world 0, and so is the same on every machine.

use worldfan_core::{BLOCK_WORLDS, Model, NoRecorder, RunSeed, WorldId};
use worldfan_replay::{StateVisitor, TickModel};

/// About how many steps each gate takes.
const STEPS: u64 = 200_000;
/// A tick counts as one more step for each so many fields of its state.
const FIELDS_PER_STEP: u64 = 8;
const WORLDS_MIN: u64 = 2;
/// Enough to start a second block.
const WORLDS_MAX: u64 = BLOCK_WORLDS + 16;

pub(crate) fn worlds_of_model<M: Model>(model: &M) -> u32 {
    worlds(model, |_| 1)
}

pub(crate) fn worlds_of_game<M: TickModel>(game: &M) -> u32 {
    worlds(game, |context| {
        let mut fields = FieldCount(0);
        game.visit_state(context, &mut fields);
        1 + fields.0 / FIELDS_PER_STEP
    })
}

fn worlds<M: Model>(model: &M, cost_of_step: impl Fn(&M::Context) -> u64) -> u32 {
    let (mut context, mut steps) = (first_world(model), 0);
    while !model.is_finished(&context) && steps < STEPS {
        model.step(&mut context, &mut NoRecorder);
        steps += cost_of_step(&context);
    }
    (STEPS / steps.max(1)).clamp(WORLDS_MIN, WORLDS_MAX) as u32
}

fn first_world<M: Model>(model: &M) -> M::Context {
    let mut context = model.new_context();
    model.reset(&mut context, RunSeed::new(0).matchup(model.matchup_id()).world(WorldId::new(0)));
    context
}

struct FieldCount(u64);

impl StateVisitor for FieldCount {
    fn entity(&mut self, _: &'static str, _: u64) {}

    fn field(&mut self, _: &'static str, _: i64) {
        self.0 += 1;
    }
}
