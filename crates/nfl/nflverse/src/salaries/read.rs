//! The player lists of DraftKings, FanDuel and Yahoo.

use std::collections::HashMap;

use worldfan_league::Team;

use super::status::{Mark, StatusColumns};
use crate::table::{Column, Columns, OtherColumns, Row, columns};
use crate::{Error, Line, Source, find_team};

/// A week's export has about 900 rows.
const ROWS_MAX: usize = 10_000;
/// Below this a salary of DraftKings or FanDuel has lost its thousands. Yahoo's are all below it.
const SALARY_MIN: u32 = 100;
const SALARY_MAX: u32 = 1_000_000;
pub(super) const DEFENCE: &str = "DST";

/// A daily fantasy site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Site {
    /// DraftKings.
    DraftKings,
    /// FanDuel.
    FanDuel,
    /// Yahoo.
    Yahoo,
}

/// A player or defence that a site offers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Salary {
    /// The site whose headings the file has.
    pub site: Option<Site>,
    /// The site's id.
    pub site_id: Option<String>,
    /// An nflverse id that the user has added, to say who is meant.
    pub player_id: Option<String>,
    /// The name as the site spells it.
    pub name: String,
    /// The player's team.
    pub team: Team,
    /// The position, such as `QB`, with `DST` for every spelling of a defence.
    pub position: String,
    /// The slots that he can fill, such as `RB/FLEX`.
    pub roster_position: Option<String>,
    /// Whether this row is his offer as a captain. DraftKings lists that apart.
    pub is_captain: bool,
    /// The player's price.
    pub salary: u32,
    /// The player's price as the MVP, where FanDuel gives one.
    pub captain_salary: Option<u32>,
    /// The away and home teams of his game, unless the site has only a word such as `Postponed`.
    pub game: Option<[Team; 2]>,
    /// The other team of `game`, or else of a column `opponent`.
    pub opponent: Option<Team>,
    /// Whether the file marks him out, doubtful, suspended or on a reserve list.
    pub is_out: bool,
    /// Where the file has it.
    pub line: Line,
}

columns! {
    required: salary;
    optional: position pos name nickname player_name player first_name last_name team_abbrev team id
        site_id player_id roster_position game_info game opponent opp mvp_1_5x_salary;
}

const NAMES: [Column; 5] =
    [col::name, col::nickname, col::player_name, col::player, col::last_name];
const TEAMS: [Column; 2] = [col::team_abbrev, col::team];
const POSITIONS: [Column; 2] = [col::position, col::pos];

/// Reads a site's export of a classic, showdown or single-game contest, or the table of players in
/// its upload template.
///
/// # Errors
///
/// Beside unreadable files and values: no rows or over 10,000, an id given twice, and an unknown
/// status.
pub fn read_salaries(path: impl Into<Source>) -> Result<Vec<Salary>, Error> {
    let path = &path.into();
    let (mut lines, mut statuses) = (HashMap::new(), None);
    let groups: &[&[_]] = &[&NAMES, &TEAMS, &POSITIONS];
    let (others, limit) = (OtherColumns::InTemplate, (ROWS_MAX, "players"));
    let rows = Columns { groups, others, limit, ..COLUMNS }.read(path, |row| {
        let salary = read_row(row)?;
        if let Some(id) = &salary.site_id
            && let Some(first) = lines.insert(id.clone(), row.line())
        {
            return Err(row.error(id_column(row), format!("{id} is on {first} too")));
        }
        let mark = statuses.get_or_insert_with(|| StatusColumns::new(row)).mark(row);
        Ok((salary, mark.map_err(|cause| row.row_error(cause))?))
    })?;
    if rows.is_empty() {
        return Err(Error::file(path, "it lists no players"));
    }
    let has_blanks = rows.iter().any(|(_, mark)| *mark == Mark::Blank);
    let is_out = |mark| mark == Mark::Out || (mark == Mark::NotActive && has_blanks);
    Ok(rows.into_iter().map(|(salary, mark)| Salary { is_out: is_out(mark), ..salary }).collect())
}

fn read_row(row: &Row) -> Result<Salary, Error> {
    let site_id = site_id(row, id_column(row))?;
    let position = position(&row.required(first_of(row, &POSITIONS), Row::name)?);
    let roster_position = row.owned_name(col::roster_position)?;
    let is_captain = |slot: &str| ["CPT", "MVP"].contains(&&*slot.to_ascii_uppercase());
    let team = row.required(first_of(row, &TEAMS), Row::team)?;
    let game = game(row, first_of(row, &[col::game_info, col::game]))?;
    let opponent = row.owned_name(first_of(row, &[col::opponent, col::opp]))?;
    let opponent = opponent.and_then(|it| find_team(it.trim_start_matches("vs").trim_matches('@')));
    let (site, salary) = (site(row, site_id.as_deref()), row.required(col::salary, price)?);
    if matches!(site, Some(Site::DraftKings | Site::FanDuel)) && (1..SALARY_MIN).contains(&salary) {
        return Err(
            row.error(col::salary, format!("{salary} is too small; write a salary as 7000"))
        );
    }
    Ok(Salary {
        site,
        site_id,
        player_id: row.owned_name(col::player_id)?,
        name: name(row)?,
        team,
        is_captain: is_captain(roster_position.as_deref().unwrap_or(&position)),
        position,
        roster_position,
        salary,
        captain_salary: price(row, col::mvp_1_5x_salary)?,
        game,
        opponent: game.and_then(|teams| teams.into_iter().find(|&it| it != team)).or(opponent),
        is_out: false,
        line: row.line(),
    })
}

