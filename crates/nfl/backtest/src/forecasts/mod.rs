//! Walk-forward forecasts of games, beside the closing market's and FiveThirtyEight's.

mod tables;

use std::collections::BTreeMap;

use worldfan_fit::statistics::implied_chance;
use worldfan_football::{League, Matchup};
use worldfan_nflverse::{Game, read_elo_forecasts};

use self::tables::{Case, ELO_FILE, chance};
use crate::BacktestError;
use crate::report::{GameForecast, Report};
use crate::trial::{Trial, game_histogram, game_mean, lined, lines, result, unlined};
use crate::walk::Step;

pub(crate) fn score(trial: &Trial, report: &mut Report) -> Result<(), BacktestError> {
    let elo = trial.reference_file(ELO_FILE).map(read_elo_forecasts).transpose()?;
    let by_team = elo.iter().flatten().flat_map(|it| {
        let (first, second) = (it.qbelo_prob1, 1.0 - it.qbelo_prob1);
        [((it.date, it.team1, it.team2), first), ((it.date, it.team2, it.team1), second)]
    });
    let by_team: BTreeMap<_, _> = by_team.collect();
    let case = |league: &League, game: &Game| {
        let with_lines = lines(game).and_then(|_| lined(league, game).build().ok());
        let elo = game.gameday.and_then(|day| by_team.get(&(day, game.home_team, game.away_team)));
        Ok(Case {
            season: game.season,
            result: result(game),
            lines: lines(game),
            ours: forecast(trial, &unlined(league, game)?),
            ours_with_lines: with_lines.map(|matchup| chance(&forecast(trial, &matchup))),
            market: market_chance(game),
            elo: elo.copied(),
        })
    };
    let score_week = |step: Step| step.games.iter().map(|game| case(step.league, game)).collect();
    let weeks: Vec<Vec<Case>> = trial.walk.each_week(|_| true, score_week)?;
    let cases: Vec<Case> = weeks.into_iter().flatten().collect();
    report.tables.extend(tables::all(&cases, trial.worlds));
    report.forecasts = cases.into_iter().map(|case| case.ours).collect();
    Ok(())
}

fn forecast(trial: &Trial, matchup: &Matchup) -> GameForecast {
    let summary = trial.play(matchup, trial.worlds, &mut |_, _| {});
    let margins = game_histogram(&summary, "margin");
    let share = |worlds: u64| worlds as f64 / trial.worlds as f64;
    GameForecast {
        game_id: matchup.game_id().into(),
        home_win: share(margins.count_where(|margin| margin > 0)),
        tie: share(margins.count_where(|margin| margin == 0)),
        home_points: game_mean(&summary, "home_score"),
        away_points: game_mean(&summary, "away_score"),
    }
}

/// The closing moneylines' chances, scaled to add up to one.
fn market_chance(game: &Game) -> Option<f64> {
    let [home, away] = [game.home_moneyline?, game.away_moneyline?].map(implied_chance);
    Some(home / (home + away))
}
