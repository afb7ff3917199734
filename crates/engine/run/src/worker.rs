//! One worker: its context, and the playing of one block in it.

use std::mem::replace;
use std::panic::{AssertUnwindSafe, catch_unwind};

use worldfan_core::{
    BLOCK_WORLDS, Column, ColumnKind, Layout, MatchupSeed, Model, Summary, Tally, UNWRITTEN,
    WorldId, WorldRange,
};
use worldfan_pool::ContextPool;
use worldfan_store::BlockWriter;

use crate::RunError;
use crate::audit::{self, Sample};

/// What a worker needs to play one matchup. It is made on the worker's own thread, so that no
/// cache line of it is shared with another's.
pub(crate) struct Worker<'a, M: Model> {
    matchup: Matchup<'a, M>,
    /// Each cell that holds a boolean or a text, and how many values it may have.
    choices: Vec<(usize, u32)>,
    contexts: ContextPool<M::Context>,
    values: Vec<i32>,
    sample: Sample,
}

/// All that decides one matchup's worlds.
pub(crate) struct Matchup<'a, M> {
    pub(crate) model: &'a M,
    pub(crate) layout: &'a Layout,
    pub(crate) seed: MatchupSeed,
}

/// Which worlds of a block have been reported.
struct Roll {
    worlds: WorldRange,
    seen: [bool; BLOCK_WORLDS as usize],
}

impl<'a, M: Model> Worker<'a, M> {
    /// `worlds` are all that the run has of the matchup, on any worker.
    pub(crate) fn new(matchup: Matchup<'a, M>, worlds: WorldRange) -> Result<Self, RunError> {
        let tables = matchup.layout.tables().iter();
        let cells =
            tables.flat_map(|table| table.value_range().zip(table.columns().iter().cycle()));
        let choices = cells.filter_map(|(cell, column)| match column.kind() {
            ColumnKind::Boolean => Some((cell, 2)),
            ColumnKind::Text => Some((cell, column.texts().len() as u32)),
            _ => None,
        });
        let contexts = matchup.set_up(|model| ContextPool::new(1, || model.new_context()))?;
        Ok(Self {
            choices: choices.collect(),
            contexts,
            values: vec![0; matchup.layout.value_count()],
            sample: Sample::new(worlds),
            matchup,
        })
    }

    /// Plays one block into `summary`, `tally` and, if there is one, `block`.
    pub(crate) fn play(
        &mut self,
        worlds: WorldRange,
        summary: &mut Summary,
        tally: &mut impl Tally,
        mut block: Option<&mut BlockWriter<'_>>,
    ) -> Result<(), RunError> {
        let Self { matchup, choices, contexts, values, sample } = self;
        let mut roll = Roll { worlds, seen: [false; _] };
        sample.start(worlds, values.len());
        let mut take = |world, values: &[i32]| -> Result<(), RunError> {
            roll.admit(matchup, world, values)?;
            if summary.add_and_find_unwritten(world, values) {
                audit::check_world(matchup, world, values)?;
            }
            matchup.check_choices(choices, world, values)?;
            sample.offer(world, values);
            tally.add(world, values);
            block.iter_mut().for_each(|block| block.put(world, values));
            Ok(())
        };
        let mut fault = None;
        let mut finished = |world, values: &[i32]| {
            if fault.is_none()
                && let Err(error) = take(world, values)
            {
                fault = Some(error);
            }
        };
        // For a model with a `play_block` of its own, which need not fill them for each world.
        values.fill(UNWRITTEN);
        // A context that saw a panic is not given back: the run ends with it.
        let mut context = contexts.rent().expect("a worker stops at its first panic");
        let played = catch_panic(|| {
            matchup.model.play_block(&mut context, matchup.seed, worlds, values, &mut finished);
        });
        fault.map_or(Ok(()), Err)?;
        played.map_err(|message| matchup.find_panic(&roll, values, message))?;
        let _ = contexts.give_back(context);
        match roll.missing().next() {
            Some(world) => Err(matchup.bad_outcome(world, "play_block never reported it".into())),
            None => sample.check(matchup),
        }
    }
}

