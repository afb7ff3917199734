//! The table in which a user lists bets, and a sportsbook's prices for them.

mod columns;
mod game;
mod others;
mod parlays;
mod parts;
mod prices;
mod wording;

use std::path::Path;

use self::columns::{Col, Role};
pub use self::game::MarketGame;
use self::others::Headings;
use self::prices::Habits;
use crate::{Error, Line, table};

const ROWS_MAX: usize = 50_000;

/// A bet: one row, one side of a row that has several prices, or the rows that share a `parlay`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Market {
    /// Where its first row is.
    pub line: Line,
    /// What the user calls it.
    pub name: Option<String>,
    /// Whose price it is.
    pub book: Option<String>,
    /// At least one.
    pub rows: Vec<MarketRow>,
    /// The price as decimal odds, however it was written.
    pub decimal: Option<f64>,
    /// Every row of a parlay has that price, so it could also be each leg's own.
    pub is_price_repeated: bool,
}

/// One leg, or several in one cell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MarketRow {
    /// Where it is in its file.
    pub line: Line,
    /// The column that states it, or the main one of those that do.
    pub column: &'static str,
    /// The bet in words, which `details` may add to.
    pub legs: String,
    /// Whether those were put together from several columns.
    pub is_in_parts: bool,
    /// Whom its column of players names.
    pub player: Option<String>,
    /// Whether the file has such a column.
    pub could_have_player: bool,
    /// What it says of its game.
    pub game: MarketGame,
    /// Its other cells that could change the bet. It takes a run's names to tell whether they do.
    pub details: Vec<MarketDetail>,
    /// In a parlay, its own decimal odds.
    pub decimal: Option<f64>,
}

/// A cell that a bet must take in or agree with.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MarketDetail {
    /// Its heading.
    pub column: String,
    /// What its heading says that it holds.
    pub kind: DetailKind,
    /// Its value. A number or a period is spelt as a leg would have it.
    pub text: String,
}

/// What a [`MarketDetail`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DetailKind {
    /// The bet's team, or its player's.
    Team,
    /// Its quarter or half.
    Period,
    /// Such as `over` or `home`.
    Side,
    /// Its line.
    Line,
    /// A game's spread, which a bet on something else may be listed beside.
    Spread,
    /// A game's total, likewise.
    Total,
    /// A statistic, or a name for a kind of bet.
    Market,
    /// A player or a team, or else the user's own name for the bet.
    Label,
    /// Anything, under a heading that is not read and suggests a part of the bet.
    Suspect,
    /// Anything, under a heading that is not read and suggests nothing.
    Unknown,
}

/// Reads a user's markets, in the order of their first rows.
///
/// # Errors
///
/// If the file or a value cannot be read, or it has no column for bets or none for prices.
pub fn read_markets(path: impl AsRef<Path>) -> Result<Vec<Market>, Error> {
    let (path, mut habits, mut count) = (path.as_ref(), Habits::default(), 0);
    let with_role =
        |holds: fn(Role) -> bool| Vec::from_iter(Col::all().filter(|it| holds(it.role())));
    let (bets, prices) = (with_role(Role::states_bet), with_role(Role::is_price));
    let mut headings = None;
    let rows = table::read_whole(path, &[], |row| {
        count += 1;
        if count > ROWS_MAX {
            return Err(Error::file(path, format!("more than the limit of {ROWS_MAX} rows")));
        }
        if headings.is_none() {
            for (columns, names) in [(&bets, "leg or market"), (&prices, "price or odds")] {
                if !columns.iter().any(|&column| row.has(column)) {
                    return Err(Error::file(path, format!("needs a column {names}")));
                }
            }
        }
        parts::read(path, row, headings.get_or_insert_with(|| Headings::new(row)), &mut habits)
    })?;
    habits.check()?;
    let mut bets: Vec<_> = rows.into_iter().flatten().collect();
    if bets.is_empty() {
        return Err(Error::file(path, "it has no markets"));
    }
    wording::find_three_ways(&mut bets);
    game::compare_weeks(bets.iter_mut().map(|bet| &mut bet.row.game));
    parlays::join(path, bets)
}
