//! Depth charts: weekly up to 2024, and daily since.

use std::sync::Arc;

use worldfan_league::Team;

use crate::table::{Column, Names, Row, WEEKS, columns};
use crate::{Error, Source, Timestamp};

/// A job on a depth chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// QB.
    Quarterback,
    /// RB or HB.
    RunningBack,
    /// FB.
    Fullback,
    /// WR.
    WideReceiver,
    /// TE.
    TightEnd,
    /// K or PK.
    Kicker,
    /// KR or KOR.
    KickReturner,
    /// PR.
    PuntReturner,
    /// A job on the line, on defence or elsewhere on special teams.
    Other,
}

/// One player's place in one job on one chart.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct DepthEntry {
    /// The year in which the season began. For daily charts a season runs from March.
    pub season: u16,
    /// The week of a weekly chart. The one from the week before the Super Bowl has none.
    pub week: Option<u8>,
    /// When a daily chart was taken.
    pub dt: Option<Timestamp>,
    /// `team`, or `club_code`.
    pub team: Team,
    /// The job.
    pub role: Role,
    /// `pos_rank`, or `depth_team`, from 1. Weekly charts give each starting receiver a 1.
    pub rank: u8,
    /// The player's id, which the newest signings can lack.
    pub gsis_id: Option<Arc<str>>,
    /// `full_name`, or `player_name`.
    pub full_name: Option<Arc<str>>,
}

columns! {
    required: gsis_id;
    optional: season week club_code depth_team formation position depth_position full_name
        dt team pos_abb pos_rank player_name;
}

const ROLES: &[(&str, Role)] = &[
    ("QB", Role::Quarterback),
    ("RB", Role::RunningBack),
    ("HB", Role::RunningBack),
    ("FB", Role::Fullback),
    ("WR", Role::WideReceiver),
    ("TE", Role::TightEnd),
    ("K", Role::Kicker),
    ("PK", Role::Kicker),
    ("KR", Role::KickReturner),
    ("KOR", Role::KickReturner),
    ("PR", Role::PuntReturner),
];

/// Reads depth charts in either of nflverse's layouts, in file order.
pub fn read_depth_charts(path: impl Into<Source>) -> Result<Vec<DepthEntry>, Error> {
    let mut names = Names::default();
    COLUMNS.read(&path.into(), |row| {
        // Seasons that were joined into one table have the columns of both.
        let is_weekly = row.text(col::depth_team)?.is_some() && row.timestamp(col::dt)?.is_none();
        if !is_weekly && (row.has(col::pos_rank) || row.has(col::pos_abb)) {
            read_daily(row, &mut names)
        } else {
            read_weekly(row, &mut names)
        }
    })
}

fn read_daily(row: &Row, names: &mut Names) -> Result<DepthEntry, Error> {
    row.expect_columns(&[col::dt, col::team, col::pos_abb, col::pos_rank])?;
    let dt = row.required(col::dt, Row::timestamp)?;
    Ok(DepthEntry {
        season: dt.date().season(),
        week: None,
        dt: Some(dt),
        team: row.required(col::team, Row::team)?,
        role: role(row, col::pos_abb)?,
        rank: row.required(col::pos_rank, |row, column| row.integer(column, 1..=99))?,
        gsis_id: row.shared(col::gsis_id, names)?,
        full_name: row.shared(col::player_name, names)?,
    })
}

fn read_weekly(row: &Row, names: &mut Names) -> Result<DepthEntry, Error> {
    let has_team = row.text(col::team)?.is_some() || row.text(col::club_code)?.is_none();
    let club = if row.has(col::team) && has_team { col::team } else { col::club_code };
    row.expect_columns(&[col::season, col::week, club, col::depth_team, col::depth_position])?;
    let is_offence = row.word_or(col::formation, &[("Offense", true)], false)? == Some(true);
    // Clubs name their slots freely ("LWR", "F", or nothing), so the position stands in.
    let role = match role(row, col::depth_position)? {
        Role::Other if is_offence => role(row, col::position)?,
        role => role,
    };
    Ok(DepthEntry {
        season: row.required(col::season, Row::season)?,
        week: row.integer(col::week, 0..=*WEEKS.end())?,
        dt: None,
        team: row.required(club, Row::team)?,
        role,
        rank: row.required(col::depth_team, |row, column| row.integer(column, 1..=99))?,
        gsis_id: row.shared(col::gsis_id, names)?,
        full_name: row.shared(col::full_name, names)?,
    })
}

fn role(row: &Row, column: Column) -> Result<Role, Error> {
    Ok(row.word_or(column, ROLES, Role::Other)?.unwrap_or(Role::Other))
}
