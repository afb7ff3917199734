//! Play-by-play files.

use std::borrow::Cow;
use std::sync::Arc;

use worldfan_league::{Team, calendar};

use crate::table::{Column, GAME_TYPES, Names, Row, columns};
use crate::{Error, Source};

/// What kind of row a play is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlayType {
    /// A pass or a sack.
    Pass,
    /// A designed run or a scramble.
    Run,
    /// A punt.
    Punt,
    /// A field-goal attempt.
    FieldGoal,
    /// A kickoff, on which `posteam` is the receiving team.
    Kickoff,
    /// A kicked try.
    ExtraPoint,
    /// A kneel.
    QbKneel,
    /// A spike.
    QbSpike,
    /// A timeout, or a down wiped out by a penalty.
    NoPlay,
    /// A row with no type, such as the end of a quarter.
    Other,
}

/// How a field goal or kicked try ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KickResult {
    /// It scored.
    Good,
    /// It missed, or was never kicked.
    Missed,
    /// It was blocked.
    Blocked,
}

/// A row of play-by-play. A flag that the file leaves empty is false.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Play {
    /// Its game, as the schedule names it.
    pub game_id: Arc<str>,
    /// The year in which its season began.
    pub season: u16,
    /// From 1 to 25, counting on through the playoffs.
    pub week: u8,
    /// From `season_type`, or else from the week.
    pub is_playoff: bool,
    /// A hundred times `order_sequence`, or else `play_id`. It mostly rises through a game.
    pub sequence: Option<i32>,
    /// The visitors' and the hosts' points, on the `END GAME` row of a file with `total_away_score`
    /// and `total_home_score`.
    pub final_score: Option<[u8; 2]>,
    /// The hosts.
    pub home_team: Team,
    /// The visitors, never the same as the hosts.
    pub away_team: Team,
    /// The team with the ball, which is the home or the away team.
    pub posteam: Option<Team>,
    /// The period, from 1 to 10. Overtime starts at 5.
    pub qtr: i32,
    /// What kind of row it is.
    pub play_type: PlayType,
    /// The scorer's description, or empty.
    pub desc: String,
    /// The name of the foul.
    pub penalty_type: Option<String>,
    /// From `field_goal_result` or `extra_point_result`.
    pub kick_result: Option<KickResult>,
    /// Whether `two_point_conv_result` is `success`.
    pub two_point_success: bool,
    /// Seconds left in the period at the snap, from 0 to 900.
    pub quarter_seconds_remaining: Option<i32>,
    /// The down, which kickoffs and tries lack, from 1 to 4.
    pub down: Option<i32>,
    /// Yards to a first down, or 0 with no down, from 0 to 99.
    pub ydstogo: Option<i32>,
    /// Yards from `posteam` to the other goal line, from 0 to 100.
    pub yardline_100: Option<i32>,
    /// Yards gained from scrimmage, from -110 to 110.
    pub yards_gained: Option<i32>,
    /// The points of `posteam` before the play, from 0 to 200.
    pub posteam_score: Option<i32>,
    /// The points of the team without the ball before the play, from 0 to 200.
    pub defteam_score: Option<i32>,
    /// The timeouts of `posteam`, from 0 to 3.
    pub posteam_timeouts_remaining: Option<i32>,
    /// The timeouts of the team without the ball, from 0 to 3.
    pub defteam_timeouts_remaining: Option<i32>,
    /// The length of a kickoff, punt or field goal, from -110 to 120.
    pub kick_distance: Option<i32>,
    /// Yards gained on a return, from -110 to 120.
    pub return_yards: Option<i32>,
    /// Yards assessed for a penalty, from 0 to 100.
    pub penalty_yards: Option<i32>,
    /// The team that called a timeout.
    pub timeout_team: Option<Team>,
    /// The team that scored a touchdown.
    pub td_team: Option<Team>,
    /// The team that was penalised.
    pub penalty_team: Option<Team>,
    /// The quarterback scrambled, which counts as a run.
    pub qb_scramble: bool,
    /// The passer was sacked, which counts as a pass.
    pub sack: bool,
    /// A pass was caught.
    pub complete_pass: bool,
    /// A pass was intercepted.
    pub interception: bool,
    /// Someone fumbled.
    pub fumble: bool,
    /// A fumble went to the other team.
    pub fumble_lost: bool,
    /// It ended in a safety.
    pub safety: bool,
    /// It ended in a touchdown, for either team.
    pub touchdown: bool,
    /// It ended in a touchback.
    pub touchback: bool,
    /// A penalty was accepted.
    pub penalty: bool,
    /// A penalty gave a first down.
    pub first_down_penalty: bool,
    /// It ended out of bounds.
    pub out_of_bounds: bool,
    /// A punt was blocked.
    pub punt_blocked: bool,
    /// The kicking team recovered its kickoff.
    pub own_kickoff_recovery: bool,
    /// A kickoff went out of bounds.
    pub kickoff_out_of_bounds: bool,
    /// A kickoff was fair caught.
    pub kickoff_fair_catch: bool,
    /// It was a two-point try.
    pub two_point_attempt: bool,
    /// The defence scored on a two-point try.
    pub defensive_two_point_conv: bool,
    /// The defence scored on a kicked try.
    pub defensive_extra_point_conv: bool,
    /// The GSIS id of the passer.
    pub passer_player_id: Option<Arc<str>>,
    /// The passer's initial and surname.
    pub passer_player_name: Option<Arc<str>>,
    /// The GSIS id of the ball carrier.
    pub rusher_player_id: Option<Arc<str>>,
    /// The ball carrier's initial and surname.
    pub rusher_player_name: Option<Arc<str>>,
    /// The GSIS id of the pass's target.
    pub receiver_player_id: Option<Arc<str>>,
    /// The target's initial and surname.
    pub receiver_player_name: Option<Arc<str>>,
    /// The GSIS id of the kicker of a kickoff, field goal or try.
    pub kicker_player_id: Option<Arc<str>>,
    /// The kicker's initial and surname.
    pub kicker_player_name: Option<Arc<str>>,
    /// The GSIS id of the punt's returner.
    pub punt_returner_player_id: Option<Arc<str>>,
    /// The punt returner's initial and surname.
    pub punt_returner_player_name: Option<Arc<str>>,
    /// The GSIS id of the kickoff's returner.
    pub kickoff_returner_player_id: Option<Arc<str>>,
    /// The kickoff returner's initial and surname.
    pub kickoff_returner_player_name: Option<Arc<str>>,
    /// The GSIS id of whoever scored a touchdown.
    pub td_player_id: Option<Arc<str>>,
    /// The GSIS id of whoever fumbled first.
    pub fumbler_id: Option<Arc<str>>,
    /// His team.
    pub fumbler_team: Option<Team>,
    /// The last lateral of a catch or a run.
    pub lateral: Option<Box<Lateral>>,
}

