//! AVX2 and AVX-512.

use std::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, Avx512, i32x8, i32x16, kernel, mask32x8, mask32x16, u8x64};

use super::vector::{Rows, Vector};

#[inline(always)]
fn load_row<S: Simd>(simd: S, rows: &Rows, offset: i32, word: usize) -> i32x8<S> {
    let bytes = &bytemuck::cast_slice(rows)[usize::from(offset as u16) + 4 * word..][..32];
    i32x8::load_array(simd, bytemuck::pod_read_unaligned(bytes))
}

#[inline(always)]
fn store_row<S: Simd>(row: i32x8<S>, rows: &mut Rows, offset: i32, word: usize) {
    let bytes = &mut bytemuck::cast_slice_mut(rows)[usize::from(offset as u16) + 4 * word..];
    bytes[..32].copy_from_slice(bytemuck::cast_slice::<i32, u8>(&row.to_array()));
}

/// An array with a value for each of eight lanes. A closure might not be inlined.
macro_rules! eight {
    (|$lane:ident| $value:expr) => { eight!($lane, $value, 0 1 2 3 4 5 6 7) };
    ($lane:ident, $value:expr, $($each:literal)*) => { [$({ let $lane: usize = $each; $value }),*] };
}

/// Transposes squares of eight by eight. Each step takes one, two and then four lanes from each of
/// two vectors in turn.
macro_rules! transposed {
    ($rows:expr, $ones:expr, $twos:expr, $fours:expr) => {{
        let [a, b, c, d, e, f, g, h] = $rows;
        let ([a, b], [c, d], [e, f], [g, h]) = ($ones(a, b), $ones(c, d), $ones(e, f), $ones(g, h));
        let ([a, c], [b, d], [e, g], [f, h]) = ($twos(a, c), $twos(b, d), $twos(e, g), $twos(f, h));
        let ([a, e], [c, g]) = ($fours(a, e), $fours(c, g));
        let ([b, f], [d, h]) = ($fours(b, f), $fours(d, h));
        [a, c, b, d, e, g, f, h]
    }};
}

kernel!(
    #[inline(always)]
    fn transpose_8(_avx2: Avx2, rows: [__m256i; 8]) -> [__m256i; 8] {
        let ones = |x, y| [_mm256_unpacklo_epi32(x, y), _mm256_unpackhi_epi32(x, y)];
        let twos = |x, y| [_mm256_unpacklo_epi64(x, y), _mm256_unpackhi_epi64(x, y)];
        let fours = |x, y| {
            [_mm256_permute2x128_si256::<0x20>(x, y), _mm256_permute2x128_si256::<0x31>(x, y)]
        };
        transposed!(rows, ones, twos, fours)
    }
);

kernel!(
    #[inline(always)]
    fn transpose_16(_avx512: Avx512, rows: [__m512i; 8]) -> [__m512i; 8] {
        let low = _mm512_setr_epi64(0, 1, 8, 9, 4, 5, 12, 13);
        let high = _mm512_setr_epi64(2, 3, 10, 11, 6, 7, 14, 15);
        let ones = |x, y| [_mm512_unpacklo_epi32(x, y), _mm512_unpackhi_epi32(x, y)];
        let twos = |x, y| [_mm512_unpacklo_epi64(x, y), _mm512_unpackhi_epi64(x, y)];
        let fours =
            |x, y| [_mm512_permutex2var_epi64(x, low, y), _mm512_permutex2var_epi64(x, high, y)];
        transposed!(rows, ones, twos, fours)
    }
);

kernel!(
    #[inline(always)]
    fn permute_8(_avx2: Avx2, table: __m256i, places: __m256i) -> __m256i {
        _mm256_permutevar8x32_epi32(table, places)
    }
);

kernel!(
    #[inline(always)]
    fn permute_16(_avx512: Avx512, table: __m256i, places: __m512i) -> __m512i {
        _mm512_permutexvar_epi32(places, _mm512_broadcast_i32x8(table))
    }
);

kernel!(
    #[inline(always)]
    fn prefetch(_sse2: Sse2, start: *const i8, size: usize) {
        for offset in (0..size).step_by(64) {
            _mm_prefetch::<_MM_HINT_T0>(start.wrapping_add(offset));
        }
    }
);

#[inline(always)]
fn prefetch_all<S: Simd, T>(simd: S, items: &[T]) {
    if let Some(sse2) = simd.level().as_sse2() {
        prefetch(sse2, items.as_ptr().cast(), size_of_val(items));
    }
}

