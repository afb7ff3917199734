//! The bracket: who meets whom, and where.

use worldfan_league::{Team, calendar};

use super::{Conference, Exit, Round, Standings};

/// The wild-card round of a field of fourteen.
const ROUND_GAMES_MAX: usize = 6;
const SEEDS_MAX: usize = 7;

/// The shape of a season's playoffs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    seeds: u8,
}

/// A season from before the present divisions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{season} cannot be ranked: the eight divisions date from {}", Format::FIRST_SEASON)]
#[non_exhaustive]
pub struct EarlySeason {
    /// The season that was asked for.
    pub season: u16,
}

impl Format {
    /// The first season with today's divisions.
    pub const FIRST_SEASON: u16 = 2002;

    /// A season's format, with its [number of seeds](calendar::playoff_seeds).
    pub const fn of_season(season: u16) -> Result<Self, EarlySeason> {
        match season {
            ..Self::FIRST_SEASON => Err(EarlySeason { season }),
            _ => Ok(Self { seeds: calendar::playoff_seeds(season) }),
        }
    }

    /// How many clubs of each conference make the playoffs.
    pub const fn seeds(self) -> u8 {
        self.seeds
    }
}

/// A playoff game that is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pairing {
    /// Its round. The Super Bowl is at a neutral site.
    pub round: Round,
    /// The lower seed, or in the Super Bowl the champion of the NFC.
    pub away: Team,
    /// The higher seed, or in the Super Bowl the champion of the AFC.
    pub home: Team,
}

/// A result that is not of a game that is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the standings and the earlier playoff games do not pair {winner} with {loser}")]
#[non_exhaustive]
pub struct NotPaired {
    /// The winner as given.
    pub winner: Team,
    /// The loser as given.
    pub loser: Team,
}

/// Playoffs in progress. Each round is reseeded, the best left against the worst.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Playoffs {
    /// Each conference's seeds in order, without those who have lost.
    seeds: [[Option<Team>; SEEDS_MAX]; 2],
    due: [Option<Pairing>; ROUND_GAMES_MAX],
    exits: [Option<Exit>; Team::COUNT],
}

impl Playoffs {
    /// The bracket before its first game.
    pub fn new(standings: &Standings, format: Format) -> Self {
        let mut playoffs = Self {
            seeds: [[None; SEEDS_MAX]; 2],
            due: [None; ROUND_GAMES_MAX],
            exits: [None; Team::COUNT],
        };
        for team in Team::all() {
            let rank = standings.conference_place(team).rank;
            if rank <= format.seeds {
                playoffs.seeds[Conference::of(team) as usize][usize::from(rank - 1)] = Some(team);
            } else {
                playoffs.exits[team.index()] = Some(Exit::RegularSeason);
            }
        }
        playoffs.pair(Round::WildCard);
        playoffs
    }

    /// The games of the current round that have no result: the AFC's first, by their hosts' seeds.
    pub fn games(&self) -> impl Iterator<Item = Pairing> + Clone + use<> {
        self.due.into_iter().flatten()
    }

    /// The first of [`games`](Self::games), or `None` once there is a champion.
    pub fn next_game(&self) -> Option<Pairing> {
        self.games().next()
    }

    /// Takes the result of any of [`games`](Self::games). The last of a round pairs the next.
    pub fn record(&mut self, winner: Team, loser: Team) -> Result<(), NotPaired> {
        let is_theirs = |game: &mut Pairing| {
            [(winner, loser), (loser, winner)].contains(&(game.away, game.home))
        };
        let game = self.due.iter_mut().find_map(|slot| slot.take_if(is_theirs));
        let round = game.ok_or(NotPaired { winner, loser })?.round;
        self.exits[loser.index()] = Some(Exit::Lost(round));
        for seed in self.seeds.as_flattened_mut() {
            seed.take_if(|team| *team == loser);
        }
        if self.next_game().is_none() {
            match Round::ALL.get(round as usize + 1) {
                Some(&next) => self.pair(next),
                None => self.exits[winner.index()] = Some(Exit::Champion),
            }
        }
        Ok(())
    }

    /// How a club's season ended, or `None` while it is still in the playoffs.
    pub fn exit(&self, team: Team) -> Option<Exit> {
        self.exits[team.index()]
    }

    /// Every club's exit by [`Team::index`], once there is a champion.
    pub fn exits(&self) -> Option<[Exit; Team::COUNT]> {
        let is_over = self.next_game().is_none();
        is_over.then(|| self.exits.map(|exit| exit.unwrap_or(Exit::Champion)))
    }

    fn pair(&mut self, round: Round) {
        let [afc, nfc] = self.seeds;
        let mut slots = self.due.iter_mut();
        // The best seeds rest, so that `survivors` are left after the round.
        let mut pair_off = |field: &[Option<Team>], survivors: usize| {
            let field = field.iter().flatten().copied();
            let games = field.clone().count() - survivors;
            let hosts = field.clone().skip(survivors - games).take(games);
            for ((home, away), slot) in hosts.zip(field.rev()).zip(&mut slots) {
                *slot = Some(Pairing { round, away, home });
            }
        };
        match round {
            Round::SuperBowl => pair_off(self.seeds.as_flattened(), 1),
            _ => [afc, nfc].iter().for_each(|field| pair_off(field, 4 >> round as usize)),
        }
    }
}
