//! Every bet of a file, beside its price.
#![expect(missing_docs, reason = "the fields are those of `--json`, which the manual describes")]

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use serde::Serialize;
use worldfan_analysis::FootballRun;
use worldfan_analysis::price::{self, Fault, Leg, Price, Pricer, american};
use worldfan_nflverse::{Line, Market, read_markets};

use super::bet::pricer;
use super::error::PriceError;
use super::quote::{
    self, HITS_MIN, QUOTE_COLUMNS, Quote, TIE_COLUMNS, VOID_COLUMNS, capped, notes,
};
use super::worth::{self, Offered, WORTH_COLUMNS, Worth};
use crate::error::refusal;
use crate::periods::Replayer;
use crate::words::{counted, file_name, grouped};
use crate::{Control, InputError, Receipt, Source};

/// Looking for what was meant is slow, so only this many refusals do.
const SUGGESTIONS_MAX: usize = 200;
/// An export has a few players whom no league knows. Among rows that do not name their game's
/// teams, which may have been typed, more than one bet in this many is a mistake.
const BETS_PER_STRANGER: usize = 10;
const KELLY: f64 = 0.25;

/// A file's markets, in its order.
#[derive(Debug, Serialize)]
pub struct PricedMarkets {
    #[serde(flatten)]
    pub receipt: Receipt,
    pub kelly: f64,
    pub markets: Vec<PricedMarket>,
    #[serde(skip)]
    pub notices: Vec<String>,
}

/// A market, with the book's price and the worlds'.
#[derive(Debug, Serialize)]
pub struct PricedMarket {
    #[serde(skip)]
    line: Line,
    pub file_line: Option<u64>,
    pub name: Option<String>,
    pub book: Option<String>,
    /// The bet as it was written.
    pub leg: String,
    #[serde(flatten)]
    pub quote: Option<Quote>,
    pub price_american: Option<f64>,
    pub price_decimal: Option<f64>,
    pub implied: Option<f64>,
    #[serde(flatten)]
    pub worth: Worth,
    pub error: Option<String>,
    pub unpriced: Option<Fault>,
    /// The error without its place.
    #[serde(skip)]
    pub cause: String,
}

struct Bet<'a> {
    legs: Vec<Leg<'a>>,
    /// Each leg's own decimal odds, where its row has them.
    own: Vec<Option<f64>>,
}

struct Refusal {
    error: Box<PriceError>,
    fault: Fault,
    cause: String,
}

/// A file of markets to price.
#[derive(Clone, Debug, Default)]
pub struct MarketsRequest {
    /// A table of bets with a sportsbook's prices.
    pub markets: Source,
    /// The game of legs that name none, as an id or as `DEN at KC`.
    pub game: Option<String>,
    /// Whether a market that cannot be read is a notice, and not an error.
    pub keep_going: bool,
    /// The part of the Kelly stake to bet, above 0 and up to 1. By default it is a quarter.
    pub kelly: Option<f64>,
    /// A built-in scoring's name or a TOML file, for fantasy points that name none.
    pub scoring: Option<PathBuf>,
}

impl MarketsRequest {
    /// Grades every market in every world.
    pub fn run(&self, run: &FootballRun, control: Control) -> Result<PricedMarkets, PriceError> {
        let kelly = self.kelly.unwrap_or(KELLY);
        if !(kelly > 0.0 && kelly <= 1.0) {
            let cause =
                "--kelly is the part of the Kelly stake to bet: above 0 and up to 1, such as 0.25";
            return Err(refusal(cause).into());
        }
        let replayer = Replayer::new(run);
        let periods = replayer.periods();
        let pricer = pricer(run, &periods, self.scoring.as_deref())?;
        let game = self.game.as_deref().map(|game| pricer.game(game)).transpose()?;
        let mut markets = read_markets(&self.markets).map_err(InputError::from)?;
        let mut bets = self.read_bets(&pricer, game, &markets)?;
        let known: Vec<&[Leg]> = bets.iter().flatten().map(|bet| &bet.legs[..]).collect();
        let prices = control.install(|| pricer.price(&known))??;
        let (mut fared, singles) = (prices.into_iter(), singles(&markets, &bets));
        let mut prices = Vec::with_capacity(markets.len());
        for (market, bet) in markets.iter_mut().zip(&mut bets) {
            let mut price = bet.is_ok().then(|| fared.next()).flatten();
            if let (Ok(legs), Some(fared)) = (&mut *bet, &price)
                && let Err(refusal) = self.find_own_prices(market, legs, fared, &singles)
            {
                if !self.keep_going && market.fault.is_none() {
                    return Err(*refusal.error);
                }
                (*bet, price) = (Err(refusal), None);
            }
            prices.push(price);
        }
        let all = || markets.iter().zip(&bets).zip(&prices);
        let offers = all().filter_map(|((market, bet), price)| {
            let (Bet { legs, own }, book) = (bet.as_ref().ok()?, market.book.as_deref());
            Some(Offered { book, decimal: market.decimal?, legs, own, price: price.as_ref()? })
        });
        let mut worths = worth::of_all(run, &Vec::from_iter(offers), kelly).into_iter();
        let priced = Vec::from_iter(all().map(|((market, bet), price)| {
            let worth = market.decimal.and(price.as_ref()).and_then(|_| worths.next());
            PricedMarket::new(market, bet.as_ref(), price.as_ref(), worth.unwrap_or_default())
        }));
        let mut notices = refusals(&bets);
        notices.extend(notes(bets.iter().flatten().flat_map(|bet| &bet.legs)));
        notices.extend(few_hits(&priced));
        Ok(PricedMarkets { receipt: Receipt::of(run.stored()), kelly, markets: priced, notices })
    }

