//! Checks that play a world two ways and compare every field of every tick, and the outcome.
//!
//! Each fails on a world of no ticks or of no fields, where a pass would mean nothing.

use worldfan_core::{Cell, Layout, NoRecorder, Outcome as _, WorldId, WorldSeed};

use crate::frame::Frame;
use crate::mismatch::Sides;
use crate::model::{scripted_turn, start};
use crate::{Difference, Mismatch, ReplayError, TickModel};

/// How far the long rewinds go, in turn. The first is GGRS's window, and with the second they fall
/// out of step with any period of the game's.
const REWIND_TICKS: [u32; 2] = [8, 7];

/// Plays two games side by side, each with its own scripted player, to the end of the world.
///
/// They may be two types, such as a plain implementation and an optimised one. Their names and
/// versions are not compared, and their outcomes only if their layouts are equal.
///
/// # Errors
/// [`ReplayError::Mismatch`] with the first tick, entity and field that differ.
pub fn lockstep<L: TickModel, R: TickModel>(
    left: &L,
    right: &R,
    seed: WorldSeed,
) -> Result<(), ReplayError> {
    side_by_side(left, right, seed, ["the first game", "the second game"], |context| {
        scripted_turn(right, context);
    })
}

/// Checks that [`Model::step`](worldfan_core::Model::step) is one turn of the scripted player,
/// so that a world of a sweep and its replay are the same game.
pub fn check_step<M: TickModel>(model: &M, seed: WorldSeed) -> Result<(), ReplayError> {
    side_by_side(model, model, seed, ["the ticked game", "the stepped game"], |context| {
        model.step(context, &mut NoRecorder);
    })
}

/// Rewinds and repeats every tick of a world, which finds state that a snapshot misses.
///
/// Each tick is played, played again after a restore, and played a third time in the snapshot,
/// whose context held another world a moment before. About every eight ticks, those are all
/// rewound and repeated at once, and the snapshot's context is replaced by a new one. It also
/// checks that [`between_ticks`](TickModel::between_ticks) changes no state.
///
/// # Errors
/// [`ReplayError::Mismatch`] with the first tick, entity and field that differ.
pub fn check_rewind<M: TickModel>(model: &M, seed: WorldSeed) -> Result<(), ReplayError> {
    let other_world = WorldId::new(seed.world().get() ^ 1);
    let other_seed = seed.run().matchup(seed.matchup()).world(other_world);
    let (mut live, mut earlier) = (start(model, seed), model.new_context());
    let mut comparer = Comparer::default();
    comparer.expect(model, &live)?;
    for span in REWIND_TICKS.into_iter().cycle() {
        // A context that has followed the game holds the right scratch, and would hide its use.
        let (mut snapshot, first_tick) = (model.new_context(), comparer.tick);
        model.copy_state(&live, &mut earlier);
        while comparer.tick - first_tick < span && !model.is_finished(&live) {
            model.reset(&mut snapshot, other_seed);
            repeat_tick(model, &mut live, &mut snapshot, &mut comparer)?;
        }
        model.reset(&mut snapshot, other_seed);
        model.copy_state(&live, &mut snapshot);
        comparer.compare(model, &snapshot, ["the game", "its snapshot"])?;

        model.copy_state(&earlier, &mut live);
        for _ in first_tick..comparer.tick {
            if !model.is_finished(&live) {
                scripted_turn(model, &mut live);
            }
        }
        let sides = ["the first playing", "the repeat after a long rewind"];
        comparer.compare(model, &live, sides).map_err(|error| match error {
            ReplayError::Mismatch(mismatch) => mismatch.first_if(false).into(),
            other => other,
        })?;
        if model.is_finished(&live) {
            break;
        }
    }
    comparer.finish()
}

