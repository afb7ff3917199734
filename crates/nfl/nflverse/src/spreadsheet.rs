//! Keeping text from being taken for a formula when a spreadsheet opens a CSV file.
//!
//! ```
//! use worldfan_nflverse::spreadsheet::{guard, unguard};
//!
//! assert_eq!([guard("=1+1"), guard("-3.5")], ["'=1+1", "-3.5"]);
//! assert_eq!(unguard("'=1+1"), "=1+1");
//! ```

use std::borrow::Cow;

/// `cell`, after an apostrophe if it would start a formula. A signed number needs none.
pub fn guard(cell: &str) -> Cow<'_, str> {
    if is_formula(cell) { format!("'{cell}").into() } else { cell.into() }
}

/// The text that [`guard`] was given. This crate's readers apply it to every cell.
pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell)
}

/// Apostrophes are passed over, so that text which looks guarded is guarded again and comes back
/// as it was.
fn is_formula(cell: &str) -> bool {
    let text = cell.trim_start_matches('\'').trim_start();
    text.starts_with(['=', '+', '-', '@']) && !text.parse().is_ok_and(f64::is_finite)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_text_comes_back_and_none_starts_a_formula() {
        for cell in ["=A1", "+cmd", "-2+3", "@SUM(1)", "\t=1", " =1", "'=1", "''-x", "-inf"] {
            assert_eq!((&*guard(cell), unguard(&guard(cell))), (&*format!("'{cell}"), cell));
        }
        for cell in ["", "O'Nene", "'tis", "-3.5", "+150", "'-3", "KC -3.5", "-1e-7"] {
            assert_eq!((&*guard(cell), unguard(cell)), (cell, cell));
        }
    }
}
