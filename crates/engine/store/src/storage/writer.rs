//! Parquet files of one row group for each block.

use std::io::Write;
use std::sync::Arc;

use bytes::Bytes;
use parquet::arrow::ArrowSchemaConverter;
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaDataReader};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;

use crate::{Block, Encoder, PortableFooter, Shape, StoreError};

/// Fixed, because the default names the library's version and would change the bytes with it.
const CREATED_BY: &str = "worldfan version 1.0.0";

/// Writes one table of one matchup as Parquet.
///
/// The bytes depend only on the blocks and their order, not on whether they were appended here
/// or spliced from other files.
#[derive(Debug)]
pub struct TableWriter<W: Write + Send> {
    file: SerializedFileWriter<PortableFooter<W>>,
    shape: Shape,
    table: usize,
}

impl<W: Write + Send> TableWriter<W> {
    /// Starts a file for the layout's table number `table`.
    pub fn new(sink: W, shape: &Shape, table: usize) -> Result<Self, StoreError> {
        let schema = ArrowSchemaConverter::new()
            .convert(&shape.schema(shape.table(table)?))
            .map_err(StoreError::parquet)?;
        // A chunk is one page, so an index of pages would only repeat the footer.
        let properties = WriterProperties::builder()
            .set_created_by(CREATED_BY.into())
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            .build();
        let sink = PortableFooter::new(sink, schema.num_columns());
        let file = SerializedFileWriter::new(sink, schema.root_schema_ptr(), Arc::new(properties))
            .map_err(StoreError::parquet)?;
        Ok(Self { file, shape: shape.clone(), table })
    }

    /// Encodes this table's part of `block` as the next row group, unless it has no row.
    pub fn append(&mut self, block: &Block, encoder: &mut Encoder) -> Result<(), StoreError> {
        if *block.shape() != self.shape {
            return Err(StoreError::Mismatch("the block is of another matchup or layout".into()));
        }
        if block.rows(self.table) == 0 {
            return Ok(());
        }
        encoder
            .row_group(block, self.table, self.file.schema_descr())
            .and_then(|(bytes, chunks)| self.copy_row_group(&bytes, chunks))
            .map_err(StoreError::parquet)
    }

    /// Copies every row group of a file that another `TableWriter` wrote for this table,
    /// without decoding it.
    pub fn splice(&mut self, staged: Vec<u8>) -> Result<(), StoreError> {
        let staged = &Bytes::from(staged);
        let footer =
            ParquetMetaDataReader::new().parse_and_finish(staged).map_err(StoreError::parquet)?;
        for group in footer.row_groups() {
            self.copy_row_group(staged, group.columns().to_vec()).map_err(StoreError::parquet)?;
        }
        Ok(())
    }

    /// Writes the footer and returns the sink.
    pub fn finish(self) -> Result<W, StoreError> {
        Ok(self.file.into_inner().map_err(StoreError::parquet)?.finish()?)
    }

    fn copy_row_group(&mut self, source: &Bytes, chunks: Vec<ColumnChunkMetaData>) -> Result<()> {
        let mut group = self.file.next_row_group()?;
        for metadata in chunks {
            let chunk = ColumnCloseResult {
                bytes_written: metadata.compressed_size() as u64,
                rows_written: metadata.num_values() as u64,
                metadata,
                bloom_filter: None,
                column_index: None,
                offset_index: None,
            };
            group.append_column(source, chunk)?;
        }
        group.close().map(drop)
    }
}
