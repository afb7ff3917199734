//! Props, in chunks that stream in and out around the player.
//!
//! The ground is cut into plots of 4 metres with at most one prop each, which keeps clear of the
//! plot's edge. So a body can touch only the prop of the plot that it stands in, and can pass
//! between any two.

use fearless_simd::Simd;
use worldfan_core::{Stream, StreamKey, StreamName, SubjectId, WorldSeed};
use worldfan_fixed::{Fixed, Vec2, fixed};
use worldfan_replay::{State, StateVisitor};
use worldfan_spatial::{Cell, Entities};

use crate::batch::{BATCH, Batch, Lanes, coarse};
use crate::limits::HAS_ROOM;
use crate::{Prop, enemy};

const TERRAIN: StreamName = StreamName::new("terrain");
const PLOT_METRES: i32 = 4;
const CHUNK_PLOTS: i32 = 4;
/// How many chunks are loaded on each side of the player's.
const REACH_CHUNKS: i32 = 2;
const SIDE_PLOTS: i32 = (2 * REACH_CHUNKS + 1) * CHUNK_PLOTS;
const PLOTS: usize = (SIDE_PLOTS * SIDE_PLOTS) as usize;
/// Room for one more, and a power of two so that a mask stands in for a bounds check.
const PLACES: usize = (PLOTS + 1).next_power_of_two();
const _: () = assert!(PLOT_METRES.count_ones() == 1);
/// The ground is loaded at least this far from the player, along each axis.
pub(crate) const LOADED_METRES: i32 = REACH_CHUNKS * CHUNK_PLOTS * PLOT_METRES;

/// So many of a batch are tested against props faster one by one than in lanes.
const LOADED_FEW: usize = 6;

const RADIUS_MIN: Fixed = fixed!(0.5);
const RADIUS_MAX: Fixed = fixed!(1);
const JITTER_MAX: Fixed = fixed!(0.375);
const _: () = assert!(
    RADIUS_MAX.to_bits() + JITTER_MAX.to_bits() + enemy::RADIUS_MAX.to_bits()
        < Fixed::from_int(PLOT_METRES / 2).to_bits()
);

#[derive(Debug, PartialEq, Eq, State)]
pub(crate) struct Terrain {
    #[state(visit = visit_seed)]
    pub(crate) seed: WorldSeed,
    /// The chunk that holds the player.
    pub(crate) chunk: Cell,
    #[state(name = "prop")]
    pub(crate) props: Entities<Prop>,
}

/// Each chunk has a stream of its own, so it is the same whenever it is loaded.
fn key(seed: WorldSeed, chunk: Cell) -> StreamKey {
    let subject = u64::from(chunk.x.cast_unsigned()) << 32 | u64::from(chunk.y.cast_unsigned());
    seed.shared_key(SubjectId::new(subject), TERRAIN)
}

/// The seed acts only through the keys that it gives chunks.
fn visit_seed(seed: &WorldSeed, visitor: &mut impl StateVisitor) {
    visitor.field("seed", key(*seed, Cell::default()).get().cast_signed());
}

impl Terrain {
    pub(crate) fn new(seed: WorldSeed) -> Self {
        Self { seed, chunk: Cell::default(), props: Entities::new(PLOTS) }
    }

    /// Loads the chunks around the origin, and returns how many props they hold.
    pub(crate) fn reset(&mut self, seed: WorldSeed, percent: u32) -> u32 {
        (self.seed, self.chunk) = (seed, Cell::default());
        self.props.reset();
        chunks_around(self.chunk).map(|chunk| self.load(chunk, percent)).sum()
    }

    /// If `player` is in another chunk now, streams, and returns how many props came in.
    pub(crate) fn follow(&mut self, player: Vec2, percent: u32) -> Option<u32> {
        let (before, now) = (self.chunk, chunk_of(player));
        if now == before {
            return None;
        }
        self.chunk = now;
        self.props.retain(|_, prop| is_near(chunk_of(prop.position), now));
        let arriving = chunks_around(now).filter(|&chunk| !is_near(chunk, before));
        Some(arriving.map(|chunk| self.load(chunk, percent)).sum())
    }

    fn load(&mut self, chunk: Cell, percent: u32) -> u32 {
        let mut stream = Stream::from_key(key(self.seed, chunk));
        let (corner, before) = (first_plot(chunk), self.props.len());
        for plot in 0..CHUNK_PLOTS * CHUNK_PLOTS {
            if stream.below(100) >= percent {
                continue;
            }
            let mut draw = |low: Fixed, high: Fixed| {
                Fixed::from_bits(stream.between(low.to_bits(), high.to_bits()))
            };
            let [x, y] = [corner.x + plot % CHUNK_PLOTS, corner.y + plot / CHUNK_PLOTS].map(|at| {
                Fixed::from_int(at * PLOT_METRES + PLOT_METRES / 2) + draw(-JITTER_MAX, JITTER_MAX)
            });
            let prop = Prop { position: Vec2::new(x, y), radius: draw(RADIUS_MIN, RADIUS_MAX) };
            self.props.spawn(prop).expect(HAS_ROOM);
        }
        (self.props.len() - before) as u32
    }
}

/// A prop's coarse radius and place in its plot, in one word for lanes to read. 0 is no prop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct PackedProp(u32);

impl PackedProp {
    const NONE: Self = Self(0);
    const MASK: u32 = coarse(Fixed::from_int(PLOT_METRES).to_bits()) - 1;
    const BITS: u32 = Self::MASK.count_ones();

