//! Accepted penalties: how often, which, and how far.

use std::collections::BTreeMap;

use worldfan_football::state::Phase;
use worldfan_league::tables::cells::FoulSetting;
use worldfan_league::tables::classes::ZONE;
use worldfan_league::tables::{Foul, FoulTiming, Fouls, Takeover};

use super::chances::{LASTING, RECENT};
use super::kicks::free_kick;
use crate::moments::{Action, Moment, small};
use crate::statistics::{Distributions, Mean, Sample, probability, to_chance};

/// In seasons. Officials change how much they call within weeks, and what they call more slowly.
const STRICTNESS_HALF_LIFE: f64 = 0.25;
const KIND_HALF_LIFE: f64 = 0.5;
/// About a week's: the fouls that it takes to believe half of a season's strictness.
const PRIOR_FOULS: f64 = 200.0;

/// A foul's name, timing, and whether it is on the defence.
type Kind<'a> = (&'a str, FoulTiming, bool);

#[derive(Default)]
struct Evidence {
    count: usize,
    /// How often each distance was walked off.
    yards: BTreeMap<i16, usize>,
    first_down: Mean,
    clock_runs: Mean,
}

/// The settings in which a play could have drawn a foul. A foul on it belongs to the last.
fn settings(moment: &Moment) -> Vec<FoulSetting> {
    let is_try = moment.state.phase == Phase::Try;
    let mentions_any = |words: [&str; 2]| words.iter().any(|word| moment.mentions(word));
    match moment.action {
        Action::NoPlay if is_try && !moment.mentions("No Play") => vec![],
        Action::NoPlay if is_try && moment.state.yards_to_goal < 10 => vec![FoulSetting::TwoPoint],
        Action::NoPlay if is_try => vec![FoulSetting::ExtraPoint],
        Action::NoPlay if mentions_any([" punts ", "Punt formation"]) => vec![FoulSetting::Punt],
        Action::NoPlay if mentions_any(["field goal", "Field Goal formation"]) => {
            vec![FoulSetting::FieldGoal]
        }
        Action::NoPlay => vec![moment.state.foul_setting()],
        Action::Snap(..) if moment.call().is_some() => vec![moment.state.foul_setting()],
        Action::Punt if matches!(moment.takeover(0), Some(Takeover::At(_))) => {
            vec![FoulSetting::Punt, FoulSetting::PuntReturn]
        }
        Action::Punt => vec![FoulSetting::Punt],
        Action::FieldGoal => vec![FoulSetting::FieldGoal],
        Action::ExtraPoint => vec![FoulSetting::ExtraPoint],
        Action::TwoPoint => vec![FoulSetting::TwoPoint],
        Action::Kickoff if matches!(free_kick(moment), Some((_, Takeover::At(_)))) => {
            vec![FoulSetting::KickReturn]
        }
        _ => vec![],
    }
}

fn kind<'a>(moment: &Moment<'a>) -> Option<(Kind<'a>, i16)> {
    let play = moment.play;
    let yards = play.penalty_yards.map(small).filter(|&yards| play.penalty && yards > 0)?;
    let (timing, is_on_defence) = (moment.foul_timing(), play.penalty_team? != moment.offence());
    let is_possible = !(timing == FoulTiming::Grounding && is_on_defence);
    is_possible.then_some(((play.penalty_type.as_deref()?, timing, is_on_defence), yards))
}

