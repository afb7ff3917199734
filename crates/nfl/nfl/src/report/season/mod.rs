//! A season's page, and its parts.

mod leverage;
mod page;
mod teams;

pub(super) use page::page;
