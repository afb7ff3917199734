//! The proof that a scenario did its work, so that an idle arena passes no gate.

use std::ops::RangeInclusive;

use crate::World;
use crate::plan::{Horde, Plan, Route};
use crate::steering::FLOW_PERIOD_TICKS;

/// A world did not do what its scenario is there to exercise.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the arena did not do its work: {measure} is {found}, and must be {}", bounds(.expected))]
#[non_exhaustive]
pub struct WorkError {
    /// What was counted.
    pub measure: &'static str,
    /// The count.
    pub found: u32,
    /// The counts that would do.
    pub expected: RangeInclusive<u32>,
}

fn bounds(range: &RangeInclusive<u32>) -> String {
    match (*range.start(), *range.end()) {
        (least, u32::MAX) => format!("at least {least}"),
        (least, most) if least == most => format!("exactly {least}"),
        (least, most) => format!("from {least} to {most}"),
    }
}

fn within(
    measure: &'static str,
    found: u32,
    expected: RangeInclusive<u32>,
) -> Result<(), WorkError> {
    if expected.contains(&found) { Ok(()) } else { Err(WorkError { measure, found, expected }) }
}

fn exactly(measure: &'static str, found: u32, expected: u32) -> Result<(), WorkError> {
    within(measure, found, expected..=expected)
}

fn at_least(measure: &'static str, found: u32, least: u32) -> Result<(), WorkError> {
    within(measure, found, least..=u32::MAX)
}

pub(crate) fn check(plan: &Plan, world: &World) -> Result<(), WorkError> {
    let counters = world.counters();
    exactly("ticks", world.tick(), plan.ticks)?;
    exactly("flow_recomputes", counters.flow_recomputes, plan.ticks.div_ceil(FLOW_PERIOD_TICKS))?;
    check_horde(plan, world)?;
    check_combat(plan, world)?;
    if let Route::East | Route::Tour = plan.route {
        at_least("chunk_transitions", counters.chunk_transitions, 10)?;
        at_least("recenters", counters.recenters, 15)?;
        at_least("props_loaded", counters.props_loaded, 8 * plan.prop_percent)?;
    }
    Ok(())
}

fn check_horde(plan: &Plan, world: &World) -> Result<(), WorkError> {
    let counters = world.counters();
    at_least("flow_steps", counters.flow_steps, plan.ticks / 2)?;
    if let Horde::Waves { size, .. } = plan.horde {
        at_least("enemies_peak", counters.enemies_peak, size)?;
        return at_least("enemy_ticks", counters.enemy_ticks, size * plan.ticks / 2);
    }
    // No tick may pass its ceiling, so an equal sum means that every tick met it.
    let full = (1..=plan.ticks).map(|tick| plan.ceiling_at(tick)).sum();
    exactly("live enemies", world.enemies().len() as u32, plan.ceiling_at(plan.ticks))?;
    exactly("enemy_ticks", counters.enemy_ticks, full)
}

fn check_combat(plan: &Plan, world: &World) -> Result<(), WorkError> {
    let counters = world.counters();
    at_least("kills", counters.kills, 30)?;
    at_least("drops", counters.drops, 5)?;
    at_least("bolt_hits", counters.bolt_hits, 10)?;
    if !plan.has_abilities {
        exactly("aura_hits", counters.aura_hits, 0)?;
        return exactly("explosions", counters.explosions, 0);
    }
    at_least("aura_hits", counters.aura_hits, 10)?;
    at_least("explosions", counters.explosions, 1)?;
    if let Horde::Held { .. } = plan.horde {
        at_least("explosion_kills_peak", counters.explosion_kills_peak, 24)?;
    }
    Ok(())
}
