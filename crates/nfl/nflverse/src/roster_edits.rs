//! The table in which a user says who plays, and how much. An injury report is such a table.

mod headings;

use std::borrow::Cow;
use std::ops::RangeInclusive;

use worldfan_league::{Practice, Team};

use crate::injuries::practice;
use crate::table::{Column, Columns, OtherColumns, Row, columns};
use crate::words::is_one_of;
use crate::{Error, Line, Source};

/// What a user says of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditStatus {
    /// He does not play: he is out, doubtful, suspended or on a reserve list.
    Out,
    /// He plays.
    In,
    /// He is the starting quarterback.
    Starter,
    /// He may play.
    Questionable,
    /// He is on an injury report, and is expected to play.
    Probable,
}

/// One row of the table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RosterEdit {
    /// Where it is in its file.
    pub line: Line,
    /// The player's id or name: the first of `player_id`, `player`, `player_name` and `name` that is given.
    pub player: String,
    /// The player's name, where `player` is his id and another column names him.
    pub name: Option<String>,
    /// The player's team.
    pub team: Option<Team>,
    /// Whether his `position` is one that never has the ball in a simulated game: a defender's, a
    /// lineman's, a punter's or a long snapper's.
    pub is_off_the_ball: bool,
    /// Whether he plays.
    pub status: Option<EditStatus>,
    /// What he did in the latest practice.
    pub practice: Practice,
    /// His chance of playing, in hundredths of a percent.
    pub play_chance: Option<u16>,
    /// The player's share of his team's designed runs, in hundredths of a percent.
    pub carry_share: Option<u16>,
    /// The player's share of his team's targets, in hundredths of a percent.
    pub target_share: Option<u16>,
    /// The season in which it holds, if not in any.
    pub season: Option<u16>,
    /// The weeks in which it holds, if not in all: from `week`, or `from_week` and `to_week`.
    pub weeks: Option<RangeInclusive<u8>>,
}

columns! {
    required: ;
    optional: player player_id player_name name team position status report_status carry_share
        target_share play_chance practice_status season week from_week to_week game_type season_type;
}

const PLAYER_COLUMNS: [Column; 4] = [col::player_id, col::player, col::player_name, col::name];
const EDIT_COLUMNS: [Column; 5] =
    [col::status, col::carry_share, col::target_share, col::play_chance, col::report_status];

/// Each status as people write it, in lower case and with letters alone.
const STATUSES: [(EditStatus, &str); 5] = [
    (
        EditStatus::Out,
        "out|o|inactive|ina|doubtful|d|ruledout|outforseason|injuredreserve|ir|irr|irdfr|res|\
         reserve|reserveinjured|pup|pupr|physicallyunabletoperform|reservepup|nfi|nfir|reservenfi|\
         nonfootballinjury|suspended|suspension|susp|sus|sspd|reservesuspended",
    ),
    (EditStatus::In, "in|active"),
    (EditStatus::Starter, "starter|starting"),
    (EditStatus::Questionable, "questionable|q|gtd|gametimedecision"),
    (EditStatus::Probable, "probable|p|note"),
];

const OFF_THE_BALL: &str = "c|g|t|ol|og|ot|lg|rg|lt|rt|dl|de|dt|nt|edge|lb|ilb|olb|mlb|db|cb|s|fs|\
                            ss|saf|p|ls";

/// Reads a user's roster table or an injury report, in file order.
///
/// # Errors
///
/// If the file or a value cannot be read, it has no column for players or none for what changes, or
/// a column that is not known has a value and may change what a row means.
pub fn read_roster_edits(path: impl Into<Source>) -> Result<Vec<RosterEdit>, Error> {
    let (path, mut unknown) = (&path.into(), None);
    let groups: &[&[_]] = &[&PLAYER_COLUMNS, &EDIT_COLUMNS];
    let columns = Columns { groups, alias: headings::alias, others: OtherColumns::Read, ..COLUMNS };
    columns.read(path, |row| {
        let unknown = unknown.get_or_insert_with(|| headings::unknown(row));
        match unknown.iter().find(|(place, _)| row.text_at(*place).is_some()) {
            Some((place, heading)) => Err(row.row_error(headings::refusal(*place, heading))),
            None => read_edit(row),
        }
    })
}

fn read_edit(row: &Row) -> Result<RosterEdit, Error> {
    let names = PLAYER_COLUMNS.map(|column| row.owned_name(column));
    let names = names.into_iter().collect::<Result<Vec<_>, _>>()?;
    let mut names = names.into_iter().flatten();
    let column = PLAYER_COLUMNS.into_iter().find(|&column| row.has(column)).unwrap_or(col::player);
    let hundredths = |column| Ok(row.share(column)?.map(|share| (share * 1e4).round() as u16));
    let position = row.name(col::position).ok().flatten();
    Ok(RosterEdit {
        line: row.line(),
        player: names.next().ok_or_else(|| row.error(column, "a value is required"))?,
        name: names.next(),
        team: row.team(col::team)?,
        is_off_the_ball: position.is_some_and(|it| is_one_of(&it, OFF_THE_BALL)),
        status: status(row)?,
        practice: practice(row, col::practice_status)?,
        play_chance: hundredths(col::play_chance)?,
        carry_share: hundredths(col::carry_share)?,
        target_share: hundredths(col::target_share)?,
        season: row.season(col::season)?,
        weeks: weeks(row)?,
    })
}

/// A report leaves the status of a player who will play empty.
fn status(row: &Row) -> Result<Option<EditStatus>, Error> {
    let read = |column| {
        let text = row.name(column)?.filter(|text| text.contains(char::is_alphanumeric));
        let known = |text: Cow<str>| {
            // With no chance of his own, a doubtful player is out: 99 in 100 are.
            if is_one_of(&text, "doubtful|d") && row.share(col::play_chance)?.is_some() {
                return Ok(EditStatus::Questionable);
            }
            let found = STATUSES.iter().find(|(_, words)| is_one_of(&text, words));
            found.map(|(status, _)| *status).ok_or_else(|| {
                let known =
                    "out, doubtful, IR, PUP, suspended, questionable, probable, in, starter";
                row.error(column, format!("{text:?} is not one of {known}"))
            })
        };
        text.map(known).transpose()
    };
    match (read(col::status)?, read(col::report_status)?) {
        (Some(own), Some(reported)) if own != reported => {
            Err(row.error(col::status, "the report's status says otherwise; keep one of the two"))
        }
        (own, reported) => {
            Ok(own.or(reported).or(row.has(col::report_status).then_some(EditStatus::Probable)))
        }
    }
}

fn weeks(row: &Row) -> Result<Option<RangeInclusive<u8>>, Error> {
    match (row.week(col::week)?, row.week(col::from_week)?, row.week(col::to_week)?) {
        (None, None, None)
            if row.text(col::game_type)?.or(row.text(col::season_type)?).is_some() =>
        {
            Err(row.error(col::week, "a kind of game does not say when; give the weeks"))
        }
        (None, None, None) => Ok(None),
        (Some(week), None, None) => Ok(Some(week..=week)),
        (Some(_), ..) => Err(row.error(col::week, "give either this, or from_week and to_week")),
        (None, Some(first), Some(last)) if first > last => {
            Err(row.error(col::to_week, format!("{last} is before the from_week, {first}")))
        }
        (None, first, last) => Ok(Some(first.unwrap_or(0)..=last.unwrap_or(u8::MAX))),
    }
}
