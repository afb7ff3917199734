//! `worldfan-nfl` gives what the command prints, and can be watched and stopped.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde::Serialize;
use serde_json::Value;
use worldfan_nfl::game::GameRequest;
use worldfan_nfl::live::LiveRequest;
use worldfan_nfl::price::BetRequest;
use worldfan_nfl::season::SeasonRequest;
use worldfan_nfl::slate::SlateRequest;
use worldfan_nfl::{Control, JobError, Line, Progress, Sampling, Sources, Storage};

use crate::{Desk, season};

const SAMPLING: Sampling = Sampling { worlds: 40, seed: 3 };
const OPTIONS: &str = "--worlds 40 --seed 3";

fn game() -> GameRequest {
    let [away, home] = ["KC", "BUF"].map(|code| code.parse().unwrap());
    GameRequest { sampling: SAMPLING, ..GameRequest::new(away, home) }
}

fn json(result: impl Serialize) -> Value {
    serde_json::to_value(result).unwrap()
}

#[test]
fn each_result_is_the_json_of_its_command() {
    let (desk, control, sampling) = (Desk::new(), Control::default(), SAMPLING);
    let spread = Some("BUF:-2.5".parse().unwrap());
    let game = GameRequest { spread, storage: Storage::kept(), ..game() }.run(control).unwrap();
    assert_eq!(
        json(&game),
        desk.json(&format!("game KC BUF --spread BUF:-2.5 {OPTIONS} --out run"))
    );

    let run = game.run.unwrap();
    let bet = BetRequest::new(["overtime"]).run(&run, control).unwrap();
    assert_eq!(json(&bet), desk.json("price run --leg overtime"));
    let (_, warnings) = desk.succeed("price run --leg overtime");
    assert_eq!(warnings, format!("warning: {}\n", bet.notices[0]));
    let folder = run.stored().folder().to_owned();
    drop(run);
    assert!(!folder.exists());

    let slate = SlateRequest { season: season(), week: Some(1), sampling, ..Default::default() };
    let command = format!("slate --season {} --week 1 {OPTIONS}", season());
    assert_eq!(json(slate.run(control).unwrap()), desk.json(&command));

    let season = SeasonRequest { sampling, ..Default::default() };
    assert_eq!(json(season.run(control).unwrap()), desk.json(&format!("season {OPTIONS}")));

    crate::live::states(&desk, "", &["BUF,4,200,4,2,40,17,20,2,3"; 2]);
    let (states, max_worlds) = (desk.path("states.csv"), Some(sampling.worlds));
    let live = LiveRequest { states: states.into(), sampling, max_worlds, ..Default::default() };
    let command = format!("live --states states.csv {OPTIONS}");
    assert_eq!(json(live.run(control).unwrap()), desk.json(&command));
}

#[test]
fn a_cancelled_run_resumes_to_the_bytes_of_the_command() {
    let (desk, done, total) = (Desk::new(), AtomicU64::new(0), AtomicU64::new(0));
    let progress = |progress: Progress| match progress {
        Progress::Playing(steps, _) => total.store(steps, Relaxed),
        Progress::Advanced(steps) => _ = done.fetch_add(steps, Relaxed),
        other => panic!("{other:?}"),
    };
    let cancel = || done.load(Relaxed) > 0;
    let control = Control { threads: Some(1), progress: Some(&progress), cancel: Some(&cancel) };
    let storage = Storage { out: Some(desk.path("ours")), resume: true, ..Storage::default() };
    let request = GameRequest { sampling: Sampling { worlds: 2100, seed: 0 }, storage, ..game() };
    assert!(!request.run(control).unwrap_err().is_bad_input());
    assert_eq!((done.swap(0, Relaxed), total.load(Relaxed)), (1024, 2100));

    request.run(Control { cancel: None, ..control }).unwrap();
    assert_eq!(done.load(Relaxed), 2100);
    desk.text("game KC BUF --worlds 2100 --out theirs");
    assert_eq!(desk.contents("ours"), desk.contents("theirs"));
}

#[test]
fn what_the_command_line_cannot_say_is_refused() {
    let total = Some(Line { points: f64::NAN, odds: None });
    let shard = Some("0/2".parse().unwrap());
    for (request, words) in [
        (GameRequest { storage: Storage { shard, ..Storage::kept() }, ..game() }, "merge"),
        (GameRequest { sampling: Sampling { worlds: 0, seed: 0 }, ..game() }, "number of worlds"),
        (GameRequest { total, ..game() }, "must be a number"),
        (GameRequest { season: Some(0), ..game() }, "rules"),
        (
            GameRequest { sources: Sources { lines: true, ..Sources::default() }, ..game() },
            "--schedule",
        ),
        (
            GameRequest { storage: Storage { resume: true, ..Storage::kept() }, ..game() },
            "--resume",
        ),
    ] {
        let error = request.run(Control::default()).unwrap_err();
        assert!(error.is_bad_input() && error.to_string().contains(words), "{error}");
    }
    let run =
        GameRequest { storage: Storage::kept(), ..game() }.run(Control::default()).unwrap().run;
    let error = BetRequest::default().run(&run.unwrap(), Control::default()).unwrap_err();
    assert!(error.is_bad_input(), "{error}");
}

#[test]
fn a_merge_knows_a_slate_of_one_game_from_a_game() {
    let desk = Desk::new();
    desk.write("one.csv", format!("season,week,away_team,home_team\n{},1,KC,BUF\n", season()));
    let slate = format!("slate --schedule one.csv --season {}", season());
    for (name, command) in [("slate", slate.as_str()), ("game", "game KC BUF --schedule one.csv")] {
        let played = desk.json(&format!("{command} --worlds 5 --out {name}"));
        assert_eq!(desk.json(&format!("merge {name}")), played);
    }
}

#[test]
fn a_recipe_stores_the_run_of_the_command_and_checks_its_digest() {
    let (desk, control) = (Desk::new(), Control::default());
    let storage = Storage { recipe: true, ..Storage::default() };
    let played = GameRequest { storage, ..game() }.run(control).unwrap();
    let mut recipe = played.recipe.unwrap();
    recipe.store(&desk.path("ours"), control).unwrap();
    desk.text(&format!("game KC BUF {OPTIONS} --out theirs"));
    assert_eq!(desk.contents("ours"), desk.contents("theirs"));

    recipe.settings = recipe.settings.replace("\"seed\":3", "\"seed\":4");
    let error = recipe.store(&desk.path("other"), control).unwrap_err();
    assert!(error.to_string().contains(&played.provenance.digest.to_string()), "{error}");
}
