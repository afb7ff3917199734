//! Finding a player by what a user calls him.

pub(crate) mod nicknames;

use std::collections::HashMap;

use worldfan_football::{Player, Team};

use crate::find_team;

const SUFFIXES: [&str; 6] = ["jr", "sr", "ii", "iii", "iv", "v"];
/// The Jaro-Winkler similarity from which a name may be a misspelling of another.
pub(crate) const SIMILARITY_MIN: f64 = 0.85;
const SUGGESTIONS_MAX: usize = 5;
const FRAGMENT_LETTERS: usize = 3;

/// A player who can be looked up.
pub trait Named: Copy {
    /// His id, such as `00-0034857`.
    fn id(&self) -> &str;
    /// His full name.
    fn name(&self) -> &str;
    /// His team.
    fn team(&self) -> Team;
    /// Such as `QB`.
    fn position(&self) -> &str;
}

/// Players to look among. Case, accents, punctuation and suffixes such as Jr. do not matter.
#[derive(Debug)]
pub struct Directory<P> {
    players: Vec<(P, Name)>,
    /// Places in `players`, in order.
    index: HashMap<Key, Vec<usize>>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Key {
    /// In lower case.
    Id(String),
    Letters(String),
    Surname(String),
    /// One of [`Name::fragments`].
    Fragment(String),
}

/// A name's words, without case, accents, punctuation or suffix.
#[derive(Debug)]
pub(crate) struct Name {
    pub(crate) words: Vec<String>,
    /// The words run together.
    pub(crate) letters: String,
}

impl<P: Named> FromIterator<P> for Directory<P> {
    fn from_iter<I: IntoIterator<Item = P>>(players: I) -> Self {
        let players: Vec<_> = players.into_iter().map(|it| (it, Name::new(it.name()))).collect();
        let mut index: HashMap<_, Vec<_>> = HashMap::new();
        for (place, (player, name)) in players.iter().enumerate() {
            let keys = [
                Key::Id(player.id().to_ascii_lowercase()),
                Key::Letters(name.letters.clone()),
                Key::Surname(name.surname()),
            ];
            for key in keys.into_iter().chain(name.fragments()) {
                index.entry(key).or_default().push(place);
            }
        }
        Self { players, index }
    }
}

impl<P: Named> Directory<P> {
    /// Those with this id, or else with this name, or else with another form of it: an initial and
    /// surname, Josh for Joshua, or a known nickname. `Name (KC)` keeps to that team.
    pub fn called(&self, wanted: &str) -> Vec<P> {
        let (wanted, team) = without_team(wanted);
        let name = Name::new(wanted);
        let is_on_team = |player: &P| team.is_none_or(|team| team == player.team());
        let with = |key| self.under([key]).map(|it| it.0).filter(is_on_team).collect::<Vec<_>>();
        let mut found = with(Key::Id(wanted.to_ascii_lowercase()));
        if found.is_empty() && !name.letters.is_empty() {
            found = with(Key::Letters(name.letters.clone()));
        }
        if found.is_empty() {
            let aliases = nicknames::of_player(&name).iter().map(|&it| Key::Letters(it.into()));
            let others = self.under(aliases.chain([Key::Surname(name.surname())]));
            let forms = others.filter(|(_, other)| nicknames::are_one(&name, other));
            found = forms.map(|it| it.0).filter(is_on_team).collect();
        }
        found
    }

    /// The one player with this id or name. Where several have it, `team` chooses. The error says
    /// what else the user may have meant.
    pub fn find(&self, wanted: &str, team: Option<Team>) -> Result<P, String> {
        let mut found = self.called(wanted);
        if found.iter().any(|player| Some(player.team()) == team) {
            found.retain(|player| Some(player.team()) == team);
        }
        match &found[..] {
            [only] => Ok(*only),
            [] => Err(match &self.suggestions(wanted, team)[..] {
                [] => format!("there is no player {wanted:?}"),
                near => {
                    format!("there is no player {wanted:?}; did you mean {}?", Self::list(near))
                }
            }),
            many => Err(format!("{wanted:?} could be {}; give his team or id", Self::list(many))),
        }
    }

    /// The few nearest names, with those of `team` first.
    pub fn suggestions(&self, wanted: &str, team: Option<Team>) -> Vec<P> {
        let name = Name::new(without_team(wanted).0);
        let scored =
            self.under(name.fragments()).map(|(player, other)| (*player, name.similarity(other)));
        let mut near: Vec<_> = scored.filter(|(_, score)| *score >= SIMILARITY_MIN).collect();
        let best = near.iter().map(|(_, score)| *score).fold(0.0, f64::max);
        let is_ours = |player: &P| Some(player.team()) == team;
        near.retain(|(player, score)| is_ours(player) || *score >= (best + SIMILARITY_MIN) / 2.0);
        near.sort_by(|a, b| is_ours(&b.0).cmp(&is_ours(&a.0)).then(b.1.total_cmp(&a.1)));
        near.into_iter().take(SUGGESTIONS_MAX).map(|(player, _)| player).collect()
    }

