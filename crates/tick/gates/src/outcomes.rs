//! The values of a world that count, and where two worlds' differ.

use worldfan_core::{Layout, WorldId};

/// The values without a varying table's unused room, if a runner would accept them.
pub(crate) fn checked<'a>(
    layout: &Layout,
    world: WorldId,
    values: &'a [i32],
) -> Result<&'a [i32], String> {
    layout.check(values).map_err(|error| format!("in world {world}, {error}"))
}

/// The first cell in which two outcomes differ, by name, with both numbers. `left` is trimmed.
pub(crate) fn cell_difference(
    layout: &Layout,
    left: &[i32],
    right: &[i32],
) -> Option<(String, [String; 2])> {
    // A table's count comes before its rows, so up to here the cells of both are in one place.
    let index = left.iter().zip(right).position(|(left, right)| left != right)?;
    let cell = layout.cell(left, index)?;
    let row = cell.column.map(|_| format!(" of row {}", cell.row)).unwrap_or_default();
    Some((format!("{cell}{row}"), [left, right].map(|values| cell.show(values))))
}
