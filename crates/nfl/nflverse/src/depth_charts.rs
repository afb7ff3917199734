//! Depth charts: weekly up to 2024, and daily since.

use std::path::Path;
use std::sync::Arc;

use worldfan_football::Team;

use crate::season::{SEASONS, WEEKS};
use crate::table::{self, Names, Row, columns};
use crate::{Error, Timestamp};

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
    /// His id, which the newest signings can lack.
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
///
/// # Errors
///
/// If the file, a column that its layout requires or a value cannot be read.
pub fn read_depth_charts(path: impl AsRef<Path>) -> Result<Vec<DepthEntry>, Error> {
    let mut names = Names::default();
    table::read(path.as_ref(), |row| {
        if row.has(Col::pos_rank) || row.has(Col::pos_abb) {
            read_daily(row, &mut names)
        } else {
            read_weekly(row, &mut names)
        }
    })
}

fn read_daily(row: &Row<Col>, names: &mut Names) -> Result<DepthEntry, Error> {
    row.expect_columns(&[Col::dt, Col::team, Col::pos_abb, Col::pos_rank])?;
    let dt = row.required(Col::dt, Row::timestamp)?;
    Ok(DepthEntry {
        season: dt.date().year() - u16::from(dt.date().month() < 3),
        week: None,
        dt: Some(dt),
        team: row.required(Col::team, Row::team)?,
        role: role(row, Col::pos_abb)?,
        rank: row.required(Col::pos_rank, |row, column| row.integer(column, 1..=99))?,
        gsis_id: row.shared(Col::gsis_id, names)?,
        full_name: row.shared(Col::player_name, names)?,
    })
}

fn read_weekly(row: &Row<Col>, names: &mut Names) -> Result<DepthEntry, Error> {
    let club = if row.has(Col::team) { Col::team } else { Col::club_code };
    row.expect_columns(&[Col::season, Col::week, club, Col::depth_team, Col::depth_position])?;
    let is_offence = row.word_or(Col::formation, &[("Offense", true)], false)? == Some(true);
    // Clubs name their slots freely ("LWR", "F", or nothing), so the position stands in.
    let role = match role(row, Col::depth_position)? {
        Role::Other if is_offence => role(row, Col::position)?,
        role => role,
    };
    Ok(DepthEntry {
        season: row.required(Col::season, |row, column| row.integer(column, SEASONS))?,
        week: row.integer(Col::week, 0..=*WEEKS.end())?,
        dt: None,
        team: row.required(club, Row::team)?,
        role,
        rank: row.required(Col::depth_team, |row, column| row.integer(column, 1..=99))?,
        gsis_id: row.shared(Col::gsis_id, names)?,
        full_name: row.shared(Col::full_name, names)?,
    })
}

fn role(row: &Row<Col>, column: Col) -> Result<Role, Error> {
    Ok(row.word_or(column, ROLES, Role::Other)?.unwrap_or(Role::Other))
}
