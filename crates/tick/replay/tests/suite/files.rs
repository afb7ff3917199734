//! Stored replays open, and damaged ones get an error: never a panic or a huge allocation.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use worldfan_core::Digest;
use worldfan_probe::measure;
use worldfan_replay::{Replay, ReplayError};

use crate::toy::{Fault, SOUND, Toy, faulty, seed};
use crate::{mismatch, place};

const PLAIN: &[u8] = include_bytes!("../../../../../fixtures/replays/v1-plain.replay");
const DETAILED: &[u8] = include_bytes!("../../../../../fixtures/replays/v1-detailed.replay");

/// A file around `body`, with a true length and checksum.
fn sealed(body: &[u8]) -> Vec<u8> {
    let mut bytes = [&PLAIN[..12], &(body.len() as u64 + 36).to_le_bytes(), body].concat();
    bytes.extend(Digest::of_bytes(&bytes).get().to_le_bytes());
    bytes
}

fn body(file: &[u8]) -> Vec<u8> {
    file[20..file.len() - 16].to_vec()
}

fn error(bytes: &[u8]) -> String {
    Replay::from_bytes(bytes).unwrap_err().to_string()
}

/// Model "m", version 1, 100 ticks a second, seed 0 and no settings.
const SETUP: &[u8] = b"\x01m\x01\x64\0\0\0\0";

/// A detailed replay of one tick, whose digests at that tick are `mark`.
fn forged(mark: u8, frames: &[u8]) -> Replay {
    let digests = [&[mark; 8][..], &[1], &[0; 8], &[mark; 8]].concat();
    let body = [SETUP, b"\x01\0", &digests, b"\x01\x01g", &[frames.len() as u8], frames].concat();
    Replay::from_bytes(&sealed(&body)).unwrap()
}

#[test]
fn version_1_files_open_and_play() {
    for (bytes, is_detailed) in [(PLAIN, false), (DETAILED, true)] {
        let replay = Replay::from_bytes(bytes).unwrap();
        assert_eq!((replay.model_name(), replay.seed()), ("moths", seed(0)));
        assert_eq!(replay.settings().get("ticks"), Some("45"));
        assert_eq!(replay.is_detailed(), is_detailed);
        replay.verify::<Toy>().unwrap();
    }
    let found = Replay::from_bytes(DETAILED).unwrap().verify_with(&faulty(Fault::Nudge(36)));
    assert_eq!(place(&mismatch(found)), (36, "moths", 7, "x"));
}

#[test]
fn recording_gives_the_same_bytes_on_every_machine() {
    assert_eq!(Replay::record(&SOUND, seed(0)).unwrap().to_bytes(), PLAIN);
    assert_eq!(Replay::record_detailed(&SOUND, seed(0)).unwrap().to_bytes(), DETAILED);
}

#[test]
fn every_truncation_and_every_flipped_bit_is_an_error() {
    for length in 0..DETAILED.len() {
        assert!(error(&DETAILED[..length]).contains("truncated"), "{length}");
    }
    for bit in 0..PLAIN.len() * 8 {
        let mut bytes = PLAIN.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(Replay::from_bytes(&bytes).is_err(), "{bit}");
    }
}

#[test]
fn each_kind_of_damage_is_named() {
    let with = |at: usize, byte| [&PLAIN[..at], &[byte], &PLAIN[at + 1..]].concat();
    let huge = b"\xff\xff\xff\xff\xff\xff\xff\x7f";
    for (bytes, expected) in [
        (b"tick,bytes".to_vec(), "not a worldfan replay"),
        (with(8, 2), "format version 2"),
        (with(19, 1), "at most 268435456 bytes"),
        (with(30, 99), "checksum"),
        ([PLAIN, b"\n"].concat(), "longer than it says"),
        (sealed(&[&body(PLAIN), &b"\n"[..]].concat()), "bytes follow"),
        (sealed(huge), "at most 65536 bytes in a text"),
        (sealed(&[0xff; 11]), "out of range"),
        (sealed(b"\x01\xff"), "not UTF-8"),
        (sealed(b"\x01m\x01\0"), "no ticks in a second"),
        (sealed(&[SETUP, huge].concat()), "at most 4194304 ticks"),
        (sealed(&[SETUP, b"\xff\xff\xff\x01"].concat()), "runs past the end"),
    ] {
        let (text, allocations) = measure(|| error(&bytes)).unwrap();
        assert!(text.contains(expected), "{text}");
        assert!(allocations.bytes() < 4096, "{text}: {allocations}");
    }
}

#[test]
fn an_oversized_file_is_refused_unread() {
    let mut bytes = vec![0; Replay::MAX_BYTES as usize + 1];
    bytes[..PLAIN.len()].copy_from_slice(PLAIN);
    assert!(error(&bytes).contains("too large"));
}

#[test]
fn another_model_is_read_but_not_played() {
    let refusal = forged(0, &[]).verify::<Toy>().unwrap_err();
    assert!(matches!(refusal, ReplayError::OtherModel { .. }), "{refusal}");
}

#[test]
fn damaged_detail_is_an_error_when_it_is_needed() {
    let start = b"\x02\0\0\x01\0\0\0".as_slice();
    for (second_tick, expected) in [
        (&b"\x01\0\x01\x01\0\x01\0\0"[..], "no source"),
        (b"\x01\x01\x01\0\0", "no source"),
        (b"\x01\0\x01\0\x02\x02\0", "no field"),
        (b"\x02\x05", "unknown name"),
        (b"\x03", "unknown entry"),
        (b"\x01\0\x01\0\0", "contradicts"),
    ] {
        let frames = [start, second_tick].concat();
        let text = forged(1, &frames).diff(&forged(2, &frames)).unwrap_err().to_string();
        assert!(text.contains(expected), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_mutation_with_a_valid_checksum_is_harmless(
        is_detailed: bool,
        edits in prop::collection::vec(
            (any::<Index>(), 0..3_usize, prop::collection::vec(any::<u8>(), 0..4), any::<bool>()),
            1..3,
        ),
    ) {
        let mut body = body(if is_detailed { DETAILED } else { PLAIN });
        for (at, removed, added, keeps_length) in edits {
            let at = at.index(body.len());
            let removed = if keeps_length { added.len() } else { removed };
            body.splice(at..body.len().min(at + removed), added);
        }
        let (bytes, late) = (sealed(&body), faulty(Fault::Lamp(45)));
        let original = Replay::from_bytes(DETAILED).unwrap();
        let ((), allocations) = measure(|| {
            let Ok(replay) = Replay::from_bytes(&bytes) else { return };
            assert_eq!(Replay::from_bytes(&replay.to_bytes()).as_ref(), Ok(&replay));
            // The late fault makes it decode all of the detail.
            assert!(replay.verify_with(&late).is_err());
            let _ = replay.verify::<Toy>().map_err(|error| error.to_string());
            let _ = replay.diff_playing::<Toy>(&original).map(|diff| diff.to_string());
        }).unwrap();
        prop_assert!(allocations.bytes() < 1 << 20, "{allocations}");
    }
}
