//! We write the frames and the zstd library reads them.

use worldfan_core::Stream;

use super::*;

/// Whether the frame is our own. Each of `compressors` must write the same one.
fn reads_back(compressors: &mut [Compressor], page: &[u8], rhythm: Rhythm) -> bool {
    let frame = compressors[0].compress(page, Some(rhythm)).unwrap().to_vec();
    let read = zstd::bulk::decompress(&frame, page.len());
    assert!(read.as_deref().ok() == Some(page), "{} bytes, {rhythm:?}", page.len());
    for other in &mut compressors[1..] {
        assert!(other.compress(page, Some(rhythm)).unwrap() == frame, "{:?}", other.level);
    }
    frame != compressors[0].compress(page, None).unwrap()
}

fn compressors() -> Vec<Compressor> {
    crate::levels().into_iter().map(|level| Compressor::new(level).unwrap()).collect()
}

/// From 1 to `2^bits`, with every order of size as likely as any other.
fn of_any_size(stream: &mut Stream, bits: u32) -> usize {
    let bound = 1 << stream.below(bits + 1);
    1 + stream.below(bound) as usize
}

/// Stretches that never change, between others drawn from a skewed choice of bytes.
fn page(stream: &mut Stream, Rhythm { header, period }: Rhythm, length: usize) -> Vec<u8> {
    let mut alphabet = Vec::from_iter(0..=(of_any_size(stream, 8).max(2) - 1) as u8);
    if stream.below(2) == 0 {
        alphabet.iter_mut().for_each(|byte| *byte = stream.bits() as u8);
    }
    let (mut fixed, skew, run_bits) = (Vec::new(), stream.below(4), stream.below(10));
    while fixed.len() < period {
        let byte = (stream.below(2) == 0).then(|| stream.below(3) as u8);
        fixed.extend(std::iter::repeat_n(byte, of_any_size(stream, run_bits)));
    }
    let mut draw = || {
        let rank = (0..=skew).fold(alphabet.len() as u32, |bound, _| stream.below(bound) + 1);
        alphabet[rank as usize - 1]
    };
    let fixed = |at: usize| at.checked_sub(header).and_then(|at| fixed[at % period]);
    (0..length).map(|at| fixed(at).unwrap_or_else(&mut draw)).collect()
}

#[test]
fn pages_of_every_kind_read_back_and_are_alike_at_every_level() {
    let (mut stream, mut compressors, mut ours) = (Stream::default(), compressors(), 0);
    for _ in 0..3000 {
        let rhythm =
            Rhythm { header: stream.below(6) as usize, period: of_any_size(&mut stream, 10) };
        let periods = PERIODS_MIN - 2 + of_any_size(&mut stream, 10);
        let length = (rhythm.period * periods).min(300_000) + stream.below(20) as usize;
        ours +=
            usize::from(reads_back(&mut compressors, &page(&mut stream, rhythm, length), rhythm));
    }
    assert!(ours > 2000, "only {ours} frames are our own");
}

#[test]
fn a_wrong_rhythm_or_an_awkward_length_does_no_harm() {
    let (mut stream, mut compressors) = (Stream::default(), compressors());
    let around = |length: usize| length - 2..length + 3;
    for length in (0..300).chain(around(BLOCK_BYTES_MAX)).chain(around(2 * BLOCK_BYTES_MAX)) {
        let drawn = page(&mut stream, Rhythm { header: 1, period: 10 }, length);
        let densest = (0..length).map(|at| if at % 5 == 0 { stream.bits() as u8 } else { 0 });
        for page in [drawn, densest.collect(), (0..length).map(|at| (at % 4) as u8).collect()] {
            for (header, period) in [(0, 1), (0, 4), (0, 5), (3, 20), (400, 4)] {
                reads_back(&mut compressors, &page, Rhythm { header, period });
            }
        }
    }
}

#[test]
fn the_deepest_and_the_flattest_codes_read_back() {
    let (mut stream, mut compressors) = (Stream::default(), compressors());
    let rhythm = Rhythm { header: 0, period: 1 };
    // Counts that grow as Fibonacci's numbers would give a word of one more bit for each byte.
    let counts = std::iter::successors(Some((1, 1)), |&(one, next)| Some((next, one + next)));
    let deep = (0..23).zip(counts).flat_map(|(byte, (count, _))| vec![byte * 11; count]);
    let flat =
        [2, 128, 129, 130, 255, 256].map(|bytes| (0..4096).map(move |it| (it % bytes) as u8));
    for mut page in flat.map(Vec::from_iter).into_iter().chain([deep.collect()]) {
        stream.shuffle(&mut page);
        assert!(reads_back(&mut compressors, &page, rhythm));
    }
}

#[test]
fn rows_that_never_change_cost_next_to_nothing() {
    let (mut stream, rhythm) = (Stream::default(), Rhythm { header: 0, period: 32 });
    let cell = |at| if [0, 15].contains(&(at % 32)) { stream.below(16) as u8 } else { 0 };
    let page = Vec::from_iter((0..32 * 1024).map(cell));
    let bytes = compressors()[0].compress(&page, Some(rhythm)).unwrap().len();
    // For each of the two rows: four bits of chance, and one to say which copy follows.
    assert!(bytes < 2 * 1024 * 6 / 8, "{bytes} bytes");
}

#[test]
fn ranges_read_back_from_any_start() {
    let mut compressor = compressors().remove(0);
    for low in (-260..260).chain([i32::MIN, 65_530, i32::MAX - 1000]) {
        for count in (1..12).chain([128, 129, 130, 256, 257, 1000]) {
            let page = Vec::from_iter((low..low + count).flat_map(i32::to_le_bytes));
            let frame = compressor.compress_range(&page).unwrap();
            assert!(
                zstd::bulk::decompress(frame, page.len()).unwrap() == page,
                "{count} from {low}"
            );
        }
    }
}
