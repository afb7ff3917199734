//! The order of the draft, before trades.

use worldfan_core::WorldSeed;
use worldfan_league::Team;

use super::teams::Teams;
use super::tiebreak::{Procedure, Tiebreaker};
use super::{Conference, Division, Exit, Place, Results, Standings, Step, Tiebreak};

/// Every club's pick in the first round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    places: [Place; Team::COUNT],
}

impl Draft {
    /// Orders clubs by exit, then percentage, then strength of schedule, the lowest first.
    ///
    /// `exits` go by [`Team::index`]. Tied clubs of one conference pick in the reverse of their
    /// conference ranks.
    pub fn new(
        results: &Results,
        standings: &Standings,
        exits: &[Exit; Team::COUNT],
        seed: WorldSeed,
    ) -> Self {
        let tiebreaker = Tiebreaker::new(results, seed);
        let mut order: [_; Team::COUNT] = std::array::from_fn(|club| {
            ((exits[club], tiebreaker.percentages[club], results.opponents(club).key()), club)
        });
        order.sort_unstable();

        let mut draft = Self { places: [Place::UNRANKED; Team::COUNT] };
        let mut rank = 1;
        for level in order.chunk_by(|one, other| one.0 == other.0) {
            let tied = level.iter().map(|&(_, club)| Teams::only(club));
            let tied = tied.fold(Teams::NONE, Teams::with);
            draft.order_tied(&tiebreaker, standings, tied, rank);
            rank += tied.len();
        }
        draft
    }

    /// A club's pick, from 1, which is first, to 32.
    pub fn place(&self, team: Team) -> Place {
        self.places[team.index()]
    }

    fn order_tied(
        &mut self,
        tiebreaker: &Tiebreaker,
        standings: &Standings,
        mut tied: Teams,
        first: u8,
    ) {
        let mut by_rank = None;
        for rank in first..first + tied.len() {
            let lowest = Conference::ALL.map(|conference| {
                let clubs = tied.among(conference.members());
                clubs.best(|club| standings.conferences[club].rank.into())
            });
            let rivals = lowest[0].with(lowest[1]);
            let (club, tiebreak) = if rivals.len() == 2 {
                let (winner, tiebreak) = tiebreaker.winner(Procedure::Draft, rivals, |_| {});
                (rivals.without(Teams::only(winner)).first(), tiebreak)
            } else {
                by_rank = by_rank.or_else(|| within_conference(tied));
                (rivals.first(), by_rank)
            };
            self.places[club] = Place { rank, tiebreak };
            tied = tied.without(Teams::only(club));
        }
    }
}

fn within_conference(tied: Teams) -> Option<Tiebreak> {
    let is_one_division = tied.among(Division::of_index(tied.first()).members()) == tied;
    let step = if is_one_division { Step::DivisionRank } else { Step::ConferenceRank };
    (tied.len() > 1).then(|| Tiebreak::new(Procedure::Draft, step, tied))
}
