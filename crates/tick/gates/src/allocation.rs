//! The allocation gates. The binary must install `worldfan_probe::CountingAllocator`.

use std::fmt::Display;
use std::hint::black_box;

use worldfan_core::Model;
use worldfan_probe::{Sentinel, Site, measure, trace};
use worldfan_replay::{Input, TickModel};

use crate::Verdict;
use crate::trial::{FieldCount, Progress, Size, Trial};

/// How many fields the ticks of the scripted worlds have in all, where a world is small enough.
const FIELDS: u64 = 10_000_000;
const WORLDS_MIN: u64 = 4;
/// `copy_state`, when it goes back in time.
const RESTORE: &str = "restore";

/// Passes if the first `worlds` worlds allocate nothing, one at a time and by the block. There is
/// no warm-up: the very first world counts.
pub fn allocation_per_world<M: Model>(model: &M, worlds: u32) -> Verdict {
    let checked = Sentinel::new().warm_up_rounds(0).rounds(worlds).check_model(model);
    checked.map(|()| Verdict::Passed(format!("0 bytes in {worlds} worlds"))).into()
}

/// Passes if nothing from `reset` to `outcome` allocates, snapshots, visits and a restore included,
/// under the script or under random inputs. `check_work` must accept the finished world 0, so that an
/// idle game cannot pass. What `between_ticks` allocates is reported, and allowed.
///
/// A small game is played in up to 1,024 worlds, and a large one in four.
pub fn allocation_per_tick<M: TickModel, T, E: Display>(
    model: &M,
    check_work: impl FnOnce(&M::Context) -> Result<T, E>,
) -> Verdict {
    let check = || {
        let size = Size::of(model)?;
        let (worlds, ticks) = (worlds(&size), size.ticks_within(FIELDS));
        // A used context shows what piles up, and a new one what grows only once.
        let (mut used, mut totals) = (Contexts::new(model), Totals::default());
        used.play(&Trial::scripted(model, 0), &mut totals)?;
        check_work(&used.live.game).map_err(|error| format!("it did not do its work: {error}"))?;
        for world in 0..worlds {
            if world > 0 {
                used.play(&Trial::scripted(model, world), &mut totals)?;
            }
            Contexts::new(model).play(&Trial::unscripted(model, world, ticks), &mut totals)?;
        }
        // `step` includes `between_ticks`, so it can be held to 0 bytes only if that took none.
        if !used.has_grown {
            let sentinel = Sentinel::new().warm_up_rounds(0).rounds(worlds as u32);
            sentinel.check_model(model).map_err(|error| format!("through `step`, {error}"))?;
        }
        let Totals { ticks, between_bytes } = totals;
        Ok::<_, String>(Verdict::Passed(format!(
            "0 bytes in {ticks} ticks of {worlds} worlds, work done; {between_bytes} bytes between \
             ticks"
        )))
    };
    check().into()
}

/// No other gate of ticks plays as many.
pub(crate) fn worlds(size: &Size) -> u64 {
    size.worlds_within(FIELDS, WORLDS_MIN)
}

#[derive(Default)]
struct Totals {
    ticks: usize,
    between_bytes: u64,
}

struct Contexts<'a, M: TickModel> {
    model: &'a M,
    live: Progress<M::Context>,
    snapshot: M::Context,
    /// Whether `between_ticks` has allocated, so that the pools may have outgrown the snapshot's.
    has_grown: bool,
}

impl<'a, M: TickModel> Contexts<'a, M> {
    fn new(model: &'a M) -> Self {
        let live = Progress { game: model.new_context(), ticks: 0 };
        Self { model, live, snapshot: model.new_context(), has_grown: false }
    }

    fn play(&mut self, trial: &Trial, totals: &mut Totals) -> Result<(), String> {
        trial.attempt(|| {
            let mut meter = Meter::default();
            self.play_measured(trial, &mut meter, totals)?;
            totals.ticks += self.live.ticks;
            meter.fault(self.live.ticks).map_or(Ok(()), Err)
        })
    }

    fn play_measured(
        &mut self,
        trial: &Trial,
        meter: &mut Meter,
        totals: &mut Totals,
    ) -> Result<(), String> {
        let Self { model, live, snapshot, has_grown } = self;
        let playing = trial.on(*model);
        meter.call("reset", 0, || playing.reset(live, trial.seed))?;
        while !meter.call("is_finished", live.ticks, || playing.is_finished(live))? {
            let between = measure(|| playing.between_ticks(live));
            let ((), between) = between.map_err(|error| error.to_string())?;
            totals.between_bytes += between.bytes();
            *has_grown |= between.count() > 0;

            let tick = live.ticks + 1;
            let input = meter.call("scripted_input", tick, || playing.scripted_input(live))?;
            meter.input = Some(input);
            meter.call("tick", tick, || playing.tick(live, input))?;
            if *has_grown {
                model.copy_state(&live.game, snapshot);
            }
            meter.call("copy_state", tick, || model.copy_state(&live.game, snapshot))?;
            // A visit can cost several ticks, and a replay takes one a second.
            if tick == 1 || tick.is_multiple_of(M::TICKS_PER_SECOND as usize) {
                let visit = || model.visit_state(&live.game, &mut FieldCount(0));
                meter.call("visit_state", tick, visit)?;
            }
        }
        let mut values = vec![0; model.layout().map_err(|error| error.to_string())?.value_count()];
        meter.call("outcome", live.ticks, || playing.outcome(live, black_box(&mut values)))?;
        // Memory that any tick dropped is still missing at the end.
        let start = playing.start();
        meter.call(RESTORE, live.ticks, || model.copy_state(&start.game, snapshot))
    }
}

/// What the first method to allocate in a playing took.
#[derive(Default)]
struct Meter {
    input: Option<Input>,
    /// The method, its tick, that tick's input, and where it allocated.
    first: Option<(&'static str, usize, Option<Input>, Site)>,
    bytes: u64,
    calls: u64,
}

impl Meter {
    fn call<T>(
        &mut self,
        method: &'static str,
        tick: usize,
        work: impl FnOnce() -> T,
    ) -> Result<T, String> {
        // A stack is slow to read, so only the first is.
        let (result, allocations) = if self.first.is_some() {
            measure(work).map_err(|error| error.to_string())?
        } else {
            let (result, allocations, site) = trace(work).map_err(|error| error.to_string())?;
            self.first = site.map(|site| (method, tick, self.input, site));
            (result, allocations)
        };
        if allocations.count() > 0 && self.first.as_ref().is_some_and(|first| first.0 == method) {
            self.bytes += allocations.bytes();
            self.calls += 1;
        }
        Ok(result)
    }

    fn fault(&self, ticks: usize) -> Option<String> {
        let ((method, first, input, site), Self { bytes, calls, .. }) = (self.first.clone()?, self);
        if method == RESTORE {
            let cause = "a tick has dropped memory that a rollback needs";
            return Some(format!(
                "`copy_state` allocated {bytes} bytes to restore tick 0: {cause}\n{site}"
            ));
        }
        let when = format!(" in {calls} of {ticks} ticks, first in tick {first}");
        let when = match (method, input) {
            ("reset" | "outcome", _) => String::new(),
            ("tick", Some(input)) => format!("{when} on input {input}"),
            _ => when,
        };
        Some(format!("`{method}` allocated {bytes} bytes{when}\n{site}"))
    }
}
