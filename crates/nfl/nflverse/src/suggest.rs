//! Suggesting what a misspelt name may have meant.
//!
//! ```
//! let known = ["receptions", "receiving_yards", "carries"];
//! assert_eq!(worldfan_nflverse::suggest::nearest("Receptons", known), ["receptions"]);
//! ```

/// The [`similarity`] from which a name may be a misspelling of another.
pub const SIMILARITY_MIN: f64 = 0.85;
pub(crate) const SUGGESTIONS_MAX: usize = 5;
/// Jaro-Winkler makes too much of one wrong letter in a code this short.
const CODE_BYTES_MAX: usize = 3;

/// The few of `names` that `wanted` may be a misspelling of, the likeliest first.
pub fn nearest<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    nearest_by(names, |name| similarity(wanted, name))
}

/// The few items with the highest `score`, which is on the scale of [`similarity`]. One that is
/// nearer to [`SIMILARITY_MIN`] than to the best is left out.
pub fn nearest_by<T>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f64) -> Vec<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    let mut near: Vec<_> = scored.filter(|(score, _)| *score >= SIMILARITY_MIN).collect();
    near.sort_by(|one, other| other.0.total_cmp(&one.0));
    let least = near.first().map_or(0.0, |(best, _)| best.midpoint(SIMILARITY_MIN));
    near.into_iter().filter(|it| it.0 >= least).take(SUGGESTIONS_MAX).map(|it| it.1).collect()
}

/// How alike two names are, from 0 to 1, whatever their case: their Jaro-Winkler similarity.
pub fn similarity(one: &str, other: &str) -> f64 {
    let (one, other) = (one.to_lowercase(), other.to_lowercase());
    let is_mistyped_code = one.len().max(other.len()) <= CODE_BYTES_MAX
        && strsim::damerau_levenshtein(&one, &other) == 1;
    strsim::jaro_winkler(&one, &other).max(if is_mistyped_code { SIMILARITY_MIN } else { 0.0 })
}
