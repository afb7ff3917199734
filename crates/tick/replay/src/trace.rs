//! The states that a game went through, for comparing with another machine's.

use std::collections::BTreeMap;

use crate::detail::{Detail, DetailWriter, explain};
use crate::error::Limit;
use crate::format::{Envelope, read_detail, write_detail};
use crate::mismatch::Sides;
use crate::wire::{put_count, put_number};
use crate::{Mismatch, ReplayError, TickModel};

const ENVELOPE: Envelope = Envelope { magic: b"WFTRACES", other: ReplayError::NotATrace };
const SIDES: Sides = ["this trace", "the other trace"];

/// Every field of some ticks of a game, as they were.
///
/// A [`Replay`](crate::Replay) plays a game again, and so shows only what happens every time. A
/// trace is made from snapshots, and also holds what happened once, as after a faulty rollback.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    ticks_per_second: u32,
    /// Ascending.
    ticks: Vec<u32>,
    detail: Detail,
}

impl Trace {
    /// Writes out `states`, each with its tick, in any order. It has the limits of a detailed replay.
    pub fn record<'a, M: TickModel<Context: 'a>>(
        model: &M,
        states: impl IntoIterator<Item = (u32, &'a M::Context)>,
    ) -> Result<Self, ReplayError> {
        let (states, mut writer) = (BTreeMap::from_iter(states), DetailWriter::default());
        states.values().try_for_each(|context| writer.push(model, context))?;
        let (ticks_per_second, ticks) = (M::TICKS_PER_SECOND, states.into_keys().collect());
        // Reading it back applies every limit here, and not on the other machine.
        Self::from_bytes(&Self { ticks_per_second, ticks, detail: writer.detail }.to_bytes())
    }

    /// The ticks that it holds, ascending.
    pub fn ticks(&self) -> &[u32] {
        &self.ticks
    }

    /// The first of the ticks that both hold at which they differ, with its entity and field.
    ///
    /// # Errors
    /// [`ReplayError::NoSharedTick`] if there is nothing to compare.
    pub fn diff(&self, other: &Self) -> Result<Option<Mismatch>, ReplayError> {
        let mut agreed = None;
        for (ours, &tick) in self.ticks.iter().enumerate() {
            let Ok(theirs) = other.ticks.binary_search(&tick) else { continue };
            if self.detail.digests[ours] != other.detail.digests[theirs] {
                let (ours, theirs) = (ours as u32, theirs as u32);
                let difference = explain(&self.detail.frame(ours)?, &other.detail.frame(theirs)?)?;
                let mismatch = Mismatch::at(tick, self.ticks_per_second, SIDES, difference);
                return Ok(Some(mismatch.first_if(agreed == tick.checked_sub(1))));
            }
            agreed = Some(tick);
        }
        agreed.map(|_| None).ok_or(ReplayError::NoSharedTick)
    }

    /// The trace as bytes to send or store. Equal traces give equal bytes on every machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        ENVELOPE.write(|bytes| {
            put_number(bytes, self.ticks_per_second.into());
            put_count(bytes, self.ticks.len());
            self.ticks.iter().for_each(|&tick| put_number(bytes, tick.into()));
            write_detail(bytes, &self.detail);
        })
    }

    /// Reads a trace of any game. No input makes it panic.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        ENVELOPE.read(bytes, |reader| {
            let ticks_per_second = reader.narrow()?;
            let ticks = (0..reader.count(Limit::TICKS)?).map(|_| reader.narrow());
            let ticks: Vec<u32> = ticks.collect::<Result<_, _>>()?;
            if !ticks.is_sorted_by(|earlier, later| earlier < later) {
                return Err(ReplayError::corrupt("its ticks are out of order"));
            }
            Ok(Self { ticks_per_second, detail: read_detail(reader, ticks.len())?, ticks })
        })
    }
}
