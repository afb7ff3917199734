//! Field goals, punts, kickoffs and loose balls.

use worldfan_league::field::{KICKOFF_SPOT, SAFETY_KICK_SPOT};
use worldfan_league::tables::cells::{self, FreeKick, KICKOFF_ERAS, Loose};
use worldfan_league::tables::classes::{KICK_ZONE, TERRITORY};
use worldfan_league::tables::codes::encode_takeover;
use worldfan_league::tables::{Grid, Kicks, SnapKind, Takeover};
use worldfan_nflverse::KickResult;

use super::chances::{LASTING, RECENT, fit_moving_chances};
use crate::moments::{Action, Moment};
use crate::statistics::{Distributions, Mean, Sample, to_chance};

/// The shares of real attempts that are within the longest that the model tries, and within the
/// longest that a team is content to settle for.
const RANGE_MAX_SHARE: f64 = 0.998;
const RANGE_USUAL_SHARE: f64 = 0.96;
/// How many kicks the rate of all eras is worth to one era's.
const ERA_PRIOR_KICKS: f64 = 40.0;

pub(super) fn fit(moments: &[Moment]) -> Kicks {
    let of = |action| moments.iter().filter(move |moment| moment.action == action);
    let rate = |action, half_life, among: fn(&Moment) -> bool, event: fn(&Moment) -> bool| {
        let trials = of(action).filter(|moment| among(moment));
        trials.map(|moment| (event(moment), moment.weight(half_life))).collect::<Mean>().chance()
    };
    let mut kicks = Kicks {
        extra_point: rate(Action::ExtraPoint, RECENT, |kick| !is_blocked(kick), is_good),
        extra_point_block: rate(Action::ExtraPoint, LASTING, |_| true, is_blocked),
        extra_point_return: rate(Action::ExtraPoint, LASTING, is_blocked, |kick| {
            // nflverse flags a returned kick as a two-point conversion.
            kick.play.defensive_extra_point_conv || kick.play.defensive_two_point_conv
        }),
        punt_block: rate(Action::Punt, LASTING, |_| true, |punt| punt.play.punt_blocked),
        ..Kicks::default()
    };
    add_field_goals(&mut kicks, moments);
    add_takeovers(&mut kicks, moments);
    add_free_kicks(&mut kicks, moments);
    kicks
}

fn is_blocked(kick: &Moment) -> bool {
    kick.play.kick_result == Some(KickResult::Blocked)
}

fn is_good(kick: &Moment) -> bool {
    kick.play.kick_result == Some(KickResult::Good)
}

pub(super) fn add_field_goals(kicks: &mut Kicks, moments: &[Moment]) {
    let tries = moments.iter().filter(|moment| moment.action == Action::FieldGoal);
    kicks.field_goal = by_length(tries.clone().filter(|kick| !is_blocked(kick)), is_good);
    kicks.field_goal_block = by_length(tries.clone(), is_blocked);
    let mut spots = Distributions::new(1);
    for kick in tries {
        spots.add(0, Sample::Exactly(kick.state.yards_to_goal as u8), kick.weight(RECENT));
    }
    let spots: [u8; 1000] = spots.quantiles(|_| [], |_| 0).0[0];
    let range = |share: f64| spots[(spots.len() as f64 * share) as usize];
    (kicks.range_max, kicks.range_usual) = (range(RANGE_MAX_SHARE), range(RANGE_USUAL_SHARE));
}

/// A chance that changes smoothly with a kick's length. Kickers improve most at long kicks.
fn by_length<'a>(
    kicks: impl Iterator<Item = &'a Moment<'a>>,
    event: impl Fn(&Moment) -> bool,
) -> Vec<u16> {
    let trials = kicks.map(|kick| (kick, kick.state.yards_to_goal as usize, event(kick)));
    fit_moving_chances(Grid([100]), trials, |terms, [spot], back| {
        let beyond = |knot: f64| (spot as f64 - knot).max(0.0) / 10.0;
        let line = terms.slope(3.0, beyond(0.0)).slope(0.05, beyond(28.0) * back as f64);
        [15.0, 28.0, 38.0, 42.0]
            .into_iter()
            .fold(line, |terms, knot| terms.slope(1.0, beyond(knot)))
    })
}

/// The kind of loose ball on a play, and where it came loose.
fn loose_ball(moment: &Moment) -> Option<(Loose, i16)> {
    let (play, spot) = (moment.play, moment.state.yards_to_goal);
    Some(match moment.action {
        Action::Punt if play.punt_blocked => (Loose::BlockedPunt, spot),
        Action::Punt => (Loose::Punt, spot),
        Action::FieldGoal if is_blocked(moment) => (Loose::BlockedFieldGoal, spot),
        Action::Snap(..) if play.interception => (Loose::Interception, spot),
        Action::Snap(SnapKind::Sack, gain) if play.fumble => (Loose::StripSack, spot - gain),
        Action::Snap(_, gain) if play.fumble && gain < spot => (Loose::Fumble, spot - gain),
        _ => return None,
    })
}

