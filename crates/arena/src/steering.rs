//! How the horde moves: along the flow field, around props and up to the player.

use fearless_simd::{Simd, dispatch};
use worldfan_fixed::{Fixed, Vec2, fixed};
use worldfan_spatial::FlowField;

use crate::batch::{BATCH, Batch};
use crate::push_out::{self, Shove};
use crate::state::State;
use crate::terrain::{self, Plots};
use crate::workspace::Workspace;
use crate::{Player, chase, enemy};

pub(crate) const FLOW_PERIOD_TICKS: u32 = 15;
/// The window's side, in cells of one metre.
const WINDOW_CELLS: i32 = 48;
/// How far the player may stray from the window's middle before it moves.
const DRIFT_CELLS_MAX: i32 = 8;

// Obstacles are marked only when the window moves, so all of it must be loaded then.
const _: () = assert!(WINDOW_CELLS / 2 < terrain::LOADED_METRES);

pub(crate) fn new_flow_field() -> FlowField {
    let side = WINDOW_CELLS as u32;
    FlowField::new(side, side, Fixed::ONE, Vec2::ZERO).expect("the window's shape is valid")
}

/// Centres the window on the player and marks the props in it.
pub(crate) fn place_window(state: &mut State) {
    state.flow.recenter(state.player.position);
    for prop in state.terrain.props.values() {
        let half = Vec2::new(prop.radius, prop.radius) * fixed!(0.75);
        state.flow.block_box(prop.position - half, prop.position + half);
    }
}

pub(crate) fn update_flow(state: &mut State) {
    if !state.tick.is_multiple_of(FLOW_PERIOD_TICKS) {
        return;
    }
    let (player, origin) = (state.flow.cell_at(state.player.position), state.flow.origin());
    let drift = |player: i32, origin: i32| (player - origin - WINDOW_CELLS / 2).abs();
    if drift(player.x, origin.x).max(drift(player.y, origin.y)) >= DRIFT_CELLS_MAX {
        place_window(state);
        state.counters.recenters += 1;
    }
    state.flow.compute(state.player.position);
    state.counters.flow_recomputes += 1;
}

pub(crate) fn move_enemies(state: &mut State, workspace: &mut Workspace) {
    let Workspace { level, grid, scratch, plots, .. } = workspace;
    let shoves = push_out::shoves(*level, state.enemies.values(), grid, scratch);
    dispatch!(*level, simd => move_batches(simd, state, shoves, plots));
}

/// Lanes do what is usual, and leave each exception to the plain rule.
#[inline(always)]
fn move_batches<S: Simd>(simd: S, state: &mut State, shoves: &[Shove], plots: &Plots) {
    let State { enemies, flow, player, counters, .. } = state;
    let (mut living, mut flow_steps) = (enemies.len() as u32, 0);
    let (origin, target) = (flow.origin(), player.position);
    let mut batch = Batch::new();
    let (mut stride_x, mut stride_y, mut places) = ([0; BATCH], [0; BATCH], [0; BATCH]);
    for (enemies, shoves) in enemies.values_mut().chunks_mut(BATCH).zip(shoves.chunks(BATCH)) {
        batch.load(enemies);
        let unsettled = batch.select(
            simd,
            #[inline(always)]
            |lane| {
                let (x, y) = (batch.x[lane], batch.y[lane]);
                let gap = [target.x.to_bits() - x, target.y.to_bits() - y];
                let (stride, is_sure) = chase::stride(gap, batch.status[lane].speed());
                [stride_x[lane], stride_y[lane]] = stride;
                !is_sure | is_in_window(x, origin.x) & is_in_window(y, origin.y)
            },
        );
        for lane in unsettled {
            let enemy = &enemies[lane];
            let heading = match flow.direction_at(enemy.position) {
                Some(heading) => {
                    flow_steps += u32::from(enemy.is_alive());
                    heading
                }
                None => enemy.position.direction_to(target),
            };
            let speed = enemy.kind.traits().speed.to_bits() >> u32::from(enemy.is_slowed());
            stride_x[lane] = heading.x.to_bits() * speed / Fixed::ONE.to_bits();
            stride_y[lane] = heading.y.to_bits() * speed / Fixed::ONE.to_bits();
        }
        for (lane, shove) in shoves[..shoves.len().min(BATCH)].iter().enumerate() {
            batch.x[lane] += stride_x[lane] + shove.steps(0);
            batch.y[lane] += stride_y[lane] + shove.steps(1);
        }
        let exceptions = batch.select(
            simd,
            #[inline(always)]
            |lane| {
                let status = batch.status[lane];
                places[lane] = plots.place(batch.position(lane));
                let touch = const { Player::RADIUS.to_bits() + enemy::RADIUS_MAX.to_bits() };
                !status.is_alive() | status.is_slowed() | (batch.span_to(lane, target) < touch)
            },
        );
        for lane in exceptions {
            let enemy = &mut enemies[lane];
            let (position, place) = if enemy.is_alive() {
                enemy.slowed_ticks = enemy.slowed_ticks.saturating_sub(1);
                let position = keep_off(player, batch.position(lane), enemy.radius());
                (position, plots.place(position))
            } else {
                living -= 1;
                (enemy.position, Plots::NOWHERE)
            };
            (batch.x[lane], batch.y[lane]) = (position.x.to_bits(), position.y.to_bits());
            places[lane] = place;
        }
        for (lane, enemy) in enemies.iter_mut().enumerate().take(BATCH) {
            enemy.position = batch.position(lane);
        }
        for lane in batch.select(
            simd,
            #[inline(always)]
            |lane| plots.has_prop(places[lane]),
        ) {
            let enemy = &mut enemies[lane];
            enemy.position = plots.push_out(enemy.position, enemy.radius());
        }
    }
    counters.flow_steps += flow_steps;
    counters.chase_steps += living - flow_steps;
}

#[inline(always)]
fn is_in_window(steps: i32, first_cell: i32) -> bool {
    (((steps >> Fixed::FRACTION_BITS) - first_cell).cast_unsigned()) < WINDOW_CELLS as u32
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
