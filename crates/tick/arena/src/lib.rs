//! A horde-survival game at a fixed 60 Hz, all fixed-point, that allocates nothing in a tick.
//!
//! An [`Arena`] is a [`Model`](worldfan_core::Model), so it can be played in many worlds, and a
//! [`TickModel`](worldfan_replay::TickModel), so it can be recorded, rewound and replayed. A game
//! is played in a [`World`], which also shows what a viewer draws.
//!
//! ```
//! use worldfan_arena::{Arena, Scenario};
//! use worldfan_core::{Model, NoRecorder, RunSeed, WorldId, play};
//!
//! let arena = Arena::new(Scenario::Ramp);
//! let mut world = arena.new_context();
//! let seed = RunSeed::new(0).matchup(arena.matchup_id()).world(WorldId::new(0));
//! play(&arena, &mut world, seed, &mut NoRecorder);
//!
//! assert_eq!(world.enemies().len(), 246);
//! assert!(world.counters().kills > 0);
//! arena.check_work(&world)?;
//! # Ok::<(), worldfan_arena::WorkError>(())
//! ```
//!
//! # Rules
//!
//! Lengths are in metres. Wherever the nearest is chosen, a tie goes to the lowest id.
//!
//! **The player** has 100 health, walks 4 metres a second and acts only through [`Controls`],
//! scripted or not. The nearest enemy in touch strikes, which shields the player for 20 ticks. A
//! player who dies rises on the spot with full health and a shield of 120 ticks, so every game
//! runs its length; `survival_ticks` stops at the first death.
//!
//! | Weapon | Period in ticks | Damage | Hits |
//! |---|---|---|---|
//! | Bolt | 12 | 12 | the first enemy in its way; aimed at the nearest within 10, and stopped by props |
//! | Flame aura | 12 | 8 | the nearest 6 within 2, plus 0.2 a level |
//! | Frost aura | 30 | 4 | the nearest 12 within 3.5, plus 0.3 a level, and halves their speed for 60 ticks |
//! | Bomb | 300 | 60 | all within 5 of where it lands, 20 ticks on; thrown at the nearest within 7 |
//!
//! Auras and bombs are the *abilities*. An aura's collider is rewritten only when a level changes
//! its size.
//!
//! | Enemy | Radius | Metres a second | Health | Damage |
//! |---|---|---|---|---|
//! | Grunt | 0.4 | 2.4 | 20 | 9 |
//! | Runner | 0.3 | 4.5 | 12 | 7 |
//! | Brute | 0.6 | 1.5 | 90 | 20 |
//! | Swarmer | 0.25 | 3 | 4 | 3 |
//!
//! **Enemies** appear 14 to 20 from the player, and are left behind beyond 32. A wave comes every
//! 120 ticks from one side, with its own mix of kinds and from half to one and a half times its
//! stated size. Enemies follow a flow field of 48 by 48 cells, recomputed every 15 ticks, whose
//! window moves once the player is 8 cells off its middle. They chase directly only where it has
//! no direction: outside it, in an obstacle's cell and in the target's. They are pushed out of
//! one another, of props and of the player.
//!
//! **Drops.** A kill leaves a gem 40% of the time and a heart 2%, unless 256 drops are on the
//! ground. They last 600 ticks and fly to a player within 3.5. A heart restores 10 health, and
//! every 15 gems are a level, up to 6.
//!
//! **Props** stand in chunks 16 wide, of which the 5 by 5 around the player are loaded. A chunk is
//! a function of the seed and its place, so it comes back as it was. 15% of its 16 plots hold a
//! prop.
//!
//! # Scenarios
//!
//! | Scenario | Ticks | Horde | Scripted player | Its own work |
//! |---|---|---|---|---|
//! | `baseline` | 3,600 | waves of 24, up to 300 | evades and gathers, without abilities | no aura hit or explosion |
//! | `idle-combat` | 3,600 | waves of 32, up to 300 | stands | |
//! | `marathon` | 3,600 | waves of 40, up to 300 | walks east | 10 chunk transitions, 15 recenters, 120 props loaded |
//! | `ramp` | 3,600 | rises evenly from 0 to 246 | evades and gathers | the exact number alive after every tick |
//! | `stress` | 1,800 | held at 500 | evades and gathers | 500 alive after every tick, 24 kills by one explosion |
//! | `props` | 3,600 | waves of 40, up to 300 | walks a square, with props on 75% of plots | 10 chunk transitions, 15 recenters, 600 props loaded |
//!
//! [`Arena::check_work`] demands at least that, and of every scenario its full length, each
//! recompute, live enemies that follow the field, 30 kills, 5 drops, 10 bolt hits and, with
//! abilities, 10 aura hits and an explosion. [`Arena::crowd`] and [`Arena::horde`] are games of
//! any size, for timing.
//!
//! # Outcomes and digests
//!
//! A world's outcome is one row of the table `outcomes`: `survived`, then each of the
//! [`Counters`]. `survival_ticks`, `kills` and `first_life_kills` have histograms.
//!
//! A visitor is shown the groups `world`, `player`, `auras`, `enemies`, `projectiles`,
//! `explosions`, `drops`, `terrain`, `props`, `flow` and `counters`. [`Arena::PROP_GROUPS`] names
//! those of the ground, so that entities and props can be digested apart.
//!
//! # Memory
//!
//! A world from `new_context` holds any of the six scenarios without growing. A smaller one grows
//! in `between_ticks`, which must then precede each `tick`. No capacity decides a result.
//!
//! A tick uses the widest vector instructions that the processor has. All give the same bits.

#![deny(clippy::float_arithmetic)]

mod arena;
mod batch;
mod chase;
mod combat;
mod controls;
mod counters;
mod enemy;
mod grid;
mod limits;
mod loot;
mod objects;
mod overlaps;
mod plan;
mod player;
mod push_out;
mod scenario;
mod script;
mod state;
mod steering;
mod terrain;
#[cfg(test)]
mod tests;
mod tick;
mod waves;
mod work;
mod workspace;
mod world;

pub use arena::Arena;
pub use controls::Controls;
pub use counters::Counters;
pub use enemy::{Enemy, EnemyKind};
pub use objects::{Explosion, Loot, LootKind, Projectile, Prop};
pub use player::{Aura, AuraKind, Player};
pub use scenario::{ParseScenarioError, Scenario};
pub use work::WorkError;
pub use world::World;
