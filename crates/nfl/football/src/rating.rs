//! How good teams are, in hundredths of a point, and what that makes of a game.

use serde::{Deserialize, Serialize};

use crate::{Club, League, Team};

/// Fewer days of rest than these are no worse, and more are no better.
const REST_DAYS: (u8, u8) = (4, 14);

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
    /// The standard deviation of its true strength. [`Club::strength_doubt`] adds the quarterback's.
    pub strength_doubt: u16,
    /// The standard deviation of its true scoring.
    pub scoring_doubt: u16,
    /// What it adds to the margin in the league's own week alone: absences, a new starter, and
    /// having nothing to play for.
    pub this_week: i16,
    /// The value of the quarterback whom its starter stands in for, if he does.
    #[doc(hidden)]
    pub usual_value: Option<i16>,
    /// That quarterback's chance of being back with each week, in thousandths.
    #[doc(hidden)]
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
    /// What it adds beyond that in the playoffs.
    pub playoff_edge: i16,
    /// What each day of rest beyond the opponent's adds to the margin.
    pub rest_edge: i16,
    /// The standard deviation of a week's change in a team's strength, changes of quarterback
    /// included.
    pub weekly_drift: u16,
    /// As `weekly_drift`, for a team's scoring.
    pub scoring_drift: u16,
    /// The thousandths of its offence and defence that a team is expected to lose each week.
    #[doc(hidden)]
    pub weekly_fade: u16,
    /// The doubt about a team's strength that a closing line still has. Results' spread about
    /// lines holds it already, so a single game draws only the rest; a season draws all of it.
    #[doc(hidden)]
    pub hidden_strength: u16,
    /// As `hidden_strength`, for a team's scoring.
    #[doc(hidden)]
    pub hidden_scoring: u16,
}

/// Where and when a game is played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Occasion {
    pub(crate) is_neutral: bool,
    pub(crate) is_playoff: bool,
    /// Days since each side last played.
    pub(crate) rest: [u8; 2],
    /// Zero for the first week that the league knows nothing of.
    pub(crate) weeks_ahead: u8,
}

/// A game's mean result, in hundredths of a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expectation {
    /// Home less away.
    pub margin: i32,
    /// Both teams' points.
    pub total: i32,
    /// How far the margin is likely to be from the game's closing line, as a standard deviation.
    pub margin_doubt: i32,
    /// How far the total is likely to be from its closing line, as a standard deviation.
    pub total_doubt: i32,
}

impl Club {
    /// The standard deviation of its true strength with its starting quarterback, in hundredths
    /// of a point, in the league's own week. It changes by [`Baseline::weekly_drift`] from there.
    pub fn strength_doubt(&self) -> u16 {
        root(square(self.rating.strength_doubt) + square(self.quarterback().value_doubt))
    }
}

impl League {
    /// The variances of a team's strength and scoring in a week, for seasons to draw from.
    #[doc(hidden)]
    pub fn variances(&self, team: Team, week: u8) -> [u64; 2] {
        let (club, weeks_ahead) = (self.club(team), week.saturating_sub(self.week()));
        let Baseline { weekly_drift, scoring_drift, .. } = self.parts.baseline;
        [(club.strength_doubt(), weekly_drift), (club.rating.scoring_doubt, scoring_drift)]
            .map(|(doubt, drift)| (square(doubt) + drifted(drift, weeks_ahead)).unsigned_abs())
    }
}

impl Expectation {
    pub(crate) fn points(self, side: usize) -> i32 {
        (self.total + [-self.margin, self.margin][side]) / 2
    }
}

impl Baseline {
    pub(crate) fn expect(&self, clubs: [&Club; 2], occasion: Occasion) -> Expectation {
        let [away, home] = clubs.map(|club| self.prospect(club, occasion.weeks_ahead));
        let playoff_edge = if occasion.is_playoff { self.playoff_edge.into() } else { 0 };
        let site = if occasion.is_neutral { 0 } else { i32::from(self.home_edge) + playoff_edge };
        let days = occasion.rest.map(|days| i32::from(days.clamp(REST_DAYS.0, REST_DAYS.1)));
        let rest = (days[1] - days[0]) * i32::from(self.rest_edge);
        let doubt = |doubts: [u16; 2], hidden: u16, drift: u16| {
            let known_later = doubts.map(|doubt| (square(doubt) - square(hidden)).max(0));
            let drift = 2 * drifted(drift, occasion.weeks_ahead);
            i32::from(root(known_later[0] + known_later[1] + drift))
        };
        let scoring_doubts = clubs.map(|club| club.rating.scoring_doubt);
        Expectation {
            margin: home.strength - away.strength + site + rest,
            total: 2 * i32::from(self.points) + home.scoring + away.scoring,
            margin_doubt: doubt(
                clubs.map(Club::strength_doubt),
                self.hidden_strength,
                self.weekly_drift,
            ),
            total_doubt: doubt(scoring_doubts, self.hidden_scoring, self.scoring_drift),
        }
    }

    fn prospect(&self, club: &Club, weeks_ahead: u8) -> Prospect {
        let (rating, starter) = (club.rating, i32::from(club.quarterback().value));
        let [offence, defence] = [rating.offence, rating.defence]
            .map(|points| faded(points.into(), self.weekly_fade, weeks_ahead));
        let usual = rating.usual_value.map_or(starter, |usual| starter.max(usual.into()));
        let quarterback = usual - faded(usual - starter, rating.return_chance, weeks_ahead);
        let this_week = if weeks_ahead == 0 { rating.this_week.into() } else { 0 };
        Prospect {
            strength: offence + quarterback + defence + this_week,
            scoring: offence + quarterback - defence,
        }
    }
}

/// What a team is expected to add to the margin and to the total in some week.
struct Prospect {
    strength: i32,
    scoring: i32,
}

/// What is left of `points` after `weeks` that each take `fade` thousandths of it.
pub(crate) fn faded(points: i32, fade: u16, weeks: u8) -> i32 {
    let kept = i64::from((WHOLE - i32::from(fade)).max(0));
    let share = (0..weeks).fold(1 << 30, |share: i64, _| share * kept / i64::from(WHOLE));
    ((i64::from(points) * share + (1 << 29)) >> 30) as i32
}

/// The variance that `weeks` add. The first counts twice, as the coming week's lineups are known
/// and no later one's are.
fn drifted(drift: u16, weeks: u8) -> i64 {
    square(drift) * (i64::from(weeks) + i64::from(weeks > 0))
}

pub(crate) fn square(deviation: u16) -> i64 {
    i64::from(deviation).pow(2)
}

/// A variance as a standard deviation.
pub(crate) fn root(variance: i64) -> u16 {
    u16::try_from(variance.max(0).isqrt()).unwrap_or(u16::MAX)
}
