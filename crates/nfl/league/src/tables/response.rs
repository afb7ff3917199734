//! From the points that each team is expected to score to the levels that give them.

use serde::{Deserialize, Serialize};

use super::{TILT_UNIT, TRAIT_UNIT, Traits};

/// The weakest offence. It plays no worse than one at `-TILT_UNIT`, but a good day no longer helps.
pub const LEVEL_MIN: i32 = -TILT_UNIT * 5 / 4;
/// The strongest offence.
pub const LEVEL_MAX: i32 = TILT_UNIT * 7 / 8;
/// The distance between two of the table's levels.
pub const LEVEL_STEP: i32 = 2048;
/// How many levels the table has.
pub const LEVELS: usize = ((LEVEL_MAX - LEVEL_MIN) / LEVEL_STEP) as usize + 1;

/// The first season of each set of rules that scores differently.
pub const SCORING_ERAS: [u16; 5] = [2016, 2018, 2023, 2024, 2025];

/// Each offence helps or starves the other a little, so the two levels are found in turns.
const TURNS: usize = 12;

/// An offence's mean points, by its own level and then its opponent's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Response(pub Vec<ResponseNode>);

/// One pair of levels, in hundredths of a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResponseNode {
    /// With every trait at zero, by era.
    pub points: [i16; SCORING_ERAS.len()],
    /// What each of its own [terms](Traits::terms) adds, then each of its opponent's.
    pub slopes: [[i16; Traits::TERMS]; 2],
}

/// A table that knows nothing, for the games that measure the real one.
impl Default for Response {
    fn default() -> Self {
        Self(vec![ResponseNode::default(); LEVELS * LEVELS])
    }
}

/// The levels that hundredths of a point take, near one pair of levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LevelRates([[i32; 2]; 2]);

impl LevelRates {
    const BITS: u32 = 8;
    /// Far beyond any error in a rating, and small enough for 32 bits.
    const POINTS_MAX: i32 = 1 << 13;

    /// Each side's change of level for this change in each side's points.
    #[inline]
    pub fn levels(&self, points: [i32; 2]) -> [i32; 2] {
        let [away, home] = points.map(|points| points.clamp(-Self::POINTS_MAX, Self::POINTS_MAX));
        self.0.map(|rates| (rates[0] * away + rates[1] * home) >> Self::BITS)
    }
}

impl Response {
    /// Each side's mean points.
    pub fn points(&self, sides: [Traits; 2], season: u16) -> [i32; 2] {
        [0, 1].map(|side| self.points_of(sides, side, season))
    }

    /// `sides`, at the levels that come nearest to giving them `points`, up to `level_max`.
    /// Above [`LEVEL_MAX`] an offence only hurries more, so the table's last step goes on.
    pub fn solve(
        &self,
        mut sides: [Traits; 2],
        points: [i32; 2],
        season: u16,
        level_max: i32,
    ) -> [Traits; 2] {
        for _ in 0..TURNS {
            let before = sides;
            for side in 0..2 {
                let (mut low, mut high) = (LEVEL_MIN, level_max);
                while high - low > 4 {
                    sides[side].level = low.midpoint(high);
                    let is_short = self.points_of(sides, side, season) < points[side];
                    *(if is_short { &mut low } else { &mut high }) = sides[side].level;
                }
            }
            if sides == before {
                break;
            }
        }
        sides
    }

    /// The inverse of the table's slopes around `sides`.
    pub fn level_rates(&self, sides: [Traits; 2], season: u16) -> LevelRates {
        // Three or four times the usual rate, which only the flat ends of the table come to.
        const RATE_MAX: i64 = 32 << LevelRates::BITS;
        let [by_away, by_home] = [0, 1].map(|side| self.slopes(sides, side, season));
        let determinant = (by_away[0] * by_home[1] - by_home[0] * by_away[1]).max(1);
        let rate = |slope: i64| {
            let rate = ((slope * i64::from(2 * LEVEL_STEP)) << LevelRates::BITS) / determinant;
            rate.clamp(-RATE_MAX, RATE_MAX) as i32
        };
        LevelRates([[by_home[1], -by_home[0]].map(rate), [-by_away[1], by_away[0]].map(rate)])
    }

    /// The change in one side's level, alone, that adds `points` to its own.
    pub fn level_change(&self, sides: [Traits; 2], side: usize, points: i32, season: u16) -> i32 {
        // A quarter of the usual slope.
        const SLOPE_MIN: i64 = 80;
        let slope = self.slopes(sides, side, season)[side].max(SLOPE_MIN);
        let change = i64::from(points) * i64::from(2 * LEVEL_STEP) / slope;
        change.clamp((LEVEL_MIN - LEVEL_MAX).into(), (LEVEL_MAX - LEVEL_MIN).into()) as i32
    }

    /// What two steps of one side's level add to each side's points.
    fn slopes(&self, sides: [Traits; 2], side: usize, season: u16) -> [i64; 2] {
        let middle = sides[side].level.clamp(LEVEL_MIN + LEVEL_STEP, LEVEL_MAX - LEVEL_STEP);
        let [low, high] = [-LEVEL_STEP, LEVEL_STEP].map(|step| {
            let mut moved = sides;
            moved[side].level = middle + step;
            self.points(moved, season)
        });
        [0, 1].map(|scorer| i64::from(high[scorer]) - i64::from(low[scorer]))
    }

    fn points_of(&self, sides: [Traits; 2], side: usize, season: u16) -> i32 {
        let pair = [sides[side], sides[1 - side]];
        let terms = pair.map(Traits::terms);
        let [rows, columns] = pair.map(|traits| neighbours(traits.level));
        let mut sum = 0;
        for (row, row_weight) in rows {
            for (column, column_weight) in columns {
                let node = &self.0[row * LEVELS + column];
                let slopes = node.slopes.as_flattened().iter().zip(terms.as_flattened());
                let added: i64 =
                    slopes.map(|(&slope, &amount)| i64::from(slope) * i64::from(amount)).sum();
                let points = i64::from(node.points[scoring_era(season)]) * i64::from(TRAIT_UNIT);
                sum += (points + added) * row_weight * column_weight;
            }
        }
        let whole = i64::from(TRAIT_UNIT) * i64::from(LEVEL_STEP * LEVEL_STEP);
        (sum + whole / 2).div_euclid(whole) as i32
    }
}

/// The place of a season's rules in [`SCORING_ERAS`].
pub fn scoring_era(season: u16) -> usize {
    SCORING_ERAS[1..].iter().filter(|&&first| first <= season).count()
}

/// The table's levels on each side of `level`, with their weights.
fn neighbours(level: i32) -> [(usize, i64); 2] {
    let above_min = level.clamp(LEVEL_MIN, LEVEL_MAX + LEVEL_STEP) - LEVEL_MIN;
    let below = ((above_min / LEVEL_STEP) as usize).min(LEVELS - 2);
    let past = above_min - below as i32 * LEVEL_STEP;
    [(below, (LEVEL_STEP - past).into()), (below + 1, past.into())]
}
