//! Rows in ClickHouse's RowBinary format.

use worldfan_core::{Column, ColumnKind, Digest, Value};
use worldfan_run::{Slice, StoreError};

/// A slice's varying table and its counts, each with all of its stored columns. Parquet does not
/// say where in its world a row is, nor which worlds have none.
pub(crate) fn encode_varying(
    slice: &Slice,
    index: usize,
    run_id: Digest,
) -> Result<[Vec<u8>; 2], StoreError> {
    let (table, matchup) = (&slice.shape.layout().tables()[index], slice.shape.matchup());
    let (run_id, mut rows, mut counts) = (run_id.to_string(), Vec::new(), Vec::new());
    slice.read_table(index, |world, values| {
        let put_ids = |bytes: &mut Vec<u8>, row: u32| {
            [&run_id, matchup].into_iter().for_each(|text| put_text(bytes, text));
            bytes.extend(row.to_le_bytes());
            put_text(bytes, matchup);
            bytes.extend(world.get().to_le_bytes());
        };
        put_ids(&mut counts, 0);
        counts.extend(values[0].to_le_bytes());
        for (place, row) in (0..).zip(values[1..].chunks(table.width())) {
            put_ids(&mut rows, place);
            table.columns().iter().for_each(|column| put_cell(&mut rows, column, row));
        }
    })?;
    Ok([rows, counts])
}

fn put_cell(bytes: &mut Vec<u8>, column: &Column, row: &[i32]) {
    match column.read(row) {
        Some(Value::Boolean(truth)) => bytes.push(truth.into()),
        Some(Value::Float(number)) => bytes.extend(number.to_le_bytes()),
        Some(Value::Text(text)) => put_text(bytes, text),
        _ => bytes.extend(row[column.value_range()].iter().flat_map(|it| it.to_le_bytes())),
    }
}

fn put_text(bytes: &mut Vec<u8>, text: &str) {
    let mut length = text.len();
    while length >= 0x80 {
        bytes.push(length as u8 | 0x80);
        length >>= 7;
    }
    bytes.push(length as u8);
    bytes.extend(text.as_bytes());
}

/// What is left of an answer in RowBinary.
pub(crate) struct Cells<'a>(pub(crate) &'a [u8]);

impl<'a> Cells<'a> {
    pub(crate) fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let taken;
        (taken, self.0) = self.0.split_first_chunk()?;
        Some(*taken)
    }

    /// A text, after its length at seven bits to a byte.
    pub(crate) fn text(&mut self) -> Option<&'a [u8]> {
        let mut length = 0;
        for shift in [0, 7, 14, 21] {
            let [byte] = self.take()?;
            length |= usize::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                let text;
                (text, self.0) = self.0.split_at_checked(length)?;
                return Some(text);
            }
        }
        None
    }

    /// Adds a cell to `values` as the model wrote it. `None` if no outcome gives it.
    pub(crate) fn value(&mut self, column: &Column, values: &mut Vec<i32>) -> Option<()> {
        match column.kind() {
            ColumnKind::Boolean => values.push(u8::from_le_bytes(self.take()?).into()),
            ColumnKind::Decimal(places) => {
                let (number, scale) = (f64::from_le_bytes(self.take()?), 10_u32.pow(places.into()));
                let value = (number * f64::from(scale)).round() as i32;
                values.push((f64::from(value) / f64::from(scale) == number).then_some(value)?);
            }
            ColumnKind::Text => {
                let text = self.text()?;
                values.push(column.texts().iter().position(|it| it.as_bytes() == text)? as i32);
            }
            kind => {
                for _ in 0..kind.width() {
                    values.push(i32::from_le_bytes(self.take()?));
                }
            }
        }
        Some(())
    }
}
