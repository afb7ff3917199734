//! A small tick game with faults to choose from.

use std::hint::black_box;
use std::sync::atomic::{AtomicI32, Ordering};

use worldfan_core::{Layout, LayoutError, Model, Recorder, Stream, StreamName, Table, WorldSeed};
use worldfan_gates::Digests;
use worldfan_replay::{Input, Settings, SettingsError, StateVisitor, TickModel};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fault {
    None,
    /// Counted from 1.
    AllocatesInTick(u32),
    AllocatesIn(&'static str),
    AllocatesInWorld(u64),
    AllocatesOnInput(Input),
    AllocatesBetweenTicks,
    ReadsAGlobal,
    SnapshotForgetsTheStream,
    StepSkipsTheInput,
    MovesAProp,
}

pub(crate) struct Walk<const VERSION: u32 = 1>(pub(crate) Fault);

#[derive(Clone, Default)]
pub(crate) struct Walker {
    stream: Stream,
    world: u64,
    tick: u32,
    pub(crate) x: i32,
}

impl<const VERSION: u32> Walk<VERSION> {
    pub(crate) fn digests(&self) -> Digests {
        let mut digests = Digests::new();
        digests.add_worlds("sweep", self, 3, ("walks", "x")).unwrap();
        digests.add_ticks("stroll", self).unwrap();
        digests
    }

    fn allocate_if(&self, fault: Fault) {
        if self.0 == fault {
            black_box(vec![0_u8; 48]);
        }
    }
}

impl<const VERSION: u32> Model for Walk<VERSION> {
    const NAME: &'static str = "walk";
    const SIMULATION_VERSION: u32 = VERSION;
    type Context = Walker;
    type Event = ();

    fn matchup(&self) -> &str {
        "walk"
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        Layout::new("walk", [Table::new("walks", 1).integer("x")])
    }

    fn new_context(&self) -> Walker {
        Walker::default()
    }

    fn reset(&self, walker: &mut Walker, seed: WorldSeed) {
        self.allocate_if(Fault::AllocatesIn("reset"));
        let (stream, world) = (Stream::open(seed, StreamName::MAIN), seed.world().get());
        *walker = Walker { stream, world, tick: 0, x: 0 };
    }

    fn step<R: Recorder<()> + ?Sized>(&self, walker: &mut Walker, _: &mut R) {
        self.allocate_if(Fault::AllocatesIn("step"));
        self.tick(walker, (self.0 != Fault::StepSkipsTheInput).into());
    }

    fn is_finished(&self, walker: &Walker) -> bool {
        self.allocate_if(Fault::AllocatesIn("is_finished"));
        walker.tick == 25
    }

    fn outcome(&self, walker: &Walker, values: &mut [i32]) {
        self.allocate_if(Fault::AllocatesIn("outcome"));
        values[0] = walker.x;
    }
}

impl<const VERSION: u32> TickModel for Walk<VERSION> {
    const TICKS_PER_SECOND: u32 = 10;

    fn settings(&self) -> Settings {
        Settings::new()
    }

    fn from_settings(_: &Settings) -> Result<Self, SettingsError> {
        Ok(Self(Fault::None))
    }

    fn scripted_input(&self, _: &Walker) -> Input {
        self.allocate_if(Fault::AllocatesIn("scripted_input"));
        1
    }

    fn between_ticks(&self, _: &mut Walker) {
        if self.0 == Fault::AllocatesBetweenTicks {
            black_box(vec![0_u8; 4]);
        }
    }

    fn tick(&self, walker: &mut Walker, input: Input) {
        static CALLS: AtomicI32 = AtomicI32::new(0);
        self.allocate_if(Fault::AllocatesInTick(walker.tick + 1));
        self.allocate_if(Fault::AllocatesInWorld(walker.world));
        self.allocate_if(Fault::AllocatesOnInput(input));
        if self.0 == Fault::ReadsAGlobal {
            walker.x += CALLS.fetch_add(1, Ordering::Relaxed);
        }
        walker.x += (walker.stream.below(1000) + input % 8) as i32;
        walker.tick += 1;
    }

    fn copy_state(&self, source: &Walker, target: &mut Walker) {
        self.allocate_if(Fault::AllocatesIn("copy_state"));
        (target.tick, target.x) = (source.tick, source.x);
        if self.0 != Fault::SnapshotForgetsTheStream {
            target.stream = source.stream.clone();
        }
    }

    fn visit_state<V: StateVisitor>(&self, walker: &Walker, visitor: &mut V) {
        self.allocate_if(Fault::AllocatesIn("visit_state"));
        visitor.entity("walker", 0);
        visitor.field("tick", walker.tick.into());
        visitor.field("x", walker.x.into());
        visitor.stream("stream", &walker.stream);
        visitor.entity("props", 7);
        // Back in its place by the end, so a digest of the last state alone would miss it.
        visitor.field("x", (self.0 == Fault::MovesAProp && walker.tick == 10).into());
    }
}
