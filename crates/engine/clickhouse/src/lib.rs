//! A [`Sink`](worldfan_run::Sink) that keeps a run of any model in ClickHouse, and a check of what
//! it kept.
//!
//! Workers send slices to staging tables. A matchup moves to the final tables when each of its
//! worlds is there, counted once however often it was sent.
//!
//! ```no_run
//! use worldfan_clickhouse::Server;
//! use worldfan_core::Model;
//! use worldfan_run::Runner;
//!
//! fn keep(matchups: &[impl Model]) -> Result<(), Box<dyn std::error::Error>> {
//!     let server = Server::new("http://127.0.0.1:8123")?.credentials("default", "");
//!     let sink = server.sink();
//!     let results = Runner::new().sink(&sink).run(matchups)?;
//!     let run_id = sink.run_id().ok_or("it has begun")?;
//!     assert_eq!(server.check(run_id)?.digest, results.digest());
//!     Ok(())
//! }
//! ```

mod check;
mod error;
mod matchup;
mod rows;
mod schema;
mod server;
mod sink;
mod sql;
pub mod transport;
mod upload;

pub use check::CheckedRun;
pub use error::Error;
pub use server::Server;
pub use sink::RunSink;
