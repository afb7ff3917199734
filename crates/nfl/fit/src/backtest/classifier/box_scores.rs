//! Real and simulated games as rows of features: the closing lines, the score and the box scores.

use worldfan_core::Model;
use worldfan_football::{Matchup, Side};
use worldfan_nflverse::{Game, KickResult, Play, PlayType};

use super::validation::Rows;
use super::{half_points, side};
use crate::backtest::trial::{Trial, result};

/// How a column follows from the plays.
enum Tally {
    /// A sum over the team's own runs, passes and kicks, two-point tries aside.
    Sum(fn(&Play) -> i32),
    /// The most on one of those plays, and never below zero.
    Longest(fn(&Play) -> i32),
    /// From all of the game's plays.
    Game(fn(&[Play], Side) -> i32),
}

use Tally::{Longest, Sum};

/// Columns of the `teams` table, less those that repeat another or come up a few times a season.
const COLUMNS: [(&str, Tally); 35] = [
    ("completions", Sum(|play| play.complete_pass.into())),
    ("attempts", Sum(|play| is_attempt(play).into())),
    ("targets", Sum(|play| is_target(play).into())),
    ("passing_yards", Sum(passing_yards)),
    ("passing_long", Longest(passing_yards)),
    ("passing_tds", Sum(|play| (play.complete_pass && is_carried_in(play)).into())),
    ("passing_interceptions", Sum(|play| play.interception.into())),
    ("sacks_suffered", Sum(|play| play.sack.into())),
    ("sack_yards_lost", Sum(sack_yards)),
    ("carries", Sum(|play| is_carry(play).into())),
    ("rushing_yards", Sum(rushing_yards)),
    ("rushing_long", Longest(rushing_yards)),
    ("rushing_tds", Sum(|play| (is_carry(play) && is_carried_in(play)).into())),
    ("passing_2pt_conversions", Tally::Game(|it, team| two_points(it, team, PlayType::Pass))),
    ("rushing_2pt_conversions", Tally::Game(|it, team| two_points(it, team, PlayType::Run))),
    ("fg_att", Sum(|play| (play.play_type == PlayType::FieldGoal).into())),
    ("fg_made", Sum(|play| is_good(play, PlayType::FieldGoal).into())),
    ("fg_long", Longest(field_goal_yards)),
    ("pat_att", Sum(|play| (play.play_type == PlayType::ExtraPoint).into())),
    ("pat_made", Sum(|play| is_good(play, PlayType::ExtraPoint).into())),
    ("plays", Sum(|play| is_snap(play).into())),
    ("total_yards", Sum(|play| passing_yards(play) + sack_yards(play) + rushing_yards(play))),
    ("net_passing_yards", Sum(|play| passing_yards(play) + sack_yards(play))),
    ("first_downs", Sum(|play| i32::from(converts(play)) + i32::from(play.first_down_penalty))),
    ("third_down_attempts", Sum(|play| (play.down == Some(3) && is_snap(play)).into())),
    ("third_down_conversions", Sum(|play| (play.down == Some(3) && converts(play)).into())),
    ("fourth_down_attempts", Sum(|play| (play.down == Some(4) && is_snap(play)).into())),
    ("fourth_down_conversions", Sum(|play| (play.down == Some(4) && converts(play)).into())),
    ("punts", Sum(|play| (play.play_type == PlayType::Punt && !play.punt_blocked).into())),
    ("fumbles_lost", Tally::Game(fumbles_lost)),
    ("turnovers", Tally::Game(turnovers)),
    ("def_tds", Tally::Game(defensive_touchdowns)),
    ("penalties", Tally::Game(|plays, team| fouls(plays, team).count() as i32)),
    ("penalty_yards", Tally::Game(|plays, team| fouls(plays, team).sum())),
    ("possession_seconds", Tally::Game(possession_seconds)),
];

/// Columns of the `games` table.
const SCORE_COLUMNS: [&str; 4] = ["away_score", "home_score", "margin", "total"];

/// The end zone and the hold.
const KICK_EXTRA_YARDS: i32 = 18;

/// Each feature's name. The two teams' columns share theirs.
pub(super) fn names() -> Vec<&'static str> {
    let columns = COLUMNS.iter().flat_map(|column| [column.0; 2]);
    ["spread_line", "total_line"].into_iter().chain(SCORE_COLUMNS).chain(columns).collect()
}

/// The real game, and the first `worlds` worlds of its matchup.
pub(super) fn rows(
    trial: &Trial,
    (game, plays): (&Game, &[Play]),
    matchup: &Matchup,
    worlds: u64,
) -> Rows {
    let (lines, [margin, total]) = (half_points(game), result(game));
    let score = [(total - margin) / 2, (total + margin) / 2, margin, total];
    let counts = COLUMNS.iter().flat_map(|(_, tally)| Side::BOTH.map(|it| tally.count(plays, it)));
    let real = lines.into_iter().chain(score).chain(counts).collect();

    let layout = matchup.layout().expect("the workspace's models have valid layouts");
    let place = |table, row, name| layout.index(table, row, name).expect("football has the column");
    let teams = COLUMNS.iter().flat_map(|(name, _)| [0, 1].map(|row| place("teams", row, name)));
    let places = SCORE_COLUMNS.map(|name| place("games", 0, name));
    let places = Vec::from_iter(places.into_iter().chain(teams));
    let mut simulated = Vec::new();
    trial.play(matchup, worlds, |world, values| {
        let row = lines.into_iter().chain(places.iter().map(|&place| values[place]));
        simulated.push((world, Vec::from_iter(row)));
    });
    // Worlds finish in any order, and the order of rows decides how sums are rounded.
    simulated.sort();
    Rows { real: vec![real], simulated: simulated.into_iter().map(|(_, row)| row).collect() }
}

