//! A model too wide for whole blocks, with decimals, texts and a tally.

use worldfan_core::*;
use worldfan_run::arrow_array::cast::AsArray;
use worldfan_run::arrow_array::types::Float64Type;
use worldfan_run::{Runner, StoredRun};

use crate::{STORES, assert_failed, assert_refused, contents};

const COLOURS: [&str; 4] = ["red", "", "never", "blue"];
/// With the five values of `cards`, 16 worlds to a row group and 512 to a file.
const FILLER_ROWS: usize = 1 << 18;

struct Wide {
    filler_rows: usize,
    colours: [i32; 3],
}

const NARROW: Wide = Wide { filler_rows: 1, colours: [3, 1, 0] };

impl Model for Wide {
    const NAME: &'static str = "wide";
    const SIMULATION_VERSION: u32 = 1;
    type Context = i32;
    type Event = ();

    fn matchup(&self) -> &str {
        "deal"
    }
    fn layout(&self) -> Result<Layout, LayoutError> {
        let cards = Table::new("cards", 1).text("colour", COLOURS).decimal("share", 9);
        let cards = cards.decimal("half", 1).boolean("is_odd").integer("number");
        Layout::new("id", [cards, Table::new("filler", self.filler_rows).integer("zero")])
    }
    fn new_context(&self) -> i32 {
        0
    }
    fn reset(&self, number: &mut i32, seed: WorldSeed) {
        *number = seed.world().get() as i32;
    }
    fn step<R: Recorder<()> + ?Sized>(&self, _: &mut i32, _: &mut R) {}
    fn is_finished(&self, _: &i32) -> bool {
        true
    }
    fn outcome(&self, &number: &i32, values: &mut [i32]) {
        let colour = self.colours[number as usize % 3];
        values[..5].copy_from_slice(&[colour, i32::MAX - number, -5 * number, number % 2, number]);
        values[5..].fill(0);
    }
}

#[derive(Debug, PartialEq)]
struct OddAndBlue(u64);

impl Tally for OddAndBlue {
    fn add(&mut self, _: WorldId, values: &[i32]) {
        self.0 += u64::from(values[0] == 3 && values[3] == 1);
    }
    fn merge(&mut self, other: &Self) {
        self.0 += other.0;
    }
}

fn report(tallies: &[OddAndBlue]) -> Vec<(String, Vec<u8>)> {
    vec![("count.txt".into(), tallies[0].0.to_string().into())]
}

#[test]
fn decimals_and_texts_are_stored_as_such_and_read_back_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let runner = Runner::new().worlds(1500).keep_batches().output(folder.path());
    let results = runner.run(&[NARROW]).unwrap();
    let batch = &results.batches("deal", "cards").unwrap()[0];
    let colours: Vec<_> = batch["colour"].as_string::<i32>().iter().flatten().take(3).collect();
    assert_eq!(colours, ["blue", "", "red"]);
    let number = |name: &str| batch[name].as_primitive::<Float64Type>().value(3);
    assert_eq!([number("share"), number("half")], [2.147483644, -1.5]);

    let summary = &results.summaries()[0];
    assert_eq!(summary.mean("cards", 0, "half"), Some(-374.75));
    assert_eq!(summary.total("cards", 0, "half"), Some(-374.75 * 1500.0));
    assert_eq!(summary.mean("cards", 0, "colour"), None);

    let stored = StoredRun::open(folder.path()).unwrap();
    assert_eq!(stored.check().unwrap(), results.digest());
    assert_eq!(stored.layout("deal").unwrap(), &NARROW.layout().unwrap());
    let world = stored.world("deal", WorldId::new(1101)).unwrap();
    assert_eq!(world, [3, i32::MAX - 1101, -5505, 1, 1101, 0]);
}

#[test]
fn a_wide_layout_has_smaller_files_that_no_thread_count_or_store_changes() {
    let run = |threads, store, worlds| {
        let folder = tempfile::tempdir().unwrap();
        let runner = Runner::new().worlds(worlds).threads(threads).store(store);
        let model = [Wide { filler_rows: FILLER_ROWS, ..NARROW }];
        runner.output(folder.path()).run(&model).unwrap();
        folder
    };
    let [shared, per_worker] = STORES.map(|store| run(1, store, 40));
    assert!(contents(shared.path()) == contents(per_worker.path()));
    let stored = StoredRun::open(shared.path()).unwrap();
    assert_eq!(stored.check().unwrap(), stored.digest());

    let [alone, together] = [1, 2].map(|threads| run(threads, STORES[1], 1030));
    let files = contents(alone.path());
    assert!(files == contents(together.path()));
    assert_eq!(files.keys().filter(|name| name.starts_with("cards/")).count(), 3);
    let stored = StoredRun::open(together.path()).unwrap();
    assert_eq!(stored.world("deal", WorldId::new(533)).unwrap()[4], 533);
}

#[test]
fn a_tally_counts_every_world_and_its_report_joins_the_manifest() {
    for threads in [1, 3] {
        let folder = tempfile::tempdir().unwrap();
        let runner = Runner::new().worlds(6000).threads(threads).output(folder.path());
        let (_, tallies) = runner.run_tallied(&[NARROW], |_| OddAndBlue(0), report).unwrap();
        assert_eq!(tallies, [OddAndBlue(1000)]);
        let stored = StoredRun::open(folder.path()).unwrap();
        assert_eq!(stored.attachment("count.txt").unwrap(), b"1000");
    }
    let folder = tempfile::tempdir().unwrap();
    let runner = Runner::new().worlds(1).attach("count.txt", "").output(folder.path());
    assert_refused(runner.run_tallied(&[NARROW], |_| OddAndBlue(0), report), "count.txt");
}

#[test]
fn a_text_beyond_its_list_is_the_models_fault() {
    for colour in [-1, 4] {
        let model = Wide { colours: [0, colour, 0], ..NARROW };
        let words = format!("the text cards.colour is {colour} in row 0, not from 0 to 3");
        assert_failed(Runner::new().worlds(5).run(&[model]), &words);
    }
}
