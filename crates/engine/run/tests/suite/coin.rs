//! A model of one rare event, which breaks its contract on demand.

use std::sync::atomic::{AtomicU64, Ordering};

use worldfan_core::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flaw {
    /// `reset` keeps the count of worlds, which shows once it passes this.
    KeepsCount(i32),
    /// `reset` keeps the event, for ever.
    KeepsHit,
    /// The event shows in the next world too, and in no other.
    EchoesHit,
    WritesOnlyHits,
    WritesOnlyMisses,
    SkipsWorld(u64),
    AddsToCell,
}

pub(crate) struct Coin {
    pub(crate) name: &'static str,
    pub(crate) hits_in_10_000: u32,
    /// The length of its context's list, which is an outcome.
    pub(crate) size: usize,
    pub(crate) flaw: Option<Flaw>,
    pub(crate) resets: AtomicU64,
}

#[derive(Default)]
pub(crate) struct Toss {
    list: Vec<u8>,
    world: u64,
    count: i32,
    is_hit: bool,
    was_hit: bool,
}

impl Coin {
    pub(crate) fn new(hits_in_10_000: u32) -> Self {
        Self { name: "a", hits_in_10_000, size: 1, flaw: None, resets: 0.into() }
    }
}

impl Model for Coin {
    const NAME: &'static str = "coin";
    const SIMULATION_VERSION: u32 = 1;
    type Context = Toss;
    type Event = ();

    fn matchup(&self) -> &str {
        self.name
    }
    fn layout(&self) -> Result<Layout, LayoutError> {
        Layout::new("id", [Table::new("tosses", 1).integer("size").integer("odd").boolean("hit")])
    }
    fn new_context(&self) -> Toss {
        Toss { list: vec![0; self.size], ..Toss::default() }
    }
    fn reset(&self, toss: &mut Toss, seed: WorldSeed) {
        self.resets.fetch_add(1, Ordering::Relaxed);
        (toss.world, toss.count) = (seed.world().get(), toss.count + 1);
        toss.was_hit = toss.is_hit || toss.was_hit && self.flaw == Some(Flaw::KeepsHit);
        toss.is_hit = Stream::open(seed, StreamName::MAIN).below(10_000) < self.hits_in_10_000;
    }
    fn step<R: Recorder<()> + ?Sized>(&self, _: &mut Toss, _: &mut R) {}
    fn is_finished(&self, _: &Toss) -> bool {
        true
    }
    fn outcome(&self, toss: &Toss, values: &mut [i32]) {
        values[0] = toss.list.len() as i32;
        // A sound outcome may hold the very number that marks a cell as unwritten.
        values[1] = if toss.world == 7 { UNWRITTEN } else { 0 };
        values[2] = match self.flaw {
            Some(Flaw::KeepsCount(count)) => toss.count > count,
            Some(Flaw::KeepsHit | Flaw::EchoesHit) => toss.is_hit || toss.was_hit,
            Some(Flaw::WritesOnlyHits) if !toss.is_hit => return,
            Some(Flaw::WritesOnlyMisses) if toss.is_hit => return,
            Some(Flaw::SkipsWorld(world)) if world == toss.world => return,
            Some(Flaw::AddsToCell) => return values[2] = i32::from(values[2] > 0),
            _ => toss.is_hit,
        }
        .into();
    }
}
