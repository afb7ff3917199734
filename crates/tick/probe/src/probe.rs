//! Measuring every tick or game.

use std::hint::black_box;
use std::time::Instant;

use worldfan_core::{Model, NoRecorder, RunSeed, WorldRange, play};

use crate::measure::require_allocator;
use crate::total::measure_unchecked;
use crate::{Allocations, ProbeError, Sample, Samples};

/// Records the bytes, allocations and time of each tick or game, and allocates nothing itself.
///
/// It sees only the calling thread.
///
/// ```
/// use worldfan_probe::{CountingAllocator, Probe};
///
/// #[global_allocator]
/// static ALLOCATOR: CountingAllocator = CountingAllocator;
///
/// let mut probe = Probe::with_capacity(600)?;
/// for tick in 0..600 {
///     probe.tick(|| if tick % 15 == 0 { vec![0_u8; 40_000] } else { Vec::new() });
/// }
/// let report = probe.finish()?.report();
/// assert_eq!((report.spikes(), report.commonest_spike_gap()), (40, Some(15)));
/// # Ok::<(), worldfan_probe::ProbeError>(())
/// ```
#[derive(Debug)]
pub struct Probe {
    samples: Vec<Sample>,
    capacity: usize,
    has_overflowed: bool,
    between: Allocations,
}

impl Probe {
    /// A probe with room for `capacity` ticks or games.
    ///
    /// # Errors
    /// [`ProbeError::AllocatorNotInstalled`], or [`ProbeError::NoRoom`] for an absurd capacity.
    pub fn with_capacity(capacity: usize) -> Result<Self, ProbeError> {
        require_allocator()?;
        let mut samples = Vec::new();
        samples.try_reserve_exact(capacity).map_err(|_| ProbeError::NoRoom)?;
        Ok(Self { samples, capacity, has_overflowed: false, between: Allocations::NONE })
    }

    /// Runs one tick or game and records it.
    pub fn tick<T>(&mut self, work: impl FnOnce() -> T) -> T {
        #[allow(clippy::disallowed_methods, reason = "the probe times a simulation from outside")]
        let start = Instant::now();
        let (result, within) = measure_unchecked(work);
        let nanoseconds = u64::try_from(start.elapsed().as_nanos()).unwrap_or(u64::MAX);
        let between = std::mem::take(&mut self.between);
        if self.samples.len() < self.capacity {
            self.samples.push(Sample { within, nanoseconds, between });
        } else {
            self.has_overflowed = true;
        }
        result
    }

    /// Runs work that belongs between ticks, such as growing a pool. What it allocates is kept
    /// apart, with the next tick's sample, or with the last if none follows. It is not timed.
    pub fn between_ticks<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (result, allocations) = measure_unchecked(work);
        self.between = self.between.plus(allocations);
        result
    }

    /// Ends the measurement.
    ///
    /// # Errors
    /// [`ProbeError::NoRoom`] if a tick went unrecorded, and [`ProbeError::NoSamples`] if none
    /// was run: either would make a clean report meaningless.
    pub fn finish(mut self) -> Result<Samples, ProbeError> {
        if self.has_overflowed {
            return Err(ProbeError::NoRoom);
        }
        let last = self.samples.last_mut().ok_or(ProbeError::NoSamples)?;
        last.between = last.between.plus(self.between);
        Ok(Samples(self.samples))
    }

    /// Measures each of `worlds`, played and its outcome taken in one reused context.
    pub fn games<M: Model + ?Sized>(
        model: &M,
        seed: RunSeed,
        worlds: WorldRange,
    ) -> Result<Samples, ProbeError> {
        let mut probe = Self::with_capacity(worlds.len().try_into().or(Err(ProbeError::NoRoom))?)?;
        let mut values = vec![0; model.layout()?.value_count()];
        let mut context = model.new_context();
        let seed = seed.matchup(model.matchup_id());
        for world in worlds.iter() {
            probe.tick(|| {
                play(model, &mut context, seed.world(world), &mut NoRecorder);
                model.outcome(&context, &mut values);
                black_box(&values);
            });
        }
        probe.finish()
    }
}
