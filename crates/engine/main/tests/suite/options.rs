use clap::Parser;
use worldfan_core::{FnModel, Outcome, Sweep};
use worldfan_main::Options;

use crate::{epidemic, json, output};

#[derive(Outcome)]
enum Face {
    Low,
    Six,
}

#[derive(Outcome)]
struct Roll {
    face: Face,
    pips: f64,
}

fn die(sides: i32) -> [FnModel<'static, Roll>; 1] {
    [FnModel::new(move |stream| {
        let pips = stream.between(1, sides);
        Roll { face: if pips == 6 { Face::Six } else { Face::Low }, pips: pips.into() }
    })]
}

#[test]
fn every_route_to_a_run_gives_one_report() {
    let (folder, model) = (tempfile::tempdir().unwrap(), [epidemic::example::model().unwrap()]);
    let run = |words: &str| json(&model, &words.replace('@', folder.path().to_str().unwrap()));
    let expected = run("--worlds 3000 --seed 5 --threads 1");
    run("--worlds 1500 --seed 5 --out @/grown");
    for shard in 0..2 {
        run(&format!("--worlds 3e3 --seed 5 --shard {shard}/2 --out @/{shard}"));
    }
    for words in [
        "--worlds 3,000 --seed 5 --threads 3",
        "--worlds 3000 --seed 5 --out @/grown --extend",
        "--out @/grown --resume",
        "--merge @/1 @/0 --out @/merged",
    ] {
        assert_eq!(run(words), expected, "{words}");
    }
    assert_eq!(run("--world 2999 --out @/merged"), run("--world 2999 --seed 5"));
}

#[test]
fn one_world_has_its_rows_and_its_part_of_the_digest() {
    let model = [epidemic::example::model().unwrap()];
    let world = json(&model, "--world 0");
    assert_eq!(world["digest"], json(&model, "--worlds 1")["digest"]);
    let tables = &world["matchups"][0]["tables"];
    assert_eq!(tables["outbreak"][0]["cases"], tables["infections"].as_array().unwrap().len());
}

#[test]
fn text_gives_each_figure_to_its_error() {
    let text = output(&die(6), "--until pips:0.5% --percentiles 10,50").unwrap();
    let lines = Vec::from_iter(text.lines().map(|it| it.split_whitespace().collect::<Vec<_>>()));
    let pips = &json(&die(6), "--until roll.pips=0.5%")["statistics"][1];
    let [mean, error] = ["value", "standard_error"].map(|it| pips["mean"][it].as_f64().unwrap());
    assert!((0.0045..=0.005).contains(&(1.96 * error / mean)), "{pips}");
    assert_eq!(lines[2], ["roll", "mean", "deviation", "10%", "mean", "below", "50%"]);
    assert_eq!([lines[4][0], lines[5][0]], ["face=low", "face=six"]);
    assert_eq!(lines[6][..3], ["pips", &format!("{mean:.4}"), &format!("±{error:.4}")]);
    assert_eq!(lines[6][4..6], ["1", "1"]);
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let out = format!("--out {}", folder.path().display());
    output(&die(6), &out).unwrap();
    for (sides, words, cause) in [
        (6, "--worlds 0", "from 1 to 4,294,967,296"),
        (6, "--percentiles 995", "from 0 to 100"),
        (6, "--resume", "--out"),
        (6, "--until pip:1%", "choose from roll.face, roll.pips"),
        (6, "--until pips[1]:1,000", "roll.pips[1] is no"),
        (6, "@ --extend", "--worlds"),
        (6, "--until face:1%", "with a mean"),
        (6, "--until pips:0.1% --worlds 20000", "about 9.1e5"),
        (6, "@", "add --resume"),
        (6, "@ --until pips:0.0001%", "add --resume"),
        (6, "@ --world 10000", "holds worlds 0 to 9999"),
        (6, "@ --world 1 --seed 1", "seed 0, not"),
        (600, "@ --world 1", "the model has changed"),
        (600, "@ --worlds 2e4 --extend", "other parameters"),
    ] {
        let error = output(&die(sides), &words.replace('@', &out)).unwrap_err();
        assert!(error.contains(cause), "{words}: {error}");
    }
}

#[test]
fn a_folder_with_other_inputs_is_not_built_on() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &[&str], cap: f64| {
        let options =
            Options::parse_from([&["model"], words, &[folder.path().to_str().unwrap()]].concat());
        options.inputs(worldfan_main::json!({ "cap": cap })).output(&die(5))
    };
    assert!(run(&["--out"], 1.5).unwrap().contains("<0.00030"));
    for words in [&["--worlds=2e4", "--extend", "--out"][..], &["--merge"]] {
        assert!(run(words, 2.5).unwrap_err().to_string().contains("1.5"));
        run(words, 1.5).unwrap();
    }
}

#[test]
fn an_extension_that_fails_says_how_to_take_it_back() {
    let folder = tempfile::tempdir().unwrap();
    let model = [FnModel::new(|stream| 1.0 / f64::from(stream.below(50_000)))];
    let run = |words: &str| output(&model, &format!("{words} --out {}", folder.path().display()));
    let first = run("--seed 7 --worlds 100").unwrap();
    let error = run("--extend --worlds 1e6").unwrap_err();
    assert!(error.ends_with("give --extend --worlds 100"), "{error}");
    assert!(run("--resume").unwrap_err().contains("finite"));
    assert_eq!(run("--extend --worlds 100").unwrap(), first);
}

#[test]
fn shards_of_another_version_keep_it_and_never_take_a_sweeps_new_settings() {
    #[derive(Outcome)]
    #[outcome(name = "outcome", version = 2)]
    struct Later(i32);

    let root = tempfile::tempdir().unwrap();
    let at = |words: &str| words.replace('@', root.path().to_str().unwrap());
    json(&[FnModel::new(|_| 1)], &at("--shard 0/1 --out @/plain"));
    assert_eq!(
        json(&[FnModel::new(|_| Later(2))], &at("--merge @/plain --out @/merged"))["simulation_version"],
        1
    );

    assert!(!root.path().join("merged/.program").exists(), "it played none of them");

    json(&[Sweep::new([1], |_| FnModel::new(|_| 1))], &at("--shard 0/1 --out @/swept"));
    let later = [Sweep::new([2], |_| FnModel::new(|_| Later(2)))];
    assert!(output(&later, &at("--merge @/swept")).unwrap_err().contains("simulation version, 1"));
}
