//! One block of box scores into columns and into Parquet, beside the `parquet` crate's writer.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use parquet::arrow::ArrowWriter;
use parquet::basic::{Compression, ZstdLevel};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use worldfan_core::{BLOCK_WORLDS, Layout, Stream, Table, WorldRange};
use worldfan_store::{Block, Encoder, OutcomeStore, Part, PerWorkerStore, Shape, TableWriter};

const WORLDS: WorldRange = WorldRange::first(BLOCK_WORLDS);

fn shape() -> Shape {
    let table = |name, rows, columns| {
        let table = Table::new(name, rows).label("id", (0..rows).map(|row| format!("00-{row:07}")));
        (0..columns).fold(table, |table, column| table.integer(&format!("statistic_{column}")))
    };
    let tables = [table("games", 1, 20), table("teams", 2, 40), table("players", 32, 32)];
    Shape::new("2026_00_KC_BUF", Layout::new("game_id", tables).unwrap())
}

/// Rare events, counts and yards. Each player has values in one column of six.
fn outcomes() -> Vec<Vec<i32>> {
    let mut stream = Stream::default();
    let mut value =
        |cell: usize| match (cell < 100 || (cell + cell / 32).is_multiple_of(6), cell % 4) {
            (false, _) => 0,
            (true, 0) => stream.between(0, 12) * stream.between(-1, 25),
            (true, 1) => stream.between(0, 4) * stream.between(0, 5),
            (true, _) => stream.between(0, 9) / 8,
        };
    WORLDS.iter().map(|_| (0..1124).map(&mut value).collect()).collect()
}

fn transpose<'a>(part: &'a mut Part<'_>, shape: &Shape, outcomes: &[Vec<i32>]) -> &'a Block {
    let mut block = part.start_block(shape, WORLDS).unwrap();
    WORLDS.iter().zip(outcomes).for_each(|(world, values)| block.put(world, values));
    block.finish()
}

fn ours(block: &Block, encoder: &mut Encoder) -> usize {
    let table_bytes = |table| {
        let mut writer = TableWriter::new(Vec::new(), block.shape(), table).unwrap();
        writer.append(block, encoder).unwrap();
        writer.finish().unwrap().len()
    };
    (0..3).map(table_bytes).sum()
}

fn peers() -> [(&'static str, WriterProperties); 4] {
    let zstd = Compression::ZSTD(ZstdLevel::default());
    let peer = |dictionary, statistics, compression| {
        WriterProperties::builder()
            .set_dictionary_enabled(dictionary)
            .set_statistics_enabled(statistics)
            .set_compression(compression)
            .build()
    };
    [
        ("plain, snappy", peer(false, EnabledStatistics::None, Compression::SNAPPY)),
        ("plain, zstd", peer(false, EnabledStatistics::None, zstd)),
        ("dictionary", peer(true, EnabledStatistics::None, Compression::UNCOMPRESSED)),
        ("dictionary, statistics, zstd", peer(true, EnabledStatistics::Chunk, zstd)),
    ]
}

fn main() {
    let (shape, outcomes) = (shape(), outcomes());
    let mut store = PerWorkerStore::new(std::slice::from_ref(&shape), 1).unwrap();
    let (mut part, mut encoder) = (store.parts().remove(0), Encoder::new().unwrap());
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("worlds");
    group.throughput(Throughput::Elements(BLOCK_WORLDS)).sample_size(20);
    group.bench_function("transpose", |bencher| {
        bencher.iter(|| black_box(transpose(&mut part, &shape, &outcomes)).worlds());
    });
    let block = transpose(&mut part, &shape, &outcomes);
    println!("worldfan: {} bytes a world", ours(block, &mut encoder) / outcomes.len());
    group.bench_function("worldfan", |bencher| bencher.iter(|| ours(block, &mut encoder)));
    let batches = [0, 1, 2].map(|table| block.batch(table).unwrap());
    for (name, properties) in peers() {
        let table_bytes = |batch: &worldfan_store::RecordBatch| {
            let properties = Some(properties.clone());
            let mut writer = ArrowWriter::try_new(Vec::new(), batch.schema(), properties).unwrap();
            writer.write(batch).unwrap();
            writer.into_inner().unwrap().len()
        };
        let theirs = || batches.iter().map(table_bytes).sum::<usize>();
        println!("{name}: {} bytes a world", theirs() / outcomes.len());
        group.bench_function(name, |bencher| bencher.iter(theirs));
    }
    group.finish();
    criterion.final_summary();
}
