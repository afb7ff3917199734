//! Whether teams that are given a chance win that often.

use worldfan_football::{Matchup, Side, Start};
use worldfan_nflverse::{Play, PlayType};

use crate::BacktestError;
use crate::plays::holder;
use crate::report::{Mark, Plot, Report, Row, Table, Unit, span};
use crate::statistics::{clustered_error, outcome};
use crate::trial::{Trial, lined, result};
use crate::walk::in_parallel;

/// A game has one result, so its neighbouring downs add little to each other.
const DOWN_STEP: usize = 5;
const BINS: usize = 10;
const TOLERANCE: f64 = 0.03;
/// Every down is priced from here to the end, where the model's endgame is what is tested.
const LATE_SECONDS: i32 = 300;

struct Case {
    /// The home team's, or in the late table that of the team with the ball.
    chance: f64,
    outcome: f64,
}

/// One game's sample of downs, and its late ones.
type GameCases = [Vec<Case>; 2];

pub(super) fn score(trial: &Trial, report: &mut Report) -> Result<(), BacktestError> {
    let archive = trial.walk.archive;
    let is_first_week = |(_, week)| week == 1;
    let seasons = trial.walk.each_week(is_first_week, |step| {
        let season = step.league.season();
        let plays = archive.plays_of((season, 1), (season, u8::MAX));
        let games = Vec::from_iter(plays.chunk_by(|left, right| left.game_id == right.game_id));
        in_parallel(&games, |plays| {
            let game = archive.schedule().iter().find(|game| *game.game_id == *plays[0].game_id);
            Ok(game.filter(|game| game.home_score.is_some()).and_then(|game| {
                let matchup = lined(step.league, game).build().ok()?;
                Some(price_game(trial, &matchup, plays, outcome(result(game)[0])))
            }))
        })
    })?;
    let (sample, late): (Vec<_>, Vec<_>) =
        seasons.into_iter().flatten().flatten().map(<(_, _)>::from).unzip();
    if sample.len() < 2 {
        report.notices.push("live: no walked season has plays from its first week on".into());
        return Ok(());
    }
    let setting = format!(
        "of {} games of {}, each in {} worlds, at the closing lines, by a league that knows only \
         earlier seasons. A tie is half a win. Each label has the real share's standard error, \
         clustered by game.",
        sample.len(),
        span(&trial.walk.seasons()),
        worlds(trial),
    );
    let method = format!("The home team's chance on every fifth down {setting}");
    report.tables.push(table("live-calibration", "Live chances", method, &sample, Some(TOLERANCE)));
    let method = format!(
        "The chance of the team with the ball on every down in the last five minutes and \
         overtime {setting}"
    );
    report.tables.push(table("live-endgames", "Live chances late in games", method, &late, None));
    Ok(())
}

/// Noise spreads chances into the wrong bins, which makes them look too bold. At the usual 500
/// worlds it is about 2 points at most, a fifth of a bin.
fn worlds(trial: &Trial) -> u64 {
    trial.worlds.div_ceil(20)
}

fn price_game(trial: &Trial, matchup: &Matchup, plays: &[Play], outcome: f64) -> GameCases {
    let opening = plays.iter().find(|play| play.play_type == PlayType::Kickoff);
    let (mut cases, mut had_possession) = (GameCases::default(), [false; 2]);
    for (index, play) in plays.iter().filter(|play| play.down.is_some()).enumerate() {
        let Some(posteam) = holder(play) else { continue };
        had_possession[posteam.index()] |= play.qtr > 4;
        let is_sampled = index % DOWN_STEP == 0;
        let is_late =
            play.qtr > 4 || (play.qtr == 4 && play.quarter_seconds_remaining <= Some(LATE_SECONDS));
        let Some(start) = start(play, posteam).filter(|_| is_sampled || is_late) else { continue };
        let start = opening.and_then(holder).into_iter().fold(start, Start::opening_receiver);
        let start = start.defteam_had_possession(had_possession[posteam.other().index()]);
        let Ok(started) = matchup.clone().starting_at(&start) else { continue };
        let chance =
            trial.home_chance(&started, &format!("{} {index}", play.game_id), worlds(trial));
        let own = |home: f64| if posteam == Side::Home { home } else { 1.0 - home };
        cases[0].extend(is_sampled.then_some(Case { chance, outcome }));
        cases[1].extend(is_late.then_some(Case { chance: own(chance), outcome: own(outcome) }));
    }
    cases
}

fn start(play: &Play, posteam: Side) -> Option<Start> {
    let start = Start::down(posteam, play.down?, play.ydstogo?, play.yardline_100?)
        .clock(play.qtr, play.quarter_seconds_remaining?)
        .scores(play.posteam_score?, play.defteam_score?);
    Some(start.timeouts(play.posteam_timeouts_remaining?, play.defteam_timeouts_remaining?))
}

fn table(
    name: &'static str,
    title: &str,
    method: String,
    games: &[Vec<Case>],
    tolerance: Option<f64>,
) -> Table {
    let rows = Vec::from_iter((0..BINS).filter_map(|bin| {
        let is_in = |case: &&Case| ((case.chance * BINS as f64) as usize).min(BINS - 1) == bin;
        let cases = Vec::from_iter(games.iter().flatten().filter(is_in));
        let mean = |of: fn(&&Case) -> f64| cases.iter().map(of).sum::<f64>() / cases.len() as f64;
        let outcomes = games.iter().map(|game| game.iter().filter(is_in).map(|it| it.outcome));
        let error = clustered_error(&Vec::from_iter(outcomes.map(Iterator::collect)));
        let label = format!("{}-{}% (± {:.1})", 10 * bin, 10 * bin + 10, 100.0 * error);
        let row = Row::new(label, mean(|it| it.chance), Unit::Percent(1)).cases(cases.len());
        (!cases.is_empty()).then(|| match tolerance {
            Some(tolerance) => row.near(mean(|it| it.outcome), tolerance),
            None => row.beside(mean(|it| it.outcome)),
        })
    }));
    let points = rows.iter().filter_map(|row| Some((100.0 * row.ours, 100.0 * row.reference?)));
    let plot = Plot::calibration("Chance given, %", "Won, %").with("Real", Mark::Dots, points);
    Table::new(name, title, method, rows).plot(plot)
}
