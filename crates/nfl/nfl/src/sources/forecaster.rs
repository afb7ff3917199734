//! The one way from a league file, a schedule and a roster table to the league that plays a game.

use std::collections::BTreeSet;

use worldfan_football::{GameNews, League, Team};
use worldfan_nflverse::StateRow;

use super::league::LeagueSource;
use super::roster::Roster;
use super::schedule::Schedule;
use crate::Source;
use crate::error::{InputError, refusal};
use crate::lineups::Lineups;
use crate::matching::Views;
use crate::run::inputs::{Command, GameInputs, Inputs, LeagueDate};
use crate::run::leagues::Leagues;

/// What a forecast is made from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sources {
    /// The fitted league.
    pub league: LeagueSource,
    /// nflverse's `games.csv`, whose newer results and starters update the league. By default the
    /// league's own fixtures are the schedule.
    pub schedule: Option<Source>,
    /// Whether games are matched to that schedule's `spread_line` and `total_line`.
    pub lines: bool,
    /// A table of who plays and with what shares, or an injury report.
    pub roster: Option<Source>,
}

/// [`Sources`], read for one season.
pub(crate) struct Forecaster {
    /// The league before it has learnt anything.
    pub(crate) fitted: League,
    is_league_named: bool,
    pub(crate) schedule: Schedule,
    has_lines: bool,
    roster: Roster,
    notices: Vec<String>,
}

/// What a league is wanted for.
#[derive(Clone, Copy)]
pub(crate) enum Horizon {
    /// A week's games, knowing only what came before them.
    Week(u8),
    /// A game on no schedule, knowing every result.
    Now,
    /// The rest of a season, knowing every result and without any one week's absences.
    Season,
}

impl Sources {
    /// Reads the files for `season`, or else for the one that the league and the schedule suggest.
    pub(crate) fn open(&self, season: Option<u16>) -> Result<Forecaster, InputError> {
        self.open_with(self.league.open()?, season)
    }

    /// Reads the other files, for a caller that needed the league to choose the season.
    pub(crate) fn open_with(
        &self,
        fitted: League,
        season: Option<u16>,
    ) -> Result<Forecaster, InputError> {
        if self.lines && self.schedule.is_none() {
            return Err(refusal("--lines needs --schedule, which holds them"));
        }
        let is_league_named = self.league != LeagueSource::Default;
        let schedule = Schedule::read(self.schedule.as_ref(), season, &fitted, is_league_named)?;
        let season = schedule.season;
        let roster = self.roster.as_ref().map(|path| Roster::read(path, season)).transpose()?;
        let (has_lines, roster, notices) = (self.lines, roster.unwrap_or_default(), Vec::new());
        let mut forecaster =
            Forecaster { fitted, is_league_named, schedule, has_lines, roster, notices };
        if is_league_named && season != forecaster.fitted.season() {
            let fault = forecaster.other_season(season);
            forecaster.note(format!("{fault}, whose results and starters it does not learn"));
        }
        Ok(forecaster)
    }
}

impl Forecaster {
    /// The game between two teams, or the one that a state is of. Without a schedule's file, only a
    /// week finds a fixture. Week 0 is on no schedule.
    pub(crate) fn game(&self, teams: [Team; 2], week: Option<u8>, is_playoff: bool) -> GameInputs {
        let is_sought = week.is_some() || self.schedule.path.is_some();
        match self.schedule.find(teams, week, is_playoff).filter(|_| is_sought) {
            Some(fixture) => self.schedule.game(fixture, self.has_lines),
            None => GameInputs::unscheduled(&self.fitted, teams[0], teams[1]),
        }
    }

    /// The season and the game that a row of states is of, without its moment.
    pub(crate) fn around(&self, row: &StateRow, is_playoff: bool) -> (u16, GameInputs) {
        let (season, week) = date_of(row);
        let (season, teams) =
            (season.unwrap_or(self.schedule.season), [row.away_team, row.home_team]);
        if season != self.schedule.season {
            let game = GameInputs::unscheduled(&self.fitted, teams[0], teams[1]);
            return (season, game.around(row, season));
        }
        let mut game = self.game(teams, week, is_playoff || row.is_playoff);
        if season == self.fitted.season() {
            game.week = week.unwrap_or(game.week);
        }
        (season, game.around(row, season))
    }