/// Plays the next tick in `live`, again after a restore, and again in `snapshot`.
fn repeat_tick<M: TickModel>(
    model: &M,
    live: &mut M::Context,
    snapshot: &mut M::Context,
    comparer: &mut Comparer,
) -> Result<(), ReplayError> {
    model.between_ticks(live);
    comparer.compare(model, live, ["the game", "the game after between_ticks"])?;
    model.copy_state(live, snapshot);
    comparer.compare(model, snapshot, ["the game", "its snapshot"])?;

    let input = model.scripted_input(live);
    model.tick(live, input);
    comparer.tick += 1;
    comparer.expect(model, live)?;

    model.copy_state(snapshot, live);
    scripted_turn(model, live);
    comparer.compare(model, live, ["the first playing", "the repeat after a rewind"])?;
    scripted_turn(model, snapshot);
    comparer.compare(model, snapshot, ["the first playing", "the repeat in a snapshot"])
}

fn side_by_side<L: TickModel, R: TickModel>(
    left: &L,
    right: &R,
    seed: WorldSeed,
    sides: Sides,
    advance_right: impl Fn(&mut R::Context),
) -> Result<(), ReplayError> {
    let (mut ours, mut theirs) = (start(left, seed), start(right, seed));
    let mut comparer = Comparer::default();
    loop {
        comparer.expect(left, &ours)?;
        comparer.compare(right, &theirs, sides)?;
        if left.is_finished(&ours) {
            return comparer.finish();
        }
        scripted_turn(left, &mut ours);
        advance_right(&mut theirs);
        comparer.tick += 1;
    }
}

/// Holds the state that a tick should have.
#[derive(Default)]
struct Comparer {
    tick: u32,
    expected: Frame<'static>,
    expected_outcome: Option<Outcome>,
    found: Frame<'static>,
    has_seen_state: bool,
}

impl Comparer {
    fn expect<M: TickModel>(&mut self, model: &M, context: &M::Context) -> Result<(), ReplayError> {
        self.expected.capture(model, context);
        self.has_seen_state |= self.expected.has_state();
        self.expected_outcome = Outcome::of(model, context)?;
        Ok(())
    }

    fn compare<M: TickModel>(
        &mut self,
        model: &M,
        context: &M::Context,
        sides: Sides,
    ) -> Result<(), ReplayError> {
        self.found.capture(model, context);
        let mut difference = self.expected.first_difference(&self.found);
        if let (None, Some(expected)) = (&difference, &self.expected_outcome) {
            difference = Outcome::of(model, context)?.and_then(|found| expected.difference(&found));
        }
        let Some(difference) = difference else { return Ok(()) };
        Err(Mismatch::at(self.tick, M::TICKS_PER_SECOND, sides, difference).into())
    }

    fn finish(&self) -> Result<(), ReplayError> {
        match (self.tick, self.has_seen_state) {
            (0, _) => Err(ReplayError::NoTicks),
            (_, false) => Err(ReplayError::NoState),
            _ => Ok(()),
        }
    }
}

struct Outcome {
    layout: Layout,
    values: Vec<i32>,
}

impl Outcome {
    /// `None` until the world is over.
    fn of<M: TickModel>(model: &M, context: &M::Context) -> Result<Option<Self>, ReplayError> {
        if !model.is_finished(context) {
            return Ok(None);
        }
        let layout = model.layout()?;
        let mut values = vec![0; layout.value_count()];
        model.outcome(context, &mut values);
        Ok(Some(Self { layout, values }))
    }

    fn difference(&self, right: &Self) -> Option<Difference> {
        (self.layout == right.layout).then_some(())?;
        // A run refuses values that cannot be trimmed, so here they are only compared.
        let ours = self.layout.trim(&self.values).unwrap_or(&self.values);
        let index = ours.iter().zip(&right.values).position(|(left, right)| left != right)?;
        let cell = self.layout.cell(ours, index)?;
        let field = cell.to_string();
        // A 64-bit cell has two values, and only the second may differ.
        let is_same = |other: Cell| other.row == cell.row && other.to_string() == field;
        let before = index.checked_sub(1).and_then(|before| self.layout.cell(ours, before));
        let start = index - usize::from(before.is_some_and(is_same));
        let values = [self, right].map(|side| match cell.column {
            Some(column) if column.value_range().len() > 1 => {
                i64::from_values(&side.values[start..start + 2])
            }
            _ => Some(side.values[index].into()),
        });
        Some(Difference { group: "(outcome)".into(), entity: cell.row as u64, field, values })
    }
}
