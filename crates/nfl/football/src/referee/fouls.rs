//! Enforcing penalties, and the choice of the side that was fouled.

use worldfan_league::tables::{FoulTiming, SnapKind, Takeover};

use super::{Observer, Referee};
use crate::log::Entry;
use crate::outcome::{Kind, Outcome};
use crate::play::{Flag, Play, Snap, TryResult};
use crate::rules::RUNOFF_SECONDS;
use crate::state::{Motion, Phase, State};

/// A defence would rather have a loss of this much, and the down, than a penalty.
const DECLINING_LOSS: i16 = 4;

/// What becomes of a play that had a foul on it.
enum Enforcement {
    Declined,
    /// The play is wiped out.
    FromPreviousSpot,
    /// The snap's yards count, and its down does not.
    FromEndOfRun(Snap),
    /// The play stands in full.
    AddedOn,
}

impl<O: Observer> Referee<'_, O> {
    /// Applies a play and its foul, as the side that was fouled would have them.
    pub(crate) fn play_with_foul(&mut self, play: Play, seconds: i16, mut flag: Flag) {
        match enforcement(self.state, play, flag) {
            Enforcement::Declined => self.play(play, seconds),
            Enforcement::FromPreviousSpot => {
                flag.foul.leaves_clock_running =
                    matches!(play, Play::Snap(snap) if snap.kind as u8 <= SnapKind::Sack as u8);
                self.play(Play::Penalty(flag.timed(FoulTiming::Live)), seconds);
            }
            Enforcement::FromEndOfRun(snap) => {
                self.record(Play::Snap(snap), |referee| referee.carry(snap, seconds));
                self.play(Play::Penalty(flag), 0);
            }
            Enforcement::AddedOn => {
                self.play(play, seconds);
                self.add_on(flag);
            }
        }
    }

    /// A snap that stops short of the line to gain, and whose down will be played again.
    fn carry(&mut self, snap: Snap, seconds: i16) {
        let before = self.begin(seconds);
        self.write(Entry::of(&before, snap.outcome(), self.player).without_down());
        self.state.down = 1;
        self.state.apply(snap.outcome());
        self.state.down = before.down;
    }

    /// A foul after a score is enforced on the try or the kickoff, and one after a half's last play
    /// not at all.
    pub(crate) fn add_on(&mut self, flag: Flag) {
        let is_over =
            self.state.phase == Phase::Final || (self.state.closes_half() && self.state.clock == 0);
        if !is_over && !self.is_overtime_decided() {
            self.play(Play::Penalty(flag.timed(FoulTiming::AfterPlay)), 0);
        }
    }

    pub(super) fn penalty(&mut self, flag: Flag, seconds: i16) {
        let (before, timing) = (*self.state, flag.foul.timing);
        let outcome = outcome(flag, &before, seconds);
        // A foul by a team that has just given up the ball moves a new series, and earns nothing.
        let is_earned = before.is_down() && flag.foul.is_on_defence && outcome.converts(&before);
        self.write(Entry::of(&before, outcome, self.player).converted(is_earned));
        if !before.is_down() {
            // A try or kickoff is played from the new spot; there are no downs to keep.
            self.state.yards_to_goal -= outcome.yards;
        } else if timing == FoulTiming::Grounding {
            self.grounding(outcome);
        } else {
            self.state.apply(outcome);
            // Where the play began a new series, the chains are set after the walk-off.
            self.state.first_down(timing == FoulTiming::AfterPlay && before.down == 1);
            self.set_clock_after(&before, flag);
        }
    }

    fn grounding(&mut self, Outcome { yards, seconds, .. }: Outcome) {
        let before = self.begin(seconds);
        self.write(Entry::of(&before, Outcome::new(Kind::THROWAWAY, 0, 0), self.player));
        self.advance(Outcome::new(Kind::THROWAWAY, yards, 0));
        if self.state.is_down() && self.state.offence == before.offence {
            self.run_off();
        }
    }

    /// A foul as a period ends may bring a runoff, or an untimed down.
    fn set_clock_after(&mut self, before: &State, flag: Flag) {
        let (state, is_on_offence) = (&mut *self.state, flag.offender == before.offence);
        match flag.foul.timing {
            FoulTiming::BeforeSnap if is_on_offence && before.motion != Motion::Stopped => {
                self.run_off()
            }
            FoulTiming::BeforeSnap | FoulTiming::AfterPlay => {}
            _ if state.clock == 0 => {
                // The extra down is the offence's choice, and one that has won does not take it.
                let has_won = state.closes_game() && state.lead() > 0;
                state.next_stop = -i16::from(!is_on_offence && !has_won);
            }
            _ => {}
        }
    }

    /// The ten seconds that an offence loses for stopping the clock with a foul.
    fn run_off(&mut self) {
        let state = &mut *self.state;
        let is_after_warning = state.closes_half() && state.next_stop == 0;
        let is_in_window = (1..=state.rules.runoff_window_seconds()).contains(&state.clock);
        // A defence that trails wants the time left on the clock, and refuses the runoff.
        let is_refused = state.closes_game() && state.lead() > 0;
        if is_after_warning && is_in_window && !is_refused {
            let has_timeout = state.offence.of(state.timeouts) > 0;
            state.timeout(has_timeout, state.offence);
            state.run_clock(if has_timeout { 0 } else { RUNOFF_SECONDS });
        }
    }
}

