//! A checked [`Start`], and the worlds that are played from it.

use worldfan_core::{Model, NoRecorder, Stream, StreamName, WorldSeed};

use super::check::{StartError, refuse, within};
use super::{Choice, Entry, Next, Start};
use crate::box_score::SoFar;
use crate::coach::{Exit, STEPS_USUAL, Squad, Task, forced};
use crate::field::Field;
use crate::rules::QUARTER_SECONDS;
use crate::solo::Until;
use crate::state::State;
use crate::{Game, Matchup, Side};

const GAME_SECONDS: i32 = 4 * QUARTER_SECONDS;

/// A stream for each of a side's possessions. Nobody has had so many in a game.
const POSSESSIONS: [[StreamName; 32]; 2] = {
    let mut names = [[StreamName::MAIN; 32]; 2];
    let mut index = 0;
    while index < 64 {
        let bytes = [b'p', index as u8];
        let Ok(name) = str::from_utf8(&bytes) else { panic!("they are ASCII") };
        names[index / 32][index % 32] = StreamName::new(name);
        index += 1;
    }
    names
};

/// What each world of a matchup that does not start with the toss is set to.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub(crate) state: State,
    /// Whether it is unknown who receives when the next half opens.
    needs_toss: bool,
    choice: Option<Choice>,
    pub(crate) so_far: SoFar,
}

impl Origin {
    /// Moves a game that has just been dealt, toss and all, to this moment.
    #[inline(always)]
    pub(crate) fn move_to(&self, field: &mut Field, squads: &mut [Squad; 2]) {
        let tossed = field.state.next_receiver;
        field.state = self.state;
        if self.needs_toss {
            field.state.next_receiver = tossed;
        }
        field.pending.forced = forced(self.choice);
        (field.charged_until, field.has_touchdown) =
            (self.state.clock, self.so_far.has_touchdown());
        // Whoever was due to leave before now has not, since he is still on the roster.
        field.steps = seconds_gone(&self.state) * STEPS_USUAL / GAME_SECONDS;
        for squad in squads.iter_mut().filter(|squad| squad.exit.step < field.steps) {
            squad.exit = Exit::NONE;
        }
    }
}

/// Of regulation time.
fn seconds_gone(state: &State) -> i32 {
    if state.is_overtime() { GAME_SECONDS } else { state.period * QUARTER_SECONDS - state.clock }
}

impl Matchup<'_> {
    /// The same matchup, with every world played on from `start`. Scores, and whatever statistics
    /// `start` gives, are the whole game's; other statistics count from there.
    pub fn starting_at(mut self, start: &Start) -> Result<Self, StartError> {
        let state = start.state(self.rules())?;
        let is_opening = matches!(start.next, Next::Kickoff { .. })
            && seconds_gone(&state) == 0
            && state.score == [0; 2];
        let needs_toss = state.is_overtime() || (start.opening_receiver.is_none() && !is_opening);
        let so_far = self.so_far(start, &state)?;
        self.origin = Some(Box::new(Origin { state, needs_toss, choice: start.choice, so_far }));
        Ok(self)
    }

    /// Plays a world as [`play`](worldfan_core::play) does, but with dice of its own for each
    /// possession. Starts that differ in a [`Choice`] then share the luck of the drives that
    /// follow, so the gap between them takes fewer worlds to measure.
    pub fn play_paired(&self, game: &mut Game, seed: WorldSeed) {
        self.reset(game, seed);
        let (mut holder, mut names) =
            (game.field.state.offence, POSSESSIONS.each_ref().map(|it| it.iter()));
        while !game.is_final() {
            game.play_on(self, Task::LineUp, Until::BallLeaves(holder), &mut NoRecorder);
            if game.field.state.offence != holder {
                holder = game.field.state.offence;
                if let Some(&name) = names[holder.index()].next() {
                    game.field.stream = Stream::open(seed, name);
                }
            }
        }
    }

    fn so_far(&self, start: &Start, state: &State) -> Result<SoFar, StartError> {
        let mut so_far = SoFar::default();
        for Entry { side, player_id, column, value } in &start.box_score {
            let club = self.club(*side);
            let slot = player_id.as_ref().map(|id| {
                let slot = club.players().iter().position(|player| player.id() == id);
                slot.map_or_else(
                    || refuse("player_id", format!("{id} does not play for {}", club.team())),
                    Ok,
                )
            });
            let Some((cell, range)) = so_far.cell(*side, slot.transpose()?, column) else {
                let owner = if player_id.is_some() { "player" } else { "team" };
                return refuse(column, format!("it cannot be given for a {owner}"));
            };
            *cell = within(column, *value, range, "")?;
        }
        for side in Side::BOTH {
            if let Err((column, cause)) = so_far.settle(side, state) {
                return refuse(column, format!("{} {cause}", self.club(side).team()));
            }
        }
        Ok(so_far)
    }
}