fn add_takeovers(kicks: &mut Kicks, moments: &[Moment]) {
    let mut samples = Distributions::new(cells::TAKEOVER.cells());
    let mut retained = [Mean::default(); Loose::COUNT];
    for moment in moments {
        let Some((loose, spot)) = loose_ball(moment) else { continue };
        let is_fumble = matches!(loose, Loose::Fumble | Loose::StripSack);
        let takeover = match moment.takeover(spot) {
            // The ball was kept, but short of the line on fourth down.
            Some(Takeover::At(net)) if is_fumble && !moment.play.fumble_lost => {
                Takeover::Retained(net)
            }
            Some(Takeover::OwnSafety) if is_fumble => Takeover::Retained(spot - 100),
            Some(Takeover::Retained(_))
                if !(is_fumble || (loose == Loose::Punt && moment.play.fumble)) =>
            {
                continue;
            }
            Some(Takeover::At(net)) if loose == Loose::Punt => {
                Takeover::At(net + cells::punt_shift(spot))
            }
            // A touchback from far off is a long punt, which is none from farther still.
            Some(Takeover::Touchback)
                if loose == Loose::Punt && cells::punt_shift(spot - 1) == 0 =>
            {
                Takeover::At(KICK_ZONE.highest(KICK_ZONE.of(spot)))
            }
            Some(takeover) => takeover,
            None => continue,
        };
        let is_retained = matches!(takeover, Takeover::Retained(_));
        let weight = moment.weight(if loose == Loose::Punt { RECENT } else { LASTING });
        retained[loose as usize].add(is_retained, weight);
        let cell = cells::takeover(loose, is_retained, spot);
        samples.add(cell, Sample::Exactly(encode_takeover(takeover)), weight);
    }
    let groups = |cell| {
        let [loose, is_retained, zone] = cells::TAKEOVER.classes(cell);
        let spot = KICK_ZONE.highest(zone);
        // A punt from far off must not borrow the touchbacks of those that are aimed.
        let is_far = usize::from(loose == Loose::Punt as usize && cells::punt_shift(spot - 1) == 0);
        [[loose, is_retained, is_far, 0], [loose, is_retained, is_far, TERRITORY.of(spot)]]
    };
    kicks.retained = retained.map(Mean::chance);
    kicks.takeovers = samples.quantiles(groups, |_| encode_takeover(Takeover::At(0)));
}

/// A free kick from its usual spot, and how it ended.
pub(super) fn free_kick(moment: &Moment) -> Option<(FreeKick, Takeover)> {
    let (play, spot, rules) = (moment.play, moment.state.yards_to_goal, moment.state.rules);
    let kick = match spot {
        _ if moment.action != Action::Kickoff => return None,
        _ if moment.mentions("onside") => FreeKick::Onside,
        KICKOFF_SPOT => FreeKick::Deep,
        SAFETY_KICK_SPOT => FreeKick::AfterSafety,
        _ => return None,
    };
    let start = moment.next.map(|next| next.yards_to_goal);
    let takeover = match moment.takeover(spot)? {
        _ if play.kickoff_out_of_bounds || moment.mentions("Short of Landing Zone") => {
            Takeover::OutOfBounds
        }
        _ if play.kickoff_fair_catch && rules.season() == 2023 && start == Some(75) => {
            Takeover::FairCatch
        }
        // A kick that lands in the landing zone and is downed in the end zone comes out less far.
        Takeover::Touchback if !play.penalty && start != Some(rules.kickoff_touchback_spot()) => {
            Takeover::At(spot - (100 - start?))
        }
        takeover => takeover,
    };
    Some((kick, takeover))
}

pub(super) fn add_free_kicks(kicks: &mut Kicks, moments: &[Moment]) {
    let cell_count = cells::FREE_KICK.cells();
    let mut samples = [(); 2].map(|()| Distributions::new(cell_count));
    let (mut retained, mut pooled) = (vec![Mean::default(); cell_count], [Mean::default(); 3]);
    for moment in moments {
        let Some((kick, takeover)) = free_kick(moment) else { continue };
        let is_retained = matches!(takeover, Takeover::Retained(_));
        let cell = cells::free_kick(kick, moment.state.rules.season());
        retained[cell].add(is_retained, 1.0);
        pooled[kick as usize].add(is_retained, 1.0);
        let sample = Sample::Exactly(encode_takeover(takeover));
        samples[usize::from(is_retained)].add(cell, sample, 1.0);
    }
    let kind = |cell| cells::FREE_KICK.classes(cell)[0];
    let groups = |cell| [[kind(cell), 0, 0, 0]];
    kicks.free_kicks = samples[0].quantiles(groups, |_| encode_takeover(Takeover::Touchback));
    kicks.free_kicks_retained = samples[1].quantiles(groups, |_| encode_takeover(Takeover::At(10)));
    kicks.free_kick_retained = (retained.iter().enumerate())
        .map(|(cell, rate)| to_chance(rate.shrunk(pooled[kind(cell)].get(), ERA_PRIOR_KICKS)))
        .collect();

    // Rules that no play was seen under take the kickoffs of the nearest rules that were.
    let cell = |season: u16| cells::free_kick(FreeKick::Deep, season);
    for era in KICKOFF_ERAS {
        let seen = KICKOFF_ERAS.into_iter().filter(|&other| retained[cell(other)].weight > 0.0);
        if let Some(nearest) = seen.min_by_key(|other| other.abs_diff(era)) {
            kicks.free_kicks.0[cell(era)] = kicks.free_kicks.0[cell(nearest)];
            kicks.free_kick_retained[cell(era)] = kicks.free_kick_retained[cell(nearest)];
        }
    }
}
