//! From a file in any format to a reader's items.

use std::path::Path;

use super::record::{ROWS_MAX, Record, too_many_rows};
use super::source::{self, Content};
use super::{Columns, Row, delimited, parquet, workbook};
use crate::Error;

impl Columns<'_> {
    /// Reads the file at `path`, making one item of each row.
    pub(crate) fn read<T>(
        &self,
        path: &Path,
        mut convert: impl FnMut(&Row) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        self.visit(path, &mut |row| convert(row).map(|item| items.push(item)))?;
        Ok(items)
    }

    /// Shows `visit` each row of the file at `path`.
    pub(crate) fn visit(
        &self,
        path: &Path,
        visit: &mut dyn FnMut(&Row) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut count = 0;
        let mut visit = |record: &dyn Record| {
            count += 1;
            if count > ROWS_MAX {
                return Err(Error::file(path, too_many_rows()));
            }
            visit(&Row { path, record, names: self.names })
        };
        match source::load(path)? {
            Content::Parquet(bytes) => parquet::read(path, bytes, self, &mut visit),
            Content::Text(text) => delimited::read(path, &text, None, self, &mut visit),
            Content::Workbook(bytes) => {
                let text = workbook::sheet_text(path, &bytes, self)?;
                delimited::read(path, &text, Some(workbook::DELIMITER), self, &mut visit)
            }
        }
    }
}
