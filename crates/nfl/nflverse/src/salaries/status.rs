//! Whether a row marks its player as out, under whatever heading.

use crate::table::Row;
use crate::words::{self, is_one_of};

/// A doubtful player counts as out, as he does in a league.
const OUT: &str = "out|ir|inactive|suspended|doubtful|injuredreserve|injuryreserve|reserveinjured|\
    notactive|ruledout|pup|pupp|pupr|nfi|nfia|nfir|irr|irnr";
/// Codes that mean out only under a heading that speaks of a status.
const OUT_CODES: &str = "o|d|ina|inj|il|sus|susp|sspd|res|cel|cov|covid|exe|dnr";
/// `reserve` is what `worldfan fantasy` prints for one who is fit.
const FIT: &str = "|q|questionable|p|probable|gtd|dtd|daytoday|a|act|active|healthy|available|ok|\
    in|reserve";

/// What a row says.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    Fit,
    /// A status that is empty.
    Blank,
    /// `NA`, which is "not active" to FanDuel and Yahoo, and an empty cell to R. It can only be
    /// the first in a file that has empty statuses too.
    NotActive,
    Out,
}

#[derive(Clone, Copy)]
enum Kind {
    /// Every value must be known.
    Status,
    /// It may hold a status, or a part of the body.
    Injury,
    /// Yes or no, and which of those means out.
    Flag(bool),
    Other,
}

/// The kind of each column that was not asked for, by its place.
pub(super) struct StatusColumns(Vec<(usize, Kind)>);

impl StatusColumns {
    pub(super) fn new(row: &Row) -> Self {
        let kind = |heading: &str| {
            let has = |words: &[&str]| words.iter().any(|word| heading.contains(word));
            match heading.strip_prefix("is").unwrap_or(heading) {
                "out" | "inactive" => Kind::Flag(true),
                "active" | "playing" | "available" => Kind::Flag(false),
                "status" | "gamestatus" | "reportstatus" | "injurystatus" | "injuryindicator"
                | "injurydesignation" | "designation" | "availability" => Kind::Status,
                _ if has(&["practice"]) => Kind::Other,
                _ if has(&["inj", "status", "health"]) => Kind::Injury,
                _ => Kind::Other,
            }
        };
        Self(row.other_columns().map(|(place, heading)| (place, kind(&letters(heading)))).collect())
    }

    pub(super) fn mark(&self, row: &Row) -> Result<Mark, String> {
        self.0.iter().try_fold(Mark::Fit, |worst, &(place, kind)| {
            let text = row.text_at(place);
            let mark = match (kind, text.as_deref().map(letters).as_deref()) {
                (Kind::Status, None) if is_na(row.written_at(place)) => Mark::NotActive,
                (Kind::Status, None) => Mark::Blank,
                (_, Some(word)) if is_one_of(word, OUT) => Mark::Out,
                (Kind::Status | Kind::Injury, Some(word)) if is_one_of(word, OUT_CODES) => {
                    Mark::Out
                }
                (Kind::Flag(true), Some("1" | "10" | "true" | "yes" | "y" | "x"))
                | (Kind::Flag(false), Some("0" | "00" | "false" | "no" | "n")) => Mark::Out,
                (Kind::Status, Some(word)) if !is_one_of(word, FIT) => {
                    let (heading, text) = (&row.headings()[place], text.unwrap_or_default());
                    return Err(format!(
                        "{text:?} under {heading} is no status that we know; write OUT, or Q or \
                         nothing for one who plays"
                    ));
                }
                _ => Mark::Fit,
            };
            Ok(mark.max(worst))
        })
    }
}

fn is_na(written: &str) -> bool {
    letters(written) == "na" && !written.starts_with(['#', '<'])
}

fn letters(text: &str) -> String {
    words::letters(text).filter(char::is_ascii).collect()
}
