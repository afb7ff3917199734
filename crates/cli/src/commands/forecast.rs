//! What `game`, `slate`, `season` and `merge` do with their results.

use worldfan_nfl::merge::Merged;
use worldfan_nfl::season::Tables;
use worldfan_nfl::{ForecastError, Provenance};

use crate::error::Error;
use crate::terminal::{self, Output};
use crate::{Answer, text};

pub(super) enum Forecast {
    Played(Merged),
    /// A shard of no worlds, which is stored all the same.
    Empty(Box<Provenance>),
}

impl Forecast {
    pub(super) fn new<T>(
        report: Result<T, ForecastError>,
        kind: fn(Box<T>) -> Merged,
    ) -> Result<Self, Error> {
        match report {
            Err(ForecastError::EmptyShard(shard)) => Ok(Self::Empty(shard)),
            report => Ok(Self::Played(kind(report?.into()))),
        }
    }

    /// `table` is one of a season's, to print as CSV.
    pub(super) fn print(&self, output: &Output, table: Option<&str>) -> Result<(), Error> {
        let report = match self {
            Self::Empty(shard) => return output.print(&**shard, text::footer),
            Self::Played(report) => report,
        };
        terminal::warn(notices(report));
        match (report, table) {
            (Merged::Season(season), Some(name)) => {
                terminal::write(&season.tables.csv(name).unwrap_or_default())
            }
            _ => output.print(report, as_text),
        }
    }

    pub(super) fn answer(self) -> Answer {
        let report = match self {
            Self::Empty(shard) => {
                return Answer::new("shard", &shard, &[]).text(text::footer(&shard));
            }
            Self::Played(report) => report,
        };
        let answer = Answer::new("", &report, notices(&report)).text(as_text(&report));
        match report {
            Merged::Game(game) => Answer { kind: "game", recipe: game.recipe, ..answer },
            Merged::Slate(slate) => Answer { kind: "slate", recipe: slate.recipe, ..answer },
            Merged::Season(season) => {
                let tables =
                    Tables::NAMES.map(|it| (it, season.tables.csv(it).unwrap_or_default()));
                Answer { kind: "season", tables: tables.into(), recipe: season.recipe, ..answer }
            }
        }
    }
}

fn notices(report: &Merged) -> &[String] {
    match report {
        Merged::Game(report) => &report.notices,
        Merged::Slate(report) => &report.notices,
        Merged::Season(report) => &report.notices,
    }
}

fn as_text(report: &Merged) -> String {
    match report {
        Merged::Game(report) => text::game(report),
        Merged::Slate(report) => text::slate(report),
        Merged::Season(report) => text::season(report),
    }
}
