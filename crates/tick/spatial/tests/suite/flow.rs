//! Costs are those of brute force, directions lead downhill, and reuse leaves no trace.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use worldfan_fixed::{Fixed, Vec2, fixed};
use worldfan_spatial::{Cell, FlowField, ShapeError};

use crate::{config, place, refusal};

#[derive(Clone, Debug)]
struct Scene {
    center: Vec2,
    /// Obstacles and the target, in cells from the center.
    obstacles: Vec<(i32, i32)>,
    target: (i32, i32),
}

impl Scene {
    /// Returns the target's cell.
    fn apply(&self, field: &mut FlowField) -> Cell {
        let size = field.cell_size();
        let at = |(x, y)| self.center + Vec2::new(size * x, size * y);
        self.obstacles.iter().for_each(|&cell| field.block(field.cell_at(at(cell))));
        field.compute(at(self.target));
        field.cell_at(at(self.target))
    }
}

fn scene() -> impl Strategy<Value = Scene> {
    (place(), vec((-8..8, -8..8), 0..120), (-4..4, -4..4))
        .prop_map(|(center, obstacles, target)| Scene { center, obstacles, target })
}

fn shape() -> impl Strategy<Value = (u32, u32, Fixed)> {
    (1..16_u32, 1..16_u32, prop::sample::select(vec![Fixed::STEP, fixed!(1), fixed!(2.7)]))
}

