//! What a fixed-tick game supplies.

use worldfan_core::{Model, Stream, WorldSeed};

use crate::{Settings, SettingsError};

/// All that a player does in one tick. The game gives the bits their meaning.
pub type Input = u32;

/// A [`Model`] that advances in fixed ticks, each driven by one [`Input`].
///
/// One turn of the loop is [`between_ticks`](Self::between_ticks), then
/// [`scripted_input`](Self::scripted_input), then [`tick`](Self::tick). [`Model::step`] must do
/// exactly that, so that a world of a sweep and its replay are the same game.
///
/// Derive [`State`](trait@crate::State) for the context, and [`copy_state`](Self::copy_state) and
/// [`visit_state`](Self::visit_state) are one call each. [`Game`](crate::Game) gives the whole
/// trait to a game that has no settings.
pub trait TickModel: Model {
    /// How many ticks make a simulated second. At least 1.
    const TICKS_PER_SECOND: u32;

    /// Everything that [`from_settings`](Self::from_settings) needs to build this game again.
    fn settings(&self) -> Settings;

    /// Builds the game that `settings` describe. They may come from a file, so refuse any value
    /// that would make the game panic or ask for absurd memory.
    fn from_settings(settings: &Settings) -> Result<Self, SettingsError>
    where
        Self: Sized;

    /// What the scripted player does in the next tick.
    fn scripted_input(&self, context: &Self::Context) -> Input;

    /// Advances an unfinished world by one tick. It allocates nothing, and accepts any input.
    fn tick(&self, context: &mut Self::Context, input: Input);

    /// Runs before every tick: the only place where pools may grow. It changes no state.
    fn between_ticks(&self, context: &mut Self::Context) {
        let _ = context;
    }

    /// Gives `target` the state of `source`: a snapshot, or a restore. It allocates nothing
    /// unless `source`'s pools have outgrown `target`'s. Scratch need not be copied.
    fn copy_state(&self, source: &Self::Context, target: &mut Self::Context);

    /// Shows `visitor` every field that can influence a later tick or the outcome, entity by
    /// entity, in the game's one entity order. It allocates nothing. Scratch, capacities and pool
    /// slots are not state.
    fn visit_state<V: StateVisitor>(&self, context: &Self::Context, visitor: &mut V);
}

/// Receives a game's state. Digests and differences both come from what it is shown.
pub trait StateVisitor {
    /// Starts an entity of a group such as `"enemies"`. Give what exists once, such as the
    /// player or the clock, a group of its own and id 0.
    fn entity(&mut self, group: &'static str, id: u64);

    /// One field of the current entity. Pass a fixed-point number's raw bits, and a `u64` as
    /// `value.cast_signed()`. A name may repeat, for the elements of an array.
    fn field(&mut self, name: &'static str, value: i64);

    /// A random stream of the current entity, as a fingerprint of its next four draws.
    fn stream(&mut self, name: &'static str, stream: &Stream) {
        let mut ahead = stream.clone();
        let fingerprint = (0..4).fold(0_u64, |bits, _| bits.rotate_left(17) ^ ahead.bits());
        self.field(name, fingerprint.cast_signed());
    }
}

/// Visits the state, and then whether the world is over, so that a build which ends at another
/// tick differs like any other.
pub(crate) fn visit_world<M: TickModel, V: StateVisitor>(
    model: &M,
    context: &M::Context,
    visitor: &mut V,
) {
    model.visit_state(context, visitor);
    visitor.entity("(world)", 0);
    visitor.field("finished", model.is_finished(context).into());
}

/// A new context at tick 0.
pub(crate) fn start<M: TickModel>(model: &M, seed: WorldSeed) -> M::Context {
    let mut context = model.new_context();
    model.reset(&mut context, seed);
    context
}

/// One turn of the loop with the scripted player. Returns what it did.
pub(crate) fn scripted_turn<M: TickModel>(model: &M, context: &mut M::Context) -> Input {
    model.between_ticks(context);
    let input = model.scripted_input(context);
    model.tick(context, input);
    input
}
