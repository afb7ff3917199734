//! Looking into a stored table. What it lacks is empty.

use worldfan_core::Table;

/// A label's text for each row.
pub(crate) fn label<'a>(table: &'a Table, name: &str) -> &'a [String] {
    table.labels().iter().find(|it| it.name() == name).map_or(&[], |it| it.texts())
}

/// The texts that a column's values stand for.
pub(crate) fn texts<'a>(table: &'a Table, column: &str) -> &'a [String] {
    table.columns().iter().find(|it| it.name() == column).map_or(&[], |it| it.texts())
}
