//! Puts tables, teams and fixtures together.

use worldfan_football::{Club, Fixture, League, LeagueError, Team};
use worldfan_league::LeagueData;
use worldfan_league::tables::Tables;

use crate::history::History;
use crate::huddles::huddles;
use crate::moments::Moment;
use crate::probe::Bench;
use crate::rosters::{fit_rosters, listed};
use crate::styles::{Styles, follow_rating};
use crate::tables::fit_tables;
use crate::untilt::untilted_results;
use crate::{form, pace, ratings, response, texture, tries};

/// The part of a league that is slow to fit and slow to change.
#[derive(Clone)]
pub(crate) struct Foundation {
    pub(crate) tables: Tables,
    /// What is added to every team's pace.
    pub(crate) pace: i16,
}

impl Foundation {
    pub(crate) fn fit(history: &History, moments: &[Moment]) -> Result<Self, LeagueError> {
        Self::with_games(history, moments, response::GAMES)
    }

    /// With a thirtieth of the games, so that mean scores may be a fifth of a point off. That is lost in
    /// the error of any forecast.
    pub(crate) fn fit_roughly(history: &History, moments: &[Moment]) -> Result<Self, LeagueError> {
        Self::with_games(history, moments, response::GAMES / 30)
    }

    fn with_games(history: &History, moments: &[Moment], games: u64) -> Result<Self, LeagueError> {
        let (mut tables, huddles) = fit_tables(history, moments);
        let styles = Styles::fit(history.season, &tables, moments, &huddles);
        let mut average = styles.average();
        (tables.form, tables.texture.adaptation) = form::of_styles(&tables, moments, &huddles);
        tables.texture = texture::fit(&tables, moments);
        let pace = pace::correction(&Bench::new(&tables, moments)?, average, moments);
        average.pace += i32::from(pace);
        tables.form = form::with_levels(&tables, average, history, moments)?;
        tables.snaps.results = untilted_results(&tables, history, moments);
        tables.two_point_stop =
            tries::stop_chance(&Bench::new(&tables, moments)?, average, moments);
        let bench = Bench::new(&tables, moments)?.with_doubts(&styles)?;
        (tables.response, tables.covers) = response::measure(&bench, average, games);
        Ok(Self { tables, pace })
    }

    /// Adds teams, players and fixtures. `history` may go on beyond the foundation's own.
    pub(crate) fn league(
        &self,
        history: &History,
        moments: &[Moment],
    ) -> Result<League, LeagueError> {
        let styles = Styles::fit(
            history.season,
            &self.tables,
            moments,
            &huddles(moments, &self.tables.timing),
        );
        let mut clubs: Vec<Club> = fit_rosters(history);
        debug_assert!(clubs.iter().map(Club::team).eq(Team::all()));
        for club in &mut clubs {
            styles.apply(club);
            club.style.pace = club.style.pace.saturating_add(self.pace);
        }
        let baseline = ratings::rate(history, &mut clubs);
        clubs.iter_mut().for_each(follow_rating);
        League::new(LeagueData {
            season: history.season,
            week: history.week,
            date: history.date.to_string(),
            baseline,
            clubs,
            fixtures: history.fixtures.iter().map(Fixture::from).collect(),
            tables: self.tables.clone(),
            listed_starters: Team::all()
                .filter_map(|team| {
                    Some((history.week, team, listed(history, history.week, team)?.into()))
                })
                .collect(),
        })
    }
}
