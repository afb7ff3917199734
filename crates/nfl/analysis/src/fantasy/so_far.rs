//! What a game that started from a state knows of the play before it.

use std::collections::BTreeSet;

use serde::{Deserialize, Deserializer};

use super::statistics::Column;

/// The columns behind a team's points, and what each one is worth.
const SCORES: [(&str, i64); 12] = [
    ("rushing_tds", 6),
    ("receiving_tds", 6),
    ("fumble_recovery_tds", 6),
    ("special_teams_tds", 6),
    ("def_tds", 6),
    ("def_blocked_kick_tds", 6),
    ("fg_made", 3),
    ("pat_made", 1),
    ("rushing_2pt_conversions", 2),
    ("receiving_2pt_conversions", 2),
    ("def_safeties", 2),
    ("def_2pt_returns", 2),
];

/// Columns that are zero when another is.
const DEPENDENTS: [(&str, &str); 6] = [
    ("passing_tds", "receiving_tds"),
    ("passing_2pt_conversions", "receiving_2pt_conversions"),
    ("fg_made_40_49", "fg_made"),
    ("fg_made_50_59", "fg_made"),
    ("fg_made_60_", "fg_made"),
    ("fg_long", "fg_made"),
];

/// A stored game's `state`, as far as it bears on points.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(super) struct SoFar {
    posteam: Side,
    qtr: i64,
    quarter_seconds_remaining: i64,
    posteam_score: i64,
    defteam_score: i64,
    box_score: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Side {
    Away,
    Home,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
struct Entry {
    side: Side,
    player_id: Option<String>,
    column: String,
    value: i64,
}

/// Columns of a box score, each with its side: 0 for the away team.
pub(super) type Gaps = BTreeSet<(usize, &'static str)>;

impl SoFar {
    /// `None` if nothing has happened yet.
    pub(super) fn read<'a, D: Deserializer<'a>>(state: D) -> Result<Option<Self>, D::Error> {
        let has_begun = |it: &Self| {
            (it.qtr, it.quarter_seconds_remaining, it.posteam_score, it.defteam_score)
                != (1, 900, 0, 0)
        };
        Ok(Option::deserialize(state)?.filter(has_begun))
    }

    /// Adds what the box score would need for `column` to be the whole game's.
    pub(super) fn add_gaps(&self, side: usize, column: Column, gaps: &mut Gaps) {
        let (side, name) = match column {
            Column::Own(name) => (side, name),
            Column::Opponent(name) => (1 - side, name),
        };
        let (side, sources) = match name {
            "points" => return,
            "def_sacks" => (1 - side, vec!["sacks_suffered"]),
            "def_interceptions" => (1 - side, vec!["passing_interceptions"]),
            "def_fumble_recoveries" => (1 - side, vec!["fumbles_lost"]),
            "total_yards" => (side, vec!["rushing_yards", "passing_yards", "sack_yards_lost"]),
            name => (side, vec![name]),
        };
        gaps.extend(
            sources.into_iter().filter(|it| self.total(side, it).is_none()).map(|it| (side, it)),
        );
    }

    /// Whether he has no row, though some of his team's passing yards are nobody's catches.
    pub(super) fn may_lack(&self, side: usize, player_id: &str) -> bool {
        let [thrown, caught] = ["passing_yards", "receiving_yards"].map(|it| self.given(side, it));
        thrown.zip(caught).is_some_and(|(thrown, caught)| thrown != caught)
            && self.box_score.iter().all(|entry| entry.player_id.as_deref() != Some(player_id))
    }

    fn given(&self, side: usize, column: &str) -> Option<i64> {
        let entries =
            self.box_score.iter().filter(|it| it.side as usize == side && it.column == column);
        entries.map(|entry| entry.value).reduce(i64::saturating_add)
    }

    /// A team's figure, if it is given or can only be zero.
    fn total(&self, side: usize, column: &str) -> Option<i64> {
        self.given(side, column).or_else(|| {
            let parent = DEPENDENTS.iter().find(|(dependent, _)| *dependent == column);
            let is_zero = match parent {
                Some((_, parent)) => self.total(side, parent) == Some(0),
                None => SCORES.iter().any(|it| it.0 == column) && self.explains_score(side),
            };
            is_zero.then_some(0)
        })
    }

    fn explains_score(&self, side: usize) -> bool {
        let points = SCORES
            .map(|(column, worth)| self.given(side, column).unwrap_or(0).saturating_mul(worth));
        let score =
            if self.posteam as usize == side { self.posteam_score } else { self.defteam_score };
        points.into_iter().fold(0, i64::saturating_add) == score
    }
}
