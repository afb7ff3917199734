//! Replay files on disk, and what commands say of them. Field names are those of `--json`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Serialize;
use worldfan_nfl::FileError;
use worldfan_nfl::destination::FileKind;
use worldfan_nfl::words::counted;
use worldfan_replay::{Mismatch, Replay, ReplayError};

use crate::error::Error;

/// Enough to hold a replay's signature, format version and length.
const HEAD_BYTES: u64 = 64;
const SIGNATURE_BYTES: usize = 8;

pub(crate) const REPLAY: FileKind = FileKind {
    name: "a replay",
    starts_with: |start| {
        start.len() >= SIGNATURE_BYTES && Replay::from_bytes(start) != Err(ReplayError::NotAReplay)
    },
};

/// Reads the head first, and then no more than it announces, so a wrong path cannot fill memory.
pub(crate) fn open(path: &Path) -> Result<Replay, Error> {
    let failed = FileError::io("read", path);
    let file = File::open(path).map_err(&failed)?;
    let mut contents = Vec::new();
    (&file).take(HEAD_BYTES).read_to_end(&mut contents).map_err(&failed)?;
    let announced = match Replay::from_bytes(&contents) {
        Err(ReplayError::Truncated { expected, .. }) => expected,
        Err(cause) => return Err(fault(path)(cause)),
        Ok(_) => 0,
    };
    let (bytes, most) = (file.metadata().map_err(&failed)?.len(), Replay::MAX_BYTES);
    if bytes > most {
        let cause = format!("the replay is too large: it has {bytes} bytes, and may have {most}");
        return Err(Error::bad_input(format!("{}: {cause}", path.display())));
    }
    // This goes past the announced end, so that bytes after it are noticed.
    file.take(announced + 1).read_to_end(&mut contents).map_err(&failed)?;
    Replay::from_bytes(&contents).map_err(fault(path))
}

/// For `map_err`. A replay that plays differently fails a check, and any other fault is the file's.
pub(crate) fn fault(path: &Path) -> impl Fn(ReplayError) -> Error {
    move |cause| Error::new(format!("{}: {cause}", path.display()), cause.mismatch().is_none())
}

#[derive(Debug, Serialize)]
pub(crate) struct Description {
    scenario: Option<String>,
    seed: u64,
    world: u64,
    simulation_version: u32,
    ticks: u32,
    detailed: bool,
    /// After the last tick.
    digest: String,
    /// One per simulated second.
    digests: Vec<String>,
}

impl Description {
    pub(crate) fn of(replay: &Replay) -> Self {
        Self {
            scenario: replay.settings().get("scenario").map(String::from),
            seed: replay.seed().run().get(),
            world: replay.seed().world().get(),
            simulation_version: replay.simulation_version(),
            ticks: replay.ticks(),
            detailed: replay.is_detailed(),
            digest: replay.final_digest().to_string(),
            digests: replay.digests().iter().map(ToString::to_string).collect(),
        }
    }

    pub(crate) fn line(&self) -> String {
        let Self { seed, world, digest, .. } = self;
        // The name comes from a file, and must not reach a terminal as control codes.
        let scenario = self.scenario.as_deref().unwrap_or("unknown").escape_debug();
        let ticks = counted(self.ticks.into(), "tick");
        format!("Scenario {scenario}, seed {seed}, world {world}, {ticks}, digest {digest}")
    }
}

/// A file that a command wrote of a replay.
#[derive(Debug, Serialize)]
pub(crate) struct Written {
    #[serde(flatten)]
    replay: Description,
    bytes: u64,
}

impl Written {
    pub(crate) fn new(replay: &Replay, contents: &[u8]) -> Self {
        Self { replay: Description::of(replay), bytes: contents.len() as u64 }
    }

    pub(crate) fn text(&self, path: &Path) -> String {
        let size = counted(self.bytes, "byte");
        format!("Wrote {} ({size}).\n{}", path.display(), self.replay.line())
    }
}

/// Where two playings first differ. Without detail, only the second is known.
#[derive(Debug, Serialize)]
pub(crate) struct FirstDifference {
    second: u32,
    tick: Option<u32>,
    group: Option<String>,
    entity: Option<u64>,
    field: Option<String>,
    values: Option<[Option<i64>; 2]>,
    pub(crate) message: String,
}

impl From<&Mismatch> for FirstDifference {
    fn from(mismatch: &Mismatch) -> Self {
        let exact = mismatch.difference();
        Self {
            second: mismatch.second(),
            tick: mismatch.tick(),
            group: exact.map(|exact| exact.group().into()),
            entity: exact.map(|exact| exact.entity()),
            field: exact.map(|exact| exact.field().into()),
            values: exact.map(|exact| [exact.left(), exact.right()]),
            message: mismatch.to_string(),
        }
    }
}
