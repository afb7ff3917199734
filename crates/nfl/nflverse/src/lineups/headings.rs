//! What the headings of a file of lineups mean.

use crate::Site;

pub(super) const CAPTAIN: &str = "CPT";
/// A slot of no position.
pub(super) const PLAYER: &str = "player";
pub(super) const SLOTS: [&str; 9] = [CAPTAIN, "QB", "RB", "WR", "TE", "FLEX", PLAYER, "K", "DST"];
/// A slot such as `MVP - 2X Points`, which would be misread as an ordinary captain.
pub(super) const OTHER_MULTIPLE: &str = "MVP multiple";

/// What tools and people add to a slot's heading: `RB_duplicated_0`, `RB_x`, `QB name`.
const FILLERS: [&str; 7] = ["duplicated", "copy", "name", "player", "slot", "x", "y"];
const FLEX_PARTS: [&str; 8] = ["qb", "rb", "wr", "te", "q", "r", "w", "t"];
/// How the words start that mark a column as being about a lineup, and no part of it.
const REMARKS: &str = "bench|bn|comment|contest|cost|entry|exposure|fee|game|instruction|label|\
    note|opp|own|point|prize|proj|rank|reserve|salary|score|stack|tag|user";
const MULTIPLIERS: &str = "mult|captain|cpt|mvp|superstar";

/// A heading's runs of letters, in lower case.
pub(super) fn words(heading: &str) -> Vec<String> {
    let words = heading.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// One of [`SLOTS`], or [`OTHER_MULTIPLE`].
pub(super) fn slot(heading: &str) -> Option<&'static str> {
    let mut words = words(heading);
    let is_player = words.iter().any(|word| word == PLAYER);
    let before_x = heading.split_once(['x', 'X']).map(|(before, _)| before);
    let multiple = before_x.filter(|before| before.ends_with(|it: char| it.is_ascii_digit()));
    let is_filler = |word: &str| {
        FILLERS.contains(&word) || (multiple.is_some() && ["points", "pts"].contains(&word))
    };
    words.retain(|word| !is_filler(word));
    let slot = match &*words.concat() {
        "" if is_player => PLAYER,
        _ if words.len() > 1 && words.iter().all(|it| FLEX_PARTS.contains(&&**it)) => "FLEX",
        "cpt" | "capt" | "captain" | "mvp" | "superstar" => CAPTAIN,
        "qb" | "quarterback" => "QB",
        "rb" | "runningback" => "RB",
        "wr" | "widereceiver" => "WR",
        "te" | "tightend" => "TE",
        "flex" | "flx" | "anyflex" | "util" | "utility" | "superflex" | "sflex" | "op" | "wrt" => {
            "FLEX"
        }
        "k" | "pk" | "kicker" => "K",
        "d" | "dst" | "def" | "defst" | "defense" | "defence" | "teamdefense" => "DST",
        _ => return None,
    };
    match multiple.map(|before| before.replace(',', ".")) {
        Some(before) if slot != CAPTAIN || !before.ends_with("1.5") => Some(OTHER_MULTIPLE),
        _ => Some(slot),
    }
}

/// The only site that has such a slot.
pub(super) fn site(heading: &str) -> Option<Site> {
    match &**words(heading).first()? {
        "mvp" | "anyflex" => Some(Site::FanDuel),
        "superstar" => Some(Site::Yahoo),
        _ => None,
    }
}

/// What a column that is neither a slot nor a label holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Other {
    /// Which slot the row's one player fills.
    Slot,
    /// The player's position, which is his slot unless a column of slots says otherwise.
    Position,
    Team,
    Week,
    /// Only DraftKings' standings have it.
    Drafted,
    Multiplier,
    Remark,
    Unknown,
}

pub(super) fn other(heading: &str) -> Other {
    let words = words(heading);
    let has =
        |starts: &str| starts.split('|').any(|start| words.iter().any(|it| it.starts_with(start)));
    match &*words.concat() {
        "slot" | "lineupslot" | "rosterslot" | "rosterposition" | "role" => Other::Slot,
        "position" | "pos" => Other::Position,
        "team" | "teamabbrev" => Other::Team,
        "week" => Other::Week,
        "drafted" => Other::Drafted,
        _ if has(REMARKS) || has("team|pos") => Other::Remark,
        _ if has(MULTIPLIERS) && !has("id") || words == ["iscaptain"] => Other::Multiplier,
        _ => Other::Unknown,
    }
}

/// Whether it is empty, or what pandas and R put for an empty one.
pub(super) fn is_gap(heading: &str) -> bool {
    matches!(&*words(heading).concat(), "" | "unnamed" | "x")
}
