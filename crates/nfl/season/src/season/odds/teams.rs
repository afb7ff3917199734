//! One team's counts.

use worldfan_league::Team;

use crate::Exit;
use crate::season::rows::{EXITS, StandingRow, exit_number};

/// In how many worlds a team's season went each way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamOdds {
    wins: Vec<u64>,
    half_wins: Vec<u64>,
    division_ranks: [u64; 4],
    conference_ranks: [u64; Team::COUNT / 2],
    exits: [u64; EXITS.len()],
    picks: [u64; Team::COUNT],
}

impl TeamOdds {
    pub(super) fn new(games: usize) -> Self {
        let (wins, half_wins) = (vec![0; games + 1], vec![0; 2 * games + 1]);
        let (division_ranks, conference_ranks, exits, picks) = Default::default();
        Self { wins, half_wins, division_ranks, conference_ranks, exits, picks }
    }

    /// By outright wins in the regular season, from none to all of its games.
    pub fn wins(&self) -> &[u64] {
        &self.wins
    }

    /// By twice its wins plus its ties, from 0.
    pub fn half_wins(&self) -> &[u64] {
        &self.half_wins
    }

    /// By its place in its division, from first.
    pub fn division_ranks(&self) -> &[u64] {
        &self.division_ranks
    }

    /// By its place in its conference, from first. A playoff team's place is its seed.
    pub fn conference_ranks(&self) -> &[u64] {
        &self.conference_ranks
    }

    /// By its pick in the draft, from first.
    pub fn picks(&self) -> &[u64] {
        &self.picks
    }

    /// The worlds in which it made the playoffs.
    pub fn playoffs(&self) -> u64 {
        self.exits[1..].iter().sum()
    }

    /// The worlds in which its season ended this way.
    pub fn exits(&self, exit: Exit) -> u64 {
        self.exits[exit_number(exit)]
    }

    pub(super) fn add(&mut self, row: &StandingRow) {
        self.wins[row.wins] += 1;
        self.half_wins[2 * row.wins + row.ties] += 1;
        self.division_ranks[row.division_rank - 1] += 1;
        self.conference_ranks[row.conference_rank - 1] += 1;
        self.exits[row.exit] += 1;
        self.picks[row.pick - 1] += 1;
    }

    pub(super) fn merge(&mut self, other: &Self) {
        let Self { wins, half_wins, division_ranks, conference_ranks, exits, picks } = self;
        add_counts(wins, &other.wins);
        add_counts(half_wins, &other.half_wins);
        add_counts(division_ranks, &other.division_ranks);
        add_counts(conference_ranks, &other.conference_ranks);
        add_counts(exits, &other.exits);
        add_counts(picks, &other.picks);
    }
}

pub(super) fn add_counts(ours: &mut [u64], theirs: &[u64]) {
    ours.iter_mut().zip(theirs).for_each(|(count, more)| *count += more);
}
