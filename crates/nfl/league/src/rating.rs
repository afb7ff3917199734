//! How good teams are, in hundredths of a point.

use serde::{Deserialize, Serialize};

/// Shares are out of this.
pub(crate) const WHOLE: i32 = 1000;

/// A team against the league's average, without its quarterback, in hundredths of a point a game.
///
/// Its strength is its offence plus its defence, and is what it adds to a margin. Its scoring is
/// its offence less its defence, and is what it adds to a total.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rating {
    /// What it adds to its own score.
    pub offence: i16,
    /// What it takes off its opponent's.
    pub defence: i16,
    /// The standard deviation of its true strength.
    /// [`Club::strength_doubt`](crate::Club::strength_doubt) adds the quarterback's.
    pub strength_doubt: u16,
    /// The standard deviation of its true scoring.
    pub scoring_doubt: u16,
    /// What it adds to the margin in the league's own week alone: absences, a new starter, and
    /// having nothing to play for.
    pub this_week: i16,
    /// The value of the quarterback whom its starter stands in for, if he does.
    pub usual_value: Option<i16>,
    /// The usual quarterback's chance of being back with each week, in thousandths.
    pub return_chance: u16,
}

/// What holds for every team, in hundredths of a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Baseline {
    /// What an average team scores.
    pub points: i16,
    /// What playing at home adds to the margin.
    pub home_edge: i16,
    /// What the playoffs add to the home edge.
    pub playoff_edge: i16,
    /// What each day of rest beyond the opponent's adds to the margin.
    pub rest_edge: i16,
    /// The standard deviation of a week's change in a team's strength, changes of quarterback
    /// included.
    pub weekly_drift: u16,
    /// The standard deviation of a week's change in a team's scoring.
    pub scoring_drift: u16,
    /// The thousandths of its offence and defence that a team is expected to lose each week.
    pub weekly_fade: u16,
    /// The standard deviation of a team's strength given a closing line. Results' spread about
    /// lines holds it already, so a single game draws only the rest; a season draws all of it.
    pub hidden_strength: u16,
    /// The standard deviation of a team's scoring given a closing line.
    pub hidden_scoring: u16,
}

/// What is left of `points` after `weeks` that each take `fade` thousandths of it.
pub(crate) fn faded(points: i32, fade: u16, weeks: u8) -> i32 {
    let kept = i64::from((WHOLE - i32::from(fade)).max(0));
    let share = (0..weeks).fold(1 << 30, |share: i64, _| share * kept / i64::from(WHOLE));
    ((i64::from(points) * share + (1 << 29)) >> 30) as i32
}

pub(crate) fn square(deviation: u16) -> i64 {
    i64::from(deviation).pow(2)
}

/// A variance as a standard deviation.
pub(crate) fn root(variance: i64) -> u16 {
    u16::try_from(variance.max(0).isqrt()).unwrap_or(u16::MAX)
}

pub(crate) fn add(figure: &mut i16, points: i32) {
    *figure = (i32::from(*figure) + points).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
}
