//! Overtime, in every era.

use super::*;

#[test]
fn a_level_game_goes_to_overtime_of_its_eras_length() {
    for (rules, expected) in [
        ("2016", "15:00 T2/2 warning-due"),
        ("2017", "10:00 T2/2 warning-due"),
        ("2026", "10:00 T2/2 warning-due"),
        ("2016 playoff", "15:00 T3/3 !warning-due"),
        ("2026 playoff", "15:00 T3/3 !warning-due"),
    ] {
        Script::new(&format!("{rules} Q4 0:03 20-20 T0/1"))
            .then(&[run(1).taking(5)], "Q5 kickoff @65")
            .then(&[], expected);
    }
}

#[test]
fn the_toss_winner_receives_whoever_had_the_ball() {
    for holder in ["A", "B"] {
        check(&format!("Q4 0:01 {holder}"), &[period_end(Side::Away)], "Q5 B kickoff");
        check(&format!("Q4 0:01 {holder}"), &[period_end(Side::Home)], "Q5 A kickoff");
    }
}

#[test]
fn possessions_in_regulation_use_up_no_chance() {
    Script::new("Q4 0:10 20-20 B")
        .then(&[punt(At(40)), period_end(Side::Away), kickoff(At(0))], "Q5 A @35")
        .then(&[FIELD_GOAL], "23-20 A kickoff");
}

#[test]
fn these_endings_hold_in_every_era() {
    let short_kick = kickoff(At(0));
    let endings: [(&[Step], &str); 11] = [
        (&[interception(Touchdown)], "20-26 final"),
        (&[sack(5).fumbled(Touchdown)], "20-26 final"),
        (&[sack(70)], "20-22 final"),
        (&[punt(Touchdown)], "20-26 final"),
        (&[punt(At(10)), FIELD_GOAL], "20-23 final"),
        (&[MISSED_FIELD_GOAL, run(62)], "20-26 final"),
        (&[punt(Retained(10)), FIELD_GOAL], "23-20 final"),
        (&[FIELD_GOAL, short_kick, run(35)], "23-26 final"),
        (&[FIELD_GOAL, kickoff(Touchdown)], "23-26 final"),
        (&[FIELD_GOAL, onside_kick(Retained(11))], "23-20 final"),
        (&[FIELD_GOAL, short_kick, FIELD_GOAL, short_kick, FIELD_GOAL], "26-23 final"),
    ];
    for rules in every_rules() {
        for (steps, expected) in endings {
            check(&format!("{rules} Q5 20-20 A @30"), steps, expected);
        }
        let opening = format!("{rules} Q5 20-20 A kickoff");
        check(&opening, &[onside_kick(Retained(11)), FIELD_GOAL], "23-20 final");
        check(&opening, &[kickoff(ReturnerSafety)], "22-20 final");
    }
}

#[test]
fn a_reply_touchdown_gets_its_try_unless_it_leads() {
    for rules in ["2025", "2026", "2022 playoff"] {
        let reply = |first_try| {
            let mut script = Script::new(&format!("{rules} Q5 20-20 A @30"));
            script.then(&[run(30), first_try, kickoff(At(0)), run(35)], "B try");
            script
        };
        reply(EXTRA_POINT).then(&[two_point_run(Good)], "27-28 final");
        reply(EXTRA_POINT).then(&[two_point_run(Failed)], "27-26 final");
        reply(EXTRA_POINT).then(&[extra_point(Blocked)], "27-26 final");
        reply(extra_point(Failed)).then(&[EXTRA_POINT], "26-27 final");
        reply(EXTRA_POINT)
            .then(&[EXTRA_POINT], "27-27 B kickoff")
            .then(&[kickoff(Touchdown)], "33-27 final");
        let start = format!("{rules} Q5 20-20 A @30");
        check(&start, &[run(30), EXTRA_POINT, kickoff(At(0)), FIELD_GOAL], "27-23 final");
        check(&start, &[run(30), extra_point(Returned), kickoff(Touchdown)], "26-28 final");
    }
}

#[test]
fn a_deciding_turnover_is_returned_from_2018() {
    let steps = [FIELD_GOAL, TOUCHBACK, interception(Touchdown)];
    check("2017 Q5 20-20 A @30", &steps, "23-20 final");
    check("2018 Q5 20-20 A @30", &steps, "29-20 final");
}

#[test]
fn time_ends_the_regular_season_but_not_a_playoff_reply() {
    let unfinished_reply = [FIELD_GOAL, kickoff(At(40)), run(4).taking(30)];
    check("Q5 0:20 20-20 A @30", &unfinished_reply, "23-20 final");
    check("playoff Q5 0:20 20-20 A @30", &unfinished_reply, "23-20 Q6 B 2&6");
    check("Q5 0:04 20-20", &[run(1).taking(5)], "20-20 final");
    check("Q5 0:04 20-20 @5", &[run(5).taking(5)], "26-20 final");
    check("playoff Q5 0:04 20-20 @5", &[run(5).taking(5), EXTRA_POINT], "27-20 Q6 A kickoff");
}

#[test]
fn an_abandoned_playoff_game_still_has_a_winner() {
    for (start, expected) in
        [("playoff Q9 7-7 B", "7-10 final"), ("playoff 7-3", "7-3 final"), ("7-7", "7-7 final")]
    {
        let mut script = Script::new(start);
        script.officiate(|referee| referee.abandon());
        script.then(&[], expected);
    }
}
