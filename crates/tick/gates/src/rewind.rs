//! The rewind gate: a tick game's state is all reset, copied and visited, and its settings are whole.

use worldfan_replay::{ReplayError, TickModel, check_rewind, check_step, lockstep};

use crate::Verdict;
use crate::hidden::check_nothing_hidden;
use crate::trial::{Size, Trial};

/// How many fields the ticks of the scripted worlds have in all, where a world is small enough.
const FIELDS: u64 = 1_000_000;

const AMBIENT: &str = "the game reads state that is not in its context";
const RESET: &str = "`reset` leaves state over, for a used context plays a second game that \
    differs from a new context's";
const COPY: &str = "`copy_state` misses a field (is a tick reading `#[state(scratch)]` that it has \
    not written?), or `between_ticks` changes one";
const STEP: &str = "`step` is not one turn of the scripted player";
const SETTINGS: &str = "`settings` omit a parameter, for `from_settings` builds a second game \
    that differs";

/// Passes if, tick by tick and in the outcome, under the script and under random inputs:
///
/// - a used context plays as a new one does;
/// - every tick gives the same state again after a restore;
/// - the runner's `step` plays the same game as a replay's ticks;
/// - `settings` build the same game again;
/// - states that `visit_state` shows as equal have the same future.
///
/// A small game is played in up to 1,024 worlds, and a large one in two.
pub fn rewind<M: TickModel>(model: &M) -> Verdict {
    check(model).map(Verdict::Passed).into()
}

fn check<M: TickModel>(model: &M) -> Result<String, String> {
    let size = Size::of(model)?;
    let rebuilt = M::from_settings(&model.settings())
        .map_err(|error| format!("`from_settings` refuses the game's own `settings`: {error}"))?;
    let (worlds, ticks) = (size.worlds_within(FIELDS, 2), size.ticks_within(FIELDS / 2));
    let pair = |world| [Trial::scripted(model, world), Trial::unscripted(model, world + 1, ticks)];
    let mut trials: Vec<_> = (0..worlds - 1).flat_map(pair).collect();
    let last = &trials[trials.len() - 1];
    last.attempt(|| Ok(last.on(model).finished()))?;
    for (index, trial) in trials.iter().enumerate() {
        // Both kinds of trial follow both kinds, and each has been seen not to panic.
        let earlier = index.checked_sub(1 + index / 2 % 2).map_or(last, |index| &trials[index]);
        trial.attempt(|| check_trial(model, &rebuilt, trial, earlier))?;
    }
    for trial in trials.iter().step_by(2) {
        trial.attempt(|| blame(STEP, check_step(model, trial.seed)))?;
    }
    trials.extend((2..worlds).map(|number| Trial::detour(model, number, &size)));
    check_nothing_hidden(model, &trials, &size)?;
    Ok(format!("resets, snapshots, visits, steps and settings hold in {worlds} worlds"))
}

fn check_trial<M: TickModel>(
    model: &M,
    rebuilt: &M,
    trial: &Trial,
    earlier: &Trial,
) -> Result<(), String> {
    let (playing, seed) = (trial.on(model), trial.seed);
    // One playing tries two things at once, and only a failure pays to tell them apart.
    if let Err(fault) = blame(RESET, lockstep(&playing, &trial.on(rebuilt).after(earlier), seed)) {
        blame(AMBIENT, lockstep(&playing, &playing, seed))?;
        blame(RESET, lockstep(&playing, &trial.on(model).after(earlier), seed))?;
        blame(SETTINGS, lockstep(&playing, &trial.on(rebuilt), seed))?;
        return Err(fault);
    }
    blame(COPY, check_rewind(&playing, seed))
}

fn blame(cause: &str, result: Result<(), ReplayError>) -> Result<(), String> {
    match result {
        // World 0 has ticks, and another may be decided by its deal.
        Ok(()) | Err(ReplayError::NoTicks) => Ok(()),
        Err(ReplayError::Mismatch(mismatch)) => Err(format!("{cause}: {mismatch}")),
        Err(error) => Err(error.to_string()),
    }
}
