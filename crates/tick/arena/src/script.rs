//! The scripted player, who sees the state and acts only through the controls.

use worldfan_fixed::{Fixed, Vec2, fixed};
use worldfan_spatial::nearest_first;

use crate::Controls;
use crate::combat::{BOLT_RANGE, BOMB_RANGE};
use crate::plan::{Plan, Route};
use crate::state::State;

/// How many enemies in range are worth a bomb.
const BOMB_WORTH: u32 = 12;
const FEAR_RANGE: Fixed = fixed!(2.25);
const GREED_RANGE: Fixed = fixed!(10);
/// A drop pulls as hard as an enemy 1.25 metres away pushes.
const GREED: Fixed = fixed!(0.5);
/// Askew to the plots, so that the way leads into props and not between them.
const TOUR: [Vec2; 4] = [
    Vec2::from_ints(3, 1),
    Vec2::from_ints(-1, 3),
    Vec2::from_ints(-3, -1),
    Vec2::from_ints(1, -3),
];

pub(crate) fn controls(plan: &Plan, state: &State) -> Controls {
    let (has_target, has_bomb_target) = targets(state);
    let direction = match plan.route {
        Route::Stand => Vec2::ZERO,
        Route::East => Vec2::X,
        Route::Evade => fear(state) + greed(state),
        Route::Tour => TOUR[state.tick as usize * TOUR.len() / plan.ticks as usize % TOUR.len()],
    };
    let bombs = plan.has_abilities && has_bomb_target;
    Controls::default().walking(direction).firing(has_target).bombing(bombs)
}

/// Whether an enemy is in range of a bolt, and whether enough are in range of a bomb.
fn targets(state: &State) -> (bool, bool) {
    const { assert!(BOMB_RANGE.to_bits() <= BOLT_RANGE.to_bits()) };
    let (mut has_target, mut in_bomb_range) = (false, 0);
    for enemy in state.enemies.values() {
        let distance_squared = enemy.position.distance_squared(state.player.position);
        has_target |= distance_squared <= BOLT_RANGE.squared();
        in_bomb_range += u32::from(distance_squared <= BOMB_RANGE.squared());
        if in_bomb_range == BOMB_WORTH {
            return (true, true);
        }
    }
    (has_target, false)
}

/// Away from each close enemy, the more the closer it is.
fn fear(state: &State) -> Vec2 {
    let player = state.player.position;
    let positions = state.enemies.values().iter().map(|enemy| enemy.position);
    positions
        .filter(|enemy| enemy.distance_squared(player) < FEAR_RANGE.squared())
        .map(|enemy| enemy.direction_to(player) * ((FEAR_RANGE - enemy.distance(player)) / 2))
        .sum()
}

/// Toward the nearest drop.
fn greed(state: &State) -> Vec2 {
    let player = state.player.position;
    let drops = state.drops.iter().map(|(id, loot)| (id, loot.position));
    drops
        .filter(|(_, loot)| loot.distance_squared(player) < GREED_RANGE.squared())
        .min_by_key(|&(id, loot)| nearest_first(player, loot, id))
        .map_or(Vec2::ZERO, |(_, loot)| player.direction_to(loot) * GREED)
}
