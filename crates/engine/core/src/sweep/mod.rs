//! One model at several settings, with common random numbers.

mod function;
mod settings;

use std::cell::RefCell;

pub use function::{FnSweep, FnSweepContext};
use settings::Settings;

use crate::{
    Layout, LayoutError, MatchupId, MatchupSeed, Model, NoRecorder, Outcome, Recorder, UNWRITTEN,
    WorldId, WorldRange, WorldSeed, play,
};

/// A [`Model`] that plays each world at every setting of another, from the same seed.
///
/// Each table has its rows for each setting in turn, after a column for each field of the setting.
/// [`Statistics::difference`](crate::Statistics::difference) then compares two settings world by
/// world. That is most precise where they use the same draws for the same things, so give each
/// purpose its own stream.
#[derive(Debug)]
pub struct Sweep<M> {
    models: Vec<M>,
    settings: Result<Settings, LayoutError>,
}

/// The context of a [`Sweep`].
#[derive(Debug)]
pub struct SweepContext<C> {
    contexts: Vec<C>,
    /// Scratch for `outcome`, which cannot change a context.
    parts: RefCell<Vec<i32>>,
}

impl<M: Model> Sweep<M> {
    /// Makes a model for each setting. They must have the same layout. The matchup's name, and so
    /// the seed, is the first one's.
    pub fn new<P: Outcome>(
        settings: impl IntoIterator<Item = P>,
        model: impl FnMut(&P) -> M,
    ) -> Self {
        let settings = Vec::from_iter(settings);
        let models = Vec::from_iter(settings.iter().map(model));
        let joined = || {
            let layout =
                models.first().ok_or(LayoutError::Sweep("at least one setting"))?.layout()?;
            let are_alike = models.iter().all(|it| it.layout().as_ref() == Ok(&layout));
            if are_alike {
                Settings::new(&settings, layout)
            } else {
                Err(LayoutError::Sweep("one layout for all of its models"))
            }
        };
        Self { settings: joined(), models }
    }
}

impl<M: Model> Model for Sweep<M> {
    const NAME: &'static str = M::NAME;
    const SIMULATION_VERSION: u32 = M::SIMULATION_VERSION;
    type Context = SweepContext<M::Context>;
    type Event = M::Event;

    fn matchup(&self) -> &str {
        self.models.first().map_or("", M::matchup)
    }

    fn matchup_id(&self) -> MatchupId {
        self.models.first().map_or(MatchupId::new(0), M::matchup_id)
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        self.settings.as_ref().map(|it| it.layout.clone()).map_err(Clone::clone)
    }

    fn new_context(&self) -> Self::Context {
        let parts = self.settings.as_ref().map(Settings::new_parts).unwrap_or_default().into();
        SweepContext { contexts: self.models.iter().map(M::new_context).collect(), parts }
    }

    fn reset(&self, context: &mut Self::Context, seed: WorldSeed) {
        self.models.iter().zip(&mut context.contexts).for_each(|(it, own)| it.reset(own, seed));
    }

    fn step<R: Recorder<M::Event> + ?Sized>(&self, context: &mut Self::Context, recorder: &mut R) {
        for (model, own) in self.models.iter().zip(&mut context.contexts) {
            model.step_to_end(own, recorder);
        }
    }

    fn is_finished(&self, context: &Self::Context) -> bool {
        self.models.iter().zip(&context.contexts).all(|(model, own)| model.is_finished(own))
    }

    fn outcome(&self, context: &Self::Context, values: &mut [i32]) {
        let Ok(settings) = &self.settings else { return };
        settings.join(&mut context.parts.borrow_mut(), values, |setting, part| {
            self.models[setting].outcome(&context.contexts[setting], part);
        });
    }

    fn play_block(
        &self,
        context: &mut Self::Context,
        seed: MatchupSeed,
        worlds: WorldRange,
        values: &mut [i32],
        finished: &mut dyn FnMut(WorldId, &[i32]),
    ) {
        play_unmarked(self, context, seed, worlds, values, finished);
    }
}

/// The default [`Model::play_block`] marks every value, which takes as long as a varying table's
/// ceiling is high. A sweep copies whole rows, and needs only the first mark.
#[inline]
fn play_unmarked<M: Model>(
    model: &M,
    context: &mut M::Context,
    seed: MatchupSeed,
    worlds: WorldRange,
    values: &mut [i32],
    finished: &mut dyn FnMut(WorldId, &[i32]),
) {
    for world in worlds.iter() {
        play(model, context, seed.world(world), &mut NoRecorder);
        values[0] = UNWRITTEN;
        model.outcome(context, values);
        finished(world, values);
    }
}
