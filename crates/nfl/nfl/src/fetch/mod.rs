//! Downloads nflverse's files, or brings a folder of them up to date.

mod client;
mod error;
mod folder;
mod request;
mod table;

pub use error::FetchError;
pub use request::{FetchRequest, Fetched, FileOutcome, Status};
