//! The clock, and the ends of periods.

use super::*;

#[test]
fn each_play_runs_or_stops_the_clock() {
    for play in [run(3), run(12), catch(3), scramble(3), sack(3), run(3).fumbled(Retained(0))] {
        check("", &[play], "running");
    }
    for play in [INCOMPLETE, THROWAWAY, SPIKE, run(65), interception(At(5)), punt(At(30))] {
        check("running", &[play], "stopped");
    }
    check("4&5", &[run(3)], "B stopped");
    check("", &[KNEEL], "draining");
    check("running", &[timeout(Side::Home)], "stopped T3/2");
}

#[test]
fn out_of_bounds_waits_for_the_snap_only_late_in_a_half() {
    for (start, expected) in [
        ("Q1 0:30", "restarting"),
        ("Q2 2:06", "restarting"),
        ("Q2 1:50", "stopped"),
        ("Q3 0:30", "restarting"),
        ("Q4 5:06", "restarting"),
        ("Q4 5:04", "stopped"),
        ("Q5 5:06", "restarting"),
        ("Q5 5:04", "stopped"),
        ("playoff Q5 1:00", "restarting"),
        ("playoff Q6 4:00", "restarting"),
        ("playoff Q6 1:00", "stopped"),
        ("playoff Q8 4:00", "stopped"),
    ] {
        check(start, &[catch(5).out_of_bounds().taking(5)], expected);
    }
}

#[test]
fn the_warning_freezes_a_huddle_and_waits_for_a_live_play() {
    for period in ["Q2", "Q4", "Q5", "playoff Q6", "playoff Q8"] {
        Script::new(&format!("{period} 2:20 running"))
            .then(&[Step::Huddle(19)], "2:01 running warning-due")
            .then(&[Step::Huddle(30)], "2:00 stopped !warning-due")
            .then(&[run(1).taking(5), Step::Huddle(30)], "1:25 running");
        check(&format!("{period} 2:03"), &[run(2).taking(7)], "1:56 stopped !warning-due");
    }
    for period in ["Q1", "Q3", "playoff Q5", "playoff Q7"] {
        check(&format!("{period} 2:20 running"), &[Step::Huddle(30)], "1:50 running");
    }
    Script::new("Q4 2:03 @5")
        .then(&[run(5).taking(7)], "try warning-due")
        .then(&[EXTRA_POINT], "1:56 kickoff !warning-due");
}

#[test]
fn the_ball_carries_across_the_first_and_third_quarters() {
    check("Q1 0:03 B 2&8 @40 T1/2", &[run(5).taking(6)], "Q2 15:00 B 3&3 @35 T1/2 stopped");
    check("Q3 0:20 B 2&8 @40 running", &[Step::Huddle(30)], "Q4 15:00 B 2&8 @40 stopped");
    check("Q3 0:03 B @20", &[FIELD_GOAL.taking(5)], "Q4 0-3 B kickoff");
    check("Q1 0:03 A @98", &[sack(2).taking(5)], "Q2 0-2 A kickoff @80");
}

#[test]
fn the_opening_kickers_receive_the_second_half() {
    // A kicked off first.
    for start in ["A", "B", "A kickoff", "B kickoff @80"] {
        check(&format!("Q2 0:05 T0/1 {start}"), &[Step::Huddle(5)], "Q3 15:00 B kickoff @65 T3/3");
    }
    for receiver in Side::BOTH {
        let mut script = Script::new("");
        script.game.world.state = State::opening(Rules::nearest(2026), receiver);
        script.then(&[TOUCHBACK, run(1).taking(900), run(1).taking(900), TOUCHBACK], "Q3 1&10");
        assert_eq!(script.game.world.state.offence, receiver.other());
    }
}

#[test]
fn a_try_at_the_end_is_waived_from_2018_unless_it_could_tie_or_win() {
    let last_play = [run(5).taking(5)];
    for (before, after, is_waived) in [
        ("20-20", "26-20", true),
        ("16-20", "22-20", true),
        ("15-20", "21-20", true),
        ("14-20", "20-20", false),
        ("13-20", "19-20", false),
        ("12-20", "18-20", false),
        ("11-20", "17-20", true),
    ] {
        let phase = if is_waived { "final" } else { "try" };
        check(&format!("2018 Q4 0:02 @5 {before}"), &last_play, &format!("{after} {phase}"));
        check(&format!("2017 Q4 0:02 @5 {before}"), &last_play, &format!("{after} try"));
        check(&format!("2018 Q4 0:06 @5 {before}"), &last_play, "0:01 try");
        check(&format!("2018 Q2 0:02 @5 {before}"), &last_play, "Q2 0:00 try");
    }
    check("Q4 0:02 @5 13-20", &[last_play[0], EXTRA_POINT], "Q5 20-20 kickoff");
    check("Q4 0:02 @5 13-20", &[last_play[0], HOLDING, two_point_pass(Good)], "21-20 final");
    check("2017 Q4 0:02 @5 20-20", &[last_play[0], EXTRA_POINT], "27-20 final");
}

#[test]
fn a_kickoffs_time_is_the_receivers() {
    let steps = [kickoff(At(40)).taking(6), run(1).taking(4), Step::Huddle(30), punt(At(40))];
    check("A kickoff", &steps, "14:20 A.possession_seconds=0 B.possession_seconds=40");
}
