//! How one game's score varies.

use std::collections::BTreeMap;

use worldfan_league::field::PERIODS;
use worldfan_run::RunError;

use super::Counts;
use super::query::Query;
use crate::FootballRun;

/// The scores of one game of a `game` or `slate` run. Pairs are away, then home.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameOutlook {
    /// The worlds with each final score.
    pub scores: BTreeMap<[i32; 2], u64>,
    /// Each team's points.
    pub points: [Counts; 2],
    /// Home points less away points.
    pub margin: Counts,
    /// Both teams' points.
    pub total: Counts,
    /// The worlds that went to overtime.
    pub overtimes: u64,
    /// Each team's mean points in the four quarters, and then in overtime.
    pub periods: [[f64; 5]; 2],
}

impl GameOutlook {
    /// Reads the `games` table of the game with exactly this id.
    pub fn read(run: &FootballRun, game_id: &str) -> Result<Self, RunError> {
        let mut query = Query::new(run.stored(), game_id, "games");
        let mut ask = |column: &str| query.ask(0, [(1, column)]);
        let (away, home) = (ask("away_score")?, ask("home_score")?);
        let (margin, total, overtime) = (ask("margin")?, ask("total")?, ask("overtime")?);
        let mut periods = [[0; PERIODS.len()]; 2];
        for (side, questions) in ["away", "home"].iter().zip(&mut periods) {
            for (period, question) in PERIODS.iter().zip(questions) {
                *question = ask(&format!("{side}_{period}"))?;
            }
        }
        let (counts, shares) = query.run(|scores: &mut BTreeMap<_, u64>, answers| {
            for (&away, &home) in answers[away].iter().zip(&answers[home]) {
                *scores.entry([away, home]).or_default() += 1;
            }
        })?;
        let mut scores = BTreeMap::new();
        for (score, worlds) in shares.into_iter().flatten() {
            *scores.entry(score).or_default() += worlds;
        }
        Ok(Self {
            scores,
            points: [away, home].map(|side| counts[side].clone()),
            margin: counts[margin].clone(),
            total: counts[total].clone(),
            overtimes: counts[overtime].count_where(|flag| flag != 0),
            periods: periods.map(|side| side.map(|period| counts[period].mean())),
        })
    }
}
