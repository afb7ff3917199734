//! Results: `games.csv`, or nflseedR's simulated seasons, which may have margins alone.

mod seasons;

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

pub use seasons::Seasons;
use worldfan_football::Team;

use crate::season::{GAME_TYPES, SEASONS, WEEKS, is_playoff_week};
use crate::table::{self, Row, columns};
use crate::{Error, Line};

/// nflverse's codes for the clubs that have moved since.
const FORMER_CODES: [&str; 3] = ["OAK", "SD", "STL"];
/// For the week on which the playoffs begin, in a file that names no season.
const RECENT_SEASON: u16 = 2021;

/// A game of a real or simulated season, played or not. Each pair is away, then home.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameResult {
    /// The year in which its season began. It has this, `sim` or both.
    pub season: Option<u16>,
    /// The number of its simulated season.
    pub sim: Option<u32>,
    /// As given.
    pub game_id: Option<String>,
    /// From 1 to 25, counting on through the playoffs.
    pub week: u8,
    /// From `game_type` or `season_type`, or else from the week.
    pub is_playoff: bool,
    /// The clubs.
    pub teams: [Team; 2],
    /// Their codes today, or `OAK`, `SD` or `STL` where the file has those.
    pub codes: [&'static str; 2],
    /// From 0 to 200.
    pub scores: Option<[i32; 2]>,
    /// Home points less away points, as the `result` column has it.
    pub result: Option<i32>,
    /// From `away_touchdowns` and `home_touchdowns`.
    pub touchdowns: Option<[i32; 2]>,
    /// Where the file has it.
    pub line: Line,
}

impl GameResult {
    /// Home points less away points: from the scores, or else from `result`. `None` until played.
    pub fn margin(&self) -> Option<i32> {
        self.scores.map(|[away, home]| home - away).or(self.result)
    }
}

columns! {
    required: week away_team home_team;
    optional: season sim game_id game_type season_type away_score home_score result
        away_touchdowns home_touchdowns;
}

/// Reads results, in file order. It needs `season` or `sim`, `week`, `away_team`, `home_team`, and
/// `result` or both scores.
///
/// # Errors
///
/// As [`read_schedule`](crate::read_schedule), within each season or simulation.
pub fn read_results(path: impl AsRef<Path>) -> Result<Vec<GameResult>, Error> {
    let mut games: Vec<_> = read_seasons(path)?.iter().flatten().collect();
    games.sort_by_key(|game| game.line);
    Ok(games)
}

/// As [`read_results`], by season, in a quarter of the memory, for files of thousands of
/// simulations.
pub fn read_seasons(path: impl AsRef<Path>) -> Result<Seasons, Error> {
    let path = path.as_ref();
    let mut seasons = Seasons::default();
    table::read(path, |row| {
        seasons.push(&read_game(row)?);
        Ok(())
    })?;
    seasons.sort();
    // One game more than the weeks have room for is sure to show a fault.
    let games_max = usize::from(*WEEKS.end()) * Team::COUNT / 2 + 1;
    let faults = seasons.first_games(games_max).filter_map(|games| first_fault(&games));
    faults.min().map_or(Ok(seasons), |(line, cause)| Err(Error::row(path, line, cause)))
}

fn first_fault(season: &[GameResult]) -> Option<(Line, String)> {
    let mut first_lines = HashMap::with_capacity(3 * season.len());
    for game in season {
        if let Some(cause) = contradiction(game) {
            return Some((game.line, cause));
        }
        let id = game.game_id.as_deref().map(Once::Id);
        let appearances = game.teams.map(|team| Once::Appearance(game.week, team));
        for once in id.into_iter().chain(appearances) {
            let Some(first) = first_lines.insert(once, game) else { continue };
            let fault = match once {
                Once::Appearance(week, team) if first.teams != game.teams => {
                    format!("{team} plays twice in week {week}")
                }
                _ => format!("game {} is listed twice", name(game)),
            };
            return Some((game.line, format!("{fault}, first on {}", first.line)));
        }
    }
    None
}

/// What a season may not have twice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Once<'a> {
    Id(&'a str),
    Appearance(u8, Team),
}

fn name(game: &GameResult) -> String {
    let [away, home] = game.codes;
    game.game_id.clone().unwrap_or_else(|| format!("{away} at {home} in week {}", game.week))
}

fn contradiction(game: &GameResult) -> Option<String> {
    if game.teams[0] == game.teams[1] {
        return Some(format!("{} plays itself", game.teams[0]));
    }
    (game.is_playoff && game.margin() == Some(0)).then(|| {
        let ending = game.scores.map_or("in a tie".into(), |[away, home]| format!("{away}-{home}"));
        format!("playoff game {} cannot end {ending}", name(game))
    })
}

fn read_game(row: &Row<Col>) -> Result<GameResult, Error> {
    if !row.has(Col::sim) {
        row.expect_columns(&[Col::season])?;
    }
    if !row.has(Col::result) {
        row.expect_columns(&[Col::away_score, Col::home_score])?;
    }
    let season = |row: &Row<Col>, column| row.integer(column, SEASONS);
    let season = row.has(Col::season).then(|| row.required(Col::season, season)).transpose()?;
    let sim = |row: &Row<Col>, column| row.integer(column, 0..=i32::MAX as u32);
    let week = row.required(Col::week, |row, column| row.integer(column, WEEKS))?;
    let is_playoff =
        row.word(Col::game_type, GAME_TYPES)?.or(row.word(Col::season_type, GAME_TYPES)?);
    let (away, home) = (club(row, Col::away_team)?, club(row, Col::home_team)?);
    Ok(GameResult {
        season,
        sim: row.has(Col::sim).then(|| row.required(Col::sim, sim)).transpose()?,
        game_id: row.name(Col::game_id)?.map(Cow::into_owned),
        week,
        is_playoff: is_playoff.unwrap_or(is_playoff_week(season.unwrap_or(RECENT_SEASON), week)),
        teams: [away.0, home.0],
        codes: [away.1, home.1],
        scores: both(row, [Col::away_score, Col::home_score], 200)?,
        result: row.integer(Col::result, -200..=200)?,
        touchdowns: both(row, [Col::away_touchdowns, Col::home_touchdowns], 33)?,
        line: row.line(),
    })
}

fn club(row: &Row<Col>, column: Col) -> Result<(Team, &'static str), Error> {
    let team = row.required(column, Row::team)?;
    let given = row.required(column, Row::name)?;
    let former = FORMER_CODES.into_iter().find(|code| code.eq_ignore_ascii_case(&given));
    Ok((team, former.unwrap_or(team.code())))
}

fn both(row: &Row<Col>, [away, home]: [Col; 2], most: i32) -> Result<Option<[i32; 2]>, Error> {
    let lone = |absent| Err(row.error(absent, "it is empty, but the other team's is not"));
    match (row.integer(away, 0..=most)?, row.integer(home, 0..=most)?) {
        (Some(away), Some(home)) => Ok(Some([away, home])),
        (None, None) => Ok(None),
        (None, Some(_)) => lone(away),
        (Some(_), None) => lone(home),
    }
}