    /// Fails at a refusal that stops the whole file.
    fn read_bets<'a>(
        &self,
        pricer: &Pricer<'a>,
        game: Option<&str>,
        markets: &[Market],
    ) -> Result<Vec<Result<Bet<'a>, Refusal>>, PriceError> {
        let (mut bets, mut leg_count, mut size) = (Vec::new(), 0, 0);
        let (mut misspelt, mut strangers) = (0, 0);
        for market in markets {
            let bet = self.read_bet(pricer, game, market, misspelt < SUGGESTIONS_MAX);
            match bet {
                Err(Refusal { error, fault: Fault::Refused, .. }) if !self.keep_going => {
                    return Err(*error);
                }
                Err(Refusal { fault, .. }) => {
                    misspelt += usize::from(matches!(fault, Fault::Refused | Fault::UnknownPlayer));
                    let is_exported = market.rows.iter().all(|row| row.game.teams.len() == 2);
                    strangers += usize::from(fault == Fault::UnknownPlayer && !is_exported);
                }
                Ok(Bet { ref legs, .. }) => {
                    leg_count += legs.len();
                    size += legs.iter().map(Leg::size).sum::<usize>();
                }
            }
            Pricer::check_size(leg_count, size)
                .map_err(|it| InputError::row(&self.markets, market.line, it))?;
            bets.push(bet);
        }
        let is_stopped = !self.keep_going && strangers * BETS_PER_STRANGER > bets.len();
        if !is_stopped && bets.iter().any(Result::is_ok) {
            return Ok(bets);
        }
        let refusals = bets.into_iter().filter_map(Result::err);
        let telling = refusals
            .min_by_key(|it| (it.fault != Fault::UnknownPlayer, it.fault == Fault::OtherGame));
        Err(*telling.expect("a file has a market").error)
    }

    fn read_bet<'a>(
        &self,
        pricer: &Pricer<'a>,
        game: Option<&str>,
        market: &Market,
        suggests: bool,
    ) -> Result<Bet<'a>, Refusal> {
        let mut bet = Bet { legs: Vec::new(), own: Vec::new() };
        for row in &market.rows {
            let legs = pricer.row(row, game, suggests).map_err(|cause| {
                let (file, line, column) = (file_name(&self.markets), row.line, row.column);
                let (fault, words) = (cause.fault(), cause.cause().into());
                let error = PriceError::Market { file, line, column, cause }.into();
                Refusal { error, fault, cause: words }
            })?;
            bet.own.extend(legs.iter().map(|_| row.decimal.filter(|_| legs.len() == 1)));
            bet.legs.extend(legs);
            if bet.legs.len() > Pricer::PARLAY_LEGS_MAX {
                return Err(self.refuse(row.line, price::PriceError::ParlaySize.to_string()));
            }
        }
        price::tease(&mut bet.legs).map_err(|it| self.refuse(market.line, it.to_string()))?;
        Ok(bet)
    }

    /// A price that all of a parlay's rows have is the parlay's or each leg's, and the two are far
    /// enough apart for the bet's chance to tell which. Legs with no price take a single's.
    fn find_own_prices(
        &self,
        market: &mut Market,
        bet: &mut Bet,
        price: &Price,
        singles: &Singles,
    ) -> Result<(), Refusal> {
        if let Some(cause) = market.fault {
            return Err(self.refuse(market.line, cause.into()));
        }
        if let (true, Some(each)) = (market.is_price_repeated, market.decimal) {
            let product = each.powi(market.rows.len() as i32);
            let fair = price.fair_decimal().unwrap_or(price.independent().recip());
            let [as_whole, as_each] = [each, product].map(|odds| (odds / fair).ln().abs());
            if 2.0 * as_each < as_whole && bet.legs.len() == market.rows.len() {
                market.decimal = Some(product);
                bet.own.fill(Some(each));
            } else if as_each < as_whole {
                let cause = "the price on each row could be the parlay's or the leg's own; name the \
                             column parlay_price or leg_price";
                return Err(self.refuse(market.line, cause.into()));
            }
        }
        if bet.legs.len() > 1 {
            for (leg, own) in bet.legs.iter().zip(&mut bet.own).filter(|(_, own)| own.is_none()) {
                *own = singles.get(&(market.book.clone(), leg.to_string())).copied().flatten();
            }
        }
        Ok(())
    }

    fn refuse(&self, line: Line, cause: String) -> Refusal {
        let error = PriceError::from(InputError::row(&self.markets, line, &cause));
        Refusal { error: error.into(), fault: Fault::Refused, cause }
    }
}

