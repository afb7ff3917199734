//! The football model through its public API, with the bundled league.

mod allocations;
mod arbitrary_leagues;
mod blocks;
mod determinism;
mod league_files;
mod lines;
mod roster_changes;
mod starts;
mod strengths;
mod updates;

use std::sync::LazyLock;

use worldfan_core::{Model, NoRecorder, RunSeed, Summary, WorldId, WorldRange, WorldSeed, play};
use worldfan_football::{League, Matchup, MatchupBuilder};

static LEAGUE: LazyLock<League> = LazyLock::new(League::bundled);

fn game<'a>(league: &'a League, away: &str, home: &str) -> MatchupBuilder<'a> {
    league.matchup(away.parse().unwrap(), home.parse().unwrap())
}

fn seed(matchup: &Matchup, world: u64) -> WorldSeed {
    RunSeed::new(0).matchup(matchup.matchup_id()).world(WorldId::new(world))
}

fn summarise(matchup: &Matchup, worlds: u64) -> Summary {
    let layout = matchup.layout().unwrap();
    let (mut game, mut values) = (matchup.new_context(), vec![0; layout.value_count()]);
    let mut summary = Summary::new(matchup.game_id(), &layout);
    for world in WorldRange::first(worlds).iter() {
        play(matchup, &mut game, seed(matchup, world.get()), &mut NoRecorder);
        matchup.outcome(&game, &mut values);
        summary.add(world, &values);
    }
    summary
}
