//! Real changes are found, and noise is not.

use Finding::{Better, NoMeasurableChange as Same, Worse};

use super::*;

/// From 90% to 110%, for a whole run at once.
fn jitter(run: u64) -> u64 {
    90 + (Digest::of_bytes(&run.to_le_bytes()).get() % 21) as u64
}

fn compare(game: &str, noise: fn(u64) -> u64) -> Comparison {
    let repository = Repository { noise, ..Repository::new() }.start();
    repository.write("comment", "");
    repository.commit("game", game);
    repository.after().unwrap()
}

fn findings(comparison: &Comparison) -> Vec<[Finding; 3]> {
    comparison.cases().iter().map(|case| [case.time(), case.p95(), case.bytes()]).collect()
}

#[test]
fn a_speed_up_and_a_slowdown_are_found_through_noise() {
    let comparison = compare("walk 1 a 20 800 0\nfight 2 b 20 6000 8", jitter);
    assert_eq!(findings(&comparison), [[Better; 3], [Worse; 3]]);
}

#[test]
fn a_worse_tail_shows_beside_a_better_mean() {
    let comparison = compare(&GAME.replace("5000 0", "2500 0 10000"), jitter);
    assert_eq!(findings(&comparison), [[Same; 3], [Better, Worse, Same]]);
}

#[test]
fn noise_drift_and_going_first_are_no_measurable_change() {
    let slower_since_the_before_leg = |run| if run < 6 { 100 } else { 200 };
    let first_of_a_pair_is_slow = |run| 130 - run % 2 * 30;
    for noise in [jitter, |run| 100 + 5 * run, slower_since_the_before_leg, first_of_a_pair_is_slow]
    {
        let comparison = compare(GAME, noise);
        assert_eq!(findings(&comparison), [[Same; 3]; 2]);
        assert!(comparison.to_string().contains("Result: no measurable change."));
    }
}

#[test]
fn a_steady_change_under_one_percent_is_not_claimed() {
    let comparison = compare("walk 1 a 20 995 64\nfight 2 b 20 4900 0", |_| 100);
    assert_eq!(findings(&comparison), [[Same; 3], [Better, Better, Same]]);
}

#[test]
fn the_builds_take_turns_and_the_checkout_is_left_alone() {
    let repository = Repository::started();
    let game = GAME.replace("1000", "700");
    repository.commit("game", &game);
    let index = || fs::read(repository.path(".git/index")).unwrap();
    let state = || (index(), repository.git(&["reflog"]), repository.git(&["worktree", "list"]));
    let before = state();
    repository.log.take();
    let comparison = repository.after().unwrap();

    let log = repository.log.take();
    let times: Vec<_> = log.iter().map(|line| line.split(' ').nth(4).unwrap()).collect();
    assert_eq!(times, ["1000", "700", "5000", "5000", "700", "1000", "5000", "5000"].repeat(10));
    assert_eq!(state(), before);
    assert_eq!(repository.git(&["status", "--porcelain"]), "?? benches/rounds/r/after/\n");

    fs::remove_dir_all(repository.path(".git")).unwrap();
    assert_eq!(repository.round().report().unwrap().to_string(), comparison.to_string());
}

#[test]
fn a_project_may_be_a_folder_of_its_repository() {
    let repository = Repository::new();
    repository.commit("inner/game", "run 1 a 5 900 0");
    let round = Round::new(repository.path("inner"), "r").unwrap();
    round.before(&repository).unwrap();
    repository.commit(&format!("inner/{CHANGES}"), "worldfan-changes 1\ndigest: Run faster");
    repository.commit("inner/game", "run 1 a 5 600 0");
    assert_eq!(findings(&round.after(&repository).unwrap()), [[Better, Better, Same]]);
}
