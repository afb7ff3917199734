//! Real and simulated drives as rows of features, counted by the same code.
//!
//! A drive runs from its first snap that counted to its last. The files put a foul on its play's
//! row and the model logs it apart, so only the fouls between those two snaps are the drive's.

use worldfan_core::{Model, RowBuffer, WorldRange, play};
use worldfan_football::{Event, EventKind, Matchup, Side};
use worldfan_nflverse::{Game, KickResult, Play, PlayType};

use super::validation::Rows;
use super::{half_points, side};
use crate::backtest::trial::Trial;

/// A down that counted.
#[derive(Clone, Copy)]
struct Snap {
    kind: EventKind,
    offence: Side,
    period: i32,
    clock_seconds: i32,
    down: i32,
    distance: i32,
    yards_to_goal: i32,
    lead: i32,
    /// What it scored for the offence, or below zero for the defence.
    points: i32,
    /// Accepted fouls since the snap before, that snap's own included.
    fouls_before: i32,
    follows_kickoff: bool,
}

struct Drive<'a> {
    snaps: &'a [Snap],
    first: Snap,
    last: Snap,
    /// The half's next snap.
    next: Option<Snap>,
    /// The closing spread, as the offence's margin, and the closing total, in half points.
    lines: [i32; 2],
}

/// A name, and its value for a drive.
type Feature = (&'static str, fn(&Drive) -> i32);

const FEATURES: [Feature; 26] = [
    ("spread_line", |drive| drive.lines[0]),
    ("total_line", |drive| drive.lines[1]),
    ("period", |drive| drive.first.period),
    ("clock_seconds", |drive| drive.first.clock_seconds),
    ("lead", |drive| drive.first.lead),
    ("follows_kickoff", |drive| drive.first.follows_kickoff.into()),
    ("start_yards_to_goal", |drive| drive.first.yards_to_goal),
    ("plays", |drive| drive.snaps.len() as i32),
    ("runs", |drive| drive.count(EventKind::Run)),
    ("passes", |drive| drive.count(EventKind::Pass)),
    ("kneels", |drive| drive.count(EventKind::Kneel)),
    ("spikes", |drive| drive.count(EventKind::Spike)),
    ("first_downs", |drive| drive.snaps[1..].iter().filter(|it| it.down == 1).count() as i32),
    ("third_downs", |drive| drive.snaps.iter().filter(|it| it.down == 3).count() as i32),
    ("penalties", |drive| drive.snaps[1..].iter().map(|it| it.fouls_before).sum()),
    ("net_yards", |drive| drive.first.yards_to_goal - drive.end_yards_to_goal()),
    ("seconds", |drive| drive.seconds()),
    ("seconds_per_play", |drive| drive.seconds() / (drive.snaps.len() as i32 - 1).max(1)),
    ("last_down", |drive| drive.last.down),
    ("last_distance", |drive| drive.last.distance),
    ("last_yards_to_goal", |drive| drive.last.yards_to_goal),
    ("punts", |drive| drive.count(EventKind::Punt)),
    ("field_goal_attempts", |drive| drive.count(EventKind::FieldGoal)),
    ("points", |drive| drive.last.points),
    ("ends_half", |drive| drive.next.is_none().into()),
    ("next_yards_to_goal", |drive| drive.next.map_or(0, |next| next.yards_to_goal)),
];

const TOUCHDOWN_POINTS: i32 = 6;
const QUARTER_SECONDS: i32 = 900;

impl Drive<'_> {
    fn count(&self, kind: EventKind) -> i32 {
        self.snaps.iter().filter(|snap| snap.kind == kind).count() as i32
    }

    fn end_yards_to_goal(&self) -> i32 {
        if self.last.points == TOUCHDOWN_POINTS { 0 } else { self.last.yards_to_goal }
    }

    fn seconds(&self) -> i32 {
        let periods = self.last.period - self.first.period;
        periods * QUARTER_SECONDS + self.first.clock_seconds - self.last.clock_seconds
    }
}

/// Each feature's name.
pub(super) fn names() -> Vec<&'static str> {
    FEATURES.iter().map(|feature| feature.0).collect()
}