impl<M: Model> Matchup<'_, M> {
    pub(crate) fn set_up<T>(&self, make: impl FnOnce(&M) -> T) -> Result<T, RunError> {
        catch_panic(|| make(self.model)).map_err(|message| RunError::SetupPanic {
            matchup: self.model.matchup().into(),
            message,
        })
    }

    #[cold]
    pub(crate) fn bad_outcome(&self, world: WorldId, cause: String) -> RunError {
        RunError::BadOutcome { matchup: self.model.matchup().into(), world, cause }
    }

    /// A cell's name, such as `players.won`, with its row and its column.
    pub(crate) fn locate(&self, cell: usize) -> (String, usize, &Column) {
        let tables = self.layout.tables();
        let table = &tables[tables.partition_point(|it| it.value_range().end <= cell)];
        let (within, width) = (cell - table.value_range().start, table.columns().len());
        let column = &table.columns()[within % width];
        (format!("{}.{}", table.name(), column.name()), within / width, column)
    }

    #[inline]
    fn check_choices(
        &self,
        choices: &[(usize, u32)],
        world: WorldId,
        values: &[i32],
    ) -> Result<(), RunError> {
        let faulty = choices.iter().find(|&&(cell, count)| values[cell] as u32 >= count);
        let Some(&(cell, _)) = faulty else { return Ok(()) };
        let (name, row, column) = self.locate(cell);
        let found = format!("{name} is {} in row {row}", values[cell]);
        let cause = match column.texts().len() {
            0 => format!("the boolean {found}, not 0 or 1"),
            count => format!("the text {found}, not from 0 to {}", count - 1),
        };
        Err(self.bad_outcome(world, cause))
    }

    /// A model may advance many worlds at once, so the unfinished ones are played again singly
    /// to see which panics. If none does, the first of them is named.
    fn find_panic(&self, roll: &Roll, values: &mut [i32], message: String) -> RunError {
        let alone = roll.missing().find_map(|world| {
            let worlds = WorldRange::new(world, WorldId::new(world.get() + 1));
            let played = catch_panic(|| {
                let mut context = self.model.new_context();
                self.model.play_block(&mut context, self.seed, worlds, values, &mut |_, _| {});
            });
            played.err().map(|message| (world, message))
        });
        let first = roll.missing().next().unwrap_or(roll.worlds.start());
        let (world, message) = alone.unwrap_or((first, message));
        RunError::Panic { matchup: self.model.matchup().into(), world, message }
    }
}

impl Roll {
    #[inline]
    fn admit(
        &mut self,
        matchup: &Matchup<'_, impl Model>,
        world: WorldId,
        values: &[i32],
    ) -> Result<(), RunError> {
        let length = matchup.layout.value_count();
        let cause = if !self.worlds.contains(world) || replace(&mut self.seen[slot(world)], true) {
            "play_block reported it twice, or outside its block".into()
        } else if values.len() != length {
            format!("it has {} values, and its layout has {length}", values.len())
        } else {
            return Ok(());
        };
        Err(matchup.bad_outcome(world, cause))
    }

    fn missing(&self) -> impl Iterator<Item = WorldId> {
        self.worlds.iter().filter(|&world| !self.seen[slot(world)])
    }
}

fn slot(world: WorldId) -> usize {
    (world.get() % BLOCK_WORLDS) as usize
}

/// Runs a model's code, and turns a panic into its message.
pub(crate) fn catch_panic<T>(code: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(code)).map_err(|panic| match panic.downcast::<String>() {
        Ok(message) => *message,
        Err(panic) => panic.downcast_ref::<&str>().copied().unwrap_or("no message").into(),
    })
}
