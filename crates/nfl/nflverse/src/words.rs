//! Comparing headings and cells with known words, whatever their case and punctuation.

/// A text's letters and digits, in lower case.
pub(crate) fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|it| it.is_alphanumeric()).map(|it| it.to_ascii_lowercase())
}

/// Whether the [`letters`] of `text` are one of `phrases`, which are parted by `|`.
pub(crate) fn is_one_of(text: &str, phrases: &str) -> bool {
    let text: String = letters(text).collect();
    phrases.split('|').any(|phrase| phrase == text)
}

/// A text's words in lower case. A capital after a small letter starts one, as in `homeTeam`.
pub(crate) fn words(text: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in text.chars() {
        spaced.extend((letter.is_uppercase() && last.is_lowercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
        last = letter;
    }
    let words = spaced.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(Into::into).collect()
}

/// Whether `text` has one of these words, which are in lower case and parted by `|`.
pub(crate) fn has_word(text: &str, wanted: &str) -> bool {
    words(text).iter().any(|word| wanted.split('|').any(|it| it == word))
}
