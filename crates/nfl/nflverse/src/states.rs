//! Moments of games in nflfastR's columns, from a play-by-play file or written by hand.

use worldfan_league::{Choice, Side, Start, Team};

use crate::table::{Column, GAME_TYPES, Row, columns};
use crate::{Error, Line, Source};

/// Wide, so that the rules of football say what is wrong with a value, and not the reader.
const WHOLE: std::ops::RangeInclusive<i32> = -100_000..=100_000;
/// No kickoff return takes longer.
const RETURN_SECONDS_MAX: i32 = 20;

/// One row of states.
#[derive(Debug)]
#[non_exhaustive]
pub struct StateRow {
    /// The `game_id` as given.
    pub game_id: Option<String>,
    /// The `play_id` as given, less a fraction of zero.
    pub play_id: Option<String>,
    /// The year in which its season began.
    pub season: Option<u16>,
    /// The week of its season.
    pub week: Option<u8>,
    /// From `season_type` or `game_type`.
    pub is_playoff: bool,
    /// The visitors.
    pub away_team: Team,
    /// The hosts, if only in name.
    pub home_team: Team,
    /// Whether `location` is `Neutral`.
    pub is_neutral: bool,
    /// The points by which the home team was favoured before the game.
    pub spread_line: Option<f64>,
    /// The line on both teams' points together.
    pub total_line: Option<f64>,
    /// Its down, try or kickoff, not yet checked against the rules. Timeouts and the like have none.
    pub start: Option<Start>,
    /// What was chosen on its fourth down, try or kickoff, if the row says and the play stood.
    pub choice: Option<Choice>,
    /// Its `desc`.
    pub description: Option<String>,
    /// Its `away_coach` and `home_coach`.
    pub coaches: [Option<String>; 2],
    /// Whether it records a play that took place, as a file with `play_id` and `desc` does. Such
    /// files have mistakes that a reader should get past.
    pub is_record: bool,
    /// A mistake in a record, which was corrected or else left it without a start.
    pub data_error: Option<Error>,
    /// nflfastR's own chance for the home team.
    pub vegas_home_wp: Option<f64>,
    /// The final margin, home minus away.
    pub result: Option<i32>,
    /// Where the file has it.
    pub line: Line,
}

columns! {
    required: posteam qtr quarter_seconds_remaining posteam_score defteam_score
        posteam_timeouts_remaining defteam_timeouts_remaining;
    optional: home_team away_team down ydstogo yardline_100 game_id play_id season week season_type
        game_type home_opening_kickoff spread_line total_line location play_type two_point_attempt
        desc defteam_had_possession drive_quarter_start drive_game_clock_start vegas_home_wp
        result away_coach home_coach;
}

#[derive(Clone, Copy)]
enum Kind {
    Down,
    Kickoff,
    Try,
}

const KINDS: &[(&str, Option<Kind>)] = &[
    ("kickoff", Some(Kind::Kickoff)),
    ("extra_point", Some(Kind::Try)),
    ("two_point", Some(Kind::Try)),
    ("try", Some(Kind::Try)),
];

/// Reads every row of a file, in file order. Each row is read by itself, whatever the others hold.
pub fn read_states(path: impl Into<Source>) -> Result<Vec<StateRow>, Error> {
    use col::{away_team, down, home_team, yardline_100, ydstogo};
    COLUMNS.read(&path.into(), |row| {
        row.expect_columns(&[home_team, away_team, down, ydstogo, yardline_100])?;
        read_row(row, [row.required(away_team, Row::team)?, row.required(home_team, Row::team)?])
    })
}

/// Reads a file with one moment of a game between these teams, which it need not name.
///
/// # Errors
///
/// Beside unreadable files and values: other teams, any other number of rows, and a row that is
/// not a down, a try or a kickoff.
pub fn read_state(path: impl Into<Source>, away: Team, home: Team) -> Result<StateRow, Error> {
    let path = &path.into();
    let mut is_first = true;
    let mut rows = COLUMNS.read(path, |row| {
        if !std::mem::take(&mut is_first) {
            return Err(row.row_error("a second state; keep only one row"));
        }
        for (column, wanted) in [(col::away_team, away), (col::home_team, home)] {
            if let Some(team) = row.team(column)?.filter(|&team| team != wanted) {
                return Err(row.error(column, format!("{team}, but the game is {away} at {home}")));
            }
        }
        let state = read_row(row, [away, home])?;
        if state.start.is_some() {
            return Ok(state);
        }
        let cause = "a value is required, unless play_type is kickoff or try";
        Err(state.data_error.unwrap_or_else(|| row.error(col::down, cause)))
    })?;
    rows.pop().ok_or_else(|| Error::file(path, "there is no row under the header"))
}