    /// Whether the league knows a result of `week` or of a later one.
    pub(crate) fn has_seen(&self, season: u16, week: u8) -> bool {
        let league = &self.fitted;
        let mut known = league.fixtures().iter().filter(|game| game.score.is_some());
        season == league.season() && (league.week() > week || known.any(|it| it.week >= week))
    }

    /// Why the league's ratings and players may not forecast `week`, or week 0 for no set week.
    fn unsuitability(&self, season: u16, week: u8) -> Option<String> {
        if season != self.fitted.season() && !self.is_league_named {
            Some(self.other_season(season))
        } else if week > 0 && self.has_seen(season, week) {
            Some(format!("{}, so it has already seen week {week}", self.the_league()))
        } else {
            None
        }
    }

    /// Fails unless the league's ratings and players may forecast `week`.
    pub(crate) fn require_fit(&self, season: u16, week: u8) -> Result<(), InputError> {
        self.unsuitability(season, week)
            .map_or(Ok(()), |fault| Err(self.refusal(&fault, season, week)))
    }

    /// A game's two lines stand in for the ratings, though not for the players. If they have to,
    /// this is why.
    pub(crate) fn admit(
        &self,
        season: u16,
        game: &GameInputs,
    ) -> Result<Option<String>, InputError> {
        match self.unsuitability(season, game.week) {
            Some(fault) if !game.has_both_lines() => {
                let id = if game.week == 0 { "the game" } else { &game.game_id };
                let fault = format!("{fault}, and {id} is not matched to a spread and a total");
                Err(self.refusal(&fault, season, game.week))
            }
            fault => Ok(fault.map(|fault| format!("{fault}; {}", self.advice(season, game.week)))),
        }
    }

    fn refusal(&self, fault: &str, season: u16, week: u8) -> InputError {
        InputError::Refused(format!("{fault}; {}", self.advice(season, week)))
    }

    pub(crate) fn advice(&self, season: u16, week: u8) -> String {
        let week = if week == 0 { "WEEK".into() } else { week.to_string() };
        let on_purpose = match season == self.fitted.season() {
            true => "",
            false => ", or give --league bundled to play its teams on purpose",
        };
        format!(
            "run `worldfan fit --data DIR --as-of {season}:{week} --out FILE` and give --league \
             FILE{on_purpose}"
        )
    }

    pub(crate) fn the_league(&self) -> String {
        format!("the league is {}", LeagueDate::from(&self.fitted))
    }

    fn other_season(&self, season: u16) -> String {
        format!("{}, so its teams and players are not those of {season}", self.the_league())
    }

    /// The user's changes come last, so that the schedule's starters do not undo them.
    pub(crate) fn league(&mut self, horizon: Horizon) -> Result<League, InputError> {
        let last = if let Horizon::Week(week) = horizon { week } else { u8::MAX };
        let mut league = self.learn(last, &self.schedule.games);
        let week = match horizon {
            Horizon::Week(week) => Some(week),
            Horizon::Now => Some(league.week()),
            Horizon::Season => None,
        };
        let unidentified = self.schedule.unidentified.iter().filter(|(week, _)| *week == last);
        self.notices.extend(unidentified.map(|(_, notice)| notice.clone()));
        let changes = self.roster.changes(&league, week)?;
        // Were he named and then taken out, he would cost the usual starter his place.
        let mut games = self.schedule.games.clone();
        for game in
            games.iter_mut().filter(|it| it.fixture.score.is_none() || it.fixture.week == last)
        {
            for listed in &mut game.starter_ids {
                listed.take_if(|id| changes.has_out(id));
            }
        }
        if games != self.schedule.games {
            league = self.learn(last, &games);
        }
        if let Some(week) = week {
            let returned = self.roster.returned(&league, self.fitted.week()..week);
            league = league.looking_ahead(week, &changes.list(), &returned);
        }
        self.roster.apply(league, changes)
    }

    /// Whether the league of `week` or of a later one may differ from the season's.
    pub(crate) fn has_news_of(&self, week: u8) -> bool {
        let is_news = |game: &GameNews| {
            game.fixture.week >= week
                && (game.fixture.score.is_some() || game.starter_ids != [None, None])
        };
        !self.roster.is_empty() || self.schedule.games.iter().any(is_news)
    }

