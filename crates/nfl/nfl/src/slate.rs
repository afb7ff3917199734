//! Forecasts every game of a week or a season, each from what was known before its week.
//!
//! ```
//! use worldfan_nfl::{Control, slate::SlateRequest};
//!
//! let request = SlateRequest { season: 2026, week: Some(1), ..Default::default() };
//! for forecast in request.run(Control::default())?.games {
//!     println!("{} {:.3}", forecast.game.game_id, forecast.home_win.probability());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use serde::Serialize;
use worldfan_analysis::FootballRun;
use worldfan_football::Rules;
use worldfan_league::{Statistic, StatisticKind};

use crate::matching::{PassedOver, Views};
use crate::run::inputs::{Command, GameInputs, Inputs};
use crate::run::job::{ForecastError, Job, Played, Sampling};
use crate::run::leagues::Leagues;
use crate::sources::forecaster::{Forecaster, Sources};
use crate::sources::schedule::Schedule;
use crate::words::spans;
use crate::{Control, Forecast, InputError, Means, Provenance, Recipe, Source, Storage};

/// The games to forecast.
#[derive(Clone, Debug, Default)]
pub struct SlateRequest {
    /// The season, whose rules apply. It must be given.
    pub season: u16,
    /// Only this week.
    pub week: Option<u8>,
    /// A book's lines and prices, which the players are matched to.
    pub props: Option<Source>,
    /// Tables of means, which the players are matched to.
    pub projections: Vec<Source>,
    /// The league, the schedule and the roster.
    pub sources: Sources,
    /// Which worlds to play.
    pub sampling: Sampling,
    /// Where the worlds go.
    pub storage: Storage,
}

/// The forecasts of many games.
#[derive(Debug, Serialize)]
pub struct SlateReport {
    /// The worlds behind them.
    #[serde(flatten)]
    pub provenance: Provenance,
    /// The season that was asked for.
    pub season: u16,
    /// The week that was asked for.
    pub week: Option<u8>,
    /// The mean box score of a game, both teams together.
    pub averages: Means,
    /// The games, by week and id.
    pub games: Vec<Forecast>,
    /// Why the games have no players, if they have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players_withheld: Option<String>,
    /// What `props` and `projections` have that nothing was matched to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub passed_over: Vec<PassedOver>,
    /// The worlds, if [`Storage::keep`] asked for them.
    #[serde(skip)]
    pub run: Option<FootballRun>,
    /// What stores them later, if [`Storage::recipe`] asked for it.
    #[serde(skip)]
    pub recipe: Option<Recipe>,
    /// What a user should know of how the request was taken.
    #[serde(skip)]
    pub notices: Vec<String>,
}

impl SlateReport {
    /// The report of some forecasts, with their averages.
    pub fn new(
        provenance: Provenance,
        season: u16,
        week: Option<u8>,
        games: Vec<Forecast>,
    ) -> Self {
        // Two teams' longest plays do not add up to anything.
        let added = Statistic::ALL.iter().filter(|it| it.kind() != StatisticKind::Longest);
        let averages = added.map(|statistic| {
            let teams = games.iter().flat_map(|game| &game.teams);
            let sum: f64 = teams.filter_map(|team| team.means.get(statistic.column())).sum();
            (statistic.column().into(), sum / games.len() as f64)
        });
        let averages = averages.collect();
        let players_withheld = games.first().and_then(|game| game.players_withheld.clone());
        Self {
            provenance,
            season,
            week,
            averages,
            games,
            players_withheld,
            passed_over: Vec::new(),
            run: None,
            recipe: None,
            notices: Vec::new(),
        }
    }

    pub(crate) fn play(
        job: &Job,
        inputs: &Inputs,
        leagues: &Leagues,
        season: u16,
        week: Option<u8>,
    ) -> Result<Self, ForecastError> {
        let (Played { provenance, run, recipe, .. }, games) = Forecast::play(job, inputs, leagues)?;
        let passed_over = inputs.passed_over.clone();
        Ok(Self { passed_over, run, recipe, ..Self::new(provenance, season, week, games) })
    }
}

impl SlateRequest {
    /// Plays the games.
    pub fn run(&self, control: Control) -> Result<SlateReport, ForecastError> {
        let Self { season, week, .. } = *self;
        Rules::of_season(season).map_err(InputError::from)?;
        let mut forecaster = self.sources.open(Some(season))?;
        let games = self.select(&mut forecaster)?;
        let views = Views { props: self.props.as_ref(), projections: &self.projections, control };
        let (inputs, leagues) =
            forecaster.prepare(Command::Slate { season, week }, games, views)?;
        let job = Job::new(self.sampling, &self.storage, control);
        let report = SlateReport::play(&job, &inputs, &leagues, season, week);
        if let Err(ForecastError::Input(InputError::Matchup(_))) = report {
            check_lines(&forecaster.schedule, &inputs.games, &leagues)?;
        }
        Ok(SlateReport { notices: forecaster.notices(&inputs.games), ..report? })
    }

    /// At least one game, by week and id.
    fn select(&self, forecaster: &mut Forecaster) -> Result<Vec<GameInputs>, InputError> {
        let (schedule, season) = (&forecaster.schedule, self.season);
        schedule.require_games()?;
        let fixtures =
            schedule.fixtures().filter(|it| self.week.is_none_or(|week| it.week == week));
        let mut games: Vec<_> = fixtures.map(|it| schedule.game(it, self.sources.lines)).collect();
        if let Some(week) = self.week.filter(|_| games.is_empty()) {
            let weeks = spans("week", schedule.fixtures().map(|game| game.week.into()));
            let (wanted, hint) = (format!("week {week} of {season}"), format!("it has {weeks}"));
            return Err(InputError::NoGames { place: schedule.place(), wanted, hint });
        }
        let seen = games.partition_point(|game| forecaster.has_seen(season, game.week));
        if seen < games.len() && !games[..seen].iter().all(GameInputs::has_both_lines) {
            let weeks = spans("week", games.drain(..seen).map(|game| game.week.into()));
            let league = forecaster.the_league();
            forecaster.note(format!(
                "{league}, so it has already seen the results of {weeks}, whose games are left out"
            ));
        }
        Ok(games)
    }
}

/// Names the row of a line that cannot be matched.
fn check_lines(
    schedule: &Schedule,
    games: &[GameInputs],
    leagues: &Leagues,
) -> Result<(), InputError> {
    for game in games {
        let place = schedule.path.as_ref().zip(schedule.rows.get(&game.game_id));
        if let (Err(InputError::Matchup(cause)), Some((path, row))) =
            (game.matchup(leagues.of(game.week)), place)
        {
            return Err(InputError::row(path, row.line, format!("{}: {cause}", game.game_id)));
        }
    }
    Ok(())
}
