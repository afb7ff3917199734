//! How the horde moves: along the flow field, around props and up to the player.

use std::array::from_fn;

use fearless_simd::{Simd, dispatch};
use worldfan_fixed::{Fixed, Vec2};
use worldfan_spatial::{Cell, FlowField};

use crate::batch::{BATCH, Batch, Lanes};
use crate::limits::WINDOW_CELLS;
use crate::push_out::{self, Push};
use crate::state::State;
use crate::terrain::Plots;
use crate::workspace::Workspace;
use crate::{Player, chase, enemy};

pub(crate) const FLOW_PERIOD_TICKS: u32 = 15;
/// How far the player may stray from the window's middle before it moves.
const DRIFT_CELLS_MAX: i32 = 8;
/// So many of a batch are aimed at the player faster one by one than in lanes.
const CHASERS_FEW: usize = 8;

pub(crate) fn update_flow(state: &mut State) {
    if !state.tick.is_multiple_of(FLOW_PERIOD_TICKS) {
        return;
    }
    let (player, origin) = (state.flow.cell_at(state.player.position), state.flow.origin());
    let drift = |player: i32, origin: i32| (player - origin - WINDOW_CELLS / 2).abs();
    if drift(player.x, origin.x).max(drift(player.y, origin.y)) >= DRIFT_CELLS_MAX {
        state.place_window();
        state.counters.recenters += 1;
    }
    state.flow.compute(state.player.position);
    state.counters.flow_recomputes += 1;
}

pub(crate) fn move_enemies(state: &mut State, workspace: &mut Workspace) {
    let Workspace { level, grid, scratch, plots, .. } = workspace;
    let pushes = push_out::pushes(*level, state.enemies.values(), grid, scratch);
    dispatch!(*level, simd => move_batches(simd, state, pushes, plots));
}

/// Lanes do what is usual, and leave each exception to the plain rule.
#[inline(always)]
fn move_batches<S: Simd>(simd: S, state: &mut State, pushes: &[Push], plots: &Plots) {
    let State { enemies, flow, player, counters, .. } = state;
    let (mut batch, mut headings) = (Batch::new(), [[0; BATCH]; 2]);
    let arms_length = (Player::RADIUS + enemy::RADIUS_MAX).to_bits();
    for (enemies, pushes) in enemies.values_mut().chunks_mut(BATCH).zip(pushes.chunks(BATCH)) {
        batch.load(enemies);
        let living = batch.select(simd, |lane| batch.status[lane].is_alive());
        let steered = aim(simd, &batch, flow, player.position, &mut headings) & living;
        counters.flow_steps += steered.len() as u32;
        counters.chase_steps += (living.len() - steered.len()) as u32;
        advance(&mut batch, &headings, pushes);
        batch.store(simd, enemies, living);

        let near_props = plots.may_touch(simd, &batch);
        let near_player_or_slowed = batch.select(simd, |lane| {
            (batch.span_to(lane, player.position) < arms_length) | batch.status[lane].is_slowed()
        });
        for lane in (near_props | near_player_or_slowed) & living {
            let enemy = &mut enemies[lane];
            let radius = enemy.radius();
            enemy.position = plots.push_out(keep_off(player, enemy.position, radius), radius);
            enemy.slowed_ticks = enemy.slowed_ticks.saturating_sub(1);
        }
    }
}

/// Sets each lane's heading, in steps by axis, and returns the lanes that the field steers.
#[inline(always)]
fn aim<S: Simd>(
    simd: S,
    batch: &Batch,
    flow: &FlowField,
    player: Vec2,
    headings: &mut [[i32; BATCH]; 2],
) -> Lanes {
    let origin = flow.origin();
    let cell = |lane| {
        let Vec2 { x, y } = batch.position(lane);
        Cell::new(x.floor_to_int(), y.floor_to_int())
    };
    let in_window = batch.select(simd, |lane| {
        let (Cell { x, y }, side) = (cell(lane), 0..WINDOW_CELLS);
        side.contains(&(x - origin.x)) & side.contains(&(y - origin.y))
    });
    // Lanes estimate a chase for all. The field then overrules that, and what is left is exact.
    let mut unsure = batch.lanes();
    if (unsure & !in_window).len() > CHASERS_FEW {
        let [x, y] = [player.x, player.y].map(Fixed::to_bits);
        *headings = [from_fn(|lane| x - batch.x[lane]), from_fn(|lane| y - batch.y[lane])];
        let is_sure = chase::aim(headings, |lane| batch.status[lane].speed());
        unsure = batch.select(simd, |lane| !is_sure[lane]);
    }
    let [heading_x, heading_y] = headings;
    for lane in in_window {
        let heading = flow.direction(cell(lane)).unwrap_or(Vec2::ZERO);
        (heading_x[lane], heading_y[lane]) = (heading.x.to_bits(), heading.y.to_bits());
    }
    let lost = batch.select(simd, |lane| heading_x[lane] | heading_y[lane] == 0);
    let steered = in_window & !lost;
    for lane in (unsure | in_window) & !steered {
        let heading = batch.position(lane).direction_to(player);
        (heading_x[lane], heading_y[lane]) = (heading.x.to_bits(), heading.y.to_bits());
    }
    steered
}

/// Adds a stride and a push to each position.
#[inline(always)]
fn advance(batch: &mut Batch, [heading_x, heading_y]: &[[i32; BATCH]; 2], pushes: &[Push]) {
    for lane in 0..BATCH {
        let speed = batch.status[lane].speed();
        batch.x[lane] += heading_x[lane] * speed / Fixed::ONE.to_bits();
        batch.y[lane] += heading_y[lane] * speed / Fixed::ONE.to_bits();
    }
    for (lane, push) in pushes[..pushes.len().min(BATCH)].iter().enumerate() {
        batch.x[lane] += push.steps(0);
        batch.y[lane] += push.steps(1);
    }
}

/// The player gives no ground, so an enemy stops at arm's length.
#[inline]
fn keep_off(player: &Player, position: Vec2, radius: Fixed) -> Vec2 {
    let touch = Player::RADIUS + radius;
    if position.distance_squared(player.position) >= touch.squared() {
        return position;
    }
    player.position + (position - player.position).checked_normalize().unwrap_or(Vec2::X) * touch
}
