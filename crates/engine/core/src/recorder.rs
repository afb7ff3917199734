//! The hook through which a model reports what happens.

/// Receives a model's log rows. It can be used as `dyn Recorder<Row>`.
pub trait Recorder<Row: Copy> {
    /// Takes one row. This is on the simulation path, so it must not allocate.
    fn record(&mut self, row: Row);
}

/// Keeps nothing. The compiler removes the work of building rows for it.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoRecorder;

impl<Row: Copy> Recorder<Row> for NoRecorder {
    #[inline(always)]
    fn record(&mut self, _: Row) {}
}

/// Copies rows into a buffer of a fixed size. Once it is full, rows are counted and dropped.
#[derive(Debug)]
pub struct RowBuffer<Row> {
    rows: Vec<Row>,
    capacity: usize,
    dropped: u64,
}

impl<Row: Copy> RowBuffer<Row> {
    /// Allocates room for exactly `capacity` rows.
    pub fn with_capacity(capacity: usize) -> Self {
        Self { rows: Vec::with_capacity(capacity), capacity, dropped: 0 }
    }

    /// The rows kept since the last [`clear`](Self::clear), oldest first.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// How many rows did not fit.
    pub fn dropped(&self) -> u64 {
        self.dropped
    }

    /// Forgets the rows and keeps the memory.
    pub fn clear(&mut self) {
        self.rows.clear();
        self.dropped = 0;
    }
}

impl<Row: Copy> Recorder<Row> for RowBuffer<Row> {
    #[inline]
    fn record(&mut self, row: Row) {
        if self.rows.len() < self.capacity {
            self.rows.push(row);
        } else {
            self.dropped += 1;
        }
    }
}
