//! What a run that starts from a state knows of the game before it. The rest is not zero, but unknown.

use serde::Deserialize;
use worldfan_football::{Side, Team};

use super::LegError;
use super::formulas::TOUCHDOWNS;

const PERIODS: [&str; 5] = ["q1", "q2", "q3", "q4", "ot"];
const QUARTER_SECONDS: i32 = 900;
const SHORT_OVERTIME_SECONDS: i32 = 600;
/// With any other score, a run takes the first touchdown to be past.
const KICKED_SCORES: [i32; 6] = [0, 2, 3, 5, 6, 9];

/// The parts of a manifest's `state` that say what has happened.
#[derive(Debug, Deserialize)]
pub(super) struct Past {
    posteam: Side,
    qtr: usize,
    quarter_seconds_remaining: i32,
    posteam_score: i32,
    defteam_score: i32,
    #[serde(default)]
    box_score: Vec<Entry>,
}

#[derive(Debug, Deserialize)]
struct Entry {
    side: Side,
    player_id: Option<String>,
    column: String,
    value: i32,
}

impl Past {
    /// Whether nothing has happened.
    pub(super) fn is_empty(&self) -> bool {
        let scores = [self.posteam_score, self.defteam_score];
        (self.qtr, self.quarter_seconds_remaining, scores) == (1, QUARTER_SECONDS, [0, 0])
    }

    /// A sum of periods is known if it has all or none of those that the score does not settle.
    pub(super) fn check_periods(
        &self,
        (side, team): (Side, Team),
        columns: &[&str],
        is_playoff: bool,
    ) -> Result<(), LegError> {
        let is_short = self.qtr == PERIODS.len() && !is_playoff;
        let is_fresh = self.quarter_seconds_remaining == QUARTER_SECONDS
            || (is_short && self.quarter_seconds_remaining == SHORT_OVERTIME_SECONDS);
        let begun = PERIODS.into_iter().take(self.qtr.saturating_sub(is_fresh.into()));
        let open: Vec<_> = begun.filter(|it| self.entries(side, it).next().is_none()).collect();
        let given: i32 = PERIODS.iter().map(|period| self.sum(side, period)).sum();
        let wanted = open.iter().filter(|period| columns.contains(period)).count();
        if given == self.score(side) || wanted == 0 || wanted == open.len() {
            return Ok(());
        }
        Err(unseen(&format!("{team}'s points in {}", open.join(", "))))
    }

    /// `player` has an id and a name. Without one, the column is the team's.
    pub(super) fn check_column(
        &self,
        (side, team): (Side, Team),
        player: Option<(&str, &str)>,
        column: &str,
    ) -> Result<(), LegError> {
        if self.knows(side, player.map(|(id, _)| id), column) {
            return Ok(());
        }
        Err(unseen(&match player {
            _ if column == "first_td" => {
                "whether a touchdown came before, and whose (first_td)".into()
            }
            Some((_, name)) => format!("{name}'s {column} so far"),
            None => format!("all of {team}'s {column} so far"),
        }))
    }

    /// Whether the box score shows that a player has been in a play.
    pub(super) fn has_played(&self, id: &str) -> bool {
        self.box_score.iter().any(|it| it.player_id.as_deref() == Some(id) && it.value != 0)
    }

    fn knows(&self, side: Side, player: Option<&str>, column: &str) -> bool {
        let ours = |columns: &[&str]| columns.iter().all(|it| self.knows(side, None, it));
        let theirs = |column| self.knows(side.other(), None, column);
        let is_given =
            |column| self.entries(side, column).any(|it| it.player_id.as_deref() == player);
        let is_listed = self.entries(side, column).next().is_some();
        let has_all_tds = self.unexplained(side) < 6;
        match column {
            "points" => true,
            "first_td" => self.knows_first_touchdown(),
            _ if is_given(column) => true,
            "total_yards" => ours(&["net_passing_yards", "rushing_yards"]),
            "net_passing_yards" => ours(&["passing_yards", "sack_yards_lost"]),
            "turnovers" => ours(&["passing_interceptions", "fumbles_lost"]),
            "def_sacks" => theirs("sacks_suffered"),
            "def_interceptions" => theirs("passing_interceptions"),
            "def_fumble_recoveries" => theirs("fumbles_lost"),
            "passing_tds" if has_all_tds && self.sum(side, "receiving_tds") == 0 => true,
            "special_teams_tds" | "fumble_recovery_tds" if player.is_some() => {
                // These are rare, and box scores seldom have columns for them.
                has_all_tds || is_given("rushing_tds") || is_given("receiving_tds")
            }
            _ if column.ends_with("_tds") && column != "passing_tds" => has_all_tds,
            "def_safeties" | "def_2pt_returns" => self.unexplained(side) < 2,
            _ if column.ends_with("2pt_conversions") && self.unexplained(side) < 2 => true,
            "fg_made" | "fg_long" if !is_listed => self.unexplained(side) < 3,
            "pat_made" if !is_listed => has_all_tds && self.touchdowns(side) == 0,
            _ => is_listed && (is_one_players(column) && player.is_none() || self.is_whole(side)),
        }
    }

    fn knows_first_touchdown(&self) -> bool {
        let has_none = |side| {
            (self.touchdowns(side) == 0 && self.unexplained(side) < 6)
                && KICKED_SCORES.contains(&self.score(side))
        };
        Side::BOTH.into_iter().all(has_none)
            || Side::BOTH.into_iter().any(|side| self.sum(side, "first_td") > 0)
    }

    /// Whether it lists all of a side's players, to judge by its catches adding up to its passes.
    fn is_whole(&self, side: Side) -> bool {
        let pairs = [["completions", "receptions"], ["passing_yards", "receiving_yards"]];
        let sums = pairs.map(|pair| pair.map(|column| self.sum(side, column)));
        let mut given = sums.iter().filter(|sums| !sums.contains(&0)).peekable();
        given.peek().is_some() && given.all(|[thrown, caught]| thrown == caught)
    }

    /// A side's points, less those of the scores that are given.
    fn unexplained(&self, side: Side) -> i32 {
        let sum = |column| self.sum(side, column);
        let twos =
            ["rushing_2pt_conversions", "receiving_2pt_conversions", "def_safeties"].map(sum);
        let kicks = 3 * sum("fg_made") + sum("pat_made");
        self.score(side) - 6 * self.touchdowns(side) - 2 * twos.iter().sum::<i32>() - kicks
    }

    fn touchdowns(&self, side: Side) -> i32 {
        TOUCHDOWNS.columns().map(|column| self.sum(side, column)).sum()
    }

    fn score(&self, side: Side) -> i32 {
        if side == self.posteam { self.posteam_score } else { self.defteam_score }
    }

    fn sum(&self, side: Side, column: &str) -> i32 {
        // No box score has more, and a forged one must not overflow.
        let values = self.entries(side, column).map(|entry| i64::from(entry.value));
        values.sum::<i64>().clamp(-99_999, 99_999) as i32
    }

    fn entries(&self, side: Side, column: &str) -> impl Iterator<Item = &Entry> {
        self.box_score.iter().filter(move |entry| entry.side == side && entry.column == column)
    }
}

/// Whether a team's is as a rule all its quarterback's, or all its kicker's.
fn is_one_players(column: &str) -> bool {
    let starts = ["passing_", "completions", "attempts", "sack", "fg_", "pat_"];
    starts.iter().any(|start| column.starts_with(start))
}

fn unseen(what: &str) -> LegError {
    LegError::new(format!(
        "the run starts from a state, and does not know {what}; give that with --box-score"
    ))
}
