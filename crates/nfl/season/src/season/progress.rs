//! How far one world's season has come. Its games are played elsewhere.

use worldfan_core::{Model, RunSeed, WorldId, WorldSeed};
use worldfan_football::Played;
use worldfan_league::{Side, Team};

use super::Season;
use super::strengths::Strengths;
use crate::{Draft, Playoffs, Results, Score, Standings};

#[derive(Debug)]
pub(super) struct Progress {
    pub(super) seed: WorldSeed,
    strengths: Strengths,
    /// How many games have been simulated.
    pub(super) steps: usize,
    pub(super) results: Results,
    pub(super) bracket: Option<(Standings, Playoffs)>,
    pub(super) draft: Option<Draft>,
    /// The outcome so far.
    pub(super) values: Vec<i32>,
    /// The last game's own outcome, in a season that keeps players.
    box_score: Vec<i32>,
}

/// A game that a world is to play.
#[derive(Clone, Copy)]
pub(super) struct Due {
    /// How many simulated games come before it.
    pub(super) step: usize,
    pub(super) game: usize,
    has_rested_host: bool,
}

impl Progress {
    pub(super) fn new(season: &Season) -> Self {
        let seed = RunSeed::new(0).matchup(season.matchup_id()).world(WorldId::new(0));
        let (steps, results, bracket, draft, values, box_score) = Default::default();
        let strengths = Strengths::new();
        let mut progress =
            Self { seed, strengths, steps, results, bracket, draft, values, box_score };
        progress.reset(season, seed);
        progress
    }

    /// Each game fills `box_score` before it is read.
    pub(super) fn reset(&mut self, season: &Season, seed: WorldSeed) {
        let Self { seed: own_seed, strengths, steps, results, bracket, draft, values, box_score } =
            self;
        (*own_seed, *steps, *draft) = (seed, 0, None);
        strengths.draw(&season.deviations, seed);
        results.clone_from(&season.calendar.results);
        bracket.clone_from(&season.calendar.bracket);
        values.clone_from(&season.outputs.start);
        box_score
            .resize(season.outputs.players.as_ref().map_or(0, |players| players.game_values), 0);
        self.settle(season);
    }

    /// The regular season's games can be played in any order. A later `step` must be the next.
    #[inline]
    pub(super) fn due(&self, season: &Season, step: usize) -> Option<Due> {
        if let Some(&game) = season.calendar.unplayed.get(step) {
            return Some(Due { step, game, has_rested_host: false });
        }
        let (standings, playoffs) = self.bracket.as_ref()?;
        let pairing = playoffs.next_game()?;
        // Byes fill a conference's field up to eight.
        let byes = 8 - season.format.seeds();
        let has_rested_host = standings.conference_place(pairing.home).rank <= byes;
        Some(Due { step, game: season.calendar.paired(pairing), has_rested_host })
    }

    /// What each side scores beyond the ratings' expectation in this world, on average.
    #[inline]
    pub(super) fn shift(&self, season: &Season, due: Due) -> [i32; 2] {
        let scheduled = &season.calendar.games[due.game];
        let edge = if due.has_rested_host { scheduled.bye_edge } else { 0 };
        self.strengths.shift(scheduled.teams(), scheduled.fixture.week, edge)
    }

    /// Counts the game of a `step`, which has `position` in the calendar.
    pub(super) fn record(
        &mut self,
        season: &Season,
        [step, position]: [usize; 2],
        score: [i32; 2],
        game: Played,
    ) {
        let (calendar, scheduled) = (&season.calendar, &season.calendar.games[position]);
        let [away, home] = scheduled.teams();
        let row = if let Some((_, playoffs)) = &mut self.bracket {
            let (winner, loser) = if score[1] > score[0] { (home, away) } else { (away, home) };
            playoffs.record(winner, loser).expect("the bracket made this pairing");
            calendar.fixed_games + step - calendar.unplayed.len()
        } else {
            let touchdowns = Side::BOTH.map(|side| game.touchdowns(side));
            let score = Score::points(score[0], score[1]).touchdowns(touchdowns[0], touchdowns[1]);
            self.results.add(away, home, score);
            position
        };
        let row = &mut self.values[season.outputs.games.clone()].as_chunks_mut().0[row];
        super::rows::write_game(row, position, scheduled, score, Some(game));
        if let Some(players) = &season.outputs.players {
            players.write((step, position, scheduled), game, &mut self.box_score, &mut self.values);
        }
        self.steps += 1;
        self.settle(season);
    }

    /// Ranks the teams after the last regular-season game, and orders the draft after the final.
    #[inline]
    fn settle(&mut self, season: &Season) {
        if self.steps < season.calendar.unplayed.len() {
            return;
        }
        let (standings, playoffs) = self.bracket.get_or_insert_with(|| {
            let standings = Standings::new(&self.results, self.seed);
            let playoffs = Playoffs::new(&standings, season.format);
            (standings, playoffs)
        });
        if let Some(exits) = playoffs.exits() {
            let draft = self.draft.insert(Draft::new(&self.results, standings, &exits, self.seed));
            let ending = super::rows::Ending { results: &self.results, standings, exits, draft };
            let rows = self.values[season.outputs.standings.clone()].as_chunks_mut().0;
            for (team, row) in Team::all().zip(rows) {
                *row = ending.row(team, &season.outputs.tiebreaks);
            }
        }
    }
}
