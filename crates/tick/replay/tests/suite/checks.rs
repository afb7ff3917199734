//! Lockstep, the rewind check and the step check.

use worldfan_replay::{ReplayError, check_rewind, check_step, lockstep};

use crate::toy::{Fault, SOUND, Toy, faulty, seed};
use crate::{mismatch, place, values};

#[test]
fn a_sound_game_passes() {
    for world in 0..4 {
        lockstep(&SOUND, &Toy::<2> { ticks: 45, fault: Fault::None }, seed(world)).unwrap();
        check_rewind(&SOUND, seed(world)).unwrap();
        check_step(&SOUND, seed(world)).unwrap();
    }
}

#[test]
fn lockstep_gives_both_values_and_their_sides() {
    let against = |fault| mismatch(lockstep(&SOUND, &faulty(fault), seed(0)));
    assert_eq!(
        against(Fault::Nudge(7)).to_string(),
        "first difference at tick 7 (second 1): moths 7, field x: 0 in the first game, 1 in the \
         second game"
    );
    assert_eq!(values(&against(Fault::Swap(23))), (Some(1), Some(2)));
    let hidden = against(Fault::HideWind);
    assert_eq!((place(&hidden), values(&hidden)), ((0, "night", 0, "wind"), (Some(0), None)));
}

#[test]
fn a_lost_entity_is_named_whichever_side_lost_it() {
    let lossy = faulty(Fault::Lose(20));
    let text = mismatch(lockstep(&SOUND, &lossy, seed(0))).to_string();
    assert!(text.ends_with("moths 7 is in the first game but not in the second game"), "{text}");
    let text = mismatch(lockstep(&lossy, &SOUND, seed(0))).to_string();
    assert!(text.ends_with("moths 7 is in the second game but not in the first game"), "{text}");
}

#[test]
fn rewinding_finds_what_a_snapshot_misses() {
    for (fault, expected, side) in [
        (Fault::ForgetWind, (15, "night", 0, "wind"), "in its snapshot"),
        (Fault::HideWind, (15, "moths", 1, "x"), "in the repeat after a long rewind"),
        (Fault::Leak, (1, "night", 0, "lamps[1]"), "in the repeat after a rewind"),
        (Fault::BusyBetweenTicks, (4, "night", 0, "wind"), "after between_ticks"),
    ] {
        let found = mismatch(check_rewind(&faulty(fault), seed(0)));
        assert_eq!(place(&found), expected, "{fault:?}");
        assert!(found.to_string().ends_with(side), "{found}");
    }
}

#[test]
fn a_step_that_is_not_the_scripted_tick_is_found() {
    let found = mismatch(check_step(&faulty(Fault::StepIgnoresScript), seed(0)));
    assert_eq!(place(&found), (9, "night", 0, "lamps[0]"));
    assert_eq!(values(&found), (Some(i64::MAX), Some(i64::MIN)));
}

#[test]
fn a_field_that_only_the_outcome_shows_is_compared() {
    let counting = faulty(Fault::CountsUnseen);
    for result in [check_rewind(&counting, seed(0)), lockstep(&SOUND, &counting, seed(0))] {
        assert_eq!(place(&mismatch(result)), (45, "(outcome)", 0, "nights.moths"));
    }
}

#[test]
fn a_check_with_nothing_to_compare_fails() {
    for (toy, error) in [
        (faulty(Fault::EndAt(0)), ReplayError::NoTicks),
        (faulty(Fault::ShowsNothing), ReplayError::NoState),
    ] {
        assert_eq!(check_step(&toy, seed(0)).unwrap_err(), error);
        assert_eq!(check_rewind(&toy, seed(0)).unwrap_err(), error);
        assert_eq!(lockstep(&toy, &toy, seed(0)).unwrap_err(), error);
    }
}
