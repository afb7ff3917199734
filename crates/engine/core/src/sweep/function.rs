//! A sweep whose settings share one set of draws.

use std::cell::RefCell;
use std::fmt;
use std::marker::PhantomData;

use super::play_unmarked;
use super::settings::Settings;
use crate::function::MATCHUP;
use crate::{
    Layout, LayoutError, MatchupSeed, Model, Outcome, Recorder, Stream, StreamName, WorldId,
    WorldRange, WorldSeed,
};

type Function<'a, O> = dyn Fn(&Stream, &mut [O]) + Send + Sync + 'a;

/// A [`Sweep`](crate::Sweep) as one function, which draws a world once and works out every
/// setting's outcome from it. It suits settings that change no draw, such as a contract's terms.
pub struct FnSweep<'a, P, O> {
    matchup: String,
    settings: Result<Settings, LayoutError>,
    function: Box<Function<'a, O>>,
    setting: PhantomData<fn(P)>,
}

/// The context of an [`FnSweep`].
#[derive(Debug)]
pub struct FnSweepContext<O> {
    stream: Stream,
    outcomes: Vec<O>,
    is_finished: bool,
    /// Scratch for `outcome`, which cannot change a context.
    parts: RefCell<Vec<i32>>,
}

impl<'a, P: Outcome, O: Outcome> FnSweep<'a, P, O> {
    /// Calls `function` with each world's main stream, the settings, and a default outcome for each.
    pub fn new(
        settings: impl AsRef<[P]> + Send + Sync + 'a,
        function: impl Fn(&mut Stream, &[P], &mut [O]) + Send + Sync + 'a,
    ) -> Self {
        let joined = O::layout().and_then(|layout| Settings::new(settings.as_ref(), layout));
        // The compiler then keeps the stream in registers, and unrolls the loops over an array.
        let function = Box::new(move |stream: &Stream, outcomes: &mut [O]| {
            function(
                &mut stream.clone(),
                settings.as_ref(),
                &mut outcomes[..settings.as_ref().len()],
            );
        });
        Self { matchup: MATCHUP.into(), settings: joined, function, setting: PhantomData }
    }

    /// Names the matchup, which is otherwise `main`. Each name has its own random numbers.
    #[must_use]
    pub fn named(self, matchup: &str) -> Self {
        Self { matchup: matchup.into(), ..self }
    }
}

impl<P: Outcome, O: Outcome + Default + Send> Model for FnSweep<'_, P, O> {
    const NAME: &'static str = O::NAME;
    const SIMULATION_VERSION: u32 = O::SIMULATION_VERSION;
    type Context = FnSweepContext<O>;
    type Event = ();

    fn matchup(&self) -> &str {
        &self.matchup
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        self.settings.as_ref().map(|it| it.layout.clone()).map_err(Clone::clone)
    }

    fn new_context(&self) -> Self::Context {
        FnSweepContext {
            stream: Stream::default(),
            outcomes: self
                .settings
                .iter()
                .flat_map(Settings::values)
                .map(|_| O::default())
                .collect(),
            is_finished: false,
            parts: self.settings.as_ref().map(Settings::new_parts).unwrap_or_default().into(),
        }
    }

    fn reset(&self, context: &mut Self::Context, seed: WorldSeed) {
        context.stream = Stream::open(seed, StreamName::MAIN);
        context.outcomes.fill_with(O::default);
        context.is_finished = false;
    }

    fn step<R: Recorder<()> + ?Sized>(&self, context: &mut Self::Context, _: &mut R) {
        if self.settings.is_ok() {
            (self.function)(&context.stream, &mut context.outcomes);
        }
        context.is_finished = true;
    }

    fn is_finished(&self, context: &Self::Context) -> bool {
        context.is_finished
    }

    fn outcome(&self, context: &Self::Context, values: &mut [i32]) {
        let Ok(settings) = &self.settings else { return };
        if O::HAS_ROWS {
            let write = |setting: usize, part: &mut _| context.outcomes[setting].to_values(part);
            return settings.join(&mut context.parts.borrow_mut(), values, write);
        }
        let rows = values.chunks_exact_mut(P::WIDTH + O::WIDTH);
        for ((setting, outcome), row) in settings.values().zip(&context.outcomes).zip(rows) {
            row[..P::WIDTH].copy_from_slice(setting);
            outcome.write(&mut row[P::WIDTH..]);
        }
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

impl<P, O> fmt::Debug for FnSweep<'_, P, O> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("FnSweep").field("matchup", &self.matchup).finish_non_exhaustive()
    }
}
