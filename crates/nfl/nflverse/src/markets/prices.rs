//! Odds in any notation, as decimal odds.

use std::ops::Range;

use super::columns::{Cells, Role};
use crate::Error;
use crate::table::{Column, Row};

/// The longest American odds: a hundred thousand to one.
const PRICE_MAX: f64 = 1e7;
const PRICE_FORMS: &str = "write it as -110, +150, 1.91 or 10/11";
/// A spreadsheet makes a date of `5/2` or `1.5`, and a count of days of the date. These are the
/// years 1982 to 2064.
const DATE_SERIALS: Range<f64> = 30_000.0..60_000.0;
const DATE_FAULT: &str = "may be a date that a spreadsheet made of odds such as 5/2; write those as \
                          text, or if it is American odds, give it a sign";

/// What a file has shown of how it writes prices whose column does not say.
#[derive(Default)]
pub(super) struct Notations {
    has_decimals: bool,
    has_fractions: bool,
    /// The complaint about the first such as `150`, which a spreadsheet makes of `+150`.
    unsigned: Option<Error>,
    /// The complaint about the first such as `46100`.
    serial: Option<Error>,
}

impl Notations {
    /// Fails if the whole file leaves some price ambiguous.
    pub(super) fn check(self) -> Result<(), Error> {
        let ambiguity = self.serial.filter(|_| self.has_fractions);
        ambiguity.or(self.unsigned.filter(|_| self.has_decimals)).map_or(Ok(()), Err)
    }

    pub(super) fn price(&mut self, cells: Cells, role: Role) -> Result<Option<f64>, Error> {
        cells.first(role)?.map(|(column, text)| self.read(cells.row, column, &text)).transpose()
    }

    fn read(&mut self, row: &Row, column: Column, text: &str) -> Result<f64, Error> {
        let shown = &text[..text.floor_char_boundary(60)];
        let refuse = |fault: &str| row.error(column, format!("{shown:?} {fault}"));
        let no_price = || refuse(&format!("is not a price; {PRICE_FORMS}"));
        if ["ev", "evs", "even", "evens"].iter().any(|word| word.eq_ignore_ascii_case(text)) {
            return Ok(2.0);
        }
        if let Some((gain, stake)) = text.split_once('/') {
            let part = |text: &str| text.trim().parse::<u32>().ok().filter(|&it| it > 0);
            let (gain, stake) = part(gain).zip(part(stake)).ok_or_else(no_price)?;
            self.has_fractions = true;
            return Ok(1.0 + f64::from(gain) / f64::from(stake));
        }
        let number = row.number(column, -PRICE_MAX..=PRICE_MAX).map_err(|_| no_price())?;
        let number = number.unwrap_or_default();
        let is_serial = DATE_SERIALS.contains(&number) && number.fract() == 0.0;
        let is_american = match column.name() {
            name if name.contains("american") => true,
            "fractional" => return Err(refuse("is not a fraction such as 10/11")),
            name if !name.contains("decimal") && (number < 0.0 || text.starts_with('+')) => true,
            _ if is_serial && number % 100.0 != 0.0 => return Err(refuse(DATE_FAULT)),
            name if name.contains("decimal") => false,
            _ if number >= 100.0 && number.fract() == 0.0 => {
                let fault = "could be American or decimal odds, since the file has decimal ones; \
                             give it a sign, or use a column named american or decimal";
                self.unsigned.get_or_insert_with(|| refuse(fault));
                if is_serial {
                    self.serial.get_or_insert_with(|| refuse(DATE_FAULT));
                }
                true
            }
            _ => {
                self.has_decimals = true;
                false
            }
        };
        match number {
            100.0.. if is_american => Ok(1.0 + number / 100.0),
            ..=-100.0 if is_american => Ok(1.0 - 100.0 / number),
            _ if is_american => {
                Err(refuse("is not American odds, which are at least 100 either way"))
            }
            ..=1.0 => Err(refuse("is not decimal odds, which are above 1")),
            _ => Ok(number),
        }
    }
}
