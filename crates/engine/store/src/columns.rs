//! Some columns of a stored table, without decoding the others.

use std::fs::File;
use std::sync::Arc;

use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ParquetRecordBatchReaderBuilder};
use parquet::basic::CompressionCodec;
use parquet::errors::ParquetError;
use parquet::file::metadata::{
    ColumnChunkMetaData, FileMetaData, ParquetMetaData, RowGroupMetaData,
};
use parquet::schema::types::{SchemaDescPtr, SchemaDescriptor, Type};
use worldfan_core::WorldRange;

use crate::reader::{checked_footer, decode_column, guarded};
use crate::{Shape, StoreError};

/// Reads one column of one row group at a time. It keeps where the chunks are, but neither the file
/// nor its footer, which is ten times as large: a scan may have a reader for each of many files.
#[derive(Debug)]
pub struct ColumnReader {
    schema: SchemaDescPtr,
    /// For each row group, every column's.
    chunks: Vec<Vec<ChunkPlace>>,
    shape: Shape,
    table: usize,
    stored: WorldRange,
}

#[derive(Clone, Copy, Debug)]
struct ChunkPlace {
    codec: CompressionCodec,
    dictionary_offset: Option<i64>,
    data_offset: i64,
    bytes: i64,
}

impl ColumnReader {
    /// Reads the footer of a file that holds the `stored` worlds of table number `table`.
    pub fn new(
        file: &File,
        shape: &Shape,
        table: usize,
        stored: WorldRange,
    ) -> Result<Self, StoreError> {
        let footer = checked_footer(file, shape, table, stored)?;
        let place = |chunk: &ColumnChunkMetaData| ChunkPlace {
            codec: chunk.compression_codec(),
            dictionary_offset: chunk.dictionary_page_offset(),
            data_offset: chunk.data_page_offset(),
            bytes: chunk.compressed_size(),
        };
        let groups = footer.metadata().row_groups().iter();
        let chunks = groups.map(|group| group.columns().iter().map(place).collect()).collect();
        let schema = footer.metadata().file_metadata().schema_descr_ptr();
        Ok(Self { schema, chunks, shape: shape.clone(), table, stored })
    }

    /// The worlds in the file.
    pub fn worlds(&self) -> WorldRange {
        self.stored
    }

    /// Replaces `values` with the table's value column number `column`: every row of each world
    /// of `group`, which is one of the file's [`Shape::groups`].
    pub fn read(
        &self,
        file: &File,
        group: WorldRange,
        column: usize,
        values: &mut Vec<i32>,
    ) -> Result<(), StoreError> {
        let table = self.shape.table(self.table)?;
        let mismatch = |what: &str| StoreError::Mismatch(format!("worlds {group} {what}"));
        let declared = table.columns().get(column).ok_or_else(|| mismatch("lack the column"))?;
        let position = self.shape.groups(self.stored).position(|stored| stored == group);
        let position = position.ok_or_else(|| mismatch("are not one of its row groups"))?;
        let count = group.len() as usize * table.rows();
        let leaf = 2 + table.labels().len() + column;
        let file = file.try_clone().map_err(StoreError::Io)?;
        let footer = self.footer_of(position, leaf, count as i64).map_err(StoreError::parquet)?;
        let builder =
            ParquetRecordBatchReaderBuilder::new_with_metadata(file, footer).with_batch_size(count);
        let mut batches = guarded(|| builder.build())?.map_err(StoreError::parquet)?;
        let batch = guarded(|| batches.next())?.transpose().map_err(StoreError::arrow)?;
        let batch = batch.filter(|it| it.num_rows() == count).ok_or_else(|| mismatch("are cut"))?;
        values.resize(count, 0);
        decode_column(batch.column(0), declared, values.iter_mut())
            .ok_or_else(|| mismatch(&format!("have an impossible {}", declared.name())))
    }

    /// The footer of a file that has only one of this file's chunks.
    fn footer_of(
        &self,
        group: usize,
        leaf: usize,
        rows: i64,
    ) -> Result<ArrowReaderMetadata, ParquetError> {
        let fields = vec![self.schema.column(leaf).self_type_ptr()];
        let root = Type::group_type_builder("schema").with_fields(fields).build()?;
        let (schema, place) =
            (Arc::new(SchemaDescriptor::new(root.into())), self.chunks[group][leaf]);
        let chunk = ColumnChunkMetaData::builder(schema.column(0))
            .set_compression_codec(place.codec)
            .set_dictionary_page_offset(place.dictionary_offset)
            .set_data_page_offset(place.data_offset)
            .set_total_compressed_size(place.bytes)
            .set_num_values(rows);
        let group = RowGroupMetaData::builder(schema.clone()).set_num_rows(rows);
        let group = group.add_column_metadata(chunk.build()?).build()?;
        let file = FileMetaData::new(1, rows, None, None, schema, None);
        ArrowReaderMetadata::try_new(
            ParquetMetaData::new(file, vec![group]).into(),
            Default::default(),
        )
    }
}
