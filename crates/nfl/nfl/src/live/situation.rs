//! One typed situation, and the fourth-down chart of a score and a clock.
#![expect(missing_docs, reason = "the fields are those of `--json`, which the manual describes")]

use std::path::Path;

use serde::Serialize;
use worldfan_football::{Choice, Matchup, Side, Start};
use worldfan_league::NextPlay;
use worldfan_league::field::FIELD_GOAL_SPOT_MAX;

use super::question::Question;
use super::{Answer, LiveError, LiveReport, rounds};
use crate::csv_out::csv;
use crate::destination::Destination;
use crate::error::{InputError, refusal};
use crate::game::GameRequest;
use crate::report::{PAGE, live};
use crate::situation::{Down, Penalty, Situation, Spot};
use crate::{Control, GameInputs, Moment, Provenance};

/// With no more than this left, another play may leave no time for a kick.
const LAST_PLAY_SECONDS: i32 = 15;
/// A chart's yards to the goal line, from the team's own end. Near the goal every yard counts.
const CHART_SPOTS: [u8; 21] =
    [90, 85, 80, 75, 70, 65, 60, 55, 50, 45, 40, 35, 30, 25, 20, 15, 10, 5, 3, 2, 1];
/// A chart's yards to go.
pub const CHART_DISTANCES: [u8; 10] = [1, 2, 3, 4, 5, 6, 7, 8, 10, 15];

/// A situation to advise on.
#[derive(Clone, Debug)]
pub struct SituationRequest {
    /// The game, and the worlds of the first round. Its state and its storage are not used.
    pub game: GameRequest,
    /// The moment.
    pub situation: Situation,
    /// A foul on its down. The choice is then to accept it or decline.
    pub penalty: Option<Penalty>,
    /// The most worlds of a close call. By default it is played until it is settled.
    pub max_worlds: Option<u64>,
}

/// The answer for one situation, which is the only one of its report's `states`.
#[derive(Debug, Serialize)]
pub struct Advice {
    #[serde(flatten)]
    pub report: LiveReport,
    /// The game, with the situation as its `state`.
    pub game: GameInputs,
    /// The side that has the ball, or the choice of a penalty.
    pub chooser: Side,
    /// The game if a penalty is accepted, and if it is declined.
    pub after_penalty: Option<[Start; 2]>,
}

/// The calls on fourth down, at one score and clock.
#[derive(Debug, Serialize)]
pub struct FourthDownChart {
    #[serde(flatten)]
    pub provenance: Provenance,
    /// The game, with the first cell's `state`.
    pub game: GameInputs,
    /// By spot, and then by distance.
    pub cells: Vec<ChartCell>,
    #[serde(skip)]
    pub notices: Vec<String>,
}

/// One spot and distance.
#[derive(Debug, Serialize)]
pub struct ChartCell {
    pub yardline_100: u8,
    pub ydstogo: u8,
    #[serde(flatten)]
    pub answer: Answer,
}

impl SituationRequest {
    /// Prices the situation's choices.
    pub fn run(&self, control: Control) -> Result<Advice, LiveError> {
        let (teams, mut after_penalty) = ([self.game.away, self.game.home], None);
        let (report, game) = self.play(&self.situation, control, |matchup, start| {
            let Some(penalty) = &self.penalty else {
                let choices = last_play_choices(start).unwrap_or(matchup.rules().choices(start));
                return Ok(vec![Question::new(0, "", matchup, start, choices)?]);
            };
            let (chooser, starts) =
                after_penalty.insert(penalty.starts(&self.situation, teams, matchup.rules())?);
            let ways = [Some("accept"), Some("decline")].into_iter().zip(starts.clone());
            Ok(vec![Question::between(0, "", matchup, *chooser, ways)?])
        })?;
        let (chooser, after_penalty) = after_penalty.unzip();
        let chooser = chooser.unwrap_or(Side::BOTH[usize::from(self.situation.ball == teams[1])]);
        Ok(Advice { report, game, chooser, after_penalty })
    }

