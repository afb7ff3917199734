//! The NFL product as a library. Each command of `worldfan` is a module here, with a request whose
//! fields are the command's options and a result that serialises to its `--json`.
//!
//! ```
//! use worldfan_nfl::{Control, Storage, game::GameRequest, price::BetRequest};
//!
//! let request = GameRequest::new("KC".parse()?, "BUF".parse()?);
//! let game = GameRequest { storage: Storage::kept(), ..request }.run(Control::default())?;
//! println!("Buffalo wins {:.1}%", 100.0 * game.forecast.home_win.probability());
//!
//! let bet = BetRequest::new(["BUF wins"]).run(&game.run.unwrap(), Control::default())?;
//! assert_eq!(bet.quote.joint.hits, game.forecast.home_win.hits);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing here prints or exits. What a user should know of a result is in its `notices`, progress
//! and cancellation are the callbacks of a [`Control`], and each job has its own [`JobError`].
//! Messages name options as the command spells them.
//!
//! Releases add fields to requests, so end a literal with `..` and the request's default.
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::exit)]

pub mod backtest;
pub mod check;
pub mod clinch;
pub mod destination;
pub mod fantasy;
pub mod fetch;
pub mod fit;
pub mod game;
pub mod live;
pub mod matching;
pub mod merge;
pub mod periods;
pub mod plays;
pub mod price;
pub mod ratings;
pub mod report;
pub mod season;
pub mod situation;
pub mod slate;
pub mod standings;
pub mod words;

mod box_score;
mod control;
mod csv_out;
mod error;
mod estimates;
mod forecast;
mod lines;
mod lineups;
mod run;
mod sources;

pub use box_score::{Means, PlayerLine, TeamLine, means};
pub use control::{Control, Progress};
pub use error::{FileError, InputError, JobError};
pub use estimates::{Chance, Distribution, PERCENTILES};
pub use forecast::{Distributions, Forecast, StandardErrors};
pub use lines::{Line, Spread, team};
pub use lineups::{Assumed, Lineups};
pub use run::inputs::{GameInputs, LeagueDate};
pub use run::job::{ForecastError, Sampling};
pub use run::provenance::{Provenance, Receipt};
pub use run::recipe::Recipe;
pub use run::storage::{Storage, StorageError};
pub use sources::forecaster::Sources;
pub use sources::league::LeagueSource;
pub use sources::state::{Moment, State};
pub use worldfan_analysis::{FootballRun, RosterPlayer};
pub use worldfan_football::{Choice, League, Team};
pub use worldfan_nflverse::Source;
