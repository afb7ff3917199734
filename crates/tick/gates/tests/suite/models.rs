//! The gates that play a model in this process.

use worldfan_core::{
    Digest, Layout, LayoutError, MatchupSeed, Model, Recorder, Stream, StreamName, Table, WorldId,
    WorldRange, WorldSeed,
};
use worldfan_gates::*;

use crate::walk::{Fault, Walk, Walker};
use crate::{assert_green, assert_red};

fn walk(fault: Fault) -> Walk {
    Walk(fault)
}

fn walked(walker: &Walker) -> Result<(), &'static str> {
    if walker.x > 0 { Ok(()) } else { Err("it stood still") }
}

#[test]
fn a_world_that_allocates_is_red() {
    assert_green(&allocation_per_world(&walk(Fault::None), 5));
    assert_red(&allocation_per_world(&walk(Fault::AllocatesInTick(3)), 5), "round 0");
    assert_red(&allocation_per_world(&walk(Fault::None), 0), "at least one");
}

#[test]
fn one_allocating_tick_is_red_even_the_first_or_last() {
    assert_green(&allocation_per_tick(&walk(Fault::None), walked));
    for tick in [1, 25] {
        let verdict = allocation_per_tick(&walk(Fault::AllocatesInTick(tick)), walked);
        assert_red(&verdict, &format!("48 bytes in 1 of 25 ticks, first in tick {tick}"));
    }
}

#[test]
fn an_allocation_in_any_method_world_or_input_is_red() {
    let red =
        |fault, evidence: &str| assert_red(&allocation_per_tick(&walk(fault), walked), evidence);
    for method in ["reset", "is_finished", "scripted_input", "copy_state", "visit_state", "outcome"]
    {
        red(Fault::AllocatesIn(method), &format!("in world 0, `{method}` allocated"));
    }
    red(Fault::AllocatesIn("step"), "through `step`, round 0");
    for world in [1, 1000] {
        red(Fault::AllocatesInWorld(world), &format!("in world {world}, `tick` allocated"));
    }
    for input in [0, 2, 77, 1 << 17, u32::MAX, 7 << 16, 3 << 16 | 2, 3 << 8, 3 << 24] {
        red(Fault::AllocatesOnInput(input), "with unscripted inputs, `tick` allocated");
        red(Fault::AllocatesOnInput(input), &format!("on input {input}"));
    }
}

#[test]
fn allocation_between_ticks_is_reported_apart() {
    let verdict = allocation_per_tick(&walk(Fault::AllocatesBetweenTicks), walked);
    assert_green(&verdict);
    let held = "0 bytes in 51200 ticks of 1024 worlds, work done; 204800 bytes between ticks";
    assert_eq!(verdict.evidence(), held);
}

#[test]
fn an_idle_game_is_red() {
    let verdict = allocation_per_tick(&walk(Fault::None), |_| Err::<(), _>("no kills"));
    assert_red(&verdict, "did not do its work: no kills");
}

#[test]
fn a_game_that_cannot_be_rewound_is_red() {
    assert_green(&rewind(&walk(Fault::None)));
    for fault in [Fault::SnapshotForgetsTheStream, Fault::ReadsAGlobal, Fault::StepSkipsTheInput] {
        assert_red(&rewind(&walk(fault)), "walker 0");
    }
}

#[test]
fn a_model_that_differs_from_run_to_run_is_red() {
    let stroll = |fault| {
        let mut digests = Digests::new();
        digests.add_ticks("stroll", &walk(fault)).unwrap();
        digests
    };
    let twice = |fault| stroll(fault).compare(&stroll(fault), "the second run");
    assert_green(&twice(Fault::None));
    let sweep = Digests::new().add_worlds("sweep", &walk(Fault::ReadsAGlobal), 3, ("walks", "x"));
    assert!(sweep.unwrap_err().to_string().contains("state that is not in its context"));
    assert_red(&twice(Fault::ReadsAGlobal), "walk stroll/walker is");
    assert_red(&Digests::new().compare(&Digests::new(), "nothing"), "no digests");
}

#[test]
fn a_moved_prop_is_named_by_its_group() {
    let verdict = walk(Fault::None).digests().compare(&walk(Fault::MovesAProp).digests(), "it");
    assert_red(&verdict, "stroll/props");
    assert!(!verdict.evidence().contains("stroll/walker"), "{verdict:?}");
}

