//! Penalties: distances, downs and the clock.

use super::*;

#[test]
fn a_foul_replays_the_down_unless_it_gives_a_first() {
    check("2&7 @50", &[FALSE_START], "2&12 @55 A.penalties=1 A.penalty_yards=5 A.plays=0");
    check("1&10 @50", &[HOLDING], "1&20 @60");
    check("1&10 @50", &[OFFSIDE], "1&5 @45 A.first_downs=0");
    check("3&6 @50", &[ENCROACHMENT], "3&1 @45");
    check("4&5 @50", &[ENCROACHMENT], "1&10 @45 A.first_downs=1");
    check("3&20 @50", &[DEFENSIVE_HOLDING], "1&10 @45 A.first_downs=1 A.third_down_attempts=0");
    check("1&8 @8", &[HOLDING], "1&18 @18");
}

#[test]
fn no_distance_penalty_goes_past_halfway() {
    for (spot, after) in [(31, 16), (30, 15), (20, 10), (9, 4), (3, 1), (2, 1), (1, 1)] {
        check(&format!("@{spot}"), &[ROUGHING], &format!("@{after}"));
    }
    for (spot, after) in [(70, 80), (82, 91), (91, 95), (97, 98), (98, 99), (99, 99)] {
        check(&format!("@{spot}"), &[HOLDING], &format!("@{after}"));
    }
    check("3&1 @1", &[OFFSIDE], "3&1 @1");
    check("3&4 @4", &[OFFSIDE], "3&2 @2");
}

#[test]
fn interference_goes_to_the_spot_or_the_one() {
    check("3&9 @50", &[INTERFERENCE.of_yards(40)], "1&10 @10 B.penalty_yards=40 A.attempts=0");
    check("3&9 @50", &[INTERFERENCE.of_yards(3)], "1&10 @47");
    check("3&9 @30", &[INTERFERENCE.of_yards(35)], "1&1 @1 B.penalty_yards=29");
    check("4&1 @1", &[INTERFERENCE], "A 1&1 @1");
}

#[test]
fn grounding_is_an_incompletion_that_loses_the_down() {
    check("2&7 @50", &[GROUNDING], "3&17 @60 stopped A0.attempts=1 A.targets=0 A.total_yards=0");
    check("4&7 @50", &[GROUNDING], "B 1&10 @40");
    check("@95", &[GROUNDING], "0-2 A kickoff @80");
}

#[test]
fn a_foul_after_the_play_is_added_on() {
    check("@50", &[run(4), LATE_HIT], "1&10 @31 A.rushing_yards=4 A.first_downs=1");
    check("@50", &[run(4), TAUNTING], "2&21 @61");
    check("@50", &[run(12), TAUNTING], "1&10 @53");
    check("4&5 @50", &[run(4), LATE_HIT], "B 1&10 @69");
    check("4&5 @70", &[punt(At(40)), TAUNTING], "B 1&10 @55 stopped B.first_downs=0");
}

#[test]
fn an_offence_takes_the_penalty_in_place_of_a_play_that_went_against_it() {
    let no_play = "A 1&10 @35 A.attempts=0 A.turnovers=0 A.plays=0 B.penalty_yards=15";
    for play in
        [interception(At(5)), interception(Touchdown), INCOMPLETE, sack(7), run(9).fumbled(At(0))]
    {
        check("2&7 @50", &[play.with(ROUGHING)], &format!("0-0 {no_play}"));
    }
    check("4&5 @50", &[INCOMPLETE.with(DEFENSIVE_HOLDING)], "A 1&10 @45 A.fourth_down_attempts=0");
    check("4&5 @30", &[MISSED_FIELD_GOAL.with(ROUGHING)], "A 1&10 @15 A.fg_att=0");
    check(
        "6-0 two-point @2",
        &[two_point_pass(Failed).with(DEFENSIVE_HOLDING)],
        "6-0 two-point @1",
    );
}

#[test]
fn a_defences_foul_is_added_to_a_gain_and_saves_the_series() {
    check("2&7 @50", &[catch(12).with(ROUGHING)], "A 1&10 @23 A.passing_yards=12");
    check("4&5 @50", &[run(2).with(DEFENSIVE_HOLDING)], "A 1&10 @43 A.rushing_yards=2 A.plays=1");
    check("4&9 @50", &[run(2).with(OFFSIDE)], "A 4&2 @43");
    check("@9", &[catch(9).with(ROUGHING)], "6-0 try @7 B.penalties=1");
}