    /// Players as alternatives in a message, each with his team, position and id.
    pub fn list(players: &[P]) -> String {
        let describe =
            |it: &P| format!("{} ({} {}, {})", it.name(), it.team(), it.position(), it.id());
        players.iter().map(describe).collect::<Vec<_>>().join(" or ")
    }

    /// Those under any of `keys`, once each and in order.
    fn under(&self, keys: impl IntoIterator<Item = Key>) -> impl Iterator<Item = &(P, Name)> {
        let lists = keys.into_iter().filter_map(|key| self.index.get(&key));
        let mut places: Vec<_> = lists.flatten().copied().collect();
        places.sort_unstable();
        places.dedup();
        places.into_iter().map(|place| &self.players[place])
    }
}

/// The name and team of `Name (KC)`.
fn without_team(text: &str) -> (&str, Option<Team>) {
    let bracketed = text.trim_end().strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let split = bracketed.and_then(|(name, team)| Some((name.trim_end(), Some(find_team(team)?))));
    split.unwrap_or((text, None))
}

impl Named for (Team, &Player) {
    fn id(&self) -> &str {
        self.1.id()
    }

    fn name(&self) -> &str {
        self.1.name()
    }

    fn team(&self) -> Team {
        self.0
    }

    fn position(&self) -> &str {
        self.1.position().code()
    }
}

impl Name {
    pub(crate) fn new(text: &str) -> Self {
        // "Smith, Al" is Al Smith.
        let parts = text.rsplit(',').flat_map(|part| part.split([' ', '.']));
        let word =
            |part: &str| part.chars().flat_map(char::to_lowercase).filter_map(plain).collect();
        let mut words: Vec<String> = parts.map(word).filter(|it: &String| !it.is_empty()).collect();
        // The V of "V.Smith" is an initial.
        let initial = text.trim_start().starts_with(['V', 'v']).then_some("v");
        words.retain(|word| !SUFFIXES.contains(&word.as_str()) || Some(word.as_str()) == initial);
        Self { letters: words.concat(), words }
    }

    /// The letters after the first name and any further initials.
    fn surname(&self) -> String {
        let rest = self.words.iter().skip(1).skip_while(|word| word.len() == 1);
        rest.map(String::as_str).collect()
    }

    /// The start of each word and the end of the last, one of which a misspelling leaves intact.
    fn fragments(&self) -> impl Iterator<Item = Key> {
        let starts = self.words.iter().map(|word| word.chars().take(FRAGMENT_LETTERS).collect());
        let end = self.letters.chars().rev().take(FRAGMENT_LETTERS).collect();
        starts.chain([end]).map(Key::Fragment)
    }

    /// Whether it is one letter and a surname, as play-by-play writes a name.
    pub(crate) fn has_initial(&self) -> bool {
        matches!(&self.words[..], [first, surname, ..] if first.len() == 1 && surname.len() > 1)
    }

    /// Whether this is the short form of `full`, as `A.Smith` is of `Al Smith` and `A.J. Smith`.
    fn abbreviates(&self, full: &Self) -> bool {
        self.has_initial()
            && full.letters.starts_with(&self.words[0])
            && self.surname() == full.surname()
    }

    /// From 0 to 1. A single word is taken for a surname, and another first name may be a nickname.
    pub(crate) fn similarity(&self, other: &Self) -> f64 {
        let whole = strsim::jaro_winkler(&self.letters, &other.letters);
        match (&self.words[..], &other.words[..]) {
            ([word], [.., surname]) => strsim::jaro_winkler(word, surname).max(whole),
            ([.., ours], [.., theirs]) if ours == theirs => whole.max(SIMILARITY_MIN),
            _ => whole,
        }
    }
}

/// A lower-case letter or digit without its accent.
fn plain(letter: char) -> Option<char> {
    match letter {
        'à'..='å' => Some('a'),
        'ç' => Some('c'),
        'è'..='ë' => Some('e'),
        'ì'..='ï' => Some('i'),
        'ñ' => Some('n'),
        'ò'..='ö' => Some('o'),
        'ù'..='ü' => Some('u'),
        _ => Some(letter).filter(|letter| letter.is_alphanumeric()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_the_same_however_it_is_written() {
        for text in
            ["D.J. O'Nene-Smith Jr.", "dj onene smith", "O’Nené-Smith, DJ", "DJ ONeneSmith, III"]
        {
            assert_eq!(Name::new(text).letters, "djonenesmith", "{text}");
        }
    }

    #[test]
    fn an_initial_stands_for_a_first_name_and_a_first_name_for_no_other() {
        let abbreviates = |short| Name::new(short).abbreviates(&Name::new("Vic St. Smith"));
        let names = ["V. StSmith", "V.St. Smith", "Val St. Smith", "A.St. Smith", "V"];
        assert_eq!(names.map(abbreviates), [true, true, false, false, false]);
    }
}
