//! Self-contained HTML pages and SVG charts. This crate knows no simulation: it takes plain frames,
//! points and figures.
//!
//! A [`document`] is a static page of tables and charts, and a [`Chart`] is one SVG file.
//!
//! A [`ReplayPage`] plays its frames on a canvas. It makes no network request, and every text that
//! it is given stays text.
//!
//! ```
//! use worldfan_report::{Frame, ReplayPage, Shape, Sprite};
//!
//! let mut page = ReplayPage::new("A rolling ball", 60, 20.0);
//! page.fact("Seed", "7");
//! let balls = page.layer("Ball", Shape::Disc, 0xff_88_00);
//! let bounces = page.gauge("Bounces");
//! for tick in 0..120 {
//!     let x = tick as f64 / 10.0;
//!     let mut frame = Frame::new(tick, x, 0.0);
//!     frame.draw(balls, Sprite::new(1, x, 0.0, 0.5));
//!     frame.show(bounces, 0);
//!     page.push(frame)?;
//! }
//! assert!(worldfan_report::is_page(page.to_html().as_bytes()));
//! # Ok::<(), worldfan_report::PageError>(())
//! ```

mod chart;
pub mod document;
mod frame;
mod markup;
mod page;
mod track;

pub use chart::{Chart, is_chart};
pub use frame::{Frame, Gauge, Layer, Shape, Sprite};
pub use page::{PageError, ReplayPage, is_document, is_page, is_replay_page};
