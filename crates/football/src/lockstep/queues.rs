//! The seats that wait for each task.

use std::hint::select_unpredictable;

use super::SEATS;
use super::record::OFFSET_SHIFT;
use crate::coach::Task;
use crate::lanes::{Ints, Masks, Vector, WIDTH_MAX};

const TASKS: usize = Task::Final as usize + 1;
/// Marks a lane that only repeats another, to fill a batch. Offsets are below it.
pub(super) const SPARE: i32 = 1 << 16;

/// Records' offsets. A push writes a whole vector, however few of its lanes count.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line([i32; SEATS + WIDTH_MAX]);

pub(super) struct Queues {
    lines: [Line; TASKS],
    lengths: [usize; TASKS],
    /// The sweeps that the seats now in a line have waited, together.
    waited: [usize; TASKS],
}

/// The seats whose turn it is.
pub(super) struct Taken(Line);

impl Line {
    const EMPTY: Self = Self([0; _]);
}

impl Queues {
    pub(super) fn new() -> Self {
        Self { lines: [Line::EMPTY; TASKS], lengths: [0; TASKS], waited: [0; TASKS] }
    }

    #[inline(always)]
    pub(super) fn push<S: Vector>(&mut self, task: Task, who: Masks<S>, offsets: Ints<S>) {
        let length = &mut self.lengths[task as usize];
        *length += offsets.store_some(who, &mut self.lines[task as usize].0[*length % SEATS..]);
    }

    #[inline(always)]
    pub(super) fn push_one(&mut self, task: Task, seat: usize) {
        self.lines[task as usize].0[self.lengths[task as usize]] = (seat as i32) << OFFSET_SHIFT;
        self.lengths[task as usize] += 1;
    }

    #[inline(always)]
    pub(super) fn waiting(&self, task: Task) -> impl DoubleEndedIterator<Item = usize> {
        let offsets = &self.lines[task as usize].0[..self.lengths[task as usize]];
        offsets.iter().map(|&offset| offset as usize >> OFFSET_SHIFT)
    }

    #[inline(always)]
    pub(super) fn pop(&mut self, task: Task) -> Option<usize> {
        let seat = self.waiting(task).next_back()?;
        self.lengths[task as usize] -= 1;
        Some(seat)
    }

    /// How many seats to take in this sweep: whole batches, or a part of one once its seats have
    /// waited more than `patience` sweeps between them. The rarer a task, the longer it may wait.
    #[inline(always)]
    pub(super) fn due<S: Vector>(&mut self, task: Task, patience: usize) -> usize {
        let (length, waited) = (self.lengths[task as usize], &mut self.waited[task as usize]);
        *waited += length;
        let part = length * usize::from(*waited > patience);
        let due = select_unpredictable(length >= S::WIDTH, length / S::WIDTH * S::WIDTH, part);
        *waited *= usize::from(due == 0);
        due
    }

    /// Takes the seats that are [due](Self::due), and fills up their last batch. Only a lone
    /// batch is ever short, so the first seat is in it.
    #[inline(always)]
    pub(super) fn take(&mut self, task: Task, count: usize, Taken(Line(taken)): &mut Taken) {
        // Most turns are short, and a copy of a known size takes no branch.
        const FEW: usize = 4 * WIDTH_MAX;
        let (Line(line), count) = (&mut self.lines[task as usize], count % SEATS);
        taken[..FEW].copy_from_slice(&line[..FEW]);
        if count > FEW {
            taken[..count].copy_from_slice(&line[..count]);
        }
        taken[count..][..WIDTH_MAX].fill(line[0] | SPARE);
        line.copy_within(count..count + WIDTH_MAX, 0);
        self.lengths[task as usize] -= count;
    }
}

impl Taken {
    pub(super) fn new() -> Self {
        Self(Line::EMPTY)
    }

    /// Each batch with the next, which after the last is junk.
    #[inline(always)]
    pub(super) fn batches<S: Vector>(
        &self,
        count: usize,
    ) -> impl Iterator<Item = (&[i32], &[i32])> {
        let batches = self.0.0.chunks_exact(S::WIDTH);
        batches.zip(self.0.0[S::WIDTH..].chunks_exact(S::WIDTH)).take(count.div_ceil(S::WIDTH))
    }
}
