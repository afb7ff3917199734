//! A real Cargo project, whose binary prints made-up times.

use super::*;

fn program(nanoseconds: u64) -> String {
    let run = format!("digest,{}\nns,bytes\n{nanoseconds},0", Digest::default());
    format!(
        "fn main() {{
            let answer = if std::env::args().count() == 2 {{ {:?} }} else {{ {run:?} }};
            println!(\"worldfan-instruments,1\\n{{answer}}\");
        }}",
        "case,unit,seed\nwalk,tick,1"
    )
}

/// Both commits are built at one path into one target folder, where a stale binary could pass for
/// the other's.
#[test]
fn each_commit_gets_a_binary_of_its_own() {
    let (repository, target) = (Repository::of_a_package(), TempDir::new().unwrap());
    repository.commit("src/main.rs", &program(1000));
    let project = |is_green| CargoProject::new("toy", target.path(), move || is_green);
    assert_error(repository.round().before(&project(false)), "verify is red");

    let project = project(true).arguments(["serve"]);
    repository.round().before(&project).unwrap();
    repository.commit(CHANGES, "worldfan-changes 1\nno-risk: Walk faster");
    repository.commit("src/main.rs", &program(750));
    let report = repository.round().repeats(7).after(&project).unwrap().to_string();
    assert!(
        report.contains("| 1.00 µs | 750 ns | faster, -25.0% (-25.0% to -25.0%) |"),
        "{report}"
    );
}
