//! How players' statistics vary.

use std::collections::BTreeMap;

use worldfan_core::Table;

use super::Counts;
use super::survey::{Answers, Survey, label};
use crate::{FootballRun, OpenError, RosterPlayer};

/// One statistic of one player: in a game, or over a season's simulated regular-season games.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerOutlook {
    /// Who he is.
    pub player: RosterPlayer,
    /// His worlds by value.
    pub counts: Counts,
    /// The worlds in which he had some, and nobody in the game or the league had more.
    pub leads: u64,
}

impl PlayerOutlook {
    /// For each statistic, which is the sum of some stored columns, every player of a game or a
    /// season. A season that was stored without its players has none.
    pub fn read<const N: usize>(
        run: &FootballRun,
        matchup: &str,
        statistics: [&[&str]; N],
    ) -> Result<[Vec<Self>; N], OpenError> {
        let name = if run.is_season() { "totals" } else { "players" };
        let table = run.stored().layout(matchup)?.table(name);
        let players = table.map(|table| players(run, table)).transpose()?.unwrap_or_default();
        if players.is_empty() {
            return Ok(statistics.map(|_| Vec::new()));
        }
        let mut survey = Survey::new(run.stored(), matchup, name);
        for columns in statistics {
            (0..players.len()).try_for_each(|row| survey.ask(row, columns).map(drop))?;
        }
        let (counts, leads) = survey.run(|leads: &mut Vec<u64>, answers| {
            leads.resize(answers.len(), 0);
            let groups = leads.chunks_mut(players.len()).zip(answers.chunks(players.len()));
            groups.for_each(|(leads, answers)| count_leads(leads, answers));
        })?;
        let mut answers = counts.into_iter().enumerate();
        let outlook = |(&player, (question, counts)): (&&RosterPlayer, (usize, Counts))| Self {
            player: player.clone(),
            counts,
            leads: leads.iter().filter_map(|worker| worker.get(question)).sum(),
        };
        Ok(statistics.map(|_| players.iter().zip(&mut answers).map(outlook).collect()))
    }
}

/// Who each row is.
fn players<'a>(run: &'a FootballRun, table: &Table) -> Result<Vec<&'a RosterPlayer>, OpenError> {
    let roster = run.roster().iter().map(|it| ((it.team.code(), it.player_id.as_str()), it));
    let roster: BTreeMap<_, _> = roster.collect();
    let find = |(team, id): (&String, &String)| {
        roster.get(&(team.as_str(), id.as_str())).copied().ok_or_else(|| OpenError::Roster {
            path: "roster.csv".into(),
            cause: format!("it lacks player {id:?} of {team}, whom the run has"),
        })
    };
    label(table, "team").iter().zip(label(table, "player_id")).map(find).collect()
}

fn count_leads(leads: &mut [u64], players: &Answers) {
    let mut best = vec![1; players[0].len()];
    for values in players {
        best.iter_mut().zip(values).for_each(|(best, &value)| *best = value.max(*best));
    }
    for (leads, values) in leads.iter_mut().zip(players) {
        *leads += values.iter().zip(&best).filter(|(value, best)| value == best).count() as u64;
    }
}
