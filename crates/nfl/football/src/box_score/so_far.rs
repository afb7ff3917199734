//! The box score of the part of a game that was played before its worlds start.

use std::ops::RangeInclusive;

use super::columns::{Line, PERIOD_NAMES, STAT_NAMES, Stat, TEAM_STAT_NAMES, TeamStat};
use crate::Side;
use crate::roster::ROSTER_MAX;
use crate::state::State;

/// Players' columns, then periods', then teams'.
pub(crate) const COLUMNS: [&str; STAT_NAMES.len() + PERIOD_NAMES.len() + TEAM_STAT_NAMES.len()] = {
    let mut names = [""; _];
    let (players, rest) = names.split_at_mut(STAT_NAMES.len());
    let (periods, teams) = rest.split_at_mut(PERIOD_NAMES.len());
    players.copy_from_slice(STAT_NAMES);
    periods.copy_from_slice(&PERIOD_NAMES);
    teams.copy_from_slice(TEAM_STAT_NAMES);
    names
};
/// A team's statistics that are worked out from its score and from players' lines.
const DERIVED: [TeamStat; 7] = {
    use TeamStat::*;
    [
        Points,
        TotalYards,
        NetPassingYards,
        Turnovers,
        DefenceSacks,
        DefenceInterceptions,
        DefenceFumbleRecoveries,
    ]
};
const TOUCHDOWNS: [Stat; 4] =
    [Stat::RushingTds, Stat::ReceivingTds, Stat::FumbleRecoveryTds, Stat::ReturnTds];
/// Scores that more often come from kicks and safeties alone than with a touchdown.
const KICKED_SCORES: [i32; 6] = [0, 2, 3, 5, 6, 9];
const VALUE_MAX: i32 = 9_999;

#[derive(Clone, Debug, Default)]
pub(crate) struct SoFar {
    pub(super) players: Option<Box<[[Line; ROSTER_MAX]; 2]>>,
    pub(super) teams: [[i32; TEAM_STAT_NAMES.len()]; 2],
    pub(crate) periods: [[i32; PERIOD_NAMES.len()]; 2],
    is_period_given: [[bool; PERIOD_NAMES.len()]; 2],
    /// Once one is scored, by whom, if that is known.
    pub(super) first_touchdown: Option<Option<Side>>,
}

impl SoFar {
    /// Where a column of a player's, or else of his team's, is kept, and what it may hold.
    pub(crate) fn cell(
        &mut self,
        side: Side,
        player: Option<usize>,
        column: &str,
    ) -> Option<(&mut i32, RangeInclusive<i32>)> {
        let place = |names: &[&str]| names.iter().position(|&name| name == column);
        let (side, counts) = (side.index(), 0..=VALUE_MAX);
        if let Some(player) = player {
            let range = match column {
                "first_td" => 0..=1,
                "sack_yards_lost" => -VALUE_MAX..=0,
                _ if column.ends_with("_yards") => -VALUE_MAX..=VALUE_MAX,
                _ => counts,
            };
            let stat = place(STAT_NAMES)?;
            return Some((&mut self.players.get_or_insert_default()[side][player][stat], range));
        }
        if let Some(period) = place(&PERIOD_NAMES) {
            self.is_period_given[side][period] = true;
            return Some((&mut self.periods[side][period], counts));
        }
        let stat =
            place(TEAM_STAT_NAMES).filter(|&it| DERIVED.iter().all(|&x| x as usize != it))?;
        Some((&mut self.teams[side][stat], counts))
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
            _ => return Err(("first_td", "cannot have this scorer of the first touchdown".into())),
        }
        Ok(())
    }

    fn settle_periods(&mut self, side: Side, state: &State) -> Result<(), (&'static str, String)> {
        let is_given = self.is_period_given[side.index()];
        let points = &mut self.periods[side.index()];
        let (now, score) = (state.period.min(5) as usize - 1, i32::from(state.score[side.index()]));
        if let Some(later) = (now + 1..points.len()).find(|&period| points[period] > 0) {
            return Err((PERIOD_NAMES[later], "has points in a period still to come".into()));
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
                return Err((PERIOD_NAMES[now], cause));
            }
        }
        Ok(())
    }
}
