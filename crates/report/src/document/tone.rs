//! The colours of a page.

/// A colour. The first two stay apart for readers who are colour-blind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Tone {
    /// Orange, for one side.
    Warm,
    /// Blue, for the other.
    Cool,
    /// Grey, for neither.
    Plain,
}

impl Tone {
    pub(super) fn class(self) -> &'static str {
        match self {
            Self::Warm => "warm",
            Self::Cool => "cool",
            Self::Plain => "plain",
        }
    }
}
