//! Decides what happens: draws each choice and each result from the league's tables.
//!
//! `huddle`, `endgame`, `plan` and `result` have no branch, and every play goes through them.
//! `rare` and `tries` are ordinary code, which finishes the few plays that need more.

pub(crate) mod endgame;
pub(crate) mod huddle;
pub(crate) mod plan;
pub(crate) mod rare;
pub(crate) mod result;
mod tries;
