//! Runs of football: what they are of, how they are played, and where their worlds go.

pub(crate) mod inputs;
pub(crate) mod job;
pub(crate) mod leagues;
pub(crate) mod provenance;
pub(crate) mod recipe;
pub(crate) mod storage;
