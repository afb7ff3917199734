//! Walks forward through real seasons, with a league for each week that knows only earlier ones.

use std::collections::BTreeMap;
use std::ops::RangeBounds;
use std::sync::OnceLock;

use rayon::prelude::*;
use worldfan_football::League;
use worldfan_nflverse::{Game, Play};

use crate::history::{Archive, History, Week, week_of};
use crate::league::Foundation;
use crate::moments::moments;
use crate::tables::refit_kicks_and_fouls;
use crate::{FitError, enough_moments};

/// Leagues are fitted when they are first asked for, and kept for whoever asks next.
pub(crate) struct Walk {
    pub(crate) archive: Archive,
    foundations: BTreeMap<u16, OnceLock<Foundation>>,
    /// For each week that has a result.
    leagues: BTreeMap<Week, OnceLock<League>>,
}

/// One week: the league that forecasts it, and what then happened.
pub(crate) struct Step<'a> {
    /// As `fit --as-of` makes it, but on the foundation of the season's first week. Its `season()`
    /// and `week()` are this step's.
    pub(crate) league: &'a League,
    /// The week's finished games, with their lines and results, by id.
    pub(crate) games: Vec<&'a Game>,
    /// Those games' plays, by game id and in file order.
    pub(crate) plays: &'a [Play],
}

impl Walk {
    /// Each of `seasons` needs plays of an earlier one in `archive`.
    pub(crate) fn new(archive: Archive, seasons: &[u16]) -> Self {
        let played = archive.schedule.iter().filter(|game| game.home_score.is_some());
        let weeks = played.map(week_of).filter(|week| seasons.contains(&week.0));
        let leagues: BTreeMap<_, _> = weeks.map(|week| (week, OnceLock::new())).collect();
        let foundations = leagues.keys().map(|week| (week.0, OnceLock::new())).collect();
        Self { archive, foundations, leagues }
    }

    /// The seasons walked, oldest first.
    pub(crate) fn seasons(&self) -> Vec<u16> {
        self.foundations.keys().copied().collect()
    }

    /// Visits every week of the walk that is in `seasons`, on all workers. The results are in the
    /// order of time.
    pub(crate) fn each_week<T: Send>(
        &self,
        seasons: impl RangeBounds<u16>,
        visit: impl Fn(Step<'_>) -> Result<T, FitError> + Sync,
    ) -> Result<Vec<T>, FitError> {
        self.each_week_where(|week| seasons.contains(&week.0), visit)
    }

    /// As [`each_week`](Self::each_week), for some weeks. No league is fitted for the others.
    pub(crate) fn each_week_where<T: Send>(
        &self,
        is_wanted: impl Fn(Week) -> bool,
        visit: impl Fn(Step<'_>) -> Result<T, FitError> + Sync,
    ) -> Result<Vec<T>, FitError> {
        let weeks: Vec<Week> = self.leagues.keys().copied().filter(|it| is_wanted(*it)).collect();
        let mut seasons: Vec<u16> = weeks.iter().map(|week| week.0).collect();
        seasons.dedup();
        // First, so that no two workers fit the same one.
        in_parallel(&seasons, |&season| self.foundation(season))?;
        in_parallel(&weeks, |&week| {
            let is_played = |game: &&Game| week_of(game) == week && game.home_score.is_some();
            visit(Step {
                league: self.league(week)?,
                games: self.archive.schedule.iter().filter(is_played).collect(),
                plays: self.archive.plays_of(week, week),
            })
        })
    }

    /// A step's league, with the kicks, fourth downs and fouls that `fit --as-of` would give it. Its
    /// lines are matched a little less well, since its scores were measured without them.
    pub(crate) fn refitted(&self, league: &League) -> Result<League, FitError> {
        let history = History::cut(&self.archive, Some((league.season(), league.week())))?;
        let mut parts = league.data().clone();
        refit_kicks_and_fouls(&mut parts.tables, history.season, &moments(&history));
        Ok(League::new(parts)?)
    }

    fn foundation(&self, season: u16) -> Result<&Foundation, FitError> {
        kept(&self.foundations[&season], || {
            let history = History::cut(&self.archive, Some((season, 1)))?;
            let moments = enough_moments(&history, &self.archive.folder)?;
            Ok(Foundation::fit_roughly(&history, &moments)?)
        })
    }

    fn league(&self, week: Week) -> Result<&League, FitError> {
        kept(&self.leagues[&week], || {
            let history = History::cut(&self.archive, Some(week))?;
            Ok(self.foundation(week.0)?.league(&history, &moments(&history))?)
        })
    }
}

/// Works on all workers. The results, and the error if there is one, are those of a plain loop.
pub(crate) fn in_parallel<'a, T: Sync, U: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> Result<U, FitError> + Sync,
) -> Result<Vec<U>, FitError> {
    let results: Vec<_> = items.par_iter().with_max_len(1).map(&work).collect();
    results.into_iter().collect()
}

fn kept<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T, FitError>) -> Result<&T, FitError> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}
