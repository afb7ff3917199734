//! Finishing a run that was stopped, into a folder and a sink.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

use tempfile::{TempDir, tempdir};
use worldfan_core::{Digest, RunSeed, WorldRange};
use worldfan_run::{Outline, Runner, Shards, Sink, SinkError, Slice, StoredRun};

use crate::toy::{Fault, Toy};
use crate::{STORES, assert_failed, assert_refused, contents};

const WORLDS: u64 = 40_000;
/// One whole file and two blocks of the next.
const FINISHED: u64 = 34 * 1024;

fn runner(folder: &Path) -> Runner<'static> {
    Runner::new().worlds(WORLDS).attach("league", "figures").output(folder)
}

fn interrupted() -> TempDir {
    let (folder, faulty) = (tempdir().unwrap(), Toy::faulty("a", Fault::PanicIn(FINISHED + 5)));
    assert_failed(runner(folder.path()).threads(1).run(&[faulty]), "the ball burst");
    assert_failed(StoredRun::open(folder.path()), "incomplete");
    folder
}

/// Asserts that resuming gives an uninterrupted run's results and bytes. Says how much it played.
fn resume(runner: Runner, folder: &Path) -> u64 {
    let (whole, models) = (tempdir().unwrap(), [Toy::new("a", 2)]);
    let resumed = runner.resume().run(&models).unwrap();
    let played = models[0].worlds_played.load(Ordering::Relaxed);
    let expected = self::runner(whole.path()).run(&models).unwrap();
    let [ours, theirs] = [&resumed, &expected].map(|results| &results.summaries()[0]);
    assert_eq!(ours.digest(), theirs.digest());
    assert_eq!(ours.histogram("games", 0, "steps"), theirs.histogram("games", 0, "steps"));
    assert!(contents(folder) == contents(whole.path()));
    assert!(!folder.join(".staging").exists());
    played
}

#[test]
fn no_finished_block_is_played_again_on_any_threads_or_store() {
    for (threads, store) in [1, 2, 7].into_iter().flat_map(|it| STORES.map(|store| (it, store))) {
        let folder = interrupted();
        let again = || runner(folder.path()).threads(threads).store(store).sample_check();
        assert_eq!(resume(again(), folder.path()), WORLDS - FINISHED);
        assert_eq!(resume(again(), folder.path()), 0);
    }
    let missing = tempdir().unwrap();
    assert_eq!(resume(runner(missing.path()), missing.path()), WORLDS);
}

#[test]
fn a_cancelled_run_or_merge_resumes_to_the_same_bytes() {
    let whole = tempdir().unwrap();
    runner(whole.path()).run(&[Toy::new("a", 2)]).unwrap();
    let shards = Shards::open([whole.path()]).unwrap();
    for is_merge in [false, true] {
        let (folder, done) = (tempdir().unwrap(), AtomicU64::new(0));
        let progress = |worlds| _ = done.fetch_add(worlds, Ordering::Relaxed);
        let cancel = || done.load(Ordering::Relaxed) >= 2048;
        let first = runner(folder.path()).threads(1).progress(&progress).cancel(&cancel);
        let first = if is_merge { first.merge(&shards) } else { first };
        assert_failed(first.run(&[Toy::new("a", 2)]), "cancelled");
        let kept = if is_merge { 32 * 1024 } else { 2048 };
        assert_eq!(resume(runner(folder.path()), folder.path()), WORLDS - kept);
    }
}

#[test]
fn what_was_damaged_in_between_is_played_again() {
    for (ending, lost) in [(".block", 1024), (".receipt", 32 * 1024), (".parquet", 32 * 1024)] {
        for is_cut in [false, true] {
            let folder = interrupted();
            let mut files = contents(folder.path()).into_iter();
            let (name, mut bytes) = files.find(|(name, _)| name.ends_with(ending)).unwrap();
            bytes[30] ^= 1;
            bytes.truncate(if is_cut { 25 } else { usize::MAX });
            fs::write(folder.path().join(name), bytes).unwrap();
            assert_eq!(resume(runner(folder.path()), folder.path()), WORLDS - FINISHED + lost);
        }
    }
}

#[test]
fn another_run_is_refused_whether_the_folder_is_finished_or_not() {
    let folder = interrupted();
    let same = || runner(folder.path()).resume();
    assert_refused(runner(folder.path()).run(&[Toy::new("a", 2)]), "holds an interrupted run");
    for _ in ["interrupted", "finished"] {
        let before = contents(folder.path());
        for (runner, model, words) in [
            (same().seed(RunSeed::new(1)), Toy::new("a", 2), "seed 0, not seed 1"),
            (same().worlds(5), Toy::new("a", 2), "40000 worlds, not 5"),
            (same().attach("roster", "x"), Toy::new("a", 2), "another roster"),
            (same().shard("0/2".parse().unwrap()), Toy::new("a", 2), "all worlds, not shard 0/2"),
            (same(), Toy::new("b", 2), "other matchups"),
            (same(), Toy::new("a", 3), "other tables"),
        ] {
            assert_refused(runner.run(&[model]), words);
        }
        assert!(contents(folder.path()) == before);
        same().run(&[Toy::new("a", 2)]).unwrap();
    }
    fs::write(folder.path().join("league"), "figured").unwrap();
    assert_failed(same().run(&[Toy::new("a", 2)]), "league fails its check");
}

#[test]
fn a_folder_that_is_being_written_cannot_be_resumed() {
    let folder = tempdir().unwrap();
    let second = |_| {
        let refused = runner(folder.path()).worlds(1).resume().run(&[Toy::new("a", 2)]);
        assert_refused(refused, "another process is writing");
    };
    let first = Runner::new().worlds(1).output(folder.path()).progress(&second);
    first.run(&[Toy::new("a", 2)]).unwrap();
}

#[derive(Default)]
pub(crate) struct Kept {
    pub(crate) id: OnceLock<Digest>,
    slices: Mutex<Vec<Slice>>,
    finished: Mutex<Vec<Digest>>,
}

impl Sink for Kept {
    fn begin(&self, run: &Outline, _: &[(String, Vec<u8>)]) -> Result<(), SinkError> {
        assert_eq!(Outline::from_json(&run.to_json())?.id(), run.id());
        self.id.set(run.id()).unwrap();
        Ok(())
    }
    fn put(&self, slice: &Slice) -> Result<(), SinkError> {
        self.slices.lock().unwrap().push(slice.clone());
        Ok(())
    }
    fn finish(&self, _: WorldRange, digests: &[Digest]) -> Result<(), SinkError> {
        *self.finished.lock().unwrap() = digests.into();
        Ok(())
    }
}

#[test]
fn a_sink_gets_every_world_once_whether_played_or_resumed() {
    let folder = interrupted();
    let resumed = || runner(folder.path()).resume();
    for runner in [Runner::new().worlds(WORLDS), resumed(), resumed()] {
        let sink = Kept::default();
        let results = runner.threads(3).sink(&sink).run(&[Toy::new("a", 2)]).unwrap();
        let slices = sink.slices.into_inner().unwrap();
        let mut worlds: Vec<_> = slices.iter().flat_map(|slice| slice.worlds.iter()).collect();
        worlds.sort();
        assert!(worlds.into_iter().eq(WorldRange::first(WORLDS).iter()));
        assert!(slices.iter().flat_map(|slice| &slice.tables).all(|it| it.ends_with(b"PAR1")));
        assert_eq!(sink.finished.into_inner().unwrap(), [results.digest()]);
    }
}
