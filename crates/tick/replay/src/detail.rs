//! Every tick's state, each stored as its difference from what the ticks before predict.
//!
//! A tick is a list of entities, then a list of corrections. Entities are either runs carried
//! over from the previous tick or spelt out as new. A carried field is expected to change as it
//! last did, so a still or steadily moving one costs nothing; a new field is expected to be 0.

use std::collections::BTreeMap;
use std::mem;

use crate::error::Limit;
use crate::frame::{Entity, Frame, same_key, same_names};
use crate::wire::{Reader, put_count, put_number, put_signed};
use crate::{Difference, ReplayError, StateDigest, TickModel, state_digest};

const END: u64 = 0;
const CARRIED: u64 = 1;
const NEW: u64 = 2;

/// What a detailed replay adds. It starts at tick 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Detail {
    pub(crate) digests: Vec<StateDigest>,
    pub(crate) names: Vec<String>,
    pub(crate) frames: Vec<u8>,
}

/// A frame, with how much each field changed to reach it.
#[derive(Default)]
struct Moving<'a> {
    frame: Frame<'a>,
    changes: Vec<i64>,
}

/// For each field of a frame, its value and its change a tick earlier, or `None` if it is new.
type History = Vec<Option<(i64, i64)>>;

impl Moving<'_> {
    fn carry(&self, entity: &Entity<'_>, history: &mut History) {
        let fields = entity.fields.clone();
        history.extend(fields.map(|field| Some((self.frame.values[field], self.changes[field]))));
    }

    fn note_changes(&mut self, history: &History) {
        self.changes.clear();
        let fields = self.frame.values.iter().zip(history);
        self.changes.extend(
            fields.map(|(value, past)| past.map_or(0, |(earlier, _)| value.wrapping_sub(earlier))),
        );
    }
}

fn expected(past: Option<(i64, i64)>) -> i64 {
    past.map_or(0, |(value, change)| value.wrapping_add(change))
}

/// Builds a [`Detail`] tick by tick.
#[derive(Default)]
pub(crate) struct DetailWriter {
    pub(crate) detail: Detail,
    name_numbers: BTreeMap<&'static str, usize>,
    previous: Moving<'static>,
    spare: Moving<'static>,
    history: History,
    items: u64,
}

impl DetailWriter {
    pub(crate) fn push<M: TickModel>(
        &mut self,
        model: &M,
        context: &M::Context,
    ) -> Result<(), ReplayError> {
        let mut current = mem::take(&mut self.spare);
        current.frame.capture(model, context);
        self.detail.digests.push(state_digest(model, context));
        self.write_entities(&current.frame);
        self.write_corrections(&current.frame);
        current.note_changes(&self.history);
        self.spare = mem::replace(&mut self.previous, current);

        self.items += self.previous.frame.items();
        Limit::TICK_ITEMS.check(self.previous.frame.items())?;
        Limit::ITEMS.check(self.items)?;
        Limit::BYTES.check(self.detail.frames.len() as u64).map(drop)
    }

    fn write_entities(&mut self, frame: &Frame<'static>) {
        self.history.clear();
        let sources = sources(&self.previous.frame, frame);
        let mut position = 0;
        for run in sources.chunk_by(|a, b| a.is_some() && a.map(|source| source + 1) == *b) {
            if let Some(first) = run[0] {
                put_number(&mut self.detail.frames, CARRIED);
                put_count(&mut self.detail.frames, first);
                put_count(&mut self.detail.frames, run.len());
                for entity in &self.previous.frame.entities[first..][..run.len()] {
                    self.previous.carry(entity, &mut self.history);
                }
            } else {
                self.write_new(frame, &frame.entities[position]);
            }
            position += run.len();
        }
        put_number(&mut self.detail.frames, END);
    }

    fn write_new(&mut self, frame: &Frame<'static>, entity: &Entity<'static>) {
        put_number(&mut self.detail.frames, NEW);
        self.write_name(entity.key.0);
        put_number(&mut self.detail.frames, entity.key.1);
        put_count(&mut self.detail.frames, entity.fields.len());
        for name in frame.names_of(entity) {
            self.write_name(name);
            self.history.push(None);
        }
    }

    fn write_name(&mut self, name: &'static str) {
        let names = &mut self.detail.names;
        let number = *self.name_numbers.entry(name).or_insert_with(|| {
            names.push(name.to_owned());
            names.len() - 1
        });
        put_count(&mut self.detail.frames, number);
    }

    /// Each correction is a distance in fields from the last, which is at least 1, and an amount.
    fn write_corrections(&mut self, frame: &Frame<'_>) {
        let mut distance = 0;
        for (value, &past) in frame.values.iter().zip(&self.history) {
            distance += 1;
            if *value != expected(past) {
                put_number(&mut self.detail.frames, mem::take(&mut distance));
                put_signed(&mut self.detail.frames, value.wrapping_sub(expected(past)));
            }
        }
        put_number(&mut self.detail.frames, END);
    }
}

