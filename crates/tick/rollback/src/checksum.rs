//! The number that peers compare, to learn that they have parted.
//!
//! It is paid for inside a frame, so unlike a state digest it leaves out the fields' names, and
//! spends one multiplication on a field. Any one field that differs changes it.

use std::ptr;

use worldfan_replay::{StateVisitor, TickModel};

pub(crate) fn checksum<M: TickModel>(model: &M, context: &M::Context) -> u64 {
    let mut checksum = Checksum { earlier: 0, entity: 0, group: "", group_bits: 0 };
    model.visit_state(context, &mut checksum);
    mix(checksum.earlier, checksum.entity)
}

/// Each entity has a chain of its own, so that the processor works on several at once.
struct Checksum {
    earlier: u64,
    entity: u64,
    /// The last group and its hash, so that a run of entities pays for it once.
    group: &'static str,
    group_bits: u64,
}

impl StateVisitor for Checksum {
    #[inline]
    fn entity(&mut self, group: &'static str, id: u64) {
        if !ptr::eq(group, self.group) {
            self.group = group;
            self.group_bits = group.bytes().map(u64::from).fold(0, mix);
        }
        self.earlier = mix(self.earlier, self.entity);
        self.entity = id ^ self.group_bits;
    }

    #[inline]
    fn field(&mut self, _: &'static str, value: i64) {
        self.entity = mix(self.entity, value.cast_unsigned());
    }
}

/// One to one in each argument. The complement keeps a run of zeros from going unseen.
#[inline]
fn mix(bits: u64, more: u64) -> u64 {
    (!bits.rotate_left(23) ^ more).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
