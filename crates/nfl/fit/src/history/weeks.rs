//! Weeks, and who plays in them.

use worldfan_league::Team;
use worldfan_nflverse::{Game, Play};

/// A season and a week of it.
pub type Week = (u16, u8);

/// The week that a game is in.
pub fn week_of(game: &Game) -> Week {
    (game.season, game.week)
}

pub(super) fn played_in(play: &Play) -> Week {
    (play.season, play.week)
}

/// The id and name of the quarterback that a season's `fixtures` list, if `team` plays in `week`.
pub(crate) fn listing(fixtures: &[Game], week: u8, team: Team) -> Option<[Option<&str>; 2]> {
    let game = fixtures.iter().find(|game| game.week == week && game.teams().contains(&team))?;
    let away = [&game.away_qb_id, &game.away_qb_name];
    let side = if team == game.away_team { away } else { [&game.home_qb_id, &game.home_qb_name] };
    Some(side.map(Option::as_deref))
}
