//! How each team's season ends.

use worldfan_league::Team;
use worldfan_run::RunError;

use super::Counts;
use super::query::Query;
use crate::FootballRun;
use crate::tables::{label, texts};

const COLUMNS: [&str; 6] = ["true_wins", "ties", "div_rank", "conf_rank", "draft_rank", "exit"];

/// One team's standing over the worlds of a `season` run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TeamOutlook {
    /// The team.
    pub team: Team,
    /// Its outright wins in the regular season.
    pub wins: Counts,
    /// Its mean wins, with a tie as half.
    pub mean_wins: f64,
    /// Its place in its division, from 1.
    pub division_rank: Counts,
    /// Its place in its conference, from 1. A playoff team's place is its seed.
    pub conference_rank: Counts,
    /// Its pick in the draft before trades, from 1.
    pub pick: Counts,
    /// The worlds in which it made the playoffs.
    pub playoffs: u64,
    /// The worlds in which it reached the Super Bowl.
    pub finals: u64,
    /// The worlds in which it won the Super Bowl.
    pub titles: u64,
}

impl TeamOutlook {
    /// Every team, in the order of their codes. `season` is the run's matchup, such as `2026`.
    pub fn read(run: &FootballRun, season: &str) -> Result<Vec<Self>, RunError> {
        let table = run.stored().layout(season)?.table("standings");
        let codes = table.map_or(&[][..], |table| label(table, "team"));
        let exits = table.map_or(&[][..], |table| texts(table, "exit"));

        let mut query = Query::new(run.stored(), season, "standings");
        for team in Team::all() {
            // The scan refuses a row that is not there.
            let row = codes.iter().position(|code| code == team.code()).unwrap_or(usize::MAX);
            COLUMNS.iter().try_for_each(|&column| query.ask(row, [(1, column)]).map(drop))?;
        }
        let (counts, _) = query.run(|(), _| ())?;
        let outlook = |(team, row): (Team, &[Counts; COLUMNS.len()])| {
            let [wins, ties, division_rank, conference_rank, pick, exit] = row.clone();
            let ending = |codes: &[&str]| {
                exit.count_where(|it| {
                    exits.get(it as usize).is_some_and(|it| codes.contains(&it.as_str()))
                })
            };
            Self {
                team,
                // One division, so that a mean of 8.35 rounds as it does in the season's tables.
                mean_wins: (2 * wins.moment(1) + ties.moment(1)) as f64
                    / (2 * wins.worlds()) as f64,
                wins,
                division_rank,
                conference_rank,
                pick,
                playoffs: exit.worlds() - ending(&["REG"]),
                finals: ending(&["SB", "SB_WIN"]),
                titles: ending(&["SB_WIN"]),
            }
        };
        Ok(Team::all().zip(counts.as_chunks().0).map(outlook).collect())
    }
}
