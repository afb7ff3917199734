//! The replay file: a fixed head, a body and a checksum.

use worldfan_core::{Digest, MatchupId, RunSeed, WorldId};

use crate::detail::Detail;
use crate::error::Limit;
use crate::wire::{Reader, put_count, put_digests, put_number, put_text};
use crate::{Input, Replay, ReplayError, Settings};

const REPLAY: Envelope = Envelope { magic: b"WFREPLAY", other: ReplayError::NotAReplay };
const FORMAT_VERSION: u32 = 1;
/// The magic, the format's version and the file's length.
const HEAD_BYTES: usize = 8 + 4 + 8;
const CHECKSUM_BYTES: usize = 16;

impl Replay {
    /// The replay as a file's contents. Equal replays give equal bytes on every machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        REPLAY.write(|bytes| self.write_body(bytes))
    }

    /// Reads a replay of any model and simulation version.
    ///
    /// No input makes it panic, and the memory it takes is in proportion to `bytes`, whatever
    /// they claim.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let replay = REPLAY.read(bytes, read_body)?;
        let agrees = |digest, tick| replay.digest_at(tick) == Some(digest);
        let mut seconds = replay.digests.iter().zip(1..);
        if !seconds.all(|(&digest, second)| agrees(digest, second * replay.ticks_per_second))
            || !agrees(replay.final_digest, replay.ticks())
        {
            return Err(ReplayError::corrupt("it has two digests for one tick"));
        }
        Ok(replay)
    }

    fn write_body(&self, bytes: &mut Vec<u8>) {
        put_text(bytes, &self.model_name);
        put_number(bytes, self.simulation_version.into());
        put_number(bytes, self.ticks_per_second.into());
        for id in [self.seed.run().get(), self.seed.matchup().get(), self.seed.world().get()] {
            put_number(bytes, id);
        }
        put_count(bytes, self.settings.iter().len());
        for (name, text) in self.settings.iter() {
            put_text(bytes, name);
            put_text(bytes, text);
        }
        put_count(bytes, self.inputs.len());
        for (input, previous) in self.inputs.iter().zip([&0].into_iter().chain(&self.inputs)) {
            put_number(bytes, (input ^ previous).into());
        }
        put_digests(bytes, &self.digests);
        put_digests(bytes, &[self.final_digest]);
        bytes.push(self.is_detailed().into());
        if let Some(detail) = &self.detail {
            write_detail(bytes, detail);
        }
    }
}

/// The head and the checksum around a body, which a trace has too.
pub(crate) struct Envelope {
    pub(crate) magic: &'static [u8; 8],
    /// The error for bytes that start otherwise.
    pub(crate) other: ReplayError,
}

impl Envelope {
    pub(crate) fn write(self, write_body: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut bytes = self.magic.to_vec();
        bytes.extend(FORMAT_VERSION.to_le_bytes());
        bytes.resize(HEAD_BYTES, 0);
        write_body(&mut bytes);
        let length = (bytes.len() + CHECKSUM_BYTES) as u64;
        bytes[HEAD_BYTES - 8..HEAD_BYTES].copy_from_slice(&length.to_le_bytes());
        bytes.extend(checksum(&bytes));
        bytes
    }

    pub(crate) fn read<T>(
        self,
        bytes: &[u8],
        read_body: impl FnOnce(&mut Reader<'_>) -> Result<T, ReplayError>,
    ) -> Result<T, ReplayError> {
        if bytes.iter().zip(self.magic).any(|(found, expected)| found != expected) {
            return Err(self.other);
        }
        let mut reader = Reader(checked_body(bytes)?);
        let body = read_body(&mut reader)?;
        if !reader.0.is_empty() {
            return Err(ReplayError::corrupt("bytes follow its last section"));
        }
        Ok(body)
    }
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    Digest::of_bytes(bytes).get().to_le_bytes()
}

/// What lies between a sound head and a matching checksum.
fn checked_body(bytes: &[u8]) -> Result<&[u8], ReplayError> {
    let found = bytes.len() as u64;
    Limit::BYTES.check(found)?;
    let least = (HEAD_BYTES + CHECKSUM_BYTES) as u64;
    if found < least {
        return Err(ReplayError::Truncated { found, expected: least });
    }
    let mut head = Reader(&bytes[REPLAY.magic.len()..]);
    let version = u32::from_le_bytes(head.array()?);
    if version != FORMAT_VERSION {
        return Err(ReplayError::UnknownFormat { found: version, supported: FORMAT_VERSION });
    }
    let expected = u64::from_le_bytes(head.array()?);
    Limit::BYTES.check(expected)?;
    if found < expected {
        return Err(ReplayError::Truncated { found, expected });
    }
    if found > expected {
        return Err(ReplayError::corrupt("it is longer than it says"));
    }
    let (covered, stored) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
    if checksum(covered) != stored {
        return Err(ReplayError::corrupt("its checksum does not match"));
    }
    Ok(&covered[HEAD_BYTES..])
}

fn read_body(reader: &mut Reader<'_>) -> Result<Replay, ReplayError> {
    let model_name = reader.text(Limit::TEXT)?.to_owned();
    let simulation_version = reader.narrow()?;
    let ticks_per_second: u32 = reader.narrow()?;
    if ticks_per_second == 0 {
        return Err(ReplayError::corrupt("it has no ticks in a second"));
    }
    let seed = RunSeed::new(reader.number()?)
        .matchup(MatchupId::new(reader.number()?))
        .world(WorldId::new(reader.number()?));
    let settings = read_settings(reader)?;
    let inputs = read_inputs(reader)?;
    let digests = reader.digests(inputs.len() / ticks_per_second as usize)?;
    let final_digest = reader.digest()?;
    let detail = reader.flag()?.then(|| read_detail(reader, inputs.len() + 1)).transpose()?;
    Ok(Replay {
        model_name,
        simulation_version,
        ticks_per_second,
        seed,
        settings,
        inputs,
        digests,
        final_digest,
        detail,
    })
}

fn read_settings(reader: &mut Reader<'_>) -> Result<Settings, ReplayError> {
    (0..reader.count(Limit::SETTINGS)?).try_fold(Settings::new(), |settings, _| {
        let name = reader.text(Limit::TEXT)?;
        if settings.get(name).is_some() {
            return Err(ReplayError::corrupt("a setting appears twice"));
        }
        Ok(settings.with(name, reader.text(Limit::TEXT)?))
    })
}

fn read_inputs(reader: &mut Reader<'_>) -> Result<Vec<Input>, ReplayError> {
    let mut input: Input = 0;
    (0..reader.count(Limit::TICKS)?)
        .map(|_| {
            input ^= reader.narrow::<Input>()?;
            Ok(input)
        })
        .collect()
}

pub(crate) fn write_detail(bytes: &mut Vec<u8>, detail: &Detail) {
    put_digests(bytes, &detail.digests);
    put_count(bytes, detail.names.len());
    detail.names.iter().for_each(|name| put_text(bytes, name));
    put_count(bytes, detail.frames.len());
    bytes.extend(&detail.frames);
}

pub(crate) fn read_detail(reader: &mut Reader<'_>, states: usize) -> Result<Detail, ReplayError> {
    let digests = reader.digests(states)?;
    let names =
        (0..reader.count(Limit::NAMES)?).map(|_| reader.text(Limit::NAME).map(str::to_owned));
    let names = names.collect::<Result<_, _>>()?;
    let length = reader.count(Limit::BYTES)?;
    Ok(Detail { digests, names, frames: reader.take(length)?.to_vec() })
}
