//! `cargo xtask`: this repository's scenarios, handed to `worldfan-gates`.

mod paths;
mod protocol;
mod rules;
mod verify;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use worldfan_probe::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Measure a round of optimisation, so that anyone can recompute its claim
    #[command(subcommand)]
    BenchProtocol(protocol::Stage),
    /// Run every gate
    Verify {
        /// Also run the fixtures on aarch64 under qemu and on wasm32 under Node
        #[arg(long)]
        cross: bool,
    },
    /// Write the digest fixtures; a digest moves only with a higher simulation version
    Bless,
}

fn main() -> ExitCode {
    match Task::parse() {
        Task::BenchProtocol(stage) => protocol::run(root(), stage),
        Task::Verify { cross } => verify::run(root(), cross).finish(),
        Task::Bless => verify::bless(root()),
    }
}

/// The workspace that this binary was built from.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}
