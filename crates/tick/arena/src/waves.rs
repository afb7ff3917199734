//! How enemies arrive and leave.

use fearless_simd::{Simd, dispatch};
use worldfan_core::Stream;
use worldfan_fixed::{Fixed, Vec2, fixed};

use crate::batch::{BATCH, Batch};
use crate::limits::HAS_ROOM;
use crate::plan::{CROWD_STAY_TICKS, Horde, Plan, WAVE_PERIOD_TICKS};
use crate::state::State;
use crate::workspace::Workspace;
use crate::{Enemy, EnemyKind, loot, terrain};

const RING_NEAR: Fixed = fixed!(14);
const RING_FAR: Fixed = fixed!(20);
/// A wave spreads this far to each side of its bearing, in radians.
const WAVE_ARC: Fixed = fixed!(0.8);
/// An enemy farther than this from the player is left behind.
const LEASH: Fixed = Fixed::from_int(terrain::LOADED_METRES);

/// The weights of [`EnemyKind::ALL`] in a wave of each theme. Top-ups use the first.
const THEMES: [[u32; 4]; 4] = [[10, 3, 1, 6], [4, 12, 0, 4], [10, 0, 6, 4], [2, 2, 0, 16]];

/// The one pass in which enemies leave: the dead, who may drop loot, and those left behind.
pub(crate) fn despawn(plan: &Plan, state: &mut State, workspace: &mut Workspace) {
    let Workspace { level, slots, .. } = workspace;
    slots.clear();
    dispatch!(*level, simd => list_leaving(simd, plan, state, slots));
    state.enemies.despawn_slots(slots);
}

#[inline(always)]
fn list_leaving<S: Simd>(simd: S, plan: &Plan, state: &mut State, leaving: &mut Vec<usize>) {
    let State { tick, enemies, drops, loot_stream, counters, player, .. } = state;
    let (leash, mut retiring) = match plan.horde {
        // The oldest make way, or a crowd would pile up on the player and lose its density.
        Horde::Crowd { enemies, .. } => {
            let retired_by = |tick: u32| enemies * tick / CROWD_STAY_TICKS;
            (Fixed::MAX, retired_by(*tick + 1) - retired_by(*tick))
        }
        _ => (LEASH, 0),
    };
    // A square of this half-side lies inside the leash's circle.
    let surely_near = (leash * fixed!(0.7)).to_bits();
    let mut batch = Batch::new();
    for (first, enemies) in (0..).step_by(BATCH).zip(enemies.values().chunks(BATCH)) {
        batch.load(enemies);
        let is_retiring = retiring > 0;
        let candidates = batch.select(simd, |lane| {
            is_retiring
                | !batch.status[lane].is_alive()
                | (batch.span_to(lane, player.position) > surely_near)
        });
        for lane in candidates {
            let enemy = &enemies[lane];
            if !enemy.is_alive() {
                counters.kills += 1;
                counters.drops += u32::from(loot::roll(drops, loot_stream, enemy.position));
            } else if retiring > 0 {
                retiring -= 1;
            } else if enemy.position.distance_squared(player.position) <= leash.squared() {
                continue;
            }
            leaving.push(first + lane);
        }
    }
}

pub(crate) fn spawn(plan: &Plan, state: &mut State) {
    let room = plan.ceiling_at(state.tick + 1).saturating_sub(state.enemies.len() as u32);
    match plan.horde {
        Horde::Waves { size, .. } if state.tick.is_multiple_of(WAVE_PERIOD_TICKS) => {
            let stream = &mut state.wave_stream;
            let count = size / 2 + stream.below(size + 1);
            let theme = &THEMES[stream.below(THEMES.len() as u32) as usize];
            let bearing = spread(stream, Fixed::PI);
            arrive(state, count.min(room), theme, |stream| on_ring(stream, bearing, WAVE_ARC));
        }
        Horde::Waves { .. } => {}
        Horde::Ramp { .. } | Horde::Held { .. } => {
            arrive(state, room, &THEMES[0], |stream| on_ring(stream, Fixed::ZERO, Fixed::PI));
        }
        Horde::Crowd { half_side, .. } => arrive(state, room, &THEMES[0], |stream| {
            Vec2::new(spread(stream, half_side), spread(stream, half_side))
        }),
    }
}

fn arrive(state: &mut State, count: u32, theme: &[u32; 4], offset: impl Fn(&mut Stream) -> Vec2) {
    for _ in 0..count {
        let kind = EnemyKind::ALL[state.wave_stream.pick(theme).unwrap_or_default()];
        let position = state.player.position + offset(&mut state.wave_stream);
        state.enemies.spawn(Enemy::new(kind, position)).expect(HAS_ROOM);
    }
    state.counters.spawns += count;
}

fn on_ring(stream: &mut Stream, bearing: Fixed, arc: Fixed) -> Vec2 {
    let direction = Vec2::from_angle(bearing + spread(stream, arc));
    direction * Fixed::from_bits(stream.between(RING_NEAR.to_bits(), RING_FAR.to_bits()))
}

fn spread(stream: &mut Stream, reach: Fixed) -> Fixed {
    Fixed::from_bits(stream.between(-reach.to_bits(), reach.to_bits()))
}
