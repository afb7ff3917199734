//! Schedules: nflverse's `games.csv`, or any part of it.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use worldfan_football::{BettingLine, Fixture, GameNews, Team};

use crate::season::{GAME_TYPES, SEASONS, WEEKS, is_playoff_week};
use crate::table::{self, Row, columns};
use crate::{Date, Error, Line};

/// A game, played or not.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Game {
    /// As given, or else in nflverse's form: `2019_07_OAK_GB`, with the codes of the time.
    pub game_id: String,
    /// The year in which its season began.
    pub season: u16,
    /// From 1 to 25, counting on through the playoffs.
    pub week: u8,
    /// From `game_type` or `season_type`, or else from the week.
    pub is_playoff: bool,
    /// The day of kickoff.
    pub gameday: Option<Date>,
    /// The visitors.
    pub away_team: Team,
    /// The hosts, if only in name.
    pub home_team: Team,
    /// From 0 to 200. A game has both scores or neither.
    pub away_score: Option<i32>,
    /// From 0 to 200.
    pub home_score: Option<i32>,
    /// Whether `location` is `Neutral`.
    pub is_neutral: bool,
    /// The points by which the home team is favoured.
    pub spread_line: Option<f64>,
    /// The line on both teams' points together.
    pub total_line: Option<f64>,
    /// American odds on the away team.
    pub away_moneyline: Option<i32>,
    /// American odds on the home team.
    pub home_moneyline: Option<i32>,
    /// `home_spread_odds` and `away_spread_odds`, as American odds.
    pub spread_odds: Option<[i32; 2]>,
    /// `over_odds` and `under_odds`, as American odds.
    pub total_odds: Option<[i32; 2]>,
    /// Days since the away team last played.
    pub away_rest: Option<i32>,
    /// Days since the home team last played.
    pub home_rest: Option<i32>,
    /// The GSIS id of the away team's starting quarterback.
    pub away_qb_id: Option<String>,
    /// The GSIS id of the home team's starting quarterback.
    pub home_qb_id: Option<String>,
    /// The full name of the away team's starting quarterback.
    pub away_qb_name: Option<String>,
    /// The full name of the home team's starting quarterback.
    pub home_qb_name: Option<String>,
    /// Where the file has it.
    pub line: Line,
}

impl Game {
    /// `spread_line`, with its prices.
    pub fn spread(&self) -> Option<BettingLine> {
        Some(priced(self.spread_line?, self.spread_odds))
    }

    /// `total_line`, with its prices.
    pub fn total(&self) -> Option<BettingLine> {
        Some(priced(self.total_line?, self.total_odds))
    }
}

fn priced(points: f64, odds: Option<[i32; 2]>) -> BettingLine {
    let line = BettingLine::new((100.0 * points).round() as i32);
    odds.map_or(line, |[above, below]| line.prices(above, below))
}

impl From<&Game> for Fixture {
    fn from(game: &Game) -> Self {
        let mut fixture = Self::new(&*game.game_id, game.week, game.away_team, game.home_team);
        fixture.is_neutral = game.is_neutral;
        fixture.is_playoff = game.is_playoff;
        let byte = |number: Option<i32>| u8::try_from(number?).ok();
        fixture.score = byte(game.away_score).zip(byte(game.home_score)).map(<[u8; 2]>::from);
        if let (Some(away), Some(home)) = (byte(game.away_rest), byte(game.home_rest)) {
            fixture.rest = [away, home];
        }
        fixture
    }
}

impl From<&Game> for GameNews {
    fn from(game: &Game) -> Self {
        let hundredths = |points: f64| (100.0 * points).round() as i32;
        let mut news = Self::new(game.into());
        news.date = game.gameday.map(|day| day.to_string());
        (news.spread, news.total) =
            (game.spread_line.map(hundredths), game.total_line.map(hundredths));
        news.starter_ids = [game.away_qb_id.clone(), game.home_qb_id.clone()];
        news.starter_names = [game.away_qb_name.clone(), game.home_qb_name.clone()];
        news
    }
}

columns! {
    required: season week away_team home_team;
    optional: game_id game_type season_type gameday away_score home_score location spread_line
        total_line away_moneyline home_moneyline away_rest home_rest away_qb_id home_qb_id
        away_qb_name home_qb_name home_spread_odds away_spread_odds over_odds under_odds
        result;
}

