//! A whole season as a [`Model`]: one step is one game.

mod block;
mod builder;
mod calendar;
mod columns;
mod error;
mod game;
mod odds;
mod players;
mod progress;
mod rows;
mod strengths;
mod world;

use block::Block;
use calendar::Calendar;
use columns::Sheet;
use strengths::Doubts;
use worldfan_core::{
    Layout, LayoutError, MatchupSeed, Model, Recorder, WorldId, WorldRange, WorldSeed,
};
use worldfan_football::{Event, Fixture, League, Matchup, Player, Team, VectorPath};

use crate::Format;

pub use builder::SeasonBuilder;
pub use error::SeasonError;
pub use odds::{Branch, GameOdds, Odds, PlayerOdds, TeamOdds};
pub use world::SeasonWorld;

const OWN_CHANGES: u32 = 0;

/// A schedule, its results so far and a league, ready to be played to the draft in any world.
///
/// ```
/// use worldfan_core::{RunSeed, WorldRange};
/// use worldfan_football::{League, Team};
/// use worldfan_season::Season;
///
/// let league = League::bundled();
/// let season = Season::builder(&league).build()?;
/// let odds = season.odds(RunSeed::new(0), WorldRange::first(100));
///
/// let berths: u64 = Team::all().map(|team| odds.team(team).playoffs()).sum();
/// assert_eq!(berths, 14 * 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Season<'a> {
    name: String,
    format: Format,
    calendar: Calendar<'a>,
    doubts: Doubts,
    sheet: Sheet,
    players: Vec<(Team, &'a Player)>,
    path: Option<VectorPath>,
}

impl<'a> Season<'a> {
    /// Starts from the league's own season and fixtures.
    pub fn builder(league: &'a League) -> SeasonBuilder<'a> {
        SeasonBuilder::new(league)
    }

    /// The shape of its playoffs.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Everyone whom it keeps totals of, if it keeps players: team by team, the league's players
    /// and then those who come in for some weeks.
    pub fn players(&self) -> &[(Team, &'a Player)] {
        &self.players
    }

    /// The same season, whose new contexts play blocks by `path` and not by the fastest.
    #[must_use]
    pub fn by_path(self, path: VectorPath) -> Self {
        Self { path: Some(path), ..self }
    }

    /// The game that the next step plays, or `None` once there is a champion.
    pub fn next_game(&self, world: &SeasonWorld) -> Option<(&Fixture, &Matchup<'a>)> {
        let game = &self.calendar.games[world.progress.due(self, world.progress.steps)?.game];
        Some((&game.fixture, &game.matchup))
    }

    /// Each game of a finished world, real or simulated, with its away and home scores. The
    /// playoffs come last.
    pub fn scores(&self, world: &SeasonWorld) -> impl Iterator<Item = (&Fixture, [i32; 2])> {
        let rows = self.sheet.game_rows(&world.progress.values);
        rows.map(|row| (&self.calendar.games[row.game].fixture, row.score))
    }
}

impl Model for Season<'_> {
    const NAME: &'static str = "football-season";
    /// The games' version, plus the number of changes that have altered seasons alone.
    const SIMULATION_VERSION: u32 = Matchup::SIMULATION_VERSION + OWN_CHANGES;
    type Context = SeasonWorld;
    type Event = Event;

    fn matchup(&self) -> &str {
        &self.name
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        Ok(self.sheet.layout.clone())
    }

    fn new_context(&self) -> SeasonWorld {
        SeasonWorld::new(self)
    }

    fn reset(&self, world: &mut SeasonWorld, seed: WorldSeed) {
        world.progress.reset(self, seed);
    }

    fn step<R: Recorder<Event> + ?Sized>(&self, world: &mut SeasonWorld, recorder: &mut R) {
        world.step(self, recorder);
    }

    fn is_finished(&self, world: &SeasonWorld) -> bool {
        world.draft().is_some()
    }

    fn outcome(&self, world: &SeasonWorld, values: &mut [i32]) {
        values.copy_from_slice(&world.progress.values);
    }

    fn play_block(
        &self,
        context: &mut SeasonWorld,
        seed: MatchupSeed,
        worlds: WorldRange,
        _: &mut [i32],
        finished: &mut dyn FnMut(WorldId, &[i32]),
    ) {
        let (SeasonWorld { game, crowd, .. }, worlds) = (context, worlds.iter());
        crowd.clear();
        game.play_queue(&mut Block {
            season: self,
            crowd,
            seed,
            worlds,
            opened: (0, 0..0),
            finished,
        });
    }
}
