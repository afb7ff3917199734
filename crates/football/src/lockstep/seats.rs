//! What is done for one game at a time: seating it, its exits, and adding it up.

use worldfan_core::NoRecorder;

use super::logs::Counts;
use super::record::{pack_one, unpack_one};
use super::{Lockstep, Order, Orders, SEATS};
use crate::coach::{Squad, Task, take_exit};
use crate::field::STEPS_MAX;
use crate::lanes::Vector;
use crate::lanes::{One, Wide};
use crate::play::Slot;
use crate::solo::Until;
use crate::{Game, Matchup, Side};

/// What a game's tasks do not need.
#[derive(Clone, Default)]
pub(super) struct Seat {
    order: Option<Order>,
    squads: [Squad; 2],
    /// Who has left, in order, and how far the logs had come by then.
    exits: [Option<(Side, Slot, Counts<One>)>; 2],
}

impl Lockstep {
    /// Seats `first`, if any, and as many more orders as there is room for.
    #[inline(never)]
    pub(super) fn admit<'a, S: Vector>(
        &mut self,
        simd: S,
        mut first: Option<Order>,
        league: &Matchup,
        orders: &mut dyn Orders<'a>,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                while let Some(&seat) = self.free.last() {
                    let Some(order) = first.take().or_else(|| orders.next()) else { return };
                    let (seat, matchup) = (seat as usize % SEATS, orders.matchup(order.ticket));
                    assert!(std::ptr::eq(matchup.tables, league.tables), "two leagues are mixed");
                    let (field, squads) = matchup.deal(order.seed, order.swing);
                    self.records.set(seat, pack_one(field, Counts::none(One)));
                    self.seats[seat] = Seat { order: Some(order), squads, exits: [None; 2] };
                    self.queues.push_one(Task::LineUp, seat);
                    self.free.pop();
                }
            },
        );
    }

    pub(super) fn answer_alarms(&mut self, game: &mut Game, orders: &mut dyn Orders<'_>) {
        while let Some(seat) = self.queues.pop(Task::Alarm) {
            let (mut field, counts) = unpack_one(self.records.get(seat));
            if field.steps >= STEPS_MAX {
                game.play_alone(self.vacate(seat), orders);
                continue;
            }
            let Seat { order, squads, exits } = &mut self.seats[seat];
            let matchup = orders.matchup(order.expect("a seat in a queue is taken").ticket);
            while let Some((side, player)) = take_exit(matchup, &mut field, squads) {
                exits[usize::from(exits[0].is_some())] = Some((side, player, counts));
            }
            self.records.set(seat, pack_one(field, counts));
            self.queues.push_one(Task::LineUp, seat);
        }
    }

    #[inline(never)]
    pub(super) fn finish_games<S: Vector>(
        &mut self,
        simd: S,
        game: &mut Game,
        orders: &mut dyn Orders<'_>,
    ) {
        if orders.keeps_players() {
            for seat in self.queues.waiting(Task::Final) {
                let Seat { order, squads, .. } = &self.seats[seat];
                let matchup = orders.matchup(order.expect("a seat in a queue is taken").ticket);
                self.logs.prefetch(simd, seat);
                for (rotation, squad) in matchup.rotations.iter().zip(squads) {
                    let [carries, targets] = rotation.rows(squad.plan);
                    simd.prefetch(carries);
                    simd.prefetch(targets);
                }
            }
        }
        while let Some(seat) = self.queues.pop(Task::Final) {
            self.finish(simd, seat, Task::Final, game, orders);
        }
    }

    #[inline(never)]
    pub(super) fn play_out_stragglers<S: Vector>(
        &mut self,
        simd: S,
        game: &mut Game,
        orders: &mut dyn Orders<'_>,
    ) {
        for task in Task::PLAYED {
            while let Some(seat) = self.queues.pop(task) {
                self.finish(simd, seat, task, game, orders);
            }
        }
    }

    /// Moves a seat's game to `game`, and plays it out there from `task`.
    fn finish<S: Vector>(
        &mut self,
        simd: S,
        seat: usize,
        task: Task,
        game: &mut Game,
        orders: &mut dyn Orders<'_>,
    ) {
        let order = self.vacate(seat);
        let matchup = orders.matchup(order.ticket);
        let keeps_players = orders.keeps_players();
        let is_whole = simd.vectorize(
            #[inline(always)]
            || self.add_up(Wide(simd), seat, matchup, keeps_players, game),
        );
        if !is_whole {
            return game.play_alone(order, orders);
        }
        if task != Task::Final {
            if !keeps_players {
                game.scorebook.open_players(matchup, &game.squads);
            }
            game.play_on(matchup, task, Until::Last, &mut NoRecorder);
        }
        orders.finish(order.ticket, game);
    }

    /// False if the logs could not hold the game.
    #[inline(always)]
    fn add_up<S: Vector>(
        &self,
        lanes: Wide<S>,
        seat: usize,
        matchup: &Matchup,
        keeps_players: bool,
        game: &mut Game,
    ) -> bool {
        let ((field, counts), Seat { squads, exits, .. }) =
            (unpack_one(self.records.get(seat)), &self.seats[seat]);
        (game.field, game.squads) = (field, *squads);
        let book = &mut game.scorebook;
        if keeps_players {
            book.open(matchup, squads);
            let mut from = Counts::none(One);
            for exit in [exits[0], exits[1], None] {
                let to = exit.map_or(counts, |(.., then)| then);
                self.logs.add_players(seat, [from, to], &book.shares, book.box_score.sheets());
                let Some((side, player, _)) = exit else { break };
                book.replace(matchup, side, player);
                from = to;
            }
            self.logs.add_downs(lanes, (seat, counts), book.box_score.sheets());
        } else {
            book.open_for_teams(matchup);
        }
        let start =
            matchup.origin.as_ref().map_or((1, [0; 2]), |it| (it.state.period, it.state.score));
        let now = (game.field.state.period, game.field.state.score);
        self.logs.add_teams((seat, counts), [start, now], book.box_score.sheets());
        !counts.is_full()
    }

    fn vacate(&mut self, seat: usize) -> Order {
        self.free.push(seat as i32);
        self.seats[seat].order.take().expect("a seat in a queue is taken")
    }
}
