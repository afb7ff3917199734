//! Points as Parquet, with a row for each world and a column for each lineup.

use std::io::Write;
use std::sync::Arc;

use parquet::basic::{Compression, Encoding, Repetition, Type as Physical};
use parquet::data_type::{DataType, DoubleType, Int64Type};
use parquet::errors::Result;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::types::Type;
use worldfan_run::PortableFooter;

use super::points::Buffers;

/// A mark after Parquet's own four bytes. Readers go by the footer's offsets and never see it.
const MARK: &[u8] = b"worldfan fantasy matrix ";
const VERSION: &[u8] = b"1\n";
const WORLD: &str = "world";
/// What a row group gathers before it is written: 32 MiB.
const GROUP_VALUES: usize = 8 << 20;
const GROUP_WORLDS_MAX: usize = 1 << 18;

/// Whether a file that starts with these bytes is a matrix of any version. 32 bytes tell.
pub fn is_matrix(start: &[u8]) -> bool {
    start.strip_prefix(b"PAR1").is_some_and(|rest| rest.starts_with(MARK))
}

pub(super) struct MatrixWriter<W: Write + Send> {
    file: SerializedFileWriter<PortableFooter<W>>,
    /// Each lineup's hundredths in the worlds not yet written.
    columns: Vec<Vec<i32>>,
    /// The worlds not yet written.
    worlds: Vec<i64>,
}

impl<W: Write + Send> MatrixWriter<W> {
    pub(super) fn new(sink: W, names: &[String], notes: Vec<(&str, String)>) -> Result<Self> {
        let field = |name: &str, physical| {
            let builder = Type::primitive_type_builder(name, physical);
            builder.with_repetition(Repetition::REQUIRED).build().map(Arc::new)
        };
        let points = names.iter().map(|name| field(name, Physical::DOUBLE));
        let fields = [field(WORLD, Physical::INT64)].into_iter().chain(points);
        let schema = Type::group_type_builder("schema").with_fields(fields.collect::<Result<_>>()?);
        let notes = notes.into_iter().map(|(key, value)| KeyValue::new(key.into(), value));
        let properties = WriterProperties::builder()
            // The default names the library's version, and would change the bytes with it.
            .set_created_by("worldfan version 1.0.0".into())
            .set_key_value_metadata(Some(notes.collect()))
            .set_compression(Compression::ZSTD(Default::default()))
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            .set_column_dictionary_enabled(WORLD.into(), false)
            .set_column_encoding(WORLD.into(), Encoding::DELTA_BINARY_PACKED)
            .build();
        let sink = PortableFooter::new(sink, 1 + names.len());
        let mut file = SerializedFileWriter::new(sink, schema.build()?.into(), properties.into())?;
        file.write_all(&[MARK, VERSION].concat())?;
        Ok(Self { file, columns: vec![Vec::new(); names.len()], worlds: Vec::new() })
    }

    pub(super) fn append(
        &mut self,
        worlds: impl Iterator<Item = i64>,
        buffers: &Buffers,
    ) -> Result<()> {
        self.worlds.extend(worlds);
        for (column, points) in self.columns.iter_mut().zip(buffers.lineups()) {
            column.extend_from_slice(points);
        }
        // A power of two, which the columns' capacity then meets exactly.
        let most = (GROUP_VALUES / self.columns.len().max(1)).clamp(1, GROUP_WORLDS_MAX);
        if self.worlds.len() >= 1 << most.ilog2() { self.write_group() } else { Ok(()) }
    }

    pub(super) fn finish(mut self) -> Result<()> {
        if !self.worlds.is_empty() {
            self.write_group()?;
        }
        Ok(self.file.into_inner()?.finish()?.flush()?)
    }

    fn write_group(&mut self) -> Result<()> {
        let mut group = self.file.next_row_group()?;
        write_column::<Int64Type, _>(&mut group, &self.worlds)?;
        self.worlds.clear();
        for column in &mut self.columns {
            let points: Vec<_> = column.drain(..).map(|it| f64::from(it) / 100.0).collect();
            write_column::<DoubleType, _>(&mut group, &points)?;
        }
        group.close().map(drop)
    }
}

fn write_column<T: DataType, W: Write + Send>(
    group: &mut SerializedRowGroupWriter<W>,
    values: &[T::T],
) -> Result<()> {
    let mut column = group.next_column()?.expect("the schema has a field for each column");
    column.typed::<T>().write_batch(values, None, None)?;
    column.close()
}
