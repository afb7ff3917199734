//! Game-day form: how far a team is from its usual self in one world.

use serde::{Deserialize, Serialize};

use crate::lineup::Traits;
use crate::tables::Exchange;
use crate::{Club, Expectation};

/// Sixteen equally likely values of a standard normal, out of [`NORMAL_UNIT`]: each sixteenth's
/// mean, scaled to a deviation of one.
pub(crate) const NORMAL: [i32; 16] =
    [-509, -343, -262, -201, -150, -104, -62, -20, 20, 62, 104, 150, 201, 262, 343, 509];
pub(crate) const NORMAL_UNIT: i32 = 256;

/// Standard deviations of traits from game to game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Form {
    /// Of the level that one offence gains and the other loses.
    pub opposed_level: u16,
    /// Of the level that both gain.
    pub shared_level: u16,
    /// Of the pass rate.
    pub pass_rate: Swing,
    /// Of the pace.
    pub pace: Swing,
    /// Of the air edge.
    pub air_edge: Swing,
}

/// A trait's standard deviations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Swing {
    /// Of each team's own part.
    pub own: u16,
    /// Of the part that the day gives both, as the weather does.
    pub shared: u16,
}

/// One matchup's deviations: the league's form, and the doubt about these two teams.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deviations {
    form: Form,
    /// Each side's level for one deviation of the mean margin, and for one of the mean total.
    doubts: [[i32; 2]; 2],
    /// Each side's pass rate, pace, kicking and air edge.
    own: [[i32; 4]; 2],
}

impl Deviations {
    pub(crate) fn new(
        form: Form,
        clubs: [&Club; 2],
        expectation: Expectation,
        exchange: Exchange,
    ) -> Self {
        let both = |form: u16, doubt: i16| {
            (i64::from(form).pow(2) + i64::from(doubt).pow(2)).isqrt() as i32
        };
        let own = clubs.map(Club::style_doubt).map(|doubt| {
            [
                both(form.pass_rate.own, doubt.pass_rate),
                both(form.pace.own, doubt.pace),
                both(0, doubt.kicking),
                both(form.air_edge.own, doubt.air_edge),
            ]
        });
        let (margin, total) = (expectation.margin_doubt / 2, expectation.total_doubt / 2);
        let doubts = [[-margin, margin], [total, total]].map(|points| exchange.levels(points));
        Self { form, doubts, own }
    }

    /// Both teams on the day, from one draw.
    #[inline(always)]
    pub(crate) fn apply(&self, usual: [Traits; 2], bits: u64) -> [Traits; 2] {
        let normal = |field: usize| NORMAL[(bits >> (4 * field)) as usize % NORMAL.len()];
        let shared = |deviation: u16, field| i32::from(deviation) * normal(field);
        let form = &self.form;
        let mut sides = usual;
        for side in 0..2 {
            let own = |part: usize| self.own[side][part] * normal(4 * side + part);
            let level = shared(form.opposed_level, 8) * (2 * side as i32 - 1)
                + shared(form.shared_level, 9)
                + self.doubts[0][side] * normal(10)
                + self.doubts[1][side] * normal(11);
            let moved = |usual: i32, change: i32| usual + (change >> NORMAL_UNIT.ilog2());
            let usual = usual[side];
            sides[side] = Traits {
                level: moved(usual.level, level),
                pass_rate: moved(usual.pass_rate, own(0) + shared(form.pass_rate.shared, 12)),
                pace: moved(usual.pace, own(1) + shared(form.pace.shared, 13)),
                kicking: moved(usual.kicking, own(2)),
                air_edge: moved(usual.air_edge, own(3) + shared(form.air_edge.shared, 14)),
                scrambles: usual.scrambles,
            };
        }
        sides
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_normal_values_have_no_mean_and_a_deviation_of_one() {
        assert_eq!(NORMAL.iter().sum::<i32>(), 0);
        let variance = NORMAL.iter().map(|value| value * value).sum::<i32>() / 16;
        assert!(variance.abs_diff(NORMAL_UNIT * NORMAL_UNIT) < 200, "{variance}");
    }
}
