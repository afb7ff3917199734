//! A stored run of games or seasons, and who is in it.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use worldfan_core::Table;
use worldfan_league::{LeagueData, Player, Team};
use worldfan_nflverse::{Named, spreadsheet};
use worldfan_run::{RunError, StoredRun};

use crate::OpenError;
use crate::stored_game::{self, StoredGame};
use crate::tables::label;

const GAME_MODEL: &str = "football";
const SEASON_MODEL: &str = "football-season";
const ROSTER_ATTACHMENT: &str = "roster.csv";
const LEAGUE_ATTACHMENT: &str = "run.league";

/// A run that `worldfan game`, `slate` or `season` stored.
#[derive(Debug)]
pub struct FootballRun {
    stored: StoredRun,
    roster: Vec<RosterPlayer>,
    games: OnceLock<Vec<StoredGame>>,
    others: OnceLock<Vec<(RosterPlayer, bool)>>,
    /// Held only so that dropping the run deletes it.
    _temporary_folder: Option<TempDir>,
}

/// A row of a run's `roster.csv`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RosterPlayer {
    /// The player's id in the `players` table.
    pub player_id: String,
    /// The player's full name.
    pub player_name: String,
    /// The player's team.
    pub team: Team,
    /// The player's position, such as `QB`.
    pub position: String,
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
        Ok(Self {
            stored,
            roster,
            games: OnceLock::new(),
            others: OnceLock::new(),
            _temporary_folder: None,
        })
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

    /// Once `flag` is set, whatever reads its worlds ends with [`RunError::Cancelled`].
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { stored: self.stored.cancel_on(flag), ..self }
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

    /// Its games, in the order of its matchups and then of their rows.
    pub(crate) fn games(&self) -> Result<&[StoredGame], OpenError> {
        if let Some(games) = self.games.get() {
            return Ok(games);
        }
        let games = stored_game::list(&self.stored, self.is_season())?;
        Ok(self.games.get_or_init(|| games))
    }

    /// The place in the roster of each row of a table of players.
    pub(crate) fn roster_places(&self, table: &Table) -> Result<Vec<usize>, OpenError> {
        let keys = self.roster.iter().map(|it| (it.team.code(), it.player_id.as_str()));
        let places: HashMap<_, _> = keys.zip(0..).collect();
        let find = |(team, id): (&String, &String)| {
            places.get(&(team.as_str(), id.as_str())).copied().ok_or_else(|| OpenError::Roster {
                path: ROSTER_ATTACHMENT.into(),
                cause: format!("it lacks player {id:?} of {team}, whom the run has"),
            })
        };
        label(table, "team").iter().zip(label(table, "player_id")).map(find).collect()
    }

    /// The rest of its league's players, and whether each is out. A run that has no league of a
    /// format that this release reads has none.
    pub(crate) fn others(&self) -> Result<&[(RosterPlayer, bool)], RunError> {
        if self.others.get().is_none()
            && self.stored.attachments().any(|it| it == LEAGUE_ATTACHMENT)
            && let Ok(league) = LeagueData::from_bytes(&self.stored.attachment(LEAGUE_ATTACHMENT)?)
        {
            self.others.get_or_init(|| others(&league, &self.roster));
        }
        Ok(self.others.get().map_or(&[], Vec::as_slice))
    }
}

pub(crate) fn others(league: &LeagueData, roster: &[RosterPlayer]) -> Vec<(RosterPlayer, bool)> {
    let mut seen: HashSet<&str> = roster.iter().map(|it| it.player_id.as_str()).collect();
    let others = league.everyone().filter(|(_, player)| seen.insert(player.id()));
    others.map(|(team, player)| (RosterPlayer::new(team, player), player.is_out)).collect()
}

impl RosterPlayer {
    /// The row of one of a team's players.
    pub fn new(team: Team, player: &Player) -> Self {
        let (player_id, player_name) = (player.id().into(), player.name().into());
        Self { player_id, player_name, team, position: player.position().code().into() }
    }
}

fn read_roster(bytes: &[u8]) -> Result<Vec<RosterPlayer>, csv::Error> {
    let as_written = |player: RosterPlayer| RosterPlayer {
        player_id: spreadsheet::unguard(&player.player_id).into(),
        player_name: spreadsheet::unguard(&player.player_name).into(),
        ..player
    };
    csv::Reader::from_reader(bytes).deserialize().map(|row| row.map(as_written)).collect()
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
