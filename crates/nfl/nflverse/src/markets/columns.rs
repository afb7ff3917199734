//! The headings that odds feeds, sportsbooks and bettors' own sheets use, and what each holds.

use std::borrow::Cow;

use crate::Error;
use crate::table::{Column, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// All of the bet.
    Bet,
    /// A statistic or a kind of bet. Some feeds put `over` here.
    Market,
    /// A side, a team, a player, or all of the bet but its market.
    Outcome,
    /// An outcome, or else the user's own name for the bet.
    Label,
    Player,
    Team,
    Period,
    Line,
    /// The line, if nothing else gives one.
    Value,
    Price,
    LegPrice,
    ParlayPrice,
    /// The price of one of several bets on a row.
    Offer(Offer),
    /// The home team's margin, as nflverse has it.
    SpreadLine,
    /// The away team's or the home team's.
    Handicap(usize),
    TotalLine,
    Parlay,
    Book,
    Game,
    Season,
    Week,
    Kickoff,
    /// Of the game, or of the day that the bet was made.
    Date,
    /// The away team or the home team.
    Club(usize),
    Opponent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Offer {
    /// A side of the row's market.
    Side(&'static str),
    /// On the away team or the home team.
    Moneyline(usize),
    Spread(usize),
}

/// Where several columns have one role, the first here that has a value counts.
#[rustfmt::skip]
const ROLES: &[(Role, &[&str])] = {
    use {self::Offer::*, Role::*};
    &[
        (Bet, &["leg", "legs", "bet"]),
        (Market, &[
            "market", "statistic", "stat", "market_key", "market_name", "stat_type", "prop",
            "prop_type", "market_type", "bet_type", "type",
        ]),
        (Outcome, &[
            "side", "selection", "outcome_type", "outcome_name", "outcome", "selection_line",
            "selection_name", "bet_name", "pick", "designation", "direction", "over_under", "o/u",
        ]),
        (Label, &[
            "description", "outcome_description", "participant", "participant_name", "name",
            "label",
        ]),
        (Player, &["player", "player_name", "player_display_name", "full_name", "athlete"]),
        (Team, &["team", "team_name", "team_abbr", "player_team"]),
        (Period, &["period", "period_name", "game_period", "segment", "quarter", "qtr", "half"]),
        (Line, &[
            "line", "point", "points", "handicap", "outcome_point", "line_score", "prop_line",
            "bet_points", "threshold",
        ]),
        (Value, &["value"]),
        (Price, &[
            "price", "odds", "american", "decimal", "fractional", "american_odds", "odds_american",
            "decimal_odds", "odds_decimal", "outcome_price",
        ]),
        (LegPrice, &["leg_price", "leg_odds"]),
        (ParlayPrice, &["parlay_price", "parlay_odds"]),
        (Offer(Moneyline(0)), &["away_moneyline", "away_ml"]),
        (Offer(Moneyline(1)), &["home_moneyline", "home_ml"]),
        (Offer(Spread(0)), &["away_spread_odds", "away_spread_price"]),
        (Offer(Spread(1)), &["home_spread_odds", "home_spread_price"]),
        (Offer(Side("over")), &[
            "over_odds", "over_price", "odds_over", "price_over", "over", "over_american",
            "over_decimal",
        ]),
        (Offer(Side("under")), &[
            "under_odds", "under_price", "odds_under", "price_under", "under", "under_american",
            "under_decimal",
        ]),
        (Offer(Side("yes")), &["yes_odds", "yes_price"]),
        (Offer(Side("no")), &["no_odds", "no_price"]),
        (SpreadLine, &["spread_line"]), (TotalLine, &["total_line"]),
        (Handicap(0), &["away_spread"]), (Handicap(1), &["home_spread"]),
        (Parlay, &["parlay", "parlay_id", "parlay_name"]),
        (Book, &[
            "book", "bookmaker", "sportsbook", "book_name", "bookmaker_title", "bookmaker_key",
            "book_id",
        ]),
        (Game, &["game_id", "game", "matchup"]),
        (Season, &["season"]), (Week, &["week", "wk"]),
        (Kickoff, &[
            "commence_time", "kickoff", "start_time", "start_date", "starts", "gameday",
            "game_date", "event_date",
        ]),
        (Date, &["date"]),
        (Club(0), &["away_team", "away"]), (Club(1), &["home_team", "home"]),
        (Opponent, &["opponent", "opp", "opponent_team"]),
    ]
};

const COUNT: usize = {
    let (mut count, mut at) = (0, 0);
    while at < ROLES.len() {
        count += ROLES[at].1.len();
        at += 1;
    }
    count
};

const FLAT: ([&str; COUNT], [Role; COUNT]) = {
    let (mut flat, mut at, mut role, mut name) = (([""; COUNT], [Role::Bet; COUNT]), 0, 0, 0);
    while at < COUNT {
        (flat.0[at], flat.1[at]) = (ROLES[role].1[name], ROLES[role].0);
        (role, name) =
            if name + 1 < ROLES[role].1.len() { (role, name + 1) } else { (role + 1, 0) };
        at += 1;
    }
    flat
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Col(usize);

impl Column for Col {
    const NAMES: &'static [&'static str] = &FLAT.0;
    const REQUIRED_COUNT: usize = 0;

    fn index(self) -> usize {
        self.0
    }
}

impl Col {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..COUNT).map(Self)
    }

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self.0]
    }

    pub(super) fn role(self) -> Role {
        const ALL: &[Role] = &FLAT.1;
        ALL[self.0]
    }
}

