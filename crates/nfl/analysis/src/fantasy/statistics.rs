//! What can be scored. Each statistic is a weighted sum of stored columns.

use super::formula::Sum;

/// A stored value, from where a player or defence stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    /// Of the player's row, or of the defence's own team's.
    Own(&'static str),
    /// Of the opposing team's row.
    Opponent(&'static str),
}

use Column::{Opponent, Own};

const PLAYER_COLUMNS: [&str; 32] = [
    "completions",
    "attempts",
    "passing_yards",
    "passing_long",
    "passing_tds",
    "passing_interceptions",
    "sacks_suffered",
    "sack_yards_lost",
    "passing_2pt_conversions",
    "carries",
    "rushing_yards",
    "rushing_long",
    "rushing_tds",
    "rushing_2pt_conversions",
    "receptions",
    "receiving_yards",
    "receiving_long",
    "targets",
    "receiving_tds",
    "receiving_2pt_conversions",
    "fumbles_lost",
    "fumble_recovery_tds",
    "special_teams_tds",
    "first_td",
    "fg_att",
    "fg_made",
    "fg_made_40_49",
    "fg_made_50_59",
    "fg_made_60_",
    "fg_long",
    "pat_att",
    "pat_made",
];

const PLAYER_SUMS: [(&str, &[(&str, i64)]); 5] = [
    ("incompletions", &[("attempts", 1), ("completions", -1)]),
    ("scrimmage_yards", &[("rushing_yards", 1), ("receiving_yards", 1)]),
    (
        "fg_made_0_39",
        &[("fg_made", 1), ("fg_made_40_49", -1), ("fg_made_50_59", -1), ("fg_made_60_", -1)],
    ),
    ("fg_missed", &[("fg_att", 1), ("fg_made", -1)]),
    ("pat_missed", &[("pat_att", 1), ("pat_made", -1)]),
];

const DEFENCE_COLUMNS: [&str; 9] = [
    "def_sacks",
    "def_interceptions",
    "def_fumble_recoveries",
    "def_safeties",
    "def_blocked_kicks",
    "def_2pt_returns",
    "def_tds",
    "def_blocked_kick_tds",
    "special_teams_tds",
];

/// The scores that a team makes without its offence, and what each is worth in the game.
pub(super) const OTHER_SCORES: [(&str, i64); 5] = [
    ("def_tds", 6),
    ("def_safeties", 2),
    ("def_2pt_returns", 2),
    ("def_blocked_kick_tds", 6),
    ("special_teams_tds", 6),
];

/// Statistics by name.
pub(super) type Statistics = Vec<(&'static str, Sum<Column>)>;

pub(super) fn of_players() -> Statistics {
    let sums = PLAYER_SUMS.map(|(name, terms)| {
        (name, terms.iter().map(|&(column, weight)| (Own(column), weight)).collect())
    });
    PLAYER_COLUMNS.map(stored).into_iter().chain(sums).collect()
}

/// `left_out` are those of [`OTHER_SCORES`] that are not points allowed.
pub(super) fn of_defences(left_out: &[(&'static str, i64)]) -> Statistics {
    let excused = left_out.iter().map(|&(column, points)| (Opponent(column), -points));
    let allowed = [
        ("points_allowed", excused.chain([(Opponent("points"), 1)]).collect()),
        ("yards_allowed", vec![(Opponent("total_yards"), 1)]),
    ];
    DEFENCE_COLUMNS.map(stored).into_iter().chain(allowed).collect()
}

fn stored(name: &'static str) -> (&'static str, Sum<Column>) {
    (name, vec![(Own(name), 1)])
}
