//! The files of `--matrix` and `--correlations`.

use std::path::Path;

use worldfan_analysis::fantasy::{Projected, is_matrix};

use crate::csv_out;
use crate::destination::{Destination, FileKind, START_BYTES};
use crate::error::{InputError, refusal};
use crate::words::decimal;

/// The first heading of the correlations.
const CORNER: &str = "correlation";
const PLACES: usize = 6;
const MATRIX: FileKind = FileKind { name: "a matrix of fantasy points", starts_with: is_matrix };
const CORRELATIONS: FileKind =
    FileKind { name: "a table of correlations that worldfan wrote", starts_with: is_correlations };

/// The matrix's destination, then the correlations'.
pub(super) fn check(
    matrix: Option<&Path>,
    correlations: Option<&Path>,
) -> Result<[Option<Destination>; 2], InputError> {
    let check = |path: Option<&Path>, kind, option| {
        path.map(|path| Destination::check_option(option, path, kind)).transpose()
    };
    let matrix = check(matrix, MATRIX, "--matrix")?;
    match [matrix, check(correlations, CORRELATIONS, "--correlations")?] {
        [Some(one), Some(other)] if one.is_same(&other) => {
            Err(refusal("--matrix and --correlations name one file"))
        }
        both => Ok(both),
    }
}

/// A CSV file has no place for a mark, so it must have the very form of [`correlations_csv`]: rows
/// named as the columns are, and figures to the same places with ones on the diagonal.
fn is_correlations(start: &[u8]) -> bool {
    let reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(start);
    let mut rows: Vec<_> = reader.into_byte_records().flatten().collect();
    let is_cut = start.len() == START_BYTES;
    if is_cut {
        rows.pop();
    }
    let [header, _, ..] = &rows[..] else { return false };
    let is_figure = |cell: &[u8], is_diagonal: bool| {
        let number = str::from_utf8(cell).ok().and_then(|it| it.parse::<f64>().ok());
        let number = number.filter(|&it| if is_diagonal { it == 1.0 } else { it.abs() <= 1.0 });
        cell == number.map(|it| decimal(it, PLACES)).unwrap_or_default().as_bytes()
    };
    let is_ours = |(place, row): (usize, &csv::ByteRecord)| {
        let mut cells = row.iter().enumerate().skip(1);
        row.len() == header.len()
            && row.get(0) == header.get(place)
            && cells.all(|(column, cell)| is_figure(cell, column == place))
    };
    header.get(0) == Some(CORNER.as_bytes())
        && (is_cut || rows.len() == header.len())
        && rows.iter().enumerate().skip(1).all(is_ours)
}

pub(super) fn correlations_csv(names: &[String], projected: &Projected) -> Vec<u8> {
    let header = [CORNER.into()].into_iter().chain(names.iter().cloned()).collect();
    let rows = names.iter().enumerate().map(|(row, name)| {
        let cells = (0..names.len()).map(|column| projected.correlation(row, column));
        let cells = cells.map(|cell| cell.map(|it| decimal(it, PLACES)).unwrap_or_default());
        [name.clone()].into_iter().chain(cells).collect::<Vec<_>>()
    });
    csv_out::records([header].into_iter().chain(rows))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn correlations_are_known_by_their_whole_form() {
        let ours = "correlation,a,b,c\na,1.000000,-0.250000,\nb,-0.250000,1.000000,\nc,,,\n";
        assert!(is_correlations(ours.as_bytes()));
        for theirs in [
            "correlation,notes\n".into(),
            "correlation,a,b\na,1,0.5\nb,0.5,1\n".into(),
            ours.replace("c,,,\n", ""),
            ours.replace("c,,,", "d,,,"),
            ours.replace("c,,,", "c,,,,stack these"),
            ours.replace("1.000000", "0.900000"),
            format!("{ours}my note,,,\n"),
        ] {
            assert!(!is_correlations(theirs.as_bytes()), "{theirs}");
        }
    }

    #[test]
    fn large_correlations_are_known_by_their_start() {
        let names = || (0..400).map(|it| it.to_string());
        let header = format!("{CORNER},{}\n", Vec::from_iter(names()).join(","));
        let rows = names().map(|name| name + &",1.000000".repeat(400) + "\n");
        assert!(is_correlations(&(header + &rows.collect::<String>()).as_bytes()[..START_BYTES]));
    }
}
