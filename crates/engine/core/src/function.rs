//! A model that is one function from a stream to an outcome.

use std::fmt;

use crate::{
    Layout, LayoutError, MatchupSeed, Model, Outcome, Recorder, Stream, StreamName, WorldId,
    WorldRange, WorldSeed,
};

/// The matchup's name until it is given one. It seeds the worlds, so it does not follow the name
/// of a type.
pub(crate) const MATCHUP: &str = "main";

type Function<'a, O, S> = dyn Fn(&Stream, &mut S) -> O + Send + Sync + 'a;

/// A [`Model`] that plays a world in one call. Its name, version and layout are its [`Outcome`]'s.
///
/// The function is on the simulation path, so it must not allocate. Build distributions and tables
/// beforehand, and let it capture them.
pub struct FnModel<'a, O, S = ()> {
    matchup: String,
    new_scratch: Box<dyn Fn() -> S + Send + Sync + 'a>,
    function: Box<Function<'a, O, S>>,
}

/// The context of an [`FnModel`].
#[derive(Debug)]
pub struct FnContext<O, S = ()> {
    stream: Stream,
    scratch: S,
    outcome: Option<O>,
}

impl<'a, O> FnModel<'a, O> {
    /// Calls `function` with each world's main stream.
    pub fn new(function: impl Fn(&mut Stream) -> O + Send + Sync + 'a) -> Self {
        Self::with_scratch(|| (), move |stream, ()| function(stream))
    }
}

impl<'a, O, S> FnModel<'a, O, S> {
    /// Also gives `function` memory that each worker makes once, such as a pool of agents. It holds
    /// what the worker's last world left, so clear it first; the runner checks that.
    pub fn with_scratch(
        new_scratch: impl Fn() -> S + Send + Sync + 'a,
        function: impl Fn(&mut Stream, &mut S) -> O + Send + Sync + 'a,
    ) -> Self {
        // The compiler keeps a local stream in registers.
        let function =
            move |stream: &Stream, scratch: &mut S| function(&mut stream.clone(), scratch);
        Self {
            matchup: MATCHUP.into(),
            new_scratch: Box::new(new_scratch),
            function: Box::new(function),
        }
    }

    /// Names the matchup, which is otherwise `main`. Each name has its own random numbers.
    #[must_use]
    pub fn named(self, matchup: &str) -> Self {
        Self { matchup: matchup.into(), ..self }
    }
}

impl<O, S> FnContext<O, S> {
    /// The outcome of the world that was [played](crate::play) in it.
    pub fn outcome(&self) -> Option<&O> {
        self.outcome.as_ref()
    }
}

impl<O: Outcome + Send, S: Send> Model for FnModel<'_, O, S> {
    const NAME: &'static str = O::NAME;
    const SIMULATION_VERSION: u32 = O::SIMULATION_VERSION;
    type Context = FnContext<O, S>;
    type Event = ();

    fn matchup(&self) -> &str {
        &self.matchup
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        O::layout()
    }

    fn new_context(&self) -> Self::Context {
        FnContext { stream: Stream::default(), scratch: (self.new_scratch)(), outcome: None }
    }

    fn reset(&self, context: &mut Self::Context, seed: WorldSeed) {
        context.stream = Stream::open(seed, StreamName::MAIN);
        context.outcome = None;
    }

    fn step<R: Recorder<()> + ?Sized>(&self, context: &mut Self::Context, _: &mut R) {
        context.outcome = Some((self.function)(&context.stream, &mut context.scratch));
    }

    fn is_finished(&self, context: &Self::Context) -> bool {
        context.outcome.is_some()
    }

    fn outcome(&self, context: &Self::Context, values: &mut [i32]) {
        context.outcome.iter().for_each(|outcome| outcome.to_values(values));
    }

    /// An outcome leaves no value out, so none is marked first, which would take as long as the
    /// ceiling of a varying table is high.
    fn play_block(
        &self,
        context: &mut Self::Context,
        seed: MatchupSeed,
        worlds: WorldRange,
        values: &mut [i32],
        finished: &mut dyn FnMut(WorldId, &[i32]),
    ) {
        for world in worlds.iter() {
            let stream = Stream::open(seed.world(world), StreamName::MAIN);
            (self.function)(&stream, &mut context.scratch).to_values(values);
            finished(world, values);
        }
    }
}

impl<O, S> fmt::Debug for FnModel<'_, O, S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("FnModel").field("matchup", &self.matchup).finish_non_exhaustive()
    }
}
