//! A small model with labels, booleans, a varying number of rows, and faults on demand.

use std::sync::atomic::{AtomicU64, Ordering};

use worldfan_core::{
    Layout, LayoutError, MatchupSeed, Model, NoRecorder, Recorder, Stream, StreamName, Table,
    WorldId, WorldRange, WorldSeed, play,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fault {
    PanicIn(u64),
    PanicInContext,
    NotBooleanIn(u64),
    Skips(u64),
    Repeats(u64),
    OtherColumn,
    BadName,
}

pub(crate) struct Toy {
    name: String,
    rows: usize,
    fault: Option<Fault>,
    pub(crate) worlds_played: AtomicU64,
}

#[derive(Default)]
pub(crate) struct Context {
    stream: Stream,
    world: u64,
    steps: i32,
}

impl Toy {
    pub(crate) fn new(name: &str, rows: usize) -> Self {
        Self { name: name.into(), rows, fault: None, worlds_played: 0.into() }
    }

    pub(crate) fn faulty(name: &str, fault: Fault) -> Self {
        Self { fault: Some(fault), ..Self::new(name, 2) }
    }

    pub(crate) fn slate() -> [Self; 3] {
        [Self::new("b", 5), Self::new("c", 1), Self::new("a", 3)]
    }
}

impl Model for Toy {
    const NAME: &'static str = "toy";
    const SIMULATION_VERSION: u32 = 3;
    type Context = Context;
    type Event = ();

    fn matchup(&self) -> &str {
        &self.name
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        let column = match self.fault {
            Some(Fault::OtherColumn) => "goals",
            Some(Fault::BadName) => "../points",
            _ => "points",
        };
        let names = (0..self.rows).map(|row| format!("player {row}"));
        let players = Table::new("players", self.rows).label("player", names);
        let games = Table::new("games", 1).integer_with_histogram("steps", 0..=20);
        Layout::new("game_id", [games, players.integer(column).boolean("starred")])
    }

    fn new_context(&self) -> Context {
        assert!(self.fault != Some(Fault::PanicInContext), "no context today");
        Context::default()
    }

    fn reset(&self, context: &mut Context, seed: WorldSeed) {
        let stream = Stream::open(seed, StreamName::MAIN);
        *context = Context { stream, world: seed.world().get(), steps: 0 };
    }

    fn step<R: Recorder<()> + ?Sized>(&self, context: &mut Context, _: &mut R) {
        assert!(self.fault != Some(Fault::PanicIn(context.world)), "the ball burst");
        context.steps += 1;
        context.stream.bits();
    }

    fn is_finished(&self, context: &Context) -> bool {
        context.steps > 0 && context.stream.clone().below(3) == 0
    }

    fn outcome(&self, context: &Context, values: &mut [i32]) {
        let mut stream = context.stream.clone();
        values[0] = context.steps;
        for row in values[1..].chunks_mut(2) {
            row.copy_from_slice(&[stream.between(-5, 40), stream.between(0, 1)]);
        }
        if self.fault == Some(Fault::NotBooleanIn(context.world)) {
            values[4] = 2;
        }
    }

    /// Last world first, since the runner must not count on the order.
    fn play_block(
        &self,
        context: &mut Context,
        seed: MatchupSeed,
        worlds: WorldRange,
        values: &mut [i32],
        finished: &mut dyn FnMut(WorldId, &[i32]),
    ) {
        self.worlds_played.fetch_add(worlds.len(), Ordering::Relaxed);
        for world in worlds.iter().rev() {
            play(self, context, seed.world(world), &mut NoRecorder);
            self.outcome(context, values);
            let reports = match self.fault {
                Some(Fault::Skips(faulty)) if faulty == world.get() => 0,
                Some(Fault::Repeats(faulty)) if faulty == world.get() => 2,
                _ => 1,
            };
            (0..reports).for_each(|_| finished(world, values));
        }
    }
}

/// One world's outcome, with no runner involved.
pub(crate) fn alone(model: &impl Model, seed: u64, world: u64) -> Vec<i32> {
    let seed = worldfan_core::RunSeed::new(seed).matchup(model.matchup_id());
    let mut context = model.new_context();
    let mut values = vec![0; model.layout().unwrap().value_count()];
    play(model, &mut context, seed.world(WorldId::new(world)), &mut NoRecorder);
    model.outcome(&context, &mut values);
    values
}
