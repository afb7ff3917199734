//! From a schedule to a race.

use rayon::prelude::*;
use worldfan_football::Team;
use worldfan_league::calendar;
use worldfan_nflverse::{Game, read_seasons};
use worldfan_run::RunError;
use worldfan_season::clinch::Race;
use worldfan_season::{Division, Format, Results};

use super::week::Week;
use super::{Claim, ClinchReport, GOALS, GameLeft, missing_games};
use crate::Control;
use crate::Source;
use crate::error::{InputError, job_error, refusal};
use crate::standings::{STALE_RESULT, score};
use crate::words::{counted, file_name, spans};

/// The season to look into.
#[derive(Clone, Debug, Default)]
pub struct ClinchRequest {
    /// nflverse's `games.csv`, with the games that are still to be played.
    pub schedule: Source,
    /// Its year, from 2002 on. By default it is the schedule's last.
    pub season: Option<u16>,
    /// Keeps the results to this week, and takes later games as unplayed.
    pub through_week: Option<u8>,
    /// Only this team.
    pub team: Option<Team>,
    /// The ids of games that will not be played.
    pub cancel: Vec<String>,
    /// Whether to leave out the scenarios, which take nearly all the time.
    pub skips_scenarios: bool,
}

job_error! {
    /// Why nothing can be proved.
    ClinchError { Input(InputError), Run(RunError), }
}

impl ClinchRequest {
    /// Settles each claim, and finds its scenarios.
    pub fn run(&self, control: Control) -> Result<ClinchReport, ClinchError> {
        let (season, games) = self.regular_season()?;
        let format = Format::of_season(season).map_err(|it| refusal(it.to_string()))?;
        let mut notices = Vec::from_iter(self.check_whole(season, &games)?);
        let is_played = |game: &Game| {
            game.margin().is_some() && self.through_week.is_none_or(|week| game.week <= week)
        };
        let (played, left): (Vec<_>, Vec<_>) = games.into_iter().partition(is_played);
        let games_left = self.without_cancelled(&played, left)?;
        let stale = played.iter().find(|it| it.result.is_some() && it.result != it.margin());
        notices.extend(
            stale.map(|it| format!("{}, {}: {STALE_RESULT}", file_name(&self.schedule), it.line)),
        );

        let latest = played.last().map_or(0, |game| game.week);
        notices.extend(games_left.first().filter(|game| game.week < latest).map(|game| {
            let id = &game.game_id;
            format!("{id} has no result though week {latest} has some; it is taken as still to be played unless --cancel names it")
        }));
        notices.extend(
            self.through_week.filter(|&week| week > latest && !games_left.is_empty()).map(|week| {
                format!(
                    "{} has no result of week {week} of {season}; --season names another year",
                    file_name(&self.schedule)
                )
            }),
        );
        let week = games_left
            .iter()
            .find(|game| game.week >= latest)
            .or(games_left.first())
            .map(|it| it.week);
        let week = week.filter(|_| !self.skips_scenarios);
        let coming =
            Vec::from_iter((0..games_left.len()).filter(|&at| Some(games_left[at].week) == week));
        let mut so_far = Results::new();
        for (game, score) in played.iter().filter_map(|game| Some((game, score(game)?))) {
            so_far.add(game.away_team, game.home_team, score);
        }
        let teams = Vec::from_iter(games_left.iter().map(|game| [game.away_team, game.home_team]));
        let race = Race::new(so_far.clone(), &teams, format);

        let teams = Division::ALL.into_iter().flat_map(Division::teams);
        let teams = teams.filter(|&team| self.team.is_none_or(|only| only == team));
        let asked = Vec::from_iter(teams.flat_map(|team| GOALS.map(|goals| (team, goals))));
        let claims = control.install(|| {
            let claim = |&(team, goals): &_| Claim::new(&race, team, goals, week.is_some());
            let mut claims = Vec::from_par_iter(asked.par_iter().map(claim));
            Week { race: &race, games: &games_left, coming }
                .add_scenarios(&mut claims, control)
                .map(|()| claims)
        })??;
        let games_played = played.len() as u64;
        let through_week = self.through_week;
        Ok(ClinchReport {
            season,
            through_week,
            week,
            games_played,
            games_left,
            claims,
            so_far,
            played,
            notices,
        })
    }

    /// The year, and its games by week. Each has an id.
    fn regular_season(&self) -> Result<(u16, Vec<Game>), InputError> {
        self.season.map(Format::of_season).transpose().map_err(|it| refusal(it.to_string()))?;
        let (seasons, place) = (read_seasons(&self.schedule)?, file_name(&self.schedule));
        let years = Vec::from_iter(seasons.iter().filter_map(|it| it.year));
        let Some(year) = self.season.or(years.last().copied()) else {
            return Err(refusal(format!(
                "{place} names no season: give it that column, or --season"
            )));
        };
        let mut wanted = seasons.iter().filter(|it| it.year.is_none_or(|own| own == year));
        let Some(mut games) = wanted.next().map(|it| it.games) else {
            let hint = format!("it has {}", spans("season", years.into_iter()));
            return Err(InputError::NoGames { place, wanted: year.to_string(), hint });
        };
        if wanted.next().is_some() {
            return Err(refusal(format!("{place} has more than one sim of {year}: keep one")));
        }
        games.retain(|game| !game.is_playoff);
        games.sort_by_key(|game| (game.week, game.teams()));
        for game in games.iter_mut().filter(|game| game.game_id.is_empty()) {
            game.game_id = worldfan_nflverse::game_id(year, game.week, game.teams());
        }
        Ok((year, games))
    }

    /// Fails for a part of a schedule. A game or two may have been cancelled, which is a notice.
    fn check_whole(&self, season: u16, games: &[Game]) -> Result<Option<String>, InputError> {
        let Some((team, count, is_part)) = missing_games(season, games.iter().map(Game::teams))
        else {
            return Ok(None);
        };
        let (games, usual) = (counted(count as u64, "game"), calendar::regular_games(season));
        let fault =
            format!("{team} has {games} of {season} in {}, not {usual}", file_name(&self.schedule));
        if is_part {
            return Err(refusal(format!(
                "{fault}; a proof needs the whole regular season, with empty scores for the games to come"
            )));
        }
        Ok(Some(format!("{fault}; a game that is not listed is taken as cancelled")))
    }

    fn without_cancelled(
        &self,
        played: &[Game],
        left: Vec<Game>,
    ) -> Result<Vec<GameLeft>, InputError> {
        for id in &self.cancel {
            let is_it = |game: &&Game| game.game_id.eq_ignore_ascii_case(id);
            if let Some(game) = played.iter().find(is_it) {
                let cause = format!("{id} has been played; --through-week goes back to before it");
                return Err(InputError::row(&self.schedule, game.line, cause));
            }
            if !left.iter().any(|game| is_it(&game)) {
                return Err(refusal(format!(
                    "{} has no regular-season game {id}",
                    file_name(&self.schedule)
                )));
            }
        }
        let left = left
            .into_iter()
            .filter(|game| !self.cancel.iter().any(|id| game.game_id.eq_ignore_ascii_case(id)));
        let game = |Game { game_id, week, away_team, home_team, .. }| GameLeft {
            game_id,
            week,
            away_team,
            home_team,
        };
        Ok(left.map(game).collect())
    }
}
