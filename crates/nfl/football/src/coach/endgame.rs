//! The end of a half, and overtime: killing the clock, saving it, and the last kick.
//!
//! How often coaches do each thing comes from the tables. The conditions here only rule out what
//! no coach would do, where the plays are too few for a table to be sure of it.

use worldfan_league::field::PLAY_CLOCK_SECONDS;
use worldfan_league::tables::classes::Need;

use super::huddle::Wait;
use super::plan::{Plan, may_kick};
use crate::branchless::pick;
use crate::dice::LateDice;
use crate::lookups::Rates;
use crate::outcome::{Kind, Outcome};
use crate::state::{LastPlay, Motion, State};

/// What a team leaves on the clock for a last kick, and the least that a spike needs.
const LAST_SNAP_SECONDS: i16 = 3;
/// How far beyond its longest kick an offence still thinks that one more play can bring points.
const STRIKING_YARDS: i16 = 10;
/// With more than this left, a team in range can run a short play and still get its kick.
const QUICK_PLAY_SECONDS: i16 = 5;
const QUICK_PLAY_YARDS: i16 = 15;
/// With no more than this left, there is no time to be tackled in bounds, line up and spike.
const SIDELINE_ONLY_SECONDS: i16 = 17;
/// With no more than this left, there is no time to kneel and then bring the kicker on.
const KNEEL_AND_KICK_SECONDS: i16 = 20;
/// From this near, a kick to win the game is not worth another play.
const SURE_KICK_SPOT: i16 = 20;
/// From this near, some teams try for a touchdown on the first half's last play.
const GAMBLE_SPOT: i16 = 5;
/// The longest huddle, in a half's last minute, of a team that is still throwing.
const CHASING_SECONDS: i16 = 18;
/// What a team that has given up on scoring adds to a huddle, and how far from goal it does so.
const IDLING_SECONDS: i16 = 12;
const IDLING_SPOT: i16 = 60;
/// What a team that has won leaves on the clock for its last kneel, and the least that it waits.
const LAST_KNEEL_SECONDS: i16 = 34;
const KNEEL_HUDDLE_SECONDS: i16 = 18;

#[inline(always)]
fn is_content_to_kick(state: &State, rates: &Rates) -> bool {
    (state.yards_to_goal <= rates.range_usual) & state.need().is_kick_enough()
}

#[inline(always)]
fn wants_last_snap(state: &State, rates: &Rates) -> bool {
    let need = state.need();
    let is_near = state.yards_to_goal <= rates.range_max + STRIKING_YARDS;
    let may_strike = is_near & ((need == Need::HalfTime) | (need == Need::Tied));
    state.closes_half() & (may_strike | need.is_kick_behind() | (need == Need::Touchdown))
}

/// Whether the offence wants one more snap at most, and can leave no time for a reply.
#[inline(always)]
fn runs_clock_down(state: &State, rates: &Rates) -> bool {
    let (need, is_content) = (state.need(), is_content_to_kick(state, rates));
    let is_sure_win = ((need == Need::Tied) | (need == Need::KickLeads))
        & (state.yards_to_goal <= SURE_KICK_SPOT);
    let is_done = (state.down == 4) & (is_content | (state.lead() >= 0) | (need == Need::HalfTime));
    let is_last_huddle =
        state.closes_half() & (state.clock <= PLAY_CLOCK_SECONDS + LAST_SNAP_SECONDS);
    is_last_huddle & (is_sure_win | is_done)
}

/// Whether the offence is kneeling out a win, and its next kneel need not wait for the play clock.
#[inline(always)]
fn has_kneel_to_spare(state: &State) -> bool {
    let safe_lead = pick(state.defence().of(state.timeouts) == 0, 0, 8);
    let has_won = state.closes_game() & (state.lead() > safe_lead);
    has_won
        & (state.motion == Motion::Draining)
        & (state.down < 4)
        & (state.clock > PLAY_CLOCK_SECONDS)
}

/// A late huddle's length. The table mixes teams that still try to score with those that have given
/// up, and the last play tells them apart.
#[inline(always)]
fn by_intent(state: &State, seconds: i16) -> i16 {
    let (need, has_run) = (state.need(), state.last_play == LastPlay::Run);
    let has_use_for_time = state.is_late()
        & (state.motion == Motion::Running)
        & ((state.period == 2) | (state.lead() < 0));
    let chases = !has_run & (state.down < 4) & (state.distance <= 10);
    let idles = has_run
        & pick(need == Need::HalfTime, state.yards_to_goal > IDLING_SPOT, state.lead() < -8);
    let idling = seconds.max((seconds + IDLING_SECONDS).min(PLAY_CLOCK_SECONDS));
    let meant = pick(chases, seconds.min(CHASING_SECONDS), pick(idles, idling, seconds));
    pick(has_use_for_time & (seconds > 0), meant, seconds)
}

/// Changes the wait's length to suit what a late offence means to do.
#[inline(always)]
pub(crate) fn intend(state: &State, wait: Wait) -> Wait {
    let until_kneel = (state.clock - LAST_KNEEL_SECONDS).max(KNEEL_HUDDLE_SECONDS);
    let (kneeling, usual) = (wait.seconds.min(until_kneel), by_intent(state, wait.seconds));
    Wait { seconds: pick(has_kneel_to_spare(state), kneeling, usual), ..wait }
}