/// The drives of the real game, and of the first `worlds` worlds of its matchup.
pub(super) fn rows(
    trial: &Trial,
    (game, plays): (&Game, &[Play]),
    matchup: &Matchup,
    worlds: u64,
) -> Rows {
    let lines = half_points(game);
    let mut rows = Rows { real: features(&real_snaps(plays), lines), simulated: Vec::new() };
    let (mut context, mut log) =
        (matchup.new_context(), RowBuffer::with_capacity(Matchup::EVENTS_MAX));
    for world in WorldRange::first(worlds).iter() {
        log.clear();
        let seed = trial.seed.matchup(matchup.matchup_id()).world(world);
        play(matchup, &mut context, seed, &mut log);
        rows.simulated.extend(features(&simulated_snaps(log.rows()), lines));
    }
    rows
}

/// A row for each drive of one game.
fn features(snaps: &[Snap], [spread, total]: [i32; 2]) -> Vec<Vec<i32>> {
    let is_same_drive = |snap: &Snap, next: &Snap| {
        let is_kick = matches!(snap.kind, EventKind::Punt | EventKind::FieldGoal);
        !is_kick && !next.follows_kickoff && next.offence == snap.offence
    };
    let mut rows = Vec::new();
    for half in snaps.chunk_by(|left, right| (left.period + 1) / 2 == (right.period + 1) / 2) {
        let mut drives = half.chunk_by(is_same_drive).peekable();
        while let Some(snaps) = drives.next() {
            let (first, last) = (snaps[0], snaps[snaps.len() - 1]);
            let lines = [if first.offence == Side::Home { spread } else { -spread }, total];
            let drive = Drive { snaps, first, last, next: drives.peek().map(|it| it[0]), lines };
            rows.push(FEATURES.iter().map(|feature| feature.1(&drive)).collect());
        }
    }
    rows
}

fn real_snaps(plays: &[Play]) -> Vec<Snap> {
    let (mut snaps, mut fouls_before, mut follows_kickoff) = (Vec::new(), 0, false);
    for play in plays {
        if let Some(snap) = real_snap(play) {
            snaps.push(Snap { fouls_before, follows_kickoff, ..snap });
            (fouls_before, follows_kickoff) = (0, false);
        }
        fouls_before += i32::from(play.penalty);
        follows_kickoff |= play.play_type == PlayType::Kickoff;
    }
    snaps
}

fn real_snap(play: &Play) -> Option<Snap> {
    let kind = match play.play_type {
        // The model logs grounding as a foul alone.
        _ if play.penalty_type.as_deref() == Some("Intentional Grounding") => return None,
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
    Some(Snap {
        kind,
        offence: side(play, play.posteam)?,
        period: play.qtr,
        clock_seconds: play.quarter_seconds_remaining?,
        down: play.down?,
        distance: play.ydstogo?,
        yards_to_goal: play.yardline_100?,
        lead: play.posteam_score? - play.defteam_score?,
        points,
        fouls_before: 0,
        follows_kickoff: false,
    })
}

fn simulated_snaps(events: &[Event]) -> Vec<Snap> {
    use EventKind::{FieldGoal, Kickoff, Kneel, Pass, Penalty, Punt, Run, Spike};
    let (mut snaps, mut fouls_before, mut follows_kickoff) = (Vec::new(), 0, false);
    let mut home_lead = 0;
    for event in events {
        let (kind, offence) = (event.kind(), event.offence());
        let sign = if offence == Side::Home { 1 } else { -1 };
        let lead = sign * home_lead;
        home_lead = event.score_after(Side::Home) - event.score_after(Side::Away);
        if let Run | Pass | Kneel | Spike | Punt | FieldGoal = kind
            && let Some((down, distance)) = event.down_and_distance()
        {
            snaps.push(Snap {
                kind,
                offence,
                period: event.period(),
                clock_seconds: event.clock_seconds(),
                down,
                distance,
                yards_to_goal: event.yards_to_goal(),
                lead,
                points: sign * home_lead - lead,
                fouls_before,
                follows_kickoff,
            });
            (fouls_before, follows_kickoff) = (0, false);
        }
        fouls_before += i32::from(kind == Penalty);
        follows_kickoff |= kind == Kickoff;
    }
    snaps
}
