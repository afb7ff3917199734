//! Schedules: nflverse's `games.csv`, or any part of it.

use std::collections::HashMap;

use worldfan_league::{Team, calendar};

use crate::game::Game;
use crate::table::{Column, Columns, GAME_TYPES, Row, columns};
use crate::{Error, Line, Source};

/// For the week on which the playoffs begin, in a file that names no season.
const RECENT_SEASON: u16 = u16::MAX;
/// Each franchise that has moved: its code today, its former code, and the last season of that.
pub(crate) const FORMER_CODES: [(&str, &str, u16); 3] =
    [("LA", "STL", 2015), ("LAC", "SD", 2016), ("LV", "OAK", 2019)];

// Results have the columns up to `home_touchdowns`.
columns! {
    required: season week away_team home_team;
    optional: game_id game_type season_type away_score home_score result sim away_touchdowns
        home_touchdowns gameday location spread_line total_line away_moneyline home_moneyline
        away_rest home_rest away_qb_id home_qb_id away_qb_name home_qb_name home_spread_odds
        away_spread_odds over_odds under_odds;
}

/// Reads a schedule, in file order. Only `season`, `week`, `away_team` and `home_team` are required.
///
/// # Errors
///
/// Beside unreadable files and values: a game listed twice, a team that plays itself or twice in a
/// week, one score without the other, a tied playoff game, and a spread against the moneylines.
pub fn read_schedule(path: impl Into<Source>) -> Result<Vec<Game>, Error> {
    let path = &path.into();
    let games = COLUMNS.read(path, read_game)?;
    first_contradiction(&games)
        .map_or(Ok(games), |(line, cause)| Err(Error::row(path, line, cause)))
}

/// Shows `visit` each game of a file of results, with its `sim` and which of [`FORMER_CODES`] it has.
pub(crate) fn visit_results(
    path: &Source,
    mut visit: impl FnMut(Game, Option<u32>, [bool; 3]),
) -> Result<(), Error> {
    let names = &COLUMNS.names[..=col::home_touchdowns.0];
    let columns = Columns { names, required: col::week.0..COLUMNS.required.end, ..COLUMNS };
    columns.visit(path, &mut |row| {
        if !row.has(col::sim) {
            row.expect_columns(&[col::season])?;
        }
        if !row.has(col::result) {
            row.expect_columns(&[col::away_score, col::home_score])?;
        }
        let mut game = read_teams_and_score(row)?;
        game.result = row.integer(col::result, -200..=200)?;
        game.touchdowns = both_teams(row, [col::away_touchdowns, col::home_touchdowns], 33)?;
        let sim = |row: &Row, column| row.integer(column, 0..=i32::MAX as u32);
        let sim = row.has(col::sim).then(|| row.required(col::sim, sim)).transpose()?;
        let written = [row.text(col::away_team)?, row.text(col::home_team)?];
        let is_written = |code| written.iter().flatten().any(|it| it.eq_ignore_ascii_case(code));
        visit(game, sim, FORMER_CODES.map(|(_, former, _)| is_written(former)));
        Ok(())
    })
}

/// The first game that contradicts itself or one before it, and how.
pub(crate) fn first_contradiction(games: &[Game]) -> Option<(Line, String)> {
    let (mut by_id, mut by_team_week) = (HashMap::new(), HashMap::with_capacity(2 * games.len()));
    games.iter().find_map(|game| {
        let Game { game_id, season, week, .. } = game;
        let twice =
            |first: &Game| format!("game {} is listed twice, first on {}", name(game), first.line);
        let cause = contradiction(game)
            .or_else(|| (!game_id.is_empty()).then(|| by_id.insert(game_id, game))?.map(twice))
            .or_else(|| {
                game.teams().into_iter().find_map(|team| {
                    Some(match by_team_week.insert((season, week, team), game)? {
                        first if first.teams() == game.teams() => twice(first),
                        first => {
                            format!("{team} plays twice in week {week}, first on {}", first.line)
                        }
                    })
                })
            });
        Some((game.line, cause?))
    })
}

fn name(game: &Game) -> String {
    match &*game.game_id {
        "" => format!("{} at {} in week {}", game.away_team, game.home_team, game.week),
        id => id.into(),
    }
}

fn contradiction(game: &Game) -> Option<String> {
    if game.away_team == game.home_team {
        return Some(format!("{} plays itself", game.home_team));
    }
    if game.is_playoff && game.margin() == Some(0) {
        let ending =
            game.scores().map_or("in a tie".into(), |[away, home]| format!("{away}-{home}"));
        return Some(format!("playoff game {} cannot end {ending}", name(game)));
    }
    two_favourites(game)
}

/// A spread typed with a sportsbook's sign would turn a forecast round. Real spreads and moneylines
/// disagree only up to a point.
fn two_favourites(game: &Game) -> Option<String> {
    let spread = game.spread_line.filter(|points| points.abs() >= 2.0)?;
    // Of two American prices the lower is the favourite's, and -100 is +100.
    let [away, home] = [game.away_moneyline?, game.home_moneyline?]
        .map(|odds| if odds == -100 { 100 } else { odds });
    let (team, is_outsider) =
        if spread > 0.0 { (game.home_team, home > away) } else { (game.away_team, away > home) };
    is_outsider.then(|| {
        format!(
            "spread_line {spread} favours {team}, and the moneylines its opponent; a positive \
             spread_line favours the home team, so correct its sign or empty the moneylines"
        )
    })
}