fn enforcement(state: &State, play: Play, flag: Flag) -> Enforcement {
    use Enforcement::*;
    let is_on_offence = flag.offender == state.offence;
    match play {
        _ if flag.foul.timing == FoulTiming::AfterPlay => AddedOn,
        Play::Punt(_) => AddedOn,
        Play::Snap(snap) if is_on_offence => chosen_by_defence(state, snap),
        Play::Snap(snap) if snap.gain >= state.distance => AddedOn,
        Play::Snap(snap) if snap.gain > 0 => FromEndOfRun(snap),
        Play::Fumble(snap, Takeover::Retained(roll)) if is_on_offence => {
            let gain = snap.gain + roll;
            match chosen_by_defence(state, Snap { gain, ..snap }) {
                Declined => Declined,
                _ => FromPreviousSpot,
            }
        }
        _ => {
            let is_good = matches!(
                play,
                Play::FieldGoal { is_good: true }
                    | Play::ExtraPoint(TryResult::Good)
                    | Play::TwoPoint(_, TryResult::Good)
            );
            // Whoever the play went against takes the penalty in its place.
            if is_good == is_on_offence { FromPreviousSpot } else { Declined }
        }
    }
}

/// What a defence makes of the offence's foul on a snap.
fn chosen_by_defence(state: &State, snap: Snap) -> Enforcement {
    let is_stopped = state.down >= 3 && snap.gain < state.distance;
    let is_safety = state.yards_to_goal - snap.gain >= 100;
    // A runner is credited only as far as the foul, which is taken to be short of the line to gain.
    let gain = snap.gain.min(state.distance - 1);
    if is_stopped || is_safety || snap.gain <= -DECLINING_LOSS {
        Enforcement::Declined
    } else if gain > 0 {
        Enforcement::FromEndOfRun(Snap { gain, ..snap })
    } else {
        Enforcement::FromPreviousSpot
    }
}

fn outcome(Flag { foul, offender, .. }: Flag, state: &State, seconds: i16) -> Outcome {
    let (is_on_defence, full) = (offender != state.offence, i16::from(foul.yards));
    let kind = match foul.timing {
        FoulTiming::BeforeSnap => Kind::FOUL_BEFORE_SNAP,
        FoulTiming::AtSpot => Kind::SPOT_FOUL,
        _ => Kind::FOUL,
    };
    let was_running = state.motion != Motion::Stopped;
    let runs = if foul.timing.has_play() { was_running } else { foul.leaves_clock_running };
    let outcome = Outcome {
        is_on_defence,
        gives_first_down: is_on_defence && foul.gives_first_down,
        leaves_clock_running: runs,
        ..Outcome::new(kind, full, seconds)
    };
    if foul.timing == FoulTiming::Grounding && state.is_down() {
        // It is enforced where the passer stood, which may be his end zone.
        return Outcome { yards: -full.min(100 - state.yards_to_goal), ..outcome };
    }
    outcome.within_field(state)
}

/// How far a foul moves the ball.
pub(crate) fn penalty_yards(flag: Flag, state: &State) -> i16 {
    outcome(flag, state, 0).yards.abs()
}
