//! A game with one of everything, in words.

use super::*;

#[test]
fn a_scripted_game_reads_as_play_by_play() {
    let mut script = Script::new("2025 A kickoff");
    script
        .then(&[TOUCHBACK, run(1), catch(14).out_of_bounds(), FALSE_START, sack(7)], "B @62")
        .then(&[THROWAWAY, scramble(0), punt(At(42)), TAUNTING, run(-2), INCOMPLETE], "A 3&12")
        .then(&[INTERFERENCE.of_yards(70), OFFSIDE, run(1), HOLDING, EXTRA_POINT], "7-0")
        .then(&[kickoff(Touchdown), extra_point(Returned), kickoff(OutOfBounds)], "9-6 A")
        .then(&[interception(Retained(10)), run(3).fumbled(Retained(0)).taking(900)], "Q2")
        .then(&[catch(20).fumbled(At(0)), interception(Touchdown), two_point_run(Good)], "17-6")
        .then(&[kickoff(Retained(45)), MISSED_FIELD_GOAL, blocked_punt(At(-10))], "A @18")
        .then(&[blocked_field_goal(At(-8)), punt(ReturnerSafety), kickoff(At(50))], "17-8 B")
        .then(&[run(2), Step::Huddle(900), timeout(Side::Away), run(2), FALSE_START], "T2/2")
        .then(&[KNEEL.taking(120), kickoff(At(64)), sack(1).fumbled(OwnSafety)], "Q3 17-10")
        .then(&[onside_kick(At(25)), catch(30).taking(900), FIELD_GOAL.taking(870)], "Q4 17-13")
        .then(&[timeout(Side::Home), timeout(Side::Home), timeout(Side::Home)], "0:30 T3/0")
        .then(&[onside_kick(Retained(11)), catch(30), FALSE_START, SPIKE], "0:20 B")
        .then(&[ROUGHING.taking(20), catch(13).fumbled(Retained(1))], "17-19 final");
    let mut overtime = Script::new("Q4 0:01 20-20");
    overtime
        .then(&[period_end(Side::Home), kickoff(At(0)), catch(35), two_point_pass(Failed)], "20-26")
        .then(&[TOUCHBACK, INCOMPLETE, INCOMPLETE, GROUNDING, run(3)], "final");

    let lines = [script, overtime].map(|script| {
        let lines = script.log.rows().iter().map(|event| script.matchup.describe(event) + "\n");
        lines.collect::<String>()
    });
    insta::assert_snapshot!(lines.join("\n"));
}
