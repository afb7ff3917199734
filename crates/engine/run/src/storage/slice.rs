//! Making, joining and reading slices. The staging folder keeps each finished block as one.

use std::io::Write;

use worldfan_core::{Digest, WorldId, WorldRange};
use worldfan_store::{Block, Encoder, Shape, StoreError, TableReader, TableWriter};

const HASH_BYTES: usize = 16;

/// Consecutive worlds of one matchup: whole row groups, and at most a file's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Slice {
    /// The matchup.
    pub shape: Shape,
    /// The worlds.
    pub worlds: WorldRange,
    /// For each of the layout's tables, a Parquet file like those of a run's folder.
    pub tables: Vec<Vec<u8>>,
}

impl Slice {
    pub(crate) fn encode(block: &Block, encoder: &mut Encoder) -> Result<Self, StoreError> {
        let shape = block.shape();
        let encode = |table| {
            let mut writer = TableWriter::new(Vec::new(), shape, table)?;
            writer.append(block, encoder)?;
            writer.finish()
        };
        let tables = (0..shape.layout().tables().len()).map(encode).collect::<Result<_, _>>()?;
        Ok(Self { shape: shape.clone(), worlds: block.worlds(), tables })
    }

    /// Each table after its length, and then the hash of it all.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let length: usize = self.tables.iter().map(|table| 8 + table.len()).sum();
        let mut bytes = Vec::with_capacity(length + HASH_BYTES);
        for table in &self.tables {
            bytes.extend((table.len() as u64).to_le_bytes());
            bytes.extend_from_slice(table);
        }
        bytes.extend(Digest::of_bytes(&bytes).get().to_le_bytes());
        bytes
    }

    /// `None` if the bytes are cut off or damaged.
    pub(crate) fn from_bytes(shape: &Shape, worlds: WorldRange, bytes: &[u8]) -> Option<Self> {
        let (mut rest, hash) = bytes.split_last_chunk::<HASH_BYTES>()?;
        (Digest::of_bytes(rest).get() == u128::from_le_bytes(*hash)).then_some(())?;
        let mut tables = Vec::new();
        for _ in shape.layout().tables() {
            let (length, after) = rest.split_first_chunk()?;
            let table;
            (table, rest) = after.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
            tables.push(table.to_vec());
        }
        Some(Self { shape: shape.clone(), worlds, tables })
    }

    /// Visits each world's values in the layout's table number `table`, as the model wrote them.
    pub fn read_table(
        &self,
        table: usize,
        mut visit: impl FnMut(WorldId, &[i32]),
    ) -> Result<(), StoreError> {
        let bytes = self.tables.get(table).cloned().unwrap_or_default();
        let mut reader =
            TableReader::from_bytes(bytes, &self.shape, table, self.worlds, self.worlds)?;
        self.worlds.iter().try_for_each(|world| reader.next_world().map(|it| visit(world, it)))
    }

    /// Visits its worlds among `wanted`, of which there must be some.
    pub(crate) fn read(
        &self,
        wanted: WorldRange,
        mut visit: impl FnMut(WorldId, &[i32]),
    ) -> Result<(), StoreError> {
        let open = |(table, bytes): (usize, &Vec<u8>)| {
            TableReader::from_bytes(bytes.clone(), &self.shape, table, self.worlds, wanted)
        };
        let mut readers =
            self.tables.iter().enumerate().map(open).collect::<Result<Vec<_>, _>>()?;
        let mut values = Vec::new();
        for world in wanted.iter() {
            values.clear();
            for reader in &mut readers {
                values.extend_from_slice(reader.next_world()?);
            }
            visit(world, &values);
        }
        Ok(())
    }
}

/// Joins consecutive slices into one file for each table, without decoding them.
pub(crate) struct Splicer<W: Write + Send>(Vec<TableWriter<W>>);

impl<W: Write + Send> Splicer<W> {
    pub(crate) fn new(
        shape: &Shape,
        files: impl IntoIterator<Item = W>,
    ) -> Result<Self, StoreError> {
        let files = files.into_iter().take(shape.layout().tables().len()).enumerate();
        let writers = files.map(|(table, file)| TableWriter::new(file, shape, table));
        writers.collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn push(&mut self, slice: Slice) -> Result<(), StoreError> {
        self.0.iter_mut().zip(slice.tables).try_for_each(|(writer, bytes)| writer.splice(bytes))
    }

    pub(crate) fn finish(self) -> Result<Vec<W>, StoreError> {
        self.0.into_iter().map(TableWriter::finish).collect()
    }
}
