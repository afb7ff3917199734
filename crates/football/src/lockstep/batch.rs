//! One task, for a vector's worth of seats at a time.

use std::hint::black_box;

use super::logs::{Logs, Writer};
use super::queues::{Queues, SPARE};
use super::record::{DOWN, LINEUPS, OFFSET_SHIFT, PARTS, REST, Records, STREAM, pack, unpack};
use super::{GAMES_MAX, Lockstep};
use crate::box_score::TeamSheet;
use crate::coach::{Coach, Host, Task, with_task_numbers};
use crate::lanes::Vector;
use crate::lanes::prelude::*;
use crate::lanes::{Codes, Ints, Masks, Wide, WideStream};
use crate::play::{Play, Slot, Snap};
use crate::referee::{Books, Credit};
use crate::state::State;
use crate::{Matchup, Side};

/// With fewer games than this left, each is faster played alone.
const GAMES_MIN: usize = 32;
/// A short batch may wait one sweep for every so many games in play.
const GAMES_PER_WAIT: usize = 8;

struct Batch<'a, S: Vector> {
    task: Task,
    offsets: Ints<S>,
    queues: &'a mut Queues,
    writer: Writer<'a, S>,
    /// Who goes on to each task that this one [leads to](Task::leads_to), by [`follower`].
    following: [Masks<S>; 3],
}

/// Gives each task a turn, unless too few games are left for that.
pub(super) fn sweep<S: Vector>(
    simd: S,
    lockstep: &mut Lockstep,
    league: &Matchup,
    keeps_players: bool,
) -> bool {
    let games = GAMES_MAX - lockstep.free.len();
    if games < GAMES_MIN {
        return false;
    }
    macro_rules! turns {
        ($($index:literal)*) => {{
            $(
                let count = lockstep.queues.due::<S>(Task::PLAYED[$index], games / GAMES_PER_WAIT);
                if count > 0 {
                    turn::<S, $index>(simd, lockstep, league, keeps_players, count);
                }
            )*
        }};
    }
    with_task_numbers!(turns);
    true
}

#[inline(never)]
fn turn<S: Vector, const TASK: usize>(
    simd: S,
    lockstep: &mut Lockstep,
    league: &Matchup,
    keeps_players: bool,
    count: usize,
) {
    simd.vectorize(
        #[inline(always)]
        || {
            let Lockstep { records, logs, queues, taken, .. } = lockstep;
            queues.take(const { Task::PLAYED[TASK] }, count, taken);
            for (offsets, next) in taken.batches::<S>(count) {
                records.prefetch(
                    simd,
                    next,
                    if TASK == Task::Down as usize { REST } else { PARTS },
                );
                perform::<S, TASK>(simd, (records, logs, queues), league, keeps_players, offsets);
            }
        },
    );
}

/// The compiler drops the loading of whatever a task does not read.
#[inline(always)]
fn perform<S: Vector, const TASK: usize>(
    simd: S,
    (Records(rows), logs, queues): (&mut Records, &mut Logs, &mut Queues),
    league: &Matchup,
    keeps_players: bool,
    places: &[i32],
) {
    let (task, lanes) = (const { Task::PLAYED[TASK] }, Wide(simd));
    let words = [
        Ints::load_rows(lanes, rows, places, STREAM),
        Ints::load_rows(lanes, rows, places, DOWN),
        Ints::load_rows(lanes, rows, places, REST),
        Ints::load_rows(lanes, rows, places, LINEUPS),
    ];
    let (field, counts) = unpack::<Wide<S>>(words, WideStream(words[STREAM]));
    let (offsets, nobody) = (Ints::load(lanes, places), lanes.mask(false));
    let mut writer = logs.writer((offsets & (SPARE - 1)) >> OFFSET_SHIFT, counts, keeps_players);
    if task == Task::Stoppage {
        writer.note_score(&field.state);
    }
    let batch = Batch { task, offsets, queues, writer, following: [nobody; 3] };
    let mut coach =
        Coach { tables: league.tables, lookups: league.lookups, field: field.with(batch) };

    coach.perform::<TASK>(lanes.mask(true));
    macro_rules! follow {
        ($($task:ident)*) => {$(
            if const { Task::PLAYED[TASK].leads_to(Task::$task) } {
                let who = coach.field.books.following[follower(Task::$task)];
                coach.perform::<{ Task::$task as usize }>(who);
            }
        )*};
    }
    follow!(LatePlan ExtraPoint Whistle LineUp);

    let counts = coach.field.books.writer.counts;
    let words = pack(&mut coach.field, counts);
    // Reading the offsets again costs less than keeping them all this while.
    let places = &black_box(places)[..S::WIDTH];
    Ints::store_rows(coach.field.stream.0, rows, places, STREAM);
    Ints::store_rows(words[DOWN], rows, places, DOWN);
    if task != Task::Down {
        Ints::store_rows(words[REST], rows, places, REST);
    }
}

#[inline(always)]
const fn follower(task: Task) -> usize {
    match task {
        Task::Whistle => 1,
        Task::LineUp => 2,
        _ => 0,
    }
}

impl<S: Vector> Host<Wide<S>> for Batch<'_, S> {
    #[inline(always)]
    fn send(&mut self, who: Masks<S>, task: Task) {
        if self.task.leads_to(task) {
            self.following[follower(task)] |= who;
        } else {
            let who = who & self.offsets.is_below(SPARE);
            if !self.task.seldom_leads_to(task) || who.any() {
                self.queues.push(task, who, self.offsets);
            }
        }
    }
}

impl<S: Vector> Books<Wide<S>> for Batch<'_, S> {
    /// Players are named when the logs are added up.
    #[inline(always)]
    fn pick(&self, place: Ints<S>) -> Codes<S, Slot> {
        Wide::decode(place)
    }

    #[inline(always)]
    fn add_snap(
        &mut self,
        who: Masks<S>,
        state: &State<Wide<S>>,
        snap: Snap<Wide<S>>,
        is_converted: Masks<S>,
    ) {
        self.writer.add_snap(who, snap, TeamSheet::down_cell::<Wide<S>>(state.down, is_converted));
    }

    #[inline(always)]
    fn credit(&mut self, who: Masks<S>, credit: Credit<Wide<S>>, longest: Ints<S>) {
        self.writer.credit(who, credit, longest);
    }

    #[inline(always)]
    fn add(&mut self, who: Masks<S>, side: Codes<S, Side>, cell: usize, amount: Ints<S>) {
        self.writer.add(who, side, cell, amount);
    }

    /// Periods' points follow from the scores that [`Task::Stoppage`] notes.
    #[inline(always)]
    fn add_points(&mut self, _: Masks<S>, _: Codes<S, Side>, _: Ints<S>, _: i32) {}

    #[inline(always)]
    fn record(&mut self, _: &State<Wide<S>>, _: &State<Wide<S>>, _: impl FnOnce() -> Play) {}
}
