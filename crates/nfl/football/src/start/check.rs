//! From a [`Start`] to the state that it stands for, if a game can reach it.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Choice, Next, Start};
use crate::Rules;
use crate::rules::{
    END_ZONE_YARDS, EXTRA_POINT_SPOT, FIELD_GOAL_SPOT_MAX, HALF_TIMEOUTS, HOLD_YARDS,
    QUARTER_SECONDS, TWO_POINT_SPOT,
};
use crate::state::{Phase, State};

const PERIODS_MAX: i16 = 10;
const POINTS_MAX: i16 = 200;
/// A touchdown and a two-point try.
const POSSESSION_POINTS_MAX: i16 = 8;
const TWO_POSSESSIONS_SECONDS_MAX: i16 = 22 * 60;

/// Why no game can be at a [`Start`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {cause}")]
#[non_exhaustive]
pub struct StartError {
    /// The field at fault, by nflfastR's name or the box score's.
    pub field: String,
    /// What is wrong with it.
    pub cause: String,
}

pub(super) fn refuse<T>(field: &str, cause: impl Into<String>) -> Result<T, StartError> {
    Err(StartError { field: field.into(), cause: cause.into() })
}

pub(super) fn within<T: TryFrom<i32> + PartialOrd + Display>(
    field: &str,
    value: i32,
    range: RangeInclusive<T>,
    setting: &str,
) -> Result<T, StartError> {
    if let Some(value) = T::try_from(value).ok().filter(|value| range.contains(value)) {
        return Ok(value);
    }
    refuse(field, format!("{value} is not from {} to {}{setting}", range.start(), range.end()))
}

impl Start {
    /// Checks that a game under `rules` can reach this moment. The box score is checked later,
    /// against a matchup's players.
    pub fn check(&self, rules: Rules) -> Result<(), StartError> {
        self.state(rules).map(drop)
    }

    pub(super) fn state(&self, rules: Rules) -> Result<State, StartError> {
        let mut state = State::opening(rules, self.opening_receiver.unwrap_or(self.posteam));
        self.set_clock(&mut state)?;
        self.set_scores(&mut state)?;
        self.set_ball(&mut state)?;
        if state.is_overtime() {
            let defence = state.offence.other();
            state.had_chance[defence.index()] = self.defence_had_chance(&state)?;
            state.had_chance[state.offence.index()] =
                state.phase == Phase::Kickoff && !is_opening_kickoff(&state);
        }
        Ok(state)
    }

    fn set_clock(&self, state: &mut State) -> Result<(), StartError> {
        let rules = state.rules;
        let period = if rules.is_playoff() {
            within("qtr", self.qtr, 1..=PERIODS_MAX, "")?
        } else {
            within("qtr", self.qtr, 1..=5, " in the regular season")?
        };
        let (seconds, timeouts, setting) = if period > 4 {
            (rules.overtime_seconds(), rules.overtime_timeouts(), " in overtime")
        } else {
            (QUARTER_SECONDS, HALF_TIMEOUTS, "")
        };
        let clock = self.quarter_seconds_remaining;
        state.set_time(period, within("quarter_seconds_remaining", clock, 0..=seconds, setting)?);
        for (side, field, left) in [
            (self.posteam, "posteam_timeouts_remaining", self.posteam_timeouts_remaining),
            (self.posteam.other(), "defteam_timeouts_remaining", self.defteam_timeouts_remaining),
        ] {
            state.timeouts[side.index()] = within(field, left, 0..=timeouts, setting)?;
        }
        Ok(())
    }

    fn set_scores(&self, state: &mut State) -> Result<(), StartError> {
        for (side, field) in
            [(self.posteam, "posteam_score"), (self.posteam.other(), "defteam_score")]
        {
            state.score[side.index()] = match within(field, self.score(side), 0..=POINTS_MAX, "")? {
                1 => return refuse(field, "a team cannot have 1 point"),
                points => points,
            };
        }
        Ok(())
    }

