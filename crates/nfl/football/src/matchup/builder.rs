//! From two clubs, a site and perhaps a betting line to a [`Matchup`].

use super::Matchup;
use super::lines::{Means, Targets};
use crate::form::Deviations;
use crate::lineup::{Relief, Traits};
use crate::rating::Occasion;
use crate::shares::Rotation;
use crate::tables::{DRAW_RANGE, LEVEL_MAX, LEVEL_STEP};
use crate::{BettingLine, Club, Expectation, Fixture, League, Position, Rules, Team};

/// How near the table must come to a line, in hundredths of a point.
const LINE_TOLERANCE: u32 = 10;
/// What the weaker team is left with where only half of a line is given.
const POINTS_MIN: i32 = 300;

/// Builds a [`Matchup`].
#[derive(Clone, Debug)]
#[must_use]
pub struct MatchupBuilder<'a> {
    league: &'a League,
    game_id: String,
    teams: [Team; 2],
    rules: Rules,
    occasion: Occasion,
    spread: Option<BettingLine>,
    total: Option<BettingLine>,
    is_certain: bool,
    probe: Option<[Traits; 2]>,
}

/// Why a matchup cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchupError {
    /// Both sides are the same franchise.
    #[error("{0} cannot play itself")]
    SameTeam(Team),
    /// No tilt of the teams gives the line.
    #[error(
        "the line is out of the model's reach; it matches spreads up to 23 with totals from 27 to 65"
    )]
    LineOutOfReach,
    /// A line's prices are not American odds, or not those of one bet's two sides.
    #[error(
        "the line's two prices cannot be a book's American odds; a favourite's needs its minus"
    )]
    Prices,
}

impl League {
    /// Starts a game that is on no schedule: week 0 of this league's season, under its rules.
    pub fn matchup(&self, away: Team, home: Team) -> MatchupBuilder<'_> {
        self.scheduled(&Fixture::new(format!("{}_00_{away}_{home}", self.season()), 0, away, home))
    }

    /// Starts a scheduled game, under the rules of this league's season.
    pub fn scheduled(&self, fixture: &Fixture) -> MatchupBuilder<'_> {
        MatchupBuilder {
            league: self,
            game_id: fixture.game_id.clone(),
            teams: [fixture.away, fixture.home],
            rules: Rules::nearest(self.season()).playoff(fixture.is_playoff),
            occasion: Occasion {
                is_neutral: fixture.is_neutral,
                is_playoff: fixture.is_playoff,
                rest: fixture.rest,
                weeks_ahead: fixture.week.saturating_sub(self.week()),
            },
            spread: None,
            total: None,
            is_certain: false,
            probe: None,
        }
    }
}

impl<'a> MatchupBuilder<'a> {
    /// Plays under other rules.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Plays with or without the home team's edge.
    pub fn neutral(mut self, is_neutral: bool) -> Self {
        self.occasion.is_neutral = is_neutral;
        self
    }

    /// Has the home team cover this spread as often as its prices imply, whatever the ratings and
    /// the site say. The sign is that of nflverse's `spread_line`.
    pub fn spread(self, line: impl Into<BettingLine>) -> Self {
        Self { spread: Some(line.into()), ..self }
    }

    /// Has the teams' points go over this total as often as its prices imply.
    pub fn total(self, line: impl Into<BettingLine>) -> Self {
        Self { total: Some(line.into()), ..self }
    }

    /// Draws no doubt about the ratings, for a caller that draws its own and hands it to
    /// [`Matchup::reset_with`].
    #[doc(hidden)]
    pub fn certain(self) -> Self {
        Self { is_certain: true, ..self }
    }

    /// Plays these traits, whatever points they give, with neither team at home.
    #[doc(hidden)]
    pub fn probe(self, sides: [Traits; 2]) -> Self {
        Self { probe: Some(sides), is_certain: true, ..self.neutral(true) }
    }

