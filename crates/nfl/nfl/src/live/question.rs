//! One row as a model. A world is its game as the coach would play it, and under each choice.

use worldfan_core::{
    BLOCK_WORLDS, Layout, LayoutError, MatchupId, MatchupSeed, Model, NoRecorder, Recorder, Table,
    WorldId, WorldRange, WorldSeed, play,
};
use worldfan_football::{Game, Matchup, Side, Start, StartError};
use worldfan_nflverse::StateRow;

/// The coach's way, and at most three choices.
pub(super) const WAYS_MAX: usize = 4;

/// The away and home scores of each way.
type Scores = [[i32; 2]; WAYS_MAX];

pub(super) struct Question<'a> {
    /// Its row's place, padded so that names sort as rows do. Two rows may have the same ids.
    place: String,
    /// What its digest calls it, which no other row changes.
    pub(super) name: String,
    /// The coach's way, then each of the start's choices.
    ways: Vec<Matchup<'a>>,
    pub(super) posteam: Side,
}

pub(super) struct Context {
    game: Game,
    /// The world that is still to be played.
    seed: Option<WorldSeed>,
    scores: Scores,
}

impl<'a> Question<'a> {
    /// `None` for a row that is neither a down nor a try.
    pub(super) fn start_of(row: &StateRow) -> Option<&Start> {
        row.start.as_ref().filter(|start| start.is_down() || !start.choices().is_empty())
    }

    pub(super) fn new(
        place: usize,
        matchup: &Matchup<'a>,
        row: &StateRow,
        start: &Start,
    ) -> Result<Self, StartError> {
        let choices = start.choices().iter().map(|&choice| start.clone().choice(choice));
        let ways = [start.clone()].into_iter().chain(choices);
        Ok(Self {
            place: format!("{place:010}"),
            name: format!("{} {}", matchup.game_id(), row.play_id.as_deref().unwrap_or("")),
            ways: ways
                .map(|start| matchup.clone().starting_at(&start))
                .collect::<Result<_, _>>()?,
            posteam: start.posteam(),
        })
    }
}

impl Model for Question<'_> {
    const NAME: &'static str = "football-live";
    const SIMULATION_VERSION: u32 = Matchup::SIMULATION_VERSION;
    type Context = Context;
    type Event = ();

    fn matchup(&self) -> &str {
        &self.place
    }

    /// A game's rows share their worlds, so that its chances move smoothly.
    fn matchup_id(&self) -> MatchupId {
        self.ways[0].matchup_id()
    }

    fn layout(&self) -> Result<Layout, LayoutError> {
        let scores = Table::new("ways", self.ways.len());
        Layout::new("state", [scores.integer("away_score").integer("home_score")])
    }

    fn new_context(&self) -> Context {
        Context { game: self.ways[0].new_context(), seed: None, scores: Scores::default() }
    }

    fn reset(&self, context: &mut Context, seed: WorldSeed) {
        context.seed = Some(seed);
    }

    fn step<R: Recorder<()> + ?Sized>(&self, context: &mut Context, _: &mut R) {
        let Some(seed) = context.seed.take() else { return };
        for (matchup, score) in self.ways.iter().zip(&mut context.scores) {
            play(matchup, &mut context.game, seed, &mut NoRecorder);
            *score = Side::BOTH.map(|side| context.game.score(side));
        }
    }

    fn is_finished(&self, context: &Context) -> bool {
        context.seed.is_none()
    }

    fn outcome(&self, context: &Context, values: &mut [i32]) {
        values.copy_from_slice(context.scores[..self.ways.len()].as_flattened());
    }

    fn play_block(
        &self,
        context: &mut Context,
        seed: MatchupSeed,
        worlds: WorldRange,
        _: &mut [i32],
        finished: &mut dyn FnMut(WorldId, &[i32]),
    ) {
        let slot = |world: WorldId| (world.get() % BLOCK_WORLDS) as usize;
        let mut scores = [Scores::default(); BLOCK_WORLDS as usize];
        for block in worlds.blocks() {
            // Each possession has its own dice, so the ways share the luck of the drives that follow.
            for (way, matchup) in self.ways.iter().enumerate() {
                matchup.play_each(&mut context.game, seed, block, false, &mut |world, game| {
                    scores[slot(world)][way] = Side::BOTH.map(|side| game.score(side));
                });
            }
            for world in block.iter() {
                finished(world, scores[slot(world)][..self.ways.len()].as_flattened());
            }
        }
    }
}
