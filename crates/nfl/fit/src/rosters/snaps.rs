//! Snap counts, matched to the ids that every other file goes by.

use std::collections::BTreeMap;

use worldfan_league::Team;
use worldfan_nflverse::SnapCount;

use crate::history::History;
use crate::statistics::ratio;

/// The players on the field who are not linemen.
const BALL_HANDLERS: f64 = 6.0;

/// Tells `record` each player's share of his team's snaps in each game since `first_season`. Rosters
/// are the only link between the two kinds of id, and names stand in where they lack it.
pub(super) fn credit<'a>(
    history: &'a History,
    first_season: u16,
    mut record: impl FnMut((u16, u8, Team), &'a str, f64),
) {
    let (mut by_id, mut listed) = (BTreeMap::new(), BTreeMap::new());
    for entry in history.rosters.iter().filter(|it| it.season >= first_season) {
        let (Some(id), Some(_)) = (entry.gsis_id.as_deref(), entry.position) else { continue };
        by_id.extend(entry.pfr_id.as_deref().map(|pfr_id| (pfr_id, id)));
        listed
            .extend(entry.full_name.as_deref().map(|name| ((entry.season, entry.team, id), name)));
    }
    let by_name: BTreeMap<_, _> = (listed.into_iter())
        .map(|((season, team, id), name)| ((season, team, letters(name)), id))
        .collect();
    let game = |count: &SnapCount| (count.season, count.week, count.team);
    let sides = history.snap_counts.chunk_by(|left, right| game(left) == game(right));
    for side in sides.filter(|side| side[0].season >= first_season) {
        let side = side.iter().filter(|count| count.position.is_some());
        let snaps =
            side.clone().filter_map(|count| count.offense_snaps).map(f64::from).sum::<f64>();
        for count in side {
            let named =
                || by_name.get(&(count.season, count.team, letters(count.player.as_deref()?)));
            let id = count.pfr_player_id.as_deref().and_then(|id| by_id.get(id)).or_else(named);
            if let (Some(id), Some(own)) = (id, count.offense_snaps) {
                record(game(count), id, ratio(own.into(), snaps / BALL_HANDLERS).min(1.0));
            }
        }
    }
}

/// A name without its case, punctuation and suffix.
pub(crate) fn letters(name: &str) -> String {
    let is_suffix = |word: &&str| ["Jr", "Sr", "II", "III", "IV", "V"].contains(word);
    let words = name.split([' ', '.', ',']).filter(|word| !is_suffix(word));
    words
        .flat_map(str::chars)
        .filter(|it| it.is_alphabetic())
        .flat_map(char::to_lowercase)
        .collect()
}
