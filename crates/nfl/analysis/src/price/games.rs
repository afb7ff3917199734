//! The games of a run, and the rows that each is stored in.

use std::collections::HashMap;

use serde::Deserialize;
use worldfan_core::{Table, WorldId};
use worldfan_football::{Side, Team};
use worldfan_run::StoredRun;

use super::past::Past;
use super::quantity::{Cell, Quantity};
use super::syntax::Place;
use super::{Fault, LegError, Line, PriceError};
use crate::FootballRun;

const LISTED_MAX: usize = 4;

#[derive(Debug)]
pub(super) struct Games<'a> {
    stored: &'a StoredRun,
    pub(super) all: Vec<Game<'a>>,
    /// The rows of a season whose game differs from world to world.
    playoff_rows: Vec<Row>,
    /// Places in `all`, by id in lower case.
    by_id: HashMap<String, usize>,
    /// By game.
    lineups: HashMap<&'a str, Vec<Fielded<'a>>>,
}

/// A row of `players`.
#[derive(Debug)]
pub(super) struct Fielded<'a> {
    row: usize,
    pub(super) id: &'a str,
    pub(super) team: &'a str,
}

#[derive(Debug)]
pub(super) struct Game<'a> {
    pub(super) id: &'a str,
    pub(super) season: Option<u16>,
    /// A game on no schedule has none.
    pub(super) week: Option<u8>,
    /// Away, then home.
    pub(super) teams: [Team; 2],
    pub(super) is_playoff: bool,
    /// What came before, if its worlds start from a state.
    pub(super) past: Option<Past>,
    pub(super) kind: Kind,
    matchup: &'a str,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    /// Every world simulates it.
    Simulated(Row),
    /// A season's real result, in this row of `games`.
    Real(usize),
    /// A playoff pairing that a world may bring, by its position among the ids.
    Possible(i64),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    games: usize,
    /// The away team's row in `teams`. The home team's is the next.
    teams: usize,
}

impl Game<'_> {
    pub(super) fn side(&self, team: Team) -> (Side, Team) {
        (if team == self.teams[1] { Side::Home } else { Side::Away }, team)
    }
}

