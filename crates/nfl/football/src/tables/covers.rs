//! From a game's mean margin and total to its chances against a spread and a total.
//!
//! Scores are skewed and bunch on a few numbers, so each whole and half point has its own row.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::Rules;
use crate::betting_line::{HALF_POINT, between_half_points};

/// The [deviates](crate::betting_line::deviate) of the chances of ending above the usual lines.
/// A league of an earlier format has none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Covers {
    /// For spreads and then for totals: each of their [lines](Self::LINES)' coefficients.
    pub rows: [Vec<[i16; Self::TERMS]>; 2],
}

impl Covers {
    /// The spreads and the totals that have rows, in hundredths of a point. An away favourite
    /// mirrors a home one.
    pub const LINES: [RangeInclusive<i32>; 2] = [0..=1800, 3200..=5900];
    /// How far a mean may be from the line, in hundredths of a point.
    pub const GAP_MAX: i32 = 500;
    /// How many [terms](Self::terms) there are.
    pub const TERMS: usize = 10;
    /// A coefficient is for this much of its term.
    pub const TERM_UNIT: i32 = 1000;

    /// What the deviate of a spread (`figure` 0) or of a total (1) is taken to be linear in, given
    /// the mean margin and total. `None` where no row holds.
    pub fn terms(
        figure: usize,
        line: i32,
        [margin, total]: [i32; 2],
        rules: Rules,
    ) -> Option<[i32; Self::TERMS]> {
        let (gap, other) =
            [(margin - line, total - 4500), (total - line, margin.abs() - 600)][figure];
        let unit = Self::TERM_UNIT;
        let has_reply = !rules.opening_touchdown_wins();
        (gap.abs() <= Self::GAP_MAX && other.abs() <= 1500).then(|| {
            let [playoff, reply] = [rules.is_playoff(), has_reply].map(|is| unit * i32::from(is));
            let [gap_squared, both, other_squared] =
                [gap * gap, gap * other, other * other].map(|product| product / unit);
            // Shorter fields change how results spread about their mean.
            let shorter = i32::from(75 - rules.kickoff_touchback_spot());
            let [field, field_gap] = [unit, gap].map(|term| term * shorter / 10);
            [unit, gap, gap_squared, other, both, other_squared, playoff, reply, field, field_gap]
        })
    }

    /// The deviate of the chance that the margin (`figure` 0) or the total (1) ends above `line`.
    pub(crate) fn deviate(
        &self,
        figure: usize,
        line: i32,
        means: [i32; 2],
        rules: Rules,
    ) -> Option<i32> {
        between_half_points(line, |line| {
            let sign = if figure == 0 && line < 0 { -1 } else { 1 };
            let (line, means) = (sign * line, [sign * means[0], means[1]]);
            let place = usize::try_from((line - Self::LINES[figure].start()) / HALF_POINT).ok()?;
            let terms =
                self.rows[figure].get(place)?.iter().zip(Self::terms(figure, line, means, rules)?);
            let sum: i32 = terms.map(|(&coefficient, term)| i32::from(coefficient) * term).sum();
            Some(sign * sum / Self::TERM_UNIT)
        })
    }
}
