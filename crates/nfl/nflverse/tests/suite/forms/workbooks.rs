//! Workbooks, written here part by part.

use std::io::{Cursor, Write};

use worldfan_nflverse::read_schedule;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::CLEAN;
use crate::{assert_refused, games, read};

const DATE: &str = r#"<c s="1"><v>51388</v></c>"#;
const STYLES: &str = r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="12"/></cellXfs></styleSheet>"#;

fn archive(parts: &[(String, String)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Each sheet is CSV, in which a cell may be given as XML.
fn workbook(sheets: &[&str]) -> Vec<u8> {
    let cell = |text: &str| match text {
        "" => "<c/>".into(),
        _ if text.starts_with('<') => text.into(),
        _ if text.parse::<f64>().is_ok() => format!("<c><v>{text}</v></c>"),
        _ => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let row = |line: &str| format!("<row>{}</row>", line.split(',').map(cell).collect::<String>());
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: &str, kind, to| {
        format!(r#"<Relationship Id="{id}" Type="{kinds}/{kind}" Target="{to}"/>"#)
    };
    let (mut parts, mut names, mut links) = (Vec::new(), String::new(), String::new());
    for (number, sheet) in (1..).zip(sheets) {
        let (rows, path) =
            (sheet.lines().map(row).collect::<String>(), format!("worksheets/{number}.xml"));
        parts.push((
            format!("xl/{path}"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
        names += &format!(r#"<sheet name="S{number}" r:id="r{number}"/>"#);
        links += &link(&format!("r{number}"), "worksheet", path);
    }
    let root = link("r", "officeDocument", "xl/workbook.xml".into());
    parts.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{kinds}"><sheets>{names}</sheets></workbook>"#),
        ),
        ("xl/styles.xml".into(), STYLES.into()),
    ]);
    archive(&parts)
}

#[test]
fn the_sheet_with_the_columns_gives_the_text_files_result() {
    let typed = CLEAN.replace("2040-09-09", DATE).replace("-2.5", "-2.4999999999999996");
    let titled = format!("My picks\n\n{typed}");
    for sheets in [&[CLEAN][..], &[&typed], &["", "notes,week\na,1", &titled]] {
        assert_eq!(games(workbook(sheets)), games(CLEAN));
    }
}

#[test]
fn what_could_be_misread_in_a_workbook_is_refused() {
    let with = |cell| workbook(&[&format!("Title\n\n{}", CLEAN.replace("-2.5", cell))]);
    let spread = ", line 4, column spread_line: ";
    for (bytes, words) in [
        (with(DATE), format!("{spread}\"2040-09-09\" is not a number")),
        (with(r#"<c t="e"><v>#REF!</v></c>"#), format!("{spread}\"#REF!\" is not a number")),
        (with("<c><f>A1</f></c>"), format!("{spread}\"a formula that was never calculated")),
        (with(r#"<c s="2"><v>2.5</v></c>"#), format!("{spread}\"2.5 shown as a fraction")),
        (workbook(&[CLEAN, CLEAN]), ": sheets \"S1\" and \"S2\" both have its columns".into()),
        (workbook(&["a", "season,week"]), ": missing columns away_team, home_team".into()),
        (workbook(&[""]), ": the workbook is empty".into()),
        (archive(&[("games.csv".into(), CLEAN.into())]), ": a zip archive that is not".into()),
    ] {
        assert_refused(read(read_schedule, bytes), &words);
    }
}

#[test]
fn a_workbook_that_is_damaged_or_too_large_is_an_error() {
    let bytes = workbook(&[CLEAN]);
    assert_refused(read(read_schedule, &bytes[..bytes.len() / 2]), ": damaged or cut-off workbook");
    // The first part's size, in the archive's directory.
    let entry = bytes.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    let mut bomb = bytes.clone();
    bomb[entry + 24..][..4].copy_from_slice(&(600_u32 << 20).to_le_bytes());
    assert_refused(read(read_schedule, bomb), ": unpacks to more than 512 MiB");
}