impl<'a> Games<'a> {
    pub(super) fn new(run: &'a FootballRun) -> Result<Self, PriceError> {
        let stored = run.stored();
        let listed = stored.inputs()["games"].as_array().into_iter().flatten();
        let listed: HashMap<_, _> =
            listed.filter_map(|game| Some((game["game_id"].as_str()?, game))).collect();
        // A pairing that no schedule lists is named by its week and teams.
        let game = |id: &'a str, matchup, kind, teams: Option<[&str; 2]>| {
            let parts: Vec<_> = id.split('_').collect();
            let input = |field: &str| listed.get(id)?.get(field).filter(|it| !it.is_null());
            let team = |side: usize, field: &str| {
                let code = teams.map(|it| it[side]).or_else(|| input(field)?.as_str());
                code.or_else(|| parts.get(2 + side).copied())?.parse().ok()
            };
            let week = input("week").and_then(|it| u8::deserialize(it).ok());
            let week = week.or_else(|| parts.get(1)?.parse().ok()).filter(|&week| week > 0);
            let season = parts[0].parse().ok().filter(|_| super::is_like_id(id));
            let past = input("state").map(Past::deserialize).transpose().ok()?;
            let past = past.filter(|past| !past.is_empty());
            let is_playoff = input("playoff").is_some_and(|it| *it == true);
            let teams = [team(0, "away_team")?, team(1, "home_team")?];
            Some(Game { id, season, week, teams, is_playoff, past, kind, matchup })
        };
        let (mut all, mut playoff_rows) = (Vec::new(), Vec::new());
        for matchup in stored.matchups() {
            let layout = stored.layout(matchup)?;
            let table = layout.table("games").ok_or(PriceError::Layout)?;
            if !run.is_season() {
                let team = |name| label(table, name).first().map_or("", String::as_str);
                let kind = Kind::Simulated(Row { games: 0, teams: 0 });
                all.push(game(matchup, matchup, kind, Some(["away_team", "home_team"].map(team))));
                continue;
            }
            let world = stored.world(matchup, WorldId::new(0))?;
            let value = |row, column| layout.index("games", row, column).map(|at| world[at]);
            let text = |row, column| texts(table, column).get(value(row, column)? as usize);
            let text = |row, column| text(row, column).map_or("", String::as_str);
            let mut next = Row { games: 0, teams: 0 };
            for games in 0..table.rows() {
                let row = Row { games, ..next };
                let is_simulated = value(games, "simulated") == Some(1);
                next.teams += 2 * usize::from(is_simulated);
                if is_simulated && text(games, "game_type") != "REG" {
                    playoff_rows.push(row);
                    continue;
                }
                let kind = if is_simulated { Kind::Simulated(row) } else { Kind::Real(games) };
                let teams = ["away_team", "home_team"].map(|column| text(games, column));
                all.push(game(text(games, "game_id"), matchup, kind, Some(teams)));
            }
            let ids = texts(table, "game_id").iter().enumerate().skip(all.len());
            all.extend(ids.map(|(at, id)| game(id, matchup, Kind::Possible(at as i64), None)));
        }
        let all: Vec<_> = all.into_iter().collect::<Option<_>>().ok_or(PriceError::Layout)?;
        let by_id = all.iter().enumerate().map(|(at, game)| (game.id.to_lowercase(), at)).collect();
        Ok(Self { stored, all, playoff_rows, by_id, lineups: lineups(stored) })
    }

    pub(super) fn with_id(&self, id: &str) -> Option<&Game<'a>> {
        let alike = &self.all[*self.by_id.get(&id.to_lowercase())?];
        let exact = if alike.id == id { None } else { self.all.iter().find(|game| game.id == id) };
        exact.or(Some(alike))
    }

    /// The one game that fits `place` and has `team`.
    pub(super) fn find(&self, place: &Place, team: Option<Team>) -> Result<&Game<'a>, LegError> {
        let named = place.id.map(|id| self.with_id(id).ok_or_else(|| self.unknown(id)));
        let named = named.transpose()?;
        let fits = |game: &&Game| {
            // A pairing that may never come is not meant by its teams alone.
            let is_meant = !matches!(game.kind, Kind::Possible(_)) || place.week.is_some();
            named.map_or(is_meant, |named| named.id == game.id)
                && place.week.is_none_or(|week| Line::whole(game.week.unwrap_or(0).into()) == week)
                && place.host.is_none_or(|host| game.teams[1] == host)
                && place.teams.iter().all(|team| game.teams.contains(team))
        };
        let all = named.map_or(&self.all[..], std::slice::from_ref);
        let fitting: Vec<_> = all.iter().filter(fits).collect();
        let has_team = |game: &&Game| team.is_none_or(|team| game.teams.contains(&team));
        let found: Vec<_> = fitting.iter().copied().filter(has_team).collect();
        let cause = match (&found[..], &fitting[..], team) {
            ([only], ..) => return Ok(only),
            ([], [game], Some(team)) => format!("{team} does not play in {}", game.id),
            ([], [_, ..], Some(team)) if *place == Place::default() => {
                format!("the run has no game of {team}")
            }
            ([], ..) => format!("the run has no such game: it holds {}", list(&self.listed())),
            (many, ..) => {
                let advice = "choose one with --game, or start the leg with its id";
                return Err(LegError::new(format!("it could be about {}: {advice}", list(many))));
            }
        };
        Err(LegError::because(Fault::OtherGame, cause))
    }

    fn listed(&self) -> Vec<&Game<'a>> {
        self.all.iter().filter(|game| !matches!(game.kind, Kind::Possible(_))).collect()
    }

    fn unknown(&self, id: &str) -> LegError {
        let (wanted, listed) = (id.to_uppercase(), self.listed());
        let teams: Vec<Team> = id.split('_').filter_map(|part| part.parse().ok()).collect();
        let is_near = |game: &&Game| {
            game.teams.iter().all(|team| teams.contains(team))
                || strsim::damerau_levenshtein(&wanted, &game.id.to_uppercase()) <= 1
        };
        LegError::new(match &listed.iter().copied().filter(is_near).collect::<Vec<_>>()[..] {
            [] => format!("the run has no game {id:?}: it holds {}", list(&listed)),
            near => format!("the run has no game {id:?}; did you mean {}?", list(near)),
        })
    }

    /// A column of `games`. It is zero in a world without the game.
    pub(super) fn result(&self, game: &Game<'a>, column: &str) -> Result<Quantity<'a>, LegError> {
        match game.kind {
            Kind::Real(row) => self.cell(game.matchup, "games", row, column),
            _ => self.wherever(game, |row| self.cell(game.matchup, "games", row.games, column)),
        }
    }

    /// A column of `teams`.
    pub(super) fn team(
        &self,
        game: &Game<'a>,
        team: Team,
        column: &str,
    ) -> Result<Quantity<'a>, LegError> {
        let side = usize::from(team == game.teams[1]);
        self.wherever(game, |row| self.cell(game.matchup, "teams", row.teams + side, column))
    }

    /// A column of `players`.
    pub(super) fn player(
        &self,
        game: &Game<'a>,
        id: &str,
        column: &str,
    ) -> Result<Quantity<'a>, LegError> {
        let row = self.lineup(game)?.iter().find(|player| player.id == id).ok_or_else(|| {
            LegError::because(
                Fault::NotPlaying,
                format!("the run does not play him in {}", game.id),
            )
        })?;
        self.cell(game.matchup, "players", row.row, column)
    }

    /// Both teams' players, each team's starting quarterback before his relief.
    pub(super) fn lineup(&self, game: &Game<'a>) -> Result<&[Fielded<'a>], LegError> {
        match game.kind {
            Kind::Simulated(_) => self.table(game.matchup, "players")?,
            Kind::Real(_) => return Err(only_score(game)),
            Kind::Possible(_) => {
                let cause = "a season stores no players for playoff games";
                return Err(LegError::because(Fault::OtherGame, cause));
            }
        };
        Ok(self.lineups.get(game.id).map_or(&[], Vec::as_slice))
    }

    /// 1 in the worlds that have the game, unless all do.
    pub(super) fn is_played(&self, game: &Game<'a>) -> Result<Option<Quantity<'a>>, LegError> {
        let is_possible = matches!(game.kind, Kind::Possible(_));
        is_possible.then(|| self.result(game, "simulated")).transpose()
    }

    /// A column of a season's table, in the row whose label `name` is `text`.
    pub(super) fn labelled(
        &self,
        table: &'static str,
        (name, text): (&str, &str),
        column: &str,
    ) -> Result<Quantity<'a>, LegError> {
        let row = label(self.any_table(table)?, name).iter().position(|it| it == text);
        let row = row.ok_or_else(|| LegError::new(format!("the run has no {table} of {text}")))?;
        self.cell(self.first_matchup(), table, row, column)
    }

    /// The first matchup's. Every matchup has the same columns.
    pub(super) fn any_table(&self, name: &str) -> Result<&'a Table, LegError> {
        self.table(self.first_matchup(), name)
    }

    fn first_matchup(&self) -> &'a str {
        self.stored.matchups().next().unwrap_or_default()
    }

    fn wherever(
        &self,
        game: &Game<'a>,
        cell: impl Fn(Row) -> Result<Quantity<'a>, LegError>,
    ) -> Result<Quantity<'a>, LegError> {
        let position = match game.kind {
            Kind::Simulated(row) => return cell(row),
            Kind::Real(_) => return Err(only_score(game)),
            Kind::Possible(position) => position,
        };
        let parts = self.playoff_rows.iter().map(|&row| {
            let id = self.cell(game.matchup, "games", row.games, "game_id")?;
            Ok(Quantity::Product(vec![id.within(position, position), cell(row)?]))
        });
        Ok(Quantity::sum(parts.collect::<Result<Vec<_>, LegError>>()?))
    }

    fn table(&self, matchup: &str, name: &str) -> Result<&'a Table, LegError> {
        self.stored.layout(matchup).ok().and_then(|layout| layout.table(name)).ok_or_else(|| {
            let cause = "a season stores box scores with --players, and only of simulated games";
            LegError::new(format!("the run has no table of {name}: {cause}"))
        })
    }

    fn cell(
        &self,
        matchup: &'a str,
        table: &'static str,
        row: usize,
        column: &str,
    ) -> Result<Quantity<'a>, LegError> {
        let found = self.table(matchup, table)?.columns().iter().find(|it| it.name() == column);
        let column = found.map(|it| it.name()).ok_or_else(|| {
            let owner = if ["players", "totals"].contains(&table) { "players" } else { "teams" };
            LegError::new(format!("the run does not store {column} for {owner}"))
        })?;
        Ok(Quantity::Stored(Cell { matchup, table, row, column }))
    }
}

