//! The distributions that runs and passes are drawn from.

use std::collections::BTreeMap;

use worldfan_league::tables::cells::{self, Call};
use worldfan_league::tables::classes::{STICKS, ZONE};
use worldfan_league::tables::codes::{INTERCEPTION, encode_snap};
use worldfan_league::tables::{Quantiles, RESULT_WIDTH, SnapKind};

use crate::moments::{Action, Moment};
use crate::statistics::{Distributions, Sample};

/// Half-lives in seasons. What down and distance do to a play changes slowly and takes many plays
/// to see. How often the whole league is sacked or completes a pass moves every season.
const SHAPE_HALF_LIFE: f64 = 3.0;
pub(crate) const LEVEL_HALF_LIFE: f64 = 0.5;
/// Added to each count of a kind of result, so that a few plays give no wild weights.
const PRIOR_PLAYS: f64 = 5.0;

/// The least gain of each kind of result but an interception.
const BANDS: [(SnapKind, &[i16]); 5] = [
    (SnapKind::Sack, &[-99]),
    (SnapKind::Throwaway, &[0]),
    (SnapKind::Incompletion, &[0]),
    (SnapKind::Catch, &[-99, 8, 20, 35]),
    (SnapKind::Run, &[-99, 1, 4, 10, 20]),
];

/// A run or pass's cell and result. Grounding is drawn as a foul, so it is left out here.
fn result(moment: &Moment) -> Option<(usize, Sample)> {
    let (Action::Snap(kind, gain), call) = (moment.action, moment.call()?) else { return None };
    let sample = if moment.play.interception {
        Sample::Exactly(INTERCEPTION)
    } else if moment.play.penalty && moment.mentions("Intentional Grounding") {
        return None;
    } else if moment.is_offensive_touchdown() {
        Sample::AtLeast(encode_snap(kind, gain))
    } else {
        Sample::Exactly(encode_snap(kind, gain))
    };
    Some((moment.state.result_cell(call), sample))
}

/// The tables, for offences whose tilts have this variance. Each season's plays are weighted so
/// that its kinds of result are as common as they have been lately, and each play by `weight`.
pub(crate) fn fit_results(
    moments: &[Moment],
    tilt_variance: f64,
    weight: impl Fn(&Moment) -> f64,
) -> Quantiles<RESULT_WIDTH> {
    let bands = BANDS.iter().flat_map(|&(kind, gains)| gains.iter().map(move |&it| (kind, it)));
    let bands = Vec::from_iter(bands.map(|(kind, gain)| encode_snap(kind, gain)));
    let plays = moments.iter().filter_map(|moment| {
        let (cell, sample @ (Sample::Exactly(code) | Sample::AtLeast(code))) = result(moment)?;
        let band = bands.partition_point(|&lowest| lowest <= code);
        Some((moment, cell, sample, moment.call()? as usize, band))
    });
    let (mut lately, mut by_season) = ([[PRIOR_PLAYS; 13]; 3], BTreeMap::new());
    for (moment, _, _, call, band) in plays.clone() {
        lately[call][band] += moment.weight(LEVEL_HALF_LIFE);
        by_season.entry(moment.play.season).or_insert([[PRIOR_PLAYS; 13]; 3])[call][band] += 1.0;
    }
    let mut samples = Distributions::new(cells::RESULT.cells());
    for (moment, cell, sample, call, band) in plays {
        let share = |counts: &[[f64; 13]; 3]| counts[call][band] / counts[call].iter().sum::<f64>();
        let update = share(&lately) / share(&by_season[&moment.play.season]);
        samples.add(cell, sample, update * weight(moment) * moment.weight(SHAPE_HALF_LIFE));
    }
    let groups = |cell| {
        let [zone, chains, call] = cells::RESULT.classes(cell);
        let region = [4, 10, 20, 94].iter().filter(|&&end| end < ZONE.highest(zone)).count();
        let (down, sticks) = (chains / STICKS.count(), chains % STICKS.count());
        let reach = [1, 3, 6, 10].iter().filter(|&&end| end < STICKS.highest(sticks)).count();
        [
            [call, 0, 0, 0],
            [call, region, 0, 0],
            [call, region, down, reach],
            [call, region, down, sticks],
        ]
    };
    let beyond = |cell| {
        let is_pass = cells::RESULT.classes(cell)[2] == Call::Pass as usize;
        encode_snap(if is_pass { SnapKind::Catch } else { SnapKind::Run }, 99)
    };
    samples.quantiles_for_tilts(tilt_variance, groups, beyond)
}

/// The part of a distribution, from 0 to 1, in which a sample falls.
fn ranks(sorted: &[u8], sample: Sample) -> [f64; 2] {
    let below = |code: u8| sorted.partition_point(|&other| other < code);
    let (start, end) = match sample {
        Sample::Exactly(code) => (below(code), sorted.partition_point(|&other| other <= code)),
        Sample::AtLeast(code) => (below(code), sorted.len()),
    };
    [start, end].map(|place| place as f64 / sorted.len() as f64)
}

/// The tilt that one run or pass suggests. Its variance is 3.
pub(crate) fn result_tilt(results: &Quantiles<RESULT_WIDTH>, moment: &Moment) -> Option<f64> {
    let (cell, sample) = result(moment)?;
    let [low, high] = ranks(&results.0[cell], sample);
    // A tilt of `t` adds `t / 6` to the mean rank.
    Some(3.0 * (low + high - 1.0))
}

/// The share by which a unit of depth makes one dropback's result likelier.
pub(crate) fn result_depth(results: &Quantiles<RESULT_WIDTH>, moment: &Moment) -> Option<f64> {
    let (cell, sample) = result(moment).filter(|_| moment.call() != Some(Call::Run))?;
    let [low, high] = ranks(&results.0[cell], sample);
    // The mean of 6u² − 6u + 1 between the two.
    Some(2.0 * (low * low + low * high + high * high) - 3.0 * (low + high) + 1.0)
}
