//! The rows that are scored: a run's players, a site's, or lineups.
#![expect(missing_docs, reason = "the fields are those of `--json`, which the manual describes")]

use serde::Serialize;
use worldfan_analysis::fantasy::Lineup;
use worldfan_nflverse::Salary;

use super::offers::Offers;
use super::players::{Member, Players};

#[derive(Default)]
pub(super) struct Entries {
    pub(super) lineups: Vec<Lineup>,
    /// What the matrix and the correlations call each of those.
    pub(super) names: Vec<String>,
    /// Each row, and its place in the two above unless it cannot be scored.
    pub(super) rows: Vec<(Subject, Option<usize>)>,
    /// Whether the rows have no order of the user's, and so go by their means.
    pub(super) is_ranked: bool,
}

/// Whose points a row has.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Subject {
    Player {
        #[serde(flatten)]
        member: Member,
        #[serde(flatten)]
        offer: Option<Listing>,
    },
    Lineup {
        lineup: String,
        players: Vec<String>,
        salary: Option<u64>,
        /// Those of its players who score nothing, or whom the league lacks.
        not_playing: Vec<String>,
    },
}

/// A player as a site offers him.
#[derive(Debug, Serialize)]
pub struct Listing {
    pub site_id: Option<String>,
    pub salary: u32,
    pub roster_position: Option<String>,
    pub captain_salary: Option<u32>,
}

impl Entries {
    pub(super) fn of_pool(everyone: &Players) -> Self {
        let mut entries = Self { is_ranked: true, ..Self::default() };
        everyone.members.iter().for_each(|member| entries.add_player(member, None));
        entries
    }

    pub(super) fn of_salaries(offers: &Offers) -> Self {
        let mut entries = Self::default();
        offers.matched().for_each(|(salary, member)| entries.add_player(member, Some(salary)));
        entries
    }

    pub(super) fn add(&mut self, subject: Subject, name: String, lineup: Lineup) {
        self.rows.push((subject, Some(self.lineups.len())));
        self.lineups.push(lineup);
        self.names.push(name);
    }

    fn add_player(&mut self, member: &Member, salary: Option<&Salary>) {
        let is_captain = salary.is_some_and(|salary| salary.is_captain);
        let name = format!("{}{}", member.player_id, if is_captain { "-CPT" } else { "" });
        let subject = Subject::Player { member: member.clone(), offer: salary.map(Listing::new) };
        self.add(subject, name, member.join(Lineup::new(), is_captain));
    }
}

impl Listing {
    pub(super) fn new(salary: &Salary) -> Self {
        let Salary { site_id, salary, roster_position, captain_salary, .. } = salary.clone();
        Self { site_id, salary, roster_position, captain_salary }
    }
}
