//! What the clock did between real plays.
//!
//! The files give the time of each snap and timeout, and nothing else. Whether the clock was
//! running follows from the rules, and when the play ended from how long such plays take.

use worldfan_football::state::{Motion, Phase, State};
use worldfan_league::Side;
use worldfan_league::field::WARNING_SECONDS;
use worldfan_league::tables::cells::{self, Timed};
use worldfan_league::tables::{FoulTiming, SnapKind, Timing};

use crate::moments::{Action, Moment};

/// A timeout within this many seconds of a play's usual end was called at the whistle.
const WHISTLE_SECONDS: i16 = 6;
/// A timeout with no more than this left sets up a last play, which the model does by rule.
const LAST_PLAY_SECONDS: i16 = 5;

/// How the time after a play came to an end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ending {
    Snap,
    Spike,
    /// A timeout at the whistle, with the clock running.
    SavingTimeout(Side),
    OtherTimeout(Side),
    /// The warning, the period's end or a last-moment timeout, before the offence was ready.
    CutShort,
}

pub(crate) struct Huddle<'a> {
    pub(crate) after: &'a Moment<'a>,
    /// The state when the play ended.
    pub(crate) state: State,
    pub(crate) ending: Ending,
    /// The seconds that ran off; `None` if that is not known.
    pub(crate) seconds: Option<i16>,
}

/// `timing` need only hold the lengths of plays.
pub(crate) fn huddles<'a>(moments: &'a [Moment<'a>], timing: &Timing) -> Vec<Huddle<'a>> {
    let mut huddles: Vec<Huddle> = Vec::with_capacity(moments.len());
    let mut was_running = false;
    for moment in moments {
        let huddle = state_after(moment, timing, was_running).map(|state| huddle(moment, state));
        was_running = huddle.as_ref().is_some_and(|huddle| {
            huddle.state.motion != Motion::Stopped && huddle.ending == Ending::Snap
        });
        // The huddle before this play could not know that it would be a spike.
        if let (Action::Snap(SnapKind::Spike, _), Some(last)) = (moment.action, huddles.last_mut())
            && last.ending == Ending::Snap
            && last.after.next == Some(moment.state)
        {
            last.ending = Ending::Spike;
        }
        huddles.extend(huddle);
    }
    huddles
}

fn huddle<'a>(moment: &'a Moment<'a>, state: State) -> Huddle<'a> {
    let is_running = state.motion != Motion::Stopped;
    let until = |clock: i16| Some((state.clock - clock).max(0));
    let next_clock = moment.next.filter(|next| next.period == state.period).map(|next| next.clock);
    let (ending, seconds) = match (moment.timeout, next_clock) {
        (Some(timeout), _) => match timeout.clock.filter(|_| is_running) {
            Some(clock) if state.clock - clock <= WHISTLE_SECONDS => {
                (Ending::SavingTimeout(timeout.side), None)
            }
            Some(clock @ ..=LAST_PLAY_SECONDS) => (Ending::CutShort, until(clock)),
            clock => (Ending::OtherTimeout(timeout.side), clock.and_then(until)),
        },
        (None, None) => (Ending::CutShort, until(0)),
        (None, Some(clock)) if crosses_warning(&state, clock) => {
            (Ending::CutShort, until(WARNING_SECONDS))
        }
        (None, Some(clock)) => (Ending::Snap, until(clock)),
    };
    Huddle { after: moment, state, ending, seconds }
}

fn crosses_warning(state: &State, clock: i16) -> bool {
    state.closes_half() && state.clock > WARNING_SECONDS && clock <= WARNING_SECONDS
}

/// The state when the play ended; `None` unless a down could follow.
fn state_after(moment: &Moment, timing: &Timing, was_running: bool) -> Option<State> {
    let before = moment.state;
    let mut state = moment.next.or_else(|| unplayed_next_down(moment))?;
    let end = before.clock - usual_seconds(moment, timing);
    // The clock cannot have gone below the next snap's time.
    let has_next_snap = state.period == before.period && moment.next.is_some();
    let end = end.max(if has_next_snap { state.clock } else { 0 });
    if state.phase != Phase::Scrimmage || end <= 0 {
        return None;
    }
    state.set_time(before.period, end);
    if before.phase == Phase::Scrimmage {
        state.timeouts = before.timeouts;
    }
    let keeps_ball = before.phase == Phase::Scrimmage && state.offence == before.offence;
    state.motion = if keeps_ball && !crosses_warning(&before, end) {
        motion(moment, &state, was_running)
    } else {
        Motion::Stopped
    };
    Some(state)
}

/// The down that would have followed a half's last play.
fn unplayed_next_down(moment: &Moment) -> Option<State> {
    let (Action::Snap(_, gain), play, mut state) = (moment.action, moment.play, moment.state)
    else {
        return None;
    };
    state.down = if gain >= state.distance { 1 } else { state.down + 1 };
    state.yards_to_goal -= gain;
    let is_over = play.touchdown || play.interception || play.fumble_lost || state.down > 4;
    (!is_over && (1..=99).contains(&state.yards_to_goal)).then_some(state)
}

fn motion(moment: &Moment, after: &State, was_running: bool) -> Motion {
    let unless_late = |motion| if after.clock_waits_for_snap() { Motion::Stopped } else { motion };
    let resuming = unless_late(Motion::Resuming);
    match moment.action {
        Action::Snap(SnapKind::Incompletion | SnapKind::Throwaway | SnapKind::Spike, _) => {
            Motion::Stopped
        }
        Action::Snap(..) if moment.play.penalty => resuming,
        Action::Snap(..) if moment.play.out_of_bounds => unless_late(Motion::Restarting),
        Action::Snap(SnapKind::Kneel, _) => Motion::Draining,
        Action::Snap(..) => Motion::Running,
        Action::NoPlay if moment.foul_timing() == FoulTiming::BeforeSnap => {
            let is_stalling =
                after.closes_game() && moment.play.penalty_team == Some(moment.offence());
            if was_running && !is_stalling { resuming } else { Motion::Stopped }
        }
        Action::NoPlay if !moment.mentions("incomplete") => resuming,
        _ => Motion::Stopped,
    }
}

fn usual_seconds(moment: &Moment, timing: &Timing) -> i16 {
    let lengths: &[u8] = match moment.action {
        Action::Snap(kind, gain) => &timing.snaps.0[cells::snap_time(kind, gain)],
        Action::NoPlay if moment.foul_timing() == FoulTiming::BeforeSnap => return 0,
        _ => &timing.others.0[Timed::Nullified as usize],
    };
    (lengths.iter().map(|&seconds| f64::from(seconds)).sum::<f64>() / lengths.len() as f64).round()
        as i16
}
