//! The playings that a tick game is put through: many worlds, with and without its script.

use std::fmt;
use std::iter::repeat_n;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use worldfan_core::{
    Layout, LayoutError, Model, NoRecorder, Recorder, Stream, StreamName, WorldId, WorldSeed,
};
use worldfan_replay::{Input, ReplayError, Settings, SettingsError, StateVisitor, TickModel};

use crate::length::{TICKS_MAX, endless};
use crate::report::message_of;
use crate::seed::seed_of;

const INPUTS: StreamName = StreamName::new("unscripted inputs");
const WORLDS_MAX: u64 = 1024;
/// What a tick costs apart from its state, counted in fields.
const TICK_COST: u64 = 8;

/// One world, and the inputs that replace the script's.
#[derive(Clone)]
pub(crate) struct Trial {
    pub(crate) seed: WorldSeed,
    /// One for each tick, where `None` follows the script. If there are any, the playing stops
    /// after the last, because a game need not end for a player who does nothing useful.
    inputs: Vec<Option<Input>>,
}

/// The length and size of a game's world 0, from which the number of trials follows.
pub(crate) struct Size {
    pub(crate) ticks: usize,
    /// The fields of every tick. Unlike a time, it is the same on every machine.
    cost: u64,
}

impl Size {
    pub(crate) fn of<M: TickModel>(model: &M) -> Result<Self, String> {
        let trial = Trial::scripted(model, 0);
        trial.attempt(|| {
            let (mut context, mut fields, mut ticks) = (trial.on(model).start(), FieldCount(0), 0);
            let period = M::TICKS_PER_SECOND.max(1) as usize;
            while !model.is_finished(&context.game) {
                if ticks % period == 0 {
                    model.visit_state(&context.game, &mut fields);
                }
                trial.on(model).turn(&mut context);
                ticks += 1;
            }
            if ticks == 0 {
                return Err(ReplayError::NoTicks.to_string());
            }
            let fields = fields.0 / ticks.div_ceil(period) as u64;
            Ok(Self { ticks, cost: ticks as u64 * (fields + TICK_COST) })
        })
    }

    /// How many worlds have about `fields` fields in all their ticks, or else `least`.
    pub(crate) fn worlds_within(&self, fields: u64, least: u64) -> u64 {
        (fields / self.cost).clamp(least, WORLDS_MAX)
    }

    /// How many ticks have about `fields` fields, up to twice the length of world 0.
    pub(crate) fn ticks_within(&self, fields: u64) -> usize {
        let ticks = self.ticks as u64;
        (fields * ticks / self.cost).clamp(1, 2 * ticks) as usize
    }
}

pub(crate) struct FieldCount(pub(crate) u64);

impl StateVisitor for FieldCount {
    fn entity(&mut self, _: &'static str, _: u64) {}

    fn field(&mut self, _: &'static str, _: i64) {
        self.0 += 1;
    }
}

impl Trial {
    pub(crate) fn scripted<M: Model>(model: &M, world: u64) -> Self {
        Self { seed: seed_of(model).world(WorldId::new(world)), inputs: Vec::new() }
    }

    /// Taps and holds random inputs. In every fourth world, one is held throughout.
    pub(crate) fn unscripted<M: Model>(model: &M, world: u64, ticks: usize) -> Self {
        let mut trial = Self::scripted(model, world);
        let mut stream = Stream::open(trial.seed, INPUTS);
        while trial.inputs.len() < ticks {
            let held = match stream.below(16) {
                _ if world % 4 == 3 => ticks,
                0 => 1 << stream.below(7),
                _ => 1,
            };
            let follows_script = held < ticks && stream.below(4) == 0;
            let input = Some(any_input(&mut stream)).filter(|_| !follows_script);
            trial.inputs.extend(repeat_n(input, held));
        }
        trial
    }

    /// World 0 with a few random inputs in a row, after which it may rejoin the scripted playing.
    pub(crate) fn detour<M: Model>(model: &M, number: u64, size: &Size) -> Self {
        let mut stream = Stream::open(Self::scripted(model, number).seed, INPUTS);
        let mut inputs = vec![None; 2 * size.ticks];
        let start = size.ticks * stream.below(8) as usize / 8;
        for input in inputs.iter_mut().skip(start).take(1 + stream.below(3) as usize) {
            *input = Some(any_input(&mut stream));
        }
        Self { inputs, ..Self::scripted(model, 0) }
    }

    pub(crate) fn on<'a, M>(&'a self, model: &'a M) -> Playing<'a, M> {
        Playing { model, trial: self, earlier: None }
    }