fn name(row: &Row) -> Result<String, Error> {
    match first_of(row, &NAMES) {
        col::last_name => {
            let parts = [row.name(col::first_name)?, row.name(col::last_name)?];
            let name = parts.into_iter().flatten().collect::<Vec<_>>().join(" ");
            if name.is_empty() {
                Err(row.error(col::last_name, "a value is required"))
            } else {
                Ok(name)
            }
        }
        column => Ok(row.required(column, Row::name)?.into()),
    }
}

fn id_column(row: &Row) -> Column {
    first_of(row, &[col::id, col::site_id])
}

/// Whether it is an id such as `nfl.p.30123`, or `nfl.t.12` for a defence.
pub(crate) fn is_yahoo_id(text: &str) -> bool {
    text.starts_with("nfl.") && !text.contains([' ', ':'])
}

/// The digits of a whole number as a spreadsheet writes it: `1,234,567`, `1234567.0` or
/// `1.234567E+06`. One that has lost digits, as `1.23E+06` has, is not such a number.
pub(crate) fn digits(text: &str) -> Option<String> {
    let whole = text.rsplit_once(['.', ',']).filter(|(_, zeros)| ["0", "00"].contains(zeros));
    let digits = match text.split_once("E+").or(text.split_once("e+")) {
        Some((mantissa, exponent)) => {
            let (units, fraction) = mantissa.split_once(['.', ','])?;
            (exponent.parse() == Ok(fraction.len())).then(|| [units, fraction].concat())?
        }
        None => whole.map_or(text, |it| it.0).replace([',', '\u{a0}', '\u{202f}', ' '], ""),
    };
    (!digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit())).then_some(digits)
}

fn site_id(row: &Row, column: Column) -> Result<Option<String>, Error> {
    let Some(id) = row.name(column)? else { return Ok(None) };
    match digits(&id) {
        None if id.to_ascii_uppercase().contains("E+") => {
            Err(row
                .error(column, format!("a spreadsheet has rounded {id}; download the file again")))
        }
        digits => Ok(Some(digits.unwrap_or_else(|| id.into()))),
    }
}

/// The first that the file has, or else the last.
fn first_of(row: &Row, columns: &[Column]) -> Column {
    columns.iter().copied().find(|&it| row.has(it)).unwrap_or(columns[columns.len() - 1])
}

fn site(row: &Row, id: Option<&str>) -> Option<Site> {
    let has = |name: &str| row.headings().iter().any(|it| it.eq_ignore_ascii_case(name));
    match (row.has(col::team_abbrev), row.has(col::nickname) || has("Injury Indicator")) {
        _ if id.is_some_and(is_yahoo_id) => Some(Site::Yahoo),
        (true, false) => Some(Site::DraftKings),
        (false, true) => Some(Site::FanDuel),
        _ => (has("FPPG") && has("Starting")).then_some(Site::Yahoo),
    }
}

fn position(text: &str) -> String {
    match &*text.to_ascii_uppercase() {
        "D" | "DEF" | "D/ST" => DEFENCE,
        "FB" | "HB" => "RB",
        "PK" => "K",
        other => other,
    }
    .into()
}

fn price(row: &Row, column: Column) -> Result<Option<u32>, Error> {
    let text = row.text(column)?.unwrap_or_default();
    if text.split('.').nth(1).is_some_and(|group| group.len() == 3) {
        return Err(
            row.error(column, format!("{text} could be in thousands; write a salary as 7000"))
        );
    }
    let dollars = text.strip_prefix('$').and_then(|it| digits(it)?.parse().ok());
    let dollars = dollars.filter(|&dollars| dollars <= SALARY_MAX);
    dollars.map_or_else(|| row.integer(column, 0..=SALARY_MAX), |it| Ok(Some(it)))
}

/// The teams of `IND@KC 11/23/2025 01:00PM ET`.
fn game(row: &Row, column: Column) -> Result<Option<[Team; 2]>, Error> {
    let text = row.name(column)?;
    let Some((away, rest)) = text.as_deref().and_then(|it| it.split_once('@')) else {
        return Ok(None);
    };
    let home = rest.split_whitespace().next().unwrap_or_default();
    let team = |code: &str| code.parse::<Team>().map_err(|it| row.error(column, it.to_string()));
    Ok(Some([team(away)?, team(home)?]))
}
