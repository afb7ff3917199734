//! Fingerprints of a game's state.

use std::fmt;

use twox_hash::xxhash3_128::{DEFAULT_SECRET_LENGTH, RawHasher, SecretBuffer};

use crate::model::visit_world;
use crate::{State, StateVisitor, TickModel};

/// A fingerprint of the groups, ids, field names and values of a state, in order.
///
/// It is the same on every processor and word size. It detects accidents; it is no defence
/// against forgery. It prints as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateDigest(pub(crate) u64);

impl StateDigest {
    /// The digest as a number.
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl fmt::Display for StateDigest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

/// The digest of the whole state, as replays store it. It allocates nothing.
pub fn state_digest<M: TickModel>(model: &M, context: &M::Context) -> StateDigest {
    let mut digester = Digester::new(|_| true);
    visit_world(model, context, &mut digester);
    digester.finish()
}

/// The digest of one group's entities. It allocates nothing.
///
/// A misspelt group cannot be told from an empty one, so check that the digest moves.
pub fn group_digest<M: TickModel>(model: &M, context: &M::Context, group: &str) -> StateDigest {
    digest_where(model, context, |visited| visited == group)
}

/// The digest of the groups that `is_wanted` accepts. It allocates nothing.
pub fn digest_where<M: TickModel>(
    model: &M,
    context: &M::Context,
    is_wanted: impl Fn(&str) -> bool,
) -> StateDigest {
    let mut digester = Digester::new(is_wanted);
    model.visit_state(context, &mut digester);
    digester.finish()
}

pub(crate) fn digest_of(state: &impl State) -> StateDigest {
    let mut digester = Digester::new(|_| true);
    state.visit("", 0, &mut digester);
    digester.finish()
}

struct Digester<F> {
    hasher: RawHasher<&'static [u8; DEFAULT_SECRET_LENGTH]>,
    is_wanted: F,
    is_listening: bool,
}

impl<F: Fn(&str) -> bool> Digester<F> {
    fn new(is_wanted: F) -> Self {
        let is_listening = is_wanted("");
        Self { hasher: RawHasher::new(SecretBuffer::default()), is_wanted, is_listening }
    }

    /// Neither tag can occur in UTF-8, so a tag ends its name and no two states run together.
    #[inline]
    fn write(&mut self, name: &str, tag: u8, number: [u8; 8]) {
        if self.is_listening {
            let mut tail = [tag; 9];
            tail[1..].copy_from_slice(&number);
            self.hasher.write(name.as_bytes());
            self.hasher.write(&tail);
        }
    }

    fn finish(&self) -> StateDigest {
        StateDigest(self.hasher.finish_128() as u64)
    }
}

impl<F: Fn(&str) -> bool> StateVisitor for Digester<F> {
    #[inline]
    fn entity(&mut self, group: &'static str, id: u64) {
        self.is_listening = (self.is_wanted)(group);
        self.write(group, 0xfe, id.to_le_bytes());
    }

    #[inline]
    fn field(&mut self, name: &'static str, value: i64) {
        self.write(name, 0xff, value.to_le_bytes());
    }
}
