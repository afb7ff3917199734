//! What a run takes from the allocator. It has a process to itself, to see its own peak.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use tempfile::tempdir;
use worldfan_core::{
    Layout, LayoutError, MatchupSeed, Model, Recorder, Stream, StreamName, Table, WorldId,
    WorldRange, WorldSeed,
};
use worldfan_probe::{CountingAllocator, measure};
use worldfan_run::{Runner, StoreKind};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

/// Counts what is allocated while its worlds are played and handed to the runner.
#[derive(Default)]
struct Watched {
    name: &'static str,
    rows: usize,
    is_wasteful: bool,
    worlds: AtomicU64,
    bytes: AtomicU64,
}

impl Model for Watched {
    const NAME: &'static str = "watched";
    const SIMULATION_VERSION: u32 = 1;
    type Context = u64;
    type Event = ();

    fn matchup(&self) -> &str {
        self.name
    }
    fn layout(&self) -> Result<Layout, LayoutError> {
        let bits = Table::new("bits", self.rows).integer_with_histogram("count", 0..=1);
        Layout::new("name", [bits.boolean("flag")])
    }
    fn new_context(&self) -> u64 {
        0
    }
    fn reset(&self, bits: &mut u64, seed: WorldSeed) {
        *bits = Stream::open(seed, StreamName::MAIN).bits();
    }
    fn step<R: Recorder<()> + ?Sized>(&self, _: &mut u64, _: &mut R) {}
    fn is_finished(&self, _: &u64) -> bool {
        true
    }
    fn outcome(&self, bits: &u64, values: &mut [i32]) {
        (0..).zip(values).for_each(|(bit, value)| *value = (bits >> bit & 1) as i32);
        if self.is_wasteful {
            std::hint::black_box(Box::new(0_u8));
        }
    }
    fn play_block(
        &self,
        bits: &mut u64,
        seed: MatchupSeed,
        worlds: WorldRange,
        values: &mut [i32],
        finished: &mut dyn FnMut(WorldId, &[i32]),
    ) {
        let play = |world| {
            self.reset(bits, seed.world(world));
            self.outcome(bits, values);
            finished(world, values);
        };
        let ((), allocations) = measure(|| worlds.iter().for_each(play)).unwrap();
        self.worlds.fetch_add(worlds.len(), Ordering::Relaxed);
        self.bytes.fetch_add(allocations.bytes(), Ordering::Relaxed);
    }
}

#[test]
fn the_runner_and_both_stores_allocate_nothing_for_a_world() {
    let _alone = ONE_AT_A_TIME.lock();
    for store in [None, Some(StoreKind::Shared), Some(StoreKind::PerWorker)] {
        let slate = [("a", 2, false), ("b", 7, false), ("wasteful", 1, true)].map(
            |(name, rows, is_wasteful)| Watched { name, rows, is_wasteful, ..Watched::default() },
        );
        let (folder, mut runner) = (tempdir().unwrap(), Runner::new().worlds(5000).threads(2));
        if let Some(store) = store {
            runner = runner.store(store).output(folder.path());
        }
        runner.run(&slate).unwrap();
        let counted = slate.map(|model| (model.worlds.into_inner(), model.bytes.into_inner()));
        assert_eq!(counted, [(5000, 0), (5000, 0), (5000, 5000)], "{store:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ten_times_the_worlds_take_at_most_a_fifth_more_memory() {
    let _alone = ONE_AT_A_TIME.lock();
    let [fewer, more] = [200_000, 2_000_000].map(|worlds| {
        let folder = tempdir().unwrap();
        let runner = Runner::new().worlds(worlds).threads(2).store(StoreKind::PerWorker);
        let model = Watched { name: "a", rows: 24, ..Watched::default() };
        runner.output(folder.path()).run(&[model]).unwrap();
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.split_whitespace().next().unwrap().parse::<u64>().unwrap()
    });
    assert!(more * 5 <= fewer * 6, "{fewer} kB grew to {more} kB");
}