/// Changes the wait where the offence would: to spike the ball, or to have the last snap. Running
/// to the line takes `rush` seconds, and `likes_spike` is the table's verdict.
#[inline(always)]
pub(crate) fn hurry(
    state: &State,
    wait: Wait,
    rates: &Rates,
    likes_spike: bool,
    rush: i16,
) -> Wait {
    let (is_running, spare) =
        (state.is_late() & (state.motion != Motion::Stopped), state.clock - LAST_SNAP_SECONDS);
    // Only the defence's timeout keeps it from that.
    let dawdles =
        is_running & runs_clock_down(state, rates) & !(wait.saves_time & wait.timeouts[1]);
    let is_losing_time = dawdles | (is_running & !wait.saves_time);
    let may_spike = is_losing_time & state.may_spike(state.need());
    let wants_snap = wants_last_snap(state, rates);

    let seconds = pick(may_spike & likes_spike, rush, wait.seconds);
    let seconds =
        pick(dawdles, seconds.max(pick(wants_snap, spare + 1, PLAY_CLOCK_SECONDS)), seconds);
    let is_pressed = is_losing_time & (seconds > spare) & wants_snap;
    // With time in hand it waits for the last moment; without, it runs.
    let seconds = pick(is_pressed, rush.max(spare).min(seconds), seconds);
    let is_rushing = is_pressed | (may_spike & likes_spike);

    let calls_timeout = is_pressed & (state.offence.of(state.timeouts) > 0);
    let spikes = is_rushing & may_spike & !calls_timeout & (seconds <= spare);
    // A team that is content to kick lets the clock run first, so that there is no reply.
    let before_timeout = pick(dawdles | is_content_to_kick(state, rates), spare.max(0), 0);
    Wait {
        seconds: pick(calls_timeout, before_timeout, seconds),
        timeouts: [
            calls_timeout | (wait.timeouts[0] & !is_rushing),
            wait.timeouts[1] & !is_rushing,
        ],
        plan: pick(spikes, Plan::Spike, wait.plan),
        ..wait
    }
}

/// Makes an open plan a kneel or a kick, where a late offence would on any down. `chances` are the
/// tables' for each.
#[inline(always)]
pub(crate) fn late_plan(
    state: &State,
    plan: Plan,
    rates: &Rates,
    chances: [u16; 2],
    dice: LateDice,
) -> Plan {
    let [kick, kneel] = chances;
    let has_begun_kneeling = state.motion == Motion::Draining;
    let kneels = state.may_kneel(state.need()) & (has_begun_kneeling | (dice.kneel < kneel));
    // A kneel keeps the clock running, which must not cost the kick.
    let is_stranded =
        (state.offence.of(state.timeouts) == 0) & (state.clock <= KNEEL_AND_KICK_SECONDS);
    let may_gamble = !state.closes_game() & (state.yards_to_goal <= GAMBLE_SPOT);
    let is_last_snap = state.closes_half() & (state.clock <= LAST_SNAP_SECONDS) & !may_gamble;
    let must_kick = is_content_to_kick(state, rates) & (is_last_snap | (kneels & is_stranded));
    let kicks = must_kick | ((dice.kick < kick) & may_kick(state, rates));

    // A punt on the half's last snap can only go wrong.
    let has_no_punt = (state.clock <= QUICK_PLAY_SECONDS)
        & state.closes_half()
        & (state.yards_to_goal > rates.range_max);

    let snap = pick(kneels, Plan::Kneel, pick(has_no_punt, Plan::RunOrPass, plan));
    let late = pick(kicks, Plan::FieldGoal, snap);
    pick(state.is_down() & state.is_late() & (plan == Plan::Open), late, plan)
}

/// Changes a snap so that an offence in range still gets its kick, and a kneel is no safety.
#[inline(always)]
pub(super) fn save_kick(state: &State, outcome: Outcome, rates: &Rates) -> Outcome {
    let Outcome { kind, yards, seconds, .. } = outcome;
    let wants_kick =
        state.closes_half() & is_content_to_kick(state, rates) & (yards < state.yards_to_goal);
    // With no way to stop the clock it throws only for the sideline or the end zone, and otherwise
    // throws the ball away.
    let would_lose_kick = wants_kick
        & (state.clock <= SIDELINE_ONLY_SECONDS)
        & (state.offence.of(state.timeouts) == 0)
        & (state.down < 4);
    let gives_up = would_lose_kick & kind.is_run_or_catch() & !outcome.is_out_of_bounds;
    let missed = pick(kind == Kind::CATCH, Kind::INCOMPLETION, Kind::THROWAWAY);
    let yards =
        pick(gives_up, 0, pick(kind == Kind::KNEEL, yards.max(state.yards_to_goal - 99), yards));
    // It goes down, or throws it away, in time.
    let is_quick = wants_kick
        & kind.is_snap()
        & (state.clock > QUICK_PLAY_SECONDS)
        & (yards < QUICK_PLAY_YARDS);
    let seconds = pick(is_quick, seconds.min(state.clock - 1), seconds);
    Outcome { kind: pick(gives_up, missed, kind), yards, seconds, ..outcome }
}
