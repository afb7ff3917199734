//! Files of fantasy lineups.

mod headings;
mod layout;
mod read;
mod slot;

pub use layout::LineupRow;
pub use read::read_lineups;
pub use slot::LineupSlot;
