//! The bytes of a page that are the same in every world, such as a kicker's passing yards.

/// Naming a shorter copy would cost more than coding its bytes.
const COPY_BYTES_MIN: usize = 4;

/// Bytes are gathered this many at a time, whatever is needed of them.
const PIECE_BYTES: usize = 16;

/// Short periods are compared several at a time, to fill the vectors.
const STRETCH_BYTES_MIN: usize = 512;

/// Bytes that are copied from a period earlier, and then bytes that are given.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) copied: usize,
    pub(super) given: usize,
}

/// Some bytes as `lead` that are given, then `steps` over and over, and then a given rest.
#[derive(Default)]
pub(super) struct Pattern {
    pub(super) period: usize,
    pub(super) lead: usize,
    /// They add up to whole periods. There are none if nothing is copied.
    pub(super) steps: Vec<Step>,
    pub(super) repeats: usize,
    /// For each byte of a period, the bits that ever change.
    changes: Vec<u8>,
    /// The place in a period and the length of each piece to gather.
    pieces: Vec<(usize, usize)>,
    gathered: Vec<u8>,
}

impl Pattern {
    /// Looks at what follows the first `header` bytes.
    #[inline(always)]
    pub(super) fn find(&mut self, bytes: &[u8], header: usize, period: usize) {
        self.steps.clear();
        self.period = period;
        if period < COPY_BYTES_MIN || bytes.len() < header + 3 * period + PIECE_BYTES {
            return;
        }
        self.find_changes(&bytes[header..]);
        let Some(last_change) = self.changes.iter().rposition(|&bits| bits != 0) else {
            (self.lead, self.repeats) = (header + period, 1);
            self.steps.push(Step { copied: bytes.len() - self.lead, given: 0 });
            return;
        };
        // Starting after a change keeps whole a copy that runs from one world into the next.
        self.changes.rotate_left(last_change + 1);
        self.lead = header + period + (last_change + 1) % period;
        for run in self.changes.chunk_by(|one, next| (*one == 0) == (*next == 0)) {
            if run[0] == 0 && run.len() >= COPY_BYTES_MIN {
                self.steps.push(Step { copied: run.len(), given: 0 });
            } else {
                *self.steps.last_mut().map_or(&mut self.lead, |it| &mut it.given) += run.len();
            }
        }
        let covered: usize = self.steps.iter().map(|step| step.copied + step.given).sum();
        if let Some(last) = self.steps.last_mut() {
            last.given += period - covered;
            self.repeats = (bytes.len() - self.lead - PIECE_BYTES) / period;
        }
        if self.repeats == 0 {
            self.steps.clear();
        }
    }

    #[inline(always)]
    fn find_changes(&mut self, body: &[u8]) {
        let stretch = STRETCH_BYTES_MIN.next_multiple_of(self.period);
        self.changes.clear();
        self.changes.resize(stretch, 0);
        for (later, earlier) in body[self.period..].chunks(stretch).zip(body.chunks(stretch)) {
            for ((bits, later), earlier) in self.changes.iter_mut().zip(later).zip(earlier) {
                *bits |= later ^ earlier;
            }
        }
        let (first, others) = self.changes.split_at_mut(self.period);
        for other in others.chunks(self.period) {
            first.iter_mut().zip(other).for_each(|(bits, more)| *bits |= more);
        }
        self.changes.truncate(self.period);
    }

    /// All that is not copied, of the `bytes` that the pattern was found in.
    #[inline(always)]
    pub(super) fn given<'a>(&'a mut self, bytes: &'a [u8]) -> &'a [u8] {
        if self.steps.is_empty() {
            return bytes;
        }
        self.pieces.clear();
        let mut span = 0;
        for step in &self.steps {
            let first = span + step.copied;
            span = first + step.given;
            let starts = (first..span).step_by(PIECE_BYTES);
            self.pieces.extend(starts.map(|start| (start, PIECE_BYTES.min(span - start))));
        }
        self.gathered.resize(self.gathered.len().max(bytes.len()), 0);
        let gathered = &mut self.gathered[..];
        gathered[..self.lead].copy_from_slice(&bytes[..self.lead]);
        let (mut rest, mut length) = (&bytes[self.lead..], self.lead);
        for _ in 0..self.repeats {
            for &(start, needed) in &self.pieces {
                gathered[length..length + PIECE_BYTES]
                    .copy_from_slice(&rest[start..start + PIECE_BYTES]);
                length += needed;
            }
            rest = &rest[span..];
        }
        gathered[length..][..rest.len()].copy_from_slice(rest);
        &gathered[..length + rest.len()]
    }
}
