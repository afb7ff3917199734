//! Brings a league up to date with games that it does not know, in whole numbers alone.

mod learning;
mod starters;
mod weeks;