/// A ball that was handed on after a catch or a run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lateral {
    /// The yards of the first to have it.
    pub yards_before: i32,
    /// The GSIS id of the last.
    pub player_id: Arc<str>,
    /// His yards.
    pub yards: i32,
}

// An absent flag would read as "never happens", so all that a fit counts is required.
columns! {
    required: game_id season week home_team away_team posteam qtr play_type desc penalty_type
        field_goal_result extra_point_result two_point_conv_result quarter_seconds_remaining down
        ydstogo yardline_100 yards_gained posteam_score defteam_score posteam_timeouts_remaining
        defteam_timeouts_remaining kick_distance return_yards penalty_yards timeout_team td_team
        penalty_team qb_scramble sack complete_pass interception fumble fumble_lost safety touchdown
        touchback penalty first_down_penalty out_of_bounds punt_blocked own_kickoff_recovery
        kickoff_out_of_bounds kickoff_fair_catch two_point_attempt defensive_two_point_conv
        defensive_extra_point_conv passer_player_id rusher_player_id receiver_player_id
        kicker_player_id punt_returner_player_id kickoff_returner_player_id;
    optional: season_type passer_player_name rusher_player_name receiver_player_name
        kicker_player_name punt_returner_player_name kickoff_returner_player_name order_sequence
        play_id total_away_score total_home_score td_player_id fumbled_1_player_id fumbled_1_team
        receiving_yards lateral_receiver_player_id lateral_receiving_yards rushing_yards
        lateral_rusher_player_id lateral_rushing_yards;
}

