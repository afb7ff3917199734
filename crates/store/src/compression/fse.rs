//! Zstandard's finite-state entropy code (RFC 8878, section 4.1), always with 64 states.

use super::bits::{self, BitWriter};

/// The most that every use of the code allows.
pub(super) const STATE_BITS: u32 = 6;
const STATES: usize = 1 << STATE_BITS;
const STEP: usize = STATES / 2 + STATES / 8 + 3;

/// How often each symbol occurs. No alphabet has more symbols than there are states.
pub(super) type Counts = [u32; STATES];

/// The code for one distribution of symbols. They are written last first.
pub(super) struct Code {
    /// How many states each symbol has, and how many the symbols before it.
    shares: [u8; STATES],
    shares_before: [u8; STATES],
    /// Each symbol's states in turn, each plus [`STATES`].
    states: [u8; STATES],
}

/// What writing one symbol needs of its [`Code`].
#[derive(Clone, Copy)]
pub(super) struct Symbol {
    bits_max: u8,
    /// A state below this sheds one bit fewer.
    threshold: u8,
    share: u8,
    shares_before: u8,
}

impl Code {
    /// Some count must be above zero.
    pub(super) fn new(counts: &Counts) -> Self {
        let total: u32 = counts.iter().sum();
        let spare = counts.iter().filter(|&&count| count == 0).count() as u32;
        let (mut shares, mut commonest) = ([0; STATES], 0);
        for (symbol, &count) in counts.iter().enumerate().filter(|it| *it.1 > 0) {
            shares[symbol] = 1 + (count * spare / total) as u8;
            commonest = if count > counts[commonest] { symbol } else { commonest };
        }
        shares[commonest] += STATES as u8 - shares.iter().sum::<u8>();

        // Each symbol's states are scattered by a fixed step, and then taken in rising order.
        let (mut shares_before, mut states, mut given) = ([0; STATES], [0; STATES], 0);
        for (symbol, &share) in shares.iter().enumerate().filter(|it| *it.1 > 0) {
            shares_before[symbol] = given as u8;
            let turns = given..given + usize::from(share);
            let mut owned =
                turns.clone().fold(0_u64, |set, turn| set | 1 << (turn * STEP % STATES));
            given = turns.end;
            for state in &mut states[turns] {
                *state = STATES as u8 + owned.trailing_zeros() as u8;
                owned &= owned - 1;
            }
        }
        Self { shares, shares_before, states }
    }

    /// The one symbol, if there is no other.
    pub(super) fn only_symbol(&self) -> Option<u8> {
        self.shares.iter().position(|&share| usize::from(share) == STATES).map(|it| it as u8)
    }

    /// Writes the shares, from which a reader makes the same code.
    pub(super) fn describe(&self, output: &mut Vec<u8>) {
        bits::append(output, 10 * STATES, |writer| {
            writer.add(u64::from(STATE_BITS - 5), 4);
            let (mut shares, mut left) = (&self.shares[..], STATES as u64);
            while left > 0 {
                let share = u64::from(shares[0]);
                shares = &shares[1..];
                // The patterns that no possible share needs make the small ones a bit shorter.
                let (number, bits) = (share + 1, (left + 1).ilog2() + 1);
                let unneeded = (1 << bits) - 2 - left;
                if number < unneeded {
                    writer.add(number, bits - 1);
                } else {
                    writer.add(number + (number >> (bits - 1)) * unneeded, bits);
                }
                if share == 0 {
                    let more = shares.iter().take_while(|&&share| share == 0).count();
                    shares = &shares[more..];
                    writer.flush();
                    (0..more / 3).for_each(|_| writer.add(3, 2));
                    writer.add(more as u64 % 3, 2);
                }
                writer.flush();
                left -= share;
            }
        });
    }

    /// Only a symbol that was counted can be written.
    #[inline(always)]
    pub(super) fn symbol(&self, symbol: u8) -> Symbol {
        let [share, shares_before] =
            [&self.shares, &self.shares_before].map(|it| it[usize::from(symbol)]);
        let bits_max = (STATE_BITS - share.max(1).ilog2()) as u8;
        Symbol { bits_max, threshold: share << bits_max, share, shares_before }
    }

    /// The state that stands for the last symbol.
    #[inline(always)]
    pub(super) fn start(&self, symbol: Symbol) -> u8 {
        self.states[usize::from(symbol.shares_before)]
    }

    /// Writes the symbol before those that `state` stands for, in up to [`STATE_BITS`].
    #[inline(always)]
    pub(super) fn write(&self, symbol: Symbol, state: &mut u8, writer: &mut BitWriter) {
        let bits = u32::from(symbol.bits_max) - u32::from(*state < symbol.threshold);
        writer.add(u64::from(*state) & ((1 << bits) - 1), bits);
        let index = (usize::from(*state) >> bits) - usize::from(symbol.share);
        *state = self.states[(usize::from(symbol.shares_before) + index) % STATES];
    }

    /// Writes the state that a reader starts from.
    #[inline(always)]
    pub(super) fn finish(&self, state: u8, writer: &mut BitWriter) {
        writer.add(u64::from(state) % STATES as u64, STATE_BITS);
    }
}
