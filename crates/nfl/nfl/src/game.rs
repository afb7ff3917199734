//! Forecasts one matchup: chances, scores and a box score.
//!
//! ```
//! use worldfan_nfl::{Control, game::GameRequest};
//!
//! let mut request = GameRequest::new("KC".parse()?, "BUF".parse()?);
//! request.spread = Some("BUF:-2.5".parse()?);
//! let game = request.run(Control::default())?;
//! println!("{} {}", game.forecast.home_win.probability(), game.provenance.digest);
//! # assert!(game.forecast.margin > 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use serde::Serialize;
use worldfan_analysis::FootballRun;
use worldfan_football::{Rules, Team};
use worldfan_nflverse::StateRow;

use crate::error::{InputError, refusal};
use crate::lines::{Line, Spread};
use crate::matching::{PassedOver, Views};
use crate::run::inputs::{Command, GameInputs, Inputs};
use crate::run::job::{ForecastError, Job, Played, Sampling};
use crate::run::leagues::Leagues;
use crate::sources::forecaster::{Forecaster, Sources, date_of};
use crate::{Control, Forecast, Provenance, Recipe, Source, State, Storage};

/// A game to forecast. Its fields overrule the state's row, and both overrule the schedule.
#[derive(Clone, Debug)]
pub struct GameRequest {
    /// The visitors.
    pub away: Team,
    /// The hosts.
    pub home: Team,
    /// The season of the schedule. By default it is the league's, or else the schedule's last.
    pub season: Option<u16>,
    /// The week of their fixture, or 0 for a game on no schedule.
    pub week: Option<u8>,
    /// Whether neither team has the home edge.
    pub neutral: bool,
    /// Whether playoff rules apply, under which there is no tie.
    pub playoff: bool,
    /// The season whose rules apply, if not the game's.
    pub rules: Option<u16>,
    /// A line that is covered as often as its prices imply.
    pub spread: Option<Spread>,
    /// A total that is passed as often as its prices imply.
    pub total: Option<Line>,
    /// A moment to play on from.
    pub state: Option<State>,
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

/// A game's forecast.
#[derive(Debug, Serialize)]
pub struct GameReport {
    /// The worlds behind it.
    #[serde(flatten)]
    pub provenance: Provenance,
    /// What they say.
    #[serde(flatten)]
    pub forecast: Forecast,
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

impl GameReport {
    /// `inputs` have at least one game.
    pub(crate) fn play(
        job: &Job,
        inputs: &Inputs,
        leagues: &Leagues,
    ) -> Result<Self, ForecastError> {
        let (Played { provenance, run, recipe, .. }, mut forecasts) =
            Forecast::play(job, inputs, leagues)?;
        let (forecast, passed_over) = (forecasts.remove(0), inputs.passed_over.clone());
        Ok(Self { provenance, forecast, passed_over, run, recipe, notices: Vec::new() })
    }
}

impl GameRequest {
    /// A game played today, with the bundled league.
    pub fn new(away: Team, home: Team) -> Self {
        let (season, week, neutral, playoff, rules, spread, total, state) = Default::default();
        let (props, projections, sources, sampling, storage) = Default::default();
        Self {
            away,
            home,
            season,
            week,
            neutral,
            playoff,
            rules,
            spread,
            total,
            state,
            props,
            projections,
            sources,
            sampling,
            storage,
        }
    }

    /// Plays the game.
    pub fn run(&self, control: Control) -> Result<GameReport, ForecastError> {
        let (inputs, leagues, notices) = self.prepare(control)?;
        let job = Job::new(self.sampling, &self.storage, control);
        Ok(GameReport { notices, ..GameReport::play(&job, &inputs, &leagues)? })
    }

    pub(crate) fn prepare(
        &self,
        control: Control,
    ) -> Result<(Inputs, Leagues, Vec<String>), InputError> {
        let row = self.state.as_ref().map_or(Ok(None), |state| state.row(self.away, self.home))?;
        self.season.map(Rules::of_season).transpose()?;
        let season = self.season.or(row.as_ref().and_then(|row| date_of(row).0));
        let mut forecaster = self.sources.open(season)?;
        let game = self.game(&mut forecaster, row.as_ref())?;
        let views = Views { props: self.props.as_ref(), projections: &self.projections, control };
        let (mut inputs, leagues) = forecaster.prepare(Command::Game, vec![game], views)?;
        let mut notices = forecaster.notices(&inputs.games);
        if let Some(state) = &self.state {
            let matchup = inputs.games[0].matchup(&leagues.first)?;
            inputs.games[0].state =
                state.start(row.as_ref(), &matchup, inputs.players_withheld.as_deref())?;
            notices.extend(row.and_then(|row| row.data_error).map(|error| error.to_string()));
        }
        Ok((inputs, leagues, notices))
    }

    fn game(
        &self,
        forecaster: &mut Forecaster,
        row: Option<&StateRow>,
    ) -> Result<GameInputs, InputError> {
        let (away, home, season) = (self.away, self.home, forecaster.schedule.season);
        let mut game = match (row, self.week) {
            (Some(row), None) if self.season.is_none() => forecaster.around(row, self.playoff).1,
            _ => {
                let game = forecaster.game([away, home], self.week, self.playoff);
                row.into_iter().fold(game, |game, row| game.around(row, season))
            }
        };
        let lack = format!("{} has no game of {away} at {home}", forecaster.schedule.place());
        match (self.week, game.week) {
            (Some(week @ 1..), 0) => {
                return Err(refusal(format!("{lack} in week {week} of {season}")));
            }
            (None, 0) if self.sources.schedule.is_some() => {
                let stage = if game.playoff { "'s playoffs" } else { "" };
                forecaster.note(format!("{lack} in {season}{stage}, so it is played as of today"));
            }
            _ => {}
        }
        if [self.total, self.spread.map(|it| it.line)].iter().flatten().any(|it| it.points.is_nan())
        {
            return Err(refusal("a line must be a number"));
        }
        game.neutral |= self.neutral;
        game.playoff |= self.playoff;
        game.rules = self.rules.unwrap_or(game.rules);
        if let Some(total) = self.total {
            (game.total_line, game.total_odds) = (Some(total.points), total.odds);
        }
        if let Some(spread) = self.spread {
            let fault = format!("--spread names {}, and the game is {away} at {home}", spread.team);
            let spread = spread.of_home(away, home).ok_or(refusal(fault))?;
            (game.spread_line, game.spread_odds) = (Some(spread.points), spread.odds);
        }
        if self.week.is_none() && game.week > 0 && forecaster.has_seen(season, game.week) {
            forecaster.admit(season, &game).map_err(|cause| {
                refusal(format!("{cause}; or give --week 0 for a game played today"))
            })?;
        }
        Ok(game)
    }
}
