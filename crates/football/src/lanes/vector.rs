//! What wide lanes need that the portable crate does not have.

use fearless_simd::Simd;

/// Rows of words, at any offset that 16 bits can give.
pub(crate) type Rows = [i32; (1 << 16) / 4 + 32];

/// A set of vector instructions.
pub(crate) trait Vector: Simd {
    /// The lanes in a vector.
    const WIDTH: usize;

    /// The entries at the places that the low seven bits give.
    fn look_up_byte(self, places: Self::i32s, table: &[u8; 128]) -> Self::i32s;

    /// The entries at the places that the low three bits give.
    fn look_up_few(self, places: Self::i32s, table: &[i32; 8]) -> Self::i32s;

    /// The lanes of `who` side by side, and junk after them.
    fn compress(self, lanes: Self::i32s, who: Self::mask32s) -> Self::i32s;

    /// Eight words from each lane's row, `word` words in, as a vector for each word.
    fn load_rows(self, rows: &Rows, offsets: &[i32], word: usize) -> [Self::i32s; 8];

    /// Puts them back.
    fn store_rows(self, words: [Self::i32s; 8], rows: &mut Rows, offsets: &[i32], word: usize);

    /// Asks for memory that will be read soon.
    fn prefetch<T>(self, items: &[T]);
}
