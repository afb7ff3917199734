//! Holding a model to its contract: some worlds of every block are played again, each alone in a
//! new context, where nothing can be left of another.

use std::ops::Range;
use std::time::{Duration, Instant};

use worldfan_core::{BLOCK_WORLDS, Layout, UNWRITTEN, WorldId, WorldRange};

use crate::RunError;
use crate::erased::AnyContext;
use crate::matchup::{Matchup, catch_panic};

/// The work of auditing a matchup's first block, where a step and a value count as one each. Since
/// a step or a context may cost anything, it also ends after some time. Block number `n` gets an
/// `n`th of both, and at least one world.
const FIRST_BLOCK_WORK: u64 = 1 << 16;
const FIRST_BLOCK_TIME: Duration = Duration::from_millis(100);

/// What the cells hold before a world is played again. It differs from [`UNWRITTEN`] in sign and
/// in every bit, so that an `outcome` that reads a cell gives another value.
const UNWRITTEN_AGAIN: i32 = !UNWRITTEN;

/// The last worlds that a block reported, which have the most worlds behind them.
#[derive(Default)]
pub(crate) struct Sample {
    /// The worlds of the whole run, or shard.
    all: WorldRange,
    /// Whether every block's sample is one world.
    is_light: bool,
    work: u64,
    time: Duration,
    /// How many more of the block's worlds come before the sample's.
    skipped: u64,
    /// Each with where its values are.
    worlds: Vec<(WorldId, Range<usize>)>,
    values: Vec<i32>,
}

/// The values of a world that was played again.
pub(crate) struct Replay {
    values: Vec<i32>,
}

/// The first cell in which a replay gives another value.
pub(crate) struct Difference {
    pub(crate) column: String,
    pub(crate) row: usize,
    pub(crate) given: String,
    pub(crate) replayed: String,
}

impl Sample {
    pub(crate) fn new(all: WorldRange, is_light: bool) -> Self {
        Self { all, is_light, ..Self::default() }
    }

    /// Makes room for the sample of `worlds`. Of a block that is cut up, only the last piece has one.
    pub(crate) fn start(&mut self, worlds: WorldRange, value_count: usize) {
        let number = WorldRange::new(self.all.start(), worlds.end()).block_count();
        self.work = if self.is_light { 0 } else { FIRST_BLOCK_WORK / number };
        self.time = FIRST_BLOCK_TIME / number as u32;
        let ends_block =
            worlds.end().get().is_multiple_of(BLOCK_WORLDS) || worlds.end() == self.all.end();
        let count = u64::from(ends_block) * (self.work / value_count as u64).clamp(1, worlds.len());
        self.skipped = worlds.len() - count;
        self.worlds.clear();
        self.worlds.reserve(count as usize);
        self.values.clear();
        self.values.reserve(count as usize * value_count);
    }

    /// Called for each of the block's worlds. It allocates nothing.
    #[inline]
    pub(crate) fn offer(&mut self, world: WorldId, values: &[i32]) {
        if self.skipped > 0 {
            self.skipped -= 1;
        } else {
            self.worlds.push((world, self.values.len()..self.values.len() + values.len()));
            self.values.extend_from_slice(values);
        }
    }

    pub(crate) fn check(&self, matchup: &Matchup) -> Result<(), RunError> {
        let (start, mut work) = (Instant::now(), 0);
        for (world, values) in self.worlds.iter().rev() {
            work += check_world(matchup, *world, &self.values[values.clone()])?;
            if work >= self.work || start.elapsed() > self.time {
                break;
            }
        }
        Ok(())
    }
}

/// Fails unless `world` has `values` in a new context too. Gives the work that it took.
pub(crate) fn check_world(
    matchup: &Matchup,
    world: WorldId,
    values: &[i32],
) -> Result<u64, RunError> {
    let mut replay = Replay::new(matchup.layout);
    let work = replay.play(matchup, &mut *matchup.new_context()?, world)?;
    let Some(found) = replay.first_difference(matchup.layout, values) else { return Ok(work) };
    let Difference { column, row, given, replayed } = found;
    let cause = match replay.values.iter().zip(values).find(|(ours, theirs)| ours != theirs) {
        Some((&UNWRITTEN_AGAIN, _)) => format!("outcome leaves {column} unwritten in row {row}"),
        _ => format!(
            "{column} is {given} in row {row}, but {replayed} when the world is played alone in a \
             new context: reset must clear all of the context, outcome must set each value \
             without reading it, and play_block must agree with play"
        ),
    };
    Err(matchup.bad_outcome(world, cause))
}

impl Replay {
    pub(crate) fn new(layout: &Layout) -> Self {
        Self { values: vec![0; layout.value_count()] }
    }

    /// Gives the work that it took.
    pub(crate) fn play(
        &mut self,
        matchup: &Matchup,
        context: &mut dyn AnyContext,
        world: WorldId,
    ) -> Result<u64, RunError> {
        self.values.fill(UNWRITTEN_AGAIN);
        let steps = catch_panic(|| context.play_steps(matchup.seed.world(world), &mut self.values));
        Ok(steps.map_err(|message| matchup.panicked(world, message))? + self.values.len() as u64)
    }

    /// `values` are trimmed.
    pub(crate) fn first_difference(&self, layout: &Layout, values: &[i32]) -> Option<Difference> {
        let index = self.values.iter().zip(values).position(|(ours, theirs)| ours != theirs)?;
        let cell = layout.cell(values, index).expect("trimmed values are all in the layout");
        let (given, replayed) = (cell.show(values), cell.show(&self.values));
        Some(Difference { column: cell.to_string(), row: cell.row, given, replayed })
    }
}