/// Where each entity was in the previous frame, if it was there with the same fields.
fn sources(previous: &Frame<'_>, frame: &Frame<'_>) -> Vec<Option<usize>> {
    let mut is_taken = vec![false; previous.entities.len()];
    let mut positions: Option<BTreeMap<(u64, &str), usize>> = None;
    let mut next = 0;
    let source_of = |entity: &Entity<'_>| {
        let source = match previous.entities.get(next) {
            Some(earlier) if same_key(earlier.key, entity.key) => next,
            _ => {
                let keys = previous.entities.iter().map(|earlier| (earlier.key.1, earlier.key.0));
                let positions: &BTreeMap<_, _> =
                    positions.get_or_insert_with(|| keys.zip(0..).collect());
                *positions.get(&(entity.key.1, entity.key.0))?
            }
        };
        next = source + 1;
        let fits =
            same_names(previous.names_of(&previous.entities[source]), frame.names_of(entity));
        (fits && !mem::replace(&mut is_taken[source], true)).then_some(source)
    };
    frame.entities.iter().map(source_of).collect()
}

impl Detail {
    /// The state at `tick`, decoded from the start.
    pub(crate) fn frame(&self, tick: u32) -> Result<Frame<'_>, ReplayError> {
        let mut reader = Reader(&self.frames);
        let (mut previous, mut current) = (Moving::default(), Moving::default());
        let (mut history, mut items) = (History::new(), 0);
        for _ in 0..=tick {
            self.read_entities(&mut reader, &previous, &mut current.frame, &mut history)?;
            read_corrections(&mut reader, &mut current.frame.values)?;
            current.note_changes(&history);
            items += current.frame.items();
            Limit::ITEMS.check(items)?;
            mem::swap(&mut previous, &mut current);
        }
        Ok(previous.frame)
    }

    /// Fills `frame` with the tick's entities and their expected values.
    fn read_entities<'a>(
        &'a self,
        reader: &mut Reader<'_>,
        previous: &Moving<'a>,
        frame: &mut Frame<'a>,
        history: &mut History,
    ) -> Result<(), ReplayError> {
        frame.clear();
        history.clear();
        // An entity is carried at most once. Otherwise a few bytes could double a frame each tick.
        let mut is_taken = vec![false; previous.frame.entities.len()];
        loop {
            match reader.number()? {
                END => return Ok(()),
                NEW => self.read_new(reader, frame, history)?,
                CARRIED => {
                    let first = reader.count(Limit::TICK_ITEMS)?;
                    for source in first..first + reader.count(Limit::TICK_ITEMS)? {
                        if is_taken.get_mut(source).is_none_or(|taken| mem::replace(taken, true)) {
                            return Err(ReplayError::corrupt("a detailed entity has no source"));
                        }
                        let entity = &previous.frame.entities[source];
                        previous.carry(entity, history);
                        frame.push_entity(entity.key);
                        for name in previous.frame.names_of(entity) {
                            frame.push_field(name, expected(history[frame.values.len()]));
                        }
                    }
                }
                _ => return Err(ReplayError::corrupt("a detailed tick has an unknown entry")),
            }
            Limit::TICK_ITEMS.check(frame.items())?;
        }
    }

    fn read_new<'a>(
        &'a self,
        reader: &mut Reader<'_>,
        frame: &mut Frame<'a>,
        history: &mut History,
    ) -> Result<(), ReplayError> {
        frame.push_entity((self.read_name(reader)?, reader.number()?));
        for _ in 0..reader.count(Limit::TICK_ITEMS)? {
            frame.push_field(self.read_name(reader)?, 0);
            history.push(None);
        }
        Ok(())
    }

    fn read_name(&self, reader: &mut Reader<'_>) -> Result<&str, ReplayError> {
        let name = self.names.get(reader.narrow::<usize>()?);
        name.map(String::as_str).ok_or(ReplayError::corrupt("a detailed tick uses an unknown name"))
    }
}

fn read_corrections(reader: &mut Reader<'_>, values: &mut [i64]) -> Result<(), ReplayError> {
    let mut passed = 0;
    loop {
        match reader.count(Limit::TICK_ITEMS)? {
            0 => return Ok(()),
            distance => passed += distance,
        }
        let value = values.get_mut(passed - 1);
        let value = value.ok_or(ReplayError::corrupt("a detailed value has no field"))?;
        *value = value.wrapping_add(reader.signed()?);
    }
}

/// The evidence for a tick whose digests differ.
pub(crate) fn explain(left: &Frame<'_>, right: &Frame<'_>) -> Result<Difference, ReplayError> {
    left.first_difference(right).ok_or(ReplayError::corrupt("its detail contradicts its digests"))
}
