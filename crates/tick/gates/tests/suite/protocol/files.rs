//! The stored sample opens, and damage to it is named.

use super::*;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../fixtures/rounds");
const FILES: [&str; 5] = ["before/leg.csv", "before/cases/walk.csv", INDEX, STEPS, "changes.txt"];
const INDEX: &str = "after/leg.csv";
const STEPS: &str = "after/cases/walk.csv";

fn sample(version: &str, file: &str) -> String {
    fs::read_to_string(Path::new(SAMPLES).join(version).join(file)).unwrap().replace('\r', "")
}

fn report(edit: impl Fn(&str, String) -> String) -> Result<String, ProtocolError> {
    report_of("v1", edit)
}

fn report_of(
    version: &str,
    edit: impl Fn(&str, String) -> String,
) -> Result<String, ProtocolError> {
    let root = TempDir::new().unwrap();
    let round = Round::new(root.path(), version).unwrap();
    for file in FILES {
        let text = sample(version, file);
        let copy = round.folder().join(file);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, edit(file, text)).unwrap();
    }
    round.report().map(|comparison| comparison.to_string())
}

#[test]
fn every_version_opens() {
    for version in ["v1", "v2"] {
        assert_eq!(report_of(version, |_, text| text).unwrap(), sample(version, "report.md"));
    }
}

#[test]
fn damage_to_a_count_is_named() {
    for (old, new, expected) in [
        (",14550", ",14551", "line 10: a number here or in"),
        (",14550", ",many", "line 10: \"many\" is not a valid number of instructions"),
        (",14550", "", "line 10: expected a case in 8 cells"),
        ("counter,valgrind\n", "", "line 6: expected `counter`"),
        ("counter,valgrind", "counter,none", "line 9: expected the header in 6 cells"),
    ] {
        let edit =
            |name: &str, text: String| if name == INDEX { text.replace(old, new) } else { text };
        assert_error(report_of("v2", edit), expected);
    }
}

#[test]
fn windows_line_endings_change_nothing() {
    let windows = report(|_, text| format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")));
    assert_eq!(windows.unwrap(), report(|_, text| text).unwrap());
}

#[test]
fn damage_is_named_with_its_file_and_line() {
    for (file, old, new, expected) in [
        (INDEX, "leg,1", "leg,3", "leg.csv, line 1: this is worldfan-leg version 3"),
        (INDEX, "leg,1", "leg;1", "leg.csv, line 1: expected `worldfan-leg,2`"),
        (INDEX, "before,", "before,--", "is not a commit's full hash"),
        (INDEX, "abacus", "loom", "their machine"),
        (INDEX, "repeats,8", "repeats,99999999999", "line 6: a leg has from 1 to 200 repeats"),
        (INDEX, "cases,1", "cases,2", "line 10: the file ends before a case"),
        (INDEX, "walk,", "../walk,", "line 9: \"../walk\" is not a usable name"),
        (INDEX, "tick,7,4", "tick,8,4", "seed of walk"),
        (INDEX, "tick,7,4", "tick,7,99999999999", "walk.csv, line 6: the file ends before step 4"),
        (INDEX, "tick,7,4", "tick,7,3", "walk.csv, line 5: leg.csv announces only 3 steps"),
        (STEPS, "before_1_ns", "after_1_ns", "walk.csv, line 1: expected column before_1_ns"),
        (STEPS, "\n1,", "\n\n\n1,-", "walk.csv, line 5: \"-1100\" is not a valid whole number"),
        (STEPS, "\n1,", "\n2,", "walk.csv, line 3: expected step 1"),
        (STEPS, "\n1,", "\n1,5,", "walk.csv, line 3: expected step 1 in 33 cells"),
        (STEPS, "\n1,", "\n1,\0", "walk.csv, line 3: this is not UTF-8 text"),
        (STEPS, "\n1,", "\n1,9", "walk.csv was altered"),
    ] {
        let edit =
            |name: &str, text: String| if name == file { text.replace(old, new) } else { text };
        assert_error(report(edit), expected);
    }
}

#[test]
fn a_file_cut_short_is_refused() {
    for file in [INDEX, STEPS] {
        let length = sample("v1", file).len();
        for kept in (0..length - 12).step_by(11) {
            let cut =
                |name: &str, text: String| if name == file { text[..kept].into() } else { text };
            assert_error(report(cut), ".csv, line ");
        }
    }
}
