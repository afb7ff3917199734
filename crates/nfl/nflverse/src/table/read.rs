//! From a file in any format, or a frame, to a reader's items.

use super::record::{Record, too_many};
use super::{Columns, Row, Source, delimited, frame, parquet, source, workbook};
use crate::Error;

impl Columns<'_> {
    /// Reads the table at `path`, making one item of each row.
    pub(crate) fn read<T>(
        &self,
        path: &Source,
        mut convert: impl FnMut(&Row) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        self.visit(path, &mut |row| convert(row).map(|item| items.push(item)))?;
        Ok(items)
    }

    /// Shows `visit` each row of the table at `path`.
    pub(crate) fn visit(
        &self,
        path: &Source,
        visit: &mut dyn FnMut(&Row) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut count = 0;
        let mut visit = |record: &dyn Record| {
            count += 1;
            if count > self.limit.0 {
                return Err(Error::file(path, too_many(self.limit)));
            }
            visit(&Row { path, record, names: self.names })
        };
        if let Some(frame) = &path.frame {
            return frame::read(path, frame, self, &mut visit);
        }
        let bytes = source::load(path)?;
        let (text, delimiter) = match bytes[..] {
            [b'P', b'A', b'R', b'1', ..] => return parquet::read(path, bytes, self, &mut visit),
            // An `.xlsx` file, or any other zip archive.
            [b'P', b'K', 3, 4, ..] => {
                (workbook::sheet_text(path, &bytes, self)?, Some(workbook::DELIMITER))
            }
            _ => (source::decode(bytes).map_err(|cause| Error::file(path, cause))?, None),
        };
        delimited::read(path, &text, delimiter, self, &mut visit)
    }
}
