//! The arena's parts beside their peers, and how its tick grows with the crowd.
//!
//! A shared machine's speed drifts, so each round measures both sides back to back and the
//! rounds' ratios are reported. Name `index`, `flow`, `root`, `tick` or `rollback` to run one part.

mod flow;
mod index;
mod rollback;
mod root;
mod rounds;
mod tick;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => [index::run, flow::run, root::run, tick::run, rollback::run]
            .iter()
            .try_for_each(|run| run()),
        ["index"] => index::run(),
        ["flow"] => flow::run(),
        ["root"] => root::run(),
        ["tick"] => tick::run(),
        ["rollback"] => rollback::run(),
        _ => Err("usage: worldfan-arena-bench [index | flow | root | tick | rollback]".into()),
    }
}
