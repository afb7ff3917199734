//! What levels and styles do to the score, measured by playing games and smoothed.

mod covers;

use std::array::from_fn;

use worldfan_core::Stream;
use worldfan_football::Rules;
use worldfan_football::covers::ScoreCounts;
use worldfan_league::tables::{
    Covers, LEVEL_MAX, LEVEL_MIN, LEVEL_STEP, LEVELS, Response, ResponseNode, SCORING_ERAS,
    TRAIT_UNIT, Traits, scoring_era,
};

use self::covers::Played;
use crate::probe::{Probe, ProbeLeague};
use crate::statistics::{LeastSquares, Term};

/// A twentieth go over every pair of levels, and the rest over the lines that those find the levels of.
pub(crate) const GAMES: u64 = 12_000_000;
const PROBES: [u64; 2] = [1000, 5000];

/// A little beyond the lines that are promised, in hundredths of a point.
const SPREAD_MAX: i32 = 2400;
const TOTALS: [i32; 2] = [2650, 6600];
/// The mean and the standard deviation of real spreads, and of real totals, a little widened.
const USUAL_LINES: [[i32; 2]; 2] = [[0, 750], [4550, 550]];
/// The standard deviation of each of [`Traits::terms`] among the probes' teams, a little above
/// that of real ones. The table is linear in them, and so is best where they are.
const DEVIATIONS: [i32; Traits::TERMS] = [6500, 1200, 3000, 3500, 2000, 2100, 2300];

/// The highest degree in any level.
const DEGREE: usize = 10;

/// A probe's games.
#[derive(Clone, Default)]
struct Scores {
    /// Each side's, added up.
    points: [i32; 2],
    /// The margins, and the totals.
    finals: [ScoreCounts; 2],
}

/// One side of a probe.
struct Sample {
    pair: [Traits; 2],
    era: usize,
    points: f64,
    worlds: f64,
}

