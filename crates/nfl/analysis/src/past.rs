//! What happened in a game before the state that its worlds start from.

use worldfan_league::Statistic::{self, *};
use worldfan_league::field::QUARTER_SECONDS;
use worldfan_league::{BoxScoreEntry, Side, Start};

/// A state from after the kickoff. What its box score lacks is unknown, and not zero.
#[derive(Debug)]
pub(crate) struct Past(pub(crate) Start);

impl Past {
    /// `None` if nothing has happened yet.
    pub(crate) fn new(start: Start) -> Option<Self> {
        let Start { qtr, quarter_seconds_remaining: left, posteam_score, defteam_score, .. } =
            start;
        let has_begun =
            (qtr, left, posteam_score, defteam_score) != (1, QUARTER_SECONDS.into(), 0, 0);
        has_begun.then_some(Self(start))
    }

    /// The values of a player's row.
    pub(crate) fn row(&self, player_id: &str) -> impl Iterator<Item = i32> {
        let entries = self.0.box_score().iter();
        entries.filter(move |it| it.player_id.as_deref() == Some(player_id)).map(|it| it.value)
    }

    pub(crate) fn entries(&self, side: Side, column: &str) -> impl Iterator<Item = &BoxScoreEntry> {
        self.0.box_score().iter().filter(move |entry| entry.side == side && entry.column == column)
    }

    /// The sum of a column over a side's rows, if any of them has it.
    pub(crate) fn given(&self, side: Side, column: &str) -> Option<i32> {
        // No box score has more, and a forged one must not overflow.
        let sum = self.entries(side, column).map(|entry| entry.value).reduce(i32::saturating_add);
        sum.map(|sum| sum.clamp(-99_999, 99_999))
    }

    /// A side's figure as far as it is given.
    pub(crate) fn sum(&self, side: Side, statistic: Statistic) -> i32 {
        self.given(side, statistic.column()).unwrap_or(0)
    }

    /// A side's points, less those of the scores that are given.
    pub(crate) fn unexplained(&self, side: Side) -> i32 {
        let scores = Statistic::ALL.iter().filter(|statistic| statistic.points() > 0);
        self.0.score(side).saturating_sub(scores.map(|&it| it.points() * self.sum(side, it)).sum())
    }
}

/// The columns that a team's figure is the sum of, and the side that has them.
pub(crate) fn sources(side: Side, statistic: Statistic) -> Option<(Side, &'static [Statistic])> {
    Some(match statistic {
        TotalYards => (side, &[NetPassingYards, RushingYards]),
        NetPassingYards => (side, &[PassingYards, SackYards]),
        Turnovers => (side, &[Interceptions, FumblesLost]),
        DefenceSacks => (side.other(), &[Sacks]),
        DefenceInterceptions => (side.other(), &[Interceptions]),
        DefenceFumbleRecoveries => (side.other(), &[FumblesLost]),
        _ => return None,
    })
}
