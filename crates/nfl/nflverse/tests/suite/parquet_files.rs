//! Parquet and data frames, in the types that R, pandas and Polars write.

use std::sync::Arc;

use arrow_array::types::Int8Type;
use arrow_array::*;
use parquet::arrow::ArrowWriter;
use parquet::basic::Compression;
use parquet::file::properties::WriterProperties;
use worldfan_nflverse::{Source, read_schedule};

use crate::forms::CLEAN;
use crate::{assert_refused, games, read};

fn batch(second_week: f32) -> RecordBatch {
    let columns: [(&str, ArrayRef); 10] = [
        ("unread", Arc::new(Time32SecondArray::from(vec![1, 2]))),
        ("Week", Arc::new(Float32Array::from(vec![1.0, second_week]))),
        ("season", Arc::new(UInt16Array::from(vec![2040, 2040]))),
        ("gameday", Arc::new(Date32Array::from(vec![25_819, 25_826]))),
        ("away_team", Arc::new(DictionaryArray::<Int8Type>::from_iter(["KC", "DET"]))),
        ("home_team", Arc::new(StringViewArray::from(vec!["BUF", "PHI"]))),
        ("spread_line", Arc::new(Float64Array::from(vec![-2.5, f64::NAN]))),
        ("away_moneyline", Arc::new(Int64Array::from(vec![Some(-1200), None]))),
        ("home_qb_name", Arc::new(LargeStringArray::from(vec!["Zoë O’Neil", "NA"]))),
        ("home_score", Arc::new(NullArray::new(2))),
    ];
    let columns = columns.map(|(name, array)| (name, array, true));
    RecordBatch::try_from_iter_with_nullable(columns).unwrap()
}

fn schedule(second_week: f32, codec: Compression) -> Vec<u8> {
    let batch = batch(second_week);
    let properties = WriterProperties::builder().set_compression(codec).build();
    let mut writer = ArrowWriter::try_new(Vec::new(), batch.schema(), Some(properties)).unwrap();
    writer.write(&batch).unwrap();
    writer.into_inner().unwrap()
}

#[test]
fn any_types_give_the_text_files_result() {
    for codec in [
        Compression::SNAPPY,
        Compression::ZSTD(Default::default()),
        Compression::GZIP(Default::default()),
        Compression::BROTLI(Default::default()),
        Compression::LZ4,
        Compression::LZ4_RAW,
    ] {
        assert_eq!(games(schedule(2.0, codec)), games(CLEAN));
    }
}

#[test]
fn errors_name_the_row() {
    let result = read(read_schedule, schedule(2.5, Compression::SNAPPY));
    assert_refused(result, ", row 2, column week: 2.5 is not a whole number");
}

#[test]
fn damage_is_an_error_and_never_a_panic() {
    let bytes = schedule(2.0, Compression::UNCOMPRESSED);
    assert_refused(read(read_schedule, &bytes[..bytes.len() / 2]), ": damaged or cut-off Parquet");
    for index in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[index] ^= 0x55;
        match read(read_schedule, damaged) {
            Ok(games) => assert_eq!(games.len(), 2, "byte {index}"),
            Err(error) => assert!(error.is_bad_input()),
        }
    }
}

#[test]
fn a_frame_reads_as_its_file() {
    let frame = |week| Source::frame("input", [0, 1].map(|row| batch(week).slice(row, 1)));
    let file = read(read_schedule, schedule(2.0, Compression::UNCOMPRESSED)).unwrap();
    assert_eq!(read_schedule(frame(2.0)).unwrap(), file);
    assert_refused(read_schedule(frame(2.5)), ", row 2, column week");
    let unlike = [batch(2.0), batch(2.0).project(&[1]).unwrap()];
    assert_refused(read_schedule(Source::frame("input", unlike)), ": its batches differ");
    assert_refused(read_schedule(Source::frame("input", [])), ": missing columns");
}
