//! Who can score in a run, and which rows of its tables are theirs.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use worldfan_core::Table;
use worldfan_football::Team;
use worldfan_nflverse::Named;

use super::so_far::{Gaps, SoFar};
use super::{FantasyError, Scoring};
use crate::{FootballRun, RosterPlayer};

/// The position of a team's defence and special teams.
const DEFENCE: &str = "DST";

/// Some games of a run, and the players and defences in them. One who is in several games scores
/// their sum.
#[derive(Debug)]
pub struct Pool<'a> {
    pub(super) run: &'a FootballRun,
    games: Vec<PoolGame>,
    entrants: Vec<Entrant>,
}

/// A game whose players are stored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PoolGame {
    /// Such as `2025_07_TB_DET`.
    pub game_id: String,
    /// Its week, if the run's inputs give it.
    pub week: Option<u8>,
    /// The away team, then the home team.
    pub teams: [Team; 2],
    pub(super) matchup: String,
    /// Each side's row of the `teams` table.
    pub(super) team_rows: [usize; 2],
    /// If its worlds start part of the way through it.
    so_far: Option<SoFar>,
    /// Its rows of the `players` table, each with its place in the run's roster.
    players: Vec<(usize, usize)>,
}

/// A player, or a team's defence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entrant {
    /// As in the `players` table, or such as `KC-DST`.
    pub player_id: String,
    /// His full name, or such as `KC defence`.
    pub player_name: String,
    /// His team.
    pub team: Team,
    /// Such as `QB`, or `DST`.
    pub position: String,
    /// Each game's place in the pool, and his part in it.
    pub(super) appearances: Vec<(usize, Part)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Player { row: usize },
    Defence { side: usize },
}

impl<'a> Pool<'a> {
    /// Every game of `run` that has players. In a season those are the regular-season games that
    /// it simulated.
    pub fn new(run: &'a FootballRun) -> Result<Self, FantasyError> {
        if let Some(cause) = run.stored().inputs()["players_withheld"].as_str() {
            return Err(FantasyError::PlayersWithheld(cause.into()));
        }
        let roster = run.roster().iter().enumerate();
        let roster = roster.map(|(place, it)| ((it.team.code(), it.player_id.as_str()), place));
        let (roster, places) = (roster.collect(), places_in_inputs(run));
        let mut games = Vec::new();
        for matchup in run.stored().matchups() {
            let layout = run.stored().layout(matchup)?;
            let table = layout.table("players").ok_or(FantasyError::NoPlayers)?;
            for (step, (game_id, rows)) in games_in(table, matchup).into_iter().enumerate() {
                let players = players_in(table, rows, &roster)?;
                // A place that the inputs lack reads as null.
                let inputs =
                    &run.stored().inputs()["games"][*places.get(game_id).unwrap_or(&usize::MAX)];
                let so_far = SoFar::read(&inputs["state"])
                    .map_err(|cause| FantasyError::Tables(format!("{game_id}'s state: {cause}")))?;
                games.push(PoolGame {
                    game_id: game_id.into(),
                    week: inputs["week"].as_u64().and_then(|week| week.try_into().ok()),
                    teams: sides(&players, run.roster(), game_id)?,
                    matchup: matchup.into(),
                    team_rows: [2 * step, 2 * step + 1],
                    so_far,
                    players,
                });
            }
        }
        Ok(Self { run, entrants: entrants(run, &games), games })
    }

    /// Keeps only some of the games. Entrants' places change.
    pub fn retain(&mut self, keep: impl FnMut(&PoolGame) -> bool) {
        self.games.retain(keep);
        self.entrants = entrants(self.run, &self.games);
    }

    /// Its games.
    pub fn games(&self) -> &[PoolGame] {
        &self.games
    }

    /// Team by team, the players and then the defence. A lineup names them by their places here.
    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    /// Fails if the entrants at `places` score for something that a game's state left unknown.
    pub(super) fn check_seen(
        &self,
        scoring: &Scoring,
        places: &BTreeSet<usize>,
    ) -> Result<(), FantasyError> {
        for (index, game) in self.games.iter().enumerate() {
            let Some(so_far) = &game.so_far else { continue };
            let (mut gaps, mut unlisted) = (Gaps::new(), Vec::new());
            for entrant in places.iter().map(|&place| &self.entrants[place]) {
                let Some((_, part)) = entrant.appearances.iter().find(|it| it.0 == index) else {
                    continue;
                };
                let side = usize::from(entrant.team == game.teams[1]);
                let formula = match part {
                    Part::Player { .. } => scoring.of_player(&entrant.position),
                    Part::Defence { .. } => &scoring.defence,
                };
                formula.values().for_each(|column| so_far.add_gaps(side, column, &mut gaps));
                if matches!(part, Part::Player { .. }) && so_far.may_lack(side, &entrant.player_id)
                {
                    unlisted.push(entrant.player_name.as_str());
                }
            }
            if let Some(gap) = describe_gaps(game.teams, &gaps, &unlisted) {
                return Err(FantasyError::Unseen { game_id: game.game_id.clone(), gap });
            }
        }
        Ok(())
    }
}

