//! Some columns of a stored table, without decoding the others.

use std::fs::File;
use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_array::cast::AsArray;
use arrow_array::types::Int64Type;
use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ParquetRecordBatchReaderBuilder};
use parquet::basic::CompressionCodec;
use parquet::errors::ParquetError;
use parquet::file::metadata::{
    ColumnChunkMetaData, FileMetaData, ParquetMetaData, RowGroupMetaData,
};
use parquet::schema::types::{SchemaDescPtr, SchemaDescriptor, Type};
use worldfan_core::{WorldId, WorldRange};

use super::reader::{checked_footer, decode_column, guarded};
use crate::{Shape, StoreError};

/// Reads one column of one row group at a time. It keeps where the chunks are, but neither the file
/// nor its footer, which is ten times as large: a scan may have a reader for each of many files.
#[derive(Debug)]
pub struct ColumnReader {
    schema: SchemaDescPtr,
    groups: Vec<RowGroup>,
    shape: Shape,
    table: usize,
    stored: WorldRange,
}

#[derive(Debug)]
struct RowGroup {
    worlds: WorldRange,
    rows: usize,
    chunks: Vec<ChunkPlace>,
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
        let (footer, worlds) = checked_footer(file, shape, table, stored)?;
        let place = |chunk: &ColumnChunkMetaData| ChunkPlace {
            codec: chunk.compression_codec(),
            dictionary_offset: chunk.dictionary_page_offset(),
            data_offset: chunk.data_page_offset(),
            bytes: chunk.compressed_size(),
        };
        let groups = footer.metadata().row_groups().iter().zip(worlds).map(|(group, worlds)| {
            let chunks = group.columns().iter().map(place).collect();
            RowGroup { worlds, rows: group.num_rows() as usize, chunks }
        });
        let schema = footer.metadata().file_metadata().schema_descr_ptr();
        Ok(Self { schema, groups: groups.collect(), shape: shape.clone(), table, stored })
    }

    /// The worlds in the file.
    pub fn worlds(&self) -> WorldRange {
        self.stored
    }

    /// Replaces `values` with the table's value column number `column`: every row of each world
    /// of `group`, which is one of the file's [`Shape::groups`]. A 64-bit cell is two values.
    pub fn read(
        &self,
        file: &File,
        group: WorldRange,
        column: usize,
        values: &mut Vec<i32>,
    ) -> Result<(), StoreError> {
        let table = self.shape.table(self.table)?;
        let declared =
            table.columns().get(column).ok_or_else(|| mismatch(group, "lack the column"))?;
        let width = declared.kind().width();
        let Some(stored) = self.read_leaf(file, group, 2 + table.labels().len() + column)? else {
            values.clear();
            return Ok(());
        };
        values.resize(stored.len() * width, 0);
        decode_column(&stored, declared, values.chunks_exact_mut(width))
            .ok_or_else(|| mismatch(group, &format!("have an impossible {}", declared.name())))
    }

    /// How many rows each world of `group` has.
    pub fn counts(&self, file: &File, group: WorldRange) -> Result<Vec<usize>, StoreError> {
        let table = self.shape.table(self.table)?;
        if !table.is_varying() {
            return Ok(vec![table.rows(); group.len() as usize]);
        }
        let (mut counts, stored) = (vec![0; group.len() as usize], self.read_leaf(file, group, 1)?);
        let worlds = stored.as_ref().map_or(&[][..], |it| it.as_primitive::<Int64Type>().values());
        let is_within = |&world: &i64| group.contains(WorldId::new(world as u64));
        if !worlds.is_sorted() || !worlds.iter().all(is_within) {
            return Err(mismatch(group, "have the wrong ids"));
        }
        worlds.iter().for_each(|&world| counts[(world as u64 - group.start().get()) as usize] += 1);
        Ok(counts)
    }

    /// `None` if the worlds have no row.
    fn read_leaf(
        &self,
        file: &File,
        worlds: WorldRange,
        leaf: usize,
    ) -> Result<Option<ArrayRef>, StoreError> {
        if !self.shape.groups(self.stored).any(|stored| stored == worlds) {
            return Err(mismatch(worlds, "are not one of its row groups"));
        }
        let Some(group) = self.groups.iter().find(|it| it.worlds == worlds) else {
            return Ok(None);
        };
        let file = file.try_clone().map_err(StoreError::Io)?;
        let footer = self.footer_of(group, leaf).map_err(StoreError::parquet)?;
        let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(file, footer)
            .with_batch_size(group.rows);
        let mut batches = guarded(|| builder.build())?.map_err(StoreError::parquet)?;
        let batch = guarded(|| batches.next())?.transpose().map_err(StoreError::arrow)?;
        let batch = batch.filter(|it| it.num_rows() == group.rows);
        Ok(Some(batch.ok_or_else(|| mismatch(worlds, "are cut"))?.column(0).clone()))
    }

    /// The footer of a file that has only one of this file's chunks.
    fn footer_of(
        &self,
        group: &RowGroup,
        leaf: usize,
    ) -> Result<ArrowReaderMetadata, ParquetError> {
        let rows = group.rows as i64;
        let fields = vec![self.schema.column(leaf).self_type_ptr()];
        let root = Type::group_type_builder("schema").with_fields(fields).build()?;
        let (schema, place) = (Arc::new(SchemaDescriptor::new(root.into())), group.chunks[leaf]);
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

fn mismatch(worlds: WorldRange, what: &str) -> StoreError {
    StoreError::Mismatch(format!("worlds {worlds} {what}"))
}
