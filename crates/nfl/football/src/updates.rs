//! Brings a league up to date with games that it does not know, in whole numbers alone.

mod learning;
mod starters;

use crate::league::LeagueParts;
use crate::stakes::Race;
use crate::{Fixture, League, Matchup};

/// What a schedule says of one game of a league's season.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameNews {
    /// The game, with its score if it has been played.
    pub fixture: Fixture,
    /// Its day, as `YYYY-MM-DD`.
    pub date: Option<String>,
    /// The hundredths of a point by which its closing line favoured the home team.
    pub spread: Option<i32>,
    /// Its closing total, in hundredths of a point.
    pub total: Option<i32>,
    /// The ids of the visitors' and the hosts' starting quarterbacks.
    pub starter_ids: [Option<String>; 2],
    /// Their names, for one whom the league does not know.
    pub starter_names: [Option<String>; 2],
}

impl GameNews {
    /// A game of which nothing more is known.
    pub fn new(fixture: Fixture) -> Self {
        let (date, spread, total, starter_ids, starter_names) = Default::default();
        Self { fixture, date, spread, total, starter_ids, starter_names }
    }

    /// Sorts by week, and then by all else, so that the order given never matters.
    fn key(&self) -> impl Ord {
        let Fixture { game_id, week, away, home, is_neutral, is_playoff, rest, score } =
            &self.fixture;
        let game = (week, home, away, score, game_id, is_neutral, is_playoff, rest);
        (game, self.spread, self.total, &self.starter_ids, &self.starter_names, &self.date)
    }
}

impl League {
    /// This league, having learnt from those of `results` whose score it lacks. They must be of
    /// its own season, and may come in any order.
    ///
    /// Ratings, starting quarterbacks, scores, the week and the date move on; styles and shares
    /// need plays, and stay. A game with no score gives only its starters, and only if it is of
    /// the week that the league has reached. Its lines are never read. For a coming game of this
    /// league's own week, its choice stands against a listed quarterback whom it has out, or whom its
    /// fit already saw listed.
    ///
    /// ```
    /// use worldfan_football::{GameNews, League};
    ///
    /// let league = League::bundled();
    /// let mut game = league.fixtures().iter().find(|game| game.score.is_none()).unwrap().clone();
    /// let home = game.home;
    /// game.score = Some([3, 45]);
    ///
    /// let later = league.updated(&[GameNews::new(game)]);
    /// assert!(later.club(home).rating().offence > league.club(home).rating().offence);
    /// ```
    #[must_use]
    pub fn updated(&self, results: &[GameNews]) -> Self {
        let vetted = |news: &GameNews| match news.fixture.score {
            Some(_) => news.clone(),
            None => starters::vetted(&self.parts, news),
        };
        Self::of(self.learn(&Vec::from_iter(results.iter().map(vetted))))
    }

    /// This league as a forecast of `week` may have it: [`updated`](Self::updated) with the earlier
    /// weeks of `schedule`, and with the starters who are listed for that week. Nothing else of that
    /// week is read, and nothing of later ones.
    ///
    /// ```
    /// use worldfan_football::{GameNews, League};
    ///
    /// let league = League::bundled();
    /// let mut game = league.fixtures().iter().find(|game| game.score.is_none()).unwrap().clone();
    /// game.score = Some([3, 45]);
    /// let (week, schedule) = (game.week, [GameNews::new(game)]);
    ///
    /// assert!(league.for_week(week, &schedule) == league);
    /// assert!(league.for_week(week + 1, &schedule) != league);
    /// ```
    #[must_use]
    pub fn for_week(&self, week: u8, schedule: &[GameNews]) -> Self {
        let known = schedule.iter().filter(|news| news.fixture.week <= week);
        let mut known: Vec<_> = known.map(|news| starters::vetted(&self.parts, news)).collect();
        known.sort_by(|left, right| left.key().cmp(&right.key()));
        let earlier = known.partition_point(|news| news.fixture.week < week);
        known[earlier..].iter_mut().for_each(|news| news.fixture.score = None);
        let mut parts = self.learn(&known);
        if week > parts.week {
            known[earlier..].iter().for_each(|news| starters::name_ahead(&mut parts, news));
        }
        Self::of(parts)
    }

    /// Whether both have the same tables of plays, as a league and its updates do.
    #[doc(hidden)]
    pub fn has_tables_of(&self, other: &Self) -> bool {
        self.parts.tables == other.parts.tables
    }

    /// Has a matchup of a league that [has these tables](Self::has_tables_of) read this copy of
    /// them, since games that are played side by side must share one.
    #[doc(hidden)]
    pub fn share_tables<'a>(&'a self, mut matchup: Matchup<'a>) -> Matchup<'a> {
        (matchup.tables, matchup.lookups) = (&self.parts.tables, &self.lookups);
        matchup
    }

    fn of(parts: LeagueParts) -> Self {
        Self::from_parts(parts).expect("every club keeps a quarterback and its shares")
    }

    fn learn(&self, results: &[GameNews]) -> LeagueParts {
        let mut results: Vec<&GameNews> = results.iter().collect();
        results.sort_by(|left, right| left.key().cmp(&right.key()));
        let mut parts = self.parts.clone();
        for week in results.chunk_by(|left, right| left.fixture.week == right.fixture.week) {
            parts.learn_week(week);
        }
        for result in results {
            if result.fixture.week == parts.week && !parts.has_played(&result.fixture) {
                starters::name_both(&mut parts, result);
            }
        }
        parts
    }
}

impl LeagueParts {
    fn learn_week(&mut self, results: &[&GameNews]) {
        let (week, mut has_learnt) = (results[0].fixture.week, false);
        for result in results {
            let Some(score) = result.fixture.score else { continue };
            if !self.has_played(&result.fixture) {
                self.move_to(week);
                learning::learn(self, result, score);
                self.record(result);
                has_learnt = true;
            }
        }
        let mut games = self.fixtures.iter().chain(results.iter().map(|result| &result.fixture));
        if has_learnt && games.all(|game| game.week != week || self.has_played(game)) {
            self.move_to(week.saturating_add(1));
        }
    }

    /// Whether either team has a score in the game's week.
    fn has_played(&self, game: &Fixture) -> bool {
        let played = self.fixtures.iter().filter(|it| it.week == game.week && it.score.is_some());
        played.flat_map(|it| [it.away, it.home]).any(|team| team == game.away || team == game.home)
    }

    fn move_to(&mut self, week: u8) {
        while self.week < week {
            learning::pass_week(self);
        }
    }

    /// The race as it stood before the league's week.
    fn race(&self) -> Race {
        let mut race = Race::new(self.season);
        for game in self.fixtures.iter().filter(|game| game.week < self.week) {
            if let Some([away, home]) = game.score {
                race.record([game.away, game.home], i32::from(home) - i32::from(away));
            }
        }
        race
    }

    fn record(&mut self, result: &GameNews) {
        let game = &result.fixture;
        let is_same =
            |it: &Fixture| (it.week, it.away, it.home) == (game.week, game.away, game.home);
        // A game that was moved keeps its id.
        self.fixtures
            .retain(|it| !is_same(it) && (it.score.is_some() || it.game_id != game.game_id));
        let place =
            self.fixtures.partition_point(|it| (it.week, &it.game_id) < (game.week, &game.game_id));
        self.fixtures.insert(place, game.clone());
        if let Some(date) = result.date.as_ref().filter(|date| **date > self.date) {
            self.date.clone_from(date);
        }
    }
}
