//! A row of the output for each lineup of a file.

use std::collections::BTreeSet;
use std::path::Path;

use worldfan_analysis::fantasy::Lineup;
use worldfan_nflverse::LineupRow;

use super::entries::{Entries, Subject};
use super::finder::{Candidate, Finder};
use super::offers::Offers;
use super::players::{Players, Status};
use crate::error::{InputError, refusal};
use crate::words::{file_name, some_of};

impl Entries {
    pub(super) fn of_lineups(
        everyone: &Players,
        offers: Option<&Offers>,
        rows: &[LineupRow],
        path: &Path,
        notices: &mut Vec<String>,
    ) -> Result<Self, InputError> {
        let (mut finder, mut entries) = (Finder::new(everyone, offers), Self::default());
        let (file, mut unscored, mut absent) = (file_name(path), Vec::new(), BTreeSet::new());
        for row in rows {
            let players = finder.find_all(row).map_err(|(heading, cause)| {
                refusal(format!("{file}, {}, column {heading}: {cause}", row.line))
            })?;
            let slots = || players.iter().zip(&row.slots).map(|(it, slot)| (it, slot.is_captain()));
            let is_idle = |it: &&Candidate| it.member.is_none_or(|it| it.status != Status::Active);
            let salary: Option<u64> =
                slots().map(|(it, is_captain)| finder.price(it, is_captain)).sum();
            let subject = Subject::Lineup {
                lineup: row.label.clone(),
                players: slots().map(|(it, is_captain)| it.describe(is_captain)).collect(),
                salary: salary.filter(|_| !players.is_empty()),
                not_playing: players.iter().filter(is_idle).map(|it| it.describe(false)).collect(),
            };
            let lineup = slots().try_fold(Lineup::new(), |lineup, (it, is_captain)| {
                if it.is_out { Some(lineup) } else { Some(it.member?.join(lineup, is_captain)) }
            });
            absent.extend(players.iter().filter(|it| it.is_out).map(|it| it.describe(false)));
            match lineup.filter(|_| !players.is_empty() && row.empty_slots == 0) {
                Some(lineup) => entries.add(subject, format!("lineup_{}", row.label), lineup),
                None => {
                    entries.rows.push((subject, None));
                    unscored.push(row.line);
                }
            }
        }
        if !unscored.is_empty() {
            let cause = "lineups with an empty slot, or a player who did not match,";
            let message = format!("{file}: {cause} are not scored: {}", some_of(unscored));
            if entries.lineups.is_empty() {
                return Err(refusal(format!("{message}; that leaves none")));
            }
            notices.push(message);
        }
        if !absent.is_empty() {
            notices.push(format!("{file}: these are out, and score nothing: {}", some_of(absent)));
        }
        Ok(entries)
    }
}
