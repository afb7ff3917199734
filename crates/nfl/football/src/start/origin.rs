//! A checked [`Start`], and the worlds that are played from it.

use worldfan_core::{NoRecorder, WorldSeed, play};

use super::check::{StartError, refuse, within};
use super::{Choice, Entry, Next, Start};
use crate::box_score::SoFar;
use crate::coach::plan::Plan;
use crate::log::Time;
use crate::rules::QUARTER_SECONDS;
use crate::state::State;
use crate::world::{Exit, World};
use crate::{Game, Matchup, Side};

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
    pub(crate) fn move_to(&self, world: &mut World) {
        let tossed = world.state.next_receiver;
        world.state = self.state;
        if self.needs_toss {
            world.state.next_receiver = tossed;
        }
        if self.state.is_down() {
            world.plan = Plan::of_first_snap(self.choice);
        }
        world.periods.points = self.so_far.periods.map(|points| points.map(|it| it as i16));
        // Whoever was due to leave before now has not, since he is still on the roster.
        for squad in world.squads.iter_mut().filter(|it| it.exit.time < Time::of(&self.state)) {
            squad.exit = Exit::NONE;
        }
    }
}

impl Matchup<'_> {
    /// The same matchup, with every world played on from `start`. Scores, and whatever statistics
    /// `start` gives, are the whole game's; other statistics count from there.
    pub fn starting_at(mut self, start: &Start) -> Result<Self, StartError> {
        let state = start.state(self.rules())?;
        let is_opening = matches!(start.next, Next::Kickoff { .. })
            && (state.period, state.clock) == (1, QUARTER_SECONDS)
            && state.score == [0; 2];
        let needs_toss = state.is_overtime() || (start.opening_receiver.is_none() && !is_opening);
        let so_far = self.so_far(start, &state)?;
        self.origin = Some(Box::new(Origin { state, needs_toss, choice: start.choice, so_far }));
        Ok(self)
    }

    /// Plays a world with no log. Each possession has dice of its own, so starts that differ in a
    /// [`Choice`] share the luck of the drives that follow, and the gap between them takes fewer
    /// worlds to measure.
    pub fn play_paired(&self, game: &mut Game, seed: WorldSeed) {
        play(self, game, seed, &mut NoRecorder);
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
