use std::cell::Cell;
use std::hint::black_box;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;

use worldfan_core::{FnModel, Outcome, Rows, Stream};
use worldfan_test::{Checks, Report};

use crate::{assert_fails, package, with_clean_source};

#[derive(Outcome)]
struct Year {
    total: f64,
    claims: Rows<i64, 8>,
}

fn year(stream: &mut Stream, extra: u32) -> Year {
    let mut claims = Rows::default();
    (0..stream.below(8)).for_each(|_| claims.push(stream.bits().cast_signed()));
    Year { total: f64::from(stream.below(100) + extra).sqrt(), claims }
}

fn report(extra: &(dyn Fn(&mut Stream) -> u32 + Sync)) -> Report {
    let model = FnModel::new(|stream| {
        let extra = extra(stream);
        year(stream, extra)
    });
    with_clean_source(|checks| checks.model_report(&model))
}

#[test]
fn a_sound_model_passes_every_gate() {
    assert_fails(&report(&|_| 0), &[], "5 passed, 0 failed, 0 not run");
}

#[test]
fn a_rare_allocation_is_red() {
    let rare = |stream: &mut Stream| black_box(vec![1_u8; (stream.below(200) == 0).into()]).len();
    assert_fails(&report(&|stream| rare(stream) as u32), &["allocation"], "1 byte in 1 allocation");
}

#[test]
fn scratch_that_is_not_cleared_is_red() {
    let model = FnModel::with_scratch(Default::default, |stream, played: &mut u32| {
        *played += 1;
        year(stream, *played)
    });
    let report = with_clean_source(|checks| checks.model_report(&model));
    assert_fails(
        &report,
        &["reuse", "threads"],
        "`reset` leaves state over: in world 0, year.total",
    );
}

#[test]
fn state_outside_the_context_is_red() {
    let calls = AtomicU32::new(0);
    let report = report(&|_| calls.fetch_add(1, Ordering::Relaxed));
    assert_fails(&report, &["reuse", "blocks", "threads"], "state that is not in its context");
}

#[test]
fn a_model_that_differs_only_among_threads_is_red() {
    thread_local!(static HAS_PLAYED: Cell<bool> = const { Cell::new(false) });
    HAS_PLAYED.set(true);
    let report = report(&|_| HAS_PLAYED.replace(true).into());
    assert_fails(&report, &["threads"], "7 threads gave");
}

#[test]
fn a_panic_fails_its_gate_and_the_others_still_run() {
    let main = thread::current().id();
    let report = report(&|_| if thread::current().id() == main { 0 } else { panic!("elsewhere") });
    assert_fails(&report, &["threads"], "it panicked: elsewhere");
}

#[test]
fn the_review_has_two_levels_and_exceptions() {
    let model = FnModel::new(|stream| year(stream, 0));
    let folder = package("fn main() {}\nfn half(x: f64) -> f64 { x / 2.0 }\n");
    let checks = Checks::new().worlds(2).source(folder.path());
    assert_fails(
        &checks.model_report(&model),
        &[],
        "the package toy is clean, with portable floats",
    );
    let checks = checks.integers_only();
    assert_fails(&checks.model_report(&model), &["review"], "src/main.rs:2: ");
    let checks = checks.except(folder.path().join("src/main.rs"), "half", "a report");
    assert_fails(&checks.model_report(&model), &[], "`half` is a report");
}

#[test]
#[should_panic(expected = "FAILED  review      crates/tick/test/src/checks.rs:")]
fn the_calling_package_is_reviewed() {
    worldfan_test::check_model(&FnModel::new(|stream| year(stream, 0)));
}
