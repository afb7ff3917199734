//! How often games with given mean scores end above each of the usual lines.

use std::array::from_fn;

use worldfan_football::Rules;
use worldfan_football::covers::{self, HALF_POINT, ScoreCounts, deviate};
use worldfan_league::BettingLine;
use worldfan_league::tables::Covers;

use crate::statistics::{LeastSquares, Term};

/// The coefficient of each of [`covers::terms`] if results were normal, and how far from that it
/// may be.
const PRIORS: [(f64, f64); Covers::TERMS] = [
    (0.0, 500.0),
    (3150.0, 400.0),
    (0.0, 150.0),
    (0.0, 100.0),
    (0.0, 400.0),
    (0.0, 15.0),
    (0.0, 25.0),
    (0.0, 25.0),
    (0.0, 25.0),
    (0.0, 150.0),
];

/// Some games of one pairing.
pub(super) struct Played {
    /// The margin and total that the response table expects, in hundredths of a point.
    pub(super) means: [i32; 2],
    pub(super) rules: Rules,
    /// Their margins, and their totals.
    pub(super) finals: [ScoreCounts; 2],
    pub(super) worlds: u64,
}

pub(super) fn fit(played: &[Played]) -> Covers {
    let rows = |figure: usize| {
        let lines = covers::LINES[figure].clone().step_by(HALF_POINT as usize);
        lines.map(|line| row(played, figure, line)).collect()
    };
    Covers { rows: [rows(0), rows(1)] }
}

fn row(played: &[Played], figure: usize, line: i32) -> [i16; Covers::TERMS] {
    // Probes have no home edge, so each also shows the spread from the other side.
    let signs: &[i32] = if figure == 0 { &[1, -1] } else { &[1] };
    let sides = played.iter().flat_map(|games| signs.iter().map(move |&sign| (games, sign)));
    let observations = sides.filter_map(|(games, sign)| {
        let means = [sign * games.means[0], games.means[1]];
        let terms = scaled(covers::terms(figure, line, means, games.rules)?);
        let found = sign * deviate(games.finals[figure].chance_above(sign * line)?);
        let usual: f64 = terms.iter().zip(PRIORS).map(|(term, prior)| term.0 * prior.0).sum();
        let precision = 4.0 * games.worlds as f64 / f64::from(BettingLine::CHANCE_UNIT).powi(2);
        Some((terms, f64::from(found) - usual, precision))
    });
    let regression = LeastSquares::fit(observations);
    from_fn(|index| {
        let alone = scaled(from_fn(|other| covers::TERM_UNIT * i32::from(other == index)));
        (PRIORS[index].0 + regression.predict(&alone)).round() as i16
    })
}

fn scaled(terms: [i32; Covers::TERMS]) -> Vec<Term> {
    let value = |term: i32| f64::from(term) / f64::from(covers::TERM_UNIT);
    terms.into_iter().zip(PRIORS).map(|(term, prior)| (value(term), prior.1)).collect()
}
