//! Counts of instructions show what noise hides from the clock.

use super::*;

/// Its start-up costs as much as its case, whose made-up time never changes.
fn program(rounds: u64) -> String {
    let run = format!("digest,{}\nns,bytes\n1000,0", Digest::default());
    format!(
        "fn work(rounds: u64) {{ (0..rounds).for_each(|round| _ = std::hint::black_box(round)); }}
        fn main() {{
            work(2_000_000);
            let is_list = std::env::args().count() == 1;
            work(if is_list {{ 0 }} else {{ {rounds} }});
            let answer = if is_list {{ {:?} }} else {{ {run:?} }};
            println!(\"worldfan-instruments,1\\n{{answer}}\");
        }}",
        "case,unit,seed\nwalk,tick,1"
    )
}

#[test]
fn a_planted_three_percent_is_seen_if_the_machine_has_a_counter() {
    let (repository, target) = (Repository::of_a_package(), TempDir::new().unwrap());
    repository.commit("src/main.rs", &program(2_000_000));
    let project = CargoProject::new("toy", target.path(), || true);
    repository.round().before(&project).unwrap();
    repository.commit(CHANGES, "worldfan-changes 1\nno-risk: Walk further");
    repository.commit("src/main.rs", &program(2_060_000));
    let comparison = repository.round().repeats(7).after(&project).unwrap();

    let (case, report) = (&comparison.cases()[0], comparison.to_string());
    assert_eq!(case.time(), Finding::NoMeasurableChange);
    let has_valgrind = Command::new("valgrind").arg("--version").output().is_ok();
    if has_valgrind || report.contains("counted by") {
        assert_eq!(case.instructions(), Some(Finding::Worse), "{report}");
        assert!((case.instructions_change().unwrap() - 0.03).abs() < 0.002, "{report}");
    } else {
        assert_eq!(case.instructions(), None, "{report}");
    }
}

fn compare(game: &str, counter: fn(&str) -> Option<&'static str>) -> Comparison {
    let noise = |run| 80 + run * 7 % 41;
    let repository = Repository { noise, counter, ..Repository::new() }.start();
    repository.commit("game", game);
    repository.after().unwrap()
}

#[test]
fn a_count_changes_by_more_than_half_a_percent_or_not_at_all() {
    let comparison = compare("walk 1 a 20 970 64\nfight 2 b 20 5020 0", |_| Some("a tally"));
    let findings = comparison.cases().iter().map(CaseComparison::instructions);
    assert!(findings.eq([Some(Finding::Better), Some(Finding::NoMeasurableChange)]));
    let report = comparison.to_string();
    for text in [
        "Instructions were counted by a tally.",
        "| walk | instructions per run | 60000 | 58200 | fewer, -3.00% |",
        "| fight | instructions per run | 300000 | 301200 | no measurable change, +0.40% |",
        "Result: 1 better, 0 worse, 7 with",
    ] {
        assert!(report.contains(text), "{report}");
    }
}

#[test]
fn a_counter_that_fails_or_changes_leaves_the_times_alone() {
    let fails = |case: &str| (case == "walk").then_some("a tally");
    let changes = |case: &str| Some(if case == "walk" { "a tally" } else { "another" });
    for counter in [fails, changes] {
        let report = compare("walk 1 a 20 500 64\nfight 2 b 20 5000 0", counter).to_string();
        assert!(report.contains("faster") && !report.contains("nstructions"), "{report}");
    }
}

#[test]
fn a_before_leg_of_version_1_is_continued_with_counts() {
    let repository = Repository::new();
    repository.round().before(&repository).unwrap();
    let index = "benches/rounds/r/before/leg.csv";
    let text = fs::read_to_string(repository.path(index)).unwrap();
    repository.write(index, &text.replace("leg,2", "leg,1").replace("counter,none\n", ""));
    repository.commit(CHANGES, "worldfan-changes 1\nno-risk: Walk faster\n");
    let repository = Repository { counter: |_| Some("a tally"), ..repository };
    repository.commit("game", &GAME.replace("1000", "900"));
    assert_eq!(repository.after().unwrap().cases()[0].instructions(), Some(Finding::Better));
}
