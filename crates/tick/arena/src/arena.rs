//! The game as a model for the engine and for replays.

use worldfan_core::{Layout, LayoutError, Model, Recorder, Table, WorldSeed};
use worldfan_replay::{Input, Settings, SettingsError, State, StateVisitor, TickModel};

use crate::limits::ENEMIES_MAX;
use crate::plan::{Horde, Plan, STRESS_ENEMIES};
use crate::{Counters, Scenario, WorkError, World, script, tick, work};

const CROWD: &str = "crowd";
const HORDE: &str = "horde";
const KILLS_BINNED_MAX: i32 = 4095;

/// The invariants of one game: a [`Scenario`], a crowd or a horde.
#[derive(Clone, Debug)]
pub struct Arena {
    scenario: Option<Scenario>,
    name: String,
    pub(crate) plan: Plan,
}

impl Arena {
    /// The largest [`crowd`](Self::crowd).
    pub const CROWD_MAX: u32 = ENEMIES_MAX;

    /// The largest [`horde`](Self::horde).
    pub const HORDE_MAX: u32 = 20_000;

    /// The visitor groups that describe the ground. All others describe entities and their tally.
    pub const PROP_GROUPS: [&'static str; 2] = ["terrain", "props"];

    /// The game of a named scenario.
    pub fn new(scenario: Scenario) -> Self {
        Self { scenario: Some(scenario), name: scenario.to_string(), plan: Plan::of(scenario) }
    }

    /// A steady crowd for timing: 1,200 ticks of one enemy to two square metres, from the end of
    /// the first tick on. `enemies` is clamped to from 1 to [`CROWD_MAX`](Self::CROWD_MAX).
    ///
    /// Enemies appear at random over a square around a standing player and play by the usual
    /// rules. The oldest are replaced after about two seconds, before they can pile up.
    pub fn crowd(enemies: u32) -> Self {
        let enemies = enemies.clamp(1, Self::CROWD_MAX);
        Self { scenario: None, name: format!("{CROWD}-{enemies}"), plan: Plan::crowd(enemies) }
    }

    /// The `stress` scenario at another size, for timing at its worst: all close in on the player,
    /// so the more they are, the more each overlaps. `enemies` is clamped to from 1 to
    /// [`HORDE_MAX`](Self::HORDE_MAX).
    pub fn horde(enemies: u32) -> Self {
        let enemies = enemies.clamp(1, Self::HORDE_MAX);
        let plan = Plan { horde: Horde::Held { enemies }, ..Plan::of(Scenario::Stress) };
        Self { scenario: None, name: format!("{HORDE}-{enemies}"), plan }
    }

    /// The game that [`TickModel::settings`] described: a `scenario`, and if that is `crowd` or
    /// `horde`, its `enemies`. Anything else is refused.
    pub fn from_settings(settings: &Settings) -> Result<Self, SettingsError> {
        let enemies = |kind: &str, most: u32| match settings.parse("enemies")? {
            enemies if (1..=most).contains(&enemies) => Ok(enemies),
            enemies => {
                let reason = format!("a {kind} has from 1 to {most}, not {enemies}");
                Err(SettingsError::invalid("enemies", reason))
            }
        };
        let arena = match settings.get("scenario") {
            Some(CROWD) => Self::crowd(enemies(CROWD, Self::CROWD_MAX)?),
            Some(HORDE) => Self::horde(enemies(HORDE, Self::HORDE_MAX)?),
            _ => Self::new(settings.parse("scenario")?),
        };
        let known = arena.settings();
        match settings.iter().find(|(name, _)| known.get(name).is_none()) {
            Some((name, _)) => Err(SettingsError::invalid(name, "this game has no such setting")),
            None => Ok(arena),
        }
    }

    /// The arena's scenario; `None` for a crowd or a horde.
    pub fn scenario(&self) -> Option<Scenario> {
        self.scenario
    }

    /// How many ticks each of its worlds lasts.
    pub fn ticks(&self) -> u32 {
        self.plan.ticks
    }

    /// Checks that `world`, played to its end by the scripted player, did what this game is there
    /// to exercise. The [crate docs](crate#scenarios) list what that is.
    pub fn check_work(&self, world: &World) -> Result<(), WorkError> {
        work::check(&self.plan, world)
    }

    fn enemies_max(&self) -> u32 {
        self.plan.ceiling_at(self.plan.ticks)
    }
}

impl Model for Arena {
    const NAME: &'static str = "arena";
    const SIMULATION_VERSION: u32 = 1;
    type Context = World;
    type Event = ();

    fn matchup(&self) -> &str {
        &self.name
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        let table = Table::new("outcomes", 1).boolean("survived");
        let table = Counters::default().named().fold(table, |table, (name, _)| match name {
            // One range for every game, so that scenarios can share a run.
            "survival_ticks" => table.integer_with_histogram(name, 0..=3600),
            "kills" | "first_life_kills" => {
                table.integer_with_histogram(name, 0..=KILLS_BINNED_MAX)
            }
            _ => table.integer(name),
        });
        Layout::new("scenario", [table])
    }

    fn new_context(&self) -> World {
        World::with_capacity(self.enemies_max().max(STRESS_ENEMIES) as usize)
    }

    fn reset(&self, world: &mut World, seed: WorldSeed) {
        world.state.reset(seed, self.plan.prop_percent);
        world.has_auras = self.plan.has_abilities;
    }

    fn step<R: Recorder<()> + ?Sized>(&self, world: &mut World, _: &mut R) {
        self.between_ticks(world);
        let input = self.scripted_input(world);
        self.tick(world, input);
    }

    fn is_finished(&self, world: &World) -> bool {
        world.tick() >= self.plan.ticks
    }

    fn outcome(&self, world: &World, values: &mut [i32]) {
        let counters = world.counters();
        values[0] = (counters.deaths == 0).into();
        for (value, (_, count)) in values[1..].iter_mut().zip(counters.named()) {
            *value = count.cast_signed();
        }
    }
}

impl TickModel for Arena {
    const TICKS_PER_SECOND: u32 = 60;

    fn settings(&self) -> Settings {
        match self.scenario {
            Some(scenario) => Settings::new().with("scenario", scenario),
            None => {
                let kind = if let Horde::Crowd { .. } = self.plan.horde { CROWD } else { HORDE };
                Settings::new().with("scenario", kind).with("enemies", self.enemies_max())
            }
        }
    }

    fn from_settings(settings: &Settings) -> Result<Self, SettingsError> {
        Self::from_settings(settings)
    }

    fn scripted_input(&self, world: &World) -> Input {
        script::controls(&self.plan, &world.state).into()
    }

    /// A finished world is left as it is.
    fn tick(&self, world: &mut World, input: Input) {
        if !self.is_finished(world) {
            tick::tick(&self.plan, &mut world.state, &mut world.workspace, input.into());
        }
    }

    fn between_ticks(&self, world: &mut World) {
        let needed = self.plan.ceiling_at(world.tick() + 1) as usize;
        let capacity = world.enemies().capacity();
        if needed > capacity {
            // Doubling keeps growth rare under a ramp.
            world.grow_to(needed.max(2 * capacity));
        }
    }

    fn copy_state(&self, source: &World, target: &mut World) {
        target.grow_to(source.enemies().capacity());
        target.state.copy_from(&source.state);
        target.has_auras = source.has_auras;
    }

    fn visit_state<V: StateVisitor>(&self, world: &World, visitor: &mut V) {
        world.state.visit("world", 0, visitor);
    }
}
