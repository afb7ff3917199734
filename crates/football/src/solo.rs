//! Playing one world by itself, with credits that go straight to its box score.

use worldfan_core::Recorder;

use crate::box_score::{COUNT_COLUMNS, Sheets, TeamSheet};
use crate::coach::{Coach, Host, Task, take_exit, with_task_numbers};
use crate::field::{Field, STEPS_MAX};
use crate::lanes::prelude::*;
use crate::play::{Play, Slot, Snap};
use crate::referee::{Books, Credit};
use crate::roster::ROSTER_MAX;
use crate::scorebook::Scorebook;
use crate::shares::Shares;
use crate::state::State;
use crate::{Event, Game, Matchup, Side};

pub(crate) struct Solo<'a, R: ?Sized> {
    sheets: Sheets<'a>,
    shares: &'a Shares,
    recorder: &'a mut R,
    next: Task,
}

impl<'a, R: ?Sized> Solo<'a, R> {
    #[inline(always)]
    fn new(scorebook: &'a mut Scorebook, recorder: &'a mut R) -> Self {
        let Scorebook { box_score, shares } = scorebook;
        Self { sheets: box_score.sheets(), shares, recorder, next: Task::LineUp }
    }
}

/// The step after which a lone game pauses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Until {
    /// A kick, a try, or downs until one is out of the ordinary, with the stoppages around them.
    Next,
    BallLeaves(Side),
    Last,
}

impl Until {
    #[inline(always)]
    fn has_come(self, state: &State) -> bool {
        self == Self::Next || self == Self::BallLeaves(state.defence())
    }
}

impl Game {
    /// Plays on, starting with `task`.
    #[inline]
    pub(crate) fn play_on<R>(
        &mut self,
        matchup: &Matchup,
        mut task: Task,
        until: Until,
        recorder: &mut R,
    ) where
        R: Recorder<Event> + ?Sized,
    {
        loop {
            let field = self.field.clone().with(Solo::new(&mut self.scorebook, recorder));
            let mut coach = Coach { tables: matchup.tables, lookups: matchup.lookups, field };
            coach.field.books.next = task;
            perform_tasks(&mut coach, until);
            let next = coach.field.books.next;
            self.field = coach.field.with(());
            if next != Task::Alarm {
                return;
            }
            self.answer_alarm(matchup, recorder);
            if until.has_come(&self.field.state) {
                return;
            }
            task = Task::LineUp;
        }
    }

    /// Does whatever is due at this step: an exit, or the end of a game that has run out of steps.
    #[cold]
    fn answer_alarm<R: Recorder<Event> + ?Sized>(&mut self, matchup: &Matchup, recorder: &mut R) {
        if self.field.steps >= STEPS_MAX {
            return self.officiate(recorder, |field| field.abandon());
        }
        while let Some((side, player)) = take_exit(matchup, &mut self.field, &mut self.squads) {
            let state = self.field.state;
            self.officiate(recorder, |field| field.record(&state, || Play::Exit { side, player }));
            self.scorebook.replace(matchup, side, player);
        }
    }

    /// Applies some of the referee's rules.
    pub(crate) fn officiate<R: ?Sized, T>(
        &mut self,
        recorder: &mut R,
        rule: impl FnOnce(&mut Field<One, Solo<R>>) -> T,
    ) -> T {
        let mut field = self.field.clone().with(Solo::new(&mut self.scorebook, recorder));
        let result = rule(&mut field);
        self.field = field.with(());
        result
    }
}

/// Not inlined, or the compiler shuffles the whole field between registers at every turn.
#[inline(never)]
fn perform_tasks<R: Recorder<Event> + ?Sized>(coach: &mut Coach<One, Solo<R>>, until: Until) {
    // A task sends a world only to a later one, until another step or ordinary down begins.
    macro_rules! in_order {
        ($($task:literal)*) => {{$(
            if coach.field.books.next as usize == $task {
                if $task == Task::Down as usize {
                    perform_downs(coach);
                } else {
                    coach.perform::<$task>(true);
                }
            }
        )*}};
    }
    loop {
        with_task_numbers!(in_order);
        if coach.field.books.next != Task::LineUp || until.has_come(&coach.field.state) {
            return;
        }
    }
}

/// Apart from the other tasks, so that the compiler keeps a run of downs in registers.
#[inline(never)]
fn perform_downs<R: Recorder<Event> + ?Sized>(coach: &mut Coach<One, Solo<R>>) {
    loop {
        coach.perform::<{ Task::Down as usize }>(true);
        if coach.field.books.next != Task::Down {
            return;
        }
    }
}

#[inline(always)]
fn cell(side: Side, player: Slot, stat: i32) -> i32 {
    Sheets::cell((side.index() * ROSTER_MAX + usize::from(player)) as i32, stat)
}

impl<R: Recorder<Event> + ?Sized> Books<One> for Solo<'_, R> {
    #[inline(always)]
    fn pick(&self, place: i32) -> Slot {
        self.shares.player(place)
    }

    #[inline(always)]
    fn add_snap(&mut self, who: bool, state: &State, snap: Snap, is_converted: bool) {
        if who {
            let down = TeamSheet::down_cell::<One>(state.down, is_converted);
            let column = COUNT_COLUMNS[snap.kind as usize];
            let cell = cell(state.offence, snap.player, column);
            self.sheets.add_snap(cell, snap.gain);
            self.sheets.add(state.offence, TeamSheet::DOWNS + down as usize, 1);
        }
    }

    #[inline(always)]
    fn credit(&mut self, who: bool, Credit { side, player, stat }: Credit<One>, longest: i32) {
        if who {
            self.sheets.credit(cell(side, player, stat), longest);
        }
    }

    #[inline(always)]
    fn add(&mut self, who: bool, side: Side, cell: usize, amount: i32) {
        self.sheets.add(side, cell, who.select(amount, 0));
    }

    #[inline(always)]
    fn add_points(&mut self, who: bool, side: Side, period: i32, points: i32) {
        self.add(who, side, TeamSheet::period_cell(period), points);
    }

    #[inline(always)]
    fn record(&mut self, &before: &State, &after: &State, play: impl FnOnce() -> Play) {
        let (play, passer) = (play(), self.shares.passer(before.offence));
        debug_assert_eq!(after.fault(), None, "{play:?} from {before:?}");
        self.recorder.record(Event { before, play, passer, after });
    }
}

impl<R: Recorder<Event> + ?Sized> Host<One> for Solo<'_, R> {
    #[inline(always)]
    fn send(&mut self, who: bool, task: Task) {
        if who {
            self.next = task;
        }
    }
}
