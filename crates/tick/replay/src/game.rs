//! The short way to a [`TickModel`], for a game that has no settings.

use worldfan_core::{Layout, LayoutError, Model, Outcome, Recorder, WorldSeed};

use crate::digest::digest_of;
use crate::{Input, Settings, SettingsError, State, StateVisitor, TickModel};

/// A game that is one [`State`] struct with a `tick`. [`model`](Self::model) gives its [`Model`]
/// and [`TickModel`].
///
/// Every world starts from a copy of `default()`, so only scratch survives an earlier world. That
/// is also the place to allocate: give collections their capacity there. A game with settings or
/// shared tables implements the two traits itself.
pub trait Game: State + Default + Send + Sync {
    /// The game's name in replays and runs. It seeds the worlds, and is the group of its fields.
    const NAME: &'static str;

    /// Raise it with every change that alters a result.
    const SIMULATION_VERSION: u32 = 1;

    /// How many ticks make a simulated second. At least 1.
    const TICKS_PER_SECOND: u32 = 60;

    /// Turns the default state into the start of this world. It allocates nothing.
    fn start(&mut self, seed: WorldSeed) {
        let _ = seed;
    }

    /// Advances an unfinished world by one tick. It allocates nothing, and accepts any input.
    fn tick(&mut self, input: Input);

    /// Whether the world is over. Every world must end within a bounded number of ticks, even if
    /// nobody plays.
    fn is_finished(&self) -> bool;

    /// What the scripted player does in the next tick. By default, nothing.
    fn scripted_input(&self) -> Input {
        0
    }

    /// What a sweep stores of a finished world: a number, or a struct that derives `Outcome`. By
    /// default it is 32 bits of a hash of the state.
    fn outcome(&self) -> impl Outcome {
        digest_of(self).get() as i32
    }

    /// The game as a model, to record, check, sweep or roll back.
    fn model() -> GameModel<Self> {
        GameModel { blank: Self::default() }
    }
}

/// A [`Game`] as a [`Model`] and a [`TickModel`]. Its context is the game itself.
#[derive(Debug)]
pub struct GameModel<G> {
    blank: G,
}

impl<G: Game> Model for GameModel<G> {
    const NAME: &'static str = G::NAME;
    const SIMULATION_VERSION: u32 = G::SIMULATION_VERSION;
    type Context = G;
    type Event = ();

    fn matchup(&self) -> &str {
        G::NAME
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        fn layout_of<G, O: Outcome>(_: impl Fn(G) -> O) -> Result<Layout, LayoutError> {
            O::layout()
        }
        layout_of(G::outcome)
    }

    fn new_context(&self) -> G {
        G::default()
    }

    fn reset(&self, game: &mut G, seed: WorldSeed) {
        game.copy_from(&self.blank);
        game.start(seed);
    }

    fn step<R: Recorder<()> + ?Sized>(&self, game: &mut G, _: &mut R) {
        game.tick(game.scripted_input());
    }

    fn is_finished(&self, game: &G) -> bool {
        game.is_finished()
    }

    fn outcome(&self, game: &G, values: &mut [i32]) {
        game.outcome().to_values(values);
    }
}

impl<G: Game> TickModel for GameModel<G> {
    const TICKS_PER_SECOND: u32 = G::TICKS_PER_SECOND;

    fn settings(&self) -> Settings {
        Settings::new()
    }

    fn from_settings(settings: &Settings) -> Result<Self, SettingsError> {
        match settings.iter().next() {
            Some((name, _)) => Err(SettingsError::invalid(name, "this game has no settings")),
            None => Ok(G::model()),
        }
    }

    fn scripted_input(&self, game: &G) -> Input {
        game.scripted_input()
    }

    fn tick(&self, game: &mut G, input: Input) {
        game.tick(input);
    }

    fn copy_state(&self, source: &G, target: &mut G) {
        target.copy_from(source);
    }

    fn visit_state<V: StateVisitor>(&self, game: &G, visitor: &mut V) {
        game.visit(G::NAME, 0, visitor);
    }
}
