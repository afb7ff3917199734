//! A pool of N holds exactly N, and using one allocates nothing.

use worldfan_pool::{ArrayPool, ContextPool, HandlePool, Scratch};
use worldfan_probe::{CountingAllocator, Sentinel};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[test]
fn a_context_pool_makes_lends_and_takes_exactly_its_capacity() {
    let mut made = 0;
    let mut pool = ContextPool::new(3, || {
        made += 1;
        made
    });
    let rented: Vec<i32> = std::iter::from_fn(|| pool.rent().ok()).collect();
    assert_eq!((made, rented.len()), (3, 3));
    assert_eq!(pool.rent().unwrap_err().capacity, 3);
    rented.into_iter().for_each(|context| pool.give_back(context).unwrap());
    assert_eq!(pool.give_back(9), Err(9));
    assert_eq!(pool.available(), 3);
}

fn comes_back_cleared<T: Copy + Default + PartialEq + std::fmt::Debug>(junk: T) {
    let mut pool = ArrayPool::new(1);
    let mut array = pool.rent(100).unwrap();
    let address = array.as_ptr();
    for length in [100, 37, 100] {
        array.fill(junk);
        pool.give_back(array);
        array = pool.rent(length).unwrap();
        assert_eq!(array, vec![T::default(); length]);
        assert_eq!(array.as_ptr(), address);
    }
    assert_eq!(pool.fresh_allocations(), 1);
}

#[test]
fn arrays_come_back_cleared_at_the_length_asked_in_the_same_memory() {
    comes_back_cleared(7_i32);
    comes_back_cleared(true);
    comes_back_cleared(0.5_f64);
}

#[test]
fn an_empty_array_pool_allocates_and_a_full_one_keeps_its_largest() {
    let mut pool = ArrayPool::<i32>::new(2);
    let arrays = [10, 30, 20, 5].map(|length| pool.rent(length).unwrap());
    arrays.into_iter().for_each(|array| pool.give_back(array));
    assert_eq!((pool.available(), pool.fresh_allocations()), (2, 4));
    assert_eq!([1, 21].map(|length| pool.rent(length).unwrap().capacity()), [20, 30]);
    assert_eq!((pool.available(), pool.fresh_allocations()), (0, 4));
}

#[test]
fn an_impossible_array_is_an_error() {
    assert!(ArrayPool::<i64>::new(1).rent(usize::MAX / 4).is_err());
}

#[test]
fn scratch_holds_exactly_its_capacity_after_every_reset() {
    for capacity in [0, 1, 100, 4096, 70_001] {
        let mut scratch = Scratch::new(capacity);
        for _ in 0..3 {
            assert!(scratch.slice(capacity + 1, 0_u8).is_err());
            assert_eq!(scratch.slice(capacity, 1_u8).unwrap().len(), capacity);
            assert!(scratch.slice(1, 0_u8).is_err());
            assert!(scratch.arena().try_alloc(0_u8).is_err());
            scratch.reset();
        }
        assert!(scratch.slice(usize::MAX, 0_u64).is_err());
    }
}

#[test]
fn scratch_remembers_its_peak() {
    let mut scratch = Scratch::new(1024);
    for length in [10, 200, 30] {
        scratch.reset();
        scratch.slice(length, 0_u32).unwrap();
    }
    assert_eq!((scratch.used(), scratch.peak()), (120, 800));
}

#[test]
fn using_the_pools_allocates_nothing() {
    let mut contexts = ContextPool::new(2, || vec![0_u8; 64]);
    let (mut handles, mut scratch) = (HandlePool::<u32>::new(64), Scratch::new(4096));
    let mut arrays = ArrayPool::<i32>::new(1);
    arrays.give_back(vec![0; 64]);
    let checked = Sentinel::new().warm_up_rounds(0).check(|round| {
        let length = round as usize % 65;
        let (context, array) = (contexts.rent().unwrap(), arrays.rent(length).unwrap());
        handles.reset(length).unwrap();
        scratch.reset();
        while scratch.slice(length + 1, round).is_ok() {}
        contexts.give_back(context).unwrap();
        arrays.give_back(array);
    });
    assert_eq!(checked, Ok(()));
}
