//! Moths drift in a wind that changes every 15 ticks. The fixtures record this game.

use worldfan_core::*;
use worldfan_replay::{Input, Settings, SettingsError, StateVisitor, TickModel};

/// What is wrong with a build. It is no setting, so a replay knows nothing of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fault {
    None,
    /// Moves moth 7 by one at this tick.
    Nudge(u32),
    /// Loses moth 7 at this tick.
    Lose(u32),
    /// Swaps the two oldest moths at this tick.
    Swap(u32),
    /// Flips a bit of the second lamp at this tick.
    Lamp(u32),
    /// Draws once too often at this tick.
    Draw(u32),
    EndAt(u32),
    /// Leaves the wind out of snapshots.
    ForgetWind,
    /// Leaves the wind out of snapshots and out of the visit.
    HideWind,
    /// Lets a count that no snapshot holds leak into the lamp.
    Leak,
    /// Adds a count that no snapshot or visit holds to the outcome.
    CountsUnseen,
    ShowsNothing,
    BusyBetweenTicks,
    StepIgnoresScript,
}

pub(crate) struct Toy<const VERSION: u32 = 1> {
    pub(crate) ticks: u32,
    pub(crate) fault: Fault,
}

#[derive(Clone, Copy)]
pub(crate) struct Moth {
    pub(crate) id: u64,
    pub(crate) x: i64,
    pub(crate) speed: i64,
}

#[derive(Default)]
pub(crate) struct Night {
    pub(crate) stream: Stream,
    pub(crate) tick: u32,
    pub(crate) wind: i64,
    pub(crate) lamps: [i64; 2],
    pub(crate) moths: Vec<Moth>,
    pub(crate) scratch: i64,
}

pub(crate) const SOUND: Toy = faulty(Fault::None);

pub(crate) const fn faulty(fault: Fault) -> Toy {
    Toy { ticks: 45, fault }
}

pub(crate) fn seed(world: u64) -> WorldSeed {
    RunSeed::new(3).matchup(SOUND.matchup_id()).world(WorldId::new(world))
}

impl<const VERSION: u32> Model for Toy<VERSION> {
    const NAME: &'static str = "moths";
    const SIMULATION_VERSION: u32 = VERSION;
    type Context = Night;
    type Event = ();

    fn matchup(&self) -> &str {
        "night"
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        Layout::new("night", [Table::new("nights", 1).integer("moths")])
    }

    fn new_context(&self) -> Night {
        Night::default()
    }

    fn reset(&self, night: &mut Night, seed: WorldSeed) {
        night.stream = Stream::open(seed, StreamName::MAIN);
        (night.tick, night.wind, night.lamps) = (0, 0, [i64::MIN, i64::MAX]);
        night.moths.clear();
    }

    fn step<R: Recorder<()> + ?Sized>(&self, night: &mut Night, _: &mut R) {
        self.between_ticks(night);
        let is_scripted = self.fault != Fault::StepIgnoresScript;
        self.tick(night, if is_scripted { self.scripted_input(night) } else { 0 });
    }

    fn is_finished(&self, night: &Night) -> bool {
        night.tick == if let Fault::EndAt(tick) = self.fault { tick } else { self.ticks }
    }

    fn outcome(&self, night: &Night, values: &mut [i32]) {
        values[0] = night.moths.len() as i32 + night.scratch as i32;
    }
}

impl<const VERSION: u32> TickModel for Toy<VERSION> {
    const TICKS_PER_SECOND: u32 = 10;

    fn settings(&self) -> Settings {
        Settings::new().with("ticks", self.ticks)
    }

    fn from_settings(settings: &Settings) -> Result<Self, SettingsError> {
        Ok(Self { ticks: settings.parse::<u16>("ticks")?.into(), fault: Fault::None })
    }

    fn scripted_input(&self, night: &Night) -> Input {
        night.tick / 8
    }

    fn tick(&self, night: &mut Night, input: Input) {
        night.tick += 1;
        if night.tick.is_multiple_of(15) {
            night.wind = night.stream.between(1, 90).into();
        }
        night.lamps[0] = night.lamps[0].wrapping_sub(input.into());
        night.moths.iter_mut().for_each(|moth| moth.x += moth.speed + night.wind);
        let tick = u64::from(night.tick);
        night.moths.retain(|moth| tick < moth.id + if moth.id % 3 == 0 { 5 } else { 30 });
        night.moths.push(Moth { id: tick, x: 0, speed: night.stream.between(-500, 500).into() });
        self.misbehave(night);
    }

    fn between_ticks(&self, night: &mut Night) {
        night.moths.reserve(1);
        night.wind += i64::from(self.fault == Fault::BusyBetweenTicks && night.tick == 4);
    }

    fn copy_state(&self, source: &Night, target: &mut Night) {
        target.stream = source.stream.clone();
        (target.tick, target.lamps) = (source.tick, source.lamps);
        target.moths.clone_from(&source.moths);
        if !matches!(self.fault, Fault::ForgetWind | Fault::HideWind) {
            target.wind = source.wind;
        }
    }

    fn visit_state<V: StateVisitor>(&self, night: &Night, visitor: &mut V) {
        visitor.entity("night", 0);
        if self.fault == Fault::ShowsNothing {
            return;
        }
        visitor.field("tick", night.tick.into());
        visitor.stream("stream", &night.stream);
        if self.fault != Fault::HideWind {
            visitor.field("wind", night.wind);
        }
        night.lamps.iter().for_each(|&lamp| visitor.field("lamps", lamp));
        for moth in &night.moths {
            visitor.entity("moths", moth.id);
            visitor.field("x", moth.x);
            visitor.field("speed", moth.speed);
        }
    }
}

impl<const VERSION: u32> Toy<VERSION> {
    fn misbehave(&self, night: &mut Night) {
        match self.fault {
            Fault::Nudge(tick) if tick == night.tick => {
                night.moths.iter_mut().find(|moth| moth.id == 7).unwrap().x += 1;
            }
            Fault::Lose(tick) if tick == night.tick => night.moths.retain(|moth| moth.id != 7),
            Fault::Swap(tick) if tick == night.tick => night.moths.swap(0, 1),
            Fault::Lamp(tick) if tick == night.tick => night.lamps[1] ^= 1,
            Fault::Draw(tick) if tick == night.tick => drop(night.stream.bits()),
            Fault::CountsUnseen => night.scratch += 1,
            Fault::Leak => {
                night.scratch += 1;
                night.lamps[1] = night.scratch;
            }
            _ => {}
        }
    }
}
