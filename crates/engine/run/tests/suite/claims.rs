//! 64-bit columns and varying tables, from a model to files and back.

use std::path::Path;

use worldfan_core::{FnModel, Model, NoRecorder, Outcome, Rows, RunSeed, Sweep, WorldId, play};
use worldfan_run::arrow_array::cast::AsArray;
use worldfan_run::arrow_array::types::{Float64Type, Int64Type};
use worldfan_run::{RunError, Runner, Shard, Shards, StoredRun};

use crate::{STORES, assert_failed, assert_refused, contents};

#[derive(Clone, Debug, PartialEq, Outcome)]
enum Peril {
    Fire,
    Flood,
}

#[derive(Clone, Debug, PartialEq, Outcome)]
pub(crate) struct Claim {
    peril: Peril,
    amount: f64,
    is_paid: bool,
    day: i16,
}

#[derive(Clone, Debug, PartialEq, Outcome)]
pub(crate) struct Year {
    cents: i64,
    ratio: f64,
    claims: Rows<Claim, 40>,
    /// In so few worlds that most row groups have none.
    ruins: Rows<i64, 1>,
}

pub(crate) fn insurer(claims_max: u32) -> FnModel<'static, Year> {
    FnModel::new(move |stream| {
        let claims = (0..stream.below(claims_max + 1)).map(|_| Claim {
            peril: if stream.below(3) == 0 { Peril::Fire } else { Peril::Flood },
            amount: f64::from(stream.between(-9, 999)) / 7.0,
            is_paid: stream.below(2) == 0,
            day: stream.between(1, 365) as i16,
        });
        let (claims, cents) = (claims.collect(), stream.bits() as i64);
        let ruins = (stream.below(2500) == 0).then_some(cents).into_iter().collect();
        Year { cents, ratio: cents as f64 / 1e300, claims, ruins }
    })
}

fn alone(model: &FnModel<Year>, world: u64) -> Year {
    let (mut context, seed) = (model.new_context(), RunSeed::new(0).matchup(model.matchup_id()));
    play(model, &mut context, seed.world(WorldId::new(world)), &mut NoRecorder);
    context.outcome().unwrap().clone()
}

#[test]
fn every_route_gives_the_same_bytes_and_statistics() {
    let (root, models) = (tempfile::tempdir().unwrap(), [insurer(40), insurer(0).named("none")]);
    let runner = |name: &str| Runner::new().worlds(5000).output(root.path().join(name));
    let figures = |runner: Runner| {
        let results = runner.run(&models).unwrap();
        let amounts = results.summaries()[0].statistics("claims", 0, "amount").unwrap();
        let cents = results.summaries()[0].statistics("year", 0, "cents").unwrap();
        (results.digest(), amounts.variance(), cents.mean(), cents.mean_above(0.995))
    };
    let expected = figures(Runner::new().worlds(5000).threads(2));
    for (store, threads) in STORES.into_iter().zip([1, 3]) {
        assert_eq!(figures(runner(&threads.to_string()).store(store).threads(threads)), expected);
    }
    for index in 0..2 {
        runner(&format!("part-{index}")).shard(Shard::new(index, 2).unwrap()).run(&models).unwrap();
    }
    let shards = Shards::open(["part-0", "part-1"].map(|it| root.path().join(it))).unwrap();
    assert_eq!(figures(runner("merged").merge(&shards)), expected);
    let [one, three, merged] = ["1", "3", "merged"].map(|it| contents(&root.path().join(it)));
    assert!(one == three && one == merged);
    assert!(one["manifest.json"].starts_with(b"{\n  \"format_version\": 2,"));
    assert_eq!(StoredRun::open(root.path().join("1")).unwrap().check().unwrap(), expected.0);
}

#[test]
fn worlds_scans_and_batches_have_what_was_played() {
    let (folder, model) = (tempfile::tempdir().unwrap(), [insurer(40)]);
    let results =
        Runner::new().worlds(9000).keep_batches().output(folder.path()).run(&model).unwrap();
    let years = Vec::from_iter((0..9000).map(|world| alone(&model[0], world)));
    let run = StoredRun::open(folder.path()).unwrap();
    let ruined = years.iter().position(|year| !year.ruins.is_empty()).unwrap();
    for world in [0, 1023, 1024, ruined, 8999] {
        let stored = run.world("main", WorldId::new(world as u64)).unwrap();
        assert_eq!(Year::from_values(&stored).as_ref(), Some(&years[world]));
    }

    let mut scan = run.scan();
    assert_refused(scan.pick("main", "year", 0, "ratio"), "as f64");
    assert_refused(scan.pick("main", "claims", 0, "day"), "pick_rows");
    let cents = scan.pick_as::<i64>("main", "year", 0, "cents").unwrap();
    let amounts = scan.pick_rows::<f64>("main", "claims", "amount").unwrap();
    let ruins = scan.pick_rows::<i64>("main", "ruins", "value").unwrap();
    let mut expected = years.iter();
    let compare = |chunk: &worldfan_run::Chunk| {
        let worlds = chunk.values(cents).iter().zip(chunk.rows(amounts)).zip(chunk.rows(ruins));
        for (((&cents, amounts), ruins), year) in worlds.zip(&mut expected) {
            assert_eq!((cents, ruins), (year.cents, &year.ruins[..]));
            assert!(amounts.iter().eq(year.claims.iter().map(|claim| &claim.amount)));
        }
        Ok::<_, RunError>(())
    };
    scan.each(compare).unwrap();
    assert_eq!(expected.len(), 0);

    let rows = results.batches("main", "claims").unwrap().iter().flat_map(|batch| {
        let worlds = batch["world"].as_primitive::<Int64Type>().values().iter();
        worlds.zip(batch["amount"].as_primitive::<Float64Type>().values()).map(|it| (*it.0, *it.1))
    });
    let played =
        (0..).zip(&years).flat_map(|(at, it)| it.claims.iter().map(move |it| (at, it.amount)));
    assert!(rows.eq(played));
}

#[test]
fn a_world_that_cannot_be_stored_is_named() {
    assert_failed(Runner::new().run(&[insurer(41)]), "claims has 41 rows, and its ceiling is 40");
    let swept = Sweep::new([40, 41], |&most| insurer(most));
    assert_failed(Runner::new().run(&[swept]), "claims has 41 rows, and its ceiling is 40");
    let divided = FnModel::new(|stream| 1.0 / f64::from(stream.below(100)));
    assert_failed(Runner::new().run(&[divided]), "outcome.value is inf in row 0");
    let stale = FnModel::with_scratch(
        || 0.0,
        |_, total| {
            *total += 0.5;
            *total
        },
    );
    assert_failed(Runner::new().threads(1).run(&[stale]), "is 512 in row 0, but 0.5 when");
}

#[test]
fn a_run_stored_in_format_2_still_opens_checks_and_replays() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../fixtures/runs/v2");
    let run = StoredRun::open(folder).unwrap();
    let played = Runner::new().worlds(100).run(&[insurer(5)]).unwrap();
    assert_eq!(run.check().unwrap(), played.digest());
    let stored = run.world("main", WorldId::new(99)).unwrap();
    assert_eq!(Year::from_values(&stored), Some(alone(&insurer(5), 99)));
}
