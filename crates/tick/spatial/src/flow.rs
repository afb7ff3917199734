//! A window of cells that each know the way to one target.

use alloc::vec;
use alloc::vec::Vec;

use worldfan_fixed::{Fixed, Vec2};

use crate::wavefront::{self, Route, Wavefront};
use crate::{Full, ShapeError};

/// The longest path through a window this large still fits in a route.
const SIDE_MAX: u32 = 4096;

/// A cell of the world: (0, 0) starts at the world's origin, wherever the window is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

/// The cheapest way to a target from every cell of a window, around obstacles.
///
/// A step goes to one of eight neighbours, and never cuts the corner of an obstacle. Fields are
/// equal when they have the same window, obstacles, costs and directions.
#[derive(Debug)]
pub struct FlowField {
    width: u32,
    height: u32,
    cell_size: Fixed,
    origin: Cell,
    /// Row by row, inside a blocked border that spares the search any test for the edge.
    routes: Vec<Route>,
    /// The place that the routes lead to, until an obstacle or the window changes.
    routed_to: Option<usize>,
    wavefront: Wavefront,
}

impl FlowField {
    /// The cost of a step along an axis.
    pub const STRAIGHT_COST: u32 = wavefront::STRAIGHT_COST;
    /// The cost of a diagonal step.
    pub const DIAGONAL_COST: u32 = wavefront::DIAGONAL_COST;

    /// A window of `width` by `height` cells around `center`, with no obstacles and no routes.
    pub fn new(
        width: u32,
        height: u32,
        cell_size: Fixed,
        center: Vec2,
    ) -> Result<Self, ShapeError> {
        ShapeError::check_cell_size(cell_size)?;
        if !(1..=SIDE_MAX).contains(&width) || !(1..=SIDE_MAX).contains(&height) {
            return Err(ShapeError::Window(width, height));
        }
        let cells = (width as usize + 2) * (height as usize + 2);
        let (routes, wavefront) = (vec![Route::BLOCKED; cells], Wavefront::new(cells));
        let (origin, routed_to) = (Cell::default(), None);
        let mut field = Self { width, height, cell_size, origin, routes, routed_to, wavefront };
        field.recenter(center);
        Ok(field)
    }

    /// Makes this equal to a new field around `center`: obstacles and routes are gone.
    pub fn recenter(&mut self, center: Vec2) {
        let Cell { x, y } = self.cell_at(center);
        // With tiny cells a window could reach past the last cell there is, so it stops there.
        let corner = |middle: i32, side: u32| {
            middle.saturating_sub_unsigned(side / 2).min(i32::MAX - (side as i32 - 1))
        };
        self.origin = Cell::new(corner(x, self.width), corner(y, self.height));
        let stride = self.stride();
        self.routed_to = None;
        self.routes.fill(Route::BLOCKED);
        for row in self.routes.chunks_exact_mut(stride).skip(1).take(self.height as usize) {
            row[1..stride - 1].fill(Route::UNREACHED);
        }
    }

    /// Makes `cell` an obstacle, if it is in the window. Other cells learn of it at the next
    /// [`compute`](Self::compute).
    #[inline]
    pub fn block(&mut self, cell: Cell) {
        if let Some(place) = self.place(cell) {
            self.routes[place] = Route::BLOCKED;
            self.routed_to = None;
        }
    }

    /// [`block`](Self::block)s every cell that the box from `min` to `max` touches.
    pub fn block_box(&mut self, min: Vec2, max: Vec2) {
        if min.x > max.x || min.y > max.y {
            return;
        }
        let (min, max, origin) = (self.cell_at(min), self.cell_at(max), self.origin);
        for y in min.y.max(origin.y)..=max.y.min(origin.y.saturating_add_unsigned(self.height)) {
            for x in min.x.max(origin.x)..=max.x.min(origin.x.saturating_add_unsigned(self.width)) {
                self.block(Cell::new(x, y));
            }
        }
    }

    /// Routes every cell to the one that holds `target`, without allocating.
    ///
    /// A target in an obstacle is approached as if its own cell were open, since a player can
    /// stand beside a prop in the same cell. A target outside the window leaves no routes.
    ///
    /// It costs nothing if the target's cell, the window and the obstacles are as they last were.
    pub fn compute(&mut self, target: Vec2) {
        let target = self.place(self.cell_at(target));
        if target.is_some() && target == self.routed_to {
            return;
        }
        self.routed_to = target;
        for route in &mut self.routes {
            *route = if *route == Route::BLOCKED { Route::BLOCKED } else { Route::UNREACHED };
        }
        let Some(target) = target else { return };
        let (stride, was_blocked) = (self.stride(), self.routes[target] == Route::BLOCKED);
        self.wavefront.spread(&mut self.routes, stride, target);
        if was_blocked {
            self.routes[target] = Route::BLOCKED;
        }
    }