const PLAY_TYPES: &[(&str, PlayType)] = &[
    ("pass", PlayType::Pass),
    ("run", PlayType::Run),
    ("punt", PlayType::Punt),
    ("field_goal", PlayType::FieldGoal),
    ("kickoff", PlayType::Kickoff),
    ("extra_point", PlayType::ExtraPoint),
    ("qb_kneel", PlayType::QbKneel),
    ("qb_spike", PlayType::QbSpike),
    ("no_play", PlayType::NoPlay),
];

const KICK_RESULTS: &[(&str, KickResult)] = &[
    ("made", KickResult::Good),
    ("good", KickResult::Good),
    ("missed", KickResult::Missed),
    ("failed", KickResult::Missed),
    ("aborted", KickResult::Missed),
    ("safety", KickResult::Missed),
    ("blocked", KickResult::Blocked),
];

const TWO_POINT_RESULTS: &[(&str, bool)] =
    &[("success", true), ("failure", false), ("safety", false), ("return", false)];

/// Reads play-by-play in file order, which within a game is the order of time.
///
/// # Errors
///
/// Beside unreadable files and values: a team that plays itself, or has the ball in a game that it
/// is not in.
pub fn read_plays(path: impl Into<Source>) -> Result<Vec<Play>, Error> {
    let mut names = Names::default();
    let mut qtr_before = 1;
    COLUMNS.read(&path.into(), |row| {
        let play = read_play(row, &mut names, qtr_before)?;
        qtr_before = play.qtr;
        if play.home_team == play.away_team {
            return Err(row.error(col::home_team, format!("{} plays itself", play.home_team)));
        }
        match play.posteam {
            Some(team) if team != play.home_team && team != play.away_team => {
                Err(row.error(col::posteam, format!("{team} is not in game {}", play.game_id)))
            }
            _ => Ok(play),
        }
    })
}

