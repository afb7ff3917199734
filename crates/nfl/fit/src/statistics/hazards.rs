//! Distributions of byte codes, from samples that may be cut short.
//!
//! A touchdown from the 8 says that the play would have gained at least 8, and a huddle that the
//! two-minute warning ends says that it would have taken at least so long. Estimating the chance
//! of stopping at each code (Kaplan-Meier) uses both rightly. A thin cell borrows each of those
//! chances from ever wider groups of cells.

use std::collections::BTreeMap;

use worldfan_league::tables::Quantiles;

const CODES: usize = 256;

/// How many samples a wider group's estimate is worth to a narrower one.
const PARENT_STRENGTH: f64 = 15.0;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Sample {
    Exactly(u8),
    AtLeast(u8),
}

#[derive(Clone)]
struct Counts {
    stopped: [f64; CODES],
    cut_short: [f64; CODES],
}

impl Counts {
    const NONE: Self = Self { stopped: [0.0; CODES], cut_short: [0.0; CODES] };

    fn merge(&mut self, other: &Self) {
        for code in 0..CODES {
            self.stopped[code] += other.stopped[code];
            self.cut_short[code] += other.cut_short[code];
        }
    }

    /// The chance of stopping at each code, having reached it.
    fn hazards(&self, parent: Option<&[f64; CODES]>) -> [f64; CODES] {
        let (mut hazards, mut reached) = ([0.0; CODES], 0.0);
        for code in (0..CODES).rev() {
            reached += self.stopped[code];
            hazards[code] = match parent {
                Some(parent) => {
                    (self.stopped[code] + PARENT_STRENGTH * parent[code])
                        / (reached + PARENT_STRENGTH)
                }
                None if reached > 0.0 => self.stopped[code] / reached,
                None => 0.0,
            };
            reached += self.cut_short[code];
        }
        hazards
    }
}

/// The samples of every cell of one table.
pub(crate) struct Distributions(Vec<Counts>);

impl Distributions {
    pub(crate) fn new(cells: usize) -> Self {
        Self(vec![Counts::NONE; cells])
    }

    pub(crate) fn add(&mut self, cell: usize, sample: Sample, weight: f64) {
        match sample {
            Sample::Exactly(code) => self.0[cell].stopped[usize::from(code)] += weight,
            Sample::AtLeast(code) => self.0[cell].cut_short[usize::from(code)] += weight,
        }
    }

    /// `groups` gives the groups that a cell borrows from, widest first. `beyond` gives its code
    /// for whatever outlasts every sample.
    pub(crate) fn quantiles<const WIDTH: usize, const DEPTH: usize>(
        &self,
        groups: impl Fn(usize) -> [[usize; 4]; DEPTH],
        beyond: impl Fn(usize) -> u8,
    ) -> Quantiles<WIDTH> {
        self.quantiles_for_tilts(0.0, groups, beyond)
    }

    /// The quantiles of a table that will be tilted both ways with this variance.
    /// Mixing tilts fattens both tails, and the samples are already such a mixture, so the tails
    /// are thinned to match.
    pub(crate) fn quantiles_for_tilts<const WIDTH: usize, const DEPTH: usize>(
        &self,
        tilt_variance: f64,
        groups: impl Fn(usize) -> [[usize; 4]; DEPTH],
        beyond: impl Fn(usize) -> u8,
    ) -> Quantiles<WIDTH> {
        let mut pooled = BTreeMap::new();
        for (cell, counts) in self.0.iter().enumerate() {
            for key in groups(cell).into_iter().enumerate() {
                pooled.entry(key).or_insert(Counts::NONE).merge(counts);
            }
        }
        let of_cell = |(cell, counts): (usize, &Counts)| {
            let lineage = groups(cell).into_iter().enumerate().map(|key| &pooled[&key]);
            let parent = lineage.fold(None, |parent, group| Some(group.hazards(parent.as_ref())));
            quantiles(&counts.hazards(parent.as_ref()), tilt_variance, beyond(cell))
        };
        Quantiles(self.0.iter().enumerate().map(of_cell).collect())
    }
}

fn quantiles<const WIDTH: usize>(
    hazards: &[f64; CODES],
    tilt_variance: f64,
    beyond: u8,
) -> [u8; WIDTH] {
    let (mut codes, mut filled, mut surviving) = ([beyond; WIDTH], 0, 1.0);
    for (code, hazard) in hazards.iter().enumerate() {
        surviving *= 1.0 - hazard;
        let mixed = 1.0 - surviving;
        let unmixed = mixed - tilt_variance * mixed * surviving * (surviving - mixed);
        let end = ((unmixed * WIDTH as f64).round() as usize).clamp(filled, WIDTH);
        codes[filled..end].fill(code as u8);
        filled = end;
    }
    codes.sort_unstable();
    codes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_cut_short_goes_to_the_longer_results() {
        let mut samples = Distributions::new(1);
        samples.add(0, Sample::Exactly(1), 2.0);
        samples.add(0, Sample::AtLeast(3), 4.0);
        samples.add(0, Sample::Exactly(3), 1.0);
        samples.add(0, Sample::Exactly(9), 1.0);
        assert_eq!(samples.quantiles::<8, 0>(|_| [], |_| 99).0, [[1, 1, 3, 3, 3, 9, 9, 9]]);
    }

    #[test]
    fn what_outlasts_every_sample_gets_the_code_beyond() {
        let mut samples = Distributions::new(1);
        samples.add(0, Sample::Exactly(1), 1.0);
        samples.add(0, Sample::AtLeast(5), 1.0);
        assert_eq!(samples.quantiles::<4, 0>(|_| [], |_| 99).0, [[1, 1, 99, 99]]);
    }

    #[test]
    fn an_empty_cell_takes_its_groups_shape_and_a_full_one_keeps_its_own() {
        let mut samples = Distributions::new(3);
        samples.add(0, Sample::Exactly(2), 1000.0);
        samples.add(1, Sample::Exactly(6), 3000.0);
        let fitted = samples.quantiles::<4, 1>(|_| [[0; 4]], |_| 99);
        assert_eq!(fitted.0, [[2; 4], [6; 4], [2, 6, 6, 6]]);
    }
}
