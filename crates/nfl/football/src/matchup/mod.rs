//! One game's invariants, and football as a [`Model`].

mod block;
mod builder;
mod lines;

pub use builder::{MatchupBuilder, MatchupError};
use worldfan_core::{
    Layout, LayoutError, MatchupSeed, Model, Recorder, Stream, StreamName, WorldId, WorldRange,
    WorldSeed,
};

use crate::dice::key_of;
use crate::form::Deviations;
use crate::kernel::Path;
use crate::lineup::{Lineup, Relief, Traits};
use crate::log::ENTRIES_MAX;
use crate::shares::Rotation;
use crate::start::Origin;
use crate::tables::{Exchange, Lookups, Tables};
use crate::world::{Exit, Squad, World};
use crate::{Club, Event, Expectation, Game, Played, Rules, Side, box_score};

/// Two teams, a site and a set of rules, ready to be played in any world.
#[derive(Clone, Debug)]
pub struct Matchup<'a> {
    pub(crate) tables: &'a Tables,
    pub(crate) lookups: &'a Lookups,
    game_id: String,
    clubs: [&'a Club; 2],
    rules: Rules,
    is_neutral: bool,
    has_home_edge: bool,
    expectation: Expectation,
    /// On an average day.
    usual: [Traits; 2],
    deviations: Deviations,
    exchange: Exchange,
    pub(crate) rotations: [&'a Rotation; 2],
    pub(crate) reliefs: [Relief; 2],
    /// Where its worlds start, if not with the toss.
    pub(crate) origin: Option<Box<Origin>>,
    path: Option<Path>,
}

impl<'a> Matchup<'a> {
    /// Room for every event of any game: each play or foul brings at most a timeout and two
    /// stoppages.
    pub const EVENTS_MAX: usize = 4 * ENTRIES_MAX as usize + 100;

    /// The game's id, which names its worlds.
    pub fn game_id(&self) -> &str {
        &self.game_id
    }

    /// One side's club.
    pub fn club(&self, side: Side) -> &'a Club {
        self.clubs[side.index()]
    }

    /// The rules that it is played under.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether neither team is at home.
    pub fn is_neutral(&self) -> bool {
        self.is_neutral
    }

    /// The mean result that it is tilted to, from its lines' chances or else from the ratings.
    pub fn expectation(&self) -> Expectation {
        self.expectation
    }

    /// As [`Model::reset`], in a world where each side scores `swing` hundredths of a point more
    /// than expected, on average.
    #[doc(hidden)]
    pub fn reset_with(&self, game: &mut Game, seed: WorldSeed, swing: [i32; 2]) {
        game.reset(self, self.deal(seed, swing));
    }

    /// The same matchup, whose new contexts play blocks by `path` and not by the widest.
    #[doc(hidden)]
    #[must_use]
    pub fn by_path(self, path: Path) -> Self {
        Self { path: Some(path), ..self }
    }

    /// As [`Model::outcome`], for a game that kept its players.
    #[doc(hidden)]
    pub fn outcome_of(&self, game: Played, values: &mut [i32]) {
        game.path.run(
            #[inline(always)]
            || box_score::write(self, game, values),
        );
    }

    /// A world at its start.
    #[inline]
    pub(crate) fn deal(&self, seed: WorldSeed, swing: [i32; 2]) -> World {
        let mut stream = Stream::open(seed, StreamName::MAIN);
        let (mut usual, form) = (self.usual, stream.bits());
        for (traits, change) in usual.iter_mut().zip(self.exchange.levels(swing)) {
            traits.level += change;
        }
        // The form leaves the top bit for the toss.
        let mut world = World::opening(self.rules, Side::BOTH[(form >> 63) as usize]);
        let sides = self.deviations.apply(usual, form);
        let textures = self.tables.texture.draw(stream.bits());
        world.key = key_of(stream.bits());
        world.lineups = [Lineup::new(sides[0], textures[0]), Lineup::new(sides[1], textures[1])];
        world.squads = self.rotations.map(|rotation| {
            let bits = stream.bits();
            let exit = Exit::new(rotation.leaver((bits >> 32) as u16), (bits >> 48) as u16);
            Squad { plan: bits as u32, exit }
        });
        if let Some(origin) = &self.origin {
            origin.move_to(&mut world);
        }
        for (side, Squad { exit, .. }) in world.squads.into_iter().enumerate() {
            if (exit != Exit::NONE) & (exit.player == self.rotations[side].passer) {
                world.reliefs[side] =
                    (exit.time, Lineup::new(self.reliefs[side].apply(sides[side]), textures[side]));
            }
        }
        if self.has_home_edge {
            world.add_home_edge();
        }
        world
    }
}

impl Model for Matchup<'_> {
    const NAME: &'static str = "football";
    const SIMULATION_VERSION: u32 = 6;
    type Context = Game;
    type Event = Event;

    fn matchup(&self) -> &str {
        &self.game_id
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        box_score::layout(self.clubs)
    }

    fn new_context(&self) -> Game {
        Game::new(self, self.path.unwrap_or_else(Path::widest))
    }

    fn reset(&self, game: &mut Game, seed: WorldSeed) {
        self.reset_with(game, seed, [0; 2]);
    }

    #[inline]
    fn step<R: Recorder<Event> + ?Sized>(&self, game: &mut Game, recorder: &mut R) {
        game.step(self, recorder);
    }

    #[inline]
    fn is_finished(&self, game: &Game) -> bool {
        game.world.is_final()
    }

    fn outcome(&self, game: &Game, values: &mut [i32]) {
        self.outcome_of(game.played(), values);
    }

    fn play_block(
        &self,
        game: &mut Game,
        seed: MatchupSeed,
        worlds: WorldRange,
        values: &mut [i32],
        finished: &mut dyn FnMut(WorldId, &[i32]),
    ) {
        self.play_each(game, seed, worlds, true, &mut |world, game| {
            self.outcome_of(game, values);
            finished(world, values);
        });
    }
}
