//! Which game a row is about, from its ids, teams, week and kickoff.

use chrono::{NaiveDate, Weekday};
use worldfan_league::{Team, calendar};

use super::columns::{Cells, Role};
use crate::table::Column;
use crate::words::words;
use crate::{Date, Error, Timestamp, find_team};

/// A kickoff that is a larger number counts seconds since 1970.
const EPOCH_SECONDS_MIN: f64 = 1e9;

/// What a row says of its game. Each part may be missing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MarketGame {
    /// Its `game_id` or `game` as written, which may be another site's.
    pub id: Option<String>,
    /// The year in which its season began.
    pub season: Option<u16>,
    /// Its week, as the row states it.
    pub week: Option<u8>,
    /// The week that its kickoff falls in, which is 0 before the season.
    pub kickoff_week: Option<u8>,
    /// The season and week of a date that is its own, or the day that the bet was made. Only a file
    /// whose dates span several weeks has it.
    pub dated: Option<(u16, u8)>,
    /// Whether the file's rows are of several weeks.
    pub has_other_weeks: bool,
    /// The teams that it names, up to two.
    pub teams: Vec<Team>,
    /// The team at home.
    pub host: Option<Team>,
}

impl MarketGame {
    pub(super) fn read(cells: Cells) -> Result<Self, Error> {
        let (mut game, row) = (Self { id: cells.name(Role::Game)?, ..Self::default() }, cells.row);
        for &column in cells.present {
            let text = || row.name(column);
            let outcome = match column.role() {
                Role::Game => text()?.map(|text| game.take_words(&text).map(drop)),
                Role::Week => text()?.map(|text| game.take_week(&text)),
                Role::Season => {
                    row.integer(column, 1920..=2999)?.map(|it| set(&mut game.season, it))
                }
                Role::Kickoff => day(cells, column).map(|day| game.take_kickoff(day)),
                Role::Date => {
                    game.dated = day(cells, column).map(week_of).filter(|&(_, week)| week > 0);
                    None
                }
                // A column `home` may hold a flag.
                Role::GameTeam(_) if !column.name().contains('_') && row.flag(column).is_ok() => {
                    None
                }
                Role::GameTeam(side) => text()?.map(|text| game.take_team(&text, side == 1)),
                Role::Opponent => text()?.map(|text| {
                    let marks = ["@", "at ", "vs. ", "vs "];
                    let team = marks.iter().find_map(|mark| text.strip_prefix(mark));
                    game.take_team(team.unwrap_or(&text), false)
                }),
                _ => None,
            };
            outcome.transpose().map_err(|cause| row.error(column, cause))?;
        }
        Ok(game)
    }

    /// Takes in a game such as `DEN at KC`, `2026_01_DEN_KC` or `20260914_DEN_KC`, or a week such as
    /// `Week 3`, and says whether the text is one.
    pub(super) fn take_words(&mut self, text: &str) -> Result<bool, String> {
        let lower = text.to_lowercase();
        if lower.strip_prefix("week").is_some_and(|rest| rest.trim().parse::<u8>().is_ok()) {
            return self.take_week(text).map(|()| true);
        }
        let teams =
            |(first, second): (&str, &str)| find_team(first.trim()).zip(find_team(second.trim()));
        let marks =
            [("@", true), (" at ", true), (" vs. ", false), (" vs ", false), (" v ", false)];
        let named =
            marks.iter().find_map(|&(mark, is_at)| Some((teams(lower.split_once(mark)?)?, is_at)));
        let parts: Vec<_> = text.splitn(5, '_').collect();
        let (when, (away, home), is_at) = match (named, &parts[..]) {
            (Some((pair, is_at)), _) => (&[][..], pair, is_at),
            (None, [when @ .., away, home]) => match teams((away, home)) {
                Some(pair) => (when, pair, true),
                None => return Ok(false),
            },
            _ => return Ok(false),
        };
        match when.iter().map(|part| part.parse().ok()).collect::<Option<Vec<u32>>>().as_deref() {
            Some(&[season @ 1920..3000, week @ 0..100]) => {
                set(&mut self.season, season as u16)?;
                (week > 0).then(|| set(&mut self.week, week as u8)).transpose()?;
            }
            Some(&[day @ 19_200_000..30_000_000]) => {
                Date::from_digits(day).map(|day| self.take_kickoff(day)).transpose()?;
            }
            Some([]) => {}
            _ => return Ok(false),
        }
        self.add(away, false).and_then(|()| self.add(home, is_at)).map(|()| true)
    }

