//! Teams' and players' mean statistics.
#![expect(missing_docs, reason = "the fields are those of `--json`, which the manual describes")]

use std::collections::BTreeMap;

use serde::Serialize;
use worldfan_core::Summary;
use worldfan_football::{League, Player, Team};

/// The mean of each column of a stored table's row, by the column's name.
pub type Means = BTreeMap<String, f64>;

/// A row of `roster.csv`.
#[derive(Debug, PartialEq, Serialize)]
pub struct RosterRow {
    pub player_id: String,
    pub player_name: String,
    pub team: Team,
    pub position: &'static str,
}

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
    pub player: RosterRow,
    #[serde(flatten)]
    pub means: Means,
}

/// The teams' players. For the away and home teams, these are the rows of the `players` table.
pub(crate) fn roster(league: &League, teams: impl IntoIterator<Item = Team>) -> Vec<RosterRow> {
    let players_of = |team| {
        league.club(team).players().iter().map(move |player| RosterRow {
            player_id: player.id().into(),
            player_name: player.name().into(),
            team,
            position: player.position().code(),
        })
    };
    teams.into_iter().flat_map(players_of).collect()
}

/// Every team's players and reserves.
pub(crate) fn everyone(league: &League) -> impl Iterator<Item = (Team, &Player)> {
    Team::all().flat_map(|team| {
        let club = league.club(team);
        club.players().iter().chain(club.reserves()).map(move |player| (team, player))
    })
}

/// The means of one row of a summary's table.
pub fn means(summary: &Summary, table: &str, row: usize) -> Means {
    let columns = summary.layout().table(table).into_iter().flat_map(|table| table.columns());
    let mean = |name: &str| Some((name.into(), summary.mean(table, row, name)?));
    columns.filter_map(|column| mean(column.name())).collect()
}
