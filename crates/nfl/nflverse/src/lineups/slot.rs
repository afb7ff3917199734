//! The ways in which a cell names a player, or a whole lineup.

use worldfan_league::Team;

use super::headings::{self, CAPTAIN, PLAYER};
use crate::salaries::{digits, is_yahoo_id};
use crate::teams::{find_defence, find_team};

/// The slots' words in DraftKings' `QB Al Smith RB Bo Jones`.
const SLOT_WORDS: &str = "CPT|MVP|QB|RB|WR|TE|FLEX|S-FLEX|SUPERFLEX|UTIL|K|DST|DEF";

/// Whom a lineup names. There is an id, a name or both.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LineupSlot {
    /// `CPT`, `QB`, `RB`, `WR`, `TE`, `FLEX`, `K`, `DST` or `player`.
    pub heading: &'static str,
    /// A site's id or nflverse's.
    pub id: Option<String>,
    /// The name as it is written.
    pub name: Option<String>,
    /// The team of `Name (KC)`.
    pub team: Option<Team>,
    /// The team, if the name is such as `Chiefs` or `KC D/ST` and the slot can hold a defence.
    pub defence: Option<Team>,
}

impl LineupSlot {
    /// Whether it is the captain's or the MVP's.
    pub fn is_captain(&self) -> bool {
        self.heading == CAPTAIN
    }

    /// `None` if the text is empty, or stands for a player whom the site hides until his game.
    pub(super) fn new(heading: &'static str, text: &str) -> Option<Self> {
        let text = text.trim().trim_end_matches("(LOCKED)").trim_end();
        if ["", "LOCKED"].contains(&text) {
            return None;
        }
        let (heading, text) = match text.strip_suffix("(CPT)") {
            Some(name) => (CAPTAIN, name.trim_end()),
            None => (heading, text),
        };
        let (id, name, team) = parts(text);
        // Dallas and Washington are players' names too.
        let may_be_defence = [CAPTAIN, "FLEX", PLAYER, "DST"].contains(&heading);
        Some(Self {
            heading,
            id: id.map(|id| digits(id).unwrap_or_else(|| id.trim().into())),
            name: name.map(|name| name.trim().into()),
            team,
            defence: name.filter(|_| may_be_defence).and_then(find_defence),
        })
    }
}

/// The id, name and team of `id`, `Name (id)`, `id:Name`, `id - Name`, `Name (TEAM)` or `Name`.
fn parts(text: &str) -> (Option<&str>, Option<&str>, Option<Team>) {
    let is_id = |it: &str| {
        is_yahoo_id(it)
            || it.contains(|it: char| it.is_ascii_digit()) && !it.contains(char::is_alphabetic)
    };
    let bracketed = text.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    match (bracketed, text.split_once(':').or(text.split_once(" - "))) {
        _ if is_id(text) || digits(text).is_some() => (Some(text), None, None),
        (Some((name, id)), _) if is_id(id) => (Some(id), Some(name), None),
        (_, Some((id, name))) if is_id(id) => (Some(id), Some(name), None),
        (Some((name, team)), _) if find_team(team).is_some() => (None, Some(name), find_team(team)),
        _ => (None, Some(text), None),
    }
}

/// The slots of `CPT Al Smith FLEX Bo Jones` or `Al Smith (CPT); Bo Jones`, if it is either.
pub(super) fn listed(text: &str) -> Option<Vec<Option<LineupSlot>>> {
    if text.contains([';', '|']) {
        return Some(
            text.split_terminator([';', '|']).map(|it| LineupSlot::new(PLAYER, it)).collect(),
        );
    }
    let mut slots: Vec<(&str, Vec<&str>)> = Vec::new();
    for word in text.split_whitespace() {
        match SLOT_WORDS.split('|').find(|&it| it == word).and_then(headings::slot) {
            Some(heading) => slots.push((heading, Vec::new())),
            None => slots.last_mut()?.1.push(word),
        }
    }
    let filled = slots.iter().map(|(heading, words)| LineupSlot::new(heading, &words.join(" ")));
    (slots.len() > 1).then(|| filled.collect())
}
