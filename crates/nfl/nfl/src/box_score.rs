//! Teams' and players' mean statistics.
#![expect(missing_docs, reason = "the fields are those of `--json`, which the manual describes")]

use std::collections::BTreeMap;

use serde::Serialize;
use worldfan_analysis::RosterPlayer;
use worldfan_core::Summary;
use worldfan_football::{League, Team};

/// The mean of each column of a stored table's row, by the column's name.
pub type Means = BTreeMap<String, f64>;

/// A team's mean box score.
#[derive(Debug, Serialize)]
pub struct TeamLine {
    pub team: Team,
    #[serde(flatten)]
    pub means: Means,
}

/// A player's mean box score.
#[derive(Debug, Serialize)]
pub struct PlayerLine {
    #[serde(flatten)]
    pub player: RosterPlayer,
    #[serde(flatten)]
    pub means: Means,
}

/// The teams' players. For the away and home teams, these are the rows of the `players` table.
pub(crate) fn roster(league: &League, teams: impl IntoIterator<Item = Team>) -> Vec<RosterPlayer> {
    let players_of =
        |team| league.club(team).players().iter().map(move |it| RosterPlayer::new(team, it));
    teams.into_iter().flat_map(players_of).collect()
}

/// The means of one row of a summary's table.
pub fn means(summary: &Summary, table: &str, row: usize) -> Means {
    let columns = summary.layout().table(table).into_iter().flat_map(|table| table.columns());
    let mean = |name: &str| Some((name.into(), summary.mean(table, row, name)?));
    columns.filter_map(|column| mean(column.name())).collect()
}
