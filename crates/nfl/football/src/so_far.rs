//! The box score of the part of a game that was played before its worlds start.

use std::ops::RangeInclusive;

use worldfan_league::field::PERIODS;
use worldfan_league::{ROSTER_MAX, Side, Statistic as Stat, StatisticKind};

use crate::columns::{Line, PLAYER_STATS, TEAM_STATS, place};
use crate::state::State;

/// A team's statistics that are worked out from its score and from players' lines.
const DERIVED: [Stat; 7] = [
    Stat::Points,
    Stat::TotalYards,
    Stat::NetPassingYards,
    Stat::Turnovers,
    Stat::DefenceSacks,
    Stat::DefenceInterceptions,
    Stat::DefenceFumbleRecoveries,
];
const TOUCHDOWNS: [Stat; 4] =
    [Stat::RushingTds, Stat::ReceivingTds, Stat::FumbleRecoveryTds, Stat::ReturnTds];
/// Scores that more often come from kicks and safeties alone than with a touchdown.
const KICKED_SCORES: [i32; 6] = [0, 2, 3, 5, 6, 9];
const VALUE_MAX: i32 = 9_999;

#[derive(Clone, Debug, Default)]
pub(crate) struct SoFar {
    pub(crate) players: Option<Box<[[Line; ROSTER_MAX]; 2]>>,
    pub(crate) teams: [[i32; TEAM_STATS]; 2],
    pub(crate) periods: [[i32; PERIODS.len()]; 2],
    is_period_given: [[bool; PERIODS.len()]; 2],
    /// Once one is scored, by whom, if that is known.
    pub(crate) first_touchdown: Option<Option<Side>>,
}

impl SoFar {
    /// Where a column of a player's, or else of his team's, is kept, and what it may hold.
    pub(crate) fn cell(
        &mut self,
        side: Side,
        player: Option<usize>,
        column: &str,
    ) -> Option<(&mut i32, RangeInclusive<i32>)> {
        let (side, counts) = (side.index(), 0..=VALUE_MAX);
        if let (None, Some(period)) = (player, PERIODS.iter().position(|&name| name == column)) {
            self.is_period_given[side][period] = true;
            return Some((&mut self.periods[side][period], counts));
        }
        let stat = Stat::from_column(column).filter(|stat| !DERIVED.contains(stat))?;
        let range = match stat.kind() {
            _ if stat == Stat::SackYards => -VALUE_MAX..=0,
            StatisticKind::Flag => 0..=1,
            StatisticKind::Yards if player.is_some() => -VALUE_MAX..=VALUE_MAX,
            _ => counts,
        };
        let empty = || Box::new([[[0; _]; _]; 2]);
        let line: &mut [i32] = match (player, (stat as usize) < PLAYER_STATS) {
            (Some(player), true) => &mut self.players.get_or_insert_with(empty)[side][player],
            (None, false) => &mut self.teams[side],
            _ => return None,
        };
        Some((&mut line[place(stat)], range))
    }

    /// Squares a team's figures with its score. The error is a column, and what the team has.
    pub(crate) fn settle(
        &mut self,
        side: Side,
        state: &State,
    ) -> Result<(), (&'static str, String)> {
        self.settle_periods(side, state)?;
        let lines = self.players.as_ref().map_or(&[][..], |players| &players[side.index()]);
        let sum = |stat: Stat| lines.iter().map(|line| line[stat as usize]).sum::<i32>();
        let touchdowns = TOUCHDOWNS.map(sum).iter().sum::<i32>().max(sum(Stat::PassingTds));
        let kicked = 3 * sum(Stat::FieldGoals) + sum(Stat::ExtraPoints);
        let (points, score) = (6 * touchdowns + kicked, i32::from(state.score[side.index()]));
        if points > score {
            let cause = format!("has {score} points, but its players' scores come to {points}");
            return Err(("box_score", cause));
        }
        match (sum(Stat::FirstTouchdown), self.first_touchdown) {
            (0, _) if touchdowns > 0 || state.is_try() || !KICKED_SCORES.contains(&score) => {
                self.first_touchdown.get_or_insert(None);
            }
            (0, _) => {}
            (1, None | Some(None)) if score >= 6 => self.first_touchdown = Some(Some(side)),
            _ => {
                let cause = "cannot have this scorer of the first touchdown".into();
                return Err((Stat::FirstTouchdown.column(), cause));
            }
        }
        Ok(())
    }

    fn settle_periods(&mut self, side: Side, state: &State) -> Result<(), (&'static str, String)> {
        let is_given = self.is_period_given[side.index()];
        let points = &mut self.periods[side.index()];
        let (now, score) = (state.period.min(5) as usize - 1, i32::from(state.score[side.index()]));
        if let Some(later) = (now + 1..points.len()).find(|&period| points[period] > 0) {
            return Err((PERIODS[later], "has points in a period still to come".into()));
        }
        if state.is_overtime() && !is_given[now] && is_given[..now].contains(&false) {
            // Regulation time ended level.
            points[now] = score - i32::from(state.score[0].min(state.score[1]));
        }
        // The period in play comes last, so that its column is a forecast where it can be.
        let open = (0..now).rev().chain([now]).find(|&period| !is_given[period]);
        let given: i32 = points.iter().sum();
        match open {
            Some(period) if given <= score => points[period] += score - given,
            _ if given == score => {}
            _ => {
                let cause = format!("has {score} points, but its periods come to {given}");
                return Err((PERIODS[now], cause));
            }
        }
        Ok(())
    }
}
