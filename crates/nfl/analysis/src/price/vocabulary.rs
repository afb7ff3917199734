//! What a leg can be about, and the words for it.

use std::collections::HashMap;

use super::formulas::{self as box_score, Formula};
use super::standings::{self, Feat};

/// How alike two phrases must be, from 0 to 1, for one to be a misspelling of the other.
const SIMILARITY_MIN: f64 = 0.7;
const SUGGESTIONS_MAX: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Statistic<'a> {
    /// No word says: a spread, a total or a team total, by the rest of the leg.
    Unsaid,
    Points,
    Total,
    Margin,
    Spread,
    Wins,
    Loses,
    WinsBy,
    LosesBy,
    Tie,
    Overtime,
    /// A column of the box score.
    Column(&'a str),
    Formula(&'static Formula),
    /// A player's is this column. For a team the words do not say whose it is.
    EitherSide(&'static str, &'static str),
    /// A column of the standings.
    Standing(&'a str),
    Feat(&'static Feat),
    /// Winning this conference or division.
    Group(&'a str),
    /// What cannot be priced, and why.
    Refused(&'static str),
}

/// Known even to a season without box scores, which can then say why it lacks them.
pub(super) const USUAL_COLUMNS: [&str; 8] = [
    "passing_yards",
    "passing_tds",
    "rushing_yards",
    "rushing_tds",
    "receiving_yards",
    "receiving_tds",
    "receptions",
    "first_td",
];

impl Statistic<'_> {
    pub(super) fn is_box_score(self) -> bool {
        matches!(self, Self::Column(_) | Self::Formula(_) | Self::EitherSide(..))
    }
}

/// Words that choose no statistic. None is in a column's name. `words.rs` heeds those that matter.
const FILLERS: [&str; 22] = [
    "a",
    "alt",
    "alternate",
    "an",
    "any",
    "anytime",
    "combined",
    "field",
    "game",
    "in",
    "of",
    "player",
    "record",
    "score",
    "scored",
    "scorer",
    "scores",
    "team",
    "the",
    "time",
    "to",
    "will",
];

/// The word that the others stand for comes first.
#[rustfmt::skip]
const SYNONYMS: &[&[&str]] = &[
    &["yards", "yard", "yds", "yd"], &["tds", "td", "touchdown", "touchdowns", "atd", "attd"],
    &["passing", "pass", "passes"], &["rushing", "rush", "run", "rushes"], &["receiving", "rec"],
    &["receptions", "reception", "catch", "catches", "recs"], &["completions", "completion", "cmp"],
    &["attempts", "attempt", "att", "atts"], &["interceptions", "interception", "int", "ints"],
    &["sacks", "sack"], &["long", "longest"], &["first", "1st"], &["points", "point", "pts"],
    &["fg", "fgs", "goal", "goals"], &["safeties", "safety"], &["turnovers", "turnover"],
    &["def", "defence", "defense", "defensive"], &["dst", "d/st"], &["total", "totals"],
    &["spread", "spreads", "handicap", "covers", "cover", "ats"],
    &["wins", "win", "won", "winner", "winning"],
    &["loses", "lose"], &["make", "makes", "reach", "reaches"], &["miss", "misses"],
    &["playoff", "playoffs", "postseason"], &["div", "division"], &["conf", "conference"],
    &["champion", "champions", "championship"], &["conversions", "conversion"],
];

/// Phrases are parted by `|`. They come before columns that are worded alike.
#[rustfmt::skip]
const PHRASES: &[(&str, Statistic)] = {
    use Statistic::*;
    &[
        ("", Unsaid), ("points", Points), ("total|total points", Total),
        ("margin|point margin", Margin), ("spread|point spread", Spread),
        ("wins|moneyline|money line|ml|h2h", Wins), ("loses", Loses),
        ("wins by|by|by points|wins by points|winning margin", WinsBy),
        ("loses by|loses by points", LosesBy), ("tie|draw", Tie),
        ("overtime|goes to overtime", Overtime),
        ("passing attempts", Column("attempts")), ("passing completions", Column("completions")),
        ("rushing attempts", Column("carries")), ("rec", Column("receptions")),
        ("receiving targets", Column("targets")),
        ("reception yards", Column("receiving_yards")),
        ("reception touchdowns", Column("receiving_tds")),
        ("longest reception", Column("receiving_long")),
        ("longest completion|longest passing completion", Column("passing_long")),
        ("longest carry", Column("rushing_long")),
        ("interceptions thrown", Column("passing_interceptions")),
        ("sacks taken|sacked", Column("sacks_suffered")), ("field goals", Column("fg_made")),
        ("longest field goal made", Column("fg_long")),
        ("extra points|extra points made|pat|pats", Column("pat_made")),
        ("safety", Column("def_safeties")), ("dst sacks", Column("def_sacks")),
        ("dst interceptions", Column("def_interceptions")),
        ("interceptions", EitherSide("passing_interceptions", "def_interceptions")),
        ("sacks", EitherSide("sacks_suffered", "def_sacks")),
        ("touchdowns|tds_over", Formula(&box_score::TOUCHDOWNS)),
        ("defence touchdowns", Formula(&box_score::DEFENCE_TOUCHDOWNS)),
        ("dst touchdowns", Formula(&box_score::DST_TOUCHDOWNS)),
        ("defence first td", Formula(&box_score::DEFENCE_FIRST_TOUCHDOWN)),
        ("dst first td", Formula(&box_score::DST_FIRST_TOUCHDOWN)),
        (
            "scrimmage yards|yards from scrimmage|rush rec yards|rush reception yards",
            Formula(&box_score::SCRIMMAGE_YARDS),
        ),
        ("rush rec tds|rush reception tds", Formula(&box_score::SCRIMMAGE_TOUCHDOWNS)),
        ("pass rush yards", Formula(&box_score::PASS_RUSH_YARDS)),
        ("pass rush rec yards|pass rush reception yards", Formula(&box_score::ALL_YARDS)),
        ("pass rush rec tds|pass rush reception tds", Formula(&box_score::ALL_TOUCHDOWNS)),
        ("kicking points|kick points", Formula(&box_score::KICKING_POINTS)),
        ("longest play|longest play from scrimmage", Formula(&box_score::LONGEST_PLAY)),
        ("two point conversions|2pt conversions", Formula(&box_score::TWO_POINTS)),
        ("yards", Refused("say which yards: passing, rushing, receiving, scrimmage or total")),
        ("last touchdown", Refused("a run stores the first touchdown, and not the last")),
        ("longest touchdown|shortest touchdown", Refused("a run does not store touchdowns' lengths")),
        ("seed", Standing("conf_rank")), ("pick|draft pick|overall pick", Standing("draft_rank")),
        ("playoffs|makes playoffs", Feat(&standings::PLAYOFFS)),
        ("misses playoffs|exit reg", Feat(&standings::NO_PLAYOFFS)),
        ("division|wins division|division champion|div1", Feat(&standings::DIVISION)),
        ("first seed|top seed|seed1", Feat(&standings::FIRST_SEED)),
        ("reaches divisional round", Feat(&standings::DIVISIONAL_ROUND)),
        ("reaches conference championship", Feat(&standings::CONFERENCE_GAME)),
        (
            "conference|wins conference|conference champion|wins conference championship|\
             reaches super bowl|reaches sb",
            Feat(&standings::CONFERENCE),
        ),
        (
            "title|wins title|champion|super bowl|wins super bowl|super bowl champion|wins sb|\
             exit sb_win",
            Feat(&standings::TITLE),
        ),
        ("exit wc", Feat(&standings::EXITS[0])), ("exit div", Feat(&standings::EXITS[1])),
        ("exit con", Feat(&standings::EXITS[2])), ("exit sb", Feat(&standings::EXITS[3])),
        ("first pick|first overall pick|draft1", Feat(&standings::FIRST_PICK)),
        ("draft5", Feat(&standings::FIRST_FIVE_PICKS)),
    ]
};

#[derive(Debug)]
pub(super) struct Vocabulary<'a> {
    /// A column's own name means that column, and nothing else.
    columns: HashMap<&'a str, Statistic<'a>>,
    /// By [`key`].
    phrases: HashMap<String, Statistic<'a>>,
    /// What can be suggested, each with its key.
    spellings: Vec<(&'a str, String)>,
}

impl<'a> Vocabulary<'a> {
    /// `stored` has the run's own names.
    pub(super) fn new(stored: impl Iterator<Item = (&'a str, Statistic<'a>)>) -> Self {
        let stored: Vec<_> = stored.collect();
        let phrases =
            PHRASES.iter().flat_map(|&(all, it)| all.split('|').map(move |one| (one, it)));
        let all: Vec<_> = stored.iter().copied().chain(phrases).collect();
        let mut phrases: HashMap<_, _> = all.iter().map(|&(text, it)| (key(&[text]), it)).collect();
        for &(name, statistic) in stored.iter().filter(|it| matches!(it.1, Statistic::Group(_))) {
            phrases.extend(["wins", "champion"].map(|word| (key(&[word, name]), statistic)));
        }
        Self {
            columns: stored.into_iter().filter(|(name, _)| name.contains('_')).collect(),
            phrases,
            spellings: all.into_iter().map(|(text, _)| (text, key(&[text]))).collect(),
        }
    }

    pub(super) fn get(&self, words: &[&str]) -> Option<Statistic<'a>> {
        if let [word] = words
            && let Some(&column) = self.columns.get(word.to_lowercase().as_str())
        {
            return Some(column);
        }
        let key = key(words);
        let without_total = || key.split(' ').filter(|&it| it != "total").collect::<Vec<_>>();
        self.phrases.get(&key).or_else(|| self.phrases.get(&without_total().join(" "))).copied()
    }

    /// The first spelling of each statistic that such a run has.
    pub(super) fn names(&self, is_season: bool, has_box_scores: bool) -> Vec<&'a str> {
        use Statistic::*;
        let mut seen = Vec::new();
        let is_new = |name: &&str| {
            let Some(statistic) = self.get(&[name]) else { return false };
            let is_listed = match statistic {
                Unsaid | Refused(_) | EitherSide(..) | Group(_) => false,
                Standing(_) | Feat(_) => is_season,
                Column(_) | Formula(_) => has_box_scores,
                _ => true,
            };
            let is_new = is_listed && !seen.contains(&statistic);
            seen.push(statistic);
            is_new
        };
        self.spellings.iter().map(|it| it.0).filter(is_new).collect()
    }

    /// The nearest spellings, or failing those, the ones that have all of these words.
    pub(super) fn suggestions(&self, words: &[&str]) -> Vec<&'a str> {
        let plain = |text: &str| text.to_lowercase().replace('_', " ");
        let (text, wanted) = (plain(&words.join(" ")), key(words));
        let scored = self.spellings.iter().map(|&(spelling, ref key)| {
            let has_all = wanted.split(' ').all(|word| key.split(' ').any(|it| it == word));
            let similarity = strsim::normalized_damerau_levenshtein(&text, &plain(spelling))
                .max(strsim::normalized_damerau_levenshtein(&wanted, key));
            (similarity.max(if has_all { SIMILARITY_MIN } else { 0.0 }), spelling)
        });
        let mut near: Vec<_> = scored.filter(|it| it.0 >= SIMILARITY_MIN).collect();
        near.sort_by(|one, other| other.0.total_cmp(&one.0));
        let least = near.first().map_or(0.0, |best| (best.0 + SIMILARITY_MIN) / 2.0);
        near.retain(|it| it.0 >= least);
        near.dedup_by_key(|it| self.get(&[it.1]));
        near.into_iter().take(SUGGESTIONS_MAX).map(|it| it.1).collect()
    }
}

/// A phrase's words in lower case, with those of a column's name apart.
pub(super) fn plain(words: &[&str]) -> Vec<String> {
    let words = words.iter().flat_map(|word| word.split([' ', '_', '-']));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// A phrase whatever its case, order, synonyms and fillers.
fn key(words: &[&str]) -> String {
    let words = plain(words);
    let words = words.iter().map(String::as_str).filter(|it| !FILLERS.contains(it));
    let usual = |word| SYNONYMS.iter().find(|all| all.contains(&word)).map_or(word, |all| all[0]);
    let mut words: Vec<&str> = words.map(usual).collect();
    words.sort_unstable();
    words.join(" ")
}
