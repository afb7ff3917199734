//! Questions put to stored runs.

mod fantasy;
mod outlook;
mod price;
mod statistics;
