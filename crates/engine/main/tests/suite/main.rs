//! The examples against calculations that draw nothing, and the options as a user types them.

mod epidemic;
mod insurance;
mod options;

use std::fmt::Debug;

use clap::Parser;
use serde_json::Value;
use worldfan_core::Model;
use worldfan_main::Options;

#[global_allocator]
static ALLOCATOR: worldfan_probe::CountingAllocator = worldfan_probe::CountingAllocator;

/// The text or the error of a command line.
fn output<M: Model<Event: Debug>>(matchups: &[M], words: &str) -> Result<String, String> {
    let options = Options::try_parse_from(["model"].into_iter().chain(words.split(' ')));
    options.map_err(|it| it.to_string())?.output(matchups).map_err(|it| it.to_string())
}

#[track_caller]
fn json<M: Model<Event: Debug>>(matchups: &[M], words: &str) -> Value {
    serde_json::from_str(&output(matchups, &format!("{words} --json")).unwrap()).unwrap()
}

/// An estimate is within four standard errors of `truth`, and those are at most `share` of it.
#[track_caller]
fn assert_estimates(estimate: &Value, truth: f64, share: f64) {
    let [value, error] = ["value", "standard_error"].map(|key| estimate[key].as_f64().unwrap());
    assert!((value - truth).abs() <= 4.0 * error, "{estimate} is not {truth}");
    assert!(error <= share * truth.abs(), "{estimate} says too little");
}
