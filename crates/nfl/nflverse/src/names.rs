//! Players' names.

mod directory;
mod name;
pub(crate) mod nicknames;

pub use directory::{Directory, Named};
pub(crate) use name::Name;
