//! From workers' blocks to the run's files and its sink, and back from files that exist already.
//!
//! A worker that has all of a file's worlds finishes that file itself. Where shares meet inside a
//! file, it is finished when the workers are.

use std::collections::BTreeMap;
use std::iter::repeat_with;

use rayon::prelude::*;
use worldfan_core::{WorldId, WorldRange};
use worldfan_store::Shape;

use super::files::FileEntry;
use super::folder::Folder;
use super::slice::Splicer;
use crate::{RunError, Sink, Slice, StoredRun};

/// Where a run's worlds go.
#[derive(Clone, Copy)]
pub(crate) struct Destination<'a> {
    pub(crate) folder: Option<&'a Folder>,
    /// In place of a folder: the run itself, which was complete before it started.
    pub(crate) finished: Option<&'a StoredRun>,
    pub(crate) sink: Option<&'a dyn Sink>,
}

/// One worker's consecutive blocks of one file.
pub(crate) struct FilePart<'a> {
    destination: Destination<'a>,
    shape: &'a Shape,
    /// The file's worlds, and the worker's among them.
    span: WorldRange,
    worlds: WorldRange,
    /// The blocks so far, if they go to a sink and not through a folder.
    unsent: Option<Splicer<Vec<u8>>>,
}

/// What workers have made of the files.
#[derive(Default)]
pub(crate) struct Written {
    pub(crate) files: Vec<FileEntry>,
    /// The spans that several workers staged, by matchup and first world.
    shared: BTreeMap<(String, WorldId), (Shape, WorldRange)>,
}

impl Destination<'_> {
    pub(crate) fn takes_blocks(&self) -> bool {
        self.folder.is_some() || self.sink.is_some()
    }

    /// Sends files that have just been published.
    pub(crate) fn send_files(
        &self,
        entries: &[FileEntry],
        shape: &Shape,
        span: WorldRange,
    ) -> Result<(), RunError> {
        let (Some(folder), Some(_)) = (self.folder, self.sink) else { return Ok(()) };
        self.send(&FileEntry::load(entries, folder.root(), shape, span)?)
    }

    pub(crate) fn send(&self, slice: &Slice) -> Result<(), RunError> {
        self.sink.map_or(Ok(()), |sink| sink.put(slice).map_err(RunError::Sink))
    }

    fn publish(&self, shape: &Shape, span: WorldRange) -> Result<Vec<FileEntry>, RunError> {
        let Some(folder) = self.folder else { return Ok(Vec::new()) };
        let entries = folder.publish_staged(shape, span)?;
        self.send_files(&entries, shape, span)?;
        Ok(entries)
    }
}

impl<'a> FilePart<'a> {
    pub(crate) fn new(
        destination: Destination<'a>,
        shape: &'a Shape,
        span: WorldRange,
        worlds: WorldRange,
    ) -> Self {
        Self { destination, shape, span, worlds, unsent: None }
    }

    /// The whole file, if an earlier process finished it. The worker with its first world lists
    /// and sends it.
    pub(crate) fn finished_file(&self, written: &mut Written) -> Result<Option<Slice>, RunError> {
        let found = match (self.destination.finished, self.destination.folder) {
            (Some(run), _) => Some((Vec::new(), run.slice(self.shape, self.span)?)),
            (_, Some(folder)) => folder.published(self.shape, self.span),
            _ => None,
        };
        let Some((entries, slice)) = found else { return Ok(None) };
        if self.worlds.start() == self.span.start() {
            written.files.extend(entries);
            self.destination.send(&slice)?;
        }
        Ok(Some(slice))
    }

    /// One row group, if an earlier process finished it.
    pub(crate) fn finished_block(&self, group: WorldRange) -> Option<Slice> {
        self.destination.folder?.staged(self.shape, group)
    }

    pub(crate) fn push(&mut self, block: Slice) -> Result<(), RunError> {
        if let Some(folder) = self.destination.folder {
            return folder.stage(&block);
        }
        let new = || Splicer::new(self.shape, repeat_with(Vec::new));
        let unsent = self.unsent.take().map_or_else(new, Ok)?;
        Ok(self.unsent.insert(unsent).push(block)?)
    }

    pub(crate) fn finish(self, written: &mut Written) -> Result<(), RunError> {
        let Self { destination, shape, span, worlds, unsent } = self;
        if let Some(unsent) = unsent {
            destination.send(&Slice { shape: shape.clone(), worlds, tables: unsent.finish()? })?;
        } else if worlds == span {
            written.files.extend(destination.publish(shape, span)?);
        } else {
            written.shared.insert((shape.matchup().into(), span.start()), (shape.clone(), span));
        }
        Ok(())
    }
}

impl Written {
    pub(crate) fn merge(&mut self, other: Self) {
        self.files.extend(other.files);
        self.shared.extend(other.shared);
    }

    /// Finishes the files that workers shared: all of them at once.
    pub(crate) fn publish_shared(&mut self, destination: Destination<'_>) -> Result<(), RunError> {
        let spans: Vec<_> = std::mem::take(&mut self.shared).into_values().collect();
        let files =
            spans.par_iter().with_max_len(1).map(|(shape, span)| destination.publish(shape, *span));
        self.files.extend(files.collect::<Result<Vec<_>, _>>()?.concat());
        Ok(())
    }
}
