//! A table of players' means in one game: in the columns of a run's `players`, or as a site exports it.

mod headings;

use headings::{Figure, PAIR};
use worldfan_league::{Formula, StatisticKind, Team};

use crate::table::{Column, Columns, OtherColumns, Row};
use crate::words::is_one_of;
use crate::{Error, Line, Source, find_team};

const ROWS_MAX: usize = 100_000;
/// Below any real mean, a passer's kneels included.
const YARDS_MIN: f64 = -20.0;
const SEASON_LONG: &str = "projections must be for one game, and not for a season";

/// A file of projections.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Projections {
    /// Its rows, in order.
    pub rows: Vec<Projection>,
    /// The headings of its other columns, such as fantasy points.
    pub unread: Vec<String>,
}

/// What a player is expected to do in one game, if he plays.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Projection {
    /// Where it is in its file.
    pub line: Line,
    /// His ids, which may be another site's.
    pub ids: Vec<String>,
    /// His names, the longest first. He has an id or a name.
    pub names: Vec<String>,
    /// His team.
    pub team: Option<Team>,
    /// Whom it plays.
    pub opponent: Option<Team>,
    /// The game's season.
    pub season: Option<u16>,
    /// The game's week.
    pub week: Option<u8>,
    /// Each figure that the row has, and its mean.
    pub means: Vec<(&'static Formula, f64)>,
}

/// Reads a table of projections.
///
/// # Errors
///
/// If the file or a value cannot be read, a heading could be several statistics, it has no players or no
/// statistics, or its figures are a season's.
pub fn read_projections(path: impl Into<Source>) -> Result<Projections, Error> {
    let (path, names) = (&path.into(), headings::names());
    let named =
        |name: &str| Vec::from_iter((0..names.len()).filter(|&it| names[it] == name).map(Column));
    let players = ["player", "player_id", "last_name"].map(|name| named(name)[0]);
    let (groups, others, limit): (&[&[_]], _, _) =
        (&[&players], OtherColumns::Read, (ROWS_MAX, "rows"));
    let columns =
        Columns { groups, others, limit, alias: headings::alias, ..Columns::new(&names, 0) };
    let (mut figures, mut unread) = (None, Vec::new());
    let rows = columns.read(path, |row| {
        if figures.is_none() {
            let found = headings::figures(row, &names).map_err(|cause| Error::file(path, cause))?;
            if row.has(named("world")[0]) {
                return Err(Error::file(path, "it has a row for each world; give their means"));
            }
            if found.is_empty() && !row.has(named(PAIR)[0]) {
                let cause = "needs a column such as passing_yards, carries or receptions; fantasy \
                             points alone do not say what a player does";
                return Err(Error::file(path, cause));
            }
            unread.extend(row.other_columns().filter(|it| !it.1.is_empty()).map(|it| it.1.into()));
            figures = Some(found);
        }
        read_row(row, figures.as_deref().unwrap_or_default(), &named)
    })?;
    let rows: Vec<_> = rows.into_iter().flatten().collect();
    if rows.is_empty() {
        return Err(Error::file(path, "it has no projections"));
    }
    Ok(Projections { rows, unread })
}

/// `None` for a row with no means.
fn read_row(
    row: &Row,
    figures: &[Figure],
    named: &impl Fn(&str) -> Vec<Column>,
) -> Result<Option<Projection>, Error> {
    let column = |name| named(name)[0];
    let texts = |name| -> Result<Vec<_>, _> {
        named(name).into_iter().filter_map(|it| row.owned_name(it).transpose()).collect()
    };
    if row.number(column("games"), 0.0..=1000.0)?.is_some_and(|games| games > 1.0) {
        return Err(row.error(column("games"), SEASON_LONG));
    }
    let mut means = read_means(row, figures, column(PAIR))?;
    if means.is_empty() {
        return Ok(None);
    }
    // A run's means over all its worlds have the share of them in which he plays.
    let active = column("active");
    let share = row.share(active).or_else(|cause| row.flag(active).map(|_| None).or(Err(cause)))?;
    if let Some(share) = share.filter(|&share| share > 0.0) {
        means.iter_mut().for_each(|(_, mean)| *mean = (*mean / share).min(1000.0));
    }

    let (ids, mut names) = (texts("player_id")?, texts("player")?);
    let parts = [texts("first_name")?, texts("last_name")?].concat();
    names.extend((!parts.is_empty()).then(|| parts.join(" ")));
    names.sort_by_key(|name| std::cmp::Reverse(name.len()));
    if ids.is_empty() && names.is_empty() {
        // FantasyPros may follow a player with his experts' highest and lowest figures.
        if texts("team")?.iter().any(|it| is_one_of(it, "high|low")) {
            return Ok(None);
        }
        return Err(row.error(column("player"), "a value is required"));
    }
    // Free agents and byes are no teams, and a visitor's opponent is `@KC`.
    let team = |texts: Vec<String>| {
        let words = |text: &String| text.split([' ', '@']).find_map(find_team);
        texts.iter().find_map(|text| find_team(text).or_else(|| words(text)))
    };
    let id = texts("game_id")?.concat();
    let (season, week) = match id.split('_').collect::<Vec<_>>()[..] {
        [season, week, _, _] if season.len() == 4 => (season.parse().ok(), week.parse().ok()),
        _ => (None, None),
    };
    Ok(Some(Projection {
        line: row.line(),
        ids,
        names,
        team: team(texts("team")?),
        opponent: team(texts("opponent")?),
        season: row.season(column("season"))?.or(season),
        week: row.week(column("week"))?.or(week.filter(|&week| week > 0)),
        means,
    }))
}

fn read_means(
    row: &Row,
    figures: &[Figure],
    pair: Column,
) -> Result<Vec<(&'static Formula, f64)>, Error> {
    let text = |column| {
        let is_dashes = |text: &str| text.chars().all(|it| "-–—/".contains(it));
        row.text(column).map(|text| text.filter(|text| !is_dashes(text)))
    };
    let mut means = Vec::new();
    for &Figure { column, formula, most } in figures {
        let least = if formula.kind == StatisticKind::Yards { YARDS_MIN } else { 0.0 };
        if text(column)?.is_some()
            && let Some(mean) = row.number(column, least..=1e6)?
        {
            if mean > most {
                let name = formula.name;
                return Err(
                    row.error(column, format!("{mean} is over {most} {name}: {SEASON_LONG}"))
                );
            }
            means.push((formula, mean));
        }
    }
    if let Some(text) = text(pair)? {
        let number = |text: &str| text.trim().replace(',', ".").parse().ok();
        let both = text.split_once('/').and_then(|(one, other)| number(one).zip(number(other)));
        let fault =
            format!("{text:?} is not one game's completions and attempts, such as 23.1/35.4");
        let both =
            both.filter(|&(made, all): &(f64, f64)| 0.0 <= made && made <= all && all <= 70.0);
        let (made, all) = both.ok_or_else(|| row.error(pair, fault))?;
        means.extend(
            [("completions", made), ("attempts", all)].map(|it| (headings::formula(it.0), it.1)),
        );
    }
    Ok(means)
}
