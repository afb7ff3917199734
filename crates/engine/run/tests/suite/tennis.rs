//! The example of docs/engine/your-own-model.md gets all that the guide promises.

use std::path::Path;

use tempfile::tempdir;
use worldfan_core::WorldId;
use worldfan_probe::{CountingAllocator, Sentinel};
use worldfan_run::{Runner, StoredRun};

use crate::toy::alone;
use crate::{STORES, contents};

#[path = "../../examples/tennis.rs"]
#[expect(dead_code, reason = "its main is not called")]
pub(crate) mod example;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

pub(crate) const FINAL: example::Tennis =
    example::Tennis { name: "final", players: ["North", "South"], holds_percent: [82, 78] };

#[test]
fn it_fits_in_80_lines() {
    assert!(include_str!("../../examples/tennis.rs").lines().count() < 80);
}

#[test]
fn it_allocates_nothing() {
    assert_eq!(Sentinel::new().check_model(&FINAL), Ok(()));
}

#[test]
fn it_gets_threads_both_stores_and_parquet() {
    let [one, other] = [(1, STORES[0]), (7, STORES[1])].map(|(threads, store)| {
        let folder = tempdir().unwrap();
        let runner = Runner::new().worlds(50_000).threads(threads).store(store);
        let results = runner.output(folder.path()).run(&[FINAL]).unwrap();
        assert_eq!(StoredRun::open(folder.path()).unwrap().check().unwrap(), results.digest());
        let wins = [0, 1].map(|row| results.summaries()[0].sum("players", row, "won").unwrap());
        assert!(wins[0] > wins[1] && wins[0] + wins[1] == 50_000, "{wins:?}");
        contents(folder.path())
    });
    assert!(one == other);
}

#[test]
fn a_run_stored_in_format_1_still_opens_checks_and_replays() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../fixtures/runs/v1");
    let run = StoredRun::open(folder).unwrap();
    assert_eq!((run.model(), run.worlds().len()), ("tennis", 1100));
    assert_eq!(run.inputs()["holds_percent"][0], 82);
    assert_eq!(run.attachment("players.csv").unwrap(), b"player\nNorth\nSouth\n");
    assert_eq!(run.check().unwrap(), Runner::new().worlds(1100).run(&[FINAL]).unwrap().digest());
    assert_eq!(run.world("final", WorldId::new(1099)).unwrap(), alone(&FINAL, 0, 1099));
}
