//! What coaches choose.

use worldfan_football::state::{Motion, State};
use worldfan_league::tables::cells::{self, Call};
use worldfan_league::tables::classes::{KICK_ZONE, LEAD, TERRITORY};
use worldfan_league::tables::{Choices, SnapKind};
use worldfan_nflverse::PlayType;

use super::chances::{
    LASTING, broad_lead, broad_stage, fit_chances, fit_moving_chances, situation_terms,
};
use crate::huddles::{Ending, Huddle};
use crate::moments::{Action, Moment};
use crate::statistics::{Mean, Terms};

/// The size, in log-odds a season, of a steady change in a habit.
const TREND: f64 = 0.2;
/// How far the choice of a long kick may also jump in a season: by about half a yard.
const RANGE_DRIFT: f64 = 0.3;

pub(super) fn fit(moments: &[Moment], huddles: &[Huddle]) -> Choices {
    let tries = moments.iter().filter(|moment| moment.action == Action::TwoPoint);
    let two_point_dropbacks = tries.map(|moment| {
        (moment.play.play_type == PlayType::Pass || moment.play.qb_scramble, moment.weight(LASTING))
    });
    let timeouts = [0, 1, 2, 3].map(|kind| timeout(huddles, kind % 2 == 0, kind < 2));
    let mut choices = Choices {
        dropback: dropback(moments),
        spike: spike(huddles),
        kneel: kneel(moments),
        two_point: two_point(moments),
        two_point_dropback: two_point_dropbacks.collect::<Mean>().chance(),
        onside: onside(moments),
        timeouts: (0..cells::HUDDLE.cells())
            .map(|cell| timeouts.each_ref().map(|chances| chances[cell]))
            .collect(),
        ..Choices::default()
    };
    add_kick_choices(&mut choices, moments);
    choices
}

/// Whether to kick, and which kick. Each has moved one way for years, so each has a trend.
pub(super) fn add_kick_choices(choices: &mut Choices, moments: &[Moment]) {
    choices.go = go(moments);
    choices.field_goal = field_goal(moments);
    choices.early_kick = early_kick(moments);
}

fn territory(kick_zone: usize) -> usize {
    TERRITORY.of(KICK_ZONE.highest(kick_zone))
}

fn last_play_cell(state: &State) -> usize {
    state.last_plays_cell(state.need(), kick_zone(state)).into()
}

fn kick_zone(state: &State) -> i16 {
    KICK_ZONE.of(state.yards_to_goal) as i16
}

fn dropback(moments: &[Moment]) -> Vec<u16> {
    let trials = (moments.iter()).filter_map(|moment| {
        Some((moment, moment.state.dropback_cell(), moment.call()? != Call::Run))
    });
    fit_chances(cells::DROPBACK, trials, |terms, classes| {
        let [follows_run, stage, lead, territory, down, distance] = classes;
        let (era, standing) = (broad_stage(stage), broad_lead(lead));
        situation_terms(terms, 0.4, stage, lead)
            .group(2.0, &[down, distance])
            .group(0.5, &[follows_run, down])
            .group(0.3, &[follows_run, down, distance])
            .group(0.3, &[follows_run, era, standing])
            .group(0.2, &[down, distance, territory])
            .group(0.4, &[era, standing, territory])
            .group(0.4, &[era, standing, down])
            .group(0.2, &[era, standing, down, distance / 3])
    })
}

fn go(moments: &[Moment]) -> Vec<u16> {
    let downs = moments.iter().filter(|moment| moment.is_down() && moment.state.down == 4);
    let trials = downs.map(|moment| {
        (moment, moment.state.fourth_down_cell(), matches!(moment.action, Action::Snap(..)))
    });
    fit_moving_chances(cells::FOURTH_DOWN, trials, |terms, [stage, lead, zone, distance], back| {
        let (era, standing) = (broad_stage(stage), broad_lead(lead));
        situation_terms(terms, 0.8, stage, lead)
            .slope(TREND, back as f64)
            .steps(1.0, distance)
            .steps(0.5, zone)
            .group(0.4, &[territory(zone), distance])
            .group(0.2, &[zone, distance])
            .group(1.2, &[era, standing, territory(zone)])
            .group(0.6, &[era, lead, territory(zone)])
            .group(0.4, &[era, standing, zone / 2])
            .group(0.4, &[era, standing, distance / 2])
    })
}

fn field_goal(moments: &[Moment]) -> Vec<u16> {
    let kicks = moments.iter().filter(|moment| {
        moment.state.down == 4 && matches!(moment.action, Action::Punt | Action::FieldGoal)
    });
    let trials = kicks.map(|moment| {
        (moment, moment.state.kick_choice_cell(), moment.action == Action::FieldGoal)
    });
    fit_moving_chances(cells::KICK_CHOICE, trials, |terms, [stage, lead, zone], back| {
        let yards = f64::from(KICK_ZONE.highest(zone) - 38);
        let terms = terms.slope(TREND, back as f64).steps(RANGE_DRIFT, back);
        situation_terms(terms, 0.6, stage, lead).slope(1.0, yards).group(0.3, &[zone])
    })
}

