//! Weekly rosters.

use std::sync::Arc;

use worldfan_league::{Position, Team};

use crate::table::{Names, Row, WEEKS, columns};
use crate::{Error, Source};

/// A player's standing with a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RosterStatus {
    /// `ACT`, or no status: on the active roster.
    Active,
    /// `INA`: on the active roster, and left out on the day of the game.
    Inactive,
    /// `DEV`: on the practice squad.
    PracticeSquad,
    /// Any other code: on a reserve list, or suspended.
    Unavailable,
    /// Released, traded or retired.
    Gone,
}

/// The list that an unavailable player is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ReserveList {
    /// Injured reserve, or a reserve list that is not named.
    Injured,
    /// Injured reserve, from which he has been designated to return.
    DesignatedToReturn,
    /// Physically unable to perform, or a non-football injury or illness.
    UnableToPerform,
    /// Suspended for some games.
    Suspended,
    /// Any other, such as the exempt list.
    Other,
}

/// A player on a team's roster in one week.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct RosterEntry {
    /// The year in which the season began.
    pub season: u16,
    /// From 1 to 25, or 0 before the season.
    pub week: u8,
    /// The player's team.
    pub team: Team,
    /// The player's id, which the newest signings can lack.
    pub gsis_id: Option<Arc<str>>,
    /// The player's name.
    pub full_name: Option<Arc<str>>,
    /// `None` for linemen, defenders and punters.
    pub position: Option<Position>,
    /// The player's standing.
    pub status: RosterStatus,
    /// Pro Football Reference's id, which snap counts go by.
    pub pfr_id: Option<Arc<str>>,
    /// The player's seasons before this one.
    pub years_exp: Option<i8>,
    /// The player's place in the draft, if he was drafted.
    pub draft_number: Option<u16>,
    /// His list, if he is unavailable. For anyone else it is `Other`.
    pub list: ReserveList,
}

columns! {
    required: season week team gsis_id position status;
    optional: full_name pfr_id years_exp draft_number status_description_abbr;
}

pub(crate) const POSITIONS: &[(&str, Option<Position>)] = &[
    ("QB", Some(Position::Quarterback)),
    ("RB", Some(Position::RunningBack)),
    ("HB", Some(Position::RunningBack)),
    ("FB", Some(Position::RunningBack)),
    ("WR", Some(Position::WideReceiver)),
    ("TE", Some(Position::TightEnd)),
    ("K", Some(Position::Kicker)),
    ("PK", Some(Position::Kicker)),
];

const STATUSES: &[(&str, RosterStatus)] = &[
    ("ACT", RosterStatus::Active),
    ("Active", RosterStatus::Active),
    ("INA", RosterStatus::Inactive),
    ("Inactive", RosterStatus::Inactive),
    ("DEV", RosterStatus::PracticeSquad),
    ("CUT", RosterStatus::Gone),
    ("RET", RosterStatus::Gone),
    ("TRC", RosterStatus::Gone),
    ("TRD", RosterStatus::Gone),
    ("TRT", RosterStatus::Gone),
    ("UFA", RosterStatus::Gone),
];

/// The league's codes of `status_description_abbr`, and then those of `status`.
const LISTS: &[(&str, ReserveList)] = &[
    ("R01", ReserveList::Injured),
    ("R48", ReserveList::DesignatedToReturn),
    ("R04", ReserveList::UnableToPerform),
    ("R05", ReserveList::UnableToPerform),
    ("R33", ReserveList::Suspended),
    ("R40", ReserveList::Suspended),
    ("RES", ReserveList::Injured),
    ("PUP", ReserveList::UnableToPerform),
    ("RSN", ReserveList::UnableToPerform),
    ("SUS", ReserveList::Suspended),
];

/// Reads weekly rosters, in file order.
pub fn read_rosters(path: impl Into<Source>) -> Result<Vec<RosterEntry>, Error> {
    let mut names = Names::default();
    COLUMNS.read(&path.into(), |row| {
        let status = row.word_or(col::status, STATUSES, RosterStatus::Unavailable)?;
        let list = |column| row.word_or(column, LISTS, ReserveList::Other);
        let list = match status {
            Some(RosterStatus::Unavailable) => {
                list(col::status_description_abbr)?.or(list(col::status)?)
            }
            _ => None,
        };
        Ok(RosterEntry {
            season: row.required(col::season, Row::season)?,
            week: row.required(col::week, |row, column| row.integer(column, 0..=*WEEKS.end()))?,
            team: row.required(col::team, Row::team)?,
            gsis_id: row.shared(col::gsis_id, &mut names)?,
            full_name: row.shared(col::full_name, &mut names)?,
            position: row.word_or(col::position, POSITIONS, None)?.flatten(),
            status: status.unwrap_or(RosterStatus::Active),
            pfr_id: row.shared(col::pfr_id, &mut names)?,
            years_exp: row.integer(col::years_exp, -99..=99)?,
            draft_number: row.integer(col::draft_number, 0..=999)?,
            list: list.unwrap_or(ReserveList::Other),
        })
    })
}
