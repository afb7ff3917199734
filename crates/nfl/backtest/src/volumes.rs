//! Whether a season's games have as much of everything as the real ones had.

use worldfan_core::Summary;
use worldfan_football::Matchup;
use worldfan_league::Statistic::{self, *};
use worldfan_league::field::PERIODS;
use worldfan_nflverse::{Game, Play, PlayType};

use crate::BacktestError;
use crate::downs::{DRIVE_ENDINGS, drive_endings, real_downs, simulate_downs};
use crate::plays::{is_attempt, is_carry, is_snap, passing_yards, rushing_yards};
use crate::report::{Report, Row, Table, Unit};
use crate::trial::{Trial, game_mean};
use crate::walk::in_parallel;

const COMMON: Option<f64> = Some(0.04);
const RARE: Option<f64> = Some(0.10);

/// A label, a statistic, how far off it may be, and what a real play adds to it.
type Volume = (&'static str, Statistic, Option<f64>, fn(&Play) -> i32);

const STATISTICS: [Volume; 15] = [
    ("Pass attempts", Attempts, COMMON, |play| is_attempt(play).into()),
    ("Completions", Completions, COMMON, |play| play.complete_pass.into()),
    ("Passing yards", PassingYards, COMMON, passing_yards),
    ("Carries", Carries, COMMON, |play| is_carry(play).into()),
    ("Rushing yards", RushingYards, COMMON, rushing_yards),
    ("Sacks", Sacks, RARE, |play| play.sack.into()),
    ("Interceptions", Interceptions, RARE, |play| play.interception.into()),
    ("Punts", Punts, RARE, |play| (play.play_type == PlayType::Punt).into()),
    ("Field-goal attempts", FieldGoalAttempts, RARE, |play| {
        (play.play_type == PlayType::FieldGoal).into()
    }),
    ("Penalties", Penalties, RARE, |play| play.penalty.into()),
    ("Fourth-down attempts", FourthDownAttempts, RARE, |play| {
        (play.down == Some(4) && is_snap(play)).into()
    }),
    ("Passing touchdowns", PassingTds, None, |play| (play.complete_pass && scores(play)).into()),
    ("Rushing touchdowns", RushingTds, None, |play| (is_carry(play) && scores(play)).into()),
    ("Fumbles lost", FumblesLost, None, |play| play.fumble_lost.into()),
    ("Penalty yards", PenaltyYards, None, |play| play.penalty_yards.unwrap_or(0)),
];

const PERIOD_LABELS: [&str; PERIODS.len()] =
    ["First quarter", "Second quarter", "Third quarter", "Fourth quarter", "Overtime"];

/// One game's figures, or the means of many.
#[derive(Default)]
struct Volumes {
    statistics: [f64; STATISTICS.len()],
    points: [f64; PERIODS.len()],
    drives: [f64; DRIVE_ENDINGS.len()],
}

pub(crate) fn score(trial: &Trial, report: &mut Report) -> Result<(), BacktestError> {
    let games = trial.lined_games();
    let scheduled = |season| {
        let schedule = trial.walk.archive.schedule().iter();
        schedule.filter(|game| game.season == season && !game.is_playoff).count()
    };
    let mut seasons = games.chunk_by(|left, right| left.game.season == right.game.season);
    let Some(games) = seasons.rfind(|games| games.len() == scheduled(games[0].game.season)) else {
        report.notices.push("volumes: no season has plays and closing lines for every game".into());
        return Ok(());
    };
    let ours = Volumes::mean(&in_parallel(games, |it| Ok(simulate(trial, &it.matchup)))?);
    let real = Volumes::mean(&Vec::from_iter(games.iter().map(|it| observe(it.game, it.plays))));
    let method = format!(
        "Per game, for both teams together: the {} regular-season games of {}, played at their \
         closing lines by {} in {} worlds.",
        games.len(),
        games[0].game.season,
        trial.league_in_words(),
        trial.pooled_worlds(),
    );
    report.tables.extend([
        Table::new("volumes", "Volumes", method, statistic_rows(&ours, &real)),
        Table::new("quarters", "Points by quarter", "In the same games.", point_rows(&ours, &real)),
        Table::new("drives", "How drives end", "In the same games.", drive_rows(&ours, &real)),
    ]);
    Ok(())
}

fn statistic_rows(ours: &Volumes, real: &Volumes) -> [Row; STATISTICS.len()] {
    std::array::from_fn(|index| {
        let ((label, _, tolerance, _), real) = (STATISTICS[index], real.statistics[index]);
        let row = Row::new(label, ours.statistics[index], Unit::Number(2)).beside(real);
        match tolerance {
            Some(tolerance) => row.near(real, tolerance * real.abs()),
            None => row,
        }
    })
}

fn point_rows(ours: &Volumes, real: &Volumes) -> Vec<Row> {
    let row = |label, ours, real: f64| Row::new(label, ours, Unit::Number(2)).beside(real);
    let periods =
        (0..PERIODS.len()).map(|it| row(PERIOD_LABELS[it], ours.points[it], real.points[it]));
    periods.chain([row("Game", ours.points.iter().sum(), real.points.iter().sum())]).collect()
}

fn drive_rows(ours: &Volumes, real: &Volumes) -> Vec<Row> {
    let [our_drives, real_drives] = [ours, real].map(|it| it.drives.iter().sum::<f64>());
    let endings = DRIVE_ENDINGS.iter().enumerate().map(|(index, label)| {
        Row::new(*label, ours.drives[index] / our_drives, Unit::Percent(1))
            .beside(real.drives[index] / real_drives)
    });
    let drives = Row::new("Drives a game", our_drives, Unit::Number(1)).beside(real_drives);
    endings.chain([drives]).collect()
}

fn simulate(trial: &Trial, matchup: &Matchup) -> Volumes {
    let worlds = trial.pooled_worlds();
    let summary = trial.play(matchup, worlds, &mut |_, _| {});
    let mut drives = [0.0; DRIVE_ENDINGS.len()];
    simulate_downs(trial, matchup, worlds, &mut |downs| {
        add(&mut drives, &drive_endings(downs).map(|count| count as f64), 1.0 / worlds as f64);
    });
    let points = PERIODS.map(|period| {
        ["away", "home"].map(|side| game_mean(&summary, &format!("{side}_{period}"))).iter().sum()
    });
    Volumes { statistics: STATISTICS.map(|it| both_teams(&summary, it.1.column())), points, drives }
}

fn both_teams(summary: &Summary, column: &str) -> f64 {
    let means = [0, 1].map(|row| summary.mean("teams", row, column));
    means.into_iter().sum::<Option<f64>>().expect("football has the column")
}

fn observe(game: &Game, plays: &[Play]) -> Volumes {
    // A box score leaves out two-point tries, but for their penalties.
    let counted = || plays.iter().filter(|play| !play.two_point_attempt);
    let statistics = STATISTICS.map(|(_, stat, _, count)| match stat {
        Penalties | PenaltyYards => plays.iter().map(count).sum::<i32>().into(),
        _ => counted().map(count).sum::<i32>().into(),
    });
    // A play has the score before it, so a period ends on the score of the next one's first play.
    let points_before = |period: usize| {
        let later =
            plays.iter().filter(|play| play.qtr as usize > period && period < PERIODS.len());
        let scores = later.filter_map(|play| Some(play.posteam_score? + play.defteam_score?));
        scores.min().or(game.scores().map(|[away, home]| away + home))
    };
    let points_before = |period| f64::from(points_before(period).unwrap_or(0));
    let points = std::array::from_fn(|period| points_before(period + 1) - points_before(period));
    let drives = drive_endings(&real_downs(plays)).map(|count| count as f64);
    Volumes { statistics, points, drives }
}

impl Volumes {
    fn mean(games: &[Self]) -> Self {
        let (mut mean, weight) = (Self::default(), 1.0 / games.len() as f64);
        for game in games {
            add(&mut mean.statistics, &game.statistics, weight);
            add(&mut mean.points, &game.points, weight);
            add(&mut mean.drives, &game.drives, weight);
        }
        mean
    }
}

fn add(sums: &mut [f64], values: &[f64], weight: f64) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
}

fn scores(play: &Play) -> bool {
    play.touchdown && play.td_team == play.posteam
}
