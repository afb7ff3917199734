//! The per-tick probe, its report and its CSV.

use worldfan_probe::{Allocations, Probe, ProbeError, Samples, measure};

const STORED: &str = include_str!("../../../../../fixtures/replays/v1-probe.csv");

/// Tick `n`, from 1, allocates `bytes(n)`.
fn probed(ticks: usize, bytes: impl Fn(usize) -> usize) -> Samples {
    let mut probe = Probe::with_capacity(ticks).unwrap();
    (1..=ticks).for_each(|tick| drop(probe.tick(|| Vec::<u8>::with_capacity(bytes(tick)))));
    probe.finish().unwrap()
}

#[test]
fn a_culprit_every_15_ticks_gives_itself_away() {
    let report = probed(600, |tick| match tick {
        _ if tick % 15 == 0 => 32_768,
        7 | 8 | 200 => 100_000,
        _ => 32_767,
    })
    .report();
    assert_eq!((report.spikes(), report.commonest_spike_gap()), (43, Some(15)));
    assert!(report.to_string().ends_with("spikes of 32 KB or more: 43, most often 15 apart"));
}

#[test]
fn statistics_are_exact() {
    let report = probed(200, |tick| 201 - tick).report();
    let bytes = report.bytes();
    assert_eq!((bytes.p95(), bytes.p99(), bytes.max(), bytes.total()), (190, 198, 200, 20_100));
    assert_eq!((bytes.mean(), report.allocations().total(), report.ticks()), (100.5, 200, 200));
    assert_eq!((report.spikes(), report.commonest_spike_gap()), (0, None));
    assert_eq!(probed(1, |_| 9).report().bytes().p95(), 9);
}

#[test]
fn allocation_between_ticks_is_kept_apart() {
    let mut probe = Probe::with_capacity(2).unwrap();
    for bytes in [50_000, 7] {
        probe.between_ticks(|| vec![0_u8; bytes]);
        probe.tick(|| ());
    }
    probe.between_ticks(|| vec![0_u8; 1]);
    let samples = probe.finish().unwrap();
    let between = samples.as_slice().iter().map(|sample| sample.between_ticks().bytes());
    assert!(between.eq([50_000, 8]));
    let report = samples.report();
    assert_eq!((report.bytes().total(), report.spikes()), (0, 0));
    assert_eq!((report.between_bytes().total(), report.between_allocations().total()), (50_008, 3));
}

#[test]
fn a_tick_is_timed() {
    let mut probe = Probe::with_capacity(1).unwrap();
    probe.tick(|| std::thread::sleep(std::time::Duration::from_millis(1)));
    assert!(probe.finish().unwrap().as_slice()[0].nanoseconds() >= 1_000_000);
}

#[test]
fn the_probe_never_grows_and_never_hides_a_lost_tick() {
    let mut probe = Probe::with_capacity(10).unwrap();
    let ((), allocations) = measure(|| (0..11).for_each(|_| probe.tick(|| ()))).unwrap();
    assert_eq!(allocations, Allocations::NONE);
    assert_eq!(probe.finish(), Err(ProbeError::NoRoom));
    assert_eq!(Probe::with_capacity(10).unwrap().finish(), Err(ProbeError::NoSamples));
    assert_eq!(Probe::with_capacity(usize::MAX).unwrap_err(), ProbeError::NoRoom);
}

#[test]
fn csv_is_read_back() {
    let samples = probed(50, |tick| tick * 1000);
    assert_eq!(Samples::from_csv(&samples.to_csv()), Ok(samples));
    let stored = Samples::from_csv(STORED).unwrap();
    assert_eq!(stored.to_csv(), STORED);
    let report = stored.report();
    assert_eq!((report.nanoseconds().total(), report.between_bytes().total()), (1500, 512));
    assert_eq!(report.commonest_spike_gap(), Some(2));
}

#[test]
fn bad_csv_names_its_line_and_cause() {
    for (from, to, expected) in [
        ("tick,", "frame,", "line 1: expected `tick,bytes,"),
        ("100,", "-1,", "line 3: `nanoseconds` is \"-1\", not a count"),
        (",512,1", ",512", "line 3: `between_allocations` is missing"),
        (",512,1", ",512,1,1", "line 3: there are more than 6 columns"),
        ("3,32768", "4,32768", "line 4: expected tick 3, found 4"),
    ] {
        let text = Samples::from_csv(&STORED.replace(from, to)).unwrap_err().to_string();
        assert!(text.starts_with(expected), "{text}");
    }
    assert_eq!(Samples::from_csv(STORED.lines().next().unwrap()), Err(ProbeError::NoSamples));
}
