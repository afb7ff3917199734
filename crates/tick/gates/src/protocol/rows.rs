//! The one reader and writer of the protocol's CSV.

use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use csv::{ReaderBuilder, StringRecord, Trim, WriterBuilder};

use super::error::{ProtocolError, Result, at, invalid};

/// A file's rows, without the empty ones, taken in order.
pub(super) struct Rows {
    file: PathBuf,
    rows: std::iter::Peekable<std::vec::IntoIter<(u64, StringRecord)>>,
    line: u64,
    row: StringRecord,
}

impl Rows {
    pub(super) fn read(file: &Path) -> Result<Self> {
        Self::parse(file, &read_text(file)?)
    }

    pub(super) fn parse(file: &Path, text: &str) -> Result<Self> {
        let mut reader = ReaderBuilder::new();
        reader.has_headers(false).flexible(true).trim(Trim::All);
        let (mut rows, mut line, mut counted) = (Vec::new(), 1, 0);
        for row in reader.from_reader(text.as_bytes()).into_records() {
            let mut row = row.map_err(|error| invalid(file, line, error.to_string()))?;
            // The reader's own position is that of the blank lines before a row.
            let mut start = row.position().map_or(counted, |position| position.byte() as usize);
            start += text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
            line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count()
                as u64;
            counted = start;
            // A spreadsheet pads every row to the width of the widest.
            row.truncate(row.len() - row.iter().rev().take_while(|cell| cell.is_empty()).count());
            if !row.is_empty() {
                rows.push((line, row));
            }
        }
        let rows = rows.into_iter().peekable();
        Ok(Self { file: file.into(), rows, line: 0, row: StringRecord::new() })
    }

    pub(super) fn is_finished(&mut self) -> bool {
        self.rows.peek().is_none()
    }

    /// Moves to the next row, which must have `width` cells.
    pub(super) fn next(&mut self, what: &str, width: usize) -> Result<()> {
        self.advance(what)?;
        match self.row.len() {
            found if found == width => Ok(()),
            found => Err(self.error(format!(
                "expected {what} in {width} cells separated by commas, and found {found}"
            ))),
        }
    }

    /// Moves to the next row, which must be exactly `names`.
    pub(super) fn header(&mut self, names: &[impl AsRef<str>]) -> Result<()> {
        self.next("the header", names.len())?;
        match names.iter().map(AsRef::as_ref).zip(&self.row).find(|(name, cell)| name != cell) {
            Some((name, cell)) => Err(self.error(format!("expected column {name}, not {cell:?}"))),
            None => Ok(()),
        }
    }

    /// Moves to the next row, which must be `key` and a value.
    pub(super) fn value<T: FromStr>(&mut self, key: &str) -> Result<T> {
        self.next(&format!("`{key}` and its value"), 2)?;
        if &self.row[0] != key {
            return Err(self.error(format!("expected `{key}`, not {:?}", &self.row[0])));
        }
        self.cell(1, key)
    }

    /// Moves to the first row, which must name the format and a version up to `newest`.
    pub(super) fn version(&mut self, format: &str, newest: u32) -> Result<u32> {
        self.advance(&format!("`{format},{newest}`"))?;
        match (&self.row[0] == format, self.row.get(1).and_then(|cell| cell.parse::<u32>().ok())) {
            (true, Some(version)) if version > newest => Err(self.error(newer(format, version))),
            (true, Some(version @ 1..)) => Ok(version),
            _ => Err(self.error(format!("expected `{format},{newest}`, separated by a comma"))),
        }
    }

    pub(super) fn cell<T: FromStr>(&self, index: usize, what: &str) -> Result<T> {
        let cell = &self.row[index];
        cell.parse().map_err(|_| self.error(format!("{cell:?} is not a valid {what}")))
    }

    pub(super) fn error(&self, cause: impl Into<String>) -> ProtocolError {
        invalid(&self.file, self.line, cause)
    }

    fn advance(&mut self, what: &str) -> Result<()> {
        let ended = || invalid(&self.file, self.line + 1, format!("the file ends before {what}"));
        (self.line, self.row) = self.rows.next().ok_or_else(ended)?;
        Ok(())
    }
}

pub(super) fn newer(format: &str, version: u32) -> String {
    format!("this is {format} version {version}, which is not known yet: upgrade worldfan-gates")
}

/// A UTF-8 file's text, without a byte-order mark and with `\n` ending its lines.
pub(super) fn read_text(file: &Path) -> Result<String> {
    let bytes = fs::read(file).map_err(at(file))?;
    let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let end = text.find('\0').unwrap_or(text.len());
    if end < bytes.len() {
        let line = text[..end].matches('\n').count() as u64 + 1;
        return Err(invalid(file, line, "this is not UTF-8 text"));
    }
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

pub(super) fn to_csv(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("memory takes any row");
    }
    writer.into_inner().expect("memory takes any row")
}

/// The cells of one row.
macro_rules! row {
    ($($cell:expr),*) => { vec![$($cell.to_string()),*] };
}
pub(super) use row;
