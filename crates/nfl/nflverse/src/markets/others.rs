//! Columns that are not read. One is passed over only if it cannot change the bet.

use super::columns;
use super::{DetailKind, MarketDetail, MarketGame, wording};
use crate::Error;
use crate::table::{Column, Row};
use crate::words::{has_word, is_one_of};

/// A longer cell is prose, and only its start is judged.
const TEXT_BYTES_MAX: usize = 200;

/// Words of headings over what is said about a bet, and is no part of it.
const HARMLESS: &str = "note|notes|comment|comments|memo|reason|reasoning|analysis|tag|tags|\
    stake|stakes|risk|unit|units|amount|limit|bankroll|kelly|profit|payout|result|actual|graded|\
    open|opening|opener|close|closing|clv|prev|previous|last|next|move|movement|\
    proj|projected|projection|model|fair|consensus|avg|average|mean|median|pct|percent|ev|edge|\
    prob|probability|implied|rank|score|rest|position|pos|status|coach|referee|stadium|venue|\
    location|state|region|source|book|bookmaker|sportsbook|url|link|image|headshot|slug|bettor|tipster";
const PERIODS: &str =
    "period|quarter|qtr|half|segment|scope|timeframe|frame|overtime|ot|regulation";
const TERMS: &str = "teaser|tease|teased|boost|boosted|lay";
const PARTS: &str = "player|athlete|scorer|runner|side|direction|answer|choice|selection|outcome";
const LINES: &str = "line|handicap|hcp|hdp|point|points|threshold|strike|milestone";
const IDS: &str = "id|key|uuid|time|timestamp|date|update|updated";
const NOTHING: &str = "|0|00|false|no|n|none";

/// What a file's header says.
pub(super) struct Headings {
    pub(super) present: Vec<Column>,
    /// Each unread column's place, heading and content.
    others: Vec<(usize, String, Content)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Week,
    Period,
    /// Terms of the bet, such as a teaser's points.
    Terms,
    Number(DetailKind),
    Text(DetailKind),
}

impl Headings {
    pub(super) fn new(row: &Row) -> Self {
        let present: Vec<_> = columns::all().filter(|&column| row.has(column)).collect();
        // In nflverse's schedule these say how the game went.
        let is_schedule = present.iter().any(|column| column.name() == "total_line");
        let others = row.other_columns().filter_map(|(place, heading)| {
            let is_result =
                is_schedule && (is_one_of(heading, "total|overtime") || has_word(heading, "qb"));
            Some((place, heading.into(), Content::of(heading).filter(|_| !is_result)?))
        });
        Self { present, others: others.collect() }
    }

    /// The cells that a run must judge. Those that name a game go into `game`.
    pub(super) fn details(
        &self,
        row: &Row,
        game: &mut MarketGame,
    ) -> Result<Vec<MarketDetail>, Error> {
        let mut details = Vec::new();
        for (place, heading, content) in &self.others {
            let Some(text) = row.text_at(*place) else { continue };
            let text = &text[..text.floor_char_boundary(TEXT_BYTES_MAX)];
            let refuse = |cause| row.row_error(format!("column {heading}: {cause}"));
            if game.take_words(text).map_err(refuse)? {
                continue;
            }
            let number = text.replace(',', ".").replace('\u{2212}', "-");
            let is_number = number.parse::<f64>().is_ok_and(f64::is_finite);
            let (kind, text) = match *content {
                Content::Week if is_number => {
                    game.take_week(text).map_err(refuse)?;
                    continue;
                }
                Content::Period | Content::Terms
                    if is_one_of(text, NOTHING) && !has_word(heading, "overtime|ot") =>
                {
                    continue;
                }
                Content::Period => (DetailKind::Suspect, wording::period(heading, text)),
                Content::Terms => (DetailKind::Suspect, text.into()),
                Content::Number(kind) if is_number => (kind, number),
                _ if is_number => continue,
                Content::Text(kind) => {
                    (kind, wording::part_of_game("", text).unwrap_or(text.into()))
                }
                Content::Week | Content::Number(_) => (DetailKind::Unknown, text.into()),
            };
            details.push(MarketDetail { column: heading.clone(), kind, text });
        }
        Ok(details)
    }
}

impl Content {
    /// `None` for a harmless heading.
    fn of(heading: &str) -> Option<Self> {
        let has = |words| has_word(heading, words);
        Some(match () {
            () if has(HARMLESS) && !is_one_of(heading, "lastname") => return None,
            () if has(PERIODS) => Self::Period,
            () if has(TERMS) => Self::Terms,
            () if has(IDS) => Self::Text(DetailKind::Unknown),
            () if has("week") && !has("day|bye") => Self::Week,
            () if has("spread") && !has("odds|price") => Self::Number(DetailKind::Spread),
            () if has("total") && !has("odds|price") => Self::Number(DetailKind::Total),
            () if has(LINES) && !has("is|main|odds|price") => Self::Number(DetailKind::Line),
            () if has(PARTS) => Self::Text(DetailKind::Suspect),
            () => Self::Text(DetailKind::Unknown),
        })
    }
}
