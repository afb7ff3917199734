//! Adds a world's values to running sums, with the widest vectors that the processor has.

/// A value is small from `-(1 << SMALL_BITS)` up to, but not including, `1 << SMALL_BITS`.
pub(crate) const SMALL_BITS: u32 = 22;

/// The processor is asked once, so that adding reads nothing shared.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Adder {
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

impl Adder {
    pub(crate) fn detect() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            has_avx2: std::arch::is_x86_feature_detected!("avx2"),
        }
    }

    /// Adds with wrapping, and says whether every value was small.
    #[inline]
    pub(crate) fn add(self, sums: &mut [i32], values: &[i32]) -> bool {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            #[expect(unsafe_code, reason = "the same safe code, compiled for AVX2")]
            // SAFETY: only `detect` sets `has_avx2`, and only where the processor has it.
            return unsafe { add_with_avx2(sums, values) };
        }
        add(sums, values)
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn add_with_avx2(sums: &mut [i32], values: &[i32]) -> bool {
    add(sums, values)
}

#[inline(always)]
fn add(sums: &mut [i32], values: &[i32]) -> bool {
    let mut magnitudes = 0;
    for (sum, &value) in sums.iter_mut().zip(values) {
        *sum = sum.wrapping_add(value);
        magnitudes |= value.wrapping_add(1 << SMALL_BITS) as u32;
    }
    magnitudes >> (SMALL_BITS + 1) == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_paths_add_alike_and_notice_a_large_value_anywhere() {
        let limit = 1 << SMALL_BITS;
        let edges = [
            (limit - 1, true),
            (-limit, true),
            (limit, false),
            (-limit - 1, false),
            (i32::MIN, false),
        ];
        for (place, (edge, is_small)) in (0..75).flat_map(|place| edges.map(|edge| (place, edge))) {
            let mut values: Vec<i32> = (-30..45).collect();
            values[place] = edge;
            let expected: Vec<i32> = values.iter().map(|value| value.wrapping_sub(7)).collect();
            let (mut detected, mut portable) = ([-7; 75], [-7; 75]);
            assert_eq!(Adder::detect().add(&mut detected, &values), is_small);
            assert_eq!(add(&mut portable, &values), is_small);
            assert_eq!([&detected[..], &portable[..]], [&expected; 2]);
        }
    }
}
