//! One trait serves a whole game, a tick loop, a start from a given state and a block.

use worldfan_core::*;

use crate::seed;

const WIND: StreamName = StreamName::new("wind");
const FINISH: i32 = 100;

/// A runner's place and the clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct State {
    tick: i32,
    metres: i32,
}

#[derive(Default)]
struct Race {
    start: State,
    gusts_per_tick: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Track {
    state: State,
    wind: i32,
    strides: Stream,
    gusts: Stream,
}

impl Model for Race {
    const NAME: &'static str = "race";
    const SIMULATION_VERSION: u32 = 1;
    type Context = Track;
    type Event = State;

    fn matchup(&self) -> &str {
        "heat"
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        Layout::new("heat", [Table::new("ends", 1).integer("tick").integer("metres")])
    }

    fn new_context(&self) -> Track {
        Track::default()
    }

    fn reset(&self, track: &mut Track, seed: WorldSeed) {
        let (strides, gusts) = (Stream::open(seed, StreamName::MAIN), Stream::open(seed, WIND));
        *track = Track { state: self.start, wind: 0, strides, gusts };
    }

    fn step<R: Recorder<State> + ?Sized>(&self, track: &mut Track, recorder: &mut R) {
        (0..self.gusts_per_tick).for_each(|_| track.wind += track.gusts.bell());
        track.state.tick += 1;
        track.state.metres += track.strides.between(1, 9);
        recorder.record(track.state);
    }

    fn is_finished(&self, track: &Track) -> bool {
        track.state.metres >= FINISH
    }

    fn outcome(&self, track: &Track, values: &mut [i32]) {
        values.copy_from_slice(&[track.state.tick, track.state.metres]);
    }
}

fn played(race: &Race, seed: WorldSeed) -> (Track, Vec<State>) {
    let (mut track, mut rows) = (race.new_context(), RowBuffer::with_capacity(FINISH as usize));
    play(race, &mut track, seed, &mut rows);
    (track, rows.rows().to_vec())
}

#[test]
fn no_kind_of_recorder_changes_the_result() {
    let (race, seed) = (Race::default(), seed(0, 0, 7));
    let (expected, expected_rows) = played(&race, seed);
    let (mut track, mut rows) = (race.new_context(), RowBuffer::with_capacity(100));
    play(&race, &mut track, seed, &mut NoRecorder);
    assert_eq!(track, expected);
    play(&race, &mut track, seed, &mut rows as &mut dyn Recorder<State>);
    assert_eq!((track, rows.rows()), (expected, &expected_rows[..]));
}

#[test]
fn a_full_buffer_keeps_the_oldest_rows_and_counts_the_rest() {
    let (race, seed) = (Race::default(), seed(0, 0, 7));
    let (expected, all) = played(&race, seed);
    for capacity in [0, 1, all.len() - 1, all.len()] {
        let (mut track, mut rows) = (race.new_context(), RowBuffer::with_capacity(capacity));
        let memory = rows.rows().as_ptr();
        for _ in 0..2 {
            rows.clear();
            play(&race, &mut track, seed, &mut rows);
            assert_eq!(rows.rows(), &all[..capacity]);
            assert_eq!(rows.dropped() as usize, all.len() - capacity);
            assert_eq!((&track, rows.rows().as_ptr()), (&expected, memory));
        }
    }
}

#[test]
fn a_tick_loop_and_a_snapshot_of_any_tick_end_as_play_does() {
    let (race, seed) = (Race::default(), seed(0, 0, 7));
    let (expected, rows) = played(&race, seed);
    let mut track = race.new_context();
    race.reset(&mut track, seed);
    for row in rows {
        let mut snapshot = track.clone();
        while !race.is_finished(&snapshot) {
            race.step(&mut snapshot, &mut NoRecorder);
        }
        assert_eq!(snapshot, expected);
        race.step(&mut track, &mut NoRecorder);
        assert_eq!(track.state, row);
    }
    assert_eq!(track, expected);
}

#[test]
fn a_world_starts_from_a_given_state_even_a_finished_one() {
    let from = |metres| Race { start: State { tick: 500, metres }, ..Race::default() };
    let (track, rows) = played(&from(FINISH - 1), seed(0, 0, 7));
    assert_eq!((track.state.tick, rows.len()), (501, 1));
    let (track, rows) = played(&from(FINISH), seed(0, 0, 7));
    assert_eq!((track.state, rows.len()), (from(FINISH).start, 0));
}

#[test]
fn extra_draws_in_one_stream_leave_the_other_alone() {
    let with_gusts =
        |gusts_per_tick| played(&Race { gusts_per_tick, ..Race::default() }, seed(0, 0, 7));
    let ((calm, calm_rows), (stormy, stormy_rows)) = (with_gusts(1), with_gusts(5));
    assert_ne!(calm.wind, stormy.wind);
    assert_eq!(calm_rows, stormy_rows);
}

#[test]
fn a_block_in_one_used_context_equals_each_world_in_a_new_one() {
    let race = Race::default();
    let matchup = RunSeed::new(3).matchup(race.matchup_id());
    let (mut track, _) = played(&Race { gusts_per_tick: 2, ..Race::default() }, seed(9, 9, 9));
    let (worlds, mut outcomes) = (WorldRange::new(WorldId::new(1000), WorldId::new(1100)), vec![]);
    race.play_block(&mut track, matchup, worlds, &mut [-1; 2], &mut |world, values| {
        outcomes.push((world, values.to_vec()));
    });
    let alone = worlds.iter().map(|world| {
        let State { tick, metres } = played(&race, matchup.world(world)).0.state;
        (world, vec![tick, metres])
    });
    assert_eq!(outcomes, alone.collect::<Vec<_>>());
    assert!(outcomes.iter().any(|(_, values)| *values != outcomes[0].1));
}
