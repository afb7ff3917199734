//! Exact sums of the products of every two lineups' points.

use std::sync::Mutex;

use super::Distribution;
use super::points::{Buffers, HUNDREDTHS_MAX};

/// Floats multiply faster than 64-bit integers, and over this many worlds they round nothing.
const SPAN_WORLDS: usize = 256;
const _: () = assert!(HUNDREDTHS_MAX.pow(2) * (SPAN_WORLDS as i64) < 1 << f64::MANTISSA_DIGITS);
const LANES: usize = 8;

/// For each lineup, its sum with each one before it. Workers share it, a row at a time.
#[derive(Debug)]
pub(super) struct Products(Vec<Mutex<Vec<i128>>>);

impl Products {
    pub(super) fn new(lineups: usize) -> Self {
        Self((0..lineups).map(|row| Mutex::new(vec![0; row])).collect())
    }

    pub(super) fn add(&self, buffers: &Buffers, floats: &mut Vec<f64>) {
        let worlds = buffers.lineups().next().map_or(0, <[i32]>::len);
        for start in (0..worlds).step_by(SPAN_WORLDS) {
            let length = SPAN_WORLDS.min(worlds - start);
            let padded = length.next_multiple_of(LANES);
            floats.clear();
            for points in buffers.lineups() {
                floats.extend(points[start..][..length].iter().map(|&it| f64::from(it)));
                floats.resize(floats.len() + padded - length, 0.0);
            }
            for (row, ours) in self.0.iter().zip(floats.chunks(padded)) {
                let mut sums = row.lock().expect("nothing panics while it adds");
                for (sum, theirs) in sums.iter_mut().zip(floats.chunks(padded)) {
                    *sum += i128::from(dot(ours, theirs) as i64);
                }
            }
        }
    }

    /// Pearson's, or `None` where either lineup always scores the same.
    pub(super) fn correlation(
        &self,
        distributions: &[Distribution],
        one: usize,
        other: usize,
    ) -> Option<f64> {
        let (row, column) = (one.max(other), one.min(other));
        let (ours, theirs) = (&distributions[row], &distributions[column]);
        if ours.spread == 0 || theirs.spread == 0 {
            return None;
        }
        let sums = self.0[row].lock().expect("nothing panics while it adds");
        let shared = sums.get(column).map(|sum| ours.worlds * sum - ours.sum * theirs.sum);
        let scale = (ours.spread as f64 * theirs.spread as f64).sqrt();
        Some(shared.map_or(1.0, |shared| (shared as f64 / scale).clamp(-1.0, 1.0)))
    }
}

fn dot(ours: &[f64], theirs: &[f64]) -> f64 {
    let mut lanes = [0.0; LANES];
    for (ours, theirs) in ours.as_chunks::<LANES>().0.iter().zip(theirs.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            lanes[lane] += ours[lane] * theirs[lane];
        }
    }
    lanes.iter().sum()
}
