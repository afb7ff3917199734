//! Snap counts.

use std::sync::Arc;

use worldfan_league::{Position, Team};

use crate::rosters::POSITIONS;
use crate::table::{Names, Row, columns};
use crate::{Error, Source};

/// How much of one game a player was on the field for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct SnapCount {
    /// The year in which the season began.
    pub season: u16,
    /// From 1 to 25.
    pub week: u8,
    /// The player's team.
    pub team: Team,
    /// Pro Football Reference's id, which rosters call `pfr_id`.
    pub pfr_player_id: Option<Arc<str>>,
    /// The player's name.
    pub player: Option<Arc<str>>,
    /// `None` for linemen, defenders and punters.
    pub position: Option<Position>,
    /// The player's snaps on offence, from 0 to 200.
    pub offense_snaps: Option<u8>,
    /// The larger of `offense_pct` and `defense_pct`, from 0 to 100.
    pub percent: Option<u8>,
}

columns! {
    required: season week team player position offense_snaps;
    optional: pfr_player_id offense_pct defense_pct;
}

/// Reads snap counts, in file order.
pub fn read_snap_counts(path: impl Into<Source>) -> Result<Vec<SnapCount>, Error> {
    let mut names = Names::default();
    COLUMNS.read(&path.into(), |row| {
        let percent = |column| {
            let share = row.number(column, 0.0..=2.0)?;
            Ok::<_, Error>(share.map(|share| (100.0 * share.min(1.0)).round() as u8))
        };
        Ok(SnapCount {
            season: row.required(col::season, Row::season)?,
            week: row.required(col::week, Row::week)?,
            team: row.required(col::team, Row::team)?,
            pfr_player_id: row.shared(col::pfr_player_id, &mut names)?,
            player: row.shared(col::player, &mut names)?,
            position: row.word_or(col::position, POSITIONS, None)?.flatten(),
            offense_snaps: row.integer(col::offense_snaps, 0..=200)?,
            percent: percent(col::offense_pct)?.max(percent(col::defense_pct)?),
        })
    })
}
