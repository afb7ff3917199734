//! The mean margin and total at which games end above their lines as often as the prices imply.

use worldfan_core::{MatchupId, RunSeed, WorldRange};
use worldfan_league::BettingLine;
use worldfan_league::tables::Covers;

use super::MatchupError;
use crate::covers::{self, CHANCE_UNIT, ScoreCounts, between_half_points, deviate};
use crate::{Matchup, Rules};

/// The standard deviation of a usual margin or total, in hundredths of a point.
const DEVIATION_USUAL: i32 = 1270;
/// A normal variable's density at its mean, times its deviation, out of [`CHANCE_UNIT`].
const DENSITY: i32 = 3989;
/// Longer odds than these are not a main line's.
const CHANCES: std::ops::RangeInclusive<i32> = CHANCE_UNIT / 10..=CHANCE_UNIT * 9 / 10;
/// Far beyond any line, and small enough that sums of points cannot overflow.
const POINTS_MAX: i32 = 20_000;

const TABLE_STEPS: usize = 8;
/// The games of each step of a pilot run. The last leaves a standard error of 0.125%.
const PILOT_WORLDS: [u64; 4] = [2_000, 8_000, 20_000, 160_000];
/// A last step that corrects more of a chance than this has not settled.
const TABLE_MISS_MAX: i32 = 10;
const PILOT_MISS_MAX: i32 = 200;

/// A game's spread and total, as far as it has them: each line, and the deviate of its chance.
#[derive(Clone, Copy)]
pub(super) struct Targets([Option<(i32, i32)>; 2]);

/// A mean margin and a mean total, for those that lines decide.
pub(super) type Means = [Option<i32>; 2];

impl Targets {
    pub(super) fn new([spread, total]: [Option<BettingLine>; 2]) -> Result<Self, MatchupError> {
        let target = |line: BettingLine| {
            let chance = line.chance().ok_or(MatchupError::Prices)?;
            let points = line.hundredths();
            let is_sane = CHANCES.contains(&chance) && (-POINTS_MAX..=POINTS_MAX).contains(&points);
            is_sane.then(|| (points, deviate(chance))).ok_or(MatchupError::LineOutOfReach)
        };
        Ok(Self([spread.map(target).transpose()?, total.map(target).transpose()?]))
    }

    /// From the league's table, which has the usual lines. `complete` adds what the ratings decide.
    pub(super) fn look_up(
        self,
        covers: &Covers,
        rules: Rules,
        complete: impl Fn(Means) -> [i32; 2],
    ) -> Option<Means> {
        let (mut means, mut miss) = (self.guess(), 0);
        for _ in 0..TABLE_STEPS {
            let both = complete(means);
            miss = self.step(&mut means, |figure, line| {
                Some((covers::look_up(covers, figure, line, both, rules)?, DEVIATION_USUAL))
            })?;
        }
        (miss <= TABLE_MISS_MAX).then_some(means)
    }

    /// From games of the matchup itself. Their worlds are no run's, and are always the same.
    pub(super) fn pilot<'a>(
        self,
        matchup_at: impl Fn(Means) -> Result<Matchup<'a>, MatchupError>,
    ) -> Result<Means, MatchupError> {
        let (mut means, mut miss) = (self.guess(), None);
        for worlds in PILOT_WORLDS {
            let matchup = matchup_at(means)?;
            let seed = RunSeed::new(worlds).matchup(MatchupId::new(0));
            let mut counts = [ScoreCounts::default(), ScoreCounts::default()];
            matchup.play_scores(seed, WorldRange::first(worlds), &mut |[away, home]| {
                counts[0].add(home - away);
                counts[1].add(home + away);
            });
            miss = self.step(&mut means, |figure, line| {
                let chance = between_half_points(line, |line| counts[figure].chance_above(line))?;
                Some((deviate(chance), counts[figure].deviation()))
            });
        }
        miss.filter(|&miss| miss <= PILOT_MISS_MAX)
            .map(|_| means)
            .ok_or(MatchupError::LineOutOfReach)
    }

    fn guess(self) -> Means {
        self.0.map(|target| target.map(|(line, wanted)| line + wanted * DEVIATION_USUAL / DENSITY))
    }

    /// One step of Newton's method, as if results were normal. `measure` gives the deviate at a
    /// line and the results' standard deviation. Returns the larger miss that was corrected.
    fn step(
        self,
        means: &mut Means,
        measure: impl Fn(usize, i32) -> Option<(i32, i32)>,
    ) -> Option<i32> {
        let mut worst = 0;
        for (figure, (mean, target)) in means.iter_mut().zip(self.0).enumerate() {
            let Some((mean, (line, wanted))) = mean.as_mut().zip(target) else { continue };
            let (found, deviation) = measure(figure, line)?;
            let miss = (wanted - found).clamp(-CHANCE_UNIT, CHANCE_UNIT);
            *mean += miss * deviation / DENSITY;
            worst = worst.max(miss.abs());
        }
        Some(worst)
    }
}
