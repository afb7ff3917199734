//! Keeping worlds and reading them again: all that needs Arrow or Parquet.

mod batches;
mod check;
mod destination;
mod disk;
mod enclosing;
mod extend;
mod files;
mod folder;
mod lock;
mod manifest;
mod merge;
mod outline;
mod program;
mod recheck;
mod scan;
mod scheduler;
mod settings;
mod shards;
mod sink;
mod slice;
mod stages;
mod stored;
mod tables;

pub use batches::Batches;
pub use enclosing::enclosing_run;
pub use outline::Outline;
pub use program::Program;
pub use scan::{Chunk, Number, Pick, RowsPick, Scan};
pub(crate) use settings::Storage;
pub use settings::StoreKind;
pub use shards::Shards;
pub use sink::Sink;
pub use slice::Slice;
pub use stored::StoredRun;
pub use worldfan_store::{PortableFooter, RecordBatch, arrow_array};
