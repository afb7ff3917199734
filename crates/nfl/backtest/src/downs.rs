//! Real and simulated downs in one form, so that the same code counts both.

use worldfan_core::{Model, RowBuffer, WorldRange, play};
use worldfan_football::{Event, EventKind, Matchup, Side};
use worldfan_nflverse::{KickResult, Play, PlayType};

use crate::plays::{gain, holder};
use crate::trial::Trial;

pub(crate) const TOUCHDOWN_POINTS: i32 = 6;

/// A down that counted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Down {
    pub(crate) kind: EventKind,
    pub(crate) offence: Side,
    pub(crate) period: i32,
    pub(crate) clock_seconds: i32,
    pub(crate) down: i32,
    pub(crate) distance: i32,
    pub(crate) yards_to_goal: i32,
    pub(crate) lead: i32,
    /// What it scored for the offence, or below zero for the defence.
    pub(crate) points: i32,
    /// Whether it reached the line to gain and kept the ball.
    pub(crate) converts: bool,
    /// Accepted fouls since the down before, that down's own included.
    pub(crate) fouls_before: i32,
    pub(crate) follows_kickoff: bool,
}

impl Down {
    /// Whether the offence scored a touchdown or a field goal.
    pub(crate) fn scores(&self) -> bool {
        self.points >= 3
    }
}

/// One real game's downs.
pub(crate) fn real_downs(plays: &[Play]) -> Vec<Down> {
    real_downs_where(plays, |_| true)
}

/// Those of one real game's downs that `counts` holds for. The others still add their fouls.
pub(crate) fn real_downs_where(plays: &[Play], counts: fn(&Play) -> bool) -> Vec<Down> {
    let (mut downs, mut fouls_before, mut follows_kickoff) = (Vec::new(), 0, false);
    for play in plays {
        if let Some(down) = real_down(play).filter(|_| counts(play)) {
            downs.push(Down { fouls_before, follows_kickoff, ..down });
            (fouls_before, follows_kickoff) = (0, false);
        }
        fouls_before += i32::from(play.penalty);
        follows_kickoff |= play.play_type == PlayType::Kickoff;
    }
    downs
}

fn real_down(play: &Play) -> Option<Down> {
    let kind = match play.play_type {
        PlayType::Run => EventKind::Run,
        PlayType::Pass => EventKind::Pass,
        PlayType::QbKneel => EventKind::Kneel,
        PlayType::QbSpike => EventKind::Spike,
        PlayType::Punt => EventKind::Punt,
        PlayType::FieldGoal => EventKind::FieldGoal,
        _ => return None,
    };
    let points = match play.td_team.filter(|_| play.touchdown) {
        Some(team) if Some(team) == play.posteam => TOUCHDOWN_POINTS,
        Some(_) => -TOUCHDOWN_POINTS,
        None if play.safety => -2,
        None => 3 * i32::from(play.kick_result == Some(KickResult::Good)),
    };
    let (distance, is_lost) = (play.ydstogo?, play.interception || play.fumble_lost);
    Some(Down {
        kind,
        offence: holder(play)?,
        period: play.qtr,
        clock_seconds: play.quarter_seconds_remaining.unwrap_or(0),
        down: play.down?,
        distance,
        yards_to_goal: play.yardline_100?,
        lead: play.posteam_score.unwrap_or(0) - play.defteam_score.unwrap_or(0),
        points,
        converts: points == TOUCHDOWN_POINTS || (gain(play) >= distance && !is_lost),
        fouls_before: 0,
        follows_kickoff: false,
    })
}

/// Shows `visit` the downs of each of the first `worlds` worlds.
pub(crate) fn simulate_downs(
    trial: &Trial,
    matchup: &Matchup,
    worlds: u64,
    visit: &mut dyn FnMut(&[Down]),
) {
    let (mut game, mut log) =
        (matchup.new_context(), RowBuffer::with_capacity(Matchup::EVENTS_MAX));
    let seed = trial.seed.matchup(matchup.matchup_id());
    for world in WorldRange::first(worlds).iter() {
        log.clear();
        play(matchup, &mut game, seed.world(world), &mut log);
        visit(&simulated_downs(log.rows()));
    }
}

fn simulated_downs(events: &[Event]) -> Vec<Down> {
    use EventKind::{FieldGoal, Kickoff, Kneel, Pass, Penalty, Punt, Run, Spike};
    let (mut downs, mut home_lead) = (Vec::with_capacity(events.len()), 0);
    let (mut fouls_before, mut follows_kickoff) = (0, false);
    for (index, event) in events.iter().enumerate() {
        let (kind, offence) = (event.kind(), event.offence());
        let sign = offence.of([-1, 1]);
        let lead = sign * home_lead;
        home_lead = event.score_after(Side::Home) - event.score_after(Side::Away);
        if let Run | Pass | Kneel | Spike | Punt | FieldGoal = kind
            && let Some((down, distance)) = event.down_and_distance()
        {
            let points = sign * home_lead - lead;
            let has_first_down = events.get(index + 1).is_some_and(|next| {
                next.offence() == offence && matches!(next.down_and_distance(), Some((1, _)))
            });
            downs.push(Down {
                kind,
                offence,
                period: event.period(),
                clock_seconds: event.clock_seconds(),
                down,
                distance,
                yards_to_goal: event.yards_to_goal(),
                lead,
                points,
                converts: points >= 3 || has_first_down,
                fouls_before,
                follows_kickoff,
            });
            (fouls_before, follows_kickoff) = (0, false);
        }
        fouls_before += i32::from(kind == Penalty);
        follows_kickoff |= kind == Kickoff;
    }
    downs
}

/// How a drive can end.
pub(crate) const DRIVE_ENDINGS: [&str; 7] = [
    "Touchdown",
    "Field goal",
    "Missed field goal",
    "Punt",
    "Lost on fourth down",
    "Turnover or safety before it",
    "End of a half or the game",
];

/// How many of one game's drives ended in each of [`DRIVE_ENDINGS`].
pub(crate) fn drive_endings(downs: &[Down]) -> [u64; DRIVE_ENDINGS.len()] {
    let half = |down: &Down| (down.period + 1) / 2;
    let mut counts = [0; DRIVE_ENDINGS.len()];
    for (index, down) in downs.iter().enumerate() {
        let next = downs.get(index + 1).filter(|next| half(next) == half(down));
        let ending = match down.kind {
            EventKind::FieldGoal => 2 - usize::from(down.scores()),
            EventKind::Punt => 3,
            _ if down.scores() => 0,
            _ if next.is_some_and(|next| next.offence == down.offence) => continue,
            _ if down.down == 4 && !down.converts => 4,
            _ if next.is_some() => 5,
            _ => 6,
        };
        counts[ending] += 1;
    }
    counts
}