    fn set_ball(&self, state: &mut State) -> Result<(), StartError> {
        use Choice::*;
        state.offence = self.posteam;
        match (self.next, self.choice) {
            (Next::Down { down, ydstogo, yardline_100 }, None | Some(Go | FieldGoal | Punt)) => {
                state.phase = Phase::Scrimmage;
                // A down at 0 is still played.
                state.next_stop -= i16::from(state.clock == 0);
                state.down = within("down", down, 1..=4, "")?;
                state.yards_to_goal = within("yardline_100", yardline_100, 1..=99, "")?;
                state.distance = within(
                    "ydstogo",
                    ydstogo,
                    1..=state.yards_to_goal,
                    ", the yards to the goal line",
                )?;
                if self.choice == Some(FieldGoal) && state.yards_to_goal > FIELD_GOAL_SPOT_MAX {
                    let [yards, most] = [state.yards_to_goal, FIELD_GOAL_SPOT_MAX]
                        .map(|it| it + HOLD_YARDS + END_ZONE_YARDS);
                    let cause =
                        format!("a field goal of {yards} yards cannot be made; {most} is the most");
                    return refuse("choice", cause);
                }
            }
            (Next::Kickoff { yardline_100 }, None) => {
                if state.clock == 0 && state.closes_half() {
                    return refuse("quarter_seconds_remaining", "no kickoff follows a half's end");
                }
                state.offence = self.posteam.other();
                state.yards_to_goal =
                    100 - within("yardline_100", yardline_100, 1..=80, " on a kickoff")?;
            }
            (Next::Try, None | Some(ExtraPoint | TwoPoint)) => {
                if self.posteam_score < 6 || self.posteam_score == 7 {
                    return refuse(
                        "posteam_score",
                        "on a try it includes the touchdown's 6 points",
                    );
                }
                let moved = self.try_moved.unwrap_or(0);
                let kick_spot = moved.saturating_add(EXTRA_POINT_SPOT.into());
                let kick_spot = within(
                    "yardline_100",
                    kick_spot,
                    1..=FIELD_GOAL_SPOT_MAX,
                    " for a try's kick",
                )?;
                (state.phase, state.yards_to_goal) = match self.choice {
                    Some(ExtraPoint) => (Phase::ExtraPoint, kick_spot),
                    Some(_) => {
                        (Phase::TwoPoint, (kick_spot - EXTRA_POINT_SPOT + TWO_POINT_SPOT).max(1))
                    }
                    None => (Phase::Try, kick_spot),
                };
            }
            (Next::Down { .. }, _) => return refuse("choice", "that is for a try, not a down"),
            (Next::Try, _) => return refuse("choice", "that is for a down, not a try"),
            (Next::Kickoff { .. }, _) => return refuse("choice", "a kickoff has none"),
        }
        Ok(())
    }

    /// In overtime, for the team that is not snapping or kicking. Most scores allow one answer,
    /// and the rest would have ended the game.
    fn defence_had_chance(&self, state: &State) -> Result<bool, StartError> {
        let touchdown_wins = state.rules.opening_touchdown_wins();
        let is_answerable = |points| {
            points == 3 || (!touchdown_wins && (6..=POSSESSION_POINTS_MAX).contains(&points))
        };
        let is_long_over = overtime_gone(state) > TWO_POSSESSIONS_SECONDS_MAX;
        match (self.next, state.lead()) {
            (Next::Down { .. }, 0) => {
                Ok(self.defteam_had_possession.unwrap_or_else(|| !seems_first_possession(state)))
            }
            (Next::Kickoff { .. }, 0) => Ok(!is_opening_kickoff(state)),
            _ if is_long_over => refuse("qtr", "so late in overtime, any score ends the game"),
            (Next::Down { .. }, lead) if is_answerable(-lead) => Ok(true),
            (Next::Kickoff { .. }, lead) if is_answerable(lead) => Ok(false),
            (Next::Try, 6) if !touchdown_wins => Ok(false),
            (Next::Try, -2..=0) if !touchdown_wins => Ok(true),
            _ => refuse(
                "posteam_score",
                format!("overtime would be over at {}-{}", self.posteam_score, self.defteam_score),
            ),
        }
    }
}

fn is_opening_kickoff(state: &State) -> bool {
    overtime_gone(state) == 0
}

fn overtime_gone(state: &State) -> i16 {
    (state.period - 4) * state.rules.overtime_seconds() - state.clock
}

/// Whether overtime is so young that one drive would have used about this much time to get here.
fn seems_first_possession(state: &State) -> bool {
    overtime_gone(state) <= 45 + 40 * (state.down - 1) + 5 * (75 - state.yards_to_goal).max(0)
}
