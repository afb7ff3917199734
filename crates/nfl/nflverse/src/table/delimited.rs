//! CSV and its dialects.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::Path;

use csv::{ReaderBuilder, StringRecord};

use super::dates::{self, Order};
use super::header::{Columns, Header, OtherColumns};
use super::record::{Cell, Record, Visit};
use crate::{Error, Line};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// How many rows, and how much text, are searched for the header.
const HEADER_ROWS_MAX: usize = 50;
const HEADER_BYTES_MAX: usize = 1 << 20;
/// A field takes several times its one byte to hold, so a line of nothing but delimiters is costly.
const LINE_BYTES_MAX: usize = 4 << 20;

/// How well a table has the wanted columns, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// It has so many, and lacks some.
    Part(usize),
    /// A row names them all, but is below one that is as full, and so may be data.
    Ambiguous,
    Whole,
}

pub(super) fn fit(path: &Path, text: &str, delimiter: u8, wanted: &Columns) -> Fit {
    let (_, rows_above) = find_header(text, Some(delimiter), wanted);
    let (mut rows, mut fullest) = (Rows::new(text, delimiter), 0);
    let filled = |rows: &Rows| rows.fields.iter().filter(|field| !is_blank(field)).count();
    for _ in 0..=rows_above {
        fullest = filled(&rows).max(fullest);
        rows.advance();
    }
    let count = rows.fields.iter().filter_map(|field| wanted.column_of(field)).count();
    match wanted.locate(path, rows.fields.iter()) {
        Ok(_) if count > 0 && fullest < filled(&rows) => Fit::Whole,
        Ok(_) if count > 0 => Fit::Ambiguous,
        _ => Fit::Part(count),
    }
}

/// Without a `delimiter`, the header shows which it is.
pub(super) fn read(
    path: &Path,
    text: &str,
    delimiter: Option<u8>,
    wanted: &Columns,
    visit: &mut Visit,
) -> Result<(), Error> {
    if let Some(index) = text.split('\n').position(|line| line.len() > LINE_BYTES_MAX) {
        let cause = format!("longer than the limit of {} MiB", LINE_BYTES_MAX >> 20);
        return Err(Error::row(path, Line::Text(index as u64 + 1), cause));
    }
    let (delimiter, rows_above) = find_header(text, delimiter, wanted);
    let mut rows = Rows::new(text, delimiter);
    for _ in 0..=rows_above {
        rows.advance();
    }
    let mut header = rows.fields.clone();
    let mut located = wanted.locate(path, header.iter())?;
    let span = span(&header, &located.places, wanted);
    if let Some(span) = &span {
        let headings: Vec<_> = header.iter().take(span.end).collect();
        header.truncate(headings.iter().rposition(|it| !is_blank(it)).map_or(0, |last| last + 1));
        located.headings.truncate(header.len());
    }
    let date_orders = vec![OnceCell::new(); header.len()];
    let mut width = None;
    while rows.advance() {
        if let Some(span) = &span {
            rows.check_quotes().map_err(|cause| Error::row(path, rows.line(), cause))?;
            rows.fields.truncate(span.end);
            if rows.fields.iter().skip(span.start).all(is_blank) {
                continue;
            }
            // Each row is as wide as the neighbours on it.
            width = None;
        }
        let mut pairs = rows.fields.iter().zip(&header);
        // Files joined end to end repeat their header.
        let is_header = rows.fields.len() == header.len()
            && pairs.all(|(field, heading)| field.trim_start_matches('\u{feff}') == heading);
        if is_header || rows.fields.iter().all(is_blank) {
            continue;
        }
        rows.check_quotes()
            .and_then(|()| check_width(&rows.fields, &header, &mut width))
            .map_err(|cause| Error::row(path, rows.line(), cause))?;
        visit(&TextRecord { rows: &rows, header: &located, date_orders: &date_orders })?;
    }
    Ok(())
}

/// The delimiter and row that name the most wanted columns, the first of them on a tie. This
/// passes over titles, comments and Excel's `sep=` line.
fn find_header(text: &str, known: Option<u8>, wanted: &Columns) -> (u8, usize) {
    let top = &text[..text.floor_char_boundary(HEADER_BYTES_MAX)];
    let declared = match top.trim_start_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', mark @ 0..0x80, ..] => Some(*mark),
        _ => None,
    };
    let mut best = (0, (known.unwrap_or(DELIMITERS[0]), 0));
    let delimiters = declared.into_iter().chain(DELIMITERS);
    for delimiter in delimiters.filter(|&it| known.is_none_or(|known| known == it)) {
        let mut rows = Rows::new(top, delimiter);
        for rows_above in 0..HEADER_ROWS_MAX {
            if !rows.advance() {
                break;
            }
            let count = rows.fields.iter().filter_map(|field| wanted.column_of(field)).count();
            if count > best.0 {
                best = (count, (delimiter, rows_above));
            }
        }
    }
    best.1
}

