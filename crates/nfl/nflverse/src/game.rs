//! A row of a schedule.

use worldfan_league::{BettingLine, Fixture, GameNews, Team};

use crate::{Date, Line};

/// All that a row of a schedule or of results says of a game, played or not. It converts to the
/// [`Fixture`] that is played.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Game {
    /// The id as given, or else in nflverse's form: `2019_07_OAK_GB`, with the codes of the time.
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
    /// The visitors' points, from 0 to 200. A game has both scores or neither.
    pub away_score: Option<i32>,
    /// The hosts' points, from 0 to 200.
    pub home_score: Option<i32>,
    /// Home points less away points, as the `result` column of a [`Season`](crate::Season) has it.
    pub result: Option<i32>,
    /// The `away_touchdowns` and `home_touchdowns` of a [`Season`](crate::Season).
    pub touchdowns: Option<[i32; 2]>,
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
    /// A regular-season game with no id, of which nothing more is known.
    pub(crate) fn new(
        season: u16,
        week: u8,
        teams: [Team; 2],
        scores: Option<[i32; 2]>,
        line: Line,
    ) -> Self {
        Self {
            game_id: String::new(),
            season,
            week,
            is_playoff: false,
            gameday: None,
            away_team: teams[0],
            home_team: teams[1],
            away_score: scores.map(|it| it[0]),
            home_score: scores.map(|it| it[1]),
            result: None,
            touchdowns: None,
            is_neutral: false,
            spread_line: None,
            total_line: None,
            away_moneyline: None,
            home_moneyline: None,
            spread_odds: None,
            total_odds: None,
            away_rest: None,
            home_rest: None,
            away_qb_id: None,
            home_qb_id: None,
            away_qb_name: None,
            home_qb_name: None,
            line,
        }
    }

    /// The away team and the home team.
    pub fn teams(&self) -> [Team; 2] {
        [self.away_team, self.home_team]
    }

    /// The away and home scores, once it is played.
    pub fn scores(&self) -> Option<[i32; 2]> {
        Some([self.away_score?, self.home_score?])
    }

    /// Home points less away points: from the scores, or else from `result`. `None` until played.
    pub fn margin(&self) -> Option<i32> {
        self.scores().map(|[away, home]| home - away).or(self.result)
    }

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