pub(super) fn fit(season: u16, moments: &[Moment]) -> Fouls {
    let kinds = commonest_kinds(moments);
    let mut chance = [Mean::default(); FoulSetting::COUNT];
    let mut choice = Distributions::new(FoulSetting::COUNT);
    let mut spot_yards = Distributions::new(ZONE.count());
    let mut lately = [Mean::default(); FoulSetting::COUNT];
    for moment in moments {
        let (settings, weight) = (settings(moment), moment.weight(RECENT));
        let foul = kind(moment).and_then(|(kind, yards)| {
            Some((kinds.iter().position(|(other, _)| *other == kind)?, kind.1, yards))
        });
        for &setting in &settings {
            let foul = foul.filter(|_| settings.last() == Some(&setting));
            chance[setting as usize].add(foul.is_some(), weight);
            // A season's last weeks have a fifth fewer fouls, which says nothing of the next season.
            if moment.play.season == season {
                lately[setting as usize].add(foul.is_some(), moment.weight(STRICTNESS_HALF_LIFE));
            }
            let Some((index, timing, yards)) = foul else { continue };
            let kind = Sample::Exactly(index as u8);
            choice.add(setting as usize, kind, moment.weight(KIND_HALF_LIFE));
            if timing == FoulTiming::AtSpot {
                let spot = moment.state.yards_to_goal;
                // In the end zone the ball goes to the 1, however deep the foul was.
                let sample = if yards >= spot - 1 { Sample::AtLeast } else { Sample::Exactly };
                spot_yards.add(ZONE.of(spot), sample(yards as u8), moment.weight(LASTING));
            }
        }
    }
    let expected = lately.iter().zip(chance).map(|(lately, usual)| lately.weight * usual.get());
    let strictness = Mean { sum: lately.iter().map(|it| it.sum).sum(), weight: expected.sum() }
        .shrunk(1.0, PRIOR_FOULS);
    Fouls {
        kinds: kinds
            .iter()
            .map(|(kind, evidence)| (kind.0.into(), foul(*kind, evidence)))
            .collect(),
        chance: chance.map(|usual| to_chance(usual.get() * strictness)),
        choice: choice.quantiles(|_| [], |_| 0),
        spot_yards: spot_yards.quantiles(|_| [[0; 4]], |_| 99),
    }
}

/// Whether a play drew a foul, and its chance of one.
pub(crate) fn foul_trial(fouls: &Fouls, moment: &Moment) -> (bool, f64) {
    let chances = settings(moment).into_iter().map(|it| probability(fouls.chance[it as usize]));
    let chance: f64 = chances.sum();
    (chance > 0.0 && kind(moment).is_some(), chance)
}

/// The commonest kinds, as many as a byte can name and at least one,
/// so that every code names a kind.
fn commonest_kinds<'a>(moments: &[Moment<'a>]) -> Vec<(Kind<'a>, Evidence)> {
    let mut kinds =
        BTreeMap::from([(("Foul", FoulTiming::BeforeSnap, false), Evidence::default())]);
    for moment in moments {
        let Some((kind, yards)) = kind(moment) else { continue };
        let evidence = kinds.entry(kind).or_default();
        evidence.count += 1;
        *evidence.yards.entry(yards).or_default() += 1;
        evidence.clock_runs.add(!moment.mentions("incomplete"), 1.0);
        // Only a foul too short to reach the line shows whether the first down is automatic.
        let gain = if let Action::Snap(_, gain) = moment.action { gain } else { 0 };
        if moment.state.phase == Phase::Scrimmage && gain + yards < moment.state.distance {
            evidence.first_down.add(moment.play.first_down_penalty, 1.0);
        }
    }
    let mut kinds: Vec<_> = kinds.into_iter().collect();
    kinds.sort_by_key(|(_, evidence)| std::cmp::Reverse(evidence.count));
    kinds.truncate(256);
    kinds
}

fn foul((_, timing, is_on_defence): Kind, evidence: &Evidence) -> Foul {
    let distances = evidence.yards.iter();
    let yards = if timing == FoulTiming::Grounding {
        distances.map(|(&yards, &count)| (yards, count as f64)).collect::<Mean>().get().round()
            as i16
    } else {
        distances.max_by_key(|(_, count)| **count).map_or(0, |(&yards, _)| yards)
    };
    Foul {
        timing,
        is_on_defence,
        yards: yards.clamp(0, 99) as u8,
        gives_first_down: is_on_defence && evidence.first_down.get() > 0.5,
        leaves_clock_running: evidence.clock_runs.get() > 0.5,
    }
}
