//! How long plays and huddles take.

use std::array::from_fn;

use worldfan_football::state::Motion;
use worldfan_league::field::PLAY_CLOCK_SECONDS;
use worldfan_league::tables::cells::{self, Pause, Timed};
use worldfan_league::tables::{FoulTiming, SnapKind, Takeover, Timing};

use super::chances::{LASTING, broad_lead, broad_stage};
use crate::huddles::{Ending, Huddle};
use crate::moments::{Action, Moment};
use crate::statistics::{Distributions, Mean, Sample};

/// Anything longer is a mistake of the clock operator's, or a clock that was running after all.
const PLAY_SECONDS_MAX: i16 = 20;
const HUDDLE_SECONDS_MAX: i16 = 50;
// The files show only the time between two snaps, so real huddles include what a game adds again.
/// The variance of the last play's own length, in square seconds.
const PLAY_VARIANCE: f64 = 2.5;
/// The deviation of a team's pace in a game, as a share of each huddle.
const PACE_DEVIATION: f64 = 0.06;
/// Eight equally likely values of a standard normal.
const NORMAL: [f64; 8] = [-1.69, -0.92, -0.51, -0.16, 0.16, 0.51, 0.92, 1.69];
/// More rounds would sharpen the samples' noise too.
const SHARPENING_ROUNDS: usize = 4;
/// In seasons. Huddles have grown longer, and a pace cannot stretch old ones past the play clock.
const HUDDLE_HALF_LIFE: f64 = 3.0;
/// Stands in for the length of a kind of play that the files never show.
const UNSEEN_PLAY_SECONDS: u8 = 5;

/// Everything but the huddles and the rush to spike, which depend on it.
pub(super) fn play_lengths(moments: &[Moment]) -> Timing {
    let mut snaps = Distributions::new(cells::SNAP_TIME.cells());
    let mut others = Distributions::new(Timed::COUNT);
    for moment in moments {
        let Some(seconds) =
            length(moment).filter(|seconds| (0..=PLAY_SECONDS_MAX).contains(seconds))
        else {
            continue;
        };
        let (sample, weight) = (Sample::Exactly(seconds as u8), moment.weight(LASTING));
        match (timed(moment), moment.action) {
            (Some(timed), _) => others.add(timed as usize, sample, weight),
            (None, Action::Snap(kind, gain)) => {
                snaps.add(cells::snap_time(kind, gain), sample, weight)
            }
            _ => {}
        }
    }
    let groups = |cell| {
        let [kind, gain] = cells::SNAP_TIME.classes(cell);
        let quick_kind = if kind >= SnapKind::Spike as usize { 1 } else { 0 };
        [[quick_kind, 0, 0, 0], [quick_kind, gain, 0, 0]]
    };
    Timing {
        snaps: snaps.quantiles(groups, |_| UNSEEN_PLAY_SECONDS),
        others: others.quantiles(|_| [], |_| UNSEEN_PLAY_SECONDS),
        ..Timing::default()
    }
}

fn timed(moment: &Moment) -> Option<Timed> {
    let play = moment.play;
    match moment.action {
        Action::Snap(..) if play.interception || play.fumble_lost => Some(Timed::Turnover),
        Action::Punt => Some(Timed::Punt),
        Action::FieldGoal => Some(Timed::FieldGoal),
        Action::Kickoff if moment.mentions("onside") => Some(Timed::OnsideKick),
        Action::Kickoff => {
            let is_returned =
                matches!(moment.takeover(0), Some(Takeover::At(_) | Takeover::Touchdown));
            let is_dead = play.kickoff_out_of_bounds || play.kickoff_fair_catch;
            (is_returned && !is_dead).then_some(Timed::KickReturn)
        }
        Action::NoPlay if moment.foul_timing() != FoulTiming::BeforeSnap => Some(Timed::Nullified),
        _ => None,
    }
}

/// How long a play took, where the clock surely stopped as it ended.
fn length(moment: &Moment) -> Option<i16> {
    let (play, state) = (moment.play, &moment.state);
    let next = moment.next.filter(|next| next.period == state.period)?;
    let is_late = state.clock_waits_for_snap();
    let has_stopped = match moment.action {
        Action::Snap(SnapKind::Incompletion | SnapKind::Throwaway | SnapKind::Spike, _) => true,
        Action::Snap(..) => {
            let is_defence_saving_time = is_late
                && state.lead() > 0
                && state.closes_game()
                && moment.timeout.is_some_and(|timeout| timeout.side != state.offence);
            let has_left_field = play.touchdown || (play.out_of_bounds && is_late);
            has_left_field || next.offence != state.offence || is_defence_saving_time
        }
        Action::NoPlay => is_late || moment.mentions("incomplete"),
        _ => true,
    };
    has_stopped.then_some(state.clock - next.clock)
}

