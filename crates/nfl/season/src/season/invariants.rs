//! What every world of a season shares.

use worldfan_football::VectorPath;
use worldfan_league::{Player, Team};

use super::calendar::Calendar;
use super::columns::Outputs;
use super::strengths::Deviations;
use crate::Format;

/// A schedule, its results so far and a league, ready to be played to the draft in any world.
///
/// ```
/// use worldfan_core::{RunSeed, WorldRange};
/// use worldfan_football::{League, Team};
/// use worldfan_season::Season;
///
/// let league = League::bundled();
/// let season = Season::builder(&league).build()?;
/// let odds = season.odds(RunSeed::new(0), WorldRange::first(100));
///
/// let berths: u64 = Team::all().map(|team| odds.team(team).playoffs()).sum();
/// assert_eq!(berths, 14 * 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Season<'a> {
    pub(super) name: String,
    pub(super) format: Format,
    pub(super) calendar: Calendar<'a>,
    pub(super) deviations: Deviations,
    pub(super) outputs: Outputs,
    pub(super) players: Vec<(Team, &'a Player)>,
    pub(super) path: Option<VectorPath>,
}

impl<'a> Season<'a> {
    /// The shape of its playoffs.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Everyone whom it keeps totals of, if it keeps players: team by team, the league's players
    /// and then those who come in for some weeks.
    pub fn players(&self) -> &[(Team, &'a Player)] {
        &self.players
    }

    /// This season, whose new contexts play blocks by `path` and not by the widest. Results are the
    /// same, so it serves to test and time each path.
    #[must_use]
    pub fn by_path(self, path: VectorPath) -> Self {
        Self { path: Some(path), ..self }
    }
}
