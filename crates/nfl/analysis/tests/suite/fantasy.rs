//! Scoring systems, on lines whose points were worked out from the sites' rules.

use worldfan_analysis::fantasy::Scoring;

type Line<'a> = &'a [(&'a str, i32)];

fn value(line: Line) -> impl Fn(&str) -> i32 {
    move |column| line.iter().find(|(name, _)| *name == column).map_or(0, |(_, value)| *value)
}

/// DraftKings, FanDuel, standard, half and full PPR.
fn built_in() -> Vec<Scoring> {
    Scoring::built_in_names().take(5).map(|name| Scoring::built_in(name).unwrap()).collect()
}

fn player(line: Line) -> Vec<i64> {
    built_in().iter().map(|scoring| scoring.player_hundredths("WR", value(line))).collect()
}

fn defence(team: Line, opponent: Line) -> Vec<i64> {
    built_in().iter().map(|it| it.defence_hundredths(value(team), value(opponent))).collect()
}

#[test]
fn a_teammates_fumble_recovered_for_a_touchdown_is_six_points() {
    let line = [("receptions", 4), ("receiving_yards", 70), ("fumble_recovery_tds", 1)];
    assert_eq!(player(&line), [1700, 1500, 1300, 1500, 1700]);
}

#[test]
fn a_pick_six_is_not_points_allowed_but_the_try_after_it_is() {
    assert_eq!(defence(&[], &[("points", 6), ("def_tds", 1)]), [1000; 5]);
    assert_eq!(defence(&[], &[("points", 7), ("def_tds", 1)]), [700; 5]);
    assert_eq!(defence(&[], &[("points", 7)]), [400; 5]);
}

#[test]
fn the_sites_differ_on_returns_and_safeties() {
    for column in ["special_teams_tds", "def_blocked_kick_tds"] {
        assert_eq!(defence(&[], &[("points", 6), (column, 1)]), [700, 1000, 700, 700, 700]);
    }
    assert_eq!(defence(&[], &[("points", 2), ("def_safeties", 1)]), [1000, 1000, 700, 700, 700]);
    assert_eq!(defence(&[], &[("points", 2), ("def_2pt_returns", 1)]), [700, 1000, 700, 700, 700]);
}

#[test]
fn each_tier_of_points_allowed_has_both_its_ends() {
    let tiers =
        [(0, 0, 10), (1, 6, 7), (7, 13, 4), (14, 20, 1), (21, 27, 0), (28, 34, -1), (35, 99, -4)];
    for (least, most, points) in tiers {
        for allowed in [least, most] {
            assert_eq!(defence(&[], &[("points", allowed)]), [100 * points; 5], "{allowed}");
        }
    }
}

#[test]
fn a_defence_scores_its_takeaways_and_its_teams_returns() {
    for (columns, points) in [
        (&["def_sacks"][..], 100),
        (&["def_interceptions", "def_fumble_recoveries", "def_safeties"], 200),
        (&["def_blocked_kicks", "def_2pt_returns"], 200),
        (&["def_tds", "def_blocked_kick_tds", "special_teams_tds"], 600),
    ] {
        for column in columns {
            assert_eq!(defence(&[(column, 1)], &[("points", 21)]), [points; 5], "{column}");
        }
    }
}

#[test]
fn a_bonus_starts_at_its_yard() {
    assert_eq!(player(&[("passing_yards", 299)]), [1196; 5]);
    assert_eq!(player(&[("passing_yards", 300)]), [1500, 1500, 1200, 1200, 1200]);
    assert_eq!(player(&[("rushing_yards", 99), ("receiving_yards", 99)]), [1980; 5]);
    let both = [("rushing_yards", 100), ("receiving_yards", 200)];
    assert_eq!(player(&both), [3600, 3600, 3000, 3000, 3000]);
}

#[test]
fn turnovers_tries_and_kicks() {
    assert_eq!(player(&[("passing_interceptions", 1)]), [-100, -100, -200, -200, -200]);
    assert_eq!(
        player(&[("fumbles_lost", 1), ("rushing_yards", -3)]),
        [-130, -230, -230, -230, -230]
    );
    let tries = ["passing_2pt_conversions", "rushing_2pt_conversions", "receiving_2pt_conversions"];
    assert_eq!(player(&tries.map(|column| (column, 1))), [600; 5]);
    let touchdowns = ["passing_tds", "rushing_tds", "receiving_tds", "special_teams_tds"];
    assert_eq!(player(&touchdowns.map(|column| (column, 1))), [2200; 5]);
    let long = [("fg_made_40_49", 1), ("fg_made_50_59", 1), ("fg_made_60_", 1)];
    let kicks = [&long[..], &[("fg_att", 7), ("fg_made", 5), ("pat_att", 3), ("pat_made", 2)]];
    assert_eq!(player(&kicks.concat()), [2200; 5]);
}

#[test]
fn yahoo_and_espn_differ_from_the_plain_systems() {
    let both = ["yahoo", "ESPN"].map(|name| Scoring::built_in(name).unwrap());
    let player = |line| both.each_ref().map(|it| it.player_hundredths("QB", value(line)));
    assert_eq!(player(&[("passing_interceptions", 1), ("passing_yards", 300)]), [1100, 1000]);
    assert_eq!(player(&[("receptions", 3), ("fumbles_lost", 1)]), [-50, 100]);
    assert_eq!(player(&[("fg_att", 3), ("fg_made", 1), ("fg_made_60_", 1)]), [500, 400]);
    let defence = |line| both.each_ref().map(|it| it.defence_hundredths(value(&[]), value(line)));
    assert_eq!(defence(&[("total_yards", -5)]), [1000, 1000]);
    assert_eq!(defence(&[("points", 2), ("def_safeties", 1), ("total_yards", 100)]), [1000, 700]);
    assert_eq!(defence(&[("points", 18), ("total_yards", 349)]), [100, 0]);
    assert_eq!(defence(&[("points", 46), ("total_yards", 550)]), [-400, -1200]);
}

/// Users keep such files. It must score the same in every later release.
#[test]
fn version_1_opens() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../fixtures/scoring/v1.toml");
    let scoring: Scoring = std::fs::read_to_string(path).unwrap().parse().unwrap();
    assert_eq!(scoring.name(), Some("Sample league"));
    let line = [("receptions", 2), ("receiving_yards", 60), ("rushing_yards", 90)];
    assert_eq!(["WR", "TE"].map(|it| scoring.player_hundredths(it, value(&line))), [1200, 1400]);
    assert_eq!(scoring.player_hundredths("K", value(&[("fg_att", 3), ("fg_made", 2)])), 500);
    let opponent = [("points", 19), ("def_tds", 1), ("total_yards", 450)];
    assert_eq!(scoring.defence_hundredths(value(&[("def_sacks", 4)]), value(&opponent)), 600);
}

#[test]
fn a_mistake_in_a_file_is_refused_with_its_place() {
    for (text, message) in [
        ("[players]\nreceptions = 1", "line 1, column 1: a scoring file starts with"),
        ("version = 2\nnovelty = 1", "line 1, column 11: version 2 is newer"),
        ("version = 1", "line 1, column 1: nothing scores"),
        (
            "version = 1\n[defense]",
            "line 2, column 2: \"defense\" is unknown here; did you mean defence?",
        ),
        (
            "version = 1\ncaptain = -1\nplayers.carries = 1",
            "line 2, column 11: expected a number from 0",
        ),
    ] {
        let error = text.parse::<Scoring>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}: {error}");
    }
    for (text, message) in [
        ("receptons = 1", "column 1: \"receptons\" is unknown here; did you mean receptions?"),
        ("def_sacks = 1", "column 1: \"def_sacks\" is unknown here; expected one of completions,"),
        ("receptions = '1'", "column 14: expected a number from -1000 to 1000"),
        ("receptions = nan", "column 14: expected a number"),
        ("receptions = 1e9", "column 14: expected a number"),
        ("receptions = 0,5", "not TOML"),
        ("passing_yards = 0.033", "column 17: 0.033 is not a whole number of hundredths"),
        ("carries = 2", "not TOML"),
        ("TE = 1", "column 6: expected a table"),
        ("TE.tiers = {}", "column 4: \"tiers\" is unknown here"),
        ("tiers.carries = 3", "column 17: expected each tier's least figure"),
        ("tiers.carries = { 9.5 = 3 }", "column 19: expected each tier's least figure"),
        ("tiers.carries = { 9 = 3, 09 = 4 }", "two tiers start at 9"),
        ("points_allowed.leaves_out = []", "\"points_allowed\" is unknown here"),
    ] {
        let error = format!("version = 1\r\n[players]\r\ncarries = 1\r\n{text}").parse::<Scoring>();
        let error = error.unwrap_err();
        assert!(error.line == 4 && error.to_string().contains(message), "{text}: {error}");
    }
}

#[test]
fn no_damage_to_a_file_panics() {
    let text = Scoring::built_in_text("FanDuel").unwrap();
    let mut refusals = 0;
    for (at, junk) in (0..text.len()).zip(["é", "[", "\"", "=", "{", ".", "\n"].iter().cycle()) {
        for damaged in [text[..at].into(), format!("{}{junk}{}", &text[..at], &text[at + 1..])] {
            let Err(error) = damaged.parse::<Scoring>() else { continue };
            assert!(error.line <= damaged.lines().count() + 1, "{error}");
            refusals += 1;
        }
    }
    assert!(refusals > text.len());
    assert!(format!("version = 1\na = {}", "[".repeat(60_000)).parse::<Scoring>().is_err());
}
