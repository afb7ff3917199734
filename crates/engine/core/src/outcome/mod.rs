//! Outcomes as Rust types, whose layout and values come from one declaration.

mod fields;
mod rows;
mod value;

pub use rows::Rows;
pub use value::Value;

use crate::{Layout, LayoutError, Table};

/// What stores call the matchup's name, in the tables of an [`Outcome`].
const MATCHUP_COLUMN: &str = "matchup_id";

/// One world's result as a Rust value. Derive it, and the struct is a table of one row, with a
/// column for each field and [statistics](crate::Statistics) for each column.
///
/// | Field | Stored as |
/// |---|---|
/// | `bool` | A boolean |
/// | `i8`, `i16`, `i32`, `u8`, `u16` | A 32-bit integer |
/// | `i64`, `u32`, and `u64` or `usize` below 2⁶³ | A 64-bit integer |
/// | `f64`, `f32` | A 64-bit float, which must be finite. A negative zero becomes zero. |
/// | An enum without fields that derives `Outcome` | Its variant's name, in snake case |
/// | A struct that derives `Outcome` | Its columns, as `field_column` |
/// | `[T; N]` | `field_0`, `field_1` and so on |
/// | [`Rows<T, N>`] | A varying table named for the field |
///
/// `#[outcome(name = "year", version = 2)]` sets [`NAME`](Self::NAME), which is otherwise the
/// type's in snake case, and [`SIMULATION_VERSION`](Self::SIMULATION_VERSION).
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be part of an outcome",
    note = "use a number, a bool, an array, `Rows<T, N>` for a list, or a type that derives `Outcome`"
)]
pub trait Outcome: Sized {
    /// The name of its table, and of a model that is a function.
    const NAME: &'static str = "outcome";

    /// The [simulation version](crate::Model::SIMULATION_VERSION) of a model that is a function.
    const SIMULATION_VERSION: u32 = 1;

    /// How many values it has in a row.
    const WIDTH: usize;

    /// Whether it has a varying table.
    const HAS_ROWS: bool = false;

    /// Adds its columns to `table`, as the field `name`. That is empty for a whole row.
    fn columns(name: &str, table: Table) -> Table;

    /// Adds its varying tables, as the field `name`.
    fn tables(_name: &str, _tables: &mut Vec<Table>) {}

    /// Writes the first [`WIDTH`](Self::WIDTH) values of `row`.
    fn write(&self, row: &mut [i32]);

    /// Writes its varying tables at the start of `values`, and gives how many values that took.
    #[inline]
    fn write_tables(&self, _values: &mut [i32]) -> usize {
        0
    }

    /// Takes its values off the start of `row`, and its varying tables off that of `tables`.
    fn read(row: &mut &[i32], tables: &mut &[i32]) -> Option<Self>;

    /// The layout of a model with this outcome.
    fn layout() -> Result<Layout, LayoutError> {
        let row = (Self::WIDTH > 0).then(|| Self::columns("", Table::new(Self::NAME, 1)));
        let mut tables = Vec::from_iter(row);
        Self::tables("", &mut tables);
        Layout::new(MATCHUP_COLUMN, tables.into_iter().map(Table::statistics))
    }

    /// Writes a world's values, as [`Model::outcome`](crate::Model::outcome) must.
    ///
    /// # Panics
    /// It may, if `values` is shorter than its [layout](Self::layout) says.
    #[inline]
    fn to_values(&self, values: &mut [i32]) {
        let (row, tables) = values.split_at_mut(Self::WIDTH);
        self.write(row);
        self.write_tables(tables);
    }

    /// Reads a world's values, such as a tally or a stored run has. `None` unless they are exactly
    /// one outcome's, which a sweep's are not: there each row has a setting's values and then these.
    #[inline]
    fn from_values(values: &[i32]) -> Option<Self> {
        let (mut row, mut tables) = values.split_at_checked(Self::WIDTH)?;
        Self::read(&mut row, &mut tables).filter(|_| tables.is_empty())
    }
}