    /// Runs a check of this trial, and names the trial in its fault. A panic is a fault.
    pub(crate) fn attempt<T>(
        &self,
        check: impl FnOnce() -> Result<T, String>,
    ) -> Result<T, String> {
        let result = catch_unwind(AssertUnwindSafe(check))
            .unwrap_or_else(|panic| Err(format!("it panicked: {}", message_of(&*panic))));
        result.map_err(|fault| format!("in {self}, {fault}"))
    }
}

/// One player has the whole word, or several have a half or a byte each. Projects pin what these
/// inputs play, so a change here moves their digests.
fn any_input(stream: &mut Stream) -> Input {
    let bits = match stream.below(4) {
        0 => 8,
        1 => 16,
        _ => return any_controls(stream),
    };
    let part = |player| match stream.below(3) {
        0 => 0,
        _ => (any_controls(stream) % (1 << bits)) << (player * bits),
    };
    (0..Input::BITS / bits).map(part).sum()
}

/// Games tend to give meaning to small numbers and to single bits.
fn any_controls(stream: &mut Stream) -> Input {
    match stream.below(8) {
        0 | 1 => stream.below(4),
        2 => stream.below(16),
        3 | 4 => stream.below(256),
        5 => 1 << stream.below(Input::BITS),
        6 => stream.bits() as Input,
        _ => Input::MAX,
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let inputs = if self.inputs.is_empty() { "" } else { " with unscripted inputs" };
        write!(formatter, "world {}{inputs}", self.seed.world())
    }
}

/// A game whose script is a trial's inputs, so that any check of a [`TickModel`] can play them.
pub(crate) struct Playing<'a, M> {
    model: &'a M,
    trial: &'a Trial,
    earlier: Option<&'a Trial>,
}

pub(crate) struct Progress<C> {
    pub(crate) game: C,
    pub(crate) ticks: usize,
}

impl<'a, M: TickModel> Playing<'a, M> {
    /// This game, in contexts that have played `earlier`.
    pub(crate) fn after(self, earlier: &'a Trial) -> Self {
        Self { earlier: Some(earlier), ..self }
    }

    pub(crate) fn start(&self) -> Progress<M::Context> {
        let mut context = self.new_context();
        self.reset(&mut context, self.trial.seed);
        context
    }

    pub(crate) fn finished(&self) -> Progress<M::Context> {
        let mut context = self.start();
        self.step_to_end(&mut context, &mut NoRecorder);
        context
    }

    pub(crate) fn turn(&self, context: &mut Progress<M::Context>) {
        self.between_ticks(context);
        self.tick(context, self.scripted_input(context));
    }
}

impl<M: TickModel> Model for Playing<'_, M> {
    const NAME: &'static str = M::NAME;
    const SIMULATION_VERSION: u32 = M::SIMULATION_VERSION;
    type Context = Progress<M::Context>;
    type Event = ();

    fn matchup(&self) -> &str {
        self.model.matchup()
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        self.model.layout()
    }

    fn new_context(&self) -> Self::Context {
        match self.earlier {
            Some(earlier) => earlier.on(self.model).finished(),
            None => Progress { game: self.model.new_context(), ticks: 0 },
        }
    }

    fn reset(&self, context: &mut Self::Context, seed: WorldSeed) {
        self.model.reset(&mut context.game, seed);
        context.ticks = 0;
    }

    fn step<R: Recorder<()> + ?Sized>(&self, context: &mut Self::Context, _: &mut R) {
        self.turn(context);
    }

    fn is_finished(&self, context: &Self::Context) -> bool {
        self.model.is_finished(&context.game)
            || (1..=context.ticks).contains(&self.trial.inputs.len())
    }

    /// A playing that was stopped has no outcome.
    fn outcome(&self, context: &Self::Context, values: &mut [i32]) {
        if self.model.is_finished(&context.game) {
            self.model.outcome(&context.game, values);
        }
    }
}

impl<M: TickModel> TickModel for Playing<'_, M> {
    const TICKS_PER_SECOND: u32 = M::TICKS_PER_SECOND;

    fn settings(&self) -> Settings {
        self.model.settings()
    }

    fn from_settings(_: &Settings) -> Result<Self, SettingsError> {
        Err(SettingsError::invalid("model", "a playing only borrows its game"))
    }

    fn scripted_input(&self, context: &Self::Context) -> Input {
        let scripted = self.model.scripted_input(&context.game);
        self.trial.inputs.get(context.ticks).copied().flatten().unwrap_or(scripted)
    }

    fn tick(&self, context: &mut Self::Context, input: Input) {
        context.ticks += 1;
        if self.trial.inputs.is_empty() && context.ticks > TICKS_MAX {
            resume_unwind(Box::new(format!("the world {}", endless())));
        }
        let tick = AssertUnwindSafe(|| self.model.tick(&mut context.game, input));
        if let Err(panic) = catch_unwind(tick) {
            let (message, tick) = (message_of(&*panic), context.ticks);
            resume_unwind(Box::new(format!("{message}, in tick {tick} on input {input}")));
        }
    }

    fn between_ticks(&self, context: &mut Self::Context) {
        self.model.between_ticks(&mut context.game);
    }

    fn copy_state(&self, source: &Self::Context, target: &mut Self::Context) {
        self.model.copy_state(&source.game, &mut target.game);
        target.ticks = source.ticks;
    }

    fn visit_state<V: StateVisitor>(&self, context: &Self::Context, visitor: &mut V) {
        self.model.visit_state(&context.game, visitor);
    }
}
