//! Nothing that a tick or a snapshot does allocates, even when it is refused.

use worldfan_fixed::{Fixed, Vec2, fixed};
use worldfan_probe::{Sentinel, measure};
use worldfan_spatial::{Entities, EntityId, FlowField, Neighbors, SpatialIndex};

/// Runs `tick` under the sentinel, and once before, since even the first use must be free.
fn check(mut tick: impl FnMut(i32)) {
    assert_eq!(measure(|| tick(0)).unwrap().1.count(), 0);
    Sentinel::new().check(|round| tick((round % 1000) as i32)).unwrap();
}

#[test]
fn rebuilding_and_querying() {
    let (mut index, mut found) = (SpatialIndex::new(fixed!(2), 200).unwrap(), Neighbors::new(40));
    check(|round| {
        let center = Vec2::from_ints(round * 30, 0);
        let point = |n| (EntityId::from_bits(n as u32), center + Vec2::from_ints(n % 15, n / 15));
        assert!(index.rebuild((0..201).map(point)).is_err());
        index.rebuild((0..100 + round % 100).map(point)).unwrap();
        index.within_radius(center, fixed!(3), &mut found).unwrap();
        assert_eq!(found.len(), 11);
        index.within_box(center, center + Vec2::X, &mut found).unwrap();
        index.nearest(center, fixed!(30), 40, &mut found).unwrap();
        assert!(index.within_radius(center, Fixed::MAX, &mut found).is_err());
    });
}

#[test]
fn recentering_computing_and_copying_a_field() {
    let mut field = FlowField::new(16, 16, Fixed::ONE, Vec2::ZERO).unwrap();
    let mut snapshot = field.clone();
    check(|round| {
        let center = Vec2::from_ints(round, -round);
        field.recenter(center);
        field.block_box(center + Vec2::X, center + Vec2::from_ints(2, 3));
        field.compute(center);
        snapshot.copy_from(&field).unwrap();
        assert_eq!(snapshot.direction_at(center - Vec2::X), Some(Vec2::X));
    });
}

#[test]
fn spawning_despawning_and_copying_into_a_clone_of_an_empty_pool() {
    let mut pool = Entities::new(10);
    pool.grow_to(100).unwrap();
    let mut snapshot = pool.clone();
    check(|round| {
        while pool.spawn(round).is_ok() {}
        snapshot.copy_from(&pool).unwrap();
        assert_eq!(snapshot.len(), 100);
        pool.retain(|id, _| id.to_bits() % 3 == round as u32 % 3);
    });
}
