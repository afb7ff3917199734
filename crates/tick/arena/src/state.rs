//! Everything that can influence a later tick.

use worldfan_core::{MatchupId, RunSeed, Stream, StreamName, WorldId, WorldSeed};
use worldfan_spatial::{Entities, FlowField};

use crate::terrain::Terrain;
use crate::{Aura, AuraKind, Counters, Enemy, Explosion, Loot, Player, Projectile};
use crate::{combat, loot, steering};

const WAVES: StreamName = StreamName::new("waves");
const LOOT: StreamName = StreamName::new("loot");
const AURAS: [Aura; 2] = [Aura::new(AuraKind::Flame), Aura::new(AuraKind::Frost)];

/// Why a pool cannot refuse: each is sized by a rule's ceiling, or grown before the tick.
pub(crate) const HAS_ROOM: &str = "pools are sized before the tick: call `between_ticks` first";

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
        let mut state = Self {
            tick: 0,
            wave_stream: Stream::default(),
            loot_stream: Stream::default(),
            counters: Counters::default(),
            player: Player::START,
            auras: AURAS,
            enemies: Entities::new(enemies),
            projectiles: Entities::new(combat::PROJECTILES_MAX),
            explosions: Entities::new(combat::EXPLOSIONS_MAX),
            drops: Entities::new(loot::DROPS_MAX),
            terrain: Terrain::new(seed),
            flow: steering::new_flow_field(),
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
        steering::place_window(self);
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
