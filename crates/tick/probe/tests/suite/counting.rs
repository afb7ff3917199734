use std::hint::black_box;
use std::sync::Barrier;

use worldfan_probe::{Allocations, ProbeError, Sentinel, measure, trace};

fn counted<T>(work: impl FnOnce() -> T) -> (u64, u64) {
    let (_, allocations) = measure(work).unwrap();
    (allocations.bytes(), allocations.count())
}

#[test]
fn every_way_to_get_memory_counts_and_freeing_does_not() {
    assert_eq!(counted(|| [7_u8; 64]), (0, 0));
    assert_eq!(counted(|| Box::new(7_u64)), (8, 1));
    assert_eq!(counted(|| vec![0_u8; 300]), (300, 1));
    assert_eq!(counted(|| drop(black_box(Box::new(7_u32)))), (4, 1));
    let mut bytes = Vec::<u8>::with_capacity(10);
    assert_eq!(counted(|| bytes.reserve_exact(100)), (100, 1));
    assert_eq!(counted(|| bytes.shrink_to(20)), (20, 1));
    assert_eq!(counted(|| drop(bytes)), (0, 0));
}

#[test]
fn measurements_nest_and_add_nothing_of_their_own() {
    assert_eq!(counted(|| (Box::new(1_u16), counted(|| Box::new(1_u64)))), (10, 2));
    assert_eq!(counted(|| Sentinel::new().check(|_| ()).unwrap()), (0, 0));
}

#[test]
fn another_thread_allocating_in_mid_round_does_not_count() {
    let barrier = Barrier::new(2);
    let meet_twice = |between: fn()| {
        barrier.wait();
        between();
        barrier.wait();
    };
    let sentinel = Sentinel::new().warm_up_rounds(1).rounds(20);
    let (quiet, noisy) = std::thread::scope(|scope| {
        let noisy = scope.spawn(|| sentinel.check(|_| meet_twice(|| drop(black_box(vec![1])))));
        (sentinel.check(|_| meet_twice(|| ())), noisy.join().unwrap())
    });
    assert_eq!(quiet, Ok(()));
    assert!(matches!(noisy, Err(ProbeError::Allocated { allocating_rounds: 20, .. })));
}

#[test]
fn only_the_warm_up_may_allocate() {
    let sentinel = Sentinel::new().warm_up_rounds(3).rounds(10);
    let allocating_in = |bad| sentinel.check(|round| (round == bad).then(|| Box::new(0_u8)));
    let red: Vec<u64> = (0..20).filter(|&round| allocating_in(round).is_err()).collect();
    assert_eq!(red, Vec::from_iter(3..13));
}

#[test]
fn the_error_gives_the_evidence() {
    let error = Sentinel::new()
        .check(|round| (round % 100 == 50).then(|| vec![0_u8; round as usize]))
        .unwrap_err();
    assert_eq!(
        error.to_string().lines().next().unwrap(),
        "round 50 was the first to allocate (50 bytes in 1 allocation); 5 of 500 measured rounds \
         did (1250 bytes in 5 allocations)"
    );
    assert!(matches!(error, ProbeError::Allocated { total, .. } if total != Allocations::NONE));
}

#[test]
fn tracing_adds_nothing_to_any_count_and_ends_with_its_work() {
    let traced = || trace(|| drop(black_box(vec![0_u8; 40]))).unwrap();
    let ((_, allocations, site), outer) = measure(traced).unwrap();
    assert_eq!((allocations.bytes(), allocations.count(), outer), (40, 1, allocations));
    assert!(!site.unwrap().to_string().contains("unknown"));
    assert!(std::panic::catch_unwind(|| trace(|| panic!("stop"))).is_err());
    assert_eq!(trace(|| 7), Ok((7, Allocations::NONE, None)));
}

#[test]
fn zero_rounds_are_refused() {
    assert_eq!(Sentinel::new().rounds(0).check(|_| ()), Err(ProbeError::NoRounds));
}