/// Reads a schedule, in file order. Only `season`, `week`, `away_team` and `home_team` are required.
///
/// # Errors
///
/// Beside unreadable files and values: a game listed twice, a team that plays itself or twice in a
/// week, one score without the other, a tied playoff game, and a spread against the moneylines.
pub fn read_schedule(path: impl AsRef<Path>) -> Result<Vec<Game>, Error> {
    let path = path.as_ref();
    let games = table::read(path, read_game)?;
    let mut by_id = HashMap::new();
    let mut by_team_week = HashMap::new();
    for game in &games {
        let Game { game_id, season, week, .. } = game;
        let refuse = |cause| Err(Error::row(path, game.line, cause));
        if let Some(cause) = contradiction(game) {
            return refuse(cause);
        }
        if let Some(first) = by_id.insert(game_id, game.line) {
            return refuse(format!("game {game_id} is listed twice, first on {first}"));
        }
        for team in [game.away_team, game.home_team] {
            if let Some(first) = by_team_week.insert((season, week, team), game.line) {
                return refuse(format!(
                    "{team} plays twice in week {week} of {season}, first on {first}"
                ));
            }
        }
    }
    Ok(games)
}

fn contradiction(game: &Game) -> Option<String> {
    let id = &game.game_id;
    match (game.away_score, game.home_score) {
        _ if game.away_team == game.home_team => Some(format!("{} plays itself", game.home_team)),
        (Some(_), None) => Some(format!("game {id} has an away_score and no home_score")),
        (None, Some(_)) => Some(format!("game {id} has a home_score and no away_score")),
        (Some(away), Some(home)) if game.is_playoff && away == home => {
            Some(format!("playoff game {id} cannot end {away}-{home}"))
        }
        _ => two_favourites(game),
    }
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
             spread_line favours the home team, so mend its sign or empty the moneylines"
        )
    })
}

fn read_game(row: &Row<Col>) -> Result<Game, Error> {
    let season = row.required(Col::season, |row, column| row.integer(column, SEASONS))?;
    let week = row.required(Col::week, |row, column| row.integer(column, WEEKS))?;
    let away_team = row.required(Col::away_team, Row::team)?;
    let home_team = row.required(Col::home_team, Row::team)?;
    if row.text(Col::result)?.is_some() && row.text(Col::home_score)?.is_none() {
        let cause =
            "a played game needs its away_score and home_score; to play it again, empty this";
        return Err(row.error(Col::result, cause));
    }
    let name = |column| Ok::<_, Error>(row.name(column)?.map(Cow::into_owned));
    let game_id = name(Col::game_id)?.unwrap_or_else(|| {
        format!("{season}_{week:02}_{}_{}", code_in(season, away_team), code_in(season, home_team))
    });
    let is_playoff =
        row.word(Col::game_type, GAME_TYPES)?.or(row.word(Col::season_type, GAME_TYPES)?);
    Ok(Game {
        game_id,
        season,
        week,
        is_playoff: is_playoff.unwrap_or(is_playoff_week(season, week)),
        gameday: row.date(Col::gameday)?,
        away_team,
        home_team,
        away_score: row.integer(Col::away_score, 0..=200)?,
        home_score: row.integer(Col::home_score, 0..=200)?,
        is_neutral: row.word(Col::location, &[("Home", false), ("Neutral", true)])? == Some(true),
        spread_line: row.number(Col::spread_line, -100.0..=100.0)?,
        total_line: row.number(Col::total_line, 0.0..=200.0)?,
        away_moneyline: row.integer(Col::away_moneyline, -1_000_000..=1_000_000)?,
        home_moneyline: row.integer(Col::home_moneyline, -1_000_000..=1_000_000)?,
        spread_odds: both_sides(row, [Col::home_spread_odds, Col::away_spread_odds])?,
        total_odds: both_sides(row, [Col::over_odds, Col::under_odds])?,
        away_rest: row.integer(Col::away_rest, 0..=400)?,
        home_rest: row.integer(Col::home_rest, 0..=400)?,
        away_qb_id: name(Col::away_qb_id)?,
        home_qb_id: name(Col::home_qb_id)?,
        away_qb_name: name(Col::away_qb_name)?,
        home_qb_name: name(Col::home_qb_name)?,
        line: row.line(),
    })
}

/// A lone price is taken to have the usual 20 cents between it and the other side's.
fn both_sides(row: &Row<Col>, columns: [Col; 2]) -> Result<Option<[i32; 2]>, Error> {
    let opposite = |odds: i32| if (-119..=-100).contains(&odds) { -220 - odds } else { -20 - odds };
    let (one, other) = (odds(row, columns[0])?, odds(row, columns[1])?);
    Ok(one.or(other.map(opposite)).zip(other.or(one.map(opposite))).map(<[i32; 2]>::from))
}

/// American odds. Decimal ones become the nearest, since no price of a line is 100 times its stake.
fn odds(row: &Row<Col>, column: Col) -> Result<Option<i32>, Error> {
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

/// A game's worlds are seeded from its id, so a built id must equal the one nflverse gives it.
fn code_in(season: u16, team: Team) -> &'static str {
    match (team.code(), season) {
        ("LA", ..=2015) => "STL",
        ("LAC", ..=2016) => "SD",
        ("LV", ..=2019) => "OAK",
        (code, _) => code,
    }
}
