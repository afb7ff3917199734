//! What the dead leave, and how the player gathers it.

use worldfan_core::Stream;
use worldfan_fixed::{Fixed, Vec2, fixed};
use worldfan_spatial::Entities;

use crate::limits::{DROPS_MAX, HAS_ROOM};
use crate::state::State;
use crate::{Loot, LootKind, Player};

const LIFE_TICKS: u32 = 600;
const GEM_PERCENT: u32 = 40;
const HEART_PERCENT: u32 = 2;
const HEART_HEALTH: i32 = 10;
const MAGNET_RANGE: Fixed = fixed!(3.5);
const MAGNET_SPEED: Fixed = fixed!(0.15);

/// Rolls for a drop at `position`, and says whether one fell.
pub(crate) fn roll(drops: &mut Entities<Loot>, stream: &mut Stream, position: Vec2) -> bool {
    let roll = stream.below(100);
    let falls = roll < HEART_PERCENT + GEM_PERCENT && drops.len() < DROPS_MAX;
    if falls {
        let kind = if roll < HEART_PERCENT { LootKind::Heart } else { LootKind::Gem };
        drops.spawn(Loot { position, kind, ticks_left: LIFE_TICKS }).expect(HAS_ROOM);
    }
    falls
}

pub(crate) fn gather(state: &mut State) {
    let State { drops, player, counters, .. } = state;
    drops.retain(|_, loot| {
        let distance_squared = loot.position.distance_squared(player.position);
        if distance_squared <= Player::RADIUS.squared() {
            match loot.kind {
                LootKind::Gem => player.gems += 1,
                LootKind::Heart => {
                    player.health = (player.health + HEART_HEALTH).min(Player::HEALTH_MAX);
                }
            }
            counters.pickups += 1;
            return false;
        }
        if distance_squared <= MAGNET_RANGE.squared() {
            loot.position += loot.position.direction_to(player.position) * MAGNET_SPEED;
        }
        loot.ticks_left -= 1;
        loot.ticks_left > 0
    });
}
