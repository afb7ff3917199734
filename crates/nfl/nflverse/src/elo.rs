//! FiveThirtyEight's `nfl_elo.csv`, whose forecasts a backtest compares with.

use std::path::Path;

use worldfan_football::Team;

use crate::table::{self, Row, columns};
use crate::{Date, Error};

/// FiveThirtyEight's forecast of one game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EloForecast {
    /// The day of the game.
    pub date: Date,
    /// The home team. At a neutral site, either team.
    pub team1: Team,
    /// Its opponent.
    pub team2: Team,
    /// The chance that `team1` wins, by the quarterback-adjusted ratings.
    pub qbelo_prob1: f64,
}

columns! {
    required: date team1 team2 qbelo_prob1;
    optional: ;
}

/// Reads the rows that have a quarterback-adjusted forecast, in file order.
pub fn read_elo_forecasts(path: impl AsRef<Path>) -> Result<Vec<EloForecast>, Error> {
    Ok(table::read(path.as_ref(), read_forecast)?.into_iter().flatten().collect())
}

fn read_forecast(row: &Row<'_, Col>) -> Result<Option<EloForecast>, Error> {
    let Some(qbelo_prob1) = row.number(Col::qbelo_prob1, 0.0..=1.0)? else { return Ok(None) };
    Ok(Some(EloForecast {
        date: row.required(Col::date, Row::date)?,
        team1: row.required(Col::team1, Row::team)?,
        team2: row.required(Col::team2, Row::team)?,
        qbelo_prob1,
    }))
}
