//! A played game, as both filters take it.

use worldfan_nflverse::Game;

use super::evidence::Plays;

/// How far a margin or total falls from what was expected.
pub(super) const RESULT_NOISE: f64 = 13.0;

/// What a game of the last week counts for, since many teams then have nothing to play for.
const LAST_WEEK_WEIGHT: f64 = 0.5;

/// A played game and its circumstances. Pairs are the visitors' and the hosts'.
pub(super) struct PlayedGame<'a> {
    pub(super) game: &'a Game,
    pub(super) plays: Option<&'a Plays<'a>>,
    pub(super) starters: [Option<&'a str>; 2],
    pub(super) handicaps: [f64; 2],
    pub(super) is_last_week: bool,
}

impl PlayedGame<'_> {
    /// How much it moves a team, against a game of late in the season.
    pub(super) fn weight(&self, early_gain: f64) -> f64 {
        let weight = 1.0 + early_gain / f64::from(self.game.week);
        if self.is_last_week { LAST_WEEK_WEIGHT * weight } else { weight }
    }
}