/// Where a step leads and what it costs, if the rules allow it.
fn step(field: &FlowField, target: Cell, from: Cell, x: i32, y: i32) -> Option<(Cell, u32)> {
    let to = Cell::new(from.x.checked_add(x)?, from.y.checked_add(y)?);
    let is_open = |cell| field.contains(cell) && (cell == target || !field.is_blocked(cell));
    let swept = [from, to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
    (to != from && swept.into_iter().all(is_open)).then_some((to, if x * y == 0 { 10 } else { 14 }))
}

/// Relaxes every step until nothing changes.
fn brute_force(field: &FlowField, target: Cell) -> BTreeMap<(i32, i32), u32> {
    let mut costs = BTreeMap::from([((target.x, target.y), 0)]);
    loop {
        let before = costs.clone();
        for (&(x, y), &cost) in &before {
            let steps = (0..9).map(|n| step(field, target, Cell::new(x, y), n % 3 - 1, n / 3 - 1));
            for (to, price) in steps.flatten() {
                let best = costs.entry((to.x, to.y)).or_insert(u32::MAX);
                *best = (*best).min(cost + price);
            }
        }
        if costs == before {
            return costs;
        }
    }
}

/// Dijkstra's search, with the order that settles ties: cells of one cost are taken straight ones
/// first and then as they were offered, and of equal offers the first stays.
fn plain_directions(field: &FlowField, target: Cell) -> BTreeMap<(i32, i32), Vec2> {
    let steps = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
    let mut best = BTreeMap::from([((target.x, target.y), (0, Vec2::ZERO))]);
    let (mut queue, mut offers) = (BTreeMap::from([((0, 0, 0), target)]), 0);
    while let Some(((cost, ..), from)) = queue.pop_first() {
        for (x, y) in steps {
            if let Some((to, price)) = step(field, target, from, x, y)
                && best.get(&(to.x, to.y)).is_none_or(|known| cost + price < known.0)
            {
                best.insert((to.x, to.y), (cost + price, Vec2::from_ints(-x, -y).normalize()));
                offers += 1;
                queue.insert((cost + price, price, offers), to);
            }
        }
    }
    best.into_iter().map(|(cell, (_, direction))| (cell, direction)).collect()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn of_equally_cheap_steps_the_plain_search_takes_the_same(scene in scene()) {
        let mut field = FlowField::new(18, 18, Fixed::ONE, scene.center).unwrap();
        let target = scene.apply(&mut field);
        let plain = plain_directions(&field, target);
        for cell in field.cells().filter(|&cell| cell != target) {
            prop_assert_eq!(field.direction(cell), plain.get(&(cell.x, cell.y)).copied());
        }
    }

    #[test]
    fn costs_are_least_and_each_direction_is_a_step_of_a_cheapest_path(
        (width, height, size) in shape(),
        scene in scene(),
    ) {
        let mut field = FlowField::new(width, height, size, scene.center).unwrap();
        let target = scene.apply(&mut field);
        let costs = brute_force(&field, target);
        for cell in field.cells() {
            let expected = costs.get(&(cell.x, cell.y)).filter(|_| !field.is_blocked(cell));
            prop_assert_eq!(field.cost(cell), expected.copied());
            prop_assert_eq!(field.direction(cell).is_some(), expected > Some(&0));
            if let Some(way) = field.direction(cell) {
                let (x, y) = (way.x.to_bits().signum(), way.y.to_bits().signum());
                prop_assert_eq!(way, Vec2::from_ints(x, y).normalize());
                let (next, price) = step(&field, target, cell, x, y).unwrap();
                prop_assert_eq!(field.cost(cell), Some(costs[&(next.x, next.y)] + price));
            }
        }
    }

    #[test]
    fn a_recentered_field_equals_a_new_one(
        (width, height, size) in shape(),
        (earlier, scene) in (scene(), scene()),
    ) {
        let mut used = FlowField::new(width, height, size, earlier.center).unwrap();
        earlier.apply(&mut used);
        used.recenter(scene.center);
        let mut new = FlowField::new(width, height, size, scene.center).unwrap();
        prop_assert_eq!(&used, &new);
        prop_assert!(used.contains(used.cell_at(scene.center)));
        prop_assert!(used.cells().all(|cell| !used.is_blocked(cell) && used.cost(cell).is_none()));

        // An earlier target leaves no trace either, even one in an obstacle.
        Scene { target: earlier.target, ..scene.clone() }.apply(&mut used);
        used.compute(scene.center + Vec2::new(size * scene.target.0, size * scene.target.1));
        scene.apply(&mut new);
        prop_assert_eq!(&used, &new);
    }

    #[test]
    fn a_copy_into_any_larger_field_goes_on_like_the_original(
        (width, height, size) in shape(),
        (earlier, scene) in (scene(), scene()),
    ) {
        let mut copy = FlowField::new(15, 15, fixed!(5), earlier.center).unwrap();
        earlier.apply(&mut copy);
        let mut original = FlowField::new(width, height, size, scene.center).unwrap();
        scene.apply(&mut original);
        prop_assert_ne!(&copy, &original);
        copy.copy_from(&original).unwrap();
        prop_assert_eq!(&copy, &original);
        for field in [&mut copy, &mut original] {
            field.recenter(earlier.center);
            earlier.apply(field);
        }
        prop_assert_eq!(&copy, &original);
    }
}

#[test]
fn the_same_target_is_routed_anew_after_any_change() {
    let new = || FlowField::new(8, 8, Fixed::ONE, Vec2::ZERO).unwrap();
    let changes: [&dyn Fn(&mut FlowField); 6] = [
        &|_| (),
        &|field| field.block(Cell::new(1, 0)),
        &|field| field.recenter(Vec2::ZERO),
        &|field| field.copy_from(&new()).unwrap(),
        &|field| field.compute(Vec2::X),
        &|field| field.compute(Vec2::from_ints(100, 0)),
    ];
    for change in changes {
        let (mut used, mut unused) = (new(), new());
        used.compute(Vec2::ZERO);
        for field in [&mut used, &mut unused] {
            change(field);
            field.compute(Vec2::ZERO);
        }
        assert_eq!(used, unused);
        assert_eq!(used.cost(Cell::new(-1, 0)), Some(FlowField::STRAIGHT_COST));
    }
}

#[test]
fn a_box_blocks_the_cells_it_touches_inside_the_window() {
    let mut field = FlowField::new(4, 4, fixed!(3), Vec2::ZERO).unwrap();
    assert_eq!(field.origin(), Cell::new(-2, -2));
    field.block_box(Vec2::from_ints(2, 2), Vec2::from_ints(1, 1));
    field.block_box(Vec2::from_ints(-30_000, -1), Vec2::from_ints(-4, 0));
    let blocked: Vec<Cell> = field.cells().filter(|&cell| field.is_blocked(cell)).collect();
    assert_eq!(blocked, [Cell::new(-2, -1), Cell::new(-2, 0)]);
    field.compute(Vec2::ZERO);
    assert_eq!(field.direction_at(Vec2::from_ints(5, 2)), Some(-Vec2::X));
    assert_eq!(field.direction_at(Vec2::from_ints(6, 2)), None);
}

#[test]
fn impossible_shapes_and_copies_are_refused() {
    let new = |width, height| FlowField::new(width, height, Fixed::ONE, Vec2::ZERO);
    assert_eq!(new(0, 1), Err(ShapeError::Window(0, 1)));
    assert_eq!(new(1, 4097), Err(ShapeError::Window(1, 4097)));
    assert!(FlowField::new(1, 1, Fixed::ZERO, Vec2::ZERO).is_err());
    let mut small = new(2, 2).unwrap();
    assert!(refusal(small.copy_from(&new(3, 3).unwrap())).is_some());
    assert_eq!(Ok(small), new(2, 2));
}
