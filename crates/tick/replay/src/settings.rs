//! The names and values from which a game is built.

use std::fmt::Display;
use std::str::FromStr;

/// A game's settings as pairs of name and text, in the order in which they were first set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pairs: Vec<(String, String)>,
}

/// Settings from which no game can be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what its fields are")]
pub enum SettingsError {
    /// A setting that the game needs is absent.
    #[error("the setting `{name}` is missing")]
    #[non_exhaustive]
    Missing { name: String },
    /// A setting has a value that the game refuses.
    #[error("the setting `{name}` is invalid: {reason}")]
    #[non_exhaustive]
    Invalid { name: String, reason: String },
}

impl SettingsError {
    /// Refuses the value of the setting `name`.
    pub fn invalid(name: &str, reason: impl Display) -> Self {
        Self::Invalid { name: name.to_owned(), reason: reason.to_string() }
    }
}

impl Settings {
    /// No settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets `name`, replacing any earlier value.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        match self.pairs.iter_mut().find(|(known, _)| known == name) {
            Some((_, text)) => *text = value.to_string(),
            None => self.pairs.push((name.to_owned(), value.to_string())),
        }
        self
    }

    /// The text of a setting.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|&(known, _)| known == name).map(|(_, text)| text)
    }

    /// The value of a setting that must be there.
    pub fn parse<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T, SettingsError> {
        let text = self.get(name).ok_or_else(|| SettingsError::Missing { name: name.into() })?;
        text.parse().map_err(|error| SettingsError::invalid(name, format!("{text:?}: {error}")))
    }

    /// Every name with its text.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.pairs.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }
}
