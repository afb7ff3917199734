//! The tables that every step reads, regrouped when a league is opened so that whatever is read
//! together is one word: a look-up costs as much as fifty operations on a vector.

pub(crate) mod results;
mod situations;
mod words;

use results::Results;
pub(crate) use situations::{Rates, Series, Tempo, Tendency};
use words::Words;
pub(crate) use words::{Word, out_of};
use worldfan_league::tables::{Tables, cells};

#[derive(Debug)]
pub(crate) struct Lookups {
    /// Each is a [`Series`].
    pub(crate) series: Words,
    /// Each is a [`Tempo`].
    pub(crate) tempos: Words,
    /// Each is a [`Tendency`].
    pub(crate) tendencies: Words,
    pub(crate) results: Results,
    pub(crate) rates: Rates,
}

impl Lookups {
    pub(crate) fn new(tables: &Tables) -> Self {
        let choices = &tables.choices;
        let downs = (0..cells::SITUATION.cells()).flat_map(|it| Tendency::of_downs(tables, it));
        let others = choices.two_point.iter().chain(&choices.onside).map(|&chance| [chance, 0]);
        Self {
            series: Words::new(Series::words(tables)),
            tempos: Words::new((0..cells::HUDDLE.cells()).flat_map(|it| Tempo::words(tables, it))),
            tendencies: Words::new(downs.chain(others)),
            results: Results::new(tables),
            rates: Rates::new(tables),
        }
    }
}
