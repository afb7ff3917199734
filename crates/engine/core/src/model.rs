//! The model trait and the engine's entry point.

use crate::{
    Layout, LayoutError, MatchupId, MatchupSeed, NoRecorder, Recorder, WorldId, WorldRange,
    WorldSeed,
};

/// What [`Model::play_block`] puts in every cell before [`Model::outcome`], so that one that is left
/// out shows. It is an arbitrary number, and an outcome may still have it.
pub const UNWRITTEN: i32 = -1_985_229_329;

/// One situation that can be played in many worlds.
///
/// `self` is the invariants: read-only, and shared by every worker. A start from a given state is
/// a model whose `reset` copies that state; a tick game is one whose `step` is a tick.
///
/// `reset`, `step`, `is_finished` and `outcome` are the simulation path. They must not allocate,
/// lock, or read anything but their arguments.
pub trait Model: Sync {
    /// The model's name in stored runs.
    const NAME: &'static str;

    /// Raised by every change that alters a result. A stored world is played again only by the
    /// version that stored it.
    const SIMULATION_VERSION: u32;

    /// Everything that changes while a world is played.
    type Context: Send;

    /// A row of the log that a [`Recorder`] may keep. Use `()` for none.
    type Event: Copy;

    /// The matchup's name. It seeds the worlds, so it must be unique within a run.
    fn matchup(&self) -> &str;

    /// The id that seeds this matchup's worlds.
    fn matchup_id(&self) -> MatchupId {
        MatchupId::from_name(self.matchup())
    }

    /// The tables and columns that [`outcome`](Self::outcome) fills. The matchups of one run
    /// must declare the same tables and columns; their rows and labels may differ.
    fn layout(&self) -> Result<Layout, LayoutError>;

    /// Allocates a context. A worker makes one for each matchup, and plays its worlds in it.
    fn new_context(&self) -> Self::Context;

    /// Puts the context at the start of a world. Nothing of its earlier use may survive.
    fn reset(&self, context: &mut Self::Context, seed: WorldSeed);

    /// Advances an unfinished world by one step: a tick, a play, or a few plays.
    fn step<R: Recorder<Self::Event> + ?Sized>(
        &self,
        context: &mut Self::Context,
        recorder: &mut R,
    );

    /// Whether the world is over. Every world must end within a bounded number of steps.
    fn is_finished(&self, context: &Self::Context) -> bool;

    /// Steps until the world is over. A model that pays to pause between steps overrides this,
    /// with the same events and the same result.
    #[inline]
    fn step_to_end<R: Recorder<Self::Event> + ?Sized>(
        &self,
        context: &mut Self::Context,
        recorder: &mut R,
    ) {
        while !self.is_finished(context) {
            self.step(context, recorder);
        }
    }

    /// Writes every one of a finished world's values, in the order that [`Layout`] describes.
    /// What `values` holds on arrival means nothing, nor does what follows the last varying row.
    fn outcome(&self, context: &Self::Context, values: &mut [i32]);

    /// Plays `worlds` and calls `finished` once for each, in any order, with its outcome.
    ///
    /// A model that can advance several worlds at once overrides this. Each outcome must equal
    /// the one that [`play`] gives.
    fn play_block(
        &self,
        context: &mut Self::Context,
        seed: MatchupSeed,
        worlds: WorldRange,
        values: &mut [i32],
        finished: &mut dyn FnMut(WorldId, &[i32]),
    ) {
        for world in worlds.iter() {
            play(self, context, seed.world(world), &mut NoRecorder);
            values.fill(UNWRITTEN);
            self.outcome(context, values);
            finished(world, values);
        }
    }
}

/// Plays one world: resets `context` in place and steps it to the end. The result is in `context`.
///
/// `recorder` may be [`NoRecorder`], a concrete recorder or a `dyn Recorder`. It never changes
/// the result.
#[inline]
pub fn play<M, R>(model: &M, context: &mut M::Context, seed: WorldSeed, recorder: &mut R)
where
    M: Model + ?Sized,
    R: Recorder<M::Event> + ?Sized,
{
    model.reset(context, seed);
    model.step_to_end(context, recorder);
}
