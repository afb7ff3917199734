//! The box score of a game so far.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use worldfan_football::{Start, Team};

use crate::table::{self, Column, Row};
use crate::{Error, Line};

/// A player's statistics, or a team's own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoxScoreRow {
    /// The team, or the player's team.
    pub team: Team,
    /// His `player_id`, or else his name. A team's own row has neither.
    pub player: Option<String>,
    /// Each of [`Start::BOX_SCORE_COLUMNS`] that the row has a value in.
    pub values: Vec<(&'static str, i32)>,
    /// Where the file has it.
    pub line: Line,
}

const LABELS: [&str; 6] =
    ["team", "player_id", "player_name", "player_display_name", "player", "name"];

/// A place among the labels and then the statistics.
#[derive(Clone, Copy)]
struct Col(usize);

impl Column for Col {
    const NAMES: &'static [&'static str] = &{
        let mut names = [""; LABELS.len() + Start::BOX_SCORE_COLUMNS.len()];
        let (labels, statistics) = names.split_at_mut(LABELS.len());
        labels.copy_from_slice(&LABELS);
        statistics.copy_from_slice(Start::BOX_SCORE_COLUMNS);
        names
    };
    const REQUIRED_COUNT: usize = 1;

    fn index(self) -> usize {
        self.0
    }
}

/// Reads a box score. Only `team` is required.
///
/// # Errors
///
/// Beside unreadable files and values: no column of statistics, and a row given twice.
pub fn read_box_score(path: impl AsRef<Path>) -> Result<Vec<BoxScoreRow>, Error> {
    let path = path.as_ref();
    let mut lines = HashMap::new();
    table::read(path, |row| {
        let mut statistics = (LABELS.len()..Col::NAMES.len()).map(Col);
        if !statistics.clone().any(|column| row.has(column)) {
            return Err(Error::file(path, "no column is a statistic, such as rushing_yards or q1"));
        }
        let team = row.required(Col(0), Row::team)?;
        let player = (1..LABELS.len()).find_map(|place| row.name(Col(place)).transpose());
        let player = player.transpose()?.map(Cow::into_owned);
        if let Some(first) = lines.insert((team, player.clone()), row.line()) {
            let owner = player.unwrap_or_else(|| team.to_string());
            return Err(Error::row(path, row.line(), format!("{owner} is on {first} too")));
        }
        let mut values = Vec::new();
        statistics.try_for_each(|column| {
            let value = row.integer(column, -100_000..=100_000)?;
            values.extend(value.map(|value| (Col::NAMES[column.0], value)));
            Ok(())
        })?;
        Ok(BoxScoreRow { team, player, values, line: row.line() })
    })
}
