//! From a file's rows to its markets.

use super::columns::{self, Role};
use super::others::Headings;
use super::prices::Notations;
use super::{Market, game, lost_lines, parlays, parts, scoring, wording};
use crate::table::{Columns, OtherColumns};
use crate::{Error, Source};

const ROWS_MAX: usize = 50_000;

/// Reads a user's markets, in the order of their first rows.
///
/// # Errors
///
/// If the file or a value cannot be read, or it has no column for bets or none for prices.
pub fn read_markets(path: impl Into<Source>) -> Result<Vec<Market>, Error> {
    let (path, mut notations) = (&path.into(), Notations::default());
    let with_role =
        |holds: fn(Role) -> bool| Vec::from_iter(columns::all().filter(|it| holds(it.role())));
    let (bets, prices) = (with_role(Role::states_bet), with_role(Role::is_price));
    let mut headings = None;
    let names = Vec::from_iter(columns::all().map(|column| column.name()));
    let (others, limit) = (OtherColumns::Read, (ROWS_MAX, "rows"));
    let rows = Columns { others, limit, ..Columns::new(&names, 0) }.read(path, |row| {
        if headings.is_none() {
            for (columns, names) in [(&bets, "leg or market"), (&prices, "price or odds")] {
                if !columns.iter().any(|&column| row.has(column)) {
                    return Err(Error::file(path, format!("needs a column {names}")));
                }
            }
        }
        parts::read(row, headings.get_or_insert_with(|| Headings::new(row)), &mut notations)
    })?;
    notations.check()?;
    let mut bets: Vec<_> = rows.into_iter().flatten().collect();
    if bets.is_empty() {
        return Err(Error::file(path, "it has no markets"));
    }
    wording::find_three_ways(&mut bets);
    scoring::find_two_ways(&mut bets);
    game::compare_weeks(bets.iter_mut().map(|bet| &mut bet.row.game));
    let mut markets = parlays::join(path, bets)?;
    lost_lines::find(&mut markets);
    Ok(markets)
}
