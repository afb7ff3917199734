//! Runs that go on until a mean is known closely enough.

use worldfan_core::{FnModel, RunSeed};
use worldfan_run::{Precision, Runner, Shard, StoredRun};

use crate::assert_refused;
use crate::tennis::FINAL;

fn event(one_in: u32) -> [FnModel<'static, bool>; 1] {
    [FnModel::new(move |stream| stream.below(one_in) == 1)]
}

fn within(share: f64) -> Runner<'static> {
    Runner::new().until(Precision::relative("outcome", "value", share))
}

#[test]
fn it_stops_at_one_world_on_any_threads_and_keeps_that_run() {
    let (folder, model) = (tempfile::tempdir().unwrap(), event(10));
    let results = within(0.02).threads(1).run(&model).unwrap();
    let worlds = results.summaries()[0].worlds();
    // 1.96² × 0.9 / 0.1 / 0.02² is 86,436.
    assert!((84_000..92_000).contains(&worlds), "{worlds}");
    for runner in
        [within(0.02).threads(7), within(0.02).output(folder.path()), Runner::new().worlds(worlds)]
    {
        assert_eq!(runner.run(&model).unwrap().digest(), results.digest());
    }
    assert_eq!(StoredRun::open(folder.path()).unwrap().check().unwrap(), results.digest());
}

#[test]
fn nineteen_in_twenty_runs_are_that_close() {
    let is_close = |&seed: &u64| {
        let results = within(0.05).seed(RunSeed::new(seed)).threads(1).run(&event(10)).unwrap();
        (results.summaries()[0].mean("outcome", 0, "value").unwrap() - 0.1).abs() < 0.005
    };
    assert!((0..100).filter(is_close).count() >= 90);
}

#[test]
fn a_rare_loss_is_not_taken_for_none() {
    let loss = FnModel::new(|stream| if stream.below(30_000) == 0 { 3e6 } else { 0.0 });
    let results = Runner::new().until(Precision::absolute("outcome", "value", 50.0)).run(&[loss]);
    let mean = results.unwrap().summaries()[0].mean("outcome", 0, "value").unwrap();
    assert!((mean - 100.0).abs() < 50.0, "{mean}");
}

#[test]
fn a_written_model_gets_statistics_for_it() {
    let precision = Precision::absolute("players", "games", 0.03).row(1);
    let results = Runner::new().until(precision).run(&[FINAL]).unwrap();
    let mean = results.summaries()[0].statistics("players", 1, "games").unwrap().mean();
    assert!((0.028..=0.03).contains(&(1.96 * mean.standard_error.unwrap())), "{mean:?}");
}

#[test]
fn what_cannot_be_reached_is_refused() {
    assert_refused(
        within(0.001).worlds(50_000).run(&event(1)),
        "was 0 in row 0 of all 50000 worlds",
    );
    let centred = [FnModel::new(|stream| stream.between(-1, 1))];
    assert_refused(within(0.001).run(&centred), "not known that closely");
    assert_refused(within(0.01).worlds(20_000).run(&event(10)), "after 20000 worlds");
    assert_refused(within(f64::NAN).run(&event(10)), "above 0");
    assert_refused(within(0.1).run(&[FINAL]), "outcome.value");
    assert_refused(within(0.1).shard(Shard::new(0, 2).unwrap()).run(&event(10)), "shard");
}