fn last_play_terms(terms: Terms, [need, seconds, zone, timeouts]: [usize; 4]) -> Terms {
    terms
        .steps(1.5, seconds)
        .steps(1.0, zone)
        .group(3.0, &[need])
        .group(1.0, &[need, seconds / 3])
        .group(0.7, &[need, seconds])
        .group(1.0, &[need, territory(zone)])
        .group(0.7, &[seconds, territory(zone)])
        .group(2.0, &[timeouts])
        .group(0.7, &[seconds, timeouts])
}

fn early_kick(moments: &[Moment]) -> Vec<u16> {
    let downs = moments.iter().filter(|moment| {
        let is_spike = matches!(moment.action, Action::Snap(SnapKind::Spike, _));
        moment.is_down() && !is_spike && moment.state.is_late() && moment.state.down < 4
    });
    let trials = downs
        .map(|moment| (moment, last_play_cell(&moment.state), moment.action == Action::FieldGoal));
    fit_moving_chances(cells::LAST_PLAYS, trials, |terms, classes @ [_, _, zone, _], back| {
        let is_long = KICK_ZONE.highest(zone) > 37;
        last_play_terms(terms, classes).slope(TREND, f64::from(is_long) * back as f64)
    })
}

fn spike(huddles: &[Huddle]) -> Vec<u16> {
    let chances = huddles.iter().filter(|huddle| {
        let state = &huddle.state;
        let is_saved = matches!(huddle.ending, Ending::SavingTimeout(_));
        state.is_late() && state.may_spike(state.need()) && !is_saved
    });
    let trials = chances.map(|huddle| {
        (huddle.after, last_play_cell(&huddle.state), huddle.ending == Ending::Spike)
    });
    fit_chances(cells::LAST_PLAYS, trials, last_play_terms)
}

fn kneel(moments: &[Moment]) -> Vec<u16> {
    let trials = moments.iter().filter_map(|moment| match moment.action {
        Action::Snap(kind, _) if kind != SnapKind::Spike && moment.state.is_late() => {
            let (state, need) = (&moment.state, moment.state.need());
            let cell = state.kneel_cell(need, kick_zone(state)).into();
            state.may_kneel(need).then_some((moment, cell, kind == SnapKind::Kneel))
        }
        _ => None,
    });
    fit_chances(cells::KNEEL, trials, |terms, [need, seconds, after_kneels, zone]| {
        terms
            .steps(0.7, seconds)
            .steps(2.0, after_kneels)
            .group(4.0, &[need])
            .group(1.0, &[need, after_kneels])
            .group(1.5, &[need, seconds / 2])
            .group(0.7, &[need, seconds])
            .group(1.5, &[need, territory(zone)])
            .group(0.7, &[need, zone])
    })
}

fn two_point(moments: &[Moment]) -> Vec<u16> {
    let tries = moments
        .iter()
        .filter(|moment| matches!(moment.action, Action::ExtraPoint | Action::TwoPoint));
    let trials = tries
        .map(|moment| (moment, moment.state.try_cell().into(), moment.action == Action::TwoPoint));
    fit_chances(cells::TRY, trials, |terms, [stage, lead]| {
        let era = broad_stage(stage);
        // The first half, the third quarter and the fourth.
        let third = usize::from(era >= 3) + usize::from(era >= 4);
        let standing = broad_lead(LEAD.of(lead as i16 - cells::TRY_LEAD_MAX));
        terms
            .group(0.5, &[era, standing])
            .group(1.5, &[lead])
            .group(1.5, &[third.min(1), lead])
            .group(1.5, &[third, lead])
            .group(0.8, &[era, lead])
    })
}

fn onside(moments: &[Moment]) -> Vec<u16> {
    let kickoffs = moments.iter().filter(|moment| moment.action == Action::Kickoff);
    let trials =
        kickoffs.map(|moment| (moment, moment.state.situation_cell(), moment.mentions("onside")));
    fit_chances(cells::SITUATION, trials, |terms, [stage, lead]| {
        let is_trailing = LEAD.highest(lead) < 0;
        situation_terms(terms, 0.8, stage, lead)
            .group(3.0, &[broad_stage(stage), is_trailing.into()])
    })
}

fn timeout(huddles: &[Huddle], is_offence: bool, saves_time: bool) -> Vec<u16> {
    let trials = huddles.iter().filter_map(|huddle| {
        let state = &huddle.state;
        let side = if is_offence { state.offence } else { state.offence.other() };
        let (ending, is_possible) = if saves_time {
            let is_running = match state.motion {
                Motion::Stopped => false,
                Motion::Draining => !is_offence,
                Motion::Running | Motion::Restarting | Motion::Resuming => true,
            };
            (Ending::SavingTimeout(side), is_running)
        } else {
            (Ending::OtherTimeout(side), huddle.ending != Ending::CutShort)
        };
        let has_one = state.timeouts[side.index()] > 0;
        (is_possible && has_one)
            .then(|| (huddle.after, state.huddle_cell(), huddle.ending == ending))
    });
    fit_chances(cells::HUDDLE, trials, |terms, [stage, lead, territory]| {
        situation_terms(terms, 0.7, stage, lead)
            .group(0.6, &[stage, territory])
            .group(0.6, &[broad_stage(stage), broad_lead(lead), territory])
    })
}
