//! What recording costs: none, through `dyn Recorder`, and through a generic recorder.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use worldfan_core::*;

/// About as many steps as a football game has plays.
const STEPS: u16 = 155;

/// A walk whose step is one draw, so that the recorder's cost is not hidden behind the model's.
struct Walk;

#[derive(Default)]
struct Walker {
    stream: Stream,
    step: u16,
    position: i32,
}

#[derive(Clone, Copy)]
#[expect(dead_code, reason = "rows are only written")]
struct Row {
    step: u16,
    from: i32,
    gain: i32,
    to: i32,
}

impl Model for Walk {
    const NAME: &'static str = "walk";
    const SIMULATION_VERSION: u32 = 1;
    type Context = Walker;
    type Event = Row;

    fn matchup(&self) -> &str {
        "walk"
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        Layout::new("walk", [Table::new("ends", 1).integer("position")])
    }

    fn new_context(&self) -> Walker {
        Walker::default()
    }

    fn reset(&self, walker: &mut Walker, seed: WorldSeed) {
        *walker = Walker { stream: Stream::open(seed, StreamName::MAIN), step: 0, position: 0 };
    }

    fn step<R: Recorder<Row> + ?Sized>(&self, walker: &mut Walker, recorder: &mut R) {
        let (from, gain) = (walker.position, walker.stream.between(-5, 15));
        walker.position += gain;
        walker.step += 1;
        recorder.record(Row { step: walker.step, from, gain, to: walker.position });
    }

    fn is_finished(&self, walker: &Walker) -> bool {
        walker.step == STEPS
    }

    fn outcome(&self, walker: &Walker, values: &mut [i32]) {
        values[0] = walker.position;
    }
}

fn bench(
    criterion: &mut Criterion,
    name: &str,
    rows_expected: u16,
    play_world: impl Fn(&mut Walker, WorldSeed, &mut RowBuffer<Row>),
) {
    let seed = RunSeed::new(0).matchup(Walk.matchup_id());
    let (mut walker, mut rows) = (Walk.new_context(), RowBuffer::with_capacity(STEPS.into()));
    let mut world = 0;
    let mut group = criterion.benchmark_group("recording");
    group.throughput(Throughput::Elements(STEPS.into())).bench_function(name, |bencher| {
        bencher.iter(|| {
            world += 1;
            rows.clear();
            play_world(&mut walker, seed.world(WorldId::new(world)), &mut rows);
            black_box((walker.position, rows.rows()));
        });
        assert_eq!((rows.rows().len(), rows.dropped()), (rows_expected.into(), 0));
    });
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    bench(&mut criterion, "none", 0, |walker, seed, _| play(&Walk, walker, seed, &mut NoRecorder));
    bench(&mut criterion, "generic", STEPS, |walker, seed, rows| play(&Walk, walker, seed, rows));
    bench(&mut criterion, "dyn", STEPS, |walker, seed, rows| {
        // Hiding the whole wide pointer hides its vtable, so the call cannot be devirtualised.
        let recorder: &mut dyn Recorder<Row> = rows;
        play(&Walk, walker, seed, black_box(recorder));
    });
    criterion.final_summary();
}