/// The places that a table has to itself, if it shares its rows. A template's lineups end where its
/// instructions start, and its players start after an empty column.
fn span(header: &StringRecord, places: &[Option<usize>], wanted: &Columns) -> Option<Range<usize>> {
    let found = places.iter().flatten().filter(|_| wanted.others == OtherColumns::InTemplate);
    let (&first, &last) = found.clone().min().zip(found.max())?;
    let headings: Vec<_> = header.iter().map(str::trim).collect();
    let start = headings[..first].iter().rposition(|it| it.is_empty()).map(|gap| gap + 1);
    let end = headings.iter().rposition(|it| it.eq_ignore_ascii_case("instructions"));
    // One empty heading is the index that pandas and R write.
    match (start.filter(|&start| start > 1), end.filter(|&end| end > last)) {
        (None, None) => None,
        (start, end) => Some(start.unwrap_or(0)..end.unwrap_or(usize::MAX)),
    }
}

fn is_blank(field: &str) -> bool {
    field.trim().is_empty()
}

/// A row of another width has values under the wrong headings, or was cut off. Delimiters that
/// trail the header, or every row alike, are harmless.
fn check_width(
    fields: &StringRecord,
    header: &StringRecord,
    width: &mut Option<usize>,
) -> Result<(), String> {
    let count = fields.len();
    let mut expected = *width.get_or_insert(count);
    if !fields.iter().skip(header.len()).all(is_blank) || !header.iter().skip(count).all(is_blank) {
        expected = header.len();
    }
    if count == expected {
        return Ok(());
    }
    let hint = if count < expected {
        "is it cut off, or not a row of the table?"
    } else {
        "does a value hold the delimiter without quotes?"
    };
    Err(format!("{count} fields where {expected} were expected; {hint}"))
}

/// A cursor over the rows of a text.
struct Rows<'a> {
    text: &'a str,
    delimiter: u8,
    reader: csv::Reader<&'a [u8]>,
    fields: StringRecord,
}

impl<'a> Rows<'a> {
    fn new(text: &'a str, delimiter: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        let reader = builder.from_reader(text.as_bytes());
        Self { text, delimiter, reader, fields: StringRecord::new() }
    }

    fn advance(&mut self) -> bool {
        self.reader
            .read_record(&mut self.fields)
            .expect("valid text in memory, split at ASCII bytes, with rows of any width")
    }

    /// The row as written, with the empty lines before it.
    fn written(&self) -> &'a str {
        let start = self.fields.position().map_or(0, csv::Position::byte);
        self.text.get(start as usize..self.reader.position().byte() as usize).unwrap_or_default()
    }

    fn line(&self) -> Line {
        let empty_lines = self.written().bytes().take_while(|&byte| byte == b'\n').count();
        Line::Text(self.fields.position().map_or(1, csv::Position::line) + empty_lines as u64)
    }

    /// The parser lets a stray quote swallow the rows below it, so a field that spans lines must
    /// be quoted properly.
    fn check_quotes(&self) -> Result<(), String> {
        if !self.fields.as_slice().contains('\n') {
            return Ok(());
        }
        let mut rest = self.written();
        for field in self.fields.iter().filter(|field| field.contains('\n')) {
            let quoted = format!("\"{}\"", field.replace('"', "\"\""));
            rest = rest.split_once(&quoted).ok_or("a quote is opened and not closed")?.1;
        }
        Ok(())
    }

    fn cell(&self, place: usize) -> Cell<'_> {
        let field = self.fields.get(place).unwrap_or_default();
        // The parser leaves the quotes of `a, "b"` and of Excel's `="007"`.
        let padded = field.strip_prefix([' ', '=']).map(str::trim);
        let unquoted = padded.and_then(|text| text.strip_prefix('"')?.strip_suffix('"'));
        Cell::from_text(unquoted.unwrap_or(field))
    }
}

struct TextRecord<'a> {
    rows: &'a Rows<'a>,
    header: &'a Header,
    date_orders: &'a [OnceCell<Option<Order>>],
}

impl Record for TextRecord<'_> {
    fn line(&self) -> Line {
        self.rows.line()
    }

    fn header(&self) -> &Header {
        self.header
    }

    fn cell(&self, place: usize) -> Cell<'_> {
        self.rows.cell(place)
    }

    fn written(&self, place: usize) -> &str {
        self.rows.fields.get(place).unwrap_or_default()
    }

    fn has_thousands_commas(&self) -> bool {
        self.rows.delimiter == b','
    }

    fn date_order(&self, place: usize) -> Option<Order> {
        *self.date_orders[place].get_or_init(|| {
            let mut rows = Rows::new(self.rows.text, self.rows.delimiter);
            let mut found = None;
            while rows.advance() {
                if let Cell::Text(text) = rows.cell(place)
                    && let Some(order) = dates::order_shown_by(text)
                    && *found.get_or_insert(order) != order
                {
                    return None;
                }
            }
            found
        })
    }
}
