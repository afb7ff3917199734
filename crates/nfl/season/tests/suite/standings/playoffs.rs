//! The bracket, with every club's seed known.

use worldfan_season::{Draft, Format, Playoffs, Results, Score, Standings};

use super::{seed, team};

const SEEDS: [&str; 14] =
    ["KC", "BUF", "BAL", "HOU", "LAC", "PIT", "DEN", "DET", "PHI", "TB", "LA", "MIN", "WAS", "GB"];

/// Seed `n` of each conference ties one game and wins `20 - n`.
fn results() -> Results {
    let mut results = Results::new();
    for (index, club) in SEEDS.into_iter().enumerate() {
        for game in 0..20 - index % 7 {
            results.add(team("NYJ"), team(club), Score::margin((game > 0).into()));
        }
    }
    results
}

fn bracket(season: u16) -> Playoffs {
    Playoffs::new(&Standings::new(&results(), seed(0)), Format::of_season(season).unwrap())
}

fn due(playoffs: &Playoffs) -> String {
    let games = playoffs.games().map(|game| format!("{} {}@{}", game.round, game.away, game.home));
    games.collect::<Vec<_>>().join(", ")
}

fn record(playoffs: &mut Playoffs, games: &str) {
    for (winner, loser) in games.split(' ').map(|game| game.split_once('>').unwrap()) {
        playoffs.record(team(winner), team(loser)).unwrap();
    }
}

#[test]
fn rounds_are_reseeded_and_played_in_any_order() {
    let mut playoffs = bracket(2020);
    let first = "WC DEN@BUF, WC PIT@BAL, WC LAC@HOU, WC GB@PHI, WC WAS@TB, WC MIN@LA";
    assert_eq!(due(&playoffs), first);
    record(&mut playoffs, "LA>MIN DEN>BUF WAS>TB BAL>PIT PHI>GB");
    assert_eq!(due(&playoffs), "WC LAC@HOU");
    record(&mut playoffs, "LAC>HOU");
    assert_eq!(due(&playoffs), "DIV DEN@KC, DIV LAC@BAL, DIV WAS@DET, DIV LA@PHI");
    record(&mut playoffs, "DEN>KC LAC>BAL WAS>DET PHI>LA");
    assert_eq!(due(&playoffs), "CON DEN@LAC, CON WAS@PHI");
    record(&mut playoffs, "DEN>LAC PHI>WAS");
    assert_eq!(due(&playoffs), "SB PHI@DEN");
    assert_eq!((playoffs.exit(team("PHI")), playoffs.exits()), (None, None));
    record(&mut playoffs, "PHI>DEN");

    let exits = playoffs.exits().unwrap();
    let exit = |club| exits[team(club).index()].code();
    let expected = ["REG", "WC", "DIV", "CON", "SB", "SB_WIN"];
    assert_eq!(["NE", "BUF", "KC", "LAC", "DEN", "PHI"].map(exit), expected);
    let draft = Draft::new(&results(), &Standings::new(&results(), seed(0)), &exits, seed(0));
    let pick = |club| draft.place(team(club)).rank;
    assert_eq!(["GB", "BUF", "WAS", "LAC", "DEN", "PHI"].map(pick), [19, 24, 29, 30, 31, 32]);
}

#[test]
fn two_seeds_rested_until_2019() {
    let mut playoffs = bracket(2019);
    assert_eq!(due(&playoffs), "WC PIT@BAL, WC LAC@HOU, WC WAS@TB, WC MIN@LA");
    record(&mut playoffs, "PIT>BAL HOU>LAC TB>WAS MIN>LA");
    assert_eq!(due(&playoffs), "DIV PIT@KC, DIV HOU@BUF, DIV MIN@DET, DIV TB@PHI");
    assert_eq!(Format::of_season(2002).map(Format::seeds), Ok(6));
    assert!(Format::of_season(2001).is_err());
}

#[test]
fn a_game_that_is_not_due_is_refused_and_changes_nothing() {
    let mut playoffs = bracket(2026);
    record(&mut playoffs, "BUF>DEN");
    let before = playoffs.clone();
    for [winner, loser] in [["KC", "BUF"], ["DEN", "BUF"], ["BAL", "BAL"], ["NE", "BAL"]] {
        assert!(playoffs.record(team(winner), team(loser)).is_err());
    }
    assert_eq!(playoffs, before);
}
