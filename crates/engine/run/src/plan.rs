//! The matchups of a run in their one order, and which worker plays which of their worlds.

use std::ops::Range;

use worldfan_core::{BLOCK_WORLDS, RunSeed, Summary, WorldId, WorldRange};
use worldfan_store::Shape;

use crate::RunError;
use crate::audit::Sample;
use crate::erased::AnyModel;
use crate::matchup::{Matchup, catch_panic};
use crate::worker::Worker;

/// The checked matchups, sorted by name so that nothing depends on how they were listed.
pub(crate) struct Plan<'a> {
    pub(crate) models: Vec<&'a dyn AnyModel>,
    pub(crate) shapes: Vec<Shape>,
    /// Where each was in the caller's list.
    pub(crate) positions: Vec<usize>,
    /// The worlds that this process plays: a shard's, or all.
    pub(crate) worlds: WorldRange,
    seed: RunSeed,
    is_audit_light: bool,
}

/// How closely a run looks at its worlds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Checks {
    pub(crate) is_audit_light: bool,
    pub(crate) has_statistics: bool,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(
        matchups: &[&'a dyn AnyModel],
        seed: RunSeed,
        worlds: WorldRange,
        Checks { is_audit_light, has_statistics }: Checks,
    ) -> Result<Self, RunError> {
        let mut positions: Vec<usize> = (0..matchups.len()).collect();
        positions.sort_by_key(|&position| matchups[position].name());
        let models: Vec<_> = positions.iter().map(|&position| matchups[position]).collect();
        if let Some(pair) = models.windows(2).find(|pair| pair[0].name() == pair[1].name()) {
            return Err(RunError::DuplicateMatchup(pair[0].name().into()));
        }
        let shapes = models
            .iter()
            .map(|&model| shape_of(model, has_statistics))
            .collect::<Result<Vec<_>, _>>()?;
        let first = shapes.first().ok_or(RunError::NoMatchups)?;
        if let Some(other) = shapes.iter().find(|shape| !shape.has_columns_of(first)) {
            let (matchup, other) = (first.matchup().into(), other.matchup().into());
            return Err(RunError::DifferentColumns { matchup, other });
        }
        Ok(Self { models, shapes, positions, worlds, seed, is_audit_light })
    }

    pub(crate) fn matchup(&self, index: usize) -> Matchup<'_> {
        let (model, layout) = (self.models[index], self.shapes[index].layout());
        Matchup { model, layout, seed: self.seed.matchup(model.id()) }
    }

    /// A summary of none of a matchup's worlds.
    pub(crate) fn summary(&self, index: usize) -> Summary {
        Summary::new(self.shapes[index].matchup(), self.shapes[index].layout())
    }

    /// One for each matchup, in the caller's order.
    pub(crate) fn summaries(&self) -> Vec<Summary> {
        let mut matchups = Vec::from_iter(0..self.shapes.len());
        matchups.sort_by_key(|&matchup| self.positions[matchup]);
        matchups.into_iter().map(|index| self.summary(index)).collect()
    }

    /// The model's name and simulation version.
    #[cfg(feature = "parquet")]
    pub(crate) fn version(&self) -> (&'static str, u32) {
        self.models[0].version()
    }

    /// A worker for one matchup. `worlds` are all that are played of it, on any worker.
    pub(crate) fn worker(&self, index: usize, worlds: WorldRange) -> Result<Worker<'_>, RunError> {
        Worker::new(self.matchup(index), Sample::new(worlds, self.is_audit_light))
    }

    /// The bytes that every world of every matchup would take as columns.
    #[cfg(feature = "parquet")]
    pub(crate) fn column_bytes(&self) -> u64 {
        let largest = self.shapes.iter().map(Shape::block_bytes).max().unwrap_or(0);
        largest.saturating_mul(self.worlds.block_count()).saturating_mul(self.shapes.len() as u64)
    }

    /// One worker's share of `matchups`, as a range of worlds for each matchup that it touches.
    ///
    /// The matchups' blocks are laid end to end and cut once. A slate of short matchups therefore
    /// keeps more workers busy than any one of them has blocks, and no worker waits for another.
    pub(crate) fn share(
        &self,
        matchups: Range<usize>,
        worker: usize,
        workers: usize,
    ) -> impl Iterator<Item = (usize, WorldRange)> {
        let span = self.worlds.block_count() * BLOCK_WORLDS;
        let all = WorldRange::first(span * matchups.len() as u64);
        let share = all.share(worker as u64, workers as u64);
        matchups.zip(0..).filter_map(move |(matchup, before)| {
            let [start, end] = [share.start(), share.end()].map(|edge| {
                let offset = edge.get().saturating_sub(before * span);
                WorldId::new(self.worlds.start().get() + offset).min(self.worlds.end())
            });
            (start < end).then(|| (matchup, WorldRange::new(start, end)))
        })
    }
}

fn shape_of(model: &dyn AnyModel, has_statistics: bool) -> Result<Shape, RunError> {
    let matchup = model.name();
    let layout = catch_panic(|| model.declared_layout())
        .map_err(|message| RunError::SetupPanic { matchup: matchup.into(), message })?
        .map_err(|cause| RunError::Layout { matchup: matchup.into(), cause })?;
    Ok(Shape::new(matchup, if has_statistics { layout.with_statistics() } else { layout }))
}
