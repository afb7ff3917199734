//! `worldfan price`.

use std::path::PathBuf;

use worldfan_nfl::price::{
    BetRequest, Ladder, Line, MarketsRequest, Priced, PricedMarkets, Statistics,
};

use crate::error::Error;
use crate::options::Threads;
use crate::progress::while_spinning;
use crate::terminal::{self, Output};
use crate::text;
use crate::{Answer, Caller};

const EXAMPLES: &str = "\
Examples:
  worldfan game KC BUF --worlds 1e5 --out kc-buf
  worldfan price kc-buf --leg 'BUF -3.5' --leg 'under 47' --leg 'Josh Allen: passing_yards >= 250'
  worldfan price kc-buf --leg 'Kelce over 49.5 receiving yards' --ladder
  worldfan price kc-buf --markets markets.csv
  worldfan price week-1 --leg 'KC wins' --leg 'DET -3' --json
  worldfan price season --leg 'DET over 10.5 wins' --leg 'DET makes playoffs'

Legs:
  BUF wins            KC +3.5               over 47.5            KC over 23.5
  margin > 3.5        1H BUF -1.5           Q1 under 9.5         BUF by 1-6
  James Cook 75+ rush + rec yards           Kelce anytime td     KC defence first td
  Mahomes longest completion over 35.5      no touchdown         not overtime
  DET wins division   DET seed <= 2         DET wins Super Bowl  week 3 DET wins
  KC first to score   BUF race to 20        Kelce last td        Kelce first team td
  Cook 40+ yard td    shortest td u1.5      total odd            Kelce or Rice anytime td
  Mahomes 1H over 120.5 pass yds            Kelce over 14.5 ppr points
  Kelce most receiving yards                DET most wins        AFC wins Super Bowl

`margin` is home minus away. A second half includes overtime. `>`, `<`, over, under, spreads and
winners push on their line, and a leg is void if its player takes no part. Either drops out of a
parlay. `probability` is hits over all worlds, pushes and voids included.";

/// Price a leg, a parlay or a file of markets over stored worlds
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("bets").required(true))]
pub(crate) struct Price {
    /// A folder that `game`, `slate` or `season` wrote with --out
    run: PathBuf,

    /// A condition on a world; several make a parlay
    #[arg(long, value_name = "LEG", group = "bets")]
    leg: Vec<String>,

    /// The game of legs that name none, as an id or as 'DEN at KC'
    #[arg(long, value_name = "ID")]
    game: Option<String>,

    /// Also price the last leg at other lines: those near its own, or --ladder=-7.5,-3.5 or
    /// --ladder=200:300:25
    #[arg(long, value_name = "LINES", conflicts_with_all = ["markets", "list_statistics"])]
    #[arg(value_parser = |text: &str| Line::list(text).map(Ladder::At))]
    ladder: Option<Option<Ladder>>,

    /// Make the legs a teaser, by moving each spread and total this many points your way
    #[arg(long, value_name = "POINTS", conflicts_with_all = ["markets", "list_statistics"])]
    teaser: Option<Line>,

    /// The scoring of fantasy points that name none, as for `fantasy`: a built-in one or a TOML file
    /// [default: draftkings]
    #[arg(long, value_name = "NAME|FILE", conflicts_with = "list_statistics")]
    scoring: Option<PathBuf>,

    /// A table of bets with a sportsbook's prices, such as the columns leg and price
    #[arg(long, value_name = "FILE", group = "bets")]
    markets: Option<PathBuf>,

    /// Warn of markets that cannot be read, and price the rest
    #[arg(long, conflicts_with_all = ["leg", "list_statistics"])]
    keep_going: bool,

    /// The part of the Kelly stake to bet on a market with an edge [default: 0.25]
    #[arg(long, value_name = "FRACTION", conflicts_with_all = ["leg", "list_statistics"])]
    #[arg(allow_negative_numbers = true)]
    kelly: Option<f64>,

    /// List the statistics that this run's legs can name
    #[arg(long, group = "bets")]
    list_statistics: bool,

    /// Print the bet, the ladder or the markets as CSV
    #[arg(long, conflicts_with_all = ["json", "list_statistics"])]
    csv: bool,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    output: Output,
}

enum Quoted {
    Statistics(Statistics),
    Markets(PricedMarkets),
    Bet(Box<Priced>),
}

impl Price {
    pub(super) fn run(&self) -> Result<(), Error> {
        let Self { csv, output, .. } = self;
        match while_spinning("Pricing", |caller| self.price(caller))? {
            Quoted::Statistics(listed) => output.print(&listed, |it| it.statistics.join("\n")),
            Quoted::Markets(priced) => {
                terminal::warn(&priced.notices);
                if *csv {
                    terminal::write(&priced.csv())
                } else {
                    output.print(&priced, text::markets)
                }
            }
            Quoted::Bet(priced) => {
                terminal::warn(&priced.notices);
                if *csv {
                    terminal::write(&priced.csv())
                } else {
                    output.print(&*priced, text::bet)
                }
            }
        }
    }

    pub(super) fn answer(&self, caller: &Caller) -> Result<Answer, Error> {
        Ok(match self.price(caller)? {
            Quoted::Statistics(listed) => {
                Answer::new("price", &listed, &[]).text(listed.statistics.join("\n"))
            }
            Quoted::Markets(priced) => Answer::new("price", &priced, &priced.notices)
                .text(text::markets(&priced))
                .table("markets", priced.csv()),
            Quoted::Bet(priced) => Answer::new("price", &priced, &priced.notices)
                .text(text::bet(&priced))
                .table(if priced.ladder.is_some() { "ladder" } else { "quote" }, priced.csv()),
        })
    }

    fn price(&self, caller: &Caller) -> Result<Quoted, Error> {
        let &Self { keep_going, kelly, teaser, .. } = self;
        let (run, game, scoring) =
            (caller.open(&self.run)?, self.game.clone(), self.scoring.clone());
        if self.list_statistics {
            return Ok(Quoted::Statistics(Statistics::of(&run)?));
        }
        Ok(caller.control(self.threads.get(), |control| {
            if let Some(markets) = caller.optional(self.markets.as_deref()) {
                let request = MarketsRequest { markets, game, keep_going, kelly, scoring };
                return request.run(&run, control).map(Quoted::Markets);
            }
            let ladder = self.ladder.clone().map(|it| it.unwrap_or(Ladder::Near));
            let request = BetRequest { legs: self.leg.clone(), game, ladder, teaser, scoring };
            request.run(&run, control).map(|priced| Quoted::Bet(priced.into()))
        })?)
    }
}
