//! Players' names and positions, from the best file that has them.

use std::collections::BTreeMap;
use std::sync::Arc;

use worldfan_league::Position;
use worldfan_nflverse::{Play, Role};

use super::game_logs::{Family, GameLogs};
use crate::history::History;

pub(super) struct Directory<'a> {
    names: BTreeMap<&'a str, &'a str>,
    /// `None` for a player known to have some other job.
    positions: BTreeMap<&'a str, Option<Position>>,
}

impl<'a> Directory<'a> {
    pub(super) fn new(history: &'a History, logs: &GameLogs<'a>) -> Self {
        let mut positions = BTreeMap::new();
        for entry in &history.depth_charts {
            if let (Some(id), Some(position)) = (&entry.gsis_id, position_of(entry.role)) {
                positions.insert(&**id, Some(position));
            }
        }
        let listed = history.rosters.iter();
        positions.extend(listed.filter_map(|it| Some((it.gsis_id.as_deref()?, it.position))));
        let mut last_targets = BTreeMap::new();
        for play in &logs.plays {
            last_targets.extend(play.receiver_player_id.as_deref().map(|id| (id, *play)));
        }
        for id in logs.players() {
            let shirt = last_targets.get(id).and_then(|play| receiver_shirt(play));
            positions.entry(id).or_insert_with(|| infer_position(id, shirt, logs));
        }
        Self { names: names(history, logs), positions }
    }

    /// His full name, or else the plays' short one, or else his id.
    pub(super) fn name<'s>(&'s self, id: &'s str) -> &'s str {
        self.names.get(id).unwrap_or(&id)
    }

    pub(super) fn position(&self, id: &str) -> Option<Position> {
        self.positions.get(id).copied().flatten()
    }
}

pub(super) fn position_of(role: Role) -> Option<Position> {
    match role {
        Role::Quarterback => Some(Position::Quarterback),
        Role::RunningBack | Role::Fullback => Some(Position::RunningBack),
        Role::WideReceiver => Some(Position::WideReceiver),
        Role::TightEnd => Some(Position::TightEnd),
        Role::Kicker => Some(Position::Kicker),
        _ => None,
    }
}

/// Sources go from worst to best and each from old to new, so the last name seen wins.
fn names<'a>(history: &'a History, logs: &GameLogs<'a>) -> BTreeMap<&'a str, &'a str> {
    fn pair<'a>(id: &'a Option<Arc<str>>, name: &'a Option<Arc<str>>) -> Option<[&'a str; 2]> {
        Some([id.as_deref()?, name.as_deref()?])
    }
    let in_plays = logs.plays.iter().flat_map(|play| {
        [
            pair(&play.passer_player_id, &play.passer_player_name),
            pair(&play.rusher_player_id, &play.rusher_player_name),
            pair(&play.receiver_player_id, &play.receiver_player_name),
            pair(&play.kicker_player_id, &play.kicker_player_name),
            pair(&play.punt_returner_player_id, &play.punt_returner_player_name),
            pair(&play.kickoff_returner_player_id, &play.kickoff_returner_player_name),
        ]
    });
    let starters = history.games.iter().chain(&history.fixtures).flat_map(|game| {
        [(&game.away_qb_id, &game.away_qb_name), (&game.home_qb_id, &game.home_qb_name)]
            .map(|(id, name)| Some([id.as_deref()?, name.as_deref()?]))
    });
    let all = in_plays
        .chain(starters)
        .chain(history.injuries.iter().map(|it| pair(&it.gsis_id, &it.full_name)))
        .chain(history.depth_charts.iter().map(|it| pair(&it.gsis_id, &it.full_name)))
        .chain(history.rosters.iter().map(|it| pair(&it.gsis_id, &it.full_name)));
    let mut names = BTreeMap::new();
    // Preseason rosters call rookies "Unknown".
    names.extend(all.flatten().filter(|[_, name]| *name != "Unknown").map(|[id, name]| (id, name)));
    names
}

/// The 85 of "pass short left to 85-A.Smith".
fn receiver_shirt(play: &Play) -> Option<u8> {
    let (before, _) =
        play.desc.split_once(&format!("-{}", play.receiver_player_name.as_deref()?))?;
    before.rsplit(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// For a player whom no roster or chart lists, from what he has done.
fn infer_position(id: &str, shirt: Option<u8>, logs: &GameLogs) -> Option<Position> {
    let (mut dropbacks, mut kicks, mut touches) = (0.0, 0.0, [0.0; 3]);
    for (_, line) in logs.career(id) {
        dropbacks += line.dropbacks;
        kicks += line.kicks;
        for family in Family::ALL {
            touches[family as usize] += family.total(&line.touches);
        }
    }
    let [carries, targets, returns] = touches;
    let wears_tight_ends_number = matches!(shirt, Some(40..=99));
    if kicks > dropbacks + carries + targets {
        Some(Position::Kicker)
    } else if dropbacks > carries + targets {
        // Punters throw the odd pass on a fake.
        logs.career(id).any(|(_, line)| line.dropbacks > 2.0).then_some(Position::Quarterback)
    } else if carries + targets == 0.0 {
        None
    } else if 2.0 * carries > targets {
        Some(Position::RunningBack)
    } else if wears_tight_ends_number && 10.0 * (carries + returns) <= targets {
        Some(Position::TightEnd)
    } else {
        Some(Position::WideReceiver)
    }
}
