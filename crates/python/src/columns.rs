//! The cells that a command prints, as typed columns. So a table in Python cannot differ from its CSV.

use std::error::Error;
use std::sync::Arc;

use arrow_array::builder::StringBuilder;
use arrow_array::{
    Array, ArrayRef, BooleanArray, Float64Array, Int64Array, RecordBatch, StringArray,
};
use arrow_schema::{ArrowError, Schema};
use worldfan_nflverse::spreadsheet::unguard;

/// These are text even if every cell is empty, or looks like a number.
#[rustfmt::skip]
const TEXTS: &[&str] = &[
    "away_team", "best_choice", "bet", "book", "call", "cause", "choice", "clinches_with",
    "conf_tie_broken_by", "div_tie_broken_by", "draft_tie_broken_by", "eliminated_with", "error",
    "exit", "for_team", "game_id", "game_type", "goal", "home_team", "leg", "lineup", "name",
    "not_playing", "player_id", "player_name", "players", "position", "roster_position", "site_id",
    "statistic", "team", "unpriced",
];
/// Where every cell is empty, these are integers and any other column is of floats.
#[rustfmt::skip]
const INTEGERS: &[&str] = &[
    "away_touchdowns", "away_win_worlds", "captain_salary", "dead_heats", "distance", "down",
    "draft_rank", "file_line", "hits", "home_touchdowns", "home_win_worlds", "losses", "pa",
    "partial_pushes", "pf", "play_id", "pushes", "row", "salary", "so_far", "voids", "week", "worlds",
];

/// The CSV of a command, in which an empty cell is null.
pub(crate) fn of_csv(csv: &[u8]) -> Result<RecordBatch, Box<dyn Error>> {
    let mut reader = csv::Reader::from_reader(csv);
    let header = reader.headers()?.clone();
    let mut columns = Vec::from_iter(header.iter().map(|_| StringBuilder::new()));
    let mut row = csv::StringRecord::new();
    while reader.read_record(&mut row)? {
        for (column, cell) in columns.iter_mut().zip(&row) {
            column.append_option((!cell.is_empty()).then(|| unguard(cell)));
        }
    }
    let column =
        |(name, mut cells): (&str, StringBuilder)| (unguard(name).into(), cells.finish(), false);
    Ok(typed(header.iter().zip(columns).map(column))?)
}

/// Each column comes with its name, and whether it is known to be text.
pub(crate) fn typed(
    columns: impl Iterator<Item = (String, StringArray, bool)>,
) -> Result<RecordBatch, ArrowError> {
    let columns = Vec::from_iter(columns.map(|(name, cells, is_text)| {
        let values =
            if is_text || TEXTS.contains(&&name[..]) { None } else { values(&name, &cells) };
        (name, values.unwrap_or(Arc::new(cells)), true)
    }));
    if columns.is_empty() {
        return Ok(RecordBatch::new_empty(Schema::empty().into()));
    }
    RecordBatch::try_from_iter_with_nullable(columns)
}

/// `None` for text. A float is printed with a point or an exponent, even if it is whole.
fn values(name: &str, cells: &StringArray) -> Option<ArrayRef> {
    if cells.null_count() == cells.len() && !INTEGERS.contains(&name) {
        return Some(Arc::new(Float64Array::new_null(cells.len())));
    }
    let integer = |text: &str| text.parse().ok().filter(|it: &i64| it.to_string() == text);
    let float = |text: &str| {
        let is_number = text.contains(['.', 'e']) || integer(text).is_some();
        text.parse().ok().filter(|it: &f64| is_number && it.is_finite())
    };
    parsed::<_, Int64Array>(cells, integer)
        .or_else(|| parsed::<_, Float64Array>(cells, float))
        .or_else(|| parsed::<bool, BooleanArray>(cells, |text| text.parse().ok()))
}

fn parsed<T, A: Array + FromIterator<Option<T>> + 'static>(
    cells: &StringArray,
    parse: impl Fn(&str) -> Option<T>,
) -> Option<ArrayRef> {
    let values = cells.iter().map(|cell| cell.map_or(Some(None), |text| parse(text).map(Some)));
    Some(Arc::new(A::from_iter(values.collect::<Option<Vec<_>>>()?)))
}
