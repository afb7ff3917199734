//! The box score of a game so far.

use std::collections::HashMap;

use worldfan_league::{Start, Team};

use crate::table::{Column, Columns, Row};
use crate::{Error, Line, Source};

/// A player's statistics, or a team's own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoxScoreRow {
    /// The team, or the player's team.
    pub team: Team,
    /// The player's `player_id`, or else his name. A team's own row has neither.
    pub player: Option<String>,
    /// Each of [`Start::BOX_SCORE_COLUMNS`] that the row has a value in.
    pub values: Vec<(&'static str, i32)>,
    /// Where the file has it.
    pub line: Line,
}

const LABELS: [&str; 6] =
    ["team", "player_id", "player_name", "player_display_name", "player", "name"];

/// Reads a box score. Only `team` is required.
///
/// # Errors
///
/// Beside unreadable files and values: no column of statistics, and a row given twice.
pub fn read_box_score(path: impl Into<Source>) -> Result<Vec<BoxScoreRow>, Error> {
    let path = &path.into();
    let mut lines = HashMap::new();
    let names = [&LABELS, Start::BOX_SCORE_COLUMNS].concat();
    Columns::new(&names, 1).read(path, |row| {
        let mut statistics = (LABELS.len()..names.len()).map(Column);
        if !statistics.clone().any(|column| row.has(column)) {
            return Err(Error::file(path, "no column is a statistic, such as rushing_yards or q1"));
        }
        let team = row.required(Column(0), Row::team)?;
        let player = (1..LABELS.len()).find_map(|place| row.owned_name(Column(place)).transpose());
        let player = player.transpose()?;
        if let Some(first) = lines.insert((team, player.clone()), row.line()) {
            let owner = player.unwrap_or_else(|| team.to_string());
            return Err(row.row_error(format!("{owner} is on {first} too")));
        }
        let mut values = Vec::new();
        statistics.try_for_each(|column| {
            let value = row.integer(column, -100_000..=100_000)?;
            values.extend(value.map(|value| (names[column.0], value)));
            Ok(())
        })?;
        Ok(BoxScoreRow { team, player, values, line: row.line() })
    })
}