impl Vector for Avx2 {
    const WIDTH: usize = 8;

    #[inline(always)]
    fn look_up_byte(self, places: i32x8<Self>, table: &[u8; 128]) -> i32x8<Self> {
        let ([a, b, c, d], word): ([[i32; 8]; 4], _) = (bytemuck::cast(*table), places >> 2);
        let (a, b) = (self.look_up_few(word, &a), self.look_up_few(word, &b));
        let (c, d) = (self.look_up_few(word, &c), self.look_up_few(word, &d));
        let (is_odd, is_high) = ((places << 26).simd_lt(0), (places << 25).simd_lt(0));
        let word = is_high.select(is_odd.select(d, c), is_odd.select(b, a));
        (word >> ((places & 3) << 3)) & 0xff
    }

    #[inline(always)]
    fn look_up_few(self, places: i32x8<Self>, table: &[i32; 8]) -> i32x8<Self> {
        permute_8(self, i32x8::load_array_ref(self, table).into(), places.into()).simd_into(self)
    }

    /// The portable crate's table would take a quarter of the nearest cache.
    #[inline(always)]
    fn compress(self, lanes: i32x8<Self>, who: mask32x8<Self>) -> i32x8<Self> {
        /// For each mask, the places of its set bits, in four bits apiece.
        static PLACES: [i32; 256] = {
            let (mut all, mut who) = ([0; 256], 1_usize);
            while who < 256 {
                all[who] = (all[who & (who - 1)] << 4) | who.trailing_zeros() as i32;
                who += 1;
            }
            all
        };
        let places = i32x8::splat(self, PLACES[usize::from(who.to_bitmask() as u8)]);
        let places = places >> i32x8::load_array(self, [0, 4, 8, 12, 16, 20, 24, 28]);
        permute_8(self, lanes.into(), places.into()).simd_into(self)
    }

    #[inline(always)]
    fn load_rows(self, rows: &Rows, offsets: &[i32], word: usize) -> [i32x8<Self>; 8] {
        let words =
            transpose_8(self, eight!(|lane| load_row(self, rows, offsets[lane], word).into()));
        eight!(|at| words[at].simd_into(self))
    }

    #[inline(always)]
    fn store_rows(self, words: [i32x8<Self>; 8], rows: &mut Rows, offsets: &[i32], word: usize) {
        let all = transpose_8(self, eight!(|at| words[at].into()));
        eight!(|lane| store_row(all[lane].simd_into(self), rows, offsets[lane], word));
    }

    #[inline(always)]
    fn prefetch<T>(self, items: &[T]) {
        prefetch_all(self, items);
    }
}

impl Vector for Avx512 {
    const WIDTH: usize = 16;

    #[inline(always)]
    fn look_up_byte(self, places: i32x16<Self>, table: &[u8; 128]) -> i32x16<Self> {
        let (low, high) =
            (u8x64::from_slice(self, &table[..64]), u8x64::from_slice(self, &table[64..128]));
        low.concat_swizzle_dyn(high, places.to_bytes()).bitcast::<i32x16<Self>>() & 0xff
    }

    #[inline(always)]
    fn look_up_few(self, places: i32x16<Self>, table: &[i32; 8]) -> i32x16<Self> {
        permute_16(self, i32x8::load_array_ref(self, table).into(), places.into()).simd_into(self)
    }

    #[inline(always)]
    fn compress(self, lanes: i32x16<Self>, who: mask32x16<Self>) -> i32x16<Self> {
        lanes.compress(who)
    }

    #[inline(always)]
    fn load_rows(self, rows: &Rows, offsets: &[i32], word: usize) -> [i32x16<Self>; 8] {
        let pairs = eight!(|lane| {
            let high = load_row(self, rows, offsets[lane + 8], word);
            load_row(self, rows, offsets[lane], word).combine(high).into()
        });
        let words = transpose_16(self, pairs);
        eight!(|at| words[at].simd_into(self))
    }

    #[inline(always)]
    fn store_rows(self, words: [i32x16<Self>; 8], rows: &mut Rows, offsets: &[i32], word: usize) {
        let pairs = transpose_16(self, eight!(|at| words[at].into()));
        eight!(|lane| {
            let (low, high) = i32x16::simd_from(self, pairs[lane]).split();
            store_row(low, rows, offsets[lane], word);
            store_row(high, rows, offsets[lane + 8], word);
        });
    }

    #[inline(always)]
    fn prefetch<T>(self, items: &[T]) {
        prefetch_all(self, items);
    }
}
