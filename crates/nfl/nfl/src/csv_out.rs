//! The CSV that commands write. No cell of it is a formula to a spreadsheet.

use serde::Serialize;
use worldfan_nflverse::spreadsheet::guard;

const IN_MEMORY: &str = "the rows are flat text and numbers of one width, and are in memory";

/// `rows` under the names of their fields.
pub(crate) fn csv<T: Serialize>(rows: impl IntoIterator<Item = T>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.serialize(row).expect(IN_MEMORY);
    }
    // The library offers no hook on a cell, so the cells are read back.
    let plain = writer.into_inner().expect(IN_MEMORY);
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(plain.as_slice());
    records(&Vec::from_iter(reader.into_records().map(|row| row.expect(IN_MEMORY))))
}

/// Rows of one width, of which the first is the header.
pub(crate) fn records<R: IntoIterator<Item: AsRef<str>>>(
    rows: impl IntoIterator<Item = R>,
) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        for cell in row {
            writer.write_field(guard(cell.as_ref()).as_bytes()).expect(IN_MEMORY);
        }
        writer.write_record(None::<&[u8]>).expect(IN_MEMORY);
    }
    writer.into_inner().expect(IN_MEMORY)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_stays_text_and_a_number_a_number() {
        let written = super::csv([("=HYPERLINK(\"x\")", -3.5, "a,b")]);
        assert_eq!(written, b"\"'=HYPERLINK(\"\"x\"\")\",-3.5,\"a,b\"\n");
    }
}