pub(super) fn add_huddles(timing: &mut Timing, huddles: &[Huddle]) {
    let mut tempo = Distributions::new(Pause::COUNT * cells::HUDDLE.cells());
    let mut rush = Distributions::new(1);
    for huddle in huddles {
        let weight = huddle.after.weight(HUDDLE_HALF_LIFE);
        if let Some((cell, sample)) = huddle.tempo() {
            tempo.add(cell, sample, weight);
        } else if let (Ending::Spike, Motion::Running, Some(seconds @ ..=HUDDLE_SECONDS_MAX)) =
            (huddle.ending, huddle.state.motion, huddle.seconds)
        {
            rush.add(0, Sample::Exactly(seconds as u8), weight);
        }
    }
    let groups = |cell: usize| {
        let (pause, [stage, lead, territory]) =
            (cell % Pause::COUNT, cells::HUDDLE.classes(cell / Pause::COUNT));
        let (era, standing) = (broad_stage(stage), broad_lead(lead));
        [[pause, 0, 0, 0], [pause, era, standing, 0], [pause, stage, standing, territory / 2]]
    };
    timing.huddles.0 = tempo
        .quantiles(groups, |_| PLAY_CLOCK_SECONDS as u8)
        .0
        .into_iter()
        .map(sharpened)
        .collect();
    timing.others.0[Timed::Rush as usize] = rush.quantiles(|_| [], |_| PLAY_SECONDS_MAX as u8).0[0];
}

/// The eight huddles that are spread as `real` ones are once a game has blurred them. Blurring rounds
/// off the play clock's edge and hardly touches the long tail of quick snaps, so one scale will not do.
fn sharpened(real: [u8; 64]) -> [u8; 8] {
    let eighths = |sorted: [f64; 64]| from_fn(|at| sorted[8 * at..][..8].iter().sum::<f64>() / 8.0);
    // The very longest are stoppages that the files do not show.
    let target: [f64; 8] = eighths(real.map(|seconds| f64::from(seconds.min(real[61]))));
    let mut huddles = target;
    for _ in 0..SHARPENING_ROUNDS {
        let mut blurred: [f64; 64] = from_fn(|at| {
            let (seconds, by_pace) = (huddles[at / 8], huddles[at / 8] * PACE_DEVIATION);
            seconds + NORMAL[at % 8] * (PLAY_VARIANCE + by_pace * by_pace).sqrt()
        });
        blurred.sort_by(f64::total_cmp);
        let reached = eighths(blurred);
        huddles = from_fn(|at| huddles[at] + target[at] - reached[at]);
    }
    // Each rounding is carried to the next, so that the mean holds.
    let mut carried = 0.0;
    let mut rounded = huddles.map(|seconds| {
        let exact = seconds + carried;
        carried = exact - exact.round();
        exact.round() as u8
    });
    rounded.sort_unstable();
    rounded
}

impl Huddle<'_> {
    /// The seconds by which it was shorter than the table's, weighed by the table's length.
    pub(crate) fn time_saved(&self, timing: &Timing) -> Option<Mean> {
        let (cell, Sample::Exactly(seconds)) = self.tempo()? else { return None };
        let usual = timing.huddles.0[cell].iter().map(|&it| (it, 1.0)).collect::<Mean>().get();
        Some(Mean { sum: usual - f64::from(seconds), weight: usual })
    }

    /// Its cell in the tempo table and its length, if the offence set the pace.
    fn tempo(&self) -> Option<(usize, Sample)> {
        if matches!(self.state.motion, Motion::Stopped | Motion::Draining) {
            return None;
        }
        let seconds = self.seconds.filter(|&seconds| seconds <= HUDDLE_SECONDS_MAX)? as u8;
        let sample = match self.ending {
            Ending::Snap | Ending::OtherTimeout(_) => Sample::Exactly(seconds),
            Ending::CutShort => Sample::AtLeast(seconds),
            Ending::Spike | Ending::SavingTimeout(_) => return None,
        };
        Some((Pause::COUNT * self.state.huddle_cell() + self.state.pause() as usize, sample))
    }
}
