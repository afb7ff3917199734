//! Results by season: `games.csv`, or nflseedR's simulated seasons, which may have margins alone.

use worldfan_league::Team;

use crate::schedule::{FORMER_CODES, first_contradiction, visit_results};
use crate::table::WEEKS;
use crate::{Error, Game, Line, Source};

/// The games of a file, by season and then by simulation. Each is held in 32 bytes and its id until
/// its season is wanted, since a file may have millions.
#[derive(Debug, Default)]
pub struct Seasons {
    games: Vec<Packed>,
    /// Every `game_id`, end to end.
    ids: String,
    has_sims: bool,
    is_text: bool,
}

/// A real or simulated season. It has a `year`, a `sim` or both.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Season {
    /// The year in which it began.
    pub year: Option<u16>,
    /// The number of its simulation.
    pub sim: Option<u32>,
    /// At least one game, in the file's order, with only what standings need. The `season` and
    /// `game_id` that the file lacks are 0 and empty.
    pub games: Vec<Game>,
    /// By [`Team::index`], each team's code today, or `OAK`, `SD` or `STL` if any game has that.
    pub codes: [&'static str; Team::COUNT],
}

/// The reader's ranges and its limits on a file make each value fit.
#[derive(Debug)]
struct Packed {
    sim: u32,
    season: u16,
    id_start: u32,
    id_length: u8,
    week: u8,
    is_playoff: bool,
    teams: [Team; 2],
    has_former_codes: [bool; FORMER_CODES.len()],
    scores: Option<[u8; 2]>,
    result: Option<i16>,
    touchdowns: Option<[u8; 2]>,
    line: u32,
}

const _: () = assert!(size_of::<Packed>() <= 32);

/// Reads results. It needs `season` or `sim`, `week`, `away_team`, `home_team`, and `result` or both
/// scores.
///
/// # Errors
///
/// Beside unreadable files and values, within a season: a game listed twice, a team that plays itself
/// or twice in a week, one score without the other, and a tied playoff game.
pub fn read_seasons(path: impl Into<Source>) -> Result<Seasons, Error> {
    let (path, mut seasons) = (&path.into(), Seasons::default());
    visit_results(path, |game, sim, has_former_codes| {
        let (Line::Text(line) | Line::Row(line)) = game.line;
        let narrow = |pair: [i32; 2]| pair.map(|it| it as u8);
        (seasons.has_sims, seasons.is_text) = (sim.is_some(), game.line == Line::Text(line));
        seasons.games.push(Packed {
            sim: sim.unwrap_or(0),
            season: game.season,
            id_start: seasons.ids.len() as u32,
            id_length: game.game_id.len() as u8,
            week: game.week,
            is_playoff: game.is_playoff,
            teams: game.teams(),
            has_former_codes,
            scores: game.scores().map(narrow),
            result: game.result.map(|result| result as i16),
            touchdowns: game.touchdowns.map(narrow),
            line: line as u32,
        });
        seasons.ids += &game.game_id;
    })?;
    seasons.games.sort_unstable_by_key(|game| (game.season, game.sim, game.line));
    // One game more than the weeks have room for is sure to show a fault.
    let games_max = usize::from(*WEEKS.end()) * Team::COUNT / 2 + 1;
    let faults = seasons.first_games(games_max).filter_map(|it| first_contradiction(&it.games));
    faults.min().map_or(Ok(seasons), |(line, cause)| Err(Error::row(path, line, cause)))
}

impl Seasons {
    /// Each season, by year and then by simulation.
    pub fn iter(&self) -> impl Iterator<Item = Season> {
        self.first_games(usize::MAX)
    }

    fn first_games(&self, count: usize) -> impl Iterator<Item = Season> {
        let seasons =
            self.games.chunk_by(|one, next| (one.season, one.sim) == (next.season, next.sim));
        seasons.map(move |games| {
            let code = |team: Team| {
                let moved = FORMER_CODES.iter().position(|it| it.0 == team.code());
                let written = moved.filter(|&at| games.iter().any(|it| it.has_former_codes[at]));
                written.map_or(team.code(), |at| FORMER_CODES[at].1)
            };
            Season {
                year: Some(games[0].season).filter(|&year| year > 0),
                sim: self.has_sims.then_some(games[0].sim),
                games: games.iter().take(count).map(|game| self.unpack(game)).collect(),
                codes: std::array::from_fn(|index| Team::from_index(index).map_or("", code)),
            }
        })
    }

    fn unpack(&self, game: &Packed) -> Game {
        let line = if self.is_text { Line::Text } else { Line::Row }(game.line.into());
        let scores = game.scores.map(|pair| pair.map(i32::from));
        Game {
            game_id: self.ids[game.id_start as usize..][..game.id_length.into()].into(),
            is_playoff: game.is_playoff,
            result: game.result.map(i32::from),
            touchdowns: game.touchdowns.map(|pair| pair.map(i32::from)),
            ..Game::new(game.season, game.week, game.teams, scores, line)
        }
    }
}