fn read_row(row: &Row, teams: [Team; 2]) -> Result<StateRow, Error> {
    if teams[0] == teams[1] {
        return Err(row.error(col::home_team, format!("{} plays itself", teams[1])));
    }
    let play_id = row.name(col::play_id)?;
    // They are only shown, so a fault in one is no reason to refuse the row.
    let words = |column| row.text(column).ok().flatten().map(String::from);
    let mut state = StateRow {
        game_id: row.owned_name(col::game_id)?,
        play_id: play_id.map(|id| id.strip_suffix(".0").unwrap_or(&id).into()),
        season: row.season(col::season)?,
        week: row.week(col::week)?,
        is_playoff: row
            .word(col::season_type, GAME_TYPES)?
            .or(row.word(col::game_type, GAME_TYPES)?)
            == Some(true),
        away_team: teams[0],
        home_team: teams[1],
        is_neutral: row.word(col::location, &[("Home", false), ("Neutral", true)])? == Some(true),
        spread_line: row.number(col::spread_line, -100.0..=100.0)?,
        total_line: row.number(col::total_line, 0.0..=200.0)?,
        start: None,
        choice: None,
        description: words(col::desc),
        coaches: [col::away_coach, col::home_coach].map(words),
        is_record: row.has(col::play_id) && row.has(col::desc),
        data_error: None,
        vegas_home_wp: row.number(col::vegas_home_wp, 0.0..=1.0)?,
        result: row.integer(col::result, -200..=200)?,
        line: row.line(),
    };
    let Some(kind) = kind(row)? else { return Ok(state) };
    state.data_error = if state.is_record { missing_value(row, kind)? } else { None };
    if state.data_error.is_none() {
        state.start = Some(read_start(row, kind, &mut state)?);
        state.choice = choice(row, kind, state.description.as_deref().unwrap_or(""))?;
    }
    Ok(state)
}

fn kind(row: &Row) -> Result<Option<Kind>, Error> {
    Ok(match row.word_or(col::play_type, KINDS, None)?.flatten() {
        _ if row.integer(col::down, 1..=4)?.is_some() => Some(Kind::Down),
        None if row.flag(col::two_point_attempt)? => Some(Kind::Try),
        kind => kind,
    })
}

/// A kick whose snap is botched is recorded as a run, or a two-point try, and was still a kick.
fn choice(row: &Row, kind: Kind, description: &str) -> Result<Option<Choice>, Error> {
    use Choice::*;
    const PLAYS: &[(&str, Option<Choice>)] = &[
        ("run", Some(Go)),
        ("pass", Some(Go)),
        ("field_goal", Some(FieldGoal)),
        ("punt", Some(Punt)),
        ("extra_point", Some(ExtraPoint)),
        ("two_point", Some(TwoPoint)),
        ("kickoff", Some(DeepKick)),
    ];
    let description = description.to_ascii_lowercase();
    let says = |words| description.contains(words);
    let is_botched = says("aborted");
    Ok(match (kind, row.word_or(col::play_type, PLAYS, None)?.flatten()) {
        (Kind::Down, _) if row.integer(col::down, 1..=4)? != Some(4) => None,
        (Kind::Down, Some(Go)) if is_botched && says("punt formation") => Some(Punt),
        (Kind::Down, Some(Go)) if is_botched && says("field goal formation") => Some(FieldGoal),
        (Kind::Try, Some(Go)) if says("kick formation") => Some(ExtraPoint),
        (Kind::Try, Some(Go)) => Some(TwoPoint),
        (Kind::Kickoff, _) if says("onside") && !says("no play") => Some(OnsideKick),
        (_, choice) => choice.filter(|_| !says("no play")),
    })
}

/// The first value that the row needs and lacks.
fn missing_value(row: &Row, kind: Kind) -> Result<Option<Error>, Error> {
    use col::*;
    let ball: &[Column] = if matches!(kind, Kind::Down) { &[ydstogo, yardline_100] } else { &[] };
    let always = [posteam, qtr, quarter_seconds_remaining, posteam_score, defteam_score];
    let timeouts = [posteam_timeouts_remaining, defteam_timeouts_remaining];
    for &column in always.iter().chain(&timeouts).chain(ball) {
        if row.text(column)?.is_none() {
            return Ok(Some(row.error(column, "a value is required")));
        }
    }
    Ok(None)
}

