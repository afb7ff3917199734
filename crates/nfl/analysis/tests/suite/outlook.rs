//! Streamed counts against the same worlds read whole, one at a time.

use std::collections::BTreeMap;

use worldfan_analysis::FootballRun;
use worldfan_analysis::outlook::{Counts, GameOutlook, PlayerOutlook, TeamOutlook};
use worldfan_league::Formula;
use worldfan_league::Statistic::Carries;

const GAME: &str = "2026_00_KC_BUF";

fn sample(name: &str) -> FootballRun {
    FootballRun::open(format!("{}/../../../fixtures/runs/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

/// One stored value, world by world.
fn values(run: &FootballRun, table: &str, row: usize, column: &str) -> Vec<i32> {
    let (run, matchup) = (run.stored(), run.stored().matchups().next().unwrap());
    let index = run.layout(matchup).unwrap().index(table, row, column).unwrap();
    run.worlds().iter().map(|world| run.world(matchup, world).unwrap()[index]).collect()
}

fn counted<T: Ord>(values: impl IntoIterator<Item = T>) -> BTreeMap<T, u64> {
    let mut counts = BTreeMap::new();
    values.into_iter().for_each(|value| *counts.entry(value).or_default() += 1);
    counts
}

fn listed(counts: &Counts) -> BTreeMap<i32, u64> {
    counts.iter().collect()
}

#[test]
fn a_games_scores_are_those_of_its_worlds() {
    let run = sample("v1-game");
    let game = GameOutlook::read(&run, GAME).unwrap();
    let [away, home] = ["away_score", "home_score"].map(|column| values(&run, "games", 0, column));
    let scores = away.iter().zip(&home).map(|(&away, &home)| [away, home]);
    assert_eq!(game.scores, counted(scores.clone()));
    assert_eq!(listed(&game.margin), counted(scores.map(|[away, home]| home - away)));
    assert!(GameOutlook::read(&run, "other").is_err());
}

#[test]
fn a_players_columns_are_added_in_each_world() {
    let (run, columns) = (sample("v1-game"), ["rushing_yards", "receiving_yards"]);
    let named = |name| *Formula::all().find(|it| it.name == name).unwrap();
    let statistics = ["carries", "longest_play", "scrimmage_yards"].map(named);
    let [_, longest, players] = PlayerOutlook::read(&run, GAME, statistics).unwrap();
    assert_eq!(longest, []);
    let sums = (0..players.len()).map(|row| {
        let [rushing, receiving] = columns.map(|column| values(&run, "players", row, column));
        rushing.iter().zip(receiving).map(|(one, other)| one + other).collect()
    });
    let sums: Vec<Vec<i32>> = sums.collect();
    assert_eq!((players.len(), &*players[0].player.player_name), (32, "Patrick Mahomes"));
    for (player, own) in players.iter().zip(&sums) {
        assert_eq!(listed(&player.counts), counted(own.iter().copied()));
        let leads = (0..3).filter(|&world| sums.iter().all(|other| other[world] <= own[world]));
        assert_eq!(player.leads, leads.count() as u64);
    }
}

#[test]
fn every_world_of_a_season_has_one_champion() {
    let run = sample("v1-season");
    let teams = TeamOutlook::read(&run, "2026").unwrap();
    let sum = |count: fn(&TeamOutlook) -> u64| teams.iter().map(count).sum::<u64>();
    assert_eq!([sum(|it| it.playoffs), sum(|it| it.finals), sum(|it| it.titles)], [28, 4, 2]);
    assert_eq!(listed(&teams[3].pick), counted(values(&run, "standings", 3, "draft_rank")));
    assert_eq!(PlayerOutlook::read(&run, "2026", [Carries.formula()]).unwrap(), [[]]);
}
