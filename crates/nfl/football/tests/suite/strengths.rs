//! Each number that describes a team, and the site, moves games the way that it says.

use worldfan_core::Summary;
use worldfan_football::{Fixture, League, MatchupError, Side, Team};
use worldfan_league::tables::Traits;

use crate::{LEAGUE, game, summarise};

/// A mean margin over this many worlds has a standard error of about 0.15 points.
const WORLDS: u64 = 8000;

fn teams() -> [Team; 2] {
    ["KC", "BUF"].map(|code| code.parse().unwrap())
}

#[test]
fn each_trait_moves_its_own_statistic() {
    type Change = fn(&mut Traits, i32);
    type Measure = fn(&dyn Fn(Side, &str) -> f64, Side) -> f64;
    // The last number is the least that the measure must rise by.
    let cases: [(&str, Change, Measure, f64); 6] = [
        ("level", |team, by| team.level = by, |mean, us| mean(us, "points"), 3.0),
        (
            "air edge",
            |team, by| team.air_edge = by,
            |mean, us| mean(us, "passing_yards") - mean(us, "rushing_yards"),
            30.0,
        ),
        ("pass rate", |team, by| team.pass_rate = by, |mean, us| mean(us, "attempts"), 2.0),
        (
            "pace",
            |team, by| team.pace = by,
            |mean, us| -mean(us, "possession_seconds") / mean(us, "plays"),
            0.3,
        ),
        (
            "kicking",
            |team, by| team.kicking = by,
            |mean, us| mean(us, "fg_made") / mean(us, "fg_att"),
            0.02,
        ),
        ("scrambling", |team, by| team.scrambles = 8000 + by, |mean, us| mean(us, "carries"), 2.0),
    ];
    for (name, change, measure, rise_min) in cases {
        for side in Side::BOTH {
            let [low, high] = [-8000, 8000].map(|by| {
                let mut sides = [Traits::default(); 2];
                change(&mut sides[side.index()], by);
                let builder = game(&LEAGUE, "KC", "BUF").traits(sides);
                let summary = summarise(&builder.build().unwrap(), WORLDS / 4);
                measure(&|side, column| summary.mean("teams", side.index(), column).unwrap(), side)
            });
            assert!(high - low > rise_min, "{name} of {side:?}: from {low} to {high}");
        }
    }
}

fn at_site(league: &League, is_neutral: bool, worlds: u64) -> Summary {
    let [away, home] = teams();
    let mut fixture = Fixture::new("2026_05_KC_BUF", 5, away, home);
    fixture.is_neutral = is_neutral;
    summarise(&league.scheduled(&fixture).build().unwrap(), worlds)
}

#[test]
fn a_neutral_site_gives_no_home_edge() {
    let margin = |is_neutral| at_site(&LEAGUE, is_neutral, WORLDS).mean("games", 0, "margin");
    let [hosted, neutral] = [false, true].map(|is_neutral| margin(is_neutral).unwrap());
    assert!(hosted - neutral > 0.7, "hosts win by {hosted}, and nominal ones by {neutral}");

    let mut parts = LEAGUE.data().clone();
    parts.baseline.home_edge = 0;
    let without_edge = League::new(parts).unwrap();
    assert_eq!(at_site(&LEAGUE, true, 200).digest(), at_site(&without_edge, false, 200).digest());
}

#[test]
fn at_one_spread_a_host_has_more_of_the_first_half_and_less_of_the_second() {
    let [hosted, neutral] = [false, true].map(|is_neutral| {
        let matchup = game(&LEAGUE, "KC", "BUF").neutral(is_neutral).spread(0).build().unwrap();
        let summary = summarise(&matchup, 10 * WORLDS);
        let mean = |side: &str, period: &str| {
            summary.mean("games", 0, &format!("{side}_{period}")).unwrap()
        };
        [["q1", "q2"], ["q3", "q4"]]
            .map(|half| half.into_iter().map(|it| mean("home", it) - mean("away", it)).sum::<f64>())
    });
    let [first, second] = [0, 1].map(|half| hosted[half] - neutral[half]);
    assert!((0.3..0.8).contains(&first) && (first + second).abs() < 0.2, "{first} and {second}");
}

#[test]
fn a_team_cannot_play_itself() {
    let error = game(&LEAGUE, "KC", "KAN").build().unwrap_err();
    assert_eq!(error, MatchupError::SameTeam(teams()[0]));
}