fn read_play(row: &Row, names: &mut Names, qtr_before: i32) -> Result<Play, Error> {
    let season = row.required(col::season, Row::season)?;
    let week = row.required(col::week, Row::week)?;
    let play_type = row.word(col::play_type, PLAY_TYPES)?.unwrap_or(PlayType::Other);
    // nflverse has rows with neither a type nor a period, which stay in the period before them.
    let qtr_default = (play_type == PlayType::Other).then_some(qtr_before);
    let field_goal = row.word(col::field_goal_result, KICK_RESULTS)?;
    let desc = row.text(col::desc)?.unwrap_or_default().into_owned();
    let place = |column| row.number(column, -1e7..=1e7);
    let sequence = place(col::order_sequence)?.or(place(col::play_id)?);
    Ok(Play {
        game_id: row.required(col::game_id, |row, column| row.shared(column, names))?,
        season,
        week,
        is_playoff: row
            .word(col::season_type, GAME_TYPES)?
            .unwrap_or(week > calendar::regular_weeks(season)),
        sequence: sequence.map(|place| (100.0 * place).round() as i32),
        final_score: if desc.starts_with("END GAME") { score(row)? } else { None },
        home_team: row.required(col::home_team, Row::team)?,
        away_team: row.required(col::away_team, Row::team)?,
        posteam: row.team(col::posteam)?,
        qtr: row
            .required(col::qtr, |row, column| Ok(row.integer(column, 1..=10)?.or(qtr_default)))?,
        play_type,
        desc,
        penalty_type: row.text(col::penalty_type)?.map(Cow::into_owned),
        kick_result: field_goal.or(row.word(col::extra_point_result, KICK_RESULTS)?),
        two_point_success: row.word(col::two_point_conv_result, TWO_POINT_RESULTS)? == Some(true),
        quarter_seconds_remaining: row.integer(col::quarter_seconds_remaining, 0..=900)?,
        down: row.integer(col::down, 1..=4)?,
        ydstogo: row.integer(col::ydstogo, 0..=99)?,
        yardline_100: row.integer(col::yardline_100, 0..=100)?,
        yards_gained: row.integer(col::yards_gained, -110..=110)?,
        posteam_score: row.integer(col::posteam_score, 0..=200)?,
        defteam_score: row.integer(col::defteam_score, 0..=200)?,
        posteam_timeouts_remaining: timeouts(row, col::posteam_timeouts_remaining)?,
        defteam_timeouts_remaining: timeouts(row, col::defteam_timeouts_remaining)?,
        kick_distance: row.integer(col::kick_distance, -110..=120)?,
        return_yards: row.integer(col::return_yards, -110..=120)?,
        penalty_yards: row.integer(col::penalty_yards, 0..=100)?,
        timeout_team: row.team(col::timeout_team)?,
        td_team: row.team(col::td_team)?,
        penalty_team: row.team(col::penalty_team)?,
        qb_scramble: row.flag(col::qb_scramble)?,
        sack: row.flag(col::sack)?,
        complete_pass: row.flag(col::complete_pass)?,
        interception: row.flag(col::interception)?,
        fumble: row.flag(col::fumble)?,
        fumble_lost: row.flag(col::fumble_lost)?,
        safety: row.flag(col::safety)?,
        touchdown: row.flag(col::touchdown)?,
        touchback: row.flag(col::touchback)?,
        penalty: row.flag(col::penalty)?,
        first_down_penalty: row.flag(col::first_down_penalty)?,
        out_of_bounds: row.flag(col::out_of_bounds)?,
        punt_blocked: row.flag(col::punt_blocked)?,
        own_kickoff_recovery: row.flag(col::own_kickoff_recovery)?,
        kickoff_out_of_bounds: row.flag(col::kickoff_out_of_bounds)?,
        kickoff_fair_catch: row.flag(col::kickoff_fair_catch)?,
        two_point_attempt: row.flag(col::two_point_attempt)?,
        defensive_two_point_conv: row.flag(col::defensive_two_point_conv)?,
        defensive_extra_point_conv: row.flag(col::defensive_extra_point_conv)?,
        passer_player_id: row.shared(col::passer_player_id, names)?,
        passer_player_name: row.shared(col::passer_player_name, names)?,
        rusher_player_id: row.shared(col::rusher_player_id, names)?,
        rusher_player_name: row.shared(col::rusher_player_name, names)?,
        receiver_player_id: row.shared(col::receiver_player_id, names)?,
        receiver_player_name: row.shared(col::receiver_player_name, names)?,
        kicker_player_id: row.shared(col::kicker_player_id, names)?,
        kicker_player_name: row.shared(col::kicker_player_name, names)?,
        punt_returner_player_id: row.shared(col::punt_returner_player_id, names)?,
        punt_returner_player_name: row.shared(col::punt_returner_player_name, names)?,
        kickoff_returner_player_id: row.shared(col::kickoff_returner_player_id, names)?,
        kickoff_returner_player_name: row.shared(col::kickoff_returner_player_name, names)?,
        td_player_id: row.shared(col::td_player_id, names)?,
        fumbler_id: row.shared(col::fumbled_1_player_id, names)?,
        fumbler_team: row.team(col::fumbled_1_team)?,
        lateral: lateral(row, names)?,
    })
}

fn lateral(row: &Row, names: &mut Names) -> Result<Option<Box<Lateral>>, Error> {
    for [player, before, after] in [
        [col::lateral_receiver_player_id, col::receiving_yards, col::lateral_receiving_yards],
        [col::lateral_rusher_player_id, col::rushing_yards, col::lateral_rushing_yards],
    ] {
        if let Some(player_id) = row.shared(player, names)?
            && let Some(yards_before) = row.integer(before, -110..=110)?
            && let Some(yards) = row.integer(after, -110..=110)?
        {
            return Ok(Some(Box::new(Lateral { yards_before, player_id, yards })));
        }
    }
    Ok(None)
}

fn score(row: &Row) -> Result<Option<[u8; 2]>, Error> {
    let points = |column| row.integer(column, 0..=200);
    Ok(points(col::total_away_score)?.zip(points(col::total_home_score)?).map(Into::into))
}

/// Timeouts are counted from descriptions and can be off by a few. Such a count is unknown.
fn timeouts(row: &Row, column: Column) -> Result<Option<i32>, Error> {
    Ok(row.integer(column, -3..=6)?.filter(|count| (0..=3).contains(count)))
}
