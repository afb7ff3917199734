//! From a game's mean margin and total to its chances against a spread and a total.
//!
//! Scores are skewed and bunch on a few numbers, so each whole and half point has its own row
//! in a league's [`Covers`]. A fit measures the rows in these terms, and a matchup reads them.

use std::ops::RangeInclusive;

use worldfan_league::BettingLine;
use worldfan_league::tables::Covers;

use crate::Rules;

pub(crate) const CHANCE_UNIT: i32 = BettingLine::CHANCE_UNIT;
/// The step between lines, which are whole or half points, in hundredths.
pub const HALF_POINT: i32 = 50;
/// The spreads and the totals that have rows in [`Covers`], in hundredths of a point. An away
/// favourite mirrors a home one.
pub const LINES: [RangeInclusive<i32>; 2] = [0..=1800, 3200..=5900];
/// A coefficient is for this much of its [term](terms).
pub const TERM_UNIT: i32 = 1000;
/// How far a mean may be from the line, in hundredths of a point.
const GAP_MAX: i32 = 500;

/// What the deviate of a spread (`figure` 0) or of a total (1) is taken to be linear in, given
/// the mean margin and total. `None` where no row holds.
pub fn terms(
    figure: usize,
    line: i32,
    [margin, total]: [i32; 2],
    rules: Rules,
) -> Option<[i32; Covers::TERMS]> {
    let (gap, other) = [(margin - line, total - 4500), (total - line, margin.abs() - 600)][figure];
    let unit = TERM_UNIT;
    let has_reply = !rules.opening_touchdown_wins();
    (gap.abs() <= GAP_MAX && other.abs() <= 1500).then(|| {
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
pub(crate) fn look_up(
    covers: &Covers,
    figure: usize,
    line: i32,
    means: [i32; 2],
    rules: Rules,
) -> Option<i32> {
    between_half_points(line, |line| {
        let sign = if figure == 0 && line < 0 { -1 } else { 1 };
        let (line, means) = (sign * line, [sign * means[0], means[1]]);
        let place = usize::try_from((line - LINES[figure].start()) / HALF_POINT).ok()?;
        let products =
            covers.rows[figure].get(place)?.iter().zip(terms(figure, line, means, rules)?);
        let sum: i32 = products.map(|(&coefficient, term)| i32::from(coefficient) * term).sum();
        Some(sign * sum / TERM_UNIT)
    })
}

/// The normal deviate of a chance out of 10,000, scaled so that near an even chance the two move alike. It is nearly
/// linear in the mean result.
pub fn deviate(chance: i32) -> i32 {
    let (lean, unit) = (i64::from(chance - CHANCE_UNIT / 2), i64::from(CHANCE_UNIT));
    // The inverse normal's series, to its second term, whose factor is a third of pi.
    (lean + lean.pow(3) * 22 / (21 * unit * unit)) as i32
}

/// What `at_half_point` gives at the whole or half points on each side of a line, weighed by their
/// nearness. A book splits a stake on a quarter point in the same way.
pub(crate) fn between_half_points(
    hundredths: i32,
    at_half_point: impl Fn(i32) -> Option<i32>,
) -> Option<i32> {
    let past = hundredths.rem_euclid(HALF_POINT);
    let below = at_half_point(hundredths - past)?;
    let above = if past == 0 { below } else { at_half_point(hundredths - past + HALF_POINT)? };
    Some(below + (above - below) * past / HALF_POINT)
}

/// How many games ended with each margin, or with each total.
#[derive(Clone, Debug)]
pub struct ScoreCounts([u32; 256]);

impl Default for ScoreCounts {
    fn default() -> Self {
        Self([0; _])
    }
}

impl ScoreCounts {
    /// Results beyond these are far from any line.
    const POINTS: std::ops::RangeInclusive<i32> = -100..=155;

    /// Counts one game.
    pub fn add(&mut self, points: i32) {
        let (least, most) = Self::POINTS.into_inner();
        self.0[(points.clamp(least, most) - least) as usize] += 1;
    }

    /// The share of the games not on a whole or half-point line that were above it.
    pub fn chance_above(&self, hundredths: i32) -> Option<i32> {
        let (mut above, mut decided) = (0, 0);
        for (points, &games) in Self::POINTS.zip(&self.0) {
            above += u64::from(games) * u64::from(100 * points > hundredths);
            decided += u64::from(games) * u64::from(100 * points != hundredths);
        }
        Some((above * CHANCE_UNIT as u64 + decided / 2).checked_div(decided)? as i32)
    }

    /// The standard deviation, in hundredths of a point.
    pub(crate) fn deviation(&self) -> i32 {
        let moment = |power: u32| -> i128 {
            let terms = Self::POINTS.zip(&self.0);
            terms
                .map(|(points, &games)| i128::from(100 * points).pow(power) * i128::from(games))
                .sum()
        };
        ((moment(0) * moment(2) - moment(1).pow(2)).isqrt() / moment(0).max(1)) as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pushes_are_set_aside() {
        let mut counts = ScoreCounts::default();
        [-7, 3, 3, 4, 10, 300].into_iter().for_each(|points| counts.add(points));
        let chance = |line| between_half_points(line, |line| counts.chance_above(line));
        assert_eq!([250, 300, 325, 350].map(chance), [8333, 7500, 6250, 5000].map(Some));
    }
}