#[test]
fn a_case_that_pins_nothing_is_refused() {
    let model = walk(Fault::None);
    let refusal = |case, worlds, column| {
        model.digests().add_worlds(case, &model, worlds, ("walks", column)).unwrap_err().to_string()
    };
    assert!(refusal("new", 0, "x").contains("no value of walks.x"));
    assert!(refusal("new", 1, "y").contains("no value of walks.y"));
    assert!(refusal("sweep", 1, "x").contains("twice"));
    assert!(refusal("two words", 1, "x").contains("one word"));
}

#[test]
fn a_runner_that_depends_on_its_threads_is_red() {
    let expected = Digest::of_bytes(b"worlds");
    let sound = |_| Ok::<_, &str>(expected);
    assert_green(&thread_counts(&[1, 2, 7], expected, sound));
    assert_red(&thread_counts(&[2, 2], expected, sound), "two thread counts");
    let uneven = |threads| Ok::<_, &str>(if threads == 7 { Digest::default() } else { expected });
    assert_red(&thread_counts(&[1, 2, 7], expected, uneven), "7 threads gave");
    assert_red(&thread_counts(&[1, 2], expected, |_| Err("it crashed")), "it crashed");
}

#[test]
fn a_report_is_green_only_with_a_pass_and_no_failure() {
    let mut report = Report::new();
    report.add("unasked", Verdict::NotRun("not asked for".into()));
    assert!(!report.is_green());
    report.add("sound", Verdict::Passed("it held".into()));
    assert_eq!(report.finish(), std::process::ExitCode::SUCCESS);
    report.add("broken", Err::<Verdict, _>("it could not run"));
    assert_eq!(report.finish(), std::process::ExitCode::FAILURE);
}

/// A die, whose blocks go wrong in one of three ways, or in none.
struct Die(u8);

impl Model for Die {
    const NAME: &'static str = "die";
    const SIMULATION_VERSION: u32 = 1;
    type Context = i32;
    type Event = ();

    fn matchup(&self) -> &str {
        "roll"
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        Layout::new("name", [Table::new("rolls", 1).integer("face")])
    }

    fn new_context(&self) -> i32 {
        0
    }

    fn reset(&self, face: &mut i32, seed: WorldSeed) {
        *face = Stream::open(seed, StreamName::MAIN).between(1, 6);
    }

    fn step<R: Recorder<()> + ?Sized>(&self, _: &mut i32, _: &mut R) {}

    fn is_finished(&self, _: &i32) -> bool {
        true
    }

    fn outcome(&self, face: &i32, values: &mut [i32]) {
        values[0] = *face;
    }

    fn play_block(
        &self,
        face: &mut i32,
        seed: MatchupSeed,
        worlds: WorldRange,
        _: &mut [i32],
        finished: &mut dyn FnMut(WorldId, &[i32]),
    ) {
        for world in worlds.iter().collect::<Vec<_>>().into_iter().rev() {
            self.reset(face, seed.world(world));
            match if world.get() == 1500 { self.0 } else { 0 } {
                0 => finished(world, &[*face]),
                1 => finished(world, &[7]),
                2 => (0..2).for_each(|_| finished(world, &[*face])),
                _ => {}
            }
        }
    }
}

#[test]
fn a_case_whose_blocks_repeat_or_drop_a_world_is_refused() {
    for (fault, reported) in [(2, "reported 2001 of 2000"), (3, "reported 1999 of 2000")] {
        let refusal = Digests::new().add_worlds("rolls", &Die(fault), 2000, ("rolls", "face"));
        assert!(refusal.unwrap_err().to_string().contains(reported));
    }
}

#[test]
fn a_block_that_changes_repeats_or_drops_a_world_is_red() {
    let forms = |fault| [("plain".to_string(), Die(0)), ("fast".to_string(), Die(fault))];
    assert_green(&blocks_agree(&forms(0), 2000));
    assert_red(&blocks_agree(&forms(1), 2000), "world 1500 of roll differs by fast");
    for fault in [2, 3] {
        assert_red(
            &blocks_agree(&forms(fault), 2000),
            "fast did not report each of worlds 1024..2000",
        );
    }
    assert_red(&blocks_agree(&forms(0), 0), "nothing to compare");
    assert_red(&blocks_agree::<Die>(&[], 5), "nothing to compare");
}