impl Entrant {
    /// How many of the pool's games he is in.
    pub fn games(&self) -> usize {
        self.appearances.len()
    }

    fn player(player: &RosterPlayer) -> Self {
        let RosterPlayer { player_id, player_name, team, position } = player.clone();
        Self { player_id, player_name, team, position, appearances: Vec::new() }
    }

    fn defence(team: Team) -> Self {
        let (player_id, player_name) = (format!("{team}-{DEFENCE}"), format!("{team} defence"));
        Self { player_id, player_name, team, position: DEFENCE.into(), appearances: Vec::new() }
    }
}

impl Named for &Entrant {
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

fn places_in_inputs(run: &FootballRun) -> HashMap<&str, usize> {
    let games = run.stored().inputs()["games"].as_array().into_iter().flatten();
    games.enumerate().filter_map(|(place, game)| Some((game["game_id"].as_str()?, place))).collect()
}

fn describe_gaps(teams: [Team; 2], gaps: &Gaps, unlisted: &[&str]) -> Option<String> {
    let lists = teams.iter().enumerate().filter_map(|(side, team)| {
        let columns: Vec<_> = gaps.iter().filter(|gap| gap.0 == side).map(|gap| gap.1).collect();
        (!columns.is_empty()).then(|| format!("{team}'s {}", columns.join(", ")))
    });
    let mut lists: Vec<_> = lists.collect();
    if !unlisted.is_empty() {
        let names = unlisted.join(", ");
        lists.push(format!("rows for {names}, since passing and receiving yards differ"));
    }
    let advice = "store it again with a --box-score that gives, if only as 0,";
    (!lists.is_empty()).then(|| format!("{advice} {}", lists.join("; and ")))
}

/// A season labels its rows by game, and any other matchup is one game.
fn games_in<'a>(players: &'a Table, matchup: &'a str) -> Vec<(&'a str, Range<usize>)> {
    let Ok(ids) = label(players, "game_id") else { return vec![(matchup, 0..players.rows())] };
    let mut end = 0;
    let games = ids.chunk_by(PartialEq::eq).map(|rows| {
        end += rows.len();
        (rows[0].as_str(), end - rows.len()..end)
    });
    games.collect()
}

fn players_in(
    table: &Table,
    rows: Range<usize>,
    roster: &HashMap<(&str, &str), usize>,
) -> Result<Vec<(usize, usize)>, FantasyError> {
    let (teams, ids) = (label(table, "team")?, label(table, "player_id")?);
    let find = |row: usize| match roster.get(&(teams[row].as_str(), ids[row].as_str())) {
        Some(&place) => Ok((row, place)),
        None => Err(FantasyError::Tables(format!("its roster lacks {:?}", ids[row]))),
    };
    rows.map(find).collect()
}

/// The away team's players come first.
fn sides(
    players: &[(usize, usize)],
    roster: &[RosterPlayer],
    game_id: &str,
) -> Result<[Team; 2], FantasyError> {
    let mut teams: Vec<_> = players.iter().map(|&(_, place)| roster[place].team).collect();
    teams.dedup();
    teams.try_into().map_err(|_| FantasyError::Tables(format!("{game_id:?} lacks two teams")))
}

fn label<'a>(table: &'a Table, name: &str) -> Result<&'a [String], FantasyError> {
    let found = table.labels().iter().find(|label| label.name() == name);
    found.map(|it| it.texts()).ok_or_else(|| FantasyError::Tables(format!("players has no {name}")))
}

fn entrants(run: &FootballRun, games: &[PoolGame]) -> Vec<Entrant> {
    let mut entrants = BTreeMap::new();
    for (index, game) in games.iter().enumerate() {
        for &(row, place) in &game.players {
            let player = &run.roster()[place];
            let entry = entrants.entry((player.team, place));
            let entrant = entry.or_insert_with(|| Entrant::player(player));
            entrant.appearances.push((index, Part::Player { row }));
        }
        for (side, team) in game.teams.into_iter().enumerate() {
            let entry = entrants.entry((team, usize::MAX));
            let entrant = entry.or_insert_with(|| Entrant::defence(team));
            entrant.appearances.push((index, Part::Defence { side }));
        }
    }
    entrants.into_values().collect()
}
