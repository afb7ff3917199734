//! Real and simulated downs in one form, so that the same code counts both.

use worldfan_core::{Model, RowBuffer, WorldRange, play};
use worldfan_football::{Event, EventKind, Matchup, Side};
use worldfan_nflverse::{KickResult, Play, PlayType};

use super::trial::Trial;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    RunOrPass,
    KneelOrSpike,
    Punt,
    FieldGoal,
}

/// A down that counted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Down {
    pub(super) kind: Kind,
    pub(super) period: i32,
    pub(super) offence: Side,
    pub(super) down: i32,
    pub(super) distance: i32,
    pub(super) yards_to_goal: i32,
    /// Whether the offence scored a touchdown or a field goal.
    pub(super) scores: bool,
    /// Whether it reached the line to gain and kept the ball.
    pub(super) converts: bool,
}

/// One real game's downs.
pub(super) fn real_downs(plays: &[Play]) -> Vec<Down> {
    plays.iter().filter_map(real_down).collect()
}

fn real_down(play: &Play) -> Option<Down> {
    let kind = match play.play_type {
        PlayType::Run | PlayType::Pass => Kind::RunOrPass,
        PlayType::QbKneel | PlayType::QbSpike => Kind::KneelOrSpike,
        PlayType::Punt => Kind::Punt,
        PlayType::FieldGoal => Kind::FieldGoal,
        _ => return None,
    };
    let (team, distance) = (play.posteam?, play.ydstogo?);
    let is_touchdown = play.touchdown && play.td_team == Some(team);
    let is_lost = play.interception || play.fumble_lost;
    Some(Down {
        kind,
        period: play.qtr,
        offence: if team == play.home_team { Side::Home } else { Side::Away },
        down: play.down?,
        distance,
        yards_to_goal: play.yardline_100?,
        scores: is_touchdown || play.kick_result == Some(KickResult::Good),
        converts: is_touchdown || (play.yards_gained.unwrap_or(0) >= distance && !is_lost),
    })
}

/// Shows `visit` the downs of each of the first `worlds` worlds.
pub(super) fn simulate_downs(
    trial: &Trial,
    matchup: &Matchup,
    worlds: u64,
    mut visit: impl FnMut(&[Down]),
) {
    let (mut game, mut log) =
        (matchup.new_context(), RowBuffer::with_capacity(Matchup::EVENTS_MAX));
    let (seed, mut downs) = (trial.seed.matchup(matchup.matchup_id()), Vec::new());
    for world in WorldRange::first(worlds).iter() {
        log.clear();
        play(matchup, &mut game, seed.world(world), &mut log);
        downs.clear();
        downs.extend((1..log.rows().len()).filter_map(|index| simulated_down(log.rows(), index)));
        visit(&downs);
    }
}

/// A game opens with a kickoff, so a down has an event before it.
fn simulated_down(events: &[Event], index: usize) -> Option<Down> {
    let event = &events[index];
    let kind = match event.kind() {
        EventKind::Run | EventKind::Pass => Kind::RunOrPass,
        EventKind::Kneel | EventKind::Spike => Kind::KneelOrSpike,
        EventKind::Punt => Kind::Punt,
        EventKind::FieldGoal => Kind::FieldGoal,
        _ => return None,
    };
    let (offence, (down, distance)) = (event.offence(), event.down_and_distance()?);
    let scores = event.score_after(offence) - events[index - 1].score_after(offence) >= 3;
    let has_first_down = events.get(index + 1).is_some_and(|next| {
        next.offence() == offence && matches!(next.down_and_distance(), Some((1, _)))
    });
    let (period, yards_to_goal) = (event.period(), event.yards_to_goal());
    let converts = scores || has_first_down;
    Some(Down { kind, period, offence, down, distance, yards_to_goal, scores, converts })
}

/// How a drive can end.
pub(super) const DRIVE_ENDINGS: [&str; 7] = [
    "Touchdown",
    "Field goal",
    "Missed field goal",
    "Punt",
    "Lost on fourth down",
    "Turnover or safety before it",
    "End of a half or the game",
];

/// How many of one game's drives ended in each of [`DRIVE_ENDINGS`].
pub(super) fn drive_endings(downs: &[Down]) -> [u64; DRIVE_ENDINGS.len()] {
    let half = |down: &Down| (down.period + 1) / 2;
    let mut counts = [0; DRIVE_ENDINGS.len()];
    for (index, down) in downs.iter().enumerate() {
        let next = downs.get(index + 1).filter(|next| half(next) == half(down));
        let ending = match down.kind {
            Kind::FieldGoal => 2 - usize::from(down.scores),
            Kind::Punt => 3,
            _ if down.scores => 0,
            _ if next.is_some_and(|next| next.offence == down.offence) => continue,
            _ if down.down == 4 && !down.converts => 4,
            _ if next.is_some() => 5,
            _ => 6,
        };
        counts[ending] += 1;
    }
    counts
}
