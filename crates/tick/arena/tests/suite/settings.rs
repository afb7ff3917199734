//! Names and settings, which may come from a file.

use worldfan_arena::{Arena, Scenario};
use worldfan_core::Model;
use worldfan_replay::{Settings, TickModel};

#[test]
fn scenarios_go_by_their_names() {
    let names = ["baseline", "idle-combat", "marathon", "ramp", "stress", "props"];
    assert_eq!(Scenario::ALL.map(|scenario| scenario.to_string()), names);
    assert_eq!(names.map(|name| name.parse::<Scenario>().unwrap()), Scenario::ALL);
    let message = "sprint".parse::<Scenario>().unwrap_err().to_string();
    assert!(names.iter().all(|name| message.contains(name)));
}

#[test]
fn settings_build_the_same_game_again() {
    let crowds = [0, 1, 5000, u32::MAX]
        .map(|enemies| [Arena::crowd, Arena::horde].map(|game| game(enemies)));
    for arena in Scenario::ALL.map(Arena::new).into_iter().chain(crowds.into_iter().flatten()) {
        let again = Arena::from_settings(&arena.settings()).unwrap();
        assert_eq!(format!("{again:?}"), format!("{arena:?}"));
        assert_eq!(again.layout(), Arena::new(Scenario::Baseline).layout());
    }
}

#[test]
fn absurd_settings_are_refused_by_name() {
    let scenario = |name| Settings::new().with("scenario", name);
    let mut cases = vec![
        (Settings::new(), "`scenario`"),
        (scenario("sprint"), "`scenario`"),
        (scenario("crowd"), "`enemies`"),
        (scenario("horde").with("enemies", 20_001), "`enemies`"),
        (scenario("stress").with("enemies", 5), "`enemies`"),
        (scenario("ramp").with("ticks", u32::MAX), "`ticks`"),
    ];
    for enemies in ["0", "-1", "100001", "4294967295", "99999999999999999999", "many"] {
        cases.push((scenario("crowd").with("enemies", enemies), "`enemies`"));
    }
    for (settings, name) in cases {
        let message = Arena::from_settings(&settings).unwrap_err().to_string();
        assert!(message.contains(name), "{message}");
    }
}
