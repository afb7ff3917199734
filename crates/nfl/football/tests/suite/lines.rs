//! Games cover their lines as often as the prices imply, and average their ratings.

use worldfan_core::{Model, NoRecorder, RunSeed, WorldRange};
use worldfan_football::{BettingLine, League, Matchup, MatchupError, Rules, Side, Team};

use crate::league_files::sample;
use crate::{LEAGUE, game, seed};

/// The mean margin and total, in points, each with a standard error of about 0.07.
fn means(matchup: &Matchup, swing: [i32; 2]) -> [f64; 2] {
    const WORLDS: u32 = 40_000;
    let (mut game, mut sums) = (matchup.new_context(), [0; 2]);
    for world in 0..WORLDS {
        matchup.reset_with(&mut game, seed(matchup, world.into()), swing);
        while !matchup.is_finished(&game) {
            matchup.step(&mut game, &mut NoRecorder);
        }
        let [away, home] = Side::BOTH.map(|side| game.score(side));
        sums = [sums[0] + home - away, sums[1] + home + away];
    }
    sums.map(|sum| f64::from(sum) / f64::from(WORLDS))
}

/// Within a quarter of a point, and two standard errors.
#[track_caller]
fn assert_near(found: [f64; 2], hundredths: [i32; 2]) {
    let is_near = |index: usize| (found[index] - f64::from(hundredths[index]) / 100.0).abs() < 0.39;
    assert!(is_near(0) && is_near(1), "{found:?} for {hundredths:?}");
}

/// Asserts that the cover and the over, pushes aside, are within the promised 0.5% of `chances`, and
/// two standard errors.
#[track_caller]
fn assert_matched(league: &League, rules: Rules, lines: [BettingLine; 2], chances: [f64; 2]) {
    const WORLDS: u64 = 160_000;
    let builder = game(league, "SEA", "SF").rules(rules);
    let matchup = builder.spread(lines[0]).total(lines[1]).build().unwrap();
    let (seed, mut sides) = (RunSeed::new(0).matchup(matchup.matchup_id()), [[0.0; 3]; 2]);
    matchup.play_each(
        &mut matchup.new_context(),
        seed,
        WorldRange::first(WORLDS),
        false,
        &mut |_, game| {
            let [away, home] = Side::BOTH.map(|side| game.score(side));
            for (figure, points) in [home - away, home + away].into_iter().enumerate() {
                sides[figure]
                    [((100 * points - lines[figure].hundredths()).signum() + 1) as usize] += 1.0;
            }
        },
    );
    for ([below, _, above], chance) in sides.into_iter().zip(chances) {
        let found: f64 = above / (above + below);
        assert!((found - chance).abs() < 0.005 + 0.0025, "{found} for {chance} at {lines:?}");
    }
}

#[test]
fn usual_lines_are_covered_as_their_prices_imply() {
    let (line, rules) = (BettingLine::new, Rules::nearest);
    assert_matched(&LEAGUE, rules(2026), [line(750), line(4400)], [0.5; 2]);
    let priced = [line(-300).prices(105, -125), line(5150).prices(-115, -105)];
    assert_matched(&LEAGUE, rules(2021).playoff(true), priced, [0.4675, 0.5108]);
}

#[test]
fn a_pilot_run_matches_other_lines_and_older_leagues() {
    let (line, rules) = (BettingLine::new, Rules::nearest(2026));
    assert_matched(&LEAGUE, rules, [line(2100), line(3050).prices(-200, 170)], [0.5, 0.6429]);
    assert_matched(&sample(1), rules, [line(250), line(4700)], [0.5; 2]);
}

#[test]
fn every_pairing_reaches_the_corners_of_the_usual_lines() {
    for (away, home) in Team::all().flat_map(|away| Team::all().map(move |home| (away, home))) {
        for (season, spread, total) in [(2016, 1800, 5800), (2026, 1800, 3200), (2026, -1800, 3200)]
        {
            let builder = LEAGUE.matchup(away, home).rules(Rules::nearest(season));
            let built = builder.spread(spread).total(total).build();
            assert_eq!(built.is_ok(), away != home, "{away} at {home}, {spread} and {total}");
        }
    }
}

#[test]
fn a_line_that_no_book_posts_is_refused() {
    let refusal = |line: BettingLine| game(&LEAGUE, "KC", "BUF").spread(line).build().err();
    let line = BettingLine::new;
    assert_eq!(refusal(line(300).prices(105, 115)), Some(MatchupError::Prices));
    for line in [line(i32::MIN), line(6000), line(300).prices(-2000, 1200)] {
        assert_eq!(refusal(line), Some(MatchupError::LineOutOfReach));
    }
}

#[test]
fn games_average_their_ratings_and_a_worlds_swing() {
    let matchup = game(&LEAGUE, "CLE", "DET").exact_ratings().build().unwrap();
    let expected = matchup.expectation();
    assert_near(means(&matchup, [0; 2]), [expected.margin, expected.total]);
    assert_near(means(&matchup, [300, -100]), [expected.margin - 400, expected.total + 200]);
}
