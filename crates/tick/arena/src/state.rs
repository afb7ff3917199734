//! Everything that can influence a later tick.

use worldfan_core::{MatchupId, RunSeed, Stream, StreamName, WorldId, WorldSeed};
use worldfan_fixed::{Fixed, Vec2, fixed};
use worldfan_replay::StateVisitor;
use worldfan_spatial::{Entities, FlowField};

use crate::limits::{DROPS_MAX, EXPLOSIONS_MAX, PROJECTILES_MAX, WINDOW_CELLS};
use crate::terrain::{self, Terrain};
use crate::{Aura, AuraKind, Counters, Enemy, Explosion, Loot, Player, Projectile};

const WAVES: StreamName = StreamName::new("waves");
const LOOT: StreamName = StreamName::new("loot");
const AURAS: [Aura; 2] = [Aura::new(AuraKind::Flame), Aura::new(AuraKind::Frost)];

// Obstacles are marked only when the window moves, so all of it must be loaded then.
const _: () = assert!(WINDOW_CELLS / 2 < terrain::LOADED_METRES);

/// The names and the order of the fields are in every digest.
#[derive(Debug, PartialEq, Eq, worldfan_replay::State)]
pub(crate) struct State {
    pub(crate) tick: u32,
    pub(crate) wave_stream: Stream,
    pub(crate) loot_stream: Stream,
    #[state(entity)]
    pub(crate) player: Player,
    #[state(entities)]
    pub(crate) auras: [Aura; 2],
    #[state(name = "enemy")]
    pub(crate) enemies: Entities<Enemy>,
    #[state(name = "projectile")]
    pub(crate) projectiles: Entities<Projectile>,
    #[state(name = "explosion")]
    pub(crate) explosions: Entities<Explosion>,
    #[state(name = "drop")]
    pub(crate) drops: Entities<Loot>,
    #[state(entity)]
    pub(crate) terrain: Terrain,
    /// State, not scratch: it steers for 15 ticks toward where the player was.
    #[state(entity, visit = visit_flow)]
    pub(crate) flow: FlowField,
    /// Last, so that a difference is named by its cause and not by its tally.
    #[state(entity)]
    pub(crate) counters: Counters,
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
}

/// The cells go in as one fingerprint. It is not the field's own, which would move every digest.
fn visit_flow(flow: &FlowField, visitor: &mut impl StateVisitor) {
    // Odd, so that a change to any one cell changes the fingerprint.
    const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
    let cells = flow.cells().fold(0_u64, |bits, cell| {
        let Vec2 { x, y } = flow.direction(cell).unwrap_or_default();
        let [x, y] = [x, y].map(|axis| u64::from(axis.to_bits().cast_unsigned()));
        let cell = (x << 32 | y) ^ u64::from(flow.is_blocked(cell));
        (bits.rotate_left(23) ^ cell).wrapping_mul(MIX)
    });
    visitor.field("origin_x", flow.origin().x.into());
    visitor.field("origin_y", flow.origin().y.into());
    visitor.field("cells", cells.cast_signed());
}
