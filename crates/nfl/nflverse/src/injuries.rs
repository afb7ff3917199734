//! Injury reports.

use std::sync::Arc;

use worldfan_league::{Practice, Team};

use crate::table::{Column, Names, Row, columns};
use crate::words::is_one_of;
use crate::{Error, Source};

/// How likely a team says a player is to miss the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ReportStatus {
    /// He should play. Dropped by the league in 2016.
    Probable,
    /// He may play.
    Questionable,
    /// He is unlikely to play.
    Doubtful,
    /// He will not play.
    Out,
}

/// A player on one week's injury report.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Injury {
    /// The year in which the season began.
    pub season: u16,
    /// From 1 to 25.
    pub week: u8,
    /// The player's team.
    pub team: Team,
    /// The player's id.
    pub gsis_id: Option<Arc<str>>,
    /// The player's name.
    pub full_name: Option<Arc<str>>,
    /// `None` if he is only on the practice report.
    pub report_status: Option<ReportStatus>,
    /// What `practice_status` says of the latest practice.
    pub practice: Practice,
}

columns! {
    required: season week team gsis_id report_status;
    optional: full_name practice_status;
}

const STATUSES: &[(&str, Option<ReportStatus>)] = &[
    ("Out", Some(ReportStatus::Out)),
    ("Doubtful", Some(ReportStatus::Doubtful)),
    ("Questionable", Some(ReportStatus::Questionable)),
    ("Probable", Some(ReportStatus::Probable)),
    ("Note", None),
];

const PRACTICES: [(Practice, &str); 3] = [
    (Practice::Missed, "didnotparticipateinpractice|didnotparticipate|didnotpractice|dnp|out"),
    (
        Practice::Limited,
        "limitedparticipationinpractice|limitedparticipation|limitedpractice|limited|lp|ltd",
    ),
    (Practice::Full, "fullparticipationinpractice|fullparticipation|fullpractice|full|fp"),
];

/// Reports have other remarks there too, such as `Note`.
pub(crate) fn practice(row: &Row, column: Column) -> Result<Practice, Error> {
    let text = row.name(column)?.unwrap_or_default();
    Ok(PRACTICES
        .iter()
        .find(|(_, words)| is_one_of(&text, words))
        .map_or(Practice::Unknown, |it| it.0))
}

/// Reads injury reports, in file order.
pub fn read_injuries(path: impl Into<Source>) -> Result<Vec<Injury>, Error> {
    let mut names = Names::default();
    COLUMNS.read(&path.into(), |row| {
        Ok(Injury {
            season: row.required(col::season, Row::season)?,
            week: row.required(col::week, Row::week)?,
            team: row.required(col::team, Row::team)?,
            gsis_id: row.shared(col::gsis_id, &mut names)?,
            full_name: row.shared(col::full_name, &mut names)?,
            report_status: row.word(col::report_status, STATUSES)?.flatten(),
            practice: practice(row, col::practice_status)?,
        })
    })
}
