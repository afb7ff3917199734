//! Readers for nflverse schedules, plays, rosters, depth charts, injury reports and snap counts.
//!
//! Every reader takes CSV, gzipped CSV, Parquet or `.xlsx`, told apart by content, and `-` for
//! standard input. Files may be saved as spreadsheets save them. What cannot be read in exactly one
//! way is an [`Error`] that names the file, line, column and cause. Fields carry nflverse's column
//! names.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("games.csv");
//! std::fs::write(&path, "Season;Week;Away Team;Home Team;Spread Line\n2030;1;kc;BUF;2,5\n")?;
//!
//! let games = worldfan_nflverse::read_schedule(&path)?;
//! assert_eq!(games[0].game_id, "2030_01_KC_BUF");
//! assert_eq!(games[0].spread_line, Some(2.5));
//! assert_eq!(games[0].home_score, None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod box_scores;
mod date;
mod depth_charts;
mod elo;
mod error;
mod folder;
mod game;
mod injuries;
mod lineups;
mod markets;
mod names;
mod plays;
mod projections;
mod roster_edits;
mod rosters;
mod salaries;
mod schedule;
mod seasons;
mod snap_counts;
pub mod spreadsheet;
mod states;
pub mod suggest;
mod table;
mod teams;
mod words;

pub use box_scores::{BoxScoreRow, read_box_score};
pub use date::{Date, Timestamp};
pub use depth_charts::{DepthEntry, Role, read_depth_charts};
pub use elo::{EloForecast, read_elo_forecasts};
pub use error::{Error, Line};
pub use folder::{DataFolder, SeasonFile};
pub use game::Game;
pub use injuries::{Injury, ReportStatus, read_injuries};
pub use lineups::{LineupRow, LineupSlot, read_lineups};
pub use markets::{DetailKind, Market, MarketDetail, MarketGame, MarketRow, read_markets};
pub use names::{Directory, Named};
pub use plays::{KickResult, Lateral, Play, PlayType, read_plays};
pub use projections::{Projection, Projections, read_projections};
pub use roster_edits::{EditStatus, RosterEdit, read_roster_edits};
pub use rosters::{ReserveList, RosterEntry, RosterStatus, read_rosters};
pub use salaries::{Salary, SalaryMatch, Site, match_salaries, read_salaries};
pub use schedule::{game_id, read_schedule};
pub use seasons::{Season, Seasons, read_seasons};
pub use snap_counts::{SnapCount, read_snap_counts};
pub use states::{StateRow, read_state, read_states};
pub use table::Source;
pub use teams::{find_team, similar_teams, teams_called};