    /// Becomes equal to `source`, without allocating. If its own window was made too small for
    /// that, it changes nothing.
    pub fn copy_from(&mut self, source: &Self) -> Result<(), Full> {
        let cells = source.stride() * (source.height as usize + 2);
        Full::check(cells, self.routes.len())?;
        self.routes[..cells].copy_from_slice(&source.routes[..cells]);
        (self.width, self.height) = (source.width, source.height);
        (self.cell_size, self.origin) = (source.cell_size, source.origin);
        self.routed_to = source.routed_to;
        Ok(())
    }

    /// The cost of the cheapest path from `cell`; `None` outside the window, in an obstacle, or
    /// where there is no path.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<u32> {
        self.routes[self.place(cell)?].cost()
    }

    /// The unit vector of the first step from `cell`; `None` where there is no
    /// [`cost`](Self::cost) and in the target's own cell, where the caller should chase directly.
    #[inline]
    pub fn direction(&self, cell: Cell) -> Option<Vec2> {
        self.routes[self.place(cell)?].direction()
    }

    /// The [`direction`](Self::direction) of the cell that holds `position`.
    #[inline]
    pub fn direction_at(&self, position: Vec2) -> Option<Vec2> {
        self.direction(self.cell_at(position))
    }

    /// Whether `cell` is an obstacle in the window.
    #[inline]
    pub fn is_blocked(&self, cell: Cell) -> bool {
        self.place(cell).is_some_and(|place| self.routes[place] == Route::BLOCKED)
    }

    /// Whether `cell` is in the window.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.place(cell).is_some()
    }

    /// The cell that holds `position`, in the window or not.
    #[inline]
    pub fn cell_at(&self, position: Vec2) -> Cell {
        let size = self.cell_size.to_bits();
        // A shift gives the same floor, and a crowd asks once each in every tick.
        let floor = |steps: i32| match size & (size - 1) {
            0 => steps >> size.trailing_zeros(),
            _ => steps.div_euclid(size),
        };
        Cell::new(floor(position.x.to_bits()), floor(position.y.to_bits()))
    }

    /// The window's cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let span = |from: i32, side: u32| from..=from.saturating_add_unsigned(side - 1);
        let columns = span(self.origin.x, self.width);
        span(self.origin.y, self.height)
            .flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }

    /// One number for the obstacles, costs and directions of all cells, to digest. A change to
    /// any one cell changes it.
    pub fn fingerprint(&self) -> u64 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let routes = self.routes[..self.stride() * (self.height as usize + 2)].iter();
        routes.fold(0, |bits, route| (bits.rotate_left(23) ^ route.to_bits()).wrapping_mul(ODD))
    }

    /// The window's cell with the least column and row.
    pub fn origin(&self) -> Cell {
        self.origin
    }

    /// How many columns the window has.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// How many rows the window has.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The width of a cell.
    pub fn cell_size(&self) -> Fixed {
        self.cell_size
    }

    #[inline]
    fn stride(&self) -> usize {
        self.width as usize + 2
    }

    #[inline]
    fn place(&self, cell: Cell) -> Option<usize> {
        let column = (i64::from(cell.x) - i64::from(self.origin.x)) as u64;
        let row = (i64::from(cell.y) - i64::from(self.origin.y)) as u64;
        (column < self.width.into() && row < self.height.into())
            .then(|| (row as usize + 1) * self.stride() + column as usize + 1)
    }
}

impl Clone for FlowField {
    fn clone(&self) -> Self {
        Self { routes: self.routes.clone(), wavefront: self.wavefront.clone(), ..*self }
    }

    /// Allocates only if its own window was made too small.
    fn clone_from(&mut self, source: &Self) {
        if self.copy_from(source).is_err() {
            *self = source.clone();
        }
    }
}

impl PartialEq for FlowField {
    fn eq(&self, other: &Self) -> bool {
        let window = |field: &Self| (field.width, field.height, field.cell_size, field.origin);
        let cells = self.stride() * (self.height as usize + 2);
        window(self) == window(other) && self.routes[..cells] == other.routes[..cells]
    }
}

impl Eq for FlowField {}
