//! The chance of a leg or a parlay, counted exactly over stored worlds.
//!
//! ```
//! use worldfan_analysis::{FootballRun, price::Pricer};
//!
//! # let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../fixtures/runs/v1-game");
//! let run = FootballRun::open(folder)?;
//! let pricer = Pricer::new(&run)?;
//! let parlay = pricer.legs("Bills -2.5 & Josh Allen 250+ pass yds", None)?;
//! assert_eq!(parlay[1].to_string(), "Josh Allen (BUF): passing_yards >= 250");
//!
//! let price = &pricer.price(&[&parlay])?[0];
//! assert!(price.joint.hits <= price.legs[0].hits);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod count;
mod details;
mod formulas;
mod games;
mod leg;
mod line;
mod measure;
mod odds;
mod past;
mod payout;
mod players;
mod quantity;
mod reading;
mod rows;
mod standings;
mod subjects;
mod syntax;
mod teams;
mod tokens;
mod vocabulary;
mod words;

use std::collections::{BTreeSet, HashMap};

use worldfan_core::ColumnKind;
use worldfan_football::Team;
use worldfan_nflverse::Directory;
use worldfan_run::RunError;

use self::count::{SHORTENED_MAX, VALUES_MAX};
use self::games::{Games, label};
pub use self::leg::Leg;
pub use self::line::Line;
pub use self::odds::{Counts, Price, american};
pub use self::payout::Edge;
use self::subjects::Surnamed;
use self::syntax::{Place, Wording};
use self::vocabulary::{Statistic, Vocabulary};
use crate::{FootballRun, RosterPlayer};

const TEXT_BYTES_MAX: usize = 2_000;
const PARLAY_LEGS_MAX: usize = 50;
const SIZE_MAX: usize = 3_000_000;
/// How much of a leg a message repeats.
const QUOTED_BYTES_MAX: usize = 100;

/// Reads legs in the terms of one run, and prices them over its worlds.
#[derive(Debug)]
pub struct Pricer<'a> {
    run: &'a FootballRun,
    games: Games<'a>,
    /// Those with a game.
    teams: Vec<Team>,
    /// The whole league, so that a player whom the run lacks is not taken for another.
    directory: Directory<&'a RosterPlayer>,
    /// Whether each of those whom the run does not play is out, by id.
    others: HashMap<&'a str, bool>,
    surnames: Directory<Surnamed<'a>>,
    vocabulary: Vocabulary<'a>,
}

/// Why a text is not a leg of this run. The message suggests what may have been meant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{context}{cause}")]
pub struct LegError {
    context: String,
    cause: String,
    fault: Fault,
}

/// The kinds of [`LegError`]. A sportsbook's export is bound to have some of all but the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    /// It cannot be read in one way, or asks for what a run does not store.
    Refused,
    /// Its game is not among those that the run simulated.
    OtherGame,
    /// Its player is known, but the run does not play him in that game.
    NotPlaying,
    /// The run's league has nobody of the name in a row's column of players.
    UnknownPlayer,
}

/// What a text is read in the light of.
#[derive(Clone, Default)]
struct Setting<'t> {
    /// The game of legs that name none.
    place: Place<'t>,
    /// Whether a refusal looks for what was meant, which is slow.
    suggests: bool,
}