    pub(super) fn take_week(&mut self, text: &str) -> Result<(), String> {
        let digits =
            text.trim_start_matches(|letter: char| letter.is_alphabetic() || letter == ' ');
        let is_week = ["", "w", "wk", "week"]
            .contains(&words(&text[..text.len() - digits.len()]).concat().as_str());
        match digits.strip_suffix(".0").unwrap_or(digits).parse() {
            Ok(0) if is_week => Ok(()),
            Ok(week) if is_week => set(&mut self.week, week),
            _ => Err(format!("{text:?} is not a week, such as 3")),
        }
    }

    fn take_kickoff(&mut self, day: Date) -> Result<(), String> {
        let (season, week) = week_of(day);
        set(&mut self.season, season).and_then(|()| set(&mut self.kickoff_week, week))
    }

    fn take_team(&mut self, text: &str, is_host: bool) -> Result<(), String> {
        self.add(find_team(text.trim()).ok_or_else(|| format!("{text:?} is not a team"))?, is_host)
    }

    fn add(&mut self, team: Team, is_host: bool) -> Result<(), String> {
        if !self.teams.contains(&team) {
            self.teams.push(team);
        }
        if let [one, other, third] = self.teams[..] {
            return Err(format!("it names {third}, and the row's game is of {one} and {other}"));
        }
        if is_host { set(&mut self.host, team) } else { Ok(()) }
    }

    /// The away team for 0 and the home team for 1, if the row says.
    pub(super) fn team(&self, side: usize) -> Option<Team> {
        let host = self.host?;
        self.teams.iter().copied().find(|&team| (team == host) == (side == 1))
    }
}

/// Dates of a week or two may only be when the bets were made, and tell no games apart.
pub(super) fn compare_weeks<'a>(games: impl Iterator<Item = &'a mut MarketGame>) {
    let games: Vec<_> = games.collect();
    let dates = games.iter().filter_map(|game| game.dated);
    let span = dates.clone().min().zip(dates.max());
    let has_dates = span.is_some_and(|(first, last)| last > (first.0, first.1 + 1));
    let weeks = games.iter().filter_map(|game| game.week.or(game.kickoff_week));
    let has_other_weeks = has_dates || weeks.clone().min() != weeks.max();
    for game in games {
        (game.dated, game.has_other_weeks) = (game.dated.filter(|_| has_dates), has_other_weeks);
    }
}

fn set<T: Copy + PartialEq + std::fmt::Display>(
    slot: &mut Option<T>,
    value: T,
) -> Result<(), String> {
    match slot.replace(value) {
        Some(other) if other != value => {
            Err(format!("it gives {value} where another column gives {other}"))
        }
        _ => Ok(()),
    }
}

/// A cell such as `1:00 PM` has no day, and so says nothing of the game.
fn day(cells: Cells, column: Column) -> Option<Date> {
    let seconds = cells.row.number(column, EPOCH_SECONDS_MIN..=10.0 * EPOCH_SECONDS_MIN);
    let counted = seconds.ok().flatten().and_then(|it| Timestamp::from_epoch_seconds(it as i64));
    counted.map(Timestamp::date).or_else(|| cells.row.date(column).ok()?)
}

/// Week 1 starts on the Wednesday after Labor Day, so that Monday night is in it by any clock.
fn week_of(day: Date) -> (u16, u8) {
    let season = day.season();
    let labor_day = NaiveDate::from_weekday_of_month_opt(season.into(), 9, Weekday::Mon, 1);
    let days = labor_day.map_or(0, |labor_day| (day.0 - labor_day).num_days());
    // A week is left out before the Super Bowl.
    let last = calendar::final_week(season);
    (season, ((days - 2).div_euclid(7) + 1).clamp(0, last.into()) as u8)
}