#[test]
fn an_offences_foul_costs_it_the_yards_or_the_down_and_never_both() {
    check("1&10 @50", &[INCOMPLETE.with(HOLDING)], "A 1&20 @60 A.attempts=0");
    check("2&10 @50", &[run(6).with(HOLDING)], "A 2&14 @54 A.rushing_yards=6 A.penalties=1");
    check("2&5 @9", &[run(9).with(HOLDING)], "0-0 A 2&11 @15 A.rushing_yards=4");
    check("4&5 @30", &[FIELD_GOAL.with(HOLDING)], "0-0 A 4&15 @40 A.fg_att=0");
    for (start, play, declined) in [
        ("3&5 @50", INCOMPLETE, "A 4&5 @50"),
        ("4&5 @50", run(3), "B 1&10 @53"),
        ("1&10 @50", sack(8), "A 2&18 @58"),
        ("1&10 @50", interception(At(10)), "B 1&10 @60"),
        ("4&5 @30", MISSED_FIELD_GOAL, "B 1&10 @62"),
    ] {
        check(start, &[play.with(HOLDING)], &format!("{declined} A.penalties=0"));
    }
}

#[test]
fn the_clock_resumes_after_a_flag_except_late() {
    for (start, foul, expected) in [
        ("Q1 9:00 running", FALSE_START, "resuming"),
        ("Q1 9:00 stopped", FALSE_START, "stopped"),
        ("Q4 9:00 running", FALSE_START, "stopped"),
        ("Q5 9:00 running", FALSE_START, "stopped"),
        ("playoff Q5 9:00 running", FALSE_START, "resuming"),
        ("Q4 9:00 running", ENCROACHMENT, "resuming"),
        ("Q4 9:00 stopped", HOLDING, "resuming"),
        ("Q4 4:00 running", HOLDING, "stopped"),
        ("Q2 4:00 running", HOLDING, "resuming"),
        ("Q2 1:00 running", HOLDING, "stopped 1:00 T3/3"),
        ("Q1 9:00 running", INTERFERENCE, "stopped"),
    ] {
        check(start, &[foul], expected);
    }
}

#[test]
fn a_defensive_foul_on_the_last_play_extends_the_period() {
    Script::new("Q4 0:03 17-20 @50")
        .then(&[INTERFERENCE.taking(6)], "Q4 0:00 1&10 @30 untimed")
        .then(&[timeout(Side::Home), FALSE_START], "@35 T3/2 untimed")
        .then(&[OFFSIDE], "@30 untimed")
        .then(&[FIELD_GOAL], "20-20 Q5 !untimed");
    let extension = OFFSIDE.taking(6);
    check("Q4 0:03 17-20", &[extension, run(3)], "final");
    check("Q4 0:03 17-20", &[extension, HOLDING], "final");
    check("Q4 0:03 17-20", &[extension, GROUNDING], "final T3/3");
    check("Q4 0:03 17-20", &[HOLDING.taking(6)], "final");
    check("Q4 0:03 20-17", &[extension], "final");
    check("Q2 0:03 20-17 @10", &[extension, run(5), EXTRA_POINT], "27-17 Q3 kickoff");
    check("Q1 0:03", &[extension, run(2)], "Q2 15:00 2&3");

    let mut script = Script::new("Q2 0:03");
    script.then(&[extension], "untimed");
    assert!(script.huddle(25), "the down is played with no time left");
}

#[test]
fn stopping_the_clock_with_a_foul_costs_ten_seconds_or_a_timeout() {
    for (start, foul, expected) in [
        ("Q4 0:30 0-3 T0/0 running", FALSE_START, "0:20"),
        ("Q4 0:30 0-3 T1/0 running", FALSE_START, "0:30 T0/0 stopped"),
        ("Q4 0:08 0-3 T0/0 running", FALSE_START, "0:00 final"),
        ("Q2 0:08 0-3 T0/0 running", FALSE_START, "Q3"),
        ("Q4 0:30 0-3 T0/0 stopped", FALSE_START, "0:30"),
        ("Q4 0:30 3-0 T0/0 running", FALSE_START, "0:30"),
        ("Q4 0:30 0-3 T0/0 running", ENCROACHMENT, "0:30"),
        ("Q3 0:30 0-3 T0/0 running", FALSE_START, "0:30"),
        ("Q4 2:30 0-3 T0/0 running", FALSE_START, "2:30"),
        ("2016 Q4 1:30 T0/0 running", FALSE_START, "1:30"),
        ("2016 Q4 0:50 T0/0 running", FALSE_START, "0:40"),
        ("2017 Q4 1:30 T0/0 running", FALSE_START, "1:20"),
        ("Q4 0:30 T0/0", GROUNDING.taking(5), "0:15"),
        ("Q4 0:30 T0/0 4&5", GROUNDING.taking(5), "0:25 B"),
        ("Q4 2:02 T0/0", GROUNDING.taking(5), "1:57"),
    ] {
        check(start, &[foul], expected);
    }
}
