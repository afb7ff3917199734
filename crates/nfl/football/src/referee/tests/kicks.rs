//! Kicks, tries and turnovers.

use super::*;

#[test]
fn a_kickoff_touchback_moves_with_the_season() {
    for (seasons, spot) in [(2016..=2023, "@75"), (2024..=2024, "@70"), (2025..=2026, "@65")] {
        for season in seasons {
            check(&format!("{season} kickoff"), &[TOUCHBACK], &format!("B 1&10 {spot}"));
            check(&format!("{season} kickoff @80"), &[TOUCHBACK], spot);
            for play in [punt(Touchback), interception(Touchback), run(9).fumbled(Touchback)] {
                check(&format!("{season} @40"), &[play], "B 1&10 @80");
            }
        }
    }
}

#[test]
fn free_kicks_end_where_the_rules_say() {
    check("kickoff", &[kickoff(OutOfBounds)], "B @60");
    check("kickoff @80", &[kickoff(OutOfBounds)], "B @50");
    check("2023 kickoff", &[kickoff(FairCatch)], "B @75");
    check("kickoff", &[onside_kick(At(10))], "B 1&10 @45");
    check("kickoff", &[onside_kick(Retained(11))], "A 1&10 @54 B.turnovers=0");
    check("kickoff", &[kickoff(Retained(45))], "A 1&10 @20 B1.fumbles_lost=1 B.turnovers=1");
    check("kickoff", &[kickoff(Touchdown)], "0-6 B try B1.special_teams_tds=1 B1.first_td=1");
}

#[test]
fn onside_kicks_are_limited_in_2024_and_2025() {
    let allowed = |season| {
        [(4, -3), (2, -3), (4, 0)]
            .map(|(period, lead)| Rules::nearest(season).allows_onside_kick(period, lead))
    };
    assert_eq!(allowed(2023), [true, true, true]);
    assert_eq!(allowed(2024), [true, false, false]);
    assert_eq!(allowed(2025), [true, true, false]);
    assert_eq!(allowed(2026), [true, true, true]);
}

#[test]
fn a_miss_is_taken_over_at_the_hold_or_the_twenty() {
    for (spot, after) in [(30, 62), (13, 79), (12, 80), (10, 80)] {
        let expected = format!("B 1&10 @{after} A3.fg_att=1 A3.fg_made=0 A3.fg_long=0");
        check(&format!("@{spot}"), &[MISSED_FIELD_GOAL], &expected);
    }
}

#[test]
fn a_field_goal_is_eighteen_yards_longer_than_its_spot() {
    check("@21", &[FIELD_GOAL], "3-0 A kickoff A3.fg_long=39 A3.fg_made=1 A3.fg_made_40_49=0");
    check("@22", &[FIELD_GOAL], "A3.fg_made_40_49=1");
    check("@32", &[FIELD_GOAL], "A3.fg_made_40_49=0 A3.fg_made_50_59=1");
    check("@42", &[FIELD_GOAL], "A3.fg_made_50_59=0 A3.fg_made_60_=1");
}

#[test]
fn a_blocked_field_goal_is_a_miss_and_a_blocked_punt_is_no_punt() {
    check("@30", &[blocked_field_goal(At(-9))], "B @61 A3.fg_att=1 B.def_blocked_kicks=1");
    check("@80", &[blocked_punt(Touchdown)], "0-6 B try A.punts=0 B.def_blocked_kick_tds=1");
    check("@95", &[blocked_punt(OwnSafety)], "0-2 A kickoff @80");
}

#[test]
fn the_scorers_kick_off_whatever_becomes_of_the_try() {
    for (attempt, expected) in [
        (EXTRA_POINT, "7-0"),
        (extra_point(Failed), "6-0 A3.pat_att=1 A3.pat_made=0"),
        (extra_point(Blocked), "6-0 B.def_blocked_kicks=1"),
        (extra_point(Returned), "6-2 B.def_2pt_returns=1"),
        (two_point_run(Good), "8-0 A1.rushing_2pt_conversions=1 A.carries=0"),
        (two_point_pass(Failed), "6-0 A.attempts=0 A.targets=0"),
        (two_point_pass(Returned), "6-2 A.turnovers=0"),
    ] {
        check("6-0 try", &[attempt], &format!("A kickoff @65 {expected}"));
    }
}

#[test]
fn turnovers_and_touchdowns_go_to_the_right_columns() {
    let (pick_six, strip) = (interception(Touchdown), sack(6).fumbled(At(-2)));
    check("@50", &[pick_six], "A0.attempts=1 A0.passing_interceptions=1 A2.targets=1 B.def_tds=1");
    check("@50", &[strip], "B @42 A0.fumbles_lost=1 A0.sacks_suffered=1 B.def_fumble_recoveries=1");
    check("@9", &[catch(9)], "A0.passing_tds=1 A2.receiving_tds=1 A2.first_td=1 A.first_downs=1");
    check("@9", &[scramble(9)], "A0.rushing_tds=1 A0.carries=1 A0.attempts=0");
    let recovery = run(7).fumbled(Retained(2));
    check("@9", &[recovery], "6-0 A1.rushing_yards=7 A.rushing_tds=0 A2.fumble_recovery_tds=1");
    check("@9", &[run(9), EXTRA_POINT, kickoff(Touchdown)], "A1.first_td=1 B.first_td=0");
}
