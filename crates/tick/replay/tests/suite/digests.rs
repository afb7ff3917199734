//! A digest follows the state, all of the state and nothing else.

use worldfan_core::{Digest, Model, NoRecorder};
use worldfan_probe::Sentinel;
use worldfan_replay::{TickModel, digest_where, group_digest, state_digest};

use crate::toy::{Fault, Moth, Night, SOUND, Toy, seed};

fn after(ticks: u32) -> Night {
    let mut night = SOUND.new_context();
    SOUND.reset(&mut night, seed(0));
    (0..ticks).for_each(|_| SOUND.step(&mut night, &mut NoRecorder));
    night
}

#[test]
fn a_tiny_state_has_one_digest_on_every_machine() {
    let night = Night { moths: vec![Moth { id: 5, x: -2, speed: 3 }], ..Night::default() };
    let bytes = b"moths\xfe\x05\0\0\0\0\0\0\0x\xff\xfe\xff\xff\xff\xff\xff\xff\xff\
                  speed\xff\x03\0\0\0\0\0\0\0";
    let digest = group_digest(&SOUND, &night, "moths");
    assert_eq!(digest.get(), Digest::of_bytes(bytes).get() as u64);
    assert_eq!(digest.to_string(), "b205e66dc357daf3");
}

#[test]
fn every_field_moves_the_digest_and_only_its_own_groups() {
    type Change = fn(&mut Night);
    let changes: [(&str, Change); 10] = [
        ("night", |night| night.tick += 1),
        ("night", |night| night.wind += 1),
        ("night", |night| night.lamps[1] -= 1),
        ("night", |night| night.lamps.swap(0, 1)),
        ("night", |night| _ = night.stream.bits()),
        ("moths", |night| night.moths[3].id += 1 << 40),
        ("moths", |night| night.moths[3].x += 1 << 40),
        ("moths", |night| night.moths[3].speed += 1),
        ("moths", |night| night.moths.swap(0, 1)),
        ("moths", |night| _ = night.moths.pop()),
    ];
    let digests = |night: &Night, group| {
        let others = digest_where(&SOUND, night, |other| other != group);
        (state_digest(&SOUND, night), group_digest(&SOUND, night, group), others)
    };
    for (index, (group, change)) in changes.into_iter().enumerate() {
        let mut night = after(20);
        let (whole, own, others) = digests(&night, group);
        change(&mut night);
        let changed = digests(&night, group);
        assert!(changed.0 != whole && changed.1 != own && changed.2 == others, "change {index}");
    }
}

#[test]
fn a_snapshot_and_its_source_stay_equal_whatever_their_scratch() {
    let long: Toy = Toy { ticks: 700, fault: Fault::None };
    let (mut night, mut copy) = (after(37), after(3));
    long.copy_state(&night, &mut copy);
    for junk in 0..600 {
        copy.scratch = junk;
        long.step(&mut night, &mut NoRecorder);
        long.step(&mut copy, &mut NoRecorder);
        assert_eq!(state_digest(&long, &night), state_digest(&long, &copy));
    }
}

#[test]
fn digesting_allocates_nothing() {
    let night = after(40);
    let digests = |_| (state_digest(&SOUND, &night), group_digest(&SOUND, &night, "moths"));
    Sentinel::new().warm_up_rounds(0).check(digests).unwrap();
}
