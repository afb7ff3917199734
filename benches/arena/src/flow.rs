//! Every cell's cost to a moving target, among scattered obstacles.

use pathfinding::prelude::{dijkstra_all, dijkstra_reach};
use worldfan_fixed::{Fixed, Vec2};
use worldfan_spatial::{Cell, FlowField};

use crate::Result;
use crate::rounds::{ROUNDS, report, timed};

const CELLS_PER_ROUND: usize = 1 << 18;
const OBSTACLE_PERCENT: u32 = 10;

pub fn run() -> Result<()> {
    for side in [64, 128] {
        let mut random = fastrand::Rng::with_seed(2);
        let middle = Vec2::from_ints(side / 2, side / 2);
        let mut field = FlowField::new(side as u32, side as u32, Fixed::ONE, middle)?;
        let mut map = Map { stride: side + 2, open: vec![false; (side as usize + 2).pow(2)] };
        for cell in field.cells() {
            let node = map.node(cell) as usize;
            map.open[node] = random.u32(0..100) >= OBSTACLE_PERCENT;
            if !map.open[node] {
                field.block(cell);
            }
        }
        let near_middle = || [(); 2].map(|()| side / 2 + random.i32(-8..8));
        let mut targets: Vec<Cell> = (std::iter::repeat_with(near_middle))
            .map(|[x, y]| Cell::new(x, y))
            .filter(|&cell| !field.is_blocked(cell))
            .take(CELLS_PER_ROUND / (side * side) as usize)
            .collect();
        // The field does no work for a target that it already has.
        targets.dedup();

        let (mut ratios, mut microseconds) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            let mut total = [0.0; 3];
            for &target in &targets {
                let seconds = compare(&mut field, &map, target)?;
                total.iter_mut().zip(seconds).for_each(|(total, seconds)| *total += seconds);
            }
            let [ours, all, reach] = total;
            ratios.push(all.min(reach) / ours);
            microseconds.push(ours * 1e6 / targets.len() as f64);
        }
        println!("{side} by {side} cells, {OBSTACLE_PERCENT}% of them obstacles");
        report("  flow field, microseconds", microseconds);
        report("  times pathfinding's Dijkstra (the aim is 4)", ratios);
    }
    Ok(())
}

/// Times the field and both of the peer's searches, and checks every cell's cost.
fn compare(field: &mut FlowField, map: &Map, target: Cell) -> Result<[f64; 3]> {
    let (start, mut costs) = (map.node(target), vec![None; map.open.len()]);
    let (parents, all) = timed(|| dijkstra_all(&start, |&node| map.steps(node)));
    let ((), reach) = timed(|| {
        for item in dijkstra_reach(&start, |&node| map.steps(node)) {
            costs[item.node as usize] = Some(item.total_cost);
        }
    });
    let ((), ours) = timed(|| field.compute(Vec2::from_ints(target.x, target.y)));
    for cell in field.cells() {
        let node = map.node(cell);
        let from_all = if node == start { Some(0) } else { parents.get(&node).map(|step| step.1) };
        if field.cost(cell) != from_all || from_all != costs[node as usize] {
            return Err(format!("the field and pathfinding disagree at {cell:?}").into());
        }
    }
    Ok([ours, all, reach])
}

/// The peer's grid: integer nodes inside a closed border, and steps that allocate nothing.
struct Map {
    stride: i32,
    open: Vec<bool>,
}

impl Map {
    fn node(&self, cell: Cell) -> i32 {
        (cell.y + 1) * self.stride + cell.x + 1
    }

    fn steps(&self, node: i32) -> impl Iterator<Item = (i32, u32)> + use<> {
        let is_open = |offset: i32| self.open[(node + offset) as usize];
        let (mut steps, mut count) = ([(0, 0); 8], 0);
        let mut add = |offset, cost, is_allowed: bool| {
            steps[count] = (node + offset, cost);
            count += usize::from(is_allowed);
        };
        for side in [-1, 1, -self.stride, self.stride] {
            add(side, FlowField::STRAIGHT_COST, is_open(side));
        }
        for across in [-1, 1] {
            for up in [-self.stride, self.stride] {
                let is_allowed = is_open(across) & is_open(up) & is_open(across + up);
                add(across + up, FlowField::DIAGONAL_COST, is_allowed);
            }
        }
        steps.into_iter().take(count)
    }
}
