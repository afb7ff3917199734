//! The digest sees all of the state, and the state is all that a tick depends on.

use worldfan_core::{MatchupId, Model, RunSeed, WorldId};
use worldfan_fixed::{Fixed, Vec2};
use worldfan_replay::{digest_where, state_digest};
use worldfan_spatial::{Cell, Entities};

use super::{snapshot, start, step};
use crate::state::State;
use crate::terrain::Terrain;
use crate::{Arena, AuraKind, Enemy, EnemyKind, LootKind, Scenario, World};

type Alteration = (&'static str, fn(&mut State));

macro_rules! alterations {
    (|$state:ident| $($change:expr),* $(,)?) => {
        &[$((stringify!($change), |$state| { $change; })),*]
    };
}

const ALTERATIONS: &[Alteration] = alterations![
    |s| s.tick += 1,
    s.wave_stream.bits(),
    s.loot_stream.bits(),
    s.player.position.x += Fixed::STEP,
    s.player.position.y += Fixed::STEP,
    s.player.health += 1,
    s.player.gems += 1,
    s.player.shield_ticks += 1,
    s.player.bolt_cooldown_ticks += 1,
    s.player.bomb_cooldown_ticks += 1,
    s.auras[0].kind = AuraKind::Frost,
    s.auras[0].collider_radius += Fixed::STEP,
    s.auras[0].cooldown_ticks += 1,
    s.auras[1].kind = AuraKind::Flame,
    s.auras[1].collider_radius += Fixed::STEP,
    s.auras[1].cooldown_ticks += 1,
    last(&mut s.enemies).position.x += Fixed::STEP,
    last(&mut s.enemies).position.y += Fixed::STEP,
    last(&mut s.enemies).health += 1,
    last(&mut s.enemies).kind = EnemyKind::ALL[(last(&mut s.enemies).kind as usize + 1) % 4],
    last(&mut s.enemies).slowed_ticks += 1,
    s.enemies.values_mut().swap(0, 1),
    skip_id(&mut s.enemies),
    last(&mut s.projectiles).position.x += Fixed::STEP,
    last(&mut s.projectiles).position.y += Fixed::STEP,
    last(&mut s.projectiles).velocity.x += Fixed::STEP,
    last(&mut s.projectiles).velocity.y += Fixed::STEP,
    last(&mut s.projectiles).ticks_left += 1,
    skip_id(&mut s.projectiles),
    last(&mut s.explosions).position.x += Fixed::STEP,
    last(&mut s.explosions).position.y += Fixed::STEP,
    last(&mut s.explosions).age_ticks += 1,
    skip_id(&mut s.explosions),
    last(&mut s.drops).position.x += Fixed::STEP,
    last(&mut s.drops).position.y += Fixed::STEP,
    last(&mut s.drops).kind = [LootKind::Heart, LootKind::Gem][last(&mut s.drops).kind as usize],
    last(&mut s.drops).ticks_left += 1,
    skip_id(&mut s.drops),
    s.flow.recenter(Vec2::from_ints(100, 0)),
    s.flow.compute(s.player.position + Vec2::from_ints(3, 0)),
    s.flow.block(s.flow.cells().find(|&cell| !s.flow.is_blocked(cell)).unwrap()),
];

const GROUND_ALTERATIONS: &[Alteration] = alterations![
    |s| s.terrain.seed = RunSeed::new(1).matchup(MatchupId::new(0)).world(WorldId::new(0)),
    s.terrain.chunk.x += 1,
    s.terrain.chunk.y += 1,
    last(&mut s.terrain.props).position.x += Fixed::STEP,
    last(&mut s.terrain.props).position.y += Fixed::STEP,
    last(&mut s.terrain.props).radius += Fixed::STEP,
    skip_id(&mut s.terrain.props),
];

fn last<T>(pool: &mut Entities<T>) -> &mut T {
    pool.values_mut().last_mut().unwrap()
}

/// Moves the next id on, and changes nothing else.
fn skip_id<T: Default>(pool: &mut Entities<T>) {
    pool.grow_to(pool.len() + 1).unwrap();
    let skipped = pool.spawn(T::default()).unwrap();
    pool.retain(|id, _| id != skipped);
}

#[test]
fn altering_any_field_moves_the_digest_of_its_side_alone() {
    let arena = Arena::new(Scenario::Stress);
    let mut world = start(&arena);
    while world.projectiles().is_empty()
        || world.explosions().is_empty()
        || world.drops().is_empty()
    {
        assert!(!arena.is_finished(&world));
        step(&arena, &mut world);
    }
    let digests = |world: &World| {
        let side = |is_ground| {
            digest_where(&arena, world, |group| Arena::PROP_GROUPS.contains(&group) == is_ground)
        };
        [state_digest(&arena, world), side(false), side(true)]
    };
    let moved = |alter: &dyn Fn(&mut State)| {
        let mut altered = snapshot(&arena, &world);
        alter(&mut altered.state);
        let (before, after) = (digests(&world), digests(&altered));
        [0, 1, 2].map(|which| before[which] != after[which])
    };
    assert_eq!(moved(&|_| ()), [false; 3]);
    for (name, alter) in ALTERATIONS {
        assert_eq!(moved(alter), [true, true, false], "{name}");
    }
    for (name, alter) in GROUND_ALTERATIONS {
        assert_eq!(moved(alter), [true, false, true], "{name}");
    }
    for (place, (name, _)) in world.counters().named().enumerate() {
        let alter = |state: &mut State| *state.counters.each_mut().nth(place).unwrap() += 1;
        assert_eq!(moved(&alter), [true, true, false], "{name}");
    }
}

fn fill_with_junk(world: &mut World, elsewhere: &mut Terrain) {
    let (tick, player) = (world.tick(), world.player().position());
    let workspace = &mut world.workspace;
    workspace.scratch.reset();
    workspace.scratch.slice(workspace.scratch.capacity(), tick as u8 | 1).unwrap();
    let junk: Vec<Enemy> = (0..world.state.enemies.capacity() as i32)
        .map(|n| {
            let kind = EnemyKind::ALL[(tick as usize ^ n as usize) % 4];
            Enemy::new(kind, player + Vec2::from_ints(n % 7, n % 11) / 3)
        })
        .collect();
    workspace.grid.rebuild(workspace.level, &junk);
    workspace.within(&junk, player, Fixed::from_int(9));
    elsewhere.chunk = Cell::new(tick as i32 % 3, 0);
    workspace.plots.index_props(elsewhere);
}

#[test]
fn a_snapshot_at_peak_crowding_plays_on_the_same_with_junk_in_its_scratch() {
    let arena = Arena::new(Scenario::Stress);
    let (mut scout, mut world, mut peak) = (start(&arena), start(&arena), 0);
    for _ in 0..1200 {
        step(&arena, &mut scout);
        let player = scout.player().position();
        let gaps = scout.enemies().values().iter().map(|enemy| enemy.position.distance(player));
        let crowding = gaps.filter(|&gap| gap < Fixed::from_int(6)).count();
        // Halfway between two recomputes, a field that was not copied would show.
        if scout.tick() % 15 == 7 && crowding > peak {
            (world, peak) = (snapshot(&arena, &scout), crowding);
        }
    }
    assert!(peak > 100, "{peak}");

    let mut original = start(&arena);
    (0..world.tick()).for_each(|_| step(&arena, &mut original));
    let seed = RunSeed::new(9).matchup(MatchupId::new(9)).world(WorldId::new(9));
    let mut elsewhere = Terrain::new(seed);
    elsewhere.reset(seed, 100);
    for _ in 0..600 {
        fill_with_junk(&mut world, &mut elsewhere);
        step(&arena, &mut world);
        step(&arena, &mut original);
        assert_eq!(state_digest(&arena, &world), state_digest(&arena, &original));
    }
    assert!(world == original);
}
