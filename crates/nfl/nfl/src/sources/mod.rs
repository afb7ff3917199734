//! The files that a forecast is made from.

pub(crate) mod forecaster;
pub(crate) mod league;
mod roster;
pub(crate) mod schedule;
pub(crate) mod state;
