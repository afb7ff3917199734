//! Excel workbooks. A sheet is turned into text, so that it is read as its CSV would be.

use std::collections::HashSet;
use std::error::Error as StdError;
use std::io::{self, Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Style, Xlsx};
use zip::ZipArchive;

use super::delimited::{self, Fit};
use super::header::Columns;
use super::record::{BYTES_MAX, too_large};
use crate::Error;

/// Not a comma, so that the text `1,200` is as ambiguous as it is in a workbook of any country.
pub(super) const DELIMITER: u8 = b';';
/// Excel's own limit.
const ROWS_MAX: u32 = 1 << 20;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;
type Failure = Box<dyn StdError>;

/// A fault that is not damage.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Refusal(String);

/// The one visible sheet that has the wanted columns, with a line for each of its rows.
pub(super) fn sheet_text(path: &Path, bytes: &[u8], wanted: &Columns) -> Result<String, Error> {
    let text = catch_unwind(AssertUnwindSafe(|| choose_sheet(path, bytes, wanted)));
    text.unwrap_or_else(|_| Err("its cells cannot be decoded".into())).map_err(|cause| {
        let kind = if cause.is::<Refusal>() { "" } else { "damaged or cut-off workbook: " };
        Error::file(path, format!("{kind}{cause}"))
    })
}

fn refuse<T>(cause: impl Into<String>) -> Result<T, Failure> {
    Err(Refusal(cause.into()).into())
}

fn choose_sheet(path: &Path, bytes: &[u8], wanted: &Columns) -> Result<String, Failure> {
    check_archive(bytes)?;
    let mut workbook = Workbook::new(Cursor::new(bytes))?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    let (mut best, mut bytes_left) = (None::<(Fit, String, String)>, BYTES_MAX);
    for sheet in sheets {
        let text = text_of(&mut workbook, &sheet.name, &mut bytes_left)?;
        let fit = delimited::fit(path, &text, DELIMITER, wanted);
        match &best {
            Some((Fit::Whole, other, _)) if fit == Fit::Whole => {
                let sheets = format!("sheets {other:?} and {:?}", sheet.name);
                return refuse(format!("{sheets} both have its columns; hide or remove one"));
            }
            Some((other, ..)) if *other >= fit => {}
            _ if text.is_empty() => {}
            _ => best = Some((fit, sheet.name, text)),
        }
    }
    best.map_or_else(|| refuse("the workbook is empty"), |(.., text)| Ok(text))
}

/// Unpacks every part once without keeping it, since an archive can understate their sizes.
fn check_archive(bytes: &[u8]) -> Result<(), Failure> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    if archive.index_for_name("xl/workbook.xml").is_none() {
        return refuse("a zip archive that is not an .xlsx workbook; unpack it or save it as one");
    }
    let mut bytes_left = BYTES_MAX;
    for index in 0..archive.len() {
        let part = archive.by_index(index)?;
        use_up(&mut bytes_left.clone(), part.size())?;
        let size = io::copy(&mut part.take(bytes_left + 1), &mut io::sink())?;
        use_up(&mut bytes_left, size)?;
    }
    Ok(())
}

fn use_up(bytes_left: &mut u64, bytes: u64) -> Result<(), Failure> {
    *bytes_left = bytes_left.checked_sub(bytes).ok_or_else(|| Refusal(too_large()))?;
    Ok(())
}

fn text_of(workbook: &mut Workbook, sheet: &str, bytes_left: &mut u64) -> Result<String, Failure> {
    let fractions = fraction_cells(workbook, sheet)?;
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    // Each row's text, and the column that it has reached.
    let mut rows: Vec<(String, u32)> = Vec::new();
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        let (row, column) = cell.pos;
        let text = match cell.value {
            DataRef::Empty if cell.formula.is_some() => {
                "a formula that was never calculated".into()
            }
            // Odds of 5/2 are not decimal odds of 2.5.
            DataRef::Float(number) if fractions.contains(&cell.pos) && number.fract() != 0.0 => {
                format!("{number} shown as a fraction")
            }
            value => cell_text(value),
        };
        if text.is_empty() {
            continue;
        }
        rows.resize(rows.len().max(row.min(ROWS_MAX - 1) as usize + 1), Default::default());
        let (line, reached) = rows.get_mut(row as usize).ok_or("a cell is below the last row")?;
        if column <= *reached && !line.is_empty() {
            return Err("its cells are out of order".into());
        }
        use_up(bytes_left, u64::from(column - *reached) + text.len() as u64)?;
        line.extend((*reached..column).map(|_| char::from(DELIMITER)));
        line.extend(["\"", &text.replace('"', "\"\"").replace(['\n', '\r'], " "), "\""]);
        *reached = column;
    }
    let last = rows.iter().map(|(_, reached)| *reached).max().unwrap_or_default();
    let mut text = String::new();
    for (line, reached) in rows {
        let padding = if line.is_empty() { 0 } else { last - reached };
        use_up(bytes_left, padding.into())?;
        text.push_str(&line);
        text.extend((0..padding).map(|_| char::from(DELIMITER)).chain(['\n']));
    }
    Ok(text)
}

fn fraction_cells(workbook: &mut Workbook, sheet: &str) -> Result<HashSet<(u32, u32)>, Failure> {
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    let is_fraction = |style: &Style| {
        style.number_format.as_ref().is_some_and(|it| it.format_code.contains("?/"))
    };
    let are_fractions: Vec<_> = cells.styles().iter().map(is_fraction).collect();
    let mut found = HashSet::new();
    if are_fractions.contains(&true) {
        while let Some((row, column, style)) = cells.next_style_id()? {
            found.extend((are_fractions.get(style) == Some(&true)).then_some((row, column)));
        }
    }
    Ok(found)
}

fn cell_text(value: DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        // Excel shows 15 digits, which hides the error of a sum such as 0.1 + 0.2.
        DataRef::Float(number) => format!("{number:.14e}").parse().unwrap_or(number).to_string(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::SharedString(text) => text.into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
        DataRef::DateTime(time) => time_text(&time),
        DataRef::Error(error) => error.to_string(),
    }
}

fn time_text(time: &ExcelDateTime) -> String {
    match time.as_datetime().filter(|_| time.is_datetime() && time.as_f64() >= 1.0) {
        Some(moment) if time.as_f64().fract() == 0.0 => moment.date().to_string(),
        Some(moment) => moment.to_string(),
        None => {
            let seconds = (time.as_f64() * 86_400.0).round() as i64;
            format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
    }
}
