//! The passes that only [closing](crate::state::State::is_closing) games take.
//!
//! They are short because the compiler keeps a pass scalar, for NEON, if it would run out of registers.

use worldfan_league::tables::Tables;
use worldfan_league::tables::cells::Timed;
use worldfan_league::tables::classes::KICK_ZONE;

use super::columns::Lanes;
use super::games::Games;
use super::pass::{each_lane, pass};
use crate::VectorPath;
use crate::branchless::scale;
use crate::coach::endgame;
use crate::dice::LateDice;
use crate::lookups::{Rates, Tempo};

impl<const N: usize> Games<N> {
    /// Rolls the late dice, and looks up the chance of a spike and the time to run to the line.
    #[inline(always)]
    pub(super) fn roll_late(&mut self, path: VectorPath, tables: &Tables) {
        let games = &mut self.columns;
        pass!(path, |lane| {
            let (state, step) = (games.state.get(lane), games.tally.step.get(lane));
            let kick_zone = KICK_ZONE.class(state.yards_to_goal);
            games.kick_zone[lane] = kick_zone;
            games.late_dice.set(lane, LateDice::roll(games.key.get(lane), step));
            games.late[0][lane] = state.last_plays_cell(state.need(), kick_zone);
        });
        let [spike, rush] = &mut self.columns.late;
        look_up(spike, &tables.choices.spike);
        let rushes = &tables.timing.others.0[Timed::Rush as usize];
        each_lane::<N>(|lane| {
            let quantile = scale(self.columns.late_dice.rush.get(lane), rushes.len() as u16);
            rush[lane] = rushes[usize::from(quantile)].into();
        });
    }

    /// Works out the wait before each play.
    #[inline(always)]
    pub(super) fn wait_late(&mut self, path: VectorPath, rates: Rates) {
        let (games, words) = (&mut self.columns, &self.words);
        pass!(path, |lane| {
            let state = games.state.get(lane);
            let usual = games.usual_wait(lane, &state, Tempo::of(words[lane][0], words[lane][1]));
            games.wait.set(lane, endgame::intend(&state, usual));
        });
        let games = &mut self.columns;
        pass!(path, |lane| {
            let (state, meant) = (games.state.get(lane), games.wait.get(lane));
            let likes_spike = games.late_dice.spike.get(lane) < games.late[0][lane];
            let rush = games.late[1][lane] as i16;
            games.wait.set(lane, endgame::hurry(&state, meant, &rates, likes_spike, rush));
        });
    }

    /// Chooses the kneels, and the kicks on early downs.
    #[inline(always)]
    pub(super) fn plan_late(&mut self, path: VectorPath, tables: &Tables, rates: Rates) {
        let [kick, kneel] = &mut self.columns.late;
        look_up(kick, &tables.choices.early_kick);
        look_up(kneel, &tables.choices.kneel);
        let games = &mut self.columns;
        pass!(path, |lane| {
            let (state, dice) = (games.state.get(lane), games.late_dice.get(lane));
            let chances = [games.late[0][lane], games.late[1][lane]];
            games.plan[lane] = endgame::late_plan(&state, games.plan[lane], &rates, chances, dice);
        });
    }
}

/// Replaces each lane's cell with what the table holds there.
#[inline(always)]
fn look_up<const N: usize>(cells: &mut [u16; N], table: &[u16]) {
    each_lane::<N>(|lane| cells[lane] = table[usize::from(cells[lane])]);
}
