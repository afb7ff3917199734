use std::hint::black_box;

use worldfan_core::*;
use worldfan_probe::{Probe, ProbeError, Sentinel};

/// The last world that a default sentinel plays.
const LAST_WORLD: u64 = 507;
const STEPS: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    Reset,
    Step,
    Outcome,
    Block,
    Layout,
    FirstWorld,
}

/// Allocates 24 bytes at its fault, in the last world of run 0 alone.
struct Faulty(Fault);

#[derive(Default)]
struct Count {
    is_last_world: bool,
    steps: u32,
}

impl Faulty {
    fn pass(&self, place: Fault, is_due: bool) {
        if self.0 == place && is_due {
            black_box(vec![1_u8; 24]);
        }
    }
}

impl Model for Faulty {
    const NAME: &'static str = "faulty";
    const SIMULATION_VERSION: u32 = 1;
    type Context = Count;
    type Event = u32;

    fn matchup(&self) -> &str {
        "only"
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        let rows = usize::from(self.0 != Fault::Layout);
        Layout::new("matchup", [Table::new("counts", rows).integer("steps")])
    }

    fn new_context(&self) -> Count {
        Count::default()
    }

    fn reset(&self, count: &mut Count, seed: WorldSeed) {
        let is_last_world = seed.world().get() == LAST_WORLD && seed.run().get() == 0;
        *count = Count { is_last_world, steps: 0 };
        self.pass(Fault::Reset, is_last_world);
        self.pass(Fault::FirstWorld, seed.world().get() == 0);
    }

    fn step<R: Recorder<u32> + ?Sized>(&self, count: &mut Count, recorder: &mut R) {
        count.steps += 1;
        recorder.record(count.steps);
        self.pass(Fault::Step, count.is_last_world && count.steps == STEPS);
    }

    fn is_finished(&self, count: &Count) -> bool {
        count.steps == STEPS
    }

    fn outcome(&self, count: &Count, values: &mut [i32]) {
        values[0] = count.steps as i32;
        self.pass(Fault::Outcome, count.is_last_world);
    }

    fn play_block(
        &self,
        _: &mut Count,
        _: MatchupSeed,
        worlds: WorldRange,
        _: &mut [i32],
        finished: &mut dyn FnMut(WorldId, &[i32]),
    ) {
        self.pass(Fault::Block, worlds.contains(WorldId::new(LAST_WORLD)));
        worlds.iter().for_each(|world| finished(world, &[STEPS as i32]));
    }
}

/// The second line gives the callers, which differ from one entry point to another.
fn first_line(result: Result<(), ProbeError>) -> String {
    result.unwrap_err().to_string().lines().next().unwrap().into()
}

#[test]
fn a_clean_model_passes_with_and_without_recording() {
    let model = Faulty(Fault::None);
    assert_eq!(Sentinel::new().check_model(&model), Ok(()));
    let mut rows = RowBuffer::with_capacity(3000);
    let recorder: &mut dyn Recorder<u32> = &mut rows;
    assert_eq!(Sentinel::new().check_model_recording(&model, recorder), Ok(()));
    assert_eq!(rows.rows().len() as u64 + rows.dropped(), (LAST_WORLD + 1) * u64::from(STEPS));
}

#[test]
fn one_late_allocation_anywhere_on_the_path_goes_red() {
    for fault in [Fault::Reset, Fault::Step, Fault::Outcome] {
        let (model, mut rows) = (Faulty(fault), RowBuffer::with_capacity(10));
        let result = Sentinel::new().check_model(&model);
        let Err(ProbeError::Allocated { first_round, first, total, .. }) = result else {
            panic!("{fault:?} gave {result:?}");
        };
        assert_eq!((first_round, first.bytes(), first.count(), total), (LAST_WORLD, 24, 1, first));
        assert_eq!(
            first_line(Sentinel::new().check_model_recording(&model, &mut rows)),
            first_line(result)
        );
        assert_eq!(Sentinel::new().seed(RunSeed::new(1)).check_model(&model), Ok(()));
    }
}

#[test]
fn the_first_world_counts_unless_a_warm_up_is_asked_for() {
    let model = Faulty(Fault::FirstWorld);
    let result = Sentinel::new().check_model(&model);
    assert!(matches!(result, Err(ProbeError::Allocated { first_round: 0, .. })), "{result:?}");
    assert_eq!(
        first_line(Sentinel::new().check_model_recording(&model, &mut NoRecorder)),
        first_line(result)
    );
    assert_eq!(Sentinel::new().warm_up_rounds(1).check_model(&model), Ok(()));
}

#[test]
fn an_allocating_play_block_goes_red() {
    let error = Sentinel::new().check_model(&Faulty(Fault::Block)).unwrap_err();
    let expected = "play_block allocated over worlds 0..508 (24 bytes in 1 allocation)";
    assert_eq!(error.to_string().lines().next(), Some(expected));
}

#[test]
fn a_growing_recorder_goes_red() {
    struct Growing(Vec<u32>);
    impl Recorder<u32> for Growing {
        fn record(&mut self, row: u32) {
            self.0.push(row);
        }
    }
    let result = Sentinel::new().check_model_recording(&Faulty(Fault::None), &mut Growing(vec![]));
    assert!(matches!(result, Err(ProbeError::Allocated { .. })), "{result:?}");
}

#[test]
fn a_model_that_cannot_be_measured_does_not_pass() {
    let no_layout = Sentinel::new().check_model(&Faulty(Fault::Layout));
    assert_eq!(no_layout, Err(ProbeError::Layout(LayoutError::Empty)));
    let no_rounds = Sentinel::new().rounds(0).check_model(&Faulty(Fault::None));
    assert_eq!(no_rounds, Err(ProbeError::NoRounds));
}

#[test]
fn the_probe_shows_which_game_allocated() {
    let worlds = WorldRange::new(WorldId::new(LAST_WORLD - 2), WorldId::new(LAST_WORLD + 2));
    for fault in [Fault::Reset, Fault::Step, Fault::Outcome] {
        let samples = Probe::games(&Faulty(fault), RunSeed::new(0), worlds).unwrap();
        let bytes = samples.as_slice().iter().map(|sample| sample.allocations().bytes());
        assert!(bytes.eq([0, 0, 24, 0]), "{fault:?}");
    }
}
