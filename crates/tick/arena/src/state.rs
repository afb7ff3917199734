//! Everything that can influence a later tick.

use worldfan_core::{MatchupId, RunSeed, Stream, StreamName, WorldId, WorldSeed};
use worldfan_fixed::{Fixed, Vec2, fixed};
use worldfan_spatial::{Entities, FlowField};

use crate::limits::{DROPS_MAX, EXPLOSIONS_MAX, HAS_ROOM, PROJECTILES_MAX, WINDOW_CELLS};
use crate::terrain::{self, Terrain};
use crate::{Aura, AuraKind, Counters, Enemy, Explosion, Loot, Player, Projectile};

const WAVES: StreamName = StreamName::new("waves");
const LOOT: StreamName = StreamName::new("loot");
const AURAS: [Aura; 2] = [Aura::new(AuraKind::Flame), Aura::new(AuraKind::Frost)];

// Obstacles are marked only when the window moves, so all of it must be loaded then.
const _: () = assert!(WINDOW_CELLS / 2 < terrain::LOADED_METRES);

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub(crate) tick: u32,
    pub(crate) wave_stream: Stream,
    pub(crate) loot_stream: Stream,
    pub(crate) counters: Counters,
    pub(crate) player: Player,
    pub(crate) auras: [Aura; 2],
    pub(crate) enemies: Entities<Enemy>,
    pub(crate) projectiles: Entities<Projectile>,
    pub(crate) explosions: Entities<Explosion>,
    pub(crate) drops: Entities<Loot>,
    pub(crate) terrain: Terrain,
    /// State, not scratch: it steers for 15 ticks toward where the player was.
    pub(crate) flow: FlowField,
}

impl State {
    pub(crate) fn new(enemies: usize) -> Self {
        let seed = RunSeed::new(0).matchup(MatchupId::new(0)).world(WorldId::new(0));
        let side = WINDOW_CELLS as u32;
        let mut state = Self {
            tick: 0,
            wave_stream: Stream::default(),
            loot_stream: Stream::default(),
            counters: Counters::default(),
            player: Player::START,
            auras: AURAS,
            enemies: Entities::new(enemies),
            projectiles: Entities::new(PROJECTILES_MAX),
            explosions: Entities::new(EXPLOSIONS_MAX),
            drops: Entities::new(DROPS_MAX),
            terrain: Terrain::new(seed),
            flow: FlowField::new(side, side, Fixed::ONE, Vec2::ZERO).expect("a valid shape"),
        };
        state.reset(seed, 0);
        state
    }

    pub(crate) fn reset(&mut self, seed: WorldSeed, prop_percent: u32) {
        self.tick = 0;
        self.wave_stream = Stream::open(seed, WAVES);
        self.loot_stream = Stream::open(seed, LOOT);
        self.counters = Counters::default();
        self.player = Player::START;
        self.auras = AURAS;
        self.enemies.reset();
        self.projectiles.reset();
        self.explosions.reset();
        self.drops.reset();
        self.counters.props_loaded = self.terrain.reset(seed, prop_percent);
        self.place_window();
    }

    /// Centres the flow field's window on the player and marks the props in it.
    pub(crate) fn place_window(&mut self) {
        self.flow.recenter(self.player.position);
        for prop in self.terrain.props.values() {
            let half = Vec2::new(prop.radius, prop.radius) * fixed!(0.75);
            self.flow.block_box(prop.position - half, prop.position + half);
        }
    }

    pub(crate) fn copy_from(&mut self, source: &Self) {
        let Self {
            tick,
            wave_stream,
            loot_stream,
            counters,
            player,
            auras,
            enemies,
            projectiles,
            explosions,
            drops,
            terrain,
            flow,
        } = source;
        (self.tick, self.counters, self.player, self.auras) = (*tick, *counters, *player, *auras);
        self.wave_stream.clone_from(wave_stream);
        self.loot_stream.clone_from(loot_stream);
        self.enemies.copy_from(enemies).expect(HAS_ROOM);
        self.projectiles.copy_from(projectiles).expect(HAS_ROOM);
        self.explosions.copy_from(explosions).expect(HAS_ROOM);
        self.drops.copy_from(drops).expect(HAS_ROOM);
        self.terrain.copy_from(terrain);
        self.flow.copy_from(flow).expect(HAS_ROOM);
    }
}
