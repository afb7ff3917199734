//! Faults that other simulators have shipped.

use super::*;

#[test]
fn a_failed_reply_to_a_field_goal_ends_overtime() {
    let failures = [
        INCOMPLETE,
        run(2),
        sack(5),
        GROUNDING,
        interception(At(10)),
        interception(Touchback),
        interception(Retained(10)),
        run(5).fumbled(At(0)),
        run(1).fumbled(Retained(0)),
        MISSED_FIELD_GOAL,
        blocked_field_goal(At(-8)),
        punt(At(20)),
    ];
    for rules in every_rules() {
        for failure in failures {
            Script::new(&format!("{rules} Q5 20-20 A @20"))
                .then(&[FIELD_GOAL], "23-20 A kickoff")
                .then(&[kickoff(At(0)), run(7), INCOMPLETE, INCOMPLETE], "B 4&3 @28")
                .then(&[failure], "23-20 final");
        }
    }
}

#[test]
fn a_foul_on_a_try_replays_it_and_leaves_the_downs_alone() {
    Script::new("A 4&3 @3")
        .then(&[run(3)], "6-0 A try @15")
        .then(&[HOLDING], "6-0 A try @25")
        .then(&[EXTRA_POINT], "7-0 A kickoff @65 A3.pat_att=1 A3.pat_made=1 A.points=7")
        .then(&[TOUCHBACK], "B 1&10 A.penalty_yards=10 A.fourth_down_conversions=1");
    check("6-0 A extra-point", &[HOLDING, FALSE_START, OFFSIDE], "extra-point @25");
    check("6-0 A two-point @2", &[HOLDING, two_point_pass(Good)], "8-0 A kickoff");
    check("6-0 A two-point @2", &[INTERFERENCE, OFFSIDE], "two-point @1 A.first_downs=0");
}

#[test]
fn recovering_a_fumble_in_ones_own_end_zone_is_a_safety() {
    for play in [sack(2).fumbled(OwnSafety), sack(2).fumbled(Retained(-5)), sack(4), run(-4)] {
        Script::new("A 4&20 @96")
            .then(&[play], "0-2 A kickoff @80 B.def_safeties=1 A.turnovers=0")
            .then(&[kickoff(At(50))], "B 1&10 @70");
    }
}

#[test]
fn a_returner_who_fumbles_out_of_his_end_zone_gives_up_a_safety() {
    Script::new("A 4&8 @50")
        .then(&[punt(ReturnerSafety)], "2-0 B kickoff @80 A.def_safeties=1 A.punts=1")
        .then(&[kickoff(At(50))], "A 1&10 @70");
    check("A kickoff", &[kickoff(ReturnerSafety)], "2-0 B kickoff @80");
}

#[test]
fn an_opening_touchdown_wins_only_in_its_eras() {
    for season in Rules::SEASONS {
        for (stage, first_reply_season) in [("", 2025), ("playoff", 2022)] {
            for drive in [&[kickoff(At(40)), run(75)][..], &[kickoff(Touchdown)]] {
                let mut script = Script::new(&format!("{season} {stage} Q5 20-20 B kickoff"));
                if season < first_reply_season {
                    script.then(drive, "26-20 final A.pat_att=0");
                } else {
                    script.then(drive, "26-20 A try").then(&[EXTRA_POINT], "27-20 A kickoff");
                    script.then(&[TOUCHBACK], "B 1&10");
                }
            }
        }
    }
}

#[test]
fn a_level_playoff_game_goes_on() {
    for season in Rules::SEASONS {
        let mut script = Script::new(&format!("{season} playoff Q4 0:01 20-20"));
        script.then(&[period_end(Side::Away)], "Q5 15:00 T3/3 B kickoff");
        script.then(&[kickoff(At(40)), punt(At(40)), punt(At(40))], "A @75");
        script.then(&[timeout(Side::Away), run(3).taking(900)], "Q6 15:00");
        script.then(&[], "A 2&7 @72 T2/3 warning-due");
        script.then(&[run(1).taking(900)], "Q7 15:00 A kickoff T3/3 !warning-due");
        script.then(&[kickoff(At(40)), run(1).taking(900)], "Q8 B 2&9 warning-due");
        script.then(&[period_end(Side::Away)], "Q9 B kickoff 20-20");
        script.then(&[kickoff(At(0)), FIELD_GOAL], "23-20 final");
    }
}

#[test]
fn statistics_follow_the_official_rules() {
    Script::new("A @40")
        .then(&[catch(12), INCOMPLETE, SPIKE, sack(7), KNEEL], "B 1&10")
        .then(&[interception(Touchdown), two_point_pass(Good)], "8-0")
        .then(&[], "A0.completions=1 A0.attempts=3 A0.passing_yards=12 A0.passing_tds=0")
        .then(&[], "A0.sacks_suffered=1 A0.sack_yards_lost=-7 A0.carries=1 A0.rushing_yards=-1")
        .then(&[], "A.net_passing_yards=5 A.total_yards=4 A.targets=2 A.plays=5 B.def_sacks=1")
        .then(&[], "A2.targets=2 A2.receptions=1 A2.receiving_yards=12 A2.receiving_tds=0")
        .then(&[], "A0.passing_2pt_conversions=1 A2.receiving_2pt_conversions=1");
}

#[test]
fn half_the_distance_and_first_and_goal() {
    check("A 2&8 @20", &[ROUGHING], "A 1&10 @10 B.penalty_yards=10");
    check("A @83", &[run(3), TAUNTING], "A 2&17 @90 A.penalty_yards=10");
    check("A @95", &[interception(At(2))], "B 1&7 @7");
    check("A @95", &[run(1).fumbled(At(0))], "B 1&6 @6");
    check("A 4&2 @92", &[INCOMPLETE], "B 1&8 @8");
    check("A 4&9 @85", &[blocked_punt(At(-12))], "B 1&3 @3");
    check("A 4&9 @50", &[punt(Retained(45))], "A 1&5 @5");
}
