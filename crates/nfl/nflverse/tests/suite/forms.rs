//! Every form of a file gives the clean file's result, or an error that says where and why.

mod workbooks;

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use worldfan_nflverse::read_schedule;

use crate::{assert_refused, games, read};

pub(crate) const CLEAN: &str = "\
season,week,gameday,away_team,home_team,spread_line,away_moneyline,home_qb_name
2040,1,2040-09-09,KC,BUF,-2.5,-1200,Zoë O’Neil
2040,2,2040-09-16,DET,PHI,,,
";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn with_dates(first: &str, second: &str) -> String {
    CLEAN.replace("2040-09-09", first).replace("2040-09-16", second)
}

#[test]
fn text_as_people_save_it() {
    let semicolons = CLEAN.replace(',', ";");
    let header = CLEAN.lines().next().unwrap();
    let forms = [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , "),
        CLEAN.replace('\n', ",,\n"),
        CLEAN.replace('\n', ",notes\n"),
        CLEAN.replace('\n', "\n\n,,,\n"),
        CLEAN.replace('\n', "\r\r\n"),
        CLEAN.replace("KC", "Kansas City Chiefs").replace("BUF", "bills").replace("DET", "Detroit"),
        CLEAN.trim_end().into(),
        semicolons.replace("2.5", "2,5"),
        format!("sep=^\n{}", CLEAN.replace(',', "^")),
        format!("My picks, by week\n\n{semicolons}"),
        format!("{CLEAN}{header}\n"),
        CLEAN.replace("away_team", "Away Team").replace("season", "SEASON"),
        CLEAN.replace(",,,", ",NA,#N/A,NA"),
        CLEAN.replace("2040,1,", "2040.0,\"1\",").replace("KC", " \"kc\""),
        CLEAN.replace("-1200", "\"−1,200\"").replace("-2.5", "(2.5)").replace(' ', "\u{a0}"),
        with_dates("9/9/2040", "9/16/2040"),
        with_dates("09.09.40", "16/09/2040"),
        with_dates("9-Sep-40", "\"Sunday, September 16, 2040\""),
        with_dates("2040-09-09 8:20 PM", "2040-09-16T23:30:00-05:00"),
        with_dates("Sun Sept 9th 2040 13:00:00.5 UTC", "2040-09-16 12:05:00am"),
        with_dates("2040-09-09T17:00Z", "2040-09-16 13:00:00 +01"),
        with_dates("51388", "20400916"),
    ];
    for form in forms {
        assert_eq!(games(&form), games(CLEAN), "{form}");
    }
}

#[test]
fn encodings_and_gzip() {
    let marked = format!("\u{feff}{CLEAN}");
    let windows_1252 = CLEAN.chars().map(|c| if c == '’' { 0x92 } else { c as u8 });
    let forms = [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows_1252.collect(),
        gzip(CLEAN.as_bytes()),
    ];
    for form in forms {
        assert_eq!(games(form), games(CLEAN));
    }
}

#[test]
fn other_rows_settle_the_order_of_day_and_month() {
    let first = |other| games(with_dates("2/10/2040", other))[0].gameday.unwrap().to_string();
    assert_eq!(first("9/16/2040"), "2040-02-10");
    assert_eq!(first("16/9/2040"), "2040-10-02");
}

#[test]
fn what_could_be_misread_is_refused() {
    let semicolons = CLEAN.replace(',', ";");
    let cases = [
        (with_dates("2/10/2040", ""), ", line 2, column gameday: \"2/10/2040\" could be 2040-02"),
        (with_dates("", "2040-02-30"), ", line 3, column gameday: \"2040-02-30\" is not a date"),
        (semicolons.replace("1200", "1,200"), ", line 2, column away_moneyline: \"-1,200\" could"),
        (CLEAN.replace("-2.5", "-2,5"), ", line 2: 9 fields where 8"),
        (CLEAN.replace("PHI,,,\n", "PH"), ", line 3: 5 fields where 8"),
        (CLEAN.replace("Zoë", "\"Zoë"), ", line 2: a quote is opened and not closed"),
        (
            CLEAN.replace("\n2040,2,", "\r\n\r\n2040,2.5,"),
            ", line 4, column week: \"2.5\" is not a",
        ),
        (CLEAN.replace("2040,2,", "2040,258,"), ", line 3, column week: \"258\" is not from 1 to"),
        (CLEAN.replace("2040,2,", "2040,,"), ", line 3, column week: a value is required"),
        (CLEAN.replace("-2.5", "inf"), ", line 2, column spread_line: \"inf\" is not from"),
        (CLEAN.replace("gameday", "Week"), ": columns 2 and 3 are both week"),
        (CLEAN.replace("_team", ""), ": missing columns away_team, home_team"),
        (String::new(), ": the file is empty"),
        (format!("{CLEAN}{}", ",".repeat(5 << 20)), ", line 4: longer than the limit of 4 MiB"),
    ];
    for (text, words) in cases {
        assert_refused(read(read_schedule, text), words);
    }
}

#[test]
fn cut_off_gzip_and_bombs_are_refused() {
    let packed = gzip(CLEAN.as_bytes());
    assert_refused(read(read_schedule, &packed[..packed.len() - 9]), ": damaged or cut-off gzip");
    let bomb = gzip(&vec![b'\n'; 1 << 20]).repeat(513);
    assert_refused(read(read_schedule, bomb), ": holds more than 512 MiB");
}

#[test]
fn no_change_of_one_byte_panics() {
    let mut refused = 0;
    for index in 0..CLEAN.len() {
        for byte in [b'"', b':', b'\n', b'9', 0xe9] {
            let mut bytes = CLEAN.as_bytes().to_vec();
            bytes[index] = byte;
            refused += usize::from(read(read_schedule, bytes).is_err());
        }
    }
    assert!(refused > CLEAN.len());
}
