//! Writing numbers of a few bits each, lowest bit first.

/// Appends to a buffer that was lengthened beforehand, so that a flush is one store.
pub(super) struct BitWriter<'a> {
    bytes: &'a mut [u8],
    whole_bytes: usize,
    pending: u64,
    pending_bits: u32,
}

/// Appends at most `bits_max` bits to `output`, and zeros up to a whole byte.
#[inline(always)]
pub(super) fn append(output: &mut Vec<u8>, bits_max: usize, write: impl FnOnce(&mut BitWriter)) {
    let start = output.len();
    output.resize(start + bits_max / 8 + size_of::<u64>(), 0);
    let mut writer =
        BitWriter { bytes: &mut output[start..], whole_bytes: 0, pending: 0, pending_bits: 0 };
    write(&mut writer);
    writer.flush();
    let length = writer.whole_bytes + usize::from(writer.pending_bits > 0);
    output.truncate(start + length);
}

impl BitWriter<'_> {
    /// `number` must fit in `bits`. At most 56 may be added between flushes.
    #[inline(always)]
    pub(super) fn add(&mut self, number: u64, bits: u32) {
        self.pending |= number << self.pending_bits;
        self.pending_bits += bits;
    }

    #[inline(always)]
    pub(super) fn flush(&mut self) {
        self.bytes[self.whole_bytes..][..8].copy_from_slice(&self.pending.to_le_bytes());
        self.whole_bytes += (self.pending_bits / 8) as usize;
        self.pending >>= self.pending_bits & !7;
        self.pending_bits %= 8;
    }

    /// Ends a stream that is read backwards: its reader starts below the highest set bit.
    #[inline(always)]
    pub(super) fn mark_end(&mut self) {
        self.flush();
        self.add(1, 1);
    }
}
