//! Why a layout, or a world's values, cannot be stored.

pub(crate) const VALUES_MAX: usize = 1 << 24;
pub(crate) const STATISTICS_CELLS_MAX: usize = 1 << 14;
pub(crate) const HISTOGRAM_BINS_MAX: i64 = 1 << 16;
/// With more, an `i32` could not hold the number 1.
pub(crate) const DECIMAL_PLACES_MAX: u8 = 9;

/// Why a layout cannot be stored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// Names become folders and SQL columns, so they are kept plain.
    #[error("{0:?} is not a usable name: use a-z, 0-9 and _, starting with a letter")]
    BadName(String),
    /// Two tables, or two columns of a table, share a name.
    #[error(
        "the name {0:?} is used twice: each table needs its own, and so does each column beside \
         `world` and the matchup's"
    )]
    DuplicateName(String),
    /// There is no table, or a table has no row or no value column.
    #[error("a layout needs a table, and every table needs a row and a value column")]
    Empty,
    /// A label does not have one text for each row.
    #[error("the label {0:?} needs exactly one text for each row of its table")]
    LabelLength(String),
    /// A histogram is empty or too wide.
    #[error("the histogram of {0:?} must have from 1 to {HISTOGRAM_BINS_MAX} values")]
    HistogramRange(String),
    /// A decimal column has too many places.
    #[error("the column {0:?} may have at most {DECIMAL_PLACES_MAX} decimal places")]
    DecimalPlaces(String),
    /// A text column has no texts, or one of them twice.
    #[error("the column {0:?} needs at least one text, and none twice")]
    Texts(String),
    /// One world has too many values.
    #[error("a world may have at most {VALUES_MAX} values")]
    TooLarge,
    /// The tables that keep statistics have too many cells.
    #[error(
        "tables with statistics, as those with a 64-bit column are, may have at most \
         {STATISTICS_CELLS_MAX} cells together"
    )]
    TooManyStatistics,
    /// A varying table has what only fixed rows can have, or is out of place.
    #[error(
        "the varying table {0:?} must come after every fixed one, and have no label or histogram"
    )]
    Varying(String),
    /// A sweep's settings cannot be rows of one table.
    #[error("a sweep needs {0}")]
    Sweep(&'static str),
}

/// Why a world's values do not fit their layout.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what its fields are")]
pub enum OutcomeError {
    #[error("it has {found} values, and its layout has {expected}")]
    #[non_exhaustive]
    Length { found: usize, expected: usize },
    #[error("{table} has {rows} rows, and its ceiling is {rows_max}")]
    #[non_exhaustive]
    TooManyRows { table: String, rows: usize, rows_max: usize },
    #[error("the count of {0}'s rows is negative or unwritten")]
    Count(String),
    /// A boolean, a text or a float is none that its column may hold.
    #[error("{0}")]
    Cell(String),
}
