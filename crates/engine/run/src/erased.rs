//! Models and tallies behind trait objects, so that the runner is compiled once and not again for
//! every model. It costs a model one indirect call a block, and a tally one a world.

use std::sync::Mutex;

use worldfan_core::{
    Layout, LayoutError, MatchupId, MatchupSeed, Model, NoRecorder, Tally, WorldId, WorldRange,
    WorldSeed,
};

/// Takes one world's outcome.
pub(crate) type Visit<'a> = dyn FnMut(WorldId, &[i32]) + 'a;

/// A [`Model`] of any type.
pub(crate) trait AnyModel: Sync {
    /// The model's name and simulation version.
    #[cfg(feature = "parquet")]
    fn version(&self) -> (&'static str, u32);
    fn name(&self) -> &str;
    fn id(&self) -> MatchupId;
    fn declared_layout(&self) -> Result<Layout, LayoutError>;
    fn context(&self) -> Box<dyn AnyContext + '_>;
}

/// A context, with the model that plays in it.
pub(crate) trait AnyContext {
    fn play_block(
        &mut self,
        seed: MatchupSeed,
        worlds: WorldRange,
        values: &mut [i32],
        visit: &mut Visit,
    );

    /// Plays one world by [`Model::step`] alone, and counts the steps.
    fn play_steps(&mut self, seed: WorldSeed, values: &mut [i32]) -> u64;
}

/// One worker's tally of one matchup.
pub(crate) trait AnyTally: Send {
    fn add(&mut self, world: WorldId, values: &[i32]);

    /// Merges it into the matchup's total.
    fn commit(self: Box<Self>);
}

/// The source of a run's tallies.
pub(crate) trait AnyTallies: Sync {
    /// An empty tally of the matchup at this position in the caller's list.
    fn start(&self, position: usize) -> Box<dyn AnyTally + '_>;
}

/// A maker of tallies, and each matchup's total so far.
pub(crate) struct Tallies<'a, T> {
    new_tally: &'a (dyn Fn(usize) -> T + Sync),
    totals: Vec<Mutex<Option<T>>>,
}

impl<'a, T> Tallies<'a, T> {
    pub(crate) fn new(matchups: usize, new_tally: &'a (dyn Fn(usize) -> T + Sync)) -> Self {
        Self { new_tally, totals: (0..matchups).map(|_| Mutex::new(None)).collect() }
    }

    /// Each matchup's total. In a shard of no worlds, it is an empty tally.
    pub(crate) fn into_totals(self) -> Vec<T> {
        let totals = self.totals.into_iter().map(|it| it.into_inner().ok().flatten());
        totals.enumerate().map(|(at, it)| it.unwrap_or_else(|| (self.new_tally)(at))).collect()
    }
}

impl<T: Tally> AnyTallies for Tallies<'_, T> {
    fn start(&self, position: usize) -> Box<dyn AnyTally + '_> {
        Box::new(((self.new_tally)(position), &self.totals[position]))
    }
}

impl<M: Model> AnyModel for M {
    #[cfg(feature = "parquet")]
    fn version(&self) -> (&'static str, u32) {
        (M::NAME, M::SIMULATION_VERSION)
    }

    fn name(&self) -> &str {
        self.matchup()
    }

    fn id(&self) -> MatchupId {
        self.matchup_id()
    }

    fn declared_layout(&self) -> Result<Layout, LayoutError> {
        self.layout()
    }

    fn context(&self) -> Box<dyn AnyContext + '_> {
        Box::new((self, self.new_context()))
    }
}

impl<M: Model> AnyContext for (&M, M::Context) {
    fn play_block(
        &mut self,
        seed: MatchupSeed,
        worlds: WorldRange,
        values: &mut [i32],
        visit: &mut Visit,
    ) {
        self.0.play_block(&mut self.1, seed, worlds, values, visit);
    }

    fn play_steps(&mut self, seed: WorldSeed, values: &mut [i32]) -> u64 {
        let ((model, context), mut steps) = (self, 0);
        model.reset(context, seed);
        while !model.is_finished(context) {
            model.step(context, &mut NoRecorder);
            steps += 1;
        }
        model.outcome(context, values);
        steps
    }
}

impl<T: Tally> AnyTally for (T, &Mutex<Option<T>>) {
    fn add(&mut self, world: WorldId, values: &[i32]) {
        self.0.add(world, values);
    }

    fn commit(self: Box<Self>) {
        match &mut *self.1.lock().expect("a panic in a tally ends the run") {
            Some(total) => total.merge(&self.0),
            none => *none = Some(self.0),
        }
    }
}
