//! Real and simulated drives as rows of features, counted by the same code.
//!
//! A drive runs from its first snap that counted to its last. The files put a foul on its play's
//! row and the model logs it apart, so only the fouls between those two snaps are the drive's.

use worldfan_football::{EventKind, Matchup};
use worldfan_league::field::QUARTER_SECONDS;
use worldfan_nflverse::{Game, Play};

use super::validation::Rows;
use crate::downs::{Down, TOUCHDOWN_POINTS, real_downs_where, simulate_downs};
use crate::trial::{Trial, half_points};

struct Drive<'a> {
    snaps: &'a [Down],
    first: Down,
    last: Down,
    /// The half's next snap.
    next: Option<Down>,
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

impl Drive<'_> {
    fn count(&self, kind: EventKind) -> i32 {
        self.snaps.iter().filter(|snap| snap.kind == kind).count() as i32
    }

    fn end_yards_to_goal(&self) -> i32 {
        if self.last.points == TOUCHDOWN_POINTS { 0 } else { self.last.yards_to_goal }
    }

    fn seconds(&self) -> i32 {
        let periods = self.last.period - self.first.period;
        periods * i32::from(QUARTER_SECONDS) + self.first.clock_seconds - self.last.clock_seconds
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
    let (real, mut simulated) =
        (features(&real_downs_where(plays, is_comparable), lines), Vec::new());
    simulate_downs(trial, matchup, worlds, &mut |downs| simulated.extend(features(downs, lines)));
    Rows { real, simulated }
}

/// A row for each drive of one game.
fn features(snaps: &[Down], [spread, total]: [i32; 2]) -> Vec<Vec<i32>> {
    let is_same_drive = |snap: &Down, next: &Down| {
        let is_kick = matches!(snap.kind, EventKind::Punt | EventKind::FieldGoal);
        !is_kick && !next.follows_kickoff && next.offence == snap.offence
    };
    let mut rows = Vec::new();
    for half in snaps.chunk_by(|left, right| (left.period + 1) / 2 == (right.period + 1) / 2) {
        let mut drives = half.chunk_by(is_same_drive).peekable();
        while let Some(snaps) = drives.next() {
            let (first, last) = (snaps[0], snaps[snaps.len() - 1]);
            let lines = [first.offence.of([-spread, spread]), total];
            let drive = Drive { snaps, first, last, next: drives.peek().map(|it| it[0]), lines };
            rows.push(FEATURES.iter().map(|feature| feature.1(&drive)).collect());
        }
    }
    rows
}

/// The model logs grounding as a foul alone, and a drive's features need the clock and the score.
fn is_comparable(play: &Play) -> bool {
    let numbers = [play.quarter_seconds_remaining, play.posteam_score, play.defteam_score];
    play.penalty_type.as_deref() != Some("Intentional Grounding") && !numbers.contains(&None)
}
