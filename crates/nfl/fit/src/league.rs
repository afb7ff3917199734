//! From a folder to a league: tables, teams and fixtures, put together.

use std::path::PathBuf;

use worldfan_football::League;
use worldfan_league::tables::Tables;
use worldfan_league::{Club, Fixture, LeagueData, LeagueError, Team};
use worldfan_nflverse::Source;

use crate::history::{Archive, Files, History, Week};
use crate::huddles::huddles;
use crate::moments::{self, Moment};
use crate::probe::ProbeLeague;
use crate::returns::fit_returns;
use crate::rosters::{fit_rosters, listed};
use crate::styles::{Styles, follow_rating};
use crate::tables::{self, fit_tables};
use crate::totals::fit_totals;
use crate::untilt::untilted_results;
use crate::{FitError, form, pace, ratings, response, texture, tries};

/// The settings of one fit.
#[derive(Clone, Debug)]
#[must_use]
pub struct Fit {
    folder: PathBuf,
    tables: Option<Vec<(String, Source)>>,
    as_of: Option<(u16, u8)>,
}

impl Fit {
    /// A fit to everything in `folder`: `games.csv`, play-by-play files, and any rosters, depth
    /// charts and injury reports. It is as of the first week with a game still to play, and knows
    /// none of that week's results.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), tables: None, as_of: None }
    }

    /// Reads these in place of the folder, which then only names them in messages. Each has its kind:
    /// `games`, `play_by_play`, `roster_weekly`, `depth_charts`, `injuries` or `snap_counts`. A kind may
    /// have several tables, and a table several seasons.
    pub fn tables(self, tables: Vec<(String, Source)>) -> Self {
        Self { tables: Some(tables), ..self }
    }

    /// Uses only what was known before this week kicked off.
    pub fn as_of(self, season: u16, week: u8) -> Self {
        Self { as_of: Some((season, week)), ..self }
    }

    /// Reads the files and fits the league.
    pub fn run(self) -> Result<League, FitError> {
        self.run_unless(&|| false)
    }

    /// Fits the league, but fails soon after `is_cancelled` says yes. Any thread may ask it.
    pub fn run_unless(self, is_cancelled: &(dyn Fn() -> bool + Sync)) -> Result<League, FitError> {
        let files = match &self.tables {
            Some(tables) => Files::given(&self.folder, tables)?,
            None => Files::list(&self.folder)?,
        };
        let history = History::load(&files, self.as_of)?;
        let moments = moments::enough(&history, &self.folder)?;
        let tables = LeagueTables::fit(&history, &moments, response::GAMES, is_cancelled)?;
        Ok(tables.league(&history, &moments)?)
    }
}

/// The part of a league that is slow to fit and slow to change.
#[derive(Clone, Debug)]
pub struct LeagueTables {
    tables: Tables,
    /// What is added to every team's pace.
    pace: i16,
}

impl LeagueTables {
    /// The tables as of the first week of `season`. They are measured with a thirtieth of the games
    /// that a [`Fit`] plays, so mean scores may be a fifth of a point off. That is lost in
    /// the error of any forecast.
    pub fn fit_roughly(archive: &Archive, season: u16) -> Result<Self, FitError> {
        let history = History::cut(archive, Some((season, 1)))?;
        let moments = moments::enough(&history, &archive.folder)?;
        Self::fit(&history, &moments, response::GAMES / 30, &|| false)
    }

    /// These tables, with the teams, players and fixtures that were known before `week` kicked off.
    pub fn league_as_of(&self, archive: &Archive, week: Week) -> Result<League, FitError> {
        let history = History::cut(archive, Some(week))?;
        Ok(self.league(&history, &moments::moments(&history))?)
    }

    fn fit(
        history: &History,
        moments: &[Moment],
        games: u64,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Self, FitError> {
        let go_on = || if is_cancelled() { Err(FitError::Cancelled) } else { Ok(()) };
        go_on()?;
        let (mut tables, huddles) = fit_tables(history, moments);
        go_on()?;
        let styles = Styles::fit(history.season, &tables, moments, &huddles);
        let mut average = styles.average();
        (tables.form, tables.texture.adaptation) = form::of_styles(&tables, moments, &huddles);
        tables.texture = texture::fit(&tables, moments);
        let pace = pace::correction(&ProbeLeague::new(&tables, moments)?, average, moments);
        average.pace += i32::from(pace);
        tables.form = form::with_levels(&tables, average, history, moments)?;
        go_on()?;
        tables.snaps.results = untilted_results(&tables, history, moments);
        tables.two_point_stop =
            tries::stop_chance(&ProbeLeague::new(&tables, moments)?, average, moments);
        let league = ProbeLeague::new(&tables, moments)?.with_styles(&styles)?;
        (tables.response, tables.covers) =
            response::measure(&league, average, games, is_cancelled).ok_or(FitError::Cancelled)?;
        Ok(Self { tables, pace })
    }

    /// Adds teams, players and fixtures. `history` may go on beyond that of the tables.
    fn league(&self, history: &History, moments: &[Moment]) -> Result<League, LeagueError> {
        let huddles = huddles(moments, &self.tables.timing);
        let styles = Styles::fit(history.season, &self.tables, moments, &huddles);
        let mut clubs: Vec<Club> = fit_rosters(history);
        debug_assert!(clubs.iter().map(Club::team).eq(Team::all()));
        for club in &mut clubs {
            styles.apply(club);
            club.style.pace = club.style.pace.saturating_add(self.pace);
        }
        let (baseline, miss_rates) = ratings::rate(history, &mut clubs);
        clubs.iter_mut().for_each(follow_rating);
        fit_returns(history, &mut clubs);
        let totals = fit_totals(history, &clubs);
        let starter =
            |team| Some((history.week, team, listed(history, history.week, team)?.into()));
        let league = LeagueData {
            season: history.season,
            week: history.week,
            date: history.date.to_string(),
            baseline,
            clubs,
            fixtures: history.fixtures.iter().map(Fixture::from).collect(),
            tables: self.tables.clone(),
            listed_starters: Team::all().filter_map(starter).collect(),
            miss_rates,
            totals,
        };
        league.check()?;
        League::new(ratings::mark_doubts(history, league))
    }
}

/// `league`, with the kicks, fourth downs and fouls that a [`Fit`] as of its week would
/// give it. They move within a season. Its lines are matched a little less well, since its scores
/// were measured without them.
pub fn refit_kicks_and_fouls(archive: &Archive, league: &League) -> Result<League, FitError> {
    let history = History::cut(archive, Some((league.season(), league.week())))?;
    let mut data = league.data().clone();
    tables::refit_kicks_and_fouls(&mut data.tables, history.season, &moments::moments(&history));
    Ok(League::new(data)?)
}
