//! The games of a run, and the rows that each is stored in.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;
use worldfan_core::Table;
use worldfan_league::{Fixture, Side, Start, Team};
use worldfan_run::{RunError, StoredRun};

use crate::OpenError;
use crate::past::Past;
use crate::tables::{label, texts};

/// What is read of a season's `games`, to learn which row holds which game.
const GAME_COLUMNS: [&str; 5] = ["game_id", "game_type", "away_team", "home_team", "simulated"];

/// A fixture, and where a run keeps its worlds.
#[derive(Debug)]
pub(crate) struct StoredGame {
    /// Only its id, week, teams and `is_playoff` are read. A game on no schedule is in week 0.
    pub(crate) fixture: Fixture,
    /// What came before, if its worlds start from a state.
    pub(crate) past: Option<Past>,
    pub(crate) matchup: String,
    pub(crate) kind: Kind,
    /// Its rows of `players`, the away team's first.
    pub(crate) player_rows: Range<usize>,
}

#[derive(Debug)]
pub(crate) enum Kind {
    /// Every world simulates it.
    Simulated(Row),
    /// A season's real result, in this row of `games`.
    Real(usize),
    /// A playoff pairing that a world may bring: its position among the ids, and the rows whose
    /// game differs from world to world.
    Possible(i64, Arc<[Row]>),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Row {
    pub(crate) games: usize,
    /// The away team's row in `teams`. The home team's is the next.
    pub(crate) teams: usize,
}

impl StoredGame {
    pub(crate) fn id(&self) -> &str {
        &self.fixture.game_id
    }

    /// The away team and the home team.
    pub(crate) fn teams(&self) -> [Team; 2] {
        [self.fixture.away, self.fixture.home]
    }

    pub(crate) fn side(&self, team: Team) -> Side {
        if team == self.fixture.home { Side::Home } else { Side::Away }
    }

    /// Its week, unless it is on no schedule.
    pub(crate) fn week(&self) -> Option<u8> {
        Some(self.fixture.week).filter(|&week| week > 0)
    }
}

/// The year of an id such as `2026_01_DEN_KC`.
pub(crate) fn season_of(id: &str) -> Option<u16> {
    id.split_once('_').filter(|(year, _)| year.len() == 4)?.0.parse().ok()
}

pub(crate) fn list(stored: &StoredRun, is_season: bool) -> Result<Vec<StoredGame>, OpenError> {
    let inputs = stored.inputs()["games"].as_array().into_iter().flatten();
    let inputs: HashMap<_, _> =
        inputs.filter_map(|it| Some((it["game_id"].as_str()?, it))).collect();
    let mut games = Vec::new();
    for matchup in stored.matchups() {
        let layout = stored.layout(matchup)?;
        let table = layout.table("games").ok_or_else(|| OpenError::Games("no table".into()))?;
        let rows = if is_season {
            season_rows(stored, matchup, table)?
        } else {
            let team = |name| label(table, name).first().map_or("", String::as_str);
            vec![(
                matchup,
                Some(["away_team", "home_team"].map(team)),
                Kind::Simulated(Row::default()),
            )]
        };
        let mut player_rows =
            layout.table("players").map(|it| rows_by_game(it, matchup)).unwrap_or_default();
        for (id, codes, kind) in rows {
            // A pairing that no schedule lists is named by its week and teams.
            let parts: Vec<_> = id.split('_').collect();
            let input = |field: &str| inputs.get(id)?.get(field).filter(|it| !it.is_null());
            let team = |side: usize, field: &str| {
                let code = codes.map(|it| it[side]).or_else(|| input(field)?.as_str());
                let team = code.or(parts.get(2 + side).copied()).and_then(|it| it.parse().ok());
                team.ok_or_else(|| OpenError::Games(format!("{id:?} lacks two teams")))
            };
            let week = input("week").and_then(|it| u8::deserialize(it).ok());
            let week = week.or_else(|| parts.get(1)?.parse().ok()).unwrap_or(0);
            let mut fixture = Fixture::new(id, week, team(0, "away_team")?, team(1, "home_team")?);
            fixture.is_playoff = input("playoff").is_some_and(|it| *it == true);
            let past = input("state").map(Start::deserialize).transpose();
            let past = past.map_err(|cause| OpenError::Games(format!("{id}'s state: {cause}")))?;
            let past = past.and_then(Past::new);
            let player_rows = player_rows.remove(id).unwrap_or_default();
            games.push(StoredGame { fixture, past, matchup: matchup.into(), kind, player_rows });
        }
    }
    Ok(games)
}

/// A game's id, its teams' codes if its row has them, and its kind.
type Listing<'a> = (&'a str, Option<[&'a str; 2]>, Kind);

fn season_rows<'a>(
    stored: &StoredRun,
    matchup: &str,
    table: &'a Table,
) -> Result<Vec<Listing<'a>>, RunError> {
    let (mut all, mut playoff_rows, mut teams) = (Vec::new(), Vec::new(), 0);
    let world = first_world(stored, matchup, table)?;
    for (games, values) in world.chunks_exact(GAME_COLUMNS.len()).enumerate() {
        let text = |at: usize| texts(table, GAME_COLUMNS[at]).get(values[at] as usize);
        let [id, game_type, away, home] =
            [0, 1, 2, 3].map(|at| text(at).map_or("", String::as_str));
        let (row, is_simulated) = (Row { games, teams }, values[4] == 1);
        teams += 2 * usize::from(is_simulated);
        match is_simulated {
            true if game_type != "REG" => playoff_rows.push(row),
            true => all.push((id, Some([away, home]), Kind::Simulated(row))),
            false => all.push((id, Some([away, home]), Kind::Real(games))),
        }
    }
    let playoff_rows: Arc<[Row]> = playoff_rows.into();
    let ids = (0..).zip(texts(table, "game_id")).skip(all.len());
    all.extend(ids.map(|(at, id)| (id.as_str(), None, Kind::Possible(at, playoff_rows.clone()))));
    Ok(all)
}

/// The [`GAME_COLUMNS`] of each row in turn.
fn first_world(stored: &StoredRun, matchup: &str, table: &Table) -> Result<Vec<i32>, RunError> {
    let (mut scan, mut values) = (stored.scan(), Vec::new());
    let cells = (0..table.rows()).flat_map(|row| GAME_COLUMNS.map(|column| (row, column)));
    let picks = cells.map(|(row, column)| scan.pick(matchup, "games", row, column));
    let picks: Vec<_> = picks.collect::<Result<_, _>>()?;
    // A failure with no error stops the scan after one chunk.
    let ending = scan.each(|chunk| {
        values.extend(picks.iter().map(|&pick| chunk.values(pick)[0]));
        Err(None)
    });
    ending.err().flatten().map_or(Ok(values), Err)
}

/// A season labels its players' rows by game, and any other matchup is one game.
fn rows_by_game<'a>(players: &'a Table, matchup: &'a str) -> HashMap<&'a str, Range<usize>> {
    let mut games = HashMap::from([(matchup, 0..players.rows())]);
    for (row, id) in label(players, "game_id").iter().enumerate() {
        games.entry(id).or_insert(row..row).end = row + 1;
    }
    games
}
