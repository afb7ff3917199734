//! The check that many rounds of work allocate exactly nothing.

use std::hint::black_box;

use worldfan_core::{Model, NoRecorder, Recorder, RunSeed, WorldId, WorldRange, play};

use crate::measure::require_allocator;
use crate::total::measure_unchecked;
use crate::{Allocations, ProbeError, trace};

const WARM_UP_ROUNDS: u32 = 8;

/// Warms some work up, repeats it, and fails unless the repeats allocate exactly 0 bytes. A model
/// takes its memory in `new_context`, so its warm-up is measured too, unless you set one.
///
/// It sees only the calling thread. It also fails when a pass would mean nothing: without the
/// [`CountingAllocator`](crate::CountingAllocator), or with no round to measure.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sentinel {
    warm_up_rounds: Option<u32>,
    rounds: u32,
    seed: RunSeed,
}

impl Sentinel {
    /// A sentinel with 8 rounds of warm-up, 500 measured rounds and run seed 0.
    pub const fn new() -> Self {
        Self { warm_up_rounds: None, rounds: 500, seed: RunSeed::new(0) }
    }

    /// Sets how many rounds may allocate before measuring starts. It may be 0.
    pub const fn warm_up_rounds(self, warm_up_rounds: u32) -> Self {
        Self { warm_up_rounds: Some(warm_up_rounds), ..self }
    }

    /// Sets how many rounds are measured.
    pub const fn rounds(self, rounds: u32) -> Self {
        Self { rounds, ..self }
    }

    /// Sets the run seed with which models are played.
    pub const fn seed(self, seed: RunSeed) -> Self {
        Self { seed, ..self }
    }

    /// Checks `work`, which is given each round's number, counted from 0 with the warm-up.
    pub fn check<T>(self, mut work: impl FnMut(u64) -> T) -> Result<(), ProbeError> {
        if self.rounds == 0 {
            return Err(ProbeError::NoRounds);
        }
        require_allocator()?;
        for round in self.warm_up().iter() {
            black_box(work(round.get()));
        }
        let (mut earliest, mut allocating_rounds, mut total) = (None, 0, Allocations::NONE);
        for round in self.measured().iter().map(WorldId::get) {
            let work = || drop(black_box(work(round)));
            let allocations = if earliest.is_some() {
                measure_unchecked(work).1
            } else {
                let ((), allocations, site) = trace(work)?;
                earliest = site.map(|site| (round, allocations, site));
                allocations
            };
            if allocations != Allocations::NONE {
                allocating_rounds += 1;
                total = total.plus(allocations);
            }
        }
        let Some((first_round, first, site)) = earliest else { return Ok(()) };
        let rounds = self.rounds.into();
        Err(ProbeError::Allocated { first_round, first, allocating_rounds, rounds, total, site })
    }

    /// Checks a model without a recorder. Round `n` plays world `n` in one reused context and
    /// takes its outcome. The same worlds then go through [`Model::play_block`], which is what a
    /// runner calls.
    pub fn check_model<M: Model + ?Sized>(self, model: &M) -> Result<(), ProbeError> {
        self.check_model_recording(model, &mut NoRecorder)?;
        self.for_models().check_blocks(model)
    }

    /// Checks a model and a recorder together. Round `n` plays world `n` in one reused context
    /// and takes its outcome. The recorder is given every round's rows and is never cleared.
    pub fn check_model_recording<M, R>(self, model: &M, recorder: &mut R) -> Result<(), ProbeError>
    where
        M: Model + ?Sized,
        R: Recorder<M::Event> + ?Sized,
    {
        let mut values = vec![0; model.layout()?.value_count()];
        let mut context = model.new_context();
        let seed = self.seed.matchup(model.matchup_id());
        self.for_models().check(|world| {
            play(model, &mut context, seed.world(WorldId::new(world)), recorder);
            model.outcome(&context, &mut values);
            black_box(&values);
        })
    }

    fn for_models(self) -> Self {
        match (self.warm_up_rounds, self.rounds) {
            (None, 1..) => {
                self.warm_up_rounds(0).rounds(self.rounds.saturating_add(WARM_UP_ROUNDS))
            }
            _ => self,
        }
    }

    fn check_blocks<M: Model + ?Sized>(self, model: &M) -> Result<(), ProbeError> {
        let mut values = vec![0; model.layout()?.value_count()];
        let mut context = model.new_context();
        let seed = self.seed.matchup(model.matchup_id());
        let mut play_blocks = |worlds: WorldRange| {
            for block in worlds.blocks() {
                model.play_block(&mut context, seed, block, &mut values, &mut |_, outcome| {
                    black_box(outcome);
                });
            }
        };
        play_blocks(self.warm_up());
        let worlds = self.measured();
        match trace(|| play_blocks(worlds))? {
            ((), _, None) => Ok(()),
            ((), total, Some(site)) => Err(ProbeError::BlockAllocated { worlds, total, site }),
        }
    }

    fn warm_up(self) -> WorldRange {
        WorldRange::first(self.warm_up_rounds.unwrap_or(WARM_UP_ROUNDS).into())
    }

    fn measured(self) -> WorldRange {
        let start = self.warm_up().end();
        WorldRange::new(start, WorldId::new(start.get() + u64::from(self.rounds)))
    }
}

impl Default for Sentinel {
    fn default() -> Self {
        Self::new()
    }
}
