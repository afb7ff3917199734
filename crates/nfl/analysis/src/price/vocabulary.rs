//! What a leg can be about, and the words for it.

use std::collections::HashMap;

use worldfan_league::{Formula, Statistic, StatisticKind};
use worldfan_nflverse::suggest::{SIMILARITY_MIN, nearest_by, similarity};

use super::fantasy;
use super::plays::{PLAYS, Play};
use super::query::Choice;
use super::standings::{FEATS, Feat, Group};

/// What a term measures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Metric<'a> {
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
    Column(Statistic),
    /// A figure that is worked out from several columns.
    Derived(&'static Formula),
    /// A player's is this column. For a team the words do not say whose it is.
    EitherSide(Statistic, Statistic),
    /// Something of one scoring play.
    Play(&'static Play),
    /// Points by a built-in scoring, or by the one that the pricer has.
    Fantasy(Option<&'static str>),
    /// A column of the standings.
    Standing(&'a str),
    Feat(&'static Feat),
    /// Winning this conference or division.
    Group(Group),
    /// The Super Bowl's winner being of this one.
    Champion(Group),
    /// What cannot be priced, and why.
    Refused(&'static str),
}

impl Metric<'_> {
    pub(super) fn is_box_score(self) -> bool {
        use Metric::*;
        matches!(self, Column(_) | Derived(_) | EitherSide(..) | Play(_) | Fantasy(_))
    }

    /// Whether it counts passes thrown.
    pub(super) fn is_of_passers(self) -> bool {
        use Statistic::*;
        let passing = [Completions, Attempts, PassingYards, PassingLong, PassingTds, Interceptions];
        match self {
            Self::EitherSide(statistic, _) => passing.contains(&statistic),
            _ => self.formula().is_some_and(|it| it.terms.iter().any(|it| passing.contains(&it.1))),
        }
    }

    pub(super) fn is_longest(self) -> bool {
        matches!(self, Self::Play(play) if play.choice == Choice::Greatest)
            || self.formula().is_some_and(|it| it.kind == StatisticKind::Longest)
    }

    pub(super) fn is_yards(self) -> bool {
        matches!(self, Self::Play(play) if play.is_length())
            || self.is_longest()
            || self.formula().is_some_and(|it| it.kind == StatisticKind::Yards)
    }

    pub(super) fn formula(self) -> Option<Formula> {
        match self {
            Self::Column(statistic) => Some(statistic.formula()),
            Self::Derived(formula) => Some(*formula),
            _ => None,
        }
    }
}

/// Words that choose no statistic. None is in a column's name. `words.rs` heeds those that matter.
const FILLERS: &str = "a|alt|alternate|an|any|anytime|combined|field|game|in|of|player|record|\
    score|scored|scorer|scores|scoring|team|the|time|to|will|be|is|method|type|neither|\
    odd/even|even/odd";
/// Words for a scoring play's place among the rest.
pub(super) const ORDERS: [&str; 4] = ["first", "1st", "last", "next"];
/// What a bet on the champion's conference or division has beside the name of one.
const TITLES: &str = "super bowl|wins super bowl|super bowl champion|wins sb|title|wins title";

/// The word that the others stand for comes first.
#[rustfmt::skip]
const SYNONYMS: &[&[&str]] = &[
    &["yards", "yard", "yds", "yd", "yardage", "length", "distance"],
    &["tds", "td", "touchdown", "touchdowns", "atd", "attd"],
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
    &["champion", "champions", "champion's", "champion’s", "championship"], &["conversions", "conversion"],
];

/// The phrases, parted by `|`, that no [`Formula`] or [`Feat`] declares. They come before columns
/// that are worded alike.
#[rustfmt::skip]
const PHRASES: &[(&str, Metric)] = {
    use Metric::*;
    &[
        ("", Unsaid), ("points", Points), ("total|total points", Total),
        ("margin|point margin", Margin), ("spread|point spread", Spread),
        ("wins|moneyline|money line|ml|h2h", Wins), ("loses", Loses),
        ("wins by|by|by points|wins by points|winning margin", WinsBy),
        ("loses by|loses by points", LosesBy), ("tie|draw", Tie),
        ("overtime|goes to overtime", Overtime),
        ("interceptions", EitherSide(Statistic::Interceptions, Statistic::DefenceInterceptions)),
        ("sacks", EitherSide(Statistic::Sacks, Statistic::DefenceSacks)),
        ("yard field goal", Column(Statistic::FieldGoalLong)), ("fantasy_points", Fantasy(None)),
        ("yards", Refused("say which yards: passing, rushing, receiving, scrimmage or total")),
        ("seed", Standing("conf_rank")), ("pick|draft pick|overall pick", Standing("draft_rank")),
    ]
};

#[derive(Debug)]
pub(super) struct Vocabulary<'a> {
    /// A column's own name means that column, and nothing else.
    columns: HashMap<&'a str, Metric<'a>>,
    /// By [`key`].
    phrases: HashMap<String, Metric<'a>>,
    /// What can be suggested, each with its key.
    spellings: Vec<(&'a str, String)>,
}

impl<'a> Vocabulary<'a> {
    /// Every box-score statistic is known even to a run that lacks it, which can then say so.
    /// `standings` are a season's columns.
    pub(super) fn new(standings: impl Iterator<Item = &'a str>) -> Self {
        let metric = |it: &'static Formula| {
            Statistic::from_column(it.name).map_or(Metric::Derived(it), Metric::Column)
        };
        let named = Formula::all().map(|it| (it.name, metric(it)));
        let named = named.chain(standings.map(|name| (name, Metric::Standing(name))));
        let named = named.chain(Group::all().map(|it| (it.name(), Metric::Group(it))));
        let named: Vec<_> =
            named.chain(PLAYS.iter().map(|it| (it.name, Metric::Play(it)))).collect();
        let listed = FEATS.iter().map(|feat| (feat.phrases, Metric::Feat(feat)));
        let listed = listed.chain(PLAYS.iter().map(|play| (play.phrases, Metric::Play(play))));
        let listed = PHRASES.iter().copied().chain(listed);
        let mut all = named.clone();
        all.extend(listed.flat_map(|(all, it)| all.split('|').map(move |one| (one, it))));
        all.extend(
            Formula::all().flat_map(|it| it.phrases.iter().map(move |&one| (one, metric(it)))),
        );
        let mut phrases: HashMap<_, _> = all.iter().map(|&(text, it)| (key(&[text]), it)).collect();
        for group in Group::all() {
            let (name, kind) = (group.name(), if group.is_division() { "div" } else { "conf" });
            phrases.extend(
                ["wins", "champion", "wins champion"]
                    .map(|it| (key(&[it, name]), Metric::Group(group))),
            );
            let with_kind =
                TITLES.split('|').chain(["wins", "champion"]).map(|it| [it, name, kind]);
            let titles = with_kind.chain(TITLES.split('|').map(|it| [it, name, ""]));
            phrases.extend(titles.map(|words| (key(&words), Metric::Champion(group))));
        }
        Self {
            columns: named.into_iter().filter(|(name, _)| name.contains('_')).collect(),
            phrases,
            spellings: all.into_iter().map(|(text, _)| (text, key(&[text]))).collect(),
        }
    }

    pub(super) fn get(&self, words: &[&str]) -> Option<Metric<'a>> {
        if let [word] = words
            && let Some(&column) = self.columns.get(word.to_lowercase().as_str())
        {
            return Some(column);
        }
        let key = key(words);
        let without = |idle| Vec::from_iter(key.split(' ').filter(|&it| it != idle)).join(" ");
        // `longest catch over 20 yards` says its unit.
        let is_length = key.split(' ').any(|it| it == "long" || it == "shortest");
        let found = self.phrases.get(&key).or_else(|| self.phrases.get(&without("total")));
        let found = found.or_else(|| self.phrases.get(&without("yards")).filter(|_| is_length));
        found.copied().or_else(|| fantasy::scoring_named(&without("total")).map(Metric::Fantasy))
    }

    /// The first spelling of each metric that can be priced and `is_stored`.
    pub(super) fn names(&self, is_stored: impl Fn(Metric) -> bool) -> Vec<&'a str> {
        use Metric::*;
        let names = self.spellings.iter().map(|it| it.0);
        self.distinct(names, |it| {
            !matches!(it, Unsaid | Refused(_) | EitherSide(..) | Group(_) | Champion(_))
                && is_stored(it)
        })
    }

    /// The nearest spellings, or failing those, the ones that have all of these words.
    pub(super) fn suggestions(&self, words: &[&str]) -> Vec<&'a str> {
        let (text, wanted) = (plain(words).join(" "), key(words));
        // A word too many is likelier a name than a misspelling.
        let word_count = wanted.split(' ').count();
        let spellings = self.spellings.iter().filter(|it| it.1.split(' ').count() >= word_count);
        let near = nearest_by(spellings, |(spelling, key)| {
            let has_all = wanted.split(' ').all(|word| key.split(' ').any(|it| it == word));
            let alike =
                similarity(&text, &spelling.replace('_', " ")).max(similarity(&wanted, key));
            alike.max(if has_all { SIMILARITY_MIN } else { 0.0 })
        });
        self.distinct(near.into_iter().map(|it| it.0), |_| true)
    }

    /// The first of `names` for each metric that `is_wanted`.
    fn distinct(
        &self,
        names: impl Iterator<Item = &'a str>,
        is_wanted: impl Fn(Metric) -> bool,
    ) -> Vec<&'a str> {
        let mut seen = Vec::new();
        let is_first = |name: &&str| {
            let metric = self.get(&[name]).filter(|&it| is_wanted(it) && !seen.contains(&it));
            seen.extend(metric);
            metric.is_some()
        };
        names.filter(is_first).collect()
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
    let word = |at: usize| words.get(at).map_or("", String::as_str);
    // `first score td` and `first scoring play td` are not `score first td`.
    let words = (0..words.len()).map(|at| match (word(at.wrapping_sub(1)), word(at)) {
        ("scoring", "play") => "PLAY",
        (order, "score") if ORDERS.contains(&order) => "PLAY",
        (_, word) => word,
    });
    let words = words.filter(|&word| FILLERS.split('|').all(|it| it != word));
    let usual = |word| SYNONYMS.iter().find(|all| all.contains(&word)).map_or(word, |all| all[0]);
    let mut words: Vec<&str> = words.map(usual).collect();
    words.sort_unstable();
    words.join(" ")
}
