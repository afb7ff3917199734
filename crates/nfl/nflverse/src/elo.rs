//! FiveThirtyEight's `nfl_elo.csv`, whose forecasts a backtest compares with.

use worldfan_league::Team;

use crate::table::{Row, columns};
use crate::{Date, Error, Source};

/// FiveThirtyEight's forecast of one game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EloForecast {
    /// The day of the game.
    pub date: Date,
    /// The home team. At a neutral site, either team.
    pub team1: Team,
    /// The opponent of `team1`.
    pub team2: Team,
    /// The chance that `team1` wins, by the quarterback-adjusted ratings.
    pub qbelo_prob1: f64,
}

columns! {
    required: date team1 team2 qbelo_prob1;
    optional: ;
}

/// Reads the rows that have a quarterback-adjusted forecast, in file order.
pub fn read_elo_forecasts(path: impl Into<Source>) -> Result<Vec<EloForecast>, Error> {
    Ok(COLUMNS.read(&path.into(), read_forecast)?.into_iter().flatten().collect())
}

fn read_forecast(row: &Row) -> Result<Option<EloForecast>, Error> {
    let Some(qbelo_prob1) = row.number(col::qbelo_prob1, 0.0..=1.0)? else { return Ok(None) };
    Ok(Some(EloForecast {
        date: row.required(col::date, Row::date)?,
        team1: row.required(col::team1, Row::team)?,
        team2: row.required(col::team2, Row::team)?,
        qbelo_prob1,
    }))
}
