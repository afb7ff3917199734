//! The players whom a daily fantasy site offers, and who they are.

mod matching;
mod read;
mod status;

pub use matching::{SalaryMatch, match_salaries};
pub use read::{Salary, Site, read_salaries};
pub(crate) use read::{digits, is_yahoo_id};