    fn learn(&self, week: u8, games: &[GameNews]) -> League {
        if self.schedule.path.is_some() && self.schedule.season == self.fitted.season() {
            self.fitted.for_week(week, games)
        } else {
            self.fitted.clone()
        }
    }

    /// The league of each of `weeks`, of which week 0 is that of a game on no schedule.
    pub(crate) fn leagues(&mut self, weeks: BTreeSet<u8>) -> Result<Leagues, InputError> {
        let horizon = |week| if week == 0 { Horizon::Now } else { Horizon::Week(week) };
        let mut weeks = weeks.into_iter();
        let mut leagues = Leagues::new(self.league(horizon(weeks.next().unwrap_or(0)))?);
        for week in weeks {
            leagues.push(week, self.league(horizon(week))?);
        }
        Ok(leagues)
    }

    /// The inputs and the leagues of a run of `games`, which are of the schedule's season.
    pub(crate) fn prepare(
        &mut self,
        command: Command,
        mut games: Vec<GameInputs>,
        views: Views,
    ) -> Result<(Inputs, Leagues), InputError> {
        let mut players_withheld = None;
        for game in &games {
            players_withheld = players_withheld.or(self.admit(self.schedule.season, game)?);
        }
        let mut leagues = self.leagues(games.iter().map(|game| game.week).collect())?;
        let passed_over = match &players_withheld {
            _ if views.is_empty() => Vec::new(),
            Some(cause) => return Err(refusal(format!("no players can be matched: {cause}"))),
            None => {
                views.apply(&mut games, &mut leagues, &self.roster.starters, &mut self.notices)?
            }
        };
        for game in &mut games {
            let league = leagues.of(game.week);
            let week = if game.week == 0 { league.week() } else { game.week };
            let teams = [game.away_team, game.home_team].map(|team| (week, team));
            game.lineups = players_withheld.is_none().then(|| self.lineups(|_| league, teams));
            game.results_learnt = self.results_learnt(league);
        }
        if players_withheld.is_some() {
            for league in [&mut leagues.first].into_iter().chain(leagues.later.values_mut()) {
                *league = league.anonymous();
            }
        }
        let league = (&leagues.first).into();
        Ok((Inputs { command, league, games, players_withheld, passed_over }, leagues))
    }

    /// The lineups of `teams`, each in its week. A listed starter who does not start gets a notice.
    pub(crate) fn lineups<'a>(
        &mut self,
        league_of: impl Fn(u8) -> &'a League,
        teams: impl IntoIterator<Item = (u8, Team)>,
    ) -> Lineups {
        let mut lineups = Lineups::default();
        for (week, team) in teams {
            let (club, place) = (league_of(week).club(team), self.schedule.place());
            lineups.add(club, week, week.saturating_sub(league_of(week).week()));
            if let Some([id, name]) = self.schedule.listed(week, team)
                && id != club.quarterback().id()
                && self.schedule.season == self.fitted.season()
            {
                self.note(format!(
                    "{place} lists {name} for {team} in week {week}, but by the league or --roster \
                     {} starts; the status starter in --roster decides",
                    club.quarterback().name()
                ));
            }
        }
        lineups
    }

    /// How many results `league` has learnt from the schedule.
    pub(crate) fn results_learnt(&self, league: &League) -> u64 {
        let known =
            |league: &League| league.fixtures().iter().filter(|it| it.score.is_some()).count();
        (known(league) - known(&self.fitted)) as u64
    }

    pub(crate) fn note(&mut self, notice: String) {
        self.notices.push(notice);
    }

    /// All that a user should know of how the sources were read for `games`.
    pub(crate) fn notices(&self, games: &[GameInputs]) -> Vec<String> {
        let missing = self.schedule.missing_lines(games).filter(|_| self.has_lines);
        self.notices.iter().cloned().chain(self.roster.warnings()).chain(missing).collect()
    }
}

/// A row's season and week, as far as it or an id such as `2025_07_TB_DET` tells them.
pub(crate) fn date_of(row: &StateRow) -> (Option<u16>, Option<u8>) {
    let by_id = || match row.game_id.as_deref()?.split('_').collect::<Vec<_>>()[..] {
        [season, week, _, _] if season.len() == 4 => season.parse().ok().zip(week.parse().ok()),
        _ => None,
    };
    let (season, week) = by_id().unzip();
    (row.season.or(season), row.week.or(week).filter(|&week| week > 0))
}
