//! The distributions that describe a game or a season, counted from stored worlds in memory that
//! does not grow with them. Every count is exact, and the same on any number of threads.
//!
//! ```
//! use worldfan_analysis::FootballRun;
//! use worldfan_analysis::outlook::GameOutlook;
//!
//! # let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../fixtures/runs/v1-game");
//! let run = FootballRun::open(folder)?;
//! let game = GameOutlook::read(&run, "2026_00_KC_BUF")?;
//! let by_three = game.margin.count_where(|margin| margin.abs() == 3);
//! assert!(by_three <= game.margin.worlds());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod counts;
mod game;
mod players;
mod query;
mod season;

pub use counts::Counts;
pub use game::GameOutlook;
pub use players::PlayerOutlook;
pub use season::TeamOutlook;