/// Why bets cannot be priced. Each message is complete in itself.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum PriceError {
    #[error(transparent)]
    Run(#[from] RunError),
    #[error("the run does not list its games and teams as worldfan's football does")]
    Layout,
    #[error("a parlay needs from 1 to {PARLAY_LEGS_MAX} legs")]
    ParlaySize,
    #[error("the bets have more than the limit of {} legs in all", Pricer::LEGS_MAX)]
    TooManyLegs,
    #[error("the bets need more than the limit of {VALUES_MAX} values of each world")]
    TooManyValues,
    #[error("the bets add up more than the limit of {SIZE_MAX} terms and values in all")]
    TooLarge,
    #[error("pushes and voids make more than the limit of {SHORTENED_MAX} shorter parlays")]
    TooManyShortened,
    #[error("cannot start the workers: {0}")]
    Workers(#[from] rayon::ThreadPoolBuildError),
}

impl<'a> Pricer<'a> {
    /// The most legs in one call of [`price`](Self::price).
    pub const LEGS_MAX: usize = 100_000;
    /// The most legs in one bet.
    pub const PARLAY_LEGS_MAX: usize = PARLAY_LEGS_MAX;

    /// Of a season, it reads one world, to learn which row holds which game.
    pub fn new(run: &'a FootballRun) -> Result<Self, PriceError> {
        let games = Games::new(run)?;
        let columns = |table| {
            let columns = games.any_table(table).into_iter().flat_map(|table| table.columns());
            columns.filter(|it| it.kind() != ColumnKind::Text).map(|it| it.name())
        };
        let groups = games.any_table("standings").into_iter();
        let groups = groups.flat_map(|table| [label(table, "conf"), label(table, "division")]);
        let groups: BTreeSet<&str> = groups.flatten().map(String::as_str).collect();
        let box_score = columns("teams").chain(vocabulary::USUAL_COLUMNS);
        let stored = (box_score.map(|name| (name, Statistic::Column(name))))
            .chain(columns("standings").map(|name| (name, Statistic::Standing(name))))
            .chain(groups.into_iter().map(|name| (name, Statistic::Group(name))));
        let vocabulary = Vocabulary::new(stored);
        let teams: BTreeSet<Team> = games.all.iter().flat_map(|game| game.teams).collect();
        let others = run.others()?;
        let everyone = || run.roster().iter().chain(others.iter().map(|(player, _)| player));
        Ok(Self {
            run,
            games,
            directory: everyone().collect(),
            others: others.iter().map(|(it, is_out)| (it.player_id.as_str(), *is_out)).collect(),
            surnames: everyone().filter(|it| teams.contains(&it.team)).map(Surnamed).collect(),
            teams: teams.into_iter().collect(),
            vocabulary,
        })
    }

    /// The id of the game that `text` names, such as `2026_01_den_kc` or `DEN at KC`.
    pub fn game(&self, text: &str) -> Result<&'a str, LegError> {
        if let Some(game) = self.games.with_id(text.trim()) {
            return Ok(game.id);
        }
        let mut place = Place { id: Some(clipped(text)), ..Place::default() };
        if let Ok([(_, tokens)]) = tokens::legs(clipped(text)).as_deref()
            && let Ok(Wording { terms, condition: None, .. }) = Wording::read(tokens, |_| false)
            && let [term] = &terms[..]
            && (term.words.is_empty() && !term.place.teams.is_empty())
        {
            place = term.place.clone();
        }
        Ok(self.games.find(&place, None)?.id)
    }

    /// Reads one leg, or several that are joined by `&`, `and` or `;`. `game` is the game of
    /// those that name none.
    pub fn legs(&self, text: &str, game: Option<&str>) -> Result<Vec<Leg<'a>>, LegError> {
        let id = game.map(|game| self.game(game)).transpose()?;
        self.read(text, &Setting { place: Place { id, ..Place::default() }, suggests: true })
    }

    fn read<'t>(&self, text: &'t str, setting: &Setting<'t>) -> Result<Vec<Leg<'a>>, LegError> {
        if text.len() > TEXT_BYTES_MAX {
            let cause = format!("it is longer than the limit of {TEXT_BYTES_MAX} bytes");
            return Err(LegError::new(cause).of(text));
        }
        let legs = tokens::legs(text).map_err(|error| error.of(text))?;
        if legs.iter().any(|(_, tokens)| tokens.is_empty()) {
            return Err(LegError::new("a leg is empty").of(text));
        }
        if legs.len() > PARLAY_LEGS_MAX {
            return Err(LegError::new(PriceError::ParlaySize.to_string()).of(text));
        }
        let is_game = |word: &str| is_like_id(word) || self.games.with_id(word).is_some();
        let read = |(text, tokens): &(&str, Vec<_>)| {
            let wording = Wording::read(tokens, is_game);
            wording.and_then(|it| self.read_leg(text, it, setting)).map_err(|error| error.of(text))
        };
        legs.iter().map(read).collect()
    }

    /// The statistics that this run's legs can name, each in one spelling.
    pub fn statistics(&self) -> Vec<&'a str> {
        self.vocabulary.names(self.run.is_season(), self.games.any_table("teams").is_ok())
    }

    /// Prices every bet in one pass, on the current `rayon` pool, in memory that does not grow
    /// with the worlds or the threads: it leaves threads idle where their buffers would pass
    /// 512 MiB. It decodes only the columns that the legs need.
    pub fn price(&self, bets: &[&[Leg<'a>]]) -> Result<Vec<Price>, PriceError> {
        if bets.iter().any(|legs| !(1..=PARLAY_LEGS_MAX).contains(&legs.len())) {
            return Err(PriceError::ParlaySize);
        }
        let legs = || bets.iter().copied().flatten();
        Self::check_size(legs().count(), legs().map(Leg::size).sum())?;
        count::prices(self.run.stored(), bets)
    }

    /// Fails if [`price`](Self::price) would refuse so many legs, whose [sizes](Leg::size) come to
    /// `size`. A reader of many bets can thus stop before it holds too much.
    pub fn check_size(leg_count: usize, size: usize) -> Result<(), PriceError> {
        match (leg_count > Self::LEGS_MAX, size > SIZE_MAX) {
            (true, _) => Err(PriceError::TooManyLegs),
            (_, true) => Err(PriceError::TooLarge),
            _ => Ok(()),
        }
    }
}

impl LegError {
    /// What kind of error it is.
    pub fn fault(&self) -> Fault {
        self.fault
    }

    /// The message without the leg, which many legs may share.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    fn new(cause: impl Into<String>) -> Self {
        Self::because(Fault::Refused, cause)
    }

    fn because(fault: Fault, cause: impl Into<String>) -> Self {
        Self { context: String::new(), cause: cause.into(), fault }
    }

    fn of(self, leg: &str) -> Self {
        let more = if leg.len() > QUOTED_BYTES_MAX { "..." } else { "" };
        let hint = if leg.contains(", ") { " (a comma does not part legs; & does)" } else { "" };
        let context = format!("leg {:?}{more}: ", clipped(leg));
        Self { context, cause: self.cause + hint, ..self }
    }
}

impl PriceError {
    /// Whether the request was at fault. If not, a check or the system failed.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Run(error) => error.is_bad_input(),
            error => !matches!(error, Self::Workers(_)),
        }
    }
}

fn clipped(text: &str) -> &str {
    &text[..text.floor_char_boundary(QUOTED_BYTES_MAX)]
}

/// Such as `2026_01_DEN_KC`, whether or not the run has it.
fn is_like_id(word: &str) -> bool {
    word.split_once('_').is_some_and(|(year, _)| year.len() == 4 && year.parse::<u16>().is_ok())
}
