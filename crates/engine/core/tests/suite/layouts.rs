use std::ops::RangeInclusive;

use worldfan_core::LayoutError::*;
use worldfan_core::{Layout, Table};

fn table(name: &str, rows: usize) -> Table {
    Table::new(name, rows).integer("score")
}

fn with_histogram(low: i32, high: i32) -> Table {
    table("games", 1).integer_with_histogram("margin", RangeInclusive::new(low, high))
}

#[test]
fn values_go_table_by_table_and_row_by_row() {
    let layout = Layout::new("id", [table("games", 1), table("teams", 2).boolean("won")]).unwrap();
    assert_eq!(layout.value_count(), 5);
    assert_eq!(layout.table("teams").unwrap().value_range(), 1..5);
    let cells = [
        ("games", 0, "score", Some(0)),
        ("teams", 0, "won", Some(2)),
        ("teams", 1, "score", Some(3)),
        ("teams", 2, "score", None),
        ("games", 0, "won", None),
        ("players", 0, "score", None),
    ];
    for (table, row, column, index) in cells {
        assert_eq!(layout.index(table, row, column), index, "{table} {row} {column}");
    }
}

#[test]
fn unusable_names_are_refused_wherever_they_stand() {
    for name in ["", "Games", "1st", "_a", "a b", "a/b", "..", "é"] {
        let layouts = [
            Layout::new(name, [table("games", 1)]),
            Layout::new("id", [table(name, 1)]),
            Layout::new("id", [table("games", 1).boolean(name)]),
            Layout::new("id", [table("games", 1).label(name, ["text"])]),
        ];
        layouts.into_iter().for_each(|layout| assert_eq!(layout, Err(BadName(name.into()))));
    }
}

#[test]
fn each_bad_shape_has_its_error() {
    let games = || table("games", 1);
    let cases = [
        (vec![], Empty),
        (vec![games(), table("teams", 0)], Empty),
        (vec![games(), Table::new("teams", 1).label("team", ["KC"])], Empty),
        (vec![games(), games()], DuplicateName("games".into())),
        (vec![games().boolean("score")], DuplicateName("score".into())),
        (vec![games().label("score", ["text"])], DuplicateName("score".into())),
        (vec![games().integer("world")], DuplicateName("world".into())),
        (vec![games().integer("id")], DuplicateName("id".into())),
        (vec![games().label("team", ["KC", "BUF"])], LabelLength("team".into())),
        (vec![table("teams", 2).label("team", ["KC"])], LabelLength("team".into())),
        (vec![with_histogram(1, 0)], HistogramRange("margin".into())),
        (vec![with_histogram(0, 65_536)], HistogramRange("margin".into())),
        (vec![with_histogram(i32::MIN, i32::MAX)], HistogramRange("margin".into())),
        (vec![games().decimal("share", 10)], DecimalPlaces("share".into())),
        (vec![games().text("exit", [""; 0])], Texts("exit".into())),
        (vec![games().text("exit", ["WC", "SB", "WC"])], Texts("exit".into())),
        (vec![games(), table("cells", 1 << 24)], TooLarge),
        (vec![games(), table("cells", usize::MAX).boolean("won")], TooLarge),
    ];
    for (tables, error) in cases {
        assert_eq!(Layout::new("id", tables), Err(error));
    }
}

#[test]
fn the_limits_themselves_are_allowed() {
    for table in [table("cells", 1 << 24), with_histogram(1, 65_536), with_histogram(0, 0)] {
        assert!(Layout::new("id", [table]).is_ok());
    }
}
