//! Gives the chance of winning, and each choice's, for rows of a play-by-play or for one typed
//! [situation](SituationRequest).
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let states = folder.path().join("states.csv");
//! # std::fs::write(&states, "away_team,home_team,posteam,qtr,quarter_seconds_remaining,down,ydstogo,\
//! # yardline_100,posteam_score,defteam_score,posteam_timeouts_remaining,defteam_timeouts_remaining\n\
//! # KC,BUF,BUF,4,200,4,2,40,17,20,2,3\n")?;
//! use worldfan_nfl::{Control, live::LiveRequest};
//!
//! let report = LiveRequest { states: states.into(), ..Default::default() }.run(Control::default())?;
//! let fourth_down = &report.states[0];
//! assert!(fourth_down.go_wp > fourth_down.punt_wp);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod question;
mod request;
mod rounds;
mod situation;
mod tally;

pub use answer::{Answer, LiveReport, PlayId, PricedChoice};
pub use request::{LiveError, LiveRequest};
pub use rounds::Call;
pub use situation::{Advice, CHART_DISTANCES, ChartCell, FourthDownChart, SituationRequest};