/// What schedules and results share. The `season` and `game_id` that a file lacks are 0 and empty.
fn read_teams_and_score(row: &Row) -> Result<Game, Error> {
    let season =
        row.has(col::season).then(|| row.required(col::season, Row::season)).transpose()?;
    let week = row.required(col::week, Row::week)?;
    let teams =
        [row.required(col::away_team, Row::team)?, row.required(col::home_team, Row::team)?];
    let is_playoff =
        row.word(col::game_type, GAME_TYPES)?.or(row.word(col::season_type, GAME_TYPES)?);
    let is_late = week > calendar::regular_weeks(season.unwrap_or(RECENT_SEASON));
    let scores = both_teams(row, [col::away_score, col::home_score], 200)?;
    Ok(Game {
        game_id: row.owned_name(col::game_id)?.unwrap_or_default(),
        is_playoff: is_playoff.unwrap_or(is_late),
        ..Game::new(season.unwrap_or(0), week, teams, scores, row.line())
    })
}

fn both_teams(row: &Row, [away, home]: [Column; 2], most: i32) -> Result<Option<[i32; 2]>, Error> {
    let lone = |absent| Err(row.error(absent, "it is empty, but the other team's is not"));
    match (row.integer(away, 0..=most)?, row.integer(home, 0..=most)?) {
        (None, Some(_)) => lone(away),
        (Some(_), None) => lone(home),
        (away, home) => Ok(away.zip(home).map(Into::into)),
    }
}

fn read_game(row: &Row) -> Result<Game, Error> {
    let mut game = read_teams_and_score(row)?;
    if row.text(col::result)?.is_some() && game.home_score.is_none() {
        let cause =
            "a played game needs its away_score and home_score; to play it again, empty this";
        return Err(row.error(col::result, cause));
    }
    if game.game_id.is_empty() {
        game.game_id = game_id(game.season, game.week, game.teams());
    }
    Ok(Game {
        gameday: row.date(col::gameday)?,
        is_neutral: row.word(col::location, &[("Home", false), ("Neutral", true)])? == Some(true),
        spread_line: row.number(col::spread_line, -100.0..=100.0)?,
        total_line: row.number(col::total_line, 0.0..=200.0)?,
        away_moneyline: row.integer(col::away_moneyline, -1_000_000..=1_000_000)?,
        home_moneyline: row.integer(col::home_moneyline, -1_000_000..=1_000_000)?,
        spread_odds: both_prices(row, [col::home_spread_odds, col::away_spread_odds])?,
        total_odds: both_prices(row, [col::over_odds, col::under_odds])?,
        away_rest: row.integer(col::away_rest, 0..=400)?,
        home_rest: row.integer(col::home_rest, 0..=400)?,
        away_qb_id: row.owned_name(col::away_qb_id)?,
        home_qb_id: row.owned_name(col::home_qb_id)?,
        away_qb_name: row.owned_name(col::away_qb_name)?,
        home_qb_name: row.owned_name(col::home_qb_name)?,
        ..game
    })
}

/// A lone price is taken to have the usual 20 cents between it and the other side's.
fn both_prices(row: &Row, columns: [Column; 2]) -> Result<Option<[i32; 2]>, Error> {
    let opposite = |odds: i32| if (-119..=-100).contains(&odds) { -220 - odds } else { -20 - odds };
    let (one, other) = (odds(row, columns[0])?, odds(row, columns[1])?);
    Ok(one.or(other.map(opposite)).zip(other.or(one.map(opposite))).map(<[i32; 2]>::from))
}

/// American odds. Decimal ones become the nearest, since no price of a line is 100 times its stake.
fn odds(row: &Row, column: Column) -> Result<Option<i32>, Error> {
    if row.word_or(column, &[("EVEN", true), ("EV", true)], false)? == Some(true) {
        return Ok(Some(100));
    }
    let american = match row.number(column, -1e6..=1e6)? {
        None | Some(0.0) => return Ok(None),
        Some(odds) if odds.abs() >= 100.0 => odds,
        Some(decimal @ 2.0..) => 100.0 * (decimal - 1.0),
        Some(decimal @ 1.01..) => -100.0 / (decimal - 1.0),
        Some(odds) => return Err(row.error(column, format!("{odds} is not a price"))),
    };
    Ok(Some(american.round() as i32))
}

/// The id that nflverse gives a game, with the codes of the time: `2019_07_OAK_GB`.
pub fn game_id(season: u16, week: u8, teams: [Team; 2]) -> String {
    let [away, home] = teams.map(|team| code_in(season, team));
    format!("{season}_{week:02}_{away}_{home}")
}

/// A game's worlds are seeded from its id, so a built id must equal the one nflverse gives it.
fn code_in(season: u16, team: Team) -> &'static str {
    let former =
        FORMER_CODES.iter().find(|&&(code, _, last)| code == team.code() && season <= last);
    former.map_or(team.code(), |it| it.1)
}
