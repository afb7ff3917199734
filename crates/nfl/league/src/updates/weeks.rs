//! The order in which a schedule's games are learnt.

use super::{learning, starters};
use crate::{Fixture, GameNews, LeagueData};

impl LeagueData {
    /// This league, having learnt from those of `results` whose score it lacks. They must be of
    /// its own season, and may come in any order.
    ///
    /// Ratings, starting quarterbacks, scores, the week and the date move on; styles and shares
    /// need plays, and stay. A game with no score gives only its starters, and only if it is of
    /// the week that the league has reached. Its lines are never read. For a coming game of this
    /// league's own week, its choice stands against a listed quarterback whom it has out, or whom its
    /// fit already saw listed.
    #[must_use]
    pub fn updated(&self, results: &[GameNews]) -> Self {
        let vetted = |news: &GameNews| match news.fixture.score {
            Some(_) => news.clone(),
            None => starters::vetted(self, news),
        };
        self.learn(&Vec::from_iter(results.iter().map(vetted)))
    }

    /// This league as a forecast of `week` may have it: [`updated`](Self::updated) with the earlier
    /// weeks of `schedule`, and with the starters who are listed for that week. Nothing else of that
    /// week is read, and nothing of later ones.
    #[must_use]
    pub fn for_week(&self, week: u8, schedule: &[GameNews]) -> Self {
        let known = schedule.iter().filter(|news| news.fixture.week <= week);
        let mut known: Vec<_> = known.map(|news| starters::vetted(self, news)).collect();
        known.sort_by(|left, right| left.key().cmp(&right.key()));
        let earlier = known.partition_point(|news| news.fixture.week < week);
        known[earlier..].iter_mut().for_each(|news| news.fixture.score = None);
        let mut league = self.learn(&known);
        if week > league.week {
            known[earlier..].iter().for_each(|news| starters::name_ahead(&mut league, news));
        }
        league
    }

    fn learn(&self, results: &[GameNews]) -> LeagueData {
        let mut results: Vec<&GameNews> = results.iter().collect();
        results.sort_by(|left, right| left.key().cmp(&right.key()));
        let mut league = self.clone();
        for week in results.chunk_by(|left, right| left.fixture.week == right.fixture.week) {
            league.learn_week(week);
        }
        for result in results {
            if result.fixture.week == league.week && !league.has_played(&result.fixture) {
                starters::name_both(&mut league, result);
            }
        }
        league
    }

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
