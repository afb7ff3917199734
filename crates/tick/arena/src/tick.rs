//! One tick, phase by phase. Their order decides results.

use crate::plan::Plan;
use crate::state::State;
use crate::workspace::Workspace;
use crate::{Controls, Player, combat, loot, steering, waves};

pub(crate) fn tick(plan: &Plan, state: &mut State, workspace: &mut Workspace, controls: Controls) {
    let is_first_life = state.counters.deaths == 0;
    workspace.begin_tick(state);
    walk(plan, state, workspace, controls);
    steering::update_flow(state);

    combat::shoot(state, workspace, controls.fires());
    combat::fly_bolts(state, workspace);
    if plan.has_abilities {
        combat::pulse_auras(state, workspace);
        combat::throw_bomb(state, workspace, controls.bombs());
        combat::burn_fuses(state, workspace);
    }
    combat::take_blow(state, workspace);

    steering::move_enemies(state, workspace);
    waves::despawn(plan, state, workspace);
    loot::gather(state);
    waves::spawn(plan, state);
    state.tick += 1;
    tally(state, is_first_life);
}

fn walk(plan: &Plan, state: &mut State, workspace: &mut Workspace, controls: Controls) {
    let wanted = state.player.position + controls.heading() * Player::SPEED;
    state.player.position = workspace.plots.push_out(wanted, Player::RADIUS);
    if let Some(loaded) = state.terrain.follow(state.player.position, plan.prop_percent) {
        state.counters.chunk_transitions += 1;
        state.counters.props_loaded += loaded;
        workspace.plots.index_props(&state.terrain);
    }
}

fn tally(state: &mut State, is_first_life: bool) {
    let (counters, enemies) = (&mut state.counters, state.enemies.len() as u32);
    counters.enemies_peak = counters.enemies_peak.max(enemies);
    counters.enemy_ticks += enemies;
    if is_first_life {
        (counters.survival_ticks, counters.first_life_kills) = (state.tick, counters.kills);
    }
}