    fn of(prop: &Prop) -> Self {
        let [x, y, radius] = [prop.position.x, prop.position.y, prop.radius]
            .map(|length| coarse(length.to_bits()) & Self::MASK);
        // Two units for the rounding of the radii, and two for that of the gap.
        Self(((radius + 4) << Self::BITS | y) << Self::BITS | x)
    }

    /// Never false for a body in the same plot that overlaps the prop. All are in steps.
    #[inline(always)]
    fn may_touch(self, x: i32, y: i32, radius: i32) -> bool {
        let gap = |own: u32, steps: i32| (own & Self::MASK).abs_diff(coarse(steps) & Self::MASK);
        let (x, y) = (gap(self.0, x), gap(self.0 >> Self::BITS, y));
        let touch = (self.0 >> (2 * Self::BITS)) + coarse(radius);
        (self != Self::NONE) & (x * x + y * y < touch * touch)
    }
}

/// The loaded props by plot, laid out anew in each tick.
#[derive(Debug)]
pub(crate) struct Plots {
    corner: Cell,
    packed: [PackedProp; PLACES],
    /// Stale where `packed` has no prop.
    props: Vec<Prop>,
}

impl Plots {
    /// The place of all ground that is not loaded.
    const NOWHERE: u32 = PLOTS as u32;

    pub(crate) fn new() -> Self {
        let props = vec![Prop::default(); PLACES];
        Self { corner: Cell::default(), packed: [PackedProp::NONE; PLACES], props }
    }

    pub(crate) fn index_props(&mut self, terrain: &Terrain) {
        let Cell { x, y } = terrain.chunk;
        self.corner = first_plot(Cell::new(x - REACH_CHUNKS, y - REACH_CHUNKS));
        self.packed = [PackedProp::NONE; PLACES];
        for prop in terrain.props.values() {
            let place = self.place(prop.position) as usize;
            (self.packed[place], self.props[place]) = (PackedProp::of(prop), *prop);
        }
        self.packed[Self::NOWHERE as usize] = PackedProp::NONE;
    }

    /// The lanes whose enemies overlap a prop, and a few that nearly do.
    #[inline(always)]
    pub(crate) fn may_touch<S: Simd>(&self, simd: S, batch: &Batch) -> Lanes {
        // Apart, since a loop that reads a table does not run in lanes.
        let (mut places, mut packed) = ([0; BATCH], [PackedProp::NONE; BATCH]);
        for (lane, place) in places.iter_mut().enumerate() {
            *place = self.place(batch.position(lane));
        }
        let loaded = batch.select(simd, |lane| places[lane] != Self::NOWHERE);
        if loaded.len() <= LOADED_FEW {
            return loaded;
        }
        for (prop, place) in packed.iter_mut().zip(places) {
            *prop = self.packed[place as usize % PLACES];
        }
        batch.select(simd, |lane| {
            packed[lane].may_touch(batch.x[lane], batch.y[lane], batch.status[lane].radius())
        })
    }

    /// The prop that a body of `radius` at `position` overlaps.
    #[inline]
    pub(crate) fn touching(&self, position: Vec2, radius: Fixed) -> Option<Prop> {
        let place = self.place(position) as usize;
        (self.packed[place] != PackedProp::NONE).then(|| self.props[place]).filter(|prop| {
            position.distance_squared(prop.position) < (prop.radius + radius).squared()
        })
    }

    /// The nearest place to `position` where a body of `radius` overlaps no prop.
    #[inline]
    pub(crate) fn push_out(&self, position: Vec2, radius: Fixed) -> Vec2 {
        let Some(prop) = self.touching(position, radius) else { return position };
        let outward = (position - prop.position).checked_normalize().unwrap_or(Vec2::X);
        prop.position + outward * (prop.radius + radius)
    }

    #[inline(always)]
    fn place(&self, position: Vec2) -> u32 {
        let plot = plot_of(position);
        let (column, row) = (plot.x - self.corner.x, plot.y - self.corner.y);
        let is_loaded = (0..SIDE_PLOTS).contains(&column) & (0..SIDE_PLOTS).contains(&row);
        if is_loaded { (row * SIDE_PLOTS + column) as u32 } else { Self::NOWHERE }
    }
}

#[inline]
fn plot_of(position: Vec2) -> Cell {
    let plot = |metres: Fixed| metres.floor_to_int() >> PLOT_METRES.ilog2();
    Cell::new(plot(position.x), plot(position.y))
}

/// Chunk (0, 0) is centred on the origin, so that the player does not start on an edge.
fn chunk_of(position: Vec2) -> Cell {
    let plot = plot_of(position);
    let chunk = |plot: i32| (plot + CHUNK_PLOTS / 2).div_euclid(CHUNK_PLOTS);
    Cell::new(chunk(plot.x), chunk(plot.y))
}

fn first_plot(chunk: Cell) -> Cell {
    Cell::new(chunk.x * CHUNK_PLOTS - CHUNK_PLOTS / 2, chunk.y * CHUNK_PLOTS - CHUNK_PLOTS / 2)
}

fn is_near(chunk: Cell, center: Cell) -> bool {
    (chunk.x - center.x).abs().max((chunk.y - center.y).abs()) <= REACH_CHUNKS
}

fn chunks_around(center: Cell) -> impl Iterator<Item = Cell> {
    let span = |middle: i32| middle - REACH_CHUNKS..=middle + REACH_CHUNKS;
    span(center.y).flat_map(move |y| span(center.x).map(move |x| Cell::new(x, y)))
}