    /// Checks and finishes the matchup. For an unusual line, or a league of format 1, it plays a
    /// pilot run of 190,000 games.
    pub fn build(self) -> Result<Matchup<'a>, MatchupError> {
        if self.teams[0] == self.teams[1] {
            return Err(MatchupError::SameTeam(self.teams[0]));
        }
        let targets = Targets::new([self.spread, self.total])?;
        let looked_up = targets.look_up(&self.league.parts.tables.covers, self.rules, |means| {
            let Expectation { margin, total, .. } = self.expectation(means);
            [margin, total]
        });
        self.at(looked_up.map_or_else(|| targets.pilot(|means| self.at(means)), Ok)?)
    }

    fn at(&self, means: Means) -> Result<Matchup<'a>, MatchupError> {
        let Self { league, teams, rules, .. } = *self;
        let (tables, clubs) = (&league.parts.tables, teams.map(|team| league.club(team)));
        let rotations = teams.map(|team| &league.rotations[team.index()]);
        let expectation = self.expectation(means);
        let sides = match self.probe {
            Some(sides) => sides,
            None => self.solve(clubs, rotations, expectation)?,
        };
        let exchange = tables.response.exchange(sides, rules);
        Ok(Matchup {
            tables,
            lookups: &league.lookups,
            game_id: self.game_id.clone(),
            clubs,
            rules,
            is_neutral: self.occasion.is_neutral,
            has_home_edge: !self.occasion.is_neutral && league.parts.baseline.home_edge > 0,
            expectation,
            usual: sides,
            deviations: Deviations::new(tables, clubs, expectation, exchange),
            exchange,
            rotations,
            reliefs: self.reliefs(sides, expectation),
            origin: None,
            path: None,
        })
    }

    fn reliefs(&self, sides: [Traits; 2], expectation: Expectation) -> [Relief; 2] {
        let response = &self.league.parts.tables.response;
        [0, 1].map(|side| {
            let club = self.league.club(self.teams[side]);
            let cost = relief_cost(club, expectation.points(side));
            relief(club, response.level_change(sides, side, -cost, self.rules))
        })
    }

    /// A line stands in for the ratings, and results' spread about lines is all in the form.
    fn expectation(&self, means: Means) -> Expectation {
        let clubs = self.teams.map(|team| self.league.club(team));
        let occasion = Occasion { is_playoff: self.rules.is_playoff(), ..self.occasion };
        let rated = self.league.parts.baseline.expect(clubs, occasion);
        let (margin, total) = match (means[0], means[1]) {
            (Some(margin), Some(total)) => (margin, total),
            (Some(margin), None) => (margin, rated.total.max(margin.abs() + 2 * POINTS_MIN)),
            (None, Some(total)) => {
                let widest = (total - 2 * POINTS_MIN).max(0);
                (rated.margin.clamp(-widest, widest), total)
            }
            (None, None) => (rated.margin, rated.total),
        };
        let doubt =
            |line: Option<i32>, doubt| if line.is_some() || self.is_certain { 0 } else { doubt };
        Expectation {
            margin,
            total,
            margin_doubt: doubt(means[0], rated.margin_doubt),
            total_doubt: doubt(means[1], rated.total_doubt),
        }
    }

    fn solve(
        &self,
        clubs: [&Club; 2],
        rotations: [&Rotation; 2],
        expectation: Expectation,
    ) -> Result<[Traits; 2], MatchupError> {
        let response = &self.league.parts.tables.response;
        let solve =
            |sides, points| response.solve(sides, points, self.rules, LEVEL_MAX + LEVEL_STEP);
        let mut points = [0, 1].map(|side| expectation.points(side));
        let starters = solve([0, 1].map(|side| Traits::of(clubs[side], clubs[1 - side])), points);
        let usual = response.points(starters, self.rules);
        // A starter who leaves misses half of the game on average, which moves both teams' points.
        // The rest of the worlds make up for it.
        for (side, relief) in self.reliefs(starters, expectation).into_iter().enumerate() {
            let chance = rotations[side].exit_chance(clubs[side].starter(Position::Quarterback));
            let mut relieved = starters;
            relieved[side] = relief.apply(starters[side]);
            for (scorer, with_relief) in response.points(relieved, self.rules).iter().enumerate() {
                let lost = i64::from(chance) * i64::from(usual[scorer] - with_relief);
                points[scorer] += (lost / i64::from(2 * DRAW_RANGE)) as i32;
            }
        }
        let sides = solve(starters, points);
        let reached = response.points(sides, self.rules);
        let miss = reached[0].abs_diff(points[0]).saturating_add(reached[1].abs_diff(points[1]));
        let has_line = self.spread.is_some() || self.total.is_some();
        if has_line && miss > LINE_TOLERANCE {
            Err(MatchupError::LineOutOfReach)
        } else {
            Ok(sides)
        }
    }
}

/// The hundredths of a point that a whole game of the second quarterback would cost a team that
/// expects `points`. One that can hardly score has little to lose.
fn relief_cost(club: &Club, points: i32) -> i32 {
    let value = |slot| i32::from(club.players[usize::from(slot)].value);
    club.relief()
        .map_or(0, |relief| value(club.starter(Position::Quarterback)) - value(relief))
        .min(points / 4)
}

fn relief(club: &Club, level_change: i32) -> Relief {
    let passer = club.relief().unwrap_or(club.starter(Position::Quarterback));
    Relief { level_change, scrambles: club.players[usize::from(passer)].scramble_share.into() }
}