impl Role {
    pub(super) fn states_bet(self) -> bool {
        use Offer::{Moneyline, Spread};
        matches!(self, Self::Bet | Self::Market | Self::Outcome | Self::TotalLine)
            || matches!(self, Self::Offer(Moneyline(_) | Spread(_)))
    }

    pub(super) fn is_price(self) -> bool {
        matches!(self, Self::Price | Self::LegPrice | Self::ParlayPrice | Self::Offer(_))
    }
}

/// A row, and those of the columns above that its file has.
#[derive(Clone, Copy)]
pub(super) struct Cells<'r, 'a> {
    pub(super) row: &'r Row<'a, Col>,
    pub(super) present: &'r [Col],
}

impl<'a> Cells<'_, 'a> {
    pub(super) fn columns(self, role: Role) -> impl Iterator<Item = Col> {
        self.present.iter().copied().filter(move |column| column.role() == role)
    }

    /// Those of a role that have a value.
    pub(super) fn all(self, role: Role) -> Result<Vec<(Col, Cow<'a, str>)>, Error> {
        let values = self.columns(role).map(|it| Ok(self.row.text(it)?.map(|text| (it, text))));
        values.filter_map(Result::transpose).collect()
    }

    pub(super) fn first(self, role: Role) -> Result<Option<(Col, Cow<'a, str>)>, Error> {
        Ok(self.all(role)?.into_iter().next())
    }

    /// The first that has a value, which must be short and on one line.
    pub(super) fn name(self, role: Role) -> Result<Option<String>, Error> {
        let Some((column, _)) = self.first(role)? else { return Ok(None) };
        Ok(self.row.name(column)?.map(Into::into))
    }
}

/// A text's words in lower case. A capital after a small letter starts one, as in `homeTeam`.
pub(super) fn words(text: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in text.chars() {
        spaced.extend((letter.is_uppercase() && last.is_lowercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
        last = letter;
    }
    let words = spaced.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(Into::into).collect()
}

/// Whether `text` is one of `phrases`, which are in lower case and parted by `|`.
pub(super) fn is_one_of(text: &str, phrases: &str) -> bool {
    let text = words(text).concat();
    phrases.split('|').any(|phrase| phrase == text)
}

/// Whether `text` has one of these words, which are in lower case and parted by `|`.
pub(super) fn has_word(text: &str, wanted: &str) -> bool {
    words(text).iter().any(|word| wanted.split('|').any(|it| it == word))
}
