//! All that needs Arrow or Parquet.

mod batches;
mod block;
mod columns;
mod compression;
mod encoder;
mod footer;
mod pages;
mod placement;
mod reader;
mod schema;
mod stores;
mod transpose;
mod writer;

pub use arrow_array::{self, RecordBatch};
pub use batches::BatchReader;
pub use block::{Block, BlockWriter};
pub use columns::ColumnReader;
pub use encoder::Encoder;
pub use footer::PortableFooter;
pub use reader::TableReader;
pub use stores::{OutcomeStore, Part, PerWorkerStore, SharedStore};
pub use writer::TableWriter;

/// Every width of vector that this processor has, for tests to try.
#[cfg(test)]
fn levels() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;
    let mut levels = vec![Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    levels
}