    /// Prices a fourth down at each spot and distance, and draws a page of them at `out`.
    pub fn chart(
        &self,
        out: Option<&Path>,
        control: Control,
    ) -> Result<FourthDownChart, LiveError> {
        if self.situation.down.is_some() || self.situation.spot.is_some() || self.penalty.is_some()
        {
            return Err(refusal(
                "a chart has every spot and distance, so it takes no --down, --spot or --penalty",
            )
            .into());
        }
        let destination =
            out.map(|it| Destination::check(it, PAGE)).transpose().map_err(InputError::from)?;
        // The line to gain is no further back than a team's own 11.
        let cells =
            CHART_SPOTS.into_iter().flat_map(|spot| CHART_DISTANCES.map(|yards| (spot, yards)));
        let cells =
            Vec::from_iter(cells.filter(|&(spot, yards)| yards <= spot && spot - yards <= 89));
        let at = |(spot, yards): (u8, u8)| {
            let mut situation = self.situation.clone();
            situation.down = Some(Down::Scrimmage(4, Some(yards)));
            situation.spot =
                Some(if spot > 50 { Spot::Own(100 - spot) } else { Spot::Opposing(spot) });
            situation
        };
        let (report, game) = self.play(&at(cells[0]), control, |matchup, _| {
            let question = |(place, &cell): (usize, &(u8, u8))| {
                let start = at(cell).start([self.game.away, self.game.home], matchup.rules())?;
                let ways =
                    start.choices().iter().map(|&it| (Some(it.name()), start.clone().choice(it)));
                Ok(Question::between(
                    place,
                    &format!("{} {}", cell.0, cell.1),
                    matchup,
                    start.chooser(),
                    ways,
                )?)
            };
            cells.iter().enumerate().map(question).collect()
        })?;
        let LiveReport { provenance, states, notices, .. } = report;
        let cell = |((yardline_100, ydstogo), answer)| ChartCell { yardline_100, ydstogo, answer };
        let chart = FourthDownChart {
            provenance,
            game,
            cells: cells.into_iter().zip(states).map(cell).collect(),
            notices,
        };
        if let Some(file) = destination {
            file.save(chart.page().as_bytes()).map_err(InputError::from)?;
        }
        Ok(chart)
    }

    /// Plays the questions that `ask` makes of the game from its toss, and of the situation.
    fn play(
        &self,
        situation: &Situation,
        control: Control,
        ask: impl for<'a> FnOnce(&Matchup<'a>, &Start) -> Result<Vec<Question<'a>>, InputError>,
    ) -> Result<(LiveReport, GameInputs), LiveError> {
        let state = Some(Moment::Typed(situation.clone()).into());
        let (mut inputs, leagues, notices) =
            GameRequest { state, ..self.game.clone() }.prepare(control)?;
        let game = GameInputs { lineups: None, ..inputs.games.remove(0) };
        let matchup = GameInputs { state: None, ..game.clone() }.matchup(&leagues.first)?;
        let questions = ask(&matchup, game.state.as_ref().expect("a typed moment is a start"))?;
        let sampling = self.game.sampling;
        let tallies = rounds::play(&questions, sampling, self.max_worlds, control)?;
        let answer = |(question, wins)| Answer {
            game_id: Some(game.game_id.clone()),
            ..Answer::new(question, wins, true)
        };
        let states = questions.iter().zip(&tallies).map(answer).collect();
        let worlds = if let [only] = &tallies[..] { only.worlds } else { sampling.worlds };
        let provenance = Provenance::new(
            sampling.seed,
            worlds,
            tallies.iter().map(|it| it.digest).sum(),
            inputs.league,
        );
        Ok((LiveReport { provenance, states, page: None, notices }, game))
    }
}

/// At the end of a half, a team in range may kick on any down.
fn last_play_choices(start: &Start) -> Option<&'static [Choice]> {
    let NextPlay::Down { down: ..4, yardline_100, .. } = start.next else { return None };
    let is_last =
        !matches!(start.qtr, 1 | 3) && start.quarter_seconds_remaining <= LAST_PLAY_SECONDS;
    (is_last && yardline_100 <= FIELD_GOAL_SPOT_MAX.into())
        .then_some(&[Choice::Go, Choice::FieldGoal])
}

impl FourthDownChart {
    /// The chart as a page.
    pub fn page(&self) -> String {
        live::chart_page(self)
    }

    /// A row for each cell.
    pub fn csv(&self) -> Vec<u8> {
        let header = b"yardline_100,ydstogo,go_wp,fg_wp,punt_wp,best_choice,best_lead,best_lead_se,call,worlds\n";
        let rows = self.cells.iter().map(|ChartCell { yardline_100, ydstogo, answer: it }| {
            (
                yardline_100,
                ydstogo,
                it.go_wp,
                it.fg_wp,
                it.punt_wp,
                it.best_choice,
                it.best_lead,
                it.best_lead_se,
                it.call,
                it.worlds,
            )
        });
        [header.into(), csv(rows)].concat()
    }
}
