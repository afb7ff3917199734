//! A command's result in every form, for a program to choose from.

use serde::Serialize;
use worldfan_nfl::Recipe;

use crate::terminal::as_json;

/// All that a command could print or write.
#[derive(Debug, Default)]
pub struct Answer {
    /// What it is the result of, such as `game`. A merge is of the kind of its shards.
    pub kind: &'static str,
    /// What `--json` prints.
    pub json: String,
    /// What is printed for people. It is empty if that is CSV.
    pub text: String,
    /// The warnings.
    pub notices: Vec<String>,
    /// Each table's name and CSV.
    pub tables: Vec<(&'static str, Vec<u8>)>,
    /// A page of HTML.
    pub page: Option<String>,
    /// What stores a forecast's worlds.
    pub recipe: Option<Recipe>,
    /// The file of a fitted league.
    pub league: Option<Vec<u8>>,
}

impl Answer {
    pub(crate) fn new(kind: &'static str, result: &impl Serialize, notices: &[String]) -> Self {
        Self { kind, json: as_json(result, false), notices: notices.into(), ..Self::default() }
    }

    pub(crate) fn text(self, text: String) -> Self {
        Self { text, ..self }
    }

    pub(crate) fn table(mut self, name: &'static str, csv: Vec<u8>) -> Self {
        self.tables.push((name, csv));
        self
    }
}
