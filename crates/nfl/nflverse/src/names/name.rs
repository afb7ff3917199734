//! A player's name, in the form in which names are compared.

use deunicode::deunicode;

use crate::suggest::{SIMILARITY_MIN, similarity};
use crate::words::letters;

const SUFFIXES: [&str; 6] = ["jr", "sr", "ii", "iii", "iv", "v"];
const FRAGMENT_LETTERS: usize = 3;

/// A name's words, without case, accents, punctuation or suffix.
#[derive(Debug)]
pub(crate) struct Name {
    pub(crate) words: Vec<String>,
    /// The words run together.
    pub(crate) letters: String,
}

impl Name {
    pub(crate) fn new(text: &str) -> Self {
        let text = deunicode(text);
        // "Smith, Al" is Al Smith.
        let parts = text.rsplit(',').flat_map(|part| part.split([' ', '.']));
        let words = parts.map(|part| letters(part).collect::<String>());
        let mut words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        // The V of "V.Smith" is an initial.
        let initial = text.trim_start().starts_with(['V', 'v']).then_some("v");
        words.retain(|word| !SUFFIXES.contains(&word.as_str()) || Some(word.as_str()) == initial);
        Self { letters: words.concat(), words }
    }

    /// The letters after the first name and any further initials.
    pub(super) fn surname(&self) -> String {
        let rest = self.words.iter().skip(1).skip_while(|word| word.len() == 1);
        rest.map(String::as_str).collect()
    }

    /// The start of each word and the end of the last, one of which a misspelling leaves intact.
    pub(super) fn fragments(&self) -> impl Iterator<Item = String> {
        let starts = self.words.iter().map(|word| word.chars().take(FRAGMENT_LETTERS).collect());
        let end = self.letters.chars().rev().take(FRAGMENT_LETTERS).collect();
        starts.chain([end])
    }

    /// Whether it is one letter and a surname, as play-by-play writes a name.
    pub(crate) fn has_initial(&self) -> bool {
        matches!(&self.words[..], [first, surname, ..] if first.len() == 1 && surname.len() > 1)
    }

    /// Whether this is the short form of `full`, as `A.Smith` is of `Al Smith` and `A.J. Smith`.
    pub(super) fn abbreviates(&self, full: &Self) -> bool {
        self.has_initial()
            && full.letters.starts_with(&self.words[0])
            && self.surname() == full.surname()
    }

    /// How alike two names are, from 0 to 1. A single word is taken for a surname, and another
    /// first name may be a nickname.
    pub(crate) fn similarity(&self, other: &Self) -> f64 {
        let whole = similarity(&self.letters, &other.letters);
        match (&self.words[..], &other.words[..]) {
            ([word], [.., surname]) => similarity(word, surname).max(whole),
            ([.., ours], [.., theirs]) if ours == theirs => whole.max(SIMILARITY_MIN),
            _ => whole,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_the_same_however_it_is_written() {
        for text in
            ["D.J. O'Nene-Smith Jr.", "dj onene smith", "O’Nené-Smith, DJ", "DJ ØNeneSmith, III"]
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
