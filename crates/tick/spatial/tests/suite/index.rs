//! Queries give what a filter and a stable sort of all the points give.

use proptest::collection::vec;
use proptest::prelude::*;
use worldfan_fixed::{Fixed, Vec2, fixed};
use worldfan_spatial::{EntityId, Full, Neighbor, Neighbors, ShapeError, SpatialIndex};

use crate::{config, place, refusal};

/// A slot, an id and a position.
type Point = (usize, EntityId, Vec2);

fn listed(found: &[Neighbor]) -> Vec<Point> {
    found.iter().map(|point| (point.slot(), point.id, point.position)).collect()
}

/// Ids run against the slots, so that a tie broken by the wrong one shows.
fn numbered(positions: impl IntoIterator<Item = Vec2>) -> Vec<Point> {
    let id = |slot| EntityId::from_bits(1_000_000 - slot as u32);
    positions.into_iter().enumerate().map(|(slot, position)| (slot, id(slot), position)).collect()
}

fn rebuild(index: &mut SpatialIndex, points: &[Point]) -> Result<(), Full> {
    index.rebuild(points.iter().map(|&(_, id, position)| (id, position)))
}

fn in_cell_order(index: &SpatialIndex, all: &[Point], keep: impl Fn(Vec2) -> bool) -> Vec<Point> {
    let cell = |axis: Fixed| axis.to_bits().div_euclid(index.cell_size().to_bits());
    let mut inside: Vec<Point> = all.iter().copied().filter(|point| keep(point.2)).collect();
    inside.sort_by_key(|point| (cell(point.2.y), cell(point.2.x)));
    inside
}

/// A buffer holds the first of `expected`, and says so if that is not all.
fn check(expected: &[Point], room: usize, query: impl Fn(&mut Neighbors) -> Result<(), Full>) {
    let mut found = Neighbors::new(room);
    for _use in 0..2 {
        let is_short = room < expected.len();
        assert_eq!(refusal(query(&mut found)), is_short.then_some((room, expected.len())));
        assert_eq!(listed(&found), expected[..room.min(expected.len())]);
    }
}

fn check_circle(index: &SpatialIndex, all: &[Point], center: Vec2, radius: Fixed, room: usize) {
    let mut expected = in_cell_order(index, all, |position| {
        radius >= Fixed::ZERO && center.distance_squared(position) <= radius.squared()
    });
    check(&expected, room, |found| index.within_radius(center, radius, found));
    assert_eq!(listed(&index.within_radius_to_vec(center, radius)), expected);
    expected.sort_by_key(|point| (center.distance_squared(point.2), point.1));
    for count in [usize::MAX, 7, 1, 0] {
        expected.truncate(count);
        check(&expected, room, |found| index.nearest(center, radius, count, found));
    }
}

/// Whole units make ties and points on edges common, and multiples of 64 share the table's cells.
fn offset() -> impl Strategy<Value = Vec2> {
    let axis = || {
        prop_oneof![
            10 => (-4..=4).prop_map(Fixed::from_int),
            4 => (-20 << 16..20 << 16).prop_map(Fixed::from_bits),
            2 => (-2..=2).prop_map(|laps| Fixed::from_int(64 * laps)),
            1 => any::<i32>().prop_map(Fixed::from_bits),
        ]
    };
    (axis(), axis()).prop_map(|(x, y)| Vec2::new(x, y))
}

fn cell_size() -> impl Strategy<Value = Fixed> {
    let sizes = vec![Fixed::STEP, fixed!(0.25), fixed!(1), fixed!(3), fixed!(16384)];
    prop::sample::select(sizes)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn queries_match_brute_force_whatever_the_capacity_and_earlier_use(
        (size, home) in (cell_size(), place()),
        (earlier, offsets) in (vec(offset(), 0..40), vec(offset(), 0..80)),
        spare in prop_oneof![Just(0), Just(3000_usize)],
        queries in vec((offset(), offset(), 0..50_usize), 4),
    ) {
        let mut index = SpatialIndex::new(size, offsets.len() + spare).unwrap();
        let _may_overflow = rebuild(&mut index, &numbered(earlier.iter().map(|&at| home + at)));
        let all = numbered(offsets.iter().map(|&at| home + at));
        rebuild(&mut index, &all).unwrap();
        for (at, reach, room) in queries {
            let center = home + at;
            for radius in [reach.x, reach.y.abs(), Fixed::MAX, Fixed::MIN] {
                check_circle(&index, &all, center, radius, room);
            }
            let (min, max) = (center - Vec2::new(reach.x.abs(), reach.y), home - at / 2);
            let expected = in_cell_order(&index, &all, |Vec2 { x, y }| {
                (min.x..=max.x).contains(&x) && (min.y..=max.y).contains(&y)
            });
            check(&expected, room, |found| index.within_box(min, max, found));
            prop_assert_eq!(listed(&index.within_box_to_vec(min, max)), expected);
        }
    }
}

#[test]
fn fifty_thousand_points_scroll_across_the_whole_range() {
    let mut index = SpatialIndex::new(fixed!(2), 50_000).unwrap();
    for x in (-32_768..32_400).step_by(8111) {
        let corner = Vec2::from_ints(x, -x / 2);
        let all = numbered((0..50_000).map(|n| corner + Vec2::from_ints(n * 7 % 311, n % 293)));
        rebuild(&mut index, &all).unwrap();
        let center = corner + Vec2::from_ints(150, 150);
        assert!(index.within_radius_to_vec(center, fixed!(20)).len() > 500);
        check_circle(&index, &all, center, fixed!(20), 1000);
    }
}

#[test]
fn of_four_equally_far_the_lowest_id_is_nearest_in_any_stored_order() {
    let places = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y];
    let (mut index, mut found) = (SpatialIndex::new(Fixed::ONE, 4).unwrap(), Neighbors::new(1));
    let digits = |code: u32| [0, 2, 4, 6].map(|shift| (code >> shift) & 3);
    let orders = (0..256).map(digits).filter(|order| (0..4).all(|id| order.contains(&id)));
    for ids in orders.clone() {
        for stored in orders.clone() {
            let point = |n: u32| (EntityId::from_bits(ids[n as usize]), places[n as usize]);
            index.rebuild(stored.map(point)).unwrap();
            index.nearest(Vec2::ZERO, Fixed::ONE, 1, &mut found).unwrap();
            assert_eq!(found[0].id.to_bits(), 0);
        }
    }
}

#[test]
fn a_full_index_holds_the_first_points_and_says_how_many_there_were() {
    let (mut index, all) = (SpatialIndex::new(Fixed::ONE, 3).unwrap(), numbered([Vec2::X; 5]));
    assert_eq!(refusal(rebuild(&mut index, &all)), Some((3, 5)));
    assert_eq!(listed(&index.within_radius_to_vec(Vec2::X, Fixed::ZERO)), all[..3]);
    index.clear();
    assert!(index.is_empty());
    assert_eq!(index.within_radius_to_vec(Vec2::X, Fixed::ZERO), []);
}

#[test]
fn impossible_shapes_are_refused() {
    for size in [Fixed::ZERO, fixed!(-1), fixed!(16384.5)] {
        assert_eq!(SpatialIndex::new(size, 1).err(), Some(ShapeError::CellSize(size)));
    }
    let error = SpatialIndex::new(Fixed::ONE, usize::MAX).err();
    assert_eq!(error, Some(ShapeError::Capacity(usize::MAX)));
    assert_eq!(SpatialIndex::new(fixed!(2.5), 0).unwrap().cell_size(), fixed!(4));
}
