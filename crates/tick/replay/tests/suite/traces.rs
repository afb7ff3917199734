//! Two traces name the first tick and field that differ, and say when they cannot be sure of it.

use std::ops::Range;

use worldfan_core::{Digest, Model, NoRecorder};
use worldfan_replay::{Replay, ReplayError, TickModel, Trace};

use crate::place;
use crate::toy::{Fault, SOUND, faulty, seed};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../fixtures/replays/v1.trace");

fn trace(fault: Fault, ticks: Range<u32>) -> Trace {
    let (toy, mut night) = (faulty(fault), SOUND.new_context());
    toy.reset(&mut night, seed(0));
    let mut states = Vec::new();
    for tick in 0..ticks.end {
        let mut snapshot = toy.new_context();
        toy.copy_state(&night, &mut snapshot);
        states.extend(ticks.contains(&tick).then_some((tick, snapshot)));
        toy.step(&mut night, &mut NoRecorder);
    }
    Trace::record(&toy, states.iter().rev().map(|(tick, night)| (*tick, night))).unwrap()
}

#[test]
fn traces_are_compared_on_the_ticks_that_they_share() {
    let sound = trace(Fault::None, 5..20);
    assert_eq!(sound.diff(&trace(Fault::Nudge(20), 10..30)), Ok(None));
    assert_eq!(sound.diff(&trace(Fault::None, 20..30)), Err(ReplayError::NoSharedTick));

    let exact = sound.diff(&trace(Fault::Nudge(12), 11..30)).unwrap().unwrap();
    assert_eq!((place(&exact), exact.is_first()), ((12, "moths", 7, "x"), true));
    let late = sound.diff(&trace(Fault::Nudge(12), 14..30)).unwrap().unwrap();
    assert_eq!((place(&late), late.is_first()), ((14, "moths", 7, "x"), false));
    assert!(late.to_string().starts_with("first difference at or before tick 14 "), "{late}");
}

#[test]
fn a_stored_trace_opens_and_is_what_this_build_writes() {
    let (stored, trace) = (std::fs::read(SAMPLE).unwrap(), trace(Fault::None, 8..12));
    assert_eq!(Trace::from_bytes(&stored).as_ref(), Ok(&trace));
    assert_eq!((trace.ticks(), trace.to_bytes()), (&[8, 9, 10, 11][..], stored.clone()));
    assert_eq!(Replay::from_bytes(&stored), Err(ReplayError::NotAReplay));
    assert_eq!(Trace::from_bytes(b"WFREPLAY"), Err(ReplayError::NotATrace));
}

#[test]
fn no_altered_byte_makes_a_trace_panic() {
    let (bytes, other) = (trace(Fault::None, 8..11).to_bytes(), trace(Fault::Nudge(10), 8..11));
    let (mut refused, covered) = (0, bytes.len() - 16);
    for (place, flip) in (0..covered).flat_map(|place| [(place, 1), (place, 0x80)]) {
        let mut altered = bytes[..covered].to_vec();
        altered[place] ^= flip;
        altered.extend(Digest::of_bytes(&altered).get().to_le_bytes());
        refused += usize::from(Trace::from_bytes(&altered).and_then(|t| t.diff(&other)).is_err());
    }
    assert!(refused > covered / 4, "{refused} of {}", 2 * covered);
}
