//! Outcomes with wide cells and a varying table.

use worldfan_core::{
    Layout, LayoutError, Model, Outcome, Recorder, Stream, StreamName, Table, UNWRITTEN, WorldSeed,
};
use worldfan_gates::*;

use crate::{assert_green, assert_red};

const WORLDS: u32 = 200;
const CLAIMS_MAX: usize = 6;

/// Its name is its fault. It leaves the unused room as it finds it, or scribbles on it.
struct Claims(&'static str);

#[derive(Default)]
struct Year {
    count: usize,
    played: i32,
}

impl Model for Claims {
    const NAME: &'static str = "claims";
    const SIMULATION_VERSION: u32 = 1;
    type Context = Year;
    type Event = ();

    fn matchup(&self) -> &str {
        "year"
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        let years = Table::new("years", 1).float("total").integer64("marker");
        Layout::new("book", [years, Table::varying("claims", CLAIMS_MAX).float("size")])
    }

    fn new_context(&self) -> Year {
        Year::default()
    }

    fn reset(&self, year: &mut Year, seed: WorldSeed) {
        year.count = Stream::open(seed, StreamName::MAIN).below(CLAIMS_MAX as u32) as usize;
        year.played += 1;
    }

    fn step<R: Recorder<()> + ?Sized>(&self, _: &mut Year, _: &mut R) {}

    fn is_finished(&self, _: &Year) -> bool {
        true
    }

    fn outcome(&self, year: &Year, values: &mut [i32]) {
        let (head, rows) = values.split_at_mut(5);
        if self.0 == "not finite" { f64::NAN } else { 0.25 }.write(head);
        head[2] = UNWRITTEN;
        if self.0 != "half a cell" {
            head[3] = UNWRITTEN;
        }
        if self.0 != "no count" {
            head[4] = if self.0 == "too many" { CLAIMS_MAX + 1 } else { year.count } as i32;
        }
        if self.0 == "scribbles" {
            rows.fill(year.played);
        }
        let size = if self.0 == "leftovers" { f64::from(year.played) + 0.5 } else { 1.5 };
        let written = year.count.min(if self.0 == "no last row" { 4 } else { CLAIMS_MAX });
        rows.chunks_mut(2).take(written).for_each(|row| size.write(row));
    }
}

fn pinned(model: &Claims, cell: (&str, &str)) -> Verdict {
    let mut digests = Digests::new();
    let added = digests.add_worlds("years", model, WORLDS.into(), cell);
    added.map(|()| Verdict::Passed(digests.to_string())).into()
}

#[test]
fn unused_room_and_the_unwritten_marker_are_no_faults() {
    for model in [Claims("none"), Claims("scribbles")] {
        assert_green(&allocation_per_world(&model, WORLDS));
        for gate in [context_reuse, blocks_match_steps, threads_agree] {
            assert_green(&gate(&model, WORLDS.into()));
        }
        let verdict = pinned(&model, ("years", "total"));
        assert!(verdict.evidence().ends_with(" 50.0 total in 200 worlds\n"), "{verdict:?}");
        assert_eq!(verdict, pinned(&Claims("none"), ("years", "total")));
    }
}

#[test]
fn a_varying_table_is_pinned_beside_its_number_of_rows() {
    let model = Claims("none");
    let seed = worldfan_core::RunSeed::new(0).matchup(model.matchup_id());
    let counts = worldfan_core::WorldRange::first(WORLDS.into())
        .iter()
        .map(|world| Stream::open(seed.world(world), StreamName::MAIN).below(CLAIMS_MAX as u32));
    let verdict = pinned(&model, ("claims", "size"));
    let note = format!(" {} rows of claims in 200 worlds\n", counts.sum::<u32>());
    assert!(verdict.evidence().ends_with(&note), "{verdict:?}");
    assert_red(&pinned(&model, ("claims", "cost")), "no value of claims.cost");
}

#[test]
fn a_fault_is_named_by_its_cell() {
    for (fault, evidence) in [
        ("half a cell", "does not set years.marker of row 0"),
        ("no count", "does not set the count of claims"),
        ("no last row", "does not set claims.size of row 4"),
        ("leftovers", "claims.size of row 0 is 1.5 in a new context and 20"),
        ("not finite", "years.total is NaN"),
        ("too many", "claims"),
    ] {
        assert_red(&context_reuse(&Claims(fault), WORLDS.into()), evidence);
        assert_red(&pinned(&Claims(fault), ("years", "total")), "cannot be pinned: ");
    }
    assert_red(&blocks_match_steps(&Claims("too many"), WORLDS.into()), "in world 0, ");
}
