//! Both strategies hold the same values, in memory that is used again.

use worldfan_core::{WorldId, WorldRange};
use worldfan_store::arrow_array::{cast::AsArray, types::Int32Type};
use worldfan_store::{OutcomeStore, PerWorkerStore, RecordBatch, Shape, SharedStore, StoreError};

use crate::{fill, outcome, range, shape};

const WORLDS: WorldRange = WorldRange::first(4500);

fn both(shapes: &[Shape], workers: usize) -> [Box<dyn OutcomeStore>; 2] {
    [
        Box::new(SharedStore::new(shapes, WORLDS, workers).unwrap()),
        Box::new(PerWorkerStore::new(shapes, workers).unwrap()),
    ]
}

fn write(store: &mut dyn OutcomeStore, shape: &Shape, mut flush: impl FnMut(RecordBatch)) {
    let parts = store.parts();
    let workers = parts.len() as u64;
    for (worker, mut part) in (0..).zip(parts) {
        for worlds in WORLDS.share(worker, workers).blocks() {
            flush(fill(&mut part, shape, worlds).batch(1).unwrap());
        }
    }
}

#[test]
fn the_strategies_give_equal_batches_and_the_shared_one_keeps_them_all() {
    let shapes = [shape("a", 5)];
    let [mut shared, mut private] = both(&shapes, 3);
    let mut flushed = Vec::new();
    write(&mut *private, &shapes[0], |batch| flushed.push(batch));
    write(&mut *shared, &shapes[0], drop);
    let kept: Vec<_> = shared.blocks().iter().map(|block| block.batch(1).unwrap()).collect();
    assert_eq!(kept, flushed);
    assert_eq!((kept.len(), private.blocks().len()), (5, 3));
    let last = kept[4].column_by_name("value_13").unwrap().as_primitive::<Int32Type>();
    let cell = shapes[0].layout().index("wide", 4, "value_13").unwrap();
    assert_eq!(last.values().last(), Some(&outcome(&shapes[0], WorldId::new(4499))[cell]));
}

#[test]
fn later_matchups_take_no_new_column_memory_even_with_more_rows() {
    let shapes = [shape("a", 2), shape("b", 9), shape("c", 5)];
    // Integers and bitmaps, for five blocks or for two workers.
    for (mut store, expected) in both(&shapes, 2).into_iter().zip([10, 4]) {
        for shape in &shapes {
            write(&mut *store, shape, drop);
            assert_eq!(store.fresh_allocations(), expected);
        }
    }
}

#[test]
fn a_batch_is_the_pooled_memory_itself() {
    let shapes = [shape("a", 3)];
    let mut store = PerWorkerStore::new(&shapes, 1).unwrap();
    let mut addresses = Vec::new();
    write(&mut store, &shapes[0], |batch| {
        let integers = batch.column_by_name("value_2").unwrap().as_primitive::<Int32Type>();
        let booleans = batch.column_by_name("last").unwrap().as_boolean();
        addresses.push((integers.values().as_ptr(), booleans.values().values().as_ptr()));
    });
    assert_eq!(addresses, [addresses[0]; 5]);
    // Two copies that are alive at once could not share an address.
    let [one, other] = [(); 2].map(|()| store.blocks()[0].batch(1).unwrap());
    for column in 4..one.num_columns() {
        assert!(one.column(column).to_data().ptr_eq(&other.column(column).to_data()));
    }
}

#[test]
fn a_world_that_never_comes_is_zeros_in_recycled_memory_too() {
    let shapes = [shape("a", 5)];
    let [fresh, recycled] = [false, true].map(|is_used| {
        let mut store = PerWorkerStore::new(&shapes, 1).unwrap();
        let mut part = store.parts().remove(0);
        if is_used {
            fill(&mut part, &shapes[0], range(0, 1024));
        }
        let mut block = part.start_block(&shapes[0], range(1024, 2048)).unwrap();
        let world = WorldId::new(1500);
        block.put(world, &outcome(&shapes[0], world));
        let block = block.finish();
        [0, 1].map(|table| block.batch(table).unwrap())
    });
    assert_eq!(fresh, recycled);
    let numbers = recycled[0].column_by_name("number").unwrap().as_primitive::<Int32Type>();
    assert_eq!(numbers.values().iter().filter(|&&it| it != 0).collect::<Vec<_>>(), [&1500]);
}

#[test]
fn a_part_frees_its_own_blocks_alone() {
    let shapes = [shape("a", 5)];
    let mut store = SharedStore::new(&shapes, range(0, 2048), 2).unwrap();
    let mut parts = store.parts();
    let batch = fill(&mut parts[0], &shapes[0], range(0, 1024)).batch(0).unwrap();
    fill(&mut parts[1], &shapes[0], range(1024, 2048));
    parts.remove(0).free();
    assert_eq!(Vec::from_iter(store.blocks().iter().map(|it| it.worlds())), [range(1024, 2048)]);
    let numbers = batch.column_by_name("number").unwrap().as_primitive::<Int32Type>();
    assert!(numbers.values().iter().copied().eq(0..1024));
}

#[test]
fn a_store_too_large_to_hold_is_refused() {
    let error = SharedStore::new(&[shape("a", 1000)], WorldRange::first(u64::MAX), 2).unwrap_err();
    assert!(matches!(error, StoreError::TooLarge { .. }), "{error}");
}

#[test]
fn a_worker_cannot_write_another_s_worlds_or_across_blocks() {
    let shapes = [shape("a", 1)];
    let mut store = SharedStore::new(&shapes, WORLDS, 2).unwrap();
    let mut parts = store.parts();
    for worlds in [range(0, 1024), range(4000, 4200), range(4096, 4501), range(3072, 3072)] {
        let error = parts[1].start_block(&shapes[0], worlds).unwrap_err();
        assert!(matches!(error, StoreError::NotOwnBlock(_)), "{worlds}");
    }
}
