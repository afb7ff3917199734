//! `--props`: a book's prices, as the chances of players' lines.

use std::collections::BTreeMap;

use worldfan_analysis::edge::{MarketKind, Offer, Outcome, fair_chances};
use worldfan_analysis::price::{Card, Fault, Prop, PropReader};
use worldfan_football::League;
use worldfan_league::{Formula, Statistic, StatisticKind};
use worldfan_matching::{Aim, UNIT};
use worldfan_nflverse::{Market, read_markets};

use super::report::{Leftovers, Unused};
use super::{Ask, Subject, in_units};
use crate::GameInputs;
use crate::Source;
use crate::error::InputError;

/// Looking for what was meant is slow, so only this many refusals do.
const SUGGESTIONS_MAX: usize = 20;
const OTHER_BET: &str = "not one player's figure in a whole game";
const NO_PRICE: &str = "no price for a line that is seldom even";

/// One book's price for one side of a line.
struct Quote<'a> {
    subject: Subject,
    line: i64,
    is_over: bool,
    book: Option<&'a str>,
    decimal: Option<f64>,
}

/// A line for each that the file has, with the mean of its books' chances.
pub(super) fn read(
    path: &Source,
    games: &[GameInputs],
    league: &League,
) -> Result<(Vec<Ask>, Leftovers), InputError> {
    let markets = read_markets(path)?;
    let card = Card::new(league.data(), &Vec::from_iter(games.iter().map(GameInputs::fixture)));
    let (reader, mut leftovers) = (card.reader(), Leftovers::default());
    let (mut quotes, mut faults, mut elsewhere) = (Vec::new(), 0, None);
    for market in &markets {
        match prop(&reader, market, faults < SUGGESTIONS_MAX, &mut elsewhere) {
            Ok(prop) => quotes.push(quote(prop, market, games)),
            Err(unused) => {
                faults += usize::from(matches!(unused, Unused::Fault(..)));
                leftovers.add(unused, market.line);
            }
        }
    }
    leftovers.check(path, markets.len(), &elsewhere.unwrap_or_default())?;
    Ok((asks(quotes), leftovers))
}

/// `elsewhere` gets the first cause for which a row is of another game.
fn prop<'a>(
    reader: &PropReader<'a>,
    market: &Market,
    suggests: bool,
    elsewhere: &mut Option<String>,
) -> Result<Prop<'a>, Unused> {
    let [row] = &market.rows[..] else { return Err(Unused::Other(OTHER_BET)) };
    let (found, is_typed) = (reader.row(row, None, suggests), row.game.teams.len() < 2);
    let prop = match (found, &market.fault) {
        (Err(error), _) if error.fault() == Fault::OtherGame => {
            elsewhere.get_or_insert_with(|| error.cause().into());
            return Err(Unused::OtherGame);
        }
        (_, Some(fault)) => return Err(Unused::Fault(fault.to_string(), is_typed)),
        (Err(error), _) => {
            let is_mistake = is_typed && error.fault() != Fault::NotPlaying;
            return Err(Unused::Fault(error.cause().into(), is_mistake));
        }
        (Ok(prop), _) => prop.ok_or(Unused::Other(OTHER_BET))?,
    };
    let is_rare = |&(_, it): &(i64, Statistic)| {
        matches!(it.kind(), StatisticKind::Rare | StatisticKind::Flag)
    };
    let is_lopsided = prop.line < 1.0 && prop.terms.iter().all(is_rare);
    if market.decimal.is_none() && is_lopsided { Err(Unused::Other(NO_PRICE)) } else { Ok(prop) }
}

fn quote<'a>(prop: Prop, market: &'a Market, games: &[GameInputs]) -> Quote<'a> {
    let has_terms = |formula: &&Formula| {
        let mut terms = Vec::from_iter(formula.player_terms());
        terms.sort_by_key(|&(_, statistic)| statistic);
        terms == prop.terms
    };
    let statistic = Formula::all().find(has_terms).map_or_else(
        || Vec::from_iter(prop.terms.iter().map(|(_, it)| it.column())).join(" + "),
        |formula| formula.name.into(),
    );
    let game = games.iter().position(|game| game.game_id == prop.game_id);
    let subject =
        Subject::new(game.expect("the card has these games"), prop.player, statistic, prop.terms);
    let (book, decimal) = (market.book.as_deref(), market.decimal);
    Quote { subject, line: in_units(prop.line), is_over: prop.is_over, book, decimal }
}

fn asks(mut quotes: Vec<Quote>) -> Vec<Ask> {
    // If a book prices a line twice, its shortest over goes with its longest under, in any order of rows.
    let price = |it: &Quote| in_units(it.decimal.unwrap_or(0.0)) * if it.is_over { 1 } else { -1 };
    quotes.sort_by_key(price);
    let offer = |quote: &Quote<'_>| {
        let push = (quote.line % UNIT == 0).then_some(quote.line / UNIT);
        let low = quote.line.div_euclid(UNIT) + 1;
        let outcome = Outcome::new(&quote.subject, low, i64::MAX, push, !quote.is_over);
        (MarketKind::of_statistic(&quote.subject.statistic), outcome)
    };
    let offers = quotes.iter().filter_map(|quote| {
        let (kind, outcome) = offer(quote);
        Some(Offer { book: quote.book, kind, outcome, decimal: quote.decimal? })
    });
    let mut fair = fair_chances(&Vec::from_iter(offers)).into_iter();

    // Each line's chances: from both sides' prices, from one side's, and from none.
    let mut lines = BTreeMap::<_, [Vec<i64>; 3]>::new();
    for quote in &quotes {
        let (kind, chance) = match quote.decimal.and_then(|_| fair.next()) {
            Some(fair) => (usize::from(!fair.is_paired), in_units(fair.chance)),
            None => (2, UNIT / 2),
        };
        let chances = lines.entry((&quote.subject, quote.line)).or_default();
        chances[kind].push(if quote.is_over { chance } else { UNIT - chance });
    }
    let ask = |((subject, line), chances): ((&Subject, i64), [Vec<i64>; 3])| {
        let (kind, best) = chances.iter().enumerate().find(|(_, it)| !it.is_empty())?;
        let chance = best.iter().sum::<i64>() / best.len() as i64;
        Some(Ask {
            subject: subject.clone(),
            aim: Aim::Over { line, chance, is_one_sided: kind == 1 },
        })
    };
    lines.into_iter().filter_map(ask).collect()
}