/// The price of each single bet by its book and leg, unless it has several.
type Singles = HashMap<(Option<String>, String), Option<f64>>;

fn singles(markets: &[Market], bets: &[Result<Bet, Refusal>]) -> Singles {
    let mut singles = Singles::new();
    for (market, bet) in markets.iter().zip(bets).filter(|(market, _)| market.decimal.is_some()) {
        if let Ok([leg]) = bet.as_ref().map(|bet| &bet.legs[..]) {
            let known = singles.entry((market.book.clone(), leg.to_string()));
            known.or_insert(market.decimal).take_if(|price| Some(*price) != market.decimal);
        }
    }
    singles
}

/// Other games get one notice in all, and the rest one for each cause.
fn refusals(bets: &[Result<Bet, Refusal>]) -> Vec<String> {
    let mut notices = Vec::new();
    let refusals = bets.iter().filter_map(|bet| bet.as_ref().err());
    let (elsewhere, mut rest): (Vec<_>, Vec<_>) =
        refusals.partition(|it| it.fault == Fault::OtherGame);
    for (refusals, what) in
        [(&elsewhere, "in games that the run did not simulate"), (&rest, "not priced")]
    {
        if !refusals.is_empty() {
            let (count, all) =
                (grouped(refusals.len() as u64), counted(bets.len() as u64, "market"));
            notices
                .push(format!("{what}: {count} of {all}; each has its cause in the field error"));
        }
    }
    let mut seen = HashSet::new();
    rest.retain(|refusal| seen.insert(&refusal.cause));
    notices.extend(capped(elsewhere.iter().take(1).chain(&rest).map(|it| &it.error)));
    notices
}

impl PricedMarket {
    fn new(
        market: &Market,
        bet: Result<&Bet, &Refusal>,
        price: Option<&Price>,
        worth: Worth,
    ) -> Self {
        let (priced, refusal) = (bet.ok().zip(price), bet.err());
        let has_details =
            market.rows.iter().any(|it| !it.details.is_empty() || it.player.is_some());
        let written: Vec<_> = match bet {
            Ok(bet) if has_details => bet.legs.iter().map(Leg::text).collect(),
            _ => market.rows.iter().map(|row| &row.legs[..]).collect(),
        };
        Self {
            line: market.line,
            file_line: if let Line::Text(number) | Line::Row(number) = market.line {
                Some(number)
            } else {
                None
            },
            leg: written.join(" & "),
            name: market.name.clone(),
            book: market.book.clone(),
            quote: priced.map(|(bet, price)| Quote::new(&bet.legs, price)),
            // Rounded, so that -110 comes back as it was written.
            price_american: market.decimal.and_then(american).map(|it| (it * 1e6).round() / 1e6),
            price_decimal: market.decimal,
            implied: market.decimal.map(f64::recip),
            worth,
            error: refusal.map(|it| it.error.to_string()),
            unpriced: refusal.map(|it| it.fault),
            cause: refusal.map(|it| it.cause.clone()).unwrap_or_default(),
        }
    }

    /// Whether its price needs more worlds.
    pub fn has_few_hits(&self) -> bool {
        self.quote.as_ref().is_some_and(Quote::has_few_hits)
    }
}

impl PricedMarkets {
    /// The markets as CSV.
    pub fn csv(&self) -> Vec<u8> {
        let offer = ["price_american", "price_decimal", "implied", "edge", "edge_standard_error"];
        let rest =
            [&["error"][..], &VOID_COLUMNS, &["unpriced", "file_line"], &WORTH_COLUMNS].concat();
        quote::csv(
            &[&["name", "book", "leg"][..], &QUOTE_COLUMNS, &offer, &rest, &TIE_COLUMNS].concat(),
            &self.markets,
        )
    }
}

fn few_hits(markets: &[PricedMarket]) -> Option<String> {
    let few: Vec<_> = markets.iter().filter(|market| market.has_few_hits()).collect();
    let (markets, line) = (counted(few.len() as u64, "market"), few.first()?.line);
    let advice = "too few to trust a price; store more worlds with --worlds";
    Some(format!("under {HITS_MIN} hits in {markets}, the first on {line}: {advice}"))
}