fn read_start(row: &Row, kind: Kind, state: &mut StateRow) -> Result<Start, Error> {
    let whole = |column| row.required(column, |row, column| row.integer(column, WHOLE));
    let posteam = match row.required(col::posteam, Row::team)? {
        team if team == state.away_team => Side::Away,
        team if team == state.home_team => Side::Home,
        team => return Err(row.error(col::posteam, format!("{team} is not in this game"))),
    };
    let (is_record, qtr) = (state.is_record, whole(col::qtr)?);
    let mut correct = |column, value: i32, corrected: i32| {
        if !is_record || value == corrected {
            return value;
        }
        state.data_error =
            Some(row.error(column, format!("{value} is impossible; read as {corrected}")));
        corrected
    };
    let start = match kind {
        Kind::Down => {
            let (ydstogo, spot) = (whole(col::ydstogo)?, whole(col::yardline_100)?);
            Start::down(
                posteam,
                whole(col::down)?,
                correct(col::ydstogo, ydstogo, ydstogo.min(spot)),
                spot,
            )
        }
        Kind::Kickoff => {
            Start::kickoff(posteam, row.integer(col::yardline_100, WHOLE)?.unwrap_or(35))
        }
        Kind::Try => read_try(row, posteam)?,
    };
    // nflfastR counts timeouts from descriptions, and can be off by a few.
    let most = if qtr > 4 && !state.is_playoff { 2 } else { 3 };
    let mut timeouts = |column| {
        let left = whole(column)?;
        Ok::<_, Error>(correct(
            column,
            left,
            if (-3..=3).contains(&left) { left.clamp(0, most) } else { left },
        ))
    };
    let mut start = start
        .clock(qtr, whole(col::quarter_seconds_remaining)?)
        .scores(whole(col::posteam_score)?, whole(col::defteam_score)?)
        .timeouts(
            timeouts(col::posteam_timeouts_remaining)?,
            timeouts(col::defteam_timeouts_remaining)?,
        );
    if let Some(is_home) = answer(row, col::home_opening_kickoff)? {
        start = start.opening_receiver(if is_home { Side::Home } else { Side::Away });
    }
    let had_possession = match answer(row, col::defteam_had_possession)? {
        None if qtr > 4 => is_later_drive(row, state)?,
        given => given,
    };
    Ok(had_possession.into_iter().fold(start, Start::defteam_had_possession))
}

/// A foul moves a try, and its spot is that of the choice that the row records.
fn read_try(row: &Row, posteam: Side) -> Result<Start, Error> {
    const CHOICES: &[(&str, Option<Choice>)] =
        &[("extra_point", Some(Choice::ExtraPoint)), ("two_point", Some(Choice::TwoPoint))];
    let start = Start::try_after_touchdown(posteam);
    let is_two = row.flag(col::two_point_attempt)?.then_some(Choice::TwoPoint);
    let choice = is_two.or(row.word_or(col::play_type, CHOICES, None)?.flatten());
    match (row.integer(col::yardline_100, 0..=99)?, choice) {
        // A kick that is botched or faked is recorded as a two-point try from the 15.
        (None | Some(0 | 2 | 15), _) => Ok(start),
        (Some(1), _) => Ok(start.try_spot(Choice::TwoPoint, 1)),
        (Some(spot), Some(choice)) => Ok(start.try_spot(choice, spot)),
        (Some(spot), None) => Err(row.error(
            col::yardline_100,
            format!("{spot} is no try's usual spot; give the play_type extra_point or two_point"),
        )),
    }
}

/// A flag that may be unknown.
fn answer(row: &Row, column: Column) -> Result<Option<bool>, Error> {
    row.text(column)?.map(|_| row.flag(column)).transpose()
}

/// Whether a drive in overtime began too late to be the first, if the row says when.
fn is_later_drive(row: &Row, state: &StateRow) -> Result<Option<bool>, Error> {
    let seconds = row.text(col::drive_game_clock_start).ok().flatten().and_then(|clock| {
        let mut parts = clock.split(':').map(|part| part.parse::<u8>().ok().map(i32::from));
        Some(60 * parts.next()?? + parts.next()??)
    });
    let is_long = state.is_playoff || state.season.is_some_and(|season| season <= 2016);
    let earliest = if is_long { 900 } else { 600 } - RETURN_SECONDS_MAX;
    let period = row.integer(col::drive_quarter_start, WHOLE)?.filter(|&period| period > 4);
    Ok(period.zip(seconds).map(|(period, seconds)| period > 5 || seconds < earliest))
}
