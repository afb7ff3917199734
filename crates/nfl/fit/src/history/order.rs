//! Undoes what joining and sorting do to a file of plays.

use std::collections::BTreeMap;
use std::path::Path;

use worldfan_nflverse::Play;

use super::weeks::played_in;
use crate::FitError;

/// Real files put a row or two in the wrong period. Starting a game over goes back three.
const PERIODS_BACK_MAX: i32 = 2;

/// Sorts the plays of `file` by week, game and time, and drops repeated rows.
pub(super) fn restore(plays: &mut Vec<Play>, file: &Path) -> Result<(), FitError> {
    sort_by_game(plays);
    let mut are_new = Vec::with_capacity(plays.len());
    for game in plays.chunk_by_mut(|left, right| left.game_id == right.game_id) {
        let periods_back: i32 = game.windows(2).map(|it| (it[0].qtr - it[1].qtr).max(0)).sum();
        if periods_back > PERIODS_BACK_MAX {
            if game.iter().any(|play| play.sequence.is_none()) {
                let (file, game_id) = (file.into(), game[0].game_id.to_string());
                return Err(FitError::PlaysOutOfOrder { file, game_id });
            }
            game.sort_by_key(|play| play.sequence);
        }
        let mut seen = BTreeMap::new();
        // Without a number, two like rows may be two plays.
        are_new.extend(game.iter().map(|play| {
            play.sequence.is_none_or(|sequence| seen.insert(sequence, play) != Some(play))
        }));
    }
    let mut are_new = are_new.into_iter();
    plays.retain(|_| are_new.next() == Some(true));
    Ok(())
}

/// Stable, since a game's rows are in the order of time.
pub(super) fn sort_by_game(plays: &mut [Play]) {
    plays.sort_by(|a, b| (played_in(a), &a.game_id).cmp(&(played_in(b), &b.game_id)));
}
