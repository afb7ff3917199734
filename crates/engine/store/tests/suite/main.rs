//! The stores, and the way to Parquet and back.

mod files;
mod stores;

use worldfan_core::{Layout, Table, WorldId, WorldRange};
use worldfan_store::{Block, Part, Shape};

/// The lowest value and the spread of each integer column: either side of every index width.
const RANGES: [(i32, u32); 14] = [
    (0, 0),
    (i32::MIN, 0),
    (0, 1),
    (-1, 2),
    (5, 3),
    (0, 4),
    (i32::MAX - 15, 15),
    (0, 16),
    (-100, 255),
    (0, 256),
    (-7, 1000),
    (0, 65_535),
    (0, 65_536),
    (i32::MIN, u32::MAX),
];

fn shape(matchup: &str, rows: usize) -> Shape {
    let names = (0..rows).map(|row| format!("é{}", (rows - row) % 300));
    let wide = Table::new("wide", rows).label("name", names).label("same", vec![""; rows]);
    let wide = (0..RANGES.len())
        .fold(wide.boolean("first"), |table, column| table.integer(&format!("value_{column}")));
    let tables = [Table::new("one", 1).boolean("flag").integer("number"), wide.boolean("last")];
    Shape::new(matchup, Layout::new("matchup", tables).unwrap())
}

fn outcome(shape: &Shape, world: WorldId) -> Vec<i32> {
    let mut state = world.get();
    let mut draw = |low: i32, spread: u32| {
        state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x1405_7b7e_f767_814f);
        low.wrapping_add((((state >> 32) * (u64::from(spread) + 1)) >> 32) as i32)
    };
    let mut values = vec![draw(0, 1), world.get() as i32];
    for _ in 0..shape.layout().tables()[1].rows() {
        values.push(draw(0, 1));
        values.extend(RANGES.map(|(low, spread)| draw(low, spread)));
        values.push(draw(0, 1));
    }
    values
}

/// Fills a block backwards, as a model that plays many worlds at once might.
fn fill<'a>(part: &'a mut Part<'_>, shape: &Shape, worlds: WorldRange) -> &'a Block {
    let mut block = part.start_block(shape, worlds).unwrap();
    worlds.iter().rev().for_each(|world| block.put(world, &outcome(shape, world)));
    block.finish()
}

fn range(start: u64, end: u64) -> WorldRange {
    WorldRange::new(WorldId::new(start), WorldId::new(end))
}
