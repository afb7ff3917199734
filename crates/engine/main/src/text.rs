//! The figures as tables of text.

use std::fmt::Write;
use std::iter::once;

use comfy_table::{CellAlignment, ColumnConstraint, LineStyle, TableStyle};
use indicatif::HumanCount;
use worldfan_core::{ColumnKind, Estimate, Summary, Table};

use crate::figures::{Line, Report, keys, lines};
use crate::rounding::{exact, rounded, with_error};

pub(crate) fn report(report: &Report) -> String {
    let Report { model: (model, _), seed, shard, results, percents, .. } = report;
    let shard = shard.map(|shard| format!(", shard {shard}")).unwrap_or_default();
    let (worlds, plural) =
        (HumanCount(report.worlds()), if report.worlds() == 1 { "" } else { "s" });
    let mut text = format!("{model}: {worlds} world{plural}, seed {seed}{shard}\n");
    for summary in results.summaries() {
        for table in summary.layout().tables() {
            let matchup =
                (results.summaries().len() > 1).then(|| format!("{}: ", summary.matchup()));
            let title = matchup.unwrap_or_default() + table.name();
            let _ = write!(text, "\n{}\n", figures(title, summary, table, percents));
        }
    }
    text + &format!("\ndigest {}\n", results.digest())
}

fn figures(title: String, summary: &Summary, table: &Table, percents: &[f64]) -> String {
    let lines = lines(summary, table);
    if lines.is_empty() {
        return format!("{title} has no statistics");
    }
    let is_numbered = table.rows() > 1 && !table.is_varying() && keys(table, 0).is_empty();
    let mut headings = vec![title];
    headings.extend(is_numbered.then(|| "row".into()));
    headings.extend(keys(table, 0).into_iter().map(|(name, _)| name.into()));
    headings.extend(["mean", "", "vs first", "", "deviation"].map(String::from));
    for &percent in percents {
        let tail = if percent < 50.0 { "mean below" } else { "mean above" };
        headings.extend([format!("{percent}%"), String::new(), tail.into(), String::new()]);
    }
    let mut rows = vec![headings];
    for line in &lines {
        let name = line.column.map_or("(rows)", |column| column.name());
        let keys = keys(table, line.row).into_iter().map(|(_, value)| exact(value));
        let keys =
            Vec::from_iter(is_numbered.then(|| line.row.to_string()).into_iter().chain(keys));
        let row =
            |name: String, figures: Vec<_>| once(name).chain(keys.clone()).chain(figures).collect();
        if line.is(ColumnKind::Text) {
            rows.extend(line.chances().map(|(text, chance)| {
                row(format!("{name}={text}"), as_chance(chance, line).into())
            }));
        } else {
            rows.push(row(name.into(), cells(line, percents)));
        }
    }
    grid(rows, 1)
}

fn cells(line: &Line, percents: &[f64]) -> Vec<String> {
    let mut cells = [Some(line.statistics.mean()), line.difference].map(with_error).concat();
    if line.is(ColumnKind::Boolean) {
        cells[..2].clone_from_slice(&as_chance(line.statistics.mean(), line));
    } else {
        cells.push(line.statistics.standard_deviation().map(rounded).unwrap_or_default());
        for &percent in percents {
            cells.extend(with_error(line.statistics.quantile(percent / 100.0)));
            cells.extend(with_error(line.tail_mean(percent).filter(|_| percent != 50.0)));
        }
    }
    cells
}

/// A sample cannot show that something is impossible or certain, so those get their 95% bounds.
fn as_chance(chance: Estimate, line: &Line) -> [String; 2] {
    let count = line.statistics.count();
    let (unseen, places) = ((3.0 / count as f64).min(1.0), count.ilog10() as usize + 1);
    match chance.value {
        0.0 => [format!("<{unseen:.places$}"), String::new()],
        1.0 => [format!(">{:.places$}", 1.0 - unseen), String::new()],
        _ => with_error(Some(chance)),
    }
}

/// The first row is the headings, and the first `words` columns are on the left. A column that is
/// empty in all of its rows is left out.
pub(crate) fn grid(rows: Vec<Vec<String>>, words: usize) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')));
    table.set_header(&rows[0]).add_rows(&rows[1..]);
    for (index, column) in table.column_iter_mut().enumerate() {
        let is_error = rows[0][index].is_empty();
        column.set_padding((if index == 0 { 0 } else { 2 - u16::from(is_error) }, 0));
        if index >= words && !is_error {
            column.set_cell_alignment(CellAlignment::Right);
        }
        if rows.len() > 1 && rows[1..].iter().all(|row| row.get(index).is_none_or(String::is_empty))
        {
            column.set_constraint(ColumnConstraint::Hidden);
        }
    }
    table.trim_fmt()
}