/// `None` if it was cancelled.
pub(crate) fn measure(
    league: &ProbeLeague,
    average: Traits,
    games: u64,
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<(Response, Covers)> {
    let twentieth = league.games(games) / 20;
    let mut stream = Stream::default();
    let mut probe = |number: u64, games: u64, rough: Option<&Response>| {
        let rules = Rules::nearest(stream.between(2016, 2026) as u16);
        // Most games are played under the newest rules, and the oldest have a single season.
        let rules = if number.is_multiple_of(3) { league.rules } else { rules };
        let rules = rules.playoff(number.is_multiple_of(7));
        let mut sides = [(); 2].map(|()| any_team(average, &mut stream));
        if let Some(rough) = rough {
            let line = if number % 5 < 3 { usual_line } else { any_line };
            let [spread, total] = line(&mut stream);
            let points = [(total - spread) / 2, (total + spread) / 2];
            sides = rough.solve(sides, points, rules.season(), LEVEL_MAX);
        }
        Probe { number, sides, rules, worlds: games }
    };
    let games = twentieth / PROBES[0];
    let mut probes: Vec<_> = (0..PROBES[0]).map(|number| probe(number, games, None)).collect();
    let mut scores = play(league, &probes, is_cancelled)?;
    let rough = smooth(&samples(&probes, &scores), average);

    let games = 19 * twentieth / PROBES[1];
    probes.extend((0..PROBES[1]).map(|number| probe(PROBES[0] + number, games, Some(&rough))));
    scores.extend(play(league, &probes[scores.len()..], is_cancelled)?);
    let response = smooth(&samples(&probes, &scores), average);

    let played = probes.iter().zip(scores).map(|(&Probe { sides, rules, worlds, .. }, scores)| {
        let [away, home] = response.points(sides, rules.season());
        Played { means: [home - away, home + away], rules, finals: scores.finals, worlds }
    });
    let covers = covers::fit(&played.collect::<Vec<_>>());
    Some((response, covers))
}

fn any_team(average: Traits, stream: &mut Stream) -> Traits {
    let [pass_rate, pace, kicking, air_edge, scrambles] = from_fn(|index| {
        average.terms()[index] + stream.bell() * DEVIATIONS[index] / Stream::BELL_DEVIATION
    });
    let level = stream.between(LEVEL_MIN, LEVEL_MAX);
    Traits { level, pass_rate, pace, kicking, air_edge, scrambles: scrambles.max(0) }
}

/// A spread and a total. A fit is least sure at its edges, so they get more than their share.
fn any_line(stream: &mut Stream) -> [i32; 2] {
    [[-SPREAD_MAX, SPREAD_MAX], TOTALS].map(|[low, high]| {
        let beyond = (high - low) / 5;
        stream.between(low - beyond, high + beyond).clamp(low, high)
    })
}

/// A spread and a total such as books post, where chances must be surest.
fn usual_line(stream: &mut Stream) -> [i32; 2] {
    USUAL_LINES.map(|[mean, deviation]| mean + stream.bell() * deviation / Stream::BELL_DEVIATION)
}

fn play(
    league: &ProbeLeague,
    probes: &[Probe],
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<Vec<Scores>> {
    let played = league.each(probes, |matchup, seed, worlds| {
        if is_cancelled() {
            return None;
        }
        let mut scores = Scores::default();
        matchup.play_scores(seed, worlds, &mut |[away, home]| {
            scores.points = [scores.points[0] + away, scores.points[1] + home];
            scores.finals[0].add(home - away);
            scores.finals[1].add(home + away);
        });
        Some(scores)
    });
    played.into_iter().collect()
}

fn samples(probes: &[Probe], scores: &[Scores]) -> Vec<Sample> {
    let samples = probes.iter().zip(scores).flat_map(|(probe, scores)| {
        [0, 1].map(|side| Sample {
            pair: [probe.sides[side], probe.sides[1 - side]],
            era: scoring_era(probe.rules.season()),
            points: f64::from(scores.points[side]) / probe.worlds as f64,
            worlds: probe.worlds as f64,
        })
    });
    samples.collect()
}

fn smooth(samples: &[Sample], average: Traits) -> Response {
    // A score's variance is about four times its mean. The level stands in for the mean, since
    // weighing a sample by its own points would favour the low ones.
    let observations = samples.iter().map(|sample| {
        let variance = (90.0 + f64::from(sample.pair[0].level) / 400.0).clamp(15.0, 110.0);
        let levels = sample.pair.map(|traits| traits.level);
        let styles = sample.pair.map(Traits::terms);
        (terms(levels, styles, sample.era, average), sample.points, sample.worlds / variance)
    });
    let regression = LeastSquares::fit(observations);
    let node = |index: usize| {
        let levels =
            [index / LEVELS, index % LEVELS].map(|step| LEVEL_MIN + step as i32 * LEVEL_STEP);
        let points = |styles, era| 100.0 * regression.predict(&terms(levels, styles, era, average));
        let plain = [[0; Traits::TERMS]; 2];
        let slope = |side: usize, index: usize| {
            let mut styles = plain;
            styles[side][index] = TRAIT_UNIT;
            (points(styles, 0) - points(plain, 0)).round() as i16
        };
        ResponseNode {
            points: from_fn(|era| points(plain, era).round() as i16),
            slopes: from_fn(|side| from_fn(|index| slope(side, index))),
        }
    };
    Response((0..LEVELS * LEVELS).map(node).collect())
}

/// A surface in the two levels, and flatter ones for each trait and each era.
fn terms(
    levels: [i32; 2],
    styles: [[i32; Traits::TERMS]; 2],
    era: usize,
    average: Traits,
) -> Vec<Term> {
    let [own, other] = levels.map(chebyshev);
    let mut terms = Vec::new();
    let mut row_size = 60.0;
    for own in own {
        let mut size = row_size;
        for other in other {
            terms.push((own * other, size));
            size *= 0.45;
        }
        row_size *= 0.6;
    }
    let amounts = styles.into_iter().flat_map(|style| amounts(style, average));
    let eras = (0..SCORING_ERAS.len()).map(|other| f64::from(other == era));
    // What a style is worth changes fast at the lowest levels, and must not leak from there.
    let mut shapes = vec![
        (1.0, 0.5),
        (own[1] * other[1], 0.08),
        (own[2] * other[1], 0.03),
        (own[1] * other[2], 0.03),
    ];
    for (degree, size) in (1..).zip([0.3, 0.12, 0.06, 0.04, 0.02]) {
        shapes.extend([(own[degree], size), (other[degree], size)]);
    }
    for amount in amounts.chain(eras) {
        terms.extend(shapes.iter().map(|(shape, size)| (amount * shape, *size)));
    }
    terms
}

/// Each trait's departure from the average, in deviations.
fn amounts(style: [i32; Traits::TERMS], average: Traits) -> [f64; Traits::TERMS] {
    from_fn(|index| f64::from(style[index] - average.terms()[index]) / f64::from(DEVIATIONS[index]))
}

fn chebyshev(level: i32) -> [f64; DEGREE + 1] {
    let place = f64::from(2 * level - LEVEL_MIN - LEVEL_MAX) / f64::from(LEVEL_MAX - LEVEL_MIN);
    let mut values = [1.0; DEGREE + 1];
    values[1] = place;
    for degree in 2..values.len() {
        values[degree] = 2.0 * place * values[degree - 1] - values[degree - 2];
    }
    values
}
