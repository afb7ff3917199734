//! The only gate between files and the fit: what a forecast of one week may know.

mod archive;
mod files;
mod known;
mod lists;
mod order;
#[cfg(test)]
pub(crate) mod tests;
mod today;
mod weeks;

pub use archive::Archive;
pub(crate) use files::Files;
pub(crate) use known::History;
pub(crate) use weeks::listing;
pub use weeks::{Week, week_of};
