//! Snap counts.

use std::path::Path;
use std::sync::Arc;

use worldfan_football::{Position, Team};

use crate::Error;
use crate::rosters::POSITIONS;
use crate::season::{SEASONS, WEEKS};
use crate::table::{self, Names, Row, columns};

/// How much of one game a player was on the field for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct SnapCount {
    /// The year in which the season began.
    pub season: u16,
    /// From 1 to 25.
    pub week: u8,
    /// His team.
    pub team: Team,
    /// Pro Football Reference's id, which rosters call `pfr_id`.
    pub pfr_player_id: Option<Arc<str>>,
    /// His name.
    pub player: Option<Arc<str>>,
    /// `None` for linemen, defenders and punters.
    pub position: Option<Position>,
    /// His snaps on offence, from 0 to 200.
    pub offense_snaps: Option<u8>,
    /// The larger of `offense_pct` and `defense_pct`, from 0 to 100.
    pub percent: Option<u8>,
}

columns! {
    required: season week team player position offense_snaps;
    optional: pfr_player_id offense_pct defense_pct;
}

/// Reads snap counts, in file order.
///
/// # Errors
///
/// If the file, a required column or a value cannot be read.
pub fn read_snap_counts(path: impl AsRef<Path>) -> Result<Vec<SnapCount>, Error> {
    let mut names = Names::default();
    table::read(path.as_ref(), |row| {
        let percent = |column| {
            let share = row.number(column, 0.0..=2.0)?;
            Ok::<_, Error>(share.map(|share| (100.0 * share.min(1.0)).round() as u8))
        };
        Ok(SnapCount {
            season: row.required(Col::season, |row, column| row.integer(column, SEASONS))?,
            week: row.required(Col::week, |row, column| row.integer(column, WEEKS))?,
            team: row.required(Col::team, Row::team)?,
            pfr_player_id: row.shared(Col::pfr_player_id, &mut names)?,
            player: row.shared(Col::player, &mut names)?,
            position: row.word_or(Col::position, POSITIONS, None)?.flatten(),
            offense_snaps: row.integer(Col::offense_snaps, 0..=200)?,
            percent: percent(Col::offense_pct)?.max(percent(Col::defense_pct)?),
        })
    })
}
