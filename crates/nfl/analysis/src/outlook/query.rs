//! Many distributions of one matchup from one pass over its worlds.

use worldfan_run::{Chunk, Pick, RunError, Scan, StoredRun};

use super::counts::{Counter, Counts};

/// What to count in one table.
pub(super) struct Query<'a> {
    scan: Scan<'a>,
    matchup: &'a str,
    table: &'a str,
    /// Each question is a weighted sum of some values.
    questions: Vec<Vec<(i32, Pick)>>,
}

/// Each question's value in each world of a chunk.
pub(super) type Answers = [Vec<i32>];

impl<'a> Query<'a> {
    pub(super) fn new(run: &'a StoredRun, matchup: &'a str, table: &'a str) -> Self {
        Self { scan: run.scan(), matchup, table, questions: Vec::new() }
    }

    /// Asks for a weighted sum of some columns of a row, and gives its place among the answers.
    pub(super) fn ask<'c>(
        &mut self,
        row: usize,
        terms: impl IntoIterator<Item = (i32, &'c str)>,
    ) -> Result<usize, RunError> {
        let pick =
            |(weight, column)| Ok((weight, self.scan.pick(self.matchup, self.table, row, column)?));
        let picks = terms.into_iter().map(pick).collect::<Result<_, RunError>>()?;
        self.questions.push(picks);
        Ok(self.questions.len() - 1)
    }

    /// Counts every question. `relate` tallies whatever takes several of them, in a state for
    /// each worker.
    pub(super) fn run<S: Default + Send>(
        &self,
        relate: impl Fn(&mut S, &Answers) + Sync,
    ) -> Result<(Vec<Counts>, Vec<S>), RunError> {
        let new_counters = || vec![Counter::default(); self.questions.len()];
        let new_worker = || (new_counters(), vec![Vec::new(); self.questions.len()], S::default());
        let workers = self.scan.fold(new_worker, |(counters, answers, state), chunk| {
            for ((picks, answer), counter) in self.questions.iter().zip(&mut *answers).zip(counters)
            {
                add_up(chunk, picks, answer);
                answer.iter().for_each(|&value| counter.add(value, 1));
            }
            relate(state, answers);
        })?;
        let (mut all, mut states) = (new_counters(), Vec::new());
        for (counters, _, state) in workers {
            all.iter_mut().zip(counters).for_each(|(all, counter)| all.merge(counter));
            states.push(state);
        }
        Ok((all.into_iter().map(Counter::finish).collect(), states))
    }
}

fn add_up(chunk: &Chunk, picks: &[(i32, Pick)], sums: &mut Vec<i32>) {
    sums.clear();
    sums.resize(chunk.worlds().len() as usize, 0);
    for &(weight, pick) in picks {
        let values = chunk.values(pick);
        sums.iter_mut()
            .zip(values)
            .for_each(|(sum, &value)| *sum = sum.saturating_add(value.wrapping_mul(weight)));
    }
}
