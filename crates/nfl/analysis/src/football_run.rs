//! A stored run of games or seasons, and who is in it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use worldfan_football::{League, Team};
use worldfan_nflverse::{Named, spreadsheet};
use worldfan_run::{RunError, StoredRun};

const GAME_MODEL: &str = "football";
const SEASON_MODEL: &str = "football-season";
const ROSTER_ATTACHMENT: &str = "roster.csv";
const LEAGUE_ATTACHMENT: &str = "run.league";

/// A run that `worldfan game`, `slate` or `season` stored.
#[derive(Debug)]
pub struct FootballRun {
    stored: StoredRun,
    roster: Vec<RosterPlayer>,
    others: OnceLock<Vec<(RosterPlayer, bool)>>,
    /// Held only so that dropping the run deletes it.
    _temporary_folder: Option<TempDir>,
}

/// A row of a run's `roster.csv`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RosterPlayer {
    /// As in the `players` table.
    pub player_id: String,
    /// His full name.
    pub player_name: String,
    /// His team.
    pub team: Team,
    /// Such as `QB`.
    pub position: String,
}

/// Why a folder cannot be opened as a football run. Each message is complete in itself.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what its fields are")]
pub enum OpenError {
    #[error(transparent)]
    Run(#[from] RunError),
    #[error("{} holds worlds of the model {model:?}, and not of football", path.display())]
    #[non_exhaustive]
    OtherModel { path: PathBuf, model: String },
    #[error("{} is one shard of a run: merge the shards first", .0.display())]
    Shard(PathBuf),
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Roster { path: PathBuf, cause: String },
    #[error("a temporary folder could not be made for the worlds: {0}")]
    TemporaryFolder(std::io::Error),
}

impl FootballRun {
    /// Reads and checks the manifest and the roster.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, OpenError> {
        let (folder, stored) = (folder.as_ref(), StoredRun::open(&folder)?);
        if ![GAME_MODEL, SEASON_MODEL].contains(&stored.model()) {
            return Err(OpenError::OtherModel {
                path: folder.into(),
                model: stored.model().into(),
            });
        }
        if stored.shard().is_some() {
            return Err(OpenError::Shard(folder.into()));
        }
        let roster = read_roster(&stored.attachment(ROSTER_ATTACHMENT)?).map_err(|cause| {
            OpenError::Roster { path: folder.join(ROSTER_ATTACHMENT), cause: cause.to_string() }
        })?;
        Ok(Self { stored, roster, others: OnceLock::new(), _temporary_folder: None })
    }

    /// Opens worlds that are wanted only for now, and returns them with what `play` returned.
    ///
    /// `play` stores a run in the folder that it is given. That is a new one in the system's
    /// temporary folder, so memory does not grow with the worlds, and it is deleted when the run is
    /// dropped or `play` fails.
    pub fn temporary<T, E: From<OpenError>>(
        play: impl FnOnce(&Path) -> Result<T, E>,
    ) -> Result<(Self, T), E> {
        let folder = TempDir::with_prefix("worldfan-").map_err(OpenError::TemporaryFolder)?;
        let played = play(folder.path())?;
        let run = Self::open(folder.path())?;
        Ok((Self { _temporary_folder: Some(folder), ..run }, played))
    }

    /// The folder's tables and attachments.
    pub fn stored(&self) -> &StoredRun {
        &self.stored
    }

    /// Whether its one matchup is a season. If not, each matchup is a game.
    pub fn is_season(&self) -> bool {
        self.stored.model() == SEASON_MODEL
    }

    /// Everyone who plays in it.
    pub fn roster(&self) -> &[RosterPlayer] {
        &self.roster
    }

    /// Why its players must not be shown or priced, if they are another season's.
    pub fn players_withheld(&self) -> Option<&str> {
        self.stored.inputs()["players_withheld"].as_str()
    }

    /// The rest of its league's players, and whether each is out. A run that has no league of a
    /// format that this release reads has none.
    pub(crate) fn others(&self) -> Result<&[(RosterPlayer, bool)], RunError> {
        if self.others.get().is_none()
            && self.stored.attachments().any(|it| it == LEAGUE_ATTACHMENT)
            && let Ok(league) = League::from_bytes(&self.stored.attachment(LEAGUE_ATTACHMENT)?)
        {
            self.others.get_or_init(|| others(&league, &self.roster));
        }
        Ok(self.others.get().map_or(&[], Vec::as_slice))
    }
}

fn others(league: &League, roster: &[RosterPlayer]) -> Vec<(RosterPlayer, bool)> {
    let mut seen: HashSet<&str> = roster.iter().map(|it| it.player_id.as_str()).collect();
    let everyone = Team::all().flat_map(|team| {
        let club = league.club(team);
        club.players().iter().chain(club.reserves()).map(move |player| (team, player))
    });
    let others = everyone.filter(|(_, player)| seen.insert(player.id())).map(|(team, player)| {
        let (player_id, player_name) = (player.id().into(), player.name().into());
        let position = player.position().code().into();
        (RosterPlayer { player_id, player_name, team, position }, player.is_out)
    });
    others.collect()
}

fn read_roster(bytes: &[u8]) -> Result<Vec<RosterPlayer>, csv::Error> {
    let as_written = |player: RosterPlayer| RosterPlayer {
        player_id: spreadsheet::unguard(&player.player_id).into(),
        player_name: spreadsheet::unguard(&player.player_name).into(),
        ..player
    };
    csv::Reader::from_reader(bytes).deserialize().map(|row| row.map(as_written)).collect()
}

impl OpenError {
    /// Whether the request was at fault. If not, a check or the system failed.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Run(error) => error.is_bad_input(),
            Self::OtherModel { .. } | Self::Shard(_) | Self::Roster { .. } => true,
            Self::TemporaryFolder(_) => false,
        }
    }
}

impl Named for &RosterPlayer {
    fn id(&self) -> &str {
        &self.player_id
    }

    fn name(&self) -> &str {
        &self.player_name
    }

    fn team(&self) -> Team {
        self.team
    }

    fn position(&self) -> &str {
        &self.position
    }
}
