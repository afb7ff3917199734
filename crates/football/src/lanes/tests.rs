//! Wide lanes against plain numbers, in whatever instructions this processor has.

use fearless_simd::Level;
use worldfan_core::Stream;

use super::prelude::*;
use super::{Entry, Ints, Vector, WIDTH_MAX, Wide};

fn lanes_of<S: Vector>(ints: Ints<S>) -> Vec<i32> {
    let mut lanes = vec![0; S::WIDTH];
    ints.store(&mut lanes);
    lanes
}

fn look_ups_stay_in_their_table<S: Vector, T: Entry>(lanes: Wide<S>, entry: fn(u8) -> T, fence: T) {
    let mut stream = Stream::default();
    for length in 4..40 {
        let all: Vec<T> =
            [vec![fence; 8], (0..length).map(entry).collect(), vec![fence; 8]].concat();
        let (table, length) = (&all[8..8 + usize::from(length)], i32::from(length));
        for _ in 0..20 {
            let places: [i32; WIDTH_MAX] = std::array::from_fn(|_| match stream.below(4) {
                0 => [i32::MIN, i32::MAX, stream.bits() as i32][stream.below(3) as usize],
                _ => stream.between(-8, length + 8),
            });
            let places = Ints::load(lanes, &places);
            for (place, found) in lanes_of(places).into_iter().zip(lanes_of(places.look_up(table)))
            {
                if (0..length).contains(&place) {
                    assert_eq!(found, place.look_up(table));
                }
            }
            let bytes = bytemuck::cast_slice(table);
            let [words, read] = lanes.0.gather(places.0, bytes).map(|it| lanes_of(Ints::<S>(it)));
            for (word, offset) in words.into_iter().zip(read) {
                assert_eq!(word.to_ne_bytes(), bytes[offset as usize..][..4]);
            }
        }
    }
}

fn check<S: Vector>(simd: S) {
    look_ups_stay_in_their_table(Wide(simd), |entry| entry, u8::MAX);
    look_ups_stay_in_their_table(Wide(simd), |entry| u16::from(entry) * 259, u16::MAX);
    look_ups_stay_in_their_table(Wide(simd), |entry| i32::from(entry) * 70_001, -1);
    let too_short = || Wide(simd).int(0).look_up(&[1_u8; 3]);
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(too_short)).is_err());
}

#[test]
fn a_gather_finds_every_entry_and_reads_nothing_beyond_its_table() {
    Level::new().as_avx2().into_iter().for_each(check);
    Level::new().as_avx512().into_iter().for_each(check);
}
