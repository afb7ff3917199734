//! Many worlds' seasons at once, as orders for games that are played side by side.
//!
//! A world's regular season is ordered all at once. Each of its playoff games waits for the one
//! before, so other worlds' games fill the lanes meanwhile.

use std::ops::Range;

use worldfan_core::{MatchupSeed, WorldId};
use worldfan_football::{GameQueue, Matchup, Played, QueuedGame};

use super::Season;
use super::progress::Progress;

/// Enough that the lanes stay full.
const WORLDS_MAX: usize = 32;
/// A season with players has a megabyte of values, so fewer of those are held.
const VALUES_MAX: usize = 1 << 20;

#[derive(Debug)]
pub(super) struct Crowd {
    worlds: Vec<Progress>,
    /// The places in `worlds` that are not in use.
    free: Vec<usize>,
    /// Playoff games, and games that a what-if needs played again.
    waiting: Vec<Ticket>,
}

#[derive(Clone, Copy, Debug)]
struct Ticket {
    place: usize,
    step: usize,
    /// Its position in the calendar.
    game: usize,
    attempt: u64,
}

impl Ticket {
    fn number(self) -> u64 {
        let fields = [self.place as u64, self.step as u64, self.game as u64, self.attempt];
        fields.into_iter().rev().fold(0, |number, field| (number << 16) | field)
    }

    fn of(number: u64) -> Self {
        let [place, step, game, attempt] = [0, 16, 32, 48].map(|shift| (number >> shift) as u16);
        Self { place: place.into(), step: step.into(), game: game.into(), attempt: attempt.into() }
    }
}

impl Crowd {
    pub(super) fn new(season: &Season) -> Self {
        let count = (VALUES_MAX / season.sheet.start.len()).clamp(2, WORLDS_MAX);
        Self {
            worlds: (0..count).map(|_| Progress::new(season)).collect(),
            free: Vec::with_capacity(count),
            waiting: Vec::with_capacity(QueuedGame::UNFINISHED_MAX + count),
        }
    }

    /// Each world is reset when it is taken.
    pub(super) fn clear(&mut self) {
        self.waiting.clear();
        self.free.clear();
        self.free.extend(0..self.worlds.len());
    }
}

pub(super) struct Block<'a, W> {
    pub(super) season: &'a Season<'a>,
    pub(super) crowd: &'a mut Crowd,
    pub(super) seed: MatchupSeed,
    pub(super) worlds: W,
    /// The world that was opened last, and its regular-season steps that are still to be ordered.
    pub(super) opened: (usize, Range<usize>),
    pub(super) finished: &'a mut dyn FnMut(WorldId, &[i32]),
}

impl<W: Iterator<Item = WorldId>> Block<'_, W> {
    fn next_ticket(&mut self) -> Option<Ticket> {
        let unplayed = &self.season.calendar.unplayed;
        loop {
            if let Some(ticket) = self.crowd.waiting.pop() {
                return Some(ticket);
            }
            if let Some(step) = self.opened.1.next() {
                return Some(Ticket {
                    place: self.opened.0,
                    step,
                    game: unplayed[step],
                    attempt: 0,
                });
            }
            let &place = self.crowd.free.last()?;
            self.crowd.worlds[place].reset(self.season, self.seed.world(self.worlds.next()?));
            self.crowd.free.pop();
            self.opened = (place, 0..unplayed.len());
            self.go_on(place);
        }
    }

    /// Once a world's regular season is over, orders its next game or reports it.
    fn go_on(&mut self, place: usize) {
        let world = &self.crowd.worlds[place];
        if world.steps < self.season.calendar.unplayed.len() {
            return;
        }
        if let Some(due) = world.due(self.season, world.steps) {
            self.crowd.waiting.push(Ticket { place, step: due.step, game: due.game, attempt: 0 });
        } else {
            (self.finished)(world.seed.world(), &world.values);
            self.crowd.free.push(place);
        }
    }
}

impl<'a, W: Iterator<Item = WorldId>> GameQueue<'a> for Block<'a, W> {
    fn keeps_players(&self) -> bool {
        self.season.sheet.players.is_some()
    }

    fn next(&mut self) -> Option<QueuedGame> {
        let ticket = self.next_ticket()?;
        let (season, world) = (self.season, &self.crowd.worlds[ticket.place]);
        let due = world.due(season, ticket.step).expect("a ticket is for a game that is due");
        let seed = season.calendar.games[ticket.game].seed(world.seed, ticket.attempt);
        Some(QueuedGame { id: ticket.number(), seed, shift: world.swing(season, due) })
    }

    fn matchup(&self, ticket: u64) -> &'a Matchup<'a> {
        &self.season.calendar.games[Ticket::of(ticket).game].matchup
    }

    fn finish(&mut self, ticket: u64, game: Played) {
        let ticket @ Ticket { place, step, game: position, attempt } = Ticket::of(ticket);
        match self.season.calendar.games[position].verdict(attempt, game) {
            Some(score) => {
                self.crowd.worlds[place].record(self.season, [step, position], score, game);
                self.go_on(place);
            }
            None => self.crowd.waiting.push(Ticket { attempt: attempt + 1, ..ticket }),
        }
    }
}