fn lineups(stored: &StoredRun) -> HashMap<&str, Vec<Fielded<'_>>> {
    let mut lineups = HashMap::<_, Vec<_>>::new();
    for matchup in stored.matchups() {
        let table = stored.layout(matchup).ok().and_then(|layout| layout.table("players"));
        let labels = |name| table.map_or(&[][..], |table| label(table, name));
        let games = labels("game_id");
        for (row, (id, team)) in labels("player_id").iter().zip(labels("team")).enumerate() {
            let game = games.get(row).map_or(matchup, String::as_str);
            lineups.entry(game).or_default().push(Fielded { row, id, team });
        }
    }
    lineups
}

pub(super) fn only_score(game: &Game) -> LegError {
    let cause = format!("{} has a real result, of which only the score is stored", game.id);
    LegError::because(Fault::OtherGame, cause)
}

pub(super) fn label<'a>(table: &'a Table, name: &str) -> &'a [String] {
    table.labels().iter().find(|it| it.name() == name).map_or(&[], |it| it.texts())
}

pub(super) fn texts<'a>(table: &'a Table, column: &str) -> &'a [String] {
    table.columns().iter().find(|it| it.name() == column).map_or(&[], |it| it.texts())
}

fn list(games: &[&Game]) -> String {
    match games {
        [first, .., last] if games.len() > LISTED_MAX => {
            format!("{} games, from {} to {}", games.len(), first.id, last.id)
        }
        _ => games.iter().map(|game| game.id).collect::<Vec<_>>().join(" or "),
    }
}
