//! The seasons of a file that can be ranked.

use std::collections::BTreeMap;
use std::io::{self, Write};

use worldfan_core::RunSeed;
use worldfan_nflverse::{Season, read_seasons};
use worldfan_season::Format;

use super::ranking::{StandingsRow, rank};
use crate::Source;
use crate::error::{InputError, refusal};
use crate::words::file_name;

pub(crate) const STALE_RESULT: &str = "result is not home_score less away_score; the scores count";

/// The games to rank.
#[derive(Clone, Debug, Default)]
pub struct StandingsRequest {
    /// nflverse's `games.csv`, or nflseedR's simulated games.
    pub schedule: Source,
    /// Only this season, from 2002 on.
    pub season: Option<u16>,
    /// The seed of any coin tosses.
    pub seed: u64,
}

/// The standings of at least one season.
#[derive(Debug, Default)]
pub struct StandingsReport {
    /// Each season's teams, by division and rank.
    pub rows: Vec<StandingsRow>,
    /// What a user should know of how the file was taken.
    pub notices: Vec<String>,
}

impl StandingsRequest {
    /// Ranks every season that has a finished game.
    pub fn run(&self) -> Result<StandingsReport, InputError> {
        self.season.map(Format::of_season).transpose().map_err(|it| refusal(it.to_string()))?;
        let (seasons, place) = (read_seasons(&self.schedule)?, file_name(&self.schedule));
        let (mut report, mut omitted) = (StandingsReport::default(), BTreeMap::<_, Vec<_>>::new());
        let (mut first_stale, mut unpaired) = (None, Vec::new());
        let is_wanted =
            |it: &Season| it.year.zip(self.season).is_none_or(|(own, only)| own == only);
        for season in seasons.iter().filter(is_wanted) {
            let stale =
                season.games.iter().filter(|it| it.result.is_some() && it.result != it.margin());
            first_stale = stale.map(|game| game.line).chain(first_stale).min();
            if let Some(omission) = Omission::of(&season) {
                omitted.entry(omission).or_default().push((season.year, season.sim));
                continue;
            }
            let (rows, game) = rank(season, self.season, RunSeed::new(self.seed));
            report.rows.extend(rows);
            unpaired.extend(game);
        }
        if report.rows.is_empty() {
            let hint = omitted.keys().next_back().map_or("no row matches".into(), Omission::cause);
            let wanted = self.season.map_or("any season".into(), |year| year.to_string());
            return Err(InputError::NoGames { place, wanted: wanted + " to rank", hint });
        }
        for (omission, seasons) in omitted {
            report.notices.push(format!("left out {}: {}", names(&seasons), omission.cause()));
        }
        report.notices.extend(first_stale.map(|line| format!("{place}, {line}: {STALE_RESULT}")));
        if let [(line, cause), others @ ..] = &unpaired[..] {
            let more = format!(", as in {} more of the seasons", others.len());
            let more = if others.is_empty() { "" } else { &more };
            report
                .notices
                .push(format!("{place}, {line}: {cause}{more}; exits follow the games as listed"));
        }
        Ok(report)
    }
}

impl StandingsReport {
    /// Writes the rows as CSV, which for many simulations is large.
    pub fn write_csv(&self, output: impl Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(output);
        let written = self.rows.iter().try_for_each(|row| writer.serialize(row));
        match written.map_err(csv::Error::into_kind) {
            Err(csv::ErrorKind::Io(cause)) => Err(cause),
            Err(other) => Err(io::Error::other(format!("{other:?}"))),
            Ok(()) => writer.flush(),
        }
    }
}

/// Why a season is not ranked.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Omission {
    Early,
    Unplayed,
}

impl Omission {
    fn of(season: &Season) -> Option<Self> {
        if season.year.is_some_and(|year| year < Format::FIRST_SEASON) {
            return Some(Self::Early);
        }
        let is_unplayed = season.games.iter().all(|it| it.is_playoff || it.margin().is_none());
        is_unplayed.then_some(Self::Unplayed)
    }

    fn cause(&self) -> String {
        match self {
            Self::Early => format!("the eight divisions date from {}", Format::FIRST_SEASON),
            Self::Unplayed => "no regular-season game is finished".into(),
        }
    }
}

/// Such as `1999, 2000, 2001` or `sim 4, sim 7, sim 9 and 20 more`.
fn names(seasons: &[(Option<u16>, Option<u32>)]) -> String {
    let (named, others) = seasons.split_at(seasons.len().min(3));
    let named = named.iter().map(|(season, sim)| match sim {
        Some(sim) => format!("sim {sim}"),
        None => season.unwrap_or_default().to_string(),
    });
    let named = named.collect::<Vec<_>>().join(", ");
    if others.is_empty() { named } else { format!("{named} and {} more", others.len()) }
}