impl Tally {
    fn count(&self, plays: &[Play], team: Side) -> i32 {
        let own = plays.iter().filter(|it| holder(it) == Some(team) && !it.two_point_attempt);
        match self {
            Sum(count) => own.map(count).sum(),
            Longest(yards) => own.map(yards).fold(0, i32::max),
            Self::Game(count) => count(plays, team),
        }
    }
}

/// The team with the ball, or the one that receives a kickoff.
fn holder(play: &Play) -> Option<Side> {
    side(play, play.posteam)
}

fn is_attempt(play: &Play) -> bool {
    matches!(play.play_type, PlayType::Pass | PlayType::QbSpike) && !play.sack
}

/// The model names a target for every interception.
fn is_target(play: &Play) -> bool {
    is_attempt(play) && (play.receiver_player_id.is_some() || play.interception)
}

fn is_carry(play: &Play) -> bool {
    matches!(play.play_type, PlayType::Run | PlayType::QbKneel)
}

fn is_snap(play: &Play) -> bool {
    is_attempt(play) || is_carry(play) || play.sack
}

fn gain(play: &Play) -> i32 {
    play.yards_gained.unwrap_or(0)
}

fn passing_yards(play: &Play) -> i32 {
    i32::from(play.complete_pass) * gain(play)
}

fn sack_yards(play: &Play) -> i32 {
    i32::from(play.sack) * gain(play)
}

fn rushing_yards(play: &Play) -> i32 {
    i32::from(is_carry(play)) * gain(play)
}

/// Whether the runner scored himself, and not a teammate who recovered his fumble.
fn is_carried_in(play: &Play) -> bool {
    play.touchdown && play.td_team == play.posteam && Some(gain(play)) >= play.yardline_100
}

fn converts(play: &Play) -> bool {
    let is_lost = play.interception || play.fumble_lost;
    is_snap(play) && !is_lost && Some(gain(play)) >= play.ydstogo
}

fn is_good(play: &Play, kick: PlayType) -> bool {
    play.play_type == kick && play.kick_result == Some(KickResult::Good)
}

fn field_goal_yards(play: &Play) -> i32 {
    let spot = play.yardline_100.filter(|_| is_good(play, PlayType::FieldGoal));
    spot.map_or(0, |spot| spot + KICK_EXTRA_YARDS)
}

fn count(plays: &[Play], counts: impl Fn(&Play) -> bool) -> i32 {
    plays.iter().filter(|play| !play.two_point_attempt && counts(play)).count() as i32
}

fn two_points(plays: &[Play], team: Side, call: PlayType) -> i32 {
    let tries = plays.iter().filter(|play| holder(play) == Some(team) && play.play_type == call);
    tries.filter(|play| play.two_point_success).count() as i32
}

fn fumbles_lost(plays: &[Play], team: Side) -> i32 {
    count(plays, |play| {
        let is_return =
            play.interception || matches!(play.play_type, PlayType::Punt | PlayType::FieldGoal);
        play.fumble_lost && holder(play) == Some(if is_return { team.other() } else { team })
    })
}

fn turnovers(plays: &[Play], team: Side) -> i32 {
    fumbles_lost(plays, team) + count(plays, |it| it.interception && holder(it) == Some(team))
}

fn defensive_touchdowns(plays: &[Play], team: Side) -> i32 {
    count(plays, |play| {
        is_snap(play)
            && holder(play) == Some(team.other())
            && side(play, play.td_team) == Some(team)
    })
}

/// The yards of each of a team's accepted fouls. A kickoff that is out of bounds or short is a
/// foul in the files, but only a kick's result in the model.
fn fouls(plays: &[Play], team: Side) -> impl Iterator<Item = i32> {
    let is_own = move |play: &&Play| play.penalty && side(play, play.penalty_team) == Some(team);
    let is_stray_kick =
        |play: &&Play| play.penalty_type.as_deref().is_some_and(|it| it.starts_with("Kickoff "));
    plays
        .iter()
        .filter(is_own)
        .filter(move |play| !is_stray_kick(play))
        .map(|play| play.penalty_yards.unwrap_or(0))
}

/// A play's team has the time until the next play or the period's end. The clock does not show how
/// long the last play of overtime took.
fn possession_seconds(plays: &[Play], team: Side) -> i32 {
    let is_timed = |play: &&Play| play.down.is_some() || play.play_type == PlayType::Kickoff;
    let timed = plays.iter().filter(is_timed);
    let timed = timed.filter_map(|it| Some((holder(it)?, it.qtr, it.quarter_seconds_remaining?)));
    let timed = Vec::from_iter(timed);
    let own = timed.iter().enumerate().filter(|(_, (holder, ..))| *holder == team);
    own.map(|(index, &(_, period, clock))| match timed.get(index + 1) {
        Some(&(_, next_period, next_clock)) if next_period == period => clock - next_clock,
        None if period > 4 => 0,
        _ => clock,
    })
    .sum()
}
