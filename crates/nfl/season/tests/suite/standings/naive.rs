//! The procedures a second time, from a list of games, with no thought for speed.

use std::cmp::Ordering;

use worldfan_football::Team;
use worldfan_season::Step::{self, *};
use worldfan_season::{Conference, Division, Exit};

use super::{Detail, Game};

#[rustfmt::skip]
pub(super) const DIVISION_STEPS: &[Step] = &[
    HeadToHead, DivisionRecord, CommonGames, ConferenceRecord, StrengthOfVictory,
    StrengthOfSchedule, ConferencePointsRank, LeaguePointsRank, CommonNetPoints, NetPoints,
    NetTouchdowns, Coin,
];
#[rustfmt::skip]
pub(super) const CONFERENCE_STEPS: &[Step] = &[
    HeadToHead, ConferenceRecord, CommonGames, StrengthOfVictory, StrengthOfSchedule,
    ConferencePointsRank, LeaguePointsRank, ConferenceNetPoints, NetPoints, NetTouchdowns, Coin,
];
pub(super) const DRAFT_STEPS: &[Step] =
    &[HeadToHead, CommonGames, StrengthOfVictory, LeaguePointsRank, NetPoints, NetTouchdowns, Coin];

/// A club, and the step that last narrowed the field for its place.
pub(super) type Placed = (Team, Option<Step>);

/// The rank that the code under test gave a club, which is all that can be known of its coin.
pub(super) type Toss<'a> = &'a dyn Fn(Team) -> i64;

#[derive(Clone, Copy)]
struct Fraction(i64, i64);

impl Fraction {
    fn compare(self, other: Self) -> Ordering {
        (self.0 * other.1.max(1)).cmp(&(other.0 * self.1.max(1)))
    }
}

/// A game as one of its clubs saw it.
#[derive(Clone, Copy)]
struct Outing {
    opponent: Team,
    scored: i64,
    allowed: i64,
    net_touchdowns: i64,
}

pub(super) struct Season {
    outings: Vec<Vec<Outing>>,
    detail: Detail,
}

fn percentage(outings: &[Outing]) -> Fraction {
    let halves = outings.iter().map(|game| 1 + (game.scored - game.allowed).signum());
    Fraction(halves.sum(), 2 * outings.len() as i64)
}

fn net_points(outings: &[Outing]) -> Fraction {
    Fraction(outings.iter().map(|game| game.scored - game.allowed).sum(), 1)
}

fn best(clubs: &[Team], value: impl Fn(Team) -> Fraction) -> Vec<Team> {
    let values: Vec<_> = clubs.iter().map(|&club| (club, value(club))).collect();
    let is_best = |own: Fraction| values.iter().all(|(_, other)| own.compare(*other).is_ge());
    values.iter().filter(|(_, own)| is_best(*own)).map(|(club, _)| *club).collect()
}

fn negated(Fraction(numerator, denominator): Fraction) -> Fraction {
    Fraction(-numerator, denominator)
}

impl Season {
    pub(super) fn new(games: &[Game], detail: Detail) -> Self {
        let mut outings = vec![Vec::new(); Team::COUNT];
        for (game, own) in games.iter().flat_map(|game| [(game, 0), (game, 1)]) {
            outings[game.teams[own].index()].push(Outing {
                opponent: game.teams[1 - own],
                scored: game.points[own].into(),
                allowed: game.points[1 - own].into(),
                net_touchdowns: (game.touchdowns[own] - game.touchdowns[1 - own]).into(),
            });
        }
        Self { outings, detail }
    }

    fn all(&self, club: Team) -> &[Outing] {
        &self.outings[club.index()]
    }

    fn against(&self, club: Team, counts: impl Fn(Team) -> bool) -> Vec<Outing> {
        self.all(club).iter().copied().filter(|game| counts(game.opponent)).collect()
    }

    fn strength(&self, club: Team, counts: impl Fn(&&Outing) -> bool) -> Fraction {
        let games = self.all(club).iter().filter(counts).flat_map(|game| self.all(game.opponent));
        percentage(&games.copied().collect::<Vec<_>>())
    }

    fn points_rank(&self, club: Team, counts: impl Fn(&Team) -> bool) -> Fraction {
        let rank = |badness: fn(&Outing) -> i64| {
            let total = |club| self.all(club).iter().map(badness).sum::<i64>();
            let mut totals: Vec<_> = Team::all().filter(&counts).map(total).collect();
            totals.sort_unstable();
            1 + totals.iter().position(|&other| other == total(club)).unwrap() as i64
        };
        Fraction(-rank(|game| -game.scored) - rank(|game| game.allowed), 1)
    }

