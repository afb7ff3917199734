//! Scores the model against real seasons, week by week.

mod folder;
mod request;
mod text;

pub use folder::BacktestFolder;
pub use request::{BacktestError, BacktestRequest};
pub use text::plain;
pub use worldfan_backtest::Report;
