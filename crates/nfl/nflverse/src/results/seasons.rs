//! Millions of results, held in few bytes until their season is wanted.

use worldfan_football::Team;

use super::{FORMER_CODES, GameResult};
use crate::Line;

/// The games of a file, by season and then by simulation.
#[derive(Debug, Default)]
pub struct Seasons {
    games: Vec<Packed>,
    /// Every `game_id`, end to end.
    ids: String,
}

/// A [`GameResult`]. The reader's ranges and its limits on a file make each value fit.
#[derive(Debug)]
struct Packed {
    sim: Option<u32>,
    season: Option<u16>,
    id_start: u32,
    id_length: u8,
    week: u8,
    is_playoff: bool,
    teams: [Team; 2],
    have_former_codes: [bool; 2],
    scores: Option<[u8; 2]>,
    result: Option<i16>,
    touchdowns: Option<[u8; 2]>,
    line: u32,
    is_text: bool,
}

impl Seasons {
    /// Each season's games, in the file's order.
    pub fn iter(&self) -> impl Iterator<Item = Vec<GameResult>> {
        self.first_games(usize::MAX)
    }

    pub(super) fn first_games(&self, count: usize) -> impl Iterator<Item = Vec<GameResult>> {
        let seasons =
            self.games.chunk_by(|one, next| (one.season, one.sim) == (next.season, next.sim));
        seasons.map(move |games| games.iter().take(count).map(|it| self.unpack(it)).collect())
    }

    pub(super) fn sort(&mut self) {
        self.games.sort_unstable_by_key(|game| (game.season, game.sim, game.line));
    }

    pub(super) fn push(&mut self, game: &GameResult) {
        let &GameResult { sim, season, week, is_playoff, teams, .. } = game;
        let (Line::Text(line) | Line::Row(line)) = game.line;
        let id = game.game_id.as_deref().unwrap_or_default();
        let narrow = |pair: [i32; 2]| pair.map(|it| it as u8);
        self.games.push(Packed {
            sim,
            season,
            id_start: self.ids.len() as u32,
            id_length: id.len() as u8,
            week,
            is_playoff,
            teams,
            have_former_codes: [0, 1].map(|side| game.codes[side] != teams[side].code()),
            scores: game.scores.map(narrow),
            result: game.result.map(|result| result as i16),
            touchdowns: game.touchdowns.map(narrow),
            line: line as u32,
            is_text: matches!(game.line, Line::Text(_)),
        });
        self.ids.push_str(id);
    }

    fn unpack(&self, game: &Packed) -> GameResult {
        let &Packed { sim, season, week, is_playoff, teams, .. } = game;
        let id = &self.ids[game.id_start as usize..][..game.id_length.into()];
        let code = |side: usize| {
            let mut codes = FORMER_CODES.into_iter().filter(|_| game.have_former_codes[side]);
            codes.find(|code| code.parse() == Ok(teams[side])).unwrap_or(teams[side].code())
        };
        GameResult {
            season,
            sim,
            game_id: (!id.is_empty()).then(|| id.into()),
            week,
            is_playoff,
            teams,
            codes: [0, 1].map(code),
            scores: game.scores.map(|pair| pair.map(i32::from)),
            result: game.result.map(i32::from),
            touchdowns: game.touchdowns.map(|pair| pair.map(i32::from)),
            line: if game.is_text { Line::Text } else { Line::Row }(game.line.into()),
        }
    }
}