    fn sweep(&self, tied: &[Team]) -> Vec<Team> {
        let always = |club: Team, ending: Ordering| {
            tied.iter().filter(|&&other| other != club).all(|&other| {
                let games = self.against(club, |opponent| opponent == other);
                !games.is_empty() && games.iter().all(|it| it.scored.cmp(&it.allowed) == ending)
            })
        };
        match tied.iter().find(|&&club| always(club, Ordering::Greater)) {
            Some(&club) => vec![club],
            None => tied.iter().copied().filter(|&club| !always(club, Ordering::Less)).collect(),
        }
    }

    fn survivors(&self, step: Step, is_division: bool, tied: &[Team], toss: Toss) -> Vec<Team> {
        let has_played = |club, other| self.all(club).iter().any(|game| game.opponent == other);
        let common = |club| self.against(club, |it| tied.iter().all(|&one| has_played(one, it)));
        let conference = |club| self.against(club, |it| Conference::of(it) == Conference::of(club));
        let is_left_out = match step {
            HeadToHead if !is_division && tied.len() > 2 => return self.sweep(tied),
            CommonGames => !is_division && tied.iter().any(|&club| common(club).len() < 4),
            ConferencePointsRank | LeaguePointsRank => self.detail < Detail::Points,
            NetTouchdowns => self.detail < Detail::Touchdowns,
            _ => false,
        };
        best(tied, |club| match step {
            _ if is_left_out => Fraction(0, 1),
            HeadToHead => percentage(&self.against(club, |it| tied.contains(&it))),
            DivisionRecord => {
                percentage(&self.against(club, |it| Division::of(it) == Division::of(club)))
            }
            CommonGames => percentage(&common(club)),
            ConferenceRecord => percentage(&conference(club)),
            StrengthOfVictory => self.strength(club, |game| game.scored > game.allowed),
            StrengthOfSchedule => self.strength(club, |_| true),
            ConferencePointsRank => {
                self.points_rank(club, |&it| Conference::of(it) == Conference::of(club))
            }
            LeaguePointsRank => self.points_rank(club, |_| true),
            CommonNetPoints => net_points(&common(club)),
            ConferenceNetPoints => net_points(&conference(club)),
            NetPoints => net_points(self.all(club)),
            NetTouchdowns => Fraction(self.all(club).iter().map(|it| it.net_touchdowns).sum(), 1),
            _ => Fraction(toss(club), 1),
        })
    }

    fn winner(&self, steps: &[Step], tied: &[Team], toss: Toss) -> Placed {
        for &step in steps.iter().filter(|_| tied.len() > 1) {
            match &self.survivors(step, steps == DIVISION_STEPS, tied, toss)[..] {
                [club] => return (*club, Some(step)),
                left if left.len() < tied.len() => return self.winner(steps, left, toss),
                _ => {}
            }
        }
        assert_eq!(tied.len(), 1);
        (tied[0], None)
    }

    pub(super) fn division(&self, division: Division, toss: Toss) -> Vec<Placed> {
        fill(division.teams().collect(), |left| {
            self.winner(DIVISION_STEPS, &best(left, |club| percentage(self.all(club))), toss)
        })
    }

    /// `divisions` are the conference's, each in order.
    pub(super) fn conference(&self, divisions: &[Vec<Team>], toss: Toss) -> Vec<Placed> {
        let next = |left: &[Team]| {
            let tied = best(left, |club| percentage(self.all(club)));
            let highest = |order: &Vec<Team>| order.iter().copied().find(|it| tied.contains(it));
            let leaders: Vec<_> = divisions.iter().filter_map(highest).collect();
            self.winner(CONFERENCE_STEPS, &leaders, toss)
        };
        let winners = divisions.iter().map(|order| order[0]).collect();
        let others = divisions.iter().flat_map(|order| order[1..].to_vec()).collect();
        [fill(winners, next), fill(others, next)].concat()
    }

    /// `conferences` are each in order.
    pub(super) fn draft(
        &self,
        conferences: &[Vec<Team>],
        exits: &[Exit],
        toss: Toss,
    ) -> Vec<Placed> {
        fill(Team::all().collect(), |left| {
            let exit = left.iter().map(|club| exits[club.index()]).min().unwrap();
            let tied: Vec<_> =
                left.iter().copied().filter(|it| exits[it.index()] == exit).collect();
            let tied = best(&tied, |club| negated(percentage(self.all(club))));
            let tied = best(&tied, |club| negated(self.strength(club, |_| true)));
            let lowest = |order: &Vec<Team>| order.iter().copied().rfind(|it| tied.contains(it));
            let rivals: Vec<_> = conferences.iter().filter_map(lowest).collect();
            let (winner, step) = self.winner(DRAFT_STEPS, &rivals, toss);
            (rivals.into_iter().find(|&club| club != winner).unwrap_or(winner), step)
        })
    }
}

fn fill(mut left: Vec<Team>, next: impl Fn(&[Team]) -> Placed) -> Vec<Placed> {
    let mut order = Vec::new();
    while !left.is_empty() {
        let placed = next(&left);
        left.retain(|&club| club != placed.0);
        order.push(placed);
    }
    order
}
