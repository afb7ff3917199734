//! The containers that fitted figures are kept in.

use serde::{Deserialize, Serialize};

/// Draws are 16 bits wide, and chances are out of this.
pub const DRAW_RANGE: u32 = 1 << 16;

/// A tilt of this size would be the strongest that keeps draws in order.
pub const TILT_UNIT: i32 = 1 << 15;

/// The shape of a table: how many classes each of its axes has.
#[derive(Clone, Copy, Debug)]
pub struct Grid<const AXES: usize>(pub [usize; AXES]);

impl<const AXES: usize> Grid<AXES> {
    /// How many cells there are.
    pub const fn cells(self) -> usize {
        let (mut cells, mut axis) = (1, 0);
        while axis < AXES {
            (cells, axis) = (cells * self.0[axis], axis + 1);
        }
        cells
    }

    /// The cell with these classes. The last axis varies fastest.
    #[inline(always)]
    pub fn cell(self, classes: [usize; AXES]) -> usize {
        self.0.into_iter().zip(classes).fold(0, |cell, (size, class)| cell * size + class)
    }

    /// The cell with these classes, worked out in the 16 bits that fill a vector.
    #[inline(always)]
    pub fn narrow_cell(self, classes: &[i16; AXES]) -> i16 {
        let mut cell = 0_i16;
        for (axis, &class) in classes.iter().enumerate() {
            // A check of overflow would keep the kernel from being vectorised in test builds.
            cell = cell.wrapping_mul(self.0[axis] as i16).wrapping_add(class);
        }
        cell
    }

    /// The classes of a cell.
    pub fn classes(self, mut cell: usize) -> [usize; AXES] {
        let mut classes = [0; AXES];
        for (class, size) in classes.iter_mut().zip(self.0).rev() {
            (*class, cell) = (cell % size, cell / size);
        }
        classes
    }
}

/// One distribution of byte codes for each cell, as `WIDTH` equally likely codes in rising order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Runs", try_from = "Runs")]
pub struct Quantiles<const WIDTH: usize>(pub Vec<[u8; WIDTH]>);

impl<const WIDTH: usize> Quantiles<WIDTH> {
    /// The code that a 16-bit draw falls on.
    pub fn draw(&self, cell: usize, draw: u16) -> u8 {
        self.0[cell][(usize::from(draw) * WIDTH) >> 16]
    }

    pub(crate) fn codes(&self) -> &[u8] {
        self.0.as_flattened()
    }
}

/// The stored form of [`Quantiles`]: each code with the number of times it repeats.
#[derive(Serialize, Deserialize)]
struct Runs(Vec<(u8, u32)>);

/// Far above any real table, and low enough that a damaged file cannot ask for much memory.
const CODES_MAX: u64 = 1 << 22;

impl<const WIDTH: usize> From<Quantiles<WIDTH>> for Runs {
    fn from(quantiles: Quantiles<WIDTH>) -> Self {
        let runs = quantiles.codes().chunk_by(|left, right| left == right);
        Self(runs.map(|run| (run[0], run.len() as u32)).collect())
    }
}

impl<const WIDTH: usize> TryFrom<Runs> for Quantiles<WIDTH> {
    type Error = &'static str;

    fn try_from(runs: Runs) -> Result<Self, Self::Error> {
        let total: u64 = runs.0.iter().map(|&(_, length)| u64::from(length)).sum();
        if total > CODES_MAX || !total.is_multiple_of(WIDTH as u64) {
            return Err("a distribution has the wrong size");
        }
        let mut cells = vec![[0; WIDTH]; total as usize / WIDTH];
        let mut rest = cells.as_flattened_mut();
        for (code, length) in runs.0 {
            let (run, after) = rest.split_at_mut(length as usize);
            run.fill(code);
            rest = after;
        }
        Ok(Self(cells))
    }
}
