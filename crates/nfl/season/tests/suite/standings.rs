//! Standings, playoffs and the draft, from results alone.

mod cases;
mod naive;
mod playoffs;
mod random;

use worldfan_core::{MatchupId, RunSeed, WorldId, WorldSeed};
use worldfan_football::Team;
use worldfan_season::{Results, Score};

/// Each pair is away, then home.
#[derive(Clone, Copy, Debug)]
struct Game {
    teams: [Team; 2],
    points: [i32; 2],
    touchdowns: [i32; 2],
}

/// How much of each game the standings are told.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Detail {
    Margins,
    Points,
    Touchdowns,
}

fn add_games(results: &mut Results, games: &[Game], detail: Detail) {
    for &Game { teams: [away, home], points, touchdowns } in games {
        let score = Score::points(points[0], points[1]);
        let score = match detail {
            Detail::Margins => Score::margin(points[1] - points[0]),
            Detail::Points => score,
            Detail::Touchdowns => score.touchdowns(touchdowns[0], touchdowns[1]),
        };
        results.add(away, home, score);
    }
}

fn team(code: &str) -> Team {
    code.parse().unwrap()
}

fn seed(world: u64) -> WorldSeed {
    RunSeed::new(0).matchup(MatchupId::new(0)).world(WorldId::new(world))
}
