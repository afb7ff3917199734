//! What no real coach or punter does.

use worldfan_football::Side::Home;
use worldfan_football::{Choice, Event, EventKind, Start};

use crate::starts::{from, logs};

const WORLDS: u64 = 3000;

/// Each world's events in the opening possession of a level overtime.
fn opening_drives() -> Vec<Vec<Event>> {
    let start = Start::down(Home, 1, 10, 70).clock(5, 595).scores(20, 20).timeouts(2, 2);
    let mut logs = logs(&from(&start.defteam_had_possession(false)), WORLDS);
    for log in &mut logs {
        // Once it has punted, a team that gets the ball straight back needs only a kick.
        let is_opening = |it: &&Event| it.offence() == Home && it.kind() != EventKind::Punt;
        log.truncate(log.iter().take_while(is_opening).count());
    }
    logs
}

#[test]
fn overtime_opens_with_no_kneel_and_no_early_kick_while_minutes_are_left() {
    let events = opening_drives().concat();
    let early = || events.iter().filter(|event| event.clock_seconds() > 120);
    let kicks = Vec::from_iter(early().filter(|event| event.kind() == EventKind::FieldGoal));
    assert!(kicks.len() > 300, "{}", kicks.len());
    assert!(kicks.iter().all(|kick| matches!(kick.down_and_distance(), Some((4, _)))));
    assert!(early().all(|event| event.kind() != EventKind::Kneel));
}

#[test]
fn a_punt_from_inside_the_twenty_is_hardly_ever_a_touchback() {
    let touchbacks = |spot| {
        let matchup = from(&Start::down(Home, 4, 10, spot).clock(1, 600).choice(Choice::Punt));
        let logs = logs(&matchup, WORLDS);
        logs.iter().filter(|log| matchup.describe(&log[0]).contains("touchback")).count()
    };
    assert!(touchbacks(88) < 15, "{}", touchbacks(88));
    assert!(touchbacks(45) > 300, "{}", touchbacks(45));
}
