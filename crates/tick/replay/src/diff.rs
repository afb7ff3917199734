//! Comparing two replays.

use std::collections::BTreeSet;
use std::fmt;

use crate::detail::explain;
use crate::mismatch::Sides;
use crate::{Mismatch, Replay, ReplayError, TickModel};

const SIDES: Sides = ["the first replay", "the second replay"];

/// How two replays differ. It prints as one line per difference.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Diff {
    setup: Vec<String>,
    mismatch: Option<Mismatch>,
}

impl Diff {
    /// Whether the replays are of one and the same game. Detail makes no difference.
    pub fn is_identical(&self) -> bool {
        self.setup.is_empty() && self.mismatch.is_none()
    }

    /// A line for each difference in model, version, seed, settings and length, and one for the
    /// first input that differs.
    pub fn setup(&self) -> &[String] {
        &self.setup
    }

    /// Where the states first differ, among the ticks that both replays know.
    pub fn mismatch(&self) -> Option<&Mismatch> {
        self.mismatch.as_ref()
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.setup.iter().try_for_each(|line| writeln!(formatter, "{line}"))?;
        match &self.mismatch {
            Some(mismatch) => write!(formatter, "{mismatch}"),
            None if self.setup.is_empty() => write!(formatter, "the replays are identical"),
            None => write!(formatter, "no digest that both replays hold differs"),
        }
    }
}

impl Replay {
    /// Compares two replays of any versions without playing them. It names the tick, entity and
    /// field if both are detailed, and the second otherwise.
    pub fn diff(&self, other: &Self) -> Result<Diff, ReplayError> {
        Ok(Diff { setup: setup_differences(self, other), mismatch: first_mismatch(self, other)? })
    }

    /// Compares two replays, first recovering the detail of either that this build plays
    /// exactly. One that it cannot play is compared as it is.
    pub fn diff_playing<M: TickModel>(&self, other: &Self) -> Result<Diff, ReplayError> {
        let plain = self.diff(other)?;
        if plain.is_identical() {
            return Ok(plain);
        }
        let [left, right] = [self, other]
            .map(|replay| (!replay.is_detailed()).then(|| replay.to_detailed::<M>().ok())?);
        let mismatch =
            first_mismatch(left.as_ref().unwrap_or(self), right.as_ref().unwrap_or(other))?;
        Ok(Diff { mismatch, ..plain })
    }
}

fn first_mismatch(left: &Replay, right: &Replay) -> Result<Option<Mismatch>, ReplayError> {
    let differs = |&tick: &u32| {
        left.digest_at(tick).zip(right.digest_at(tick)).is_some_and(|(left, right)| left != right)
    };
    let Some(tick) = (0..=left.ticks().min(right.ticks())).find(differs) else { return Ok(None) };
    let rate = left.ticks_per_second;
    Ok(Some(match (&left.detail, &right.detail) {
        (Some(left), Some(right)) => {
            Mismatch::at(tick, rate, SIDES, explain(&left.frame(tick)?, &right.frame(tick)?)?)
        }
        _ => Mismatch::by_tick(tick, rate, SIDES),
    }))
}

fn setup_differences(left: &Replay, right: &Replay) -> Vec<String> {
    let mut lines = Vec::new();
    let mut compare = |name: &str, value: &dyn Fn(&Replay) -> String| {
        let (ours, theirs) = (value(left), value(right));
        if ours != theirs {
            let name = name.escape_debug();
            lines.push(format!("{name}: {ours} in {}, {theirs} in {}", SIDES[0], SIDES[1]));
        }
    };
    compare("model", &|replay| format!("{:?}", replay.model_name));
    compare("simulation version", &|replay| replay.simulation_version.to_string());
    compare("ticks per second", &|replay| replay.ticks_per_second.to_string());
    compare("seed", &|replay| replay.seed.run().get().to_string());
    compare("matchup", &|replay| format!("{:016x}", replay.seed.matchup().get()));
    compare("world", &|replay| replay.seed.world().get().to_string());
    let settings = left.settings.iter().chain(right.settings.iter());
    for name in settings.map(|(name, _)| name).collect::<BTreeSet<_>>() {
        compare(&format!("setting {name}"), &|replay| {
            replay.settings.get(name).map_or("absent".into(), |text| format!("{text:?}"))
        });
    }
    compare("ticks", &|replay| replay.ticks().to_string());
    if let Some(index) = left.inputs.iter().zip(&right.inputs).position(|(a, b)| a != b) {
        let name = format!("input of tick {}", index + 1);
        compare(&name, &|replay| replay.inputs[index].to_string());
    }
    lines
}
