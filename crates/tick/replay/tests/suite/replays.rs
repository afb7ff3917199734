//! Recording, verifying, stepping through and diffing.

use worldfan_replay::{Recording, Replay, ReplayError, lockstep, state_digest};

use crate::toy::{Fault, SOUND, Toy, faulty, seed};
use crate::{Place, mismatch, place, values};

const FAULTS: [(Fault, Place<'_>); 8] = [
    (Fault::Nudge(20), (20, "moths", 7, "x")),
    (Fault::Nudge(21), (21, "moths", 7, "x")),
    (Fault::Lose(12), (12, "moths", 7, "(position)")),
    (Fault::Swap(23), (23, "moths", 1, "(position)")),
    (Fault::Lamp(43), (43, "night", 0, "lamps[1]")),
    (Fault::Draw(1), (1, "night", 0, "stream")),
    (Fault::EndAt(33), (33, "(world)", 0, "finished")),
    (Fault::EndAt(60), (45, "(world)", 0, "finished")),
];

fn plain(toy: &Toy) -> Replay {
    Replay::record(toy, seed(0)).unwrap()
}

fn detailed(toy: &Toy) -> Replay {
    Replay::record_detailed(toy, seed(0)).unwrap()
}

#[test]
fn a_replay_verifies_on_the_build_that_made_it() {
    for replay in [plain(&SOUND), detailed(&SOUND)] {
        assert_eq!((replay.ticks(), replay.digests().len()), (45, 4));
        replay.verify::<Toy>().unwrap();
    }
    assert_eq!(plain(&SOUND).to_detailed::<Toy>().unwrap(), detailed(&SOUND));
    detailed(&Toy { ticks: 0, ..SOUND }).verify::<Toy>().unwrap();
}

#[test]
fn a_plain_replay_names_the_first_second() {
    for (fault, (tick, ..)) in FAULTS {
        let found = mismatch(plain(&SOUND).verify_with(&faulty(fault)));
        assert_eq!((found.second(), found.tick()), (tick.div_ceil(10), None), "{fault:?}");
    }
}

#[test]
fn detail_and_lockstep_name_the_same_tick_entity_field_and_values() {
    for (fault, expected) in FAULTS {
        let live = mismatch(lockstep(&SOUND, &faulty(fault), seed(0)));
        assert_eq!(place(&live), expected);
        let verified = mismatch(detailed(&SOUND).verify_with(&faulty(fault)));
        assert_eq!((place(&verified), values(&verified)), (expected, values(&live)));
        let diff = detailed(&SOUND).diff(&detailed(&faulty(fault))).unwrap();
        let diffed = diff.mismatch().unwrap();
        assert_eq!((place(diffed), values(diffed)), (expected, values(&live)));
    }
}

#[test]
fn detail_survives_entities_that_change_places() {
    let [swapped, longer] = [30, 45].map(|ticks| detailed(&Toy { ticks, fault: Fault::Swap(23) }));
    let diff = swapped.diff(&longer).unwrap();
    assert_eq!(place(diff.mismatch().unwrap()), (30, "(world)", 0, "finished"));
    let recorded = detailed(&faulty(Fault::Swap(23)));
    assert_eq!(values(&mismatch(recorded.verify_with(&SOUND))), (Some(1), Some(2)));
}

#[test]
fn another_version_is_read_and_diffed_but_not_played() {
    let newer = Toy::<2> { ticks: 45, fault: Fault::Nudge(21) };
    let replay = Replay::from_bytes(&Replay::record(&newer, seed(0)).unwrap().to_bytes()).unwrap();
    for refusal in [replay.verify::<Toy>().err(), replay.play(&SOUND).err()] {
        assert!(matches!(refusal, Some(ReplayError::OtherVersion { recorded: 2, .. })));
    }
    let diff = plain(&SOUND).diff_playing::<Toy>(&replay).unwrap();
    assert_eq!(diff.setup(), ["simulation version: 1 in the first replay, 2 in the second replay"]);
    assert_eq!(diff.mismatch().map(|found| (found.second(), found.tick())), Some((3, None)));
}

#[test]
fn other_settings_are_refused() {
    let refusal = plain(&SOUND).verify_with(&Toy { ticks: 46, ..SOUND }).unwrap_err();
    assert_eq!(refusal.to_string(), r#"the replay has ticks "45", and this game has "46""#);
    let absurd = Recording::new(&Toy { ticks: 70_000, ..SOUND }, seed(0)).finish().unwrap();
    assert!(matches!(absurd.verify::<Toy>(), Err(ReplayError::Settings(_))));
}

#[test]
fn a_live_players_inputs_are_replayed_and_diffed() {
    let record = |odd_input| {
        let mut recording = Recording::new(&SOUND, seed(0));
        (1..=25).for_each(|tick| recording.tick(if tick == 13 { odd_input } else { 2 }).unwrap());
        recording.finish().unwrap()
    };
    let (calm, wild) = (record(2), record(u32::MAX));
    wild.verify::<Toy>().unwrap();
    let diff = calm.diff(&wild).unwrap();
    assert!(diff.setup()[0].starts_with("input of tick 13: 2 in the first replay, 4294967295"));
    assert_eq!(diff.mismatch().map(|found| (found.second(), found.tick())), Some((2, None)));
    let diff = calm.diff_playing::<Toy>(&wild).unwrap();
    assert_eq!(place(diff.mismatch().unwrap()), (13, "night", 0, "lamps[0]"));
}

#[test]
fn detail_alone_is_no_difference_but_length_is() {
    assert!(plain(&SOUND).diff(&detailed(&SOUND)).unwrap().is_identical());
    assert!(!plain(&SOUND).diff(&plain(&faulty(Fault::EndAt(44)))).unwrap().is_identical());
}

#[test]
fn a_game_that_shows_no_field_is_not_recorded() {
    assert_eq!(Replay::record(&faulty(Fault::ShowsNothing), seed(0)), Err(ReplayError::NoState));
}

#[test]
fn a_finished_world_takes_no_input() {
    let mut recording = Recording::new(&Toy::<1> { ticks: 0, fault: Fault::None }, seed(0));
    assert_eq!(recording.tick(0), Err(ReplayError::WorldFinished));
}

#[test]
fn playback_shows_every_tick() {
    let replay = plain(&SOUND);
    let mut playback = replay.play(&SOUND).unwrap();
    let mut seen = vec![playback.context().tick];
    while playback.advance().unwrap() {
        assert_eq!(playback.tick(), playback.context().tick);
        seen.push(playback.tick());
    }
    assert!(seen.into_iter().eq(0..=45));
    assert_eq!(state_digest(&SOUND, playback.context()), replay.final_digest());
}
