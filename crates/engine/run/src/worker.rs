//! One worker: its context, and the playing of one block in it.

use std::mem::replace;

use worldfan_core::{BLOCK_WORLDS, OutcomeError, Summary, UNWRITTEN, WorldId, WorldRange};
use worldfan_pool::ContextPool;

use crate::RunError;
use crate::audit::{self, Sample};
use crate::erased::AnyContext;
use crate::matchup::{Matchup, catch_panic};

/// What a worker needs to play one matchup. It is made on the worker's own thread, so that no
/// cache line of it is shared with another's.
pub(crate) struct Worker<'a> {
    matchup: Matchup<'a>,
    contexts: ContextPool<Box<dyn AnyContext + 'a>>,
    values: Vec<i32>,
    sample: Sample,
}

/// Which worlds of a block have been reported.
struct Reported {
    worlds: WorldRange,
    seen: [bool; BLOCK_WORLDS as usize],
}

impl<'a> Worker<'a> {
    pub(crate) fn new(matchup: Matchup<'a>, sample: Sample) -> Result<Self, RunError> {
        let mut context = Some(matchup.new_context()?);
        let contexts = ContextPool::new(1, || context.take().expect("the pool holds one"));
        let values = vec![0; matchup.layout.value_count()];
        Ok(Self { contexts, values, sample, matchup })
    }

    /// Plays one block into `summary`, and shows each world to `visit`.
    pub(crate) fn play(
        &mut self,
        worlds: WorldRange,
        summary: &mut Summary,
        mut visit: impl FnMut(WorldId, &[i32]),
    ) -> Result<(), RunError> {
        let Self { matchup, contexts, values, sample } = self;
        let mut reported = Reported { worlds, seen: [false; _] };
        sample.start(worlds, values.len());
        let mut take = |world, values: &[i32]| -> Result<(), RunError> {
            let refuse = |cause: OutcomeError| matchup.bad_outcome(world, cause.to_string());
            reported.record(matchup, world)?;
            let values = matchup.layout.trim(values).map_err(refuse)?;
            if summary.add_and_find_unwritten(world, values) {
                audit::check_world(matchup, world, values)?;
            }
            matchup.layout.check(values).map_err(refuse)?;
            sample.offer(world, values);
            visit(world, values);
            Ok(())
        };
        let mut fault = None;
        let mut finished = |world, values: &[i32]| {
            if fault.is_none()
                && let Err(error) = take(world, values)
            {
                fault = Some(error);
            }
        };
        // For a model with a `play_block` of its own, which need not fill them for each world.
        values.fill(UNWRITTEN);
        // A context that saw a panic is not given back: the run ends with it.
        let mut context = contexts.rent().expect("a worker stops at its first panic");
        let played = catch_panic(|| {
            context.play_block(matchup.seed, worlds, values, &mut finished);
        });
        fault.map_or(Ok(()), Err)?;
        played.map_err(|message| matchup.find_panic(&reported, values, message))?;
        let _ = contexts.give_back(context);
        match reported.missing().next() {
            Some(world) => Err(matchup.bad_outcome(world, "play_block never reported it".into())),
            None => sample.check(matchup),
        }
    }
}

impl Matchup<'_> {
    /// A model may advance many worlds at once, so the unfinished ones are played again singly
    /// to see which panics. If none does, the first of them is named.
    fn find_panic(&self, reported: &Reported, values: &mut [i32], message: String) -> RunError {
        let alone = reported.missing().find_map(|world| {
            let worlds = WorldRange::new(world, WorldId::new(world.get() + 1));
            let played = catch_panic(|| {
                self.model.context().play_block(self.seed, worlds, values, &mut |_, _| {});
            });
            played.err().map(|message| (world, message))
        });
        let first = reported.missing().next().unwrap_or(reported.worlds.start());
        let (world, message) = alone.unwrap_or((first, message));
        self.panicked(world, message)
    }
}

impl Reported {
    #[inline]
    fn record(&mut self, matchup: &Matchup, world: WorldId) -> Result<(), RunError> {
        if !self.worlds.contains(world) || replace(&mut self.seen[slot(world)], true) {
            let cause = "play_block reported it twice, or outside its block";
            return Err(matchup.bad_outcome(world, cause.into()));
        }
        Ok(())
    }

    fn missing(&self) -> impl Iterator<Item = WorldId> {
        self.worlds.iter().filter(|&world| !self.seen[slot(world)])
    }
}

fn slot(world: WorldId) -> usize {
    (world.get() % BLOCK_WORLDS) as usize
}
