//! Estimates from counts of worlds. One world has no spread, so its errors are `None`.

use std::collections::BTreeMap;

use serde::Serialize;
use worldfan_core::Histogram;

/// The percentiles that a [`Distribution`] has.
pub const PERCENTILES: [u8; 5] = [5, 25, 50, 75, 95];

/// How often something happened. In JSON it is the probability.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(into = "f64")]
pub struct Chance {
    /// The worlds in which it did.
    pub hits: u64,
    /// The worlds that were looked at.
    pub worlds: u64,
}

impl Chance {
    /// The chance in any one of several games with as many worlds each.
    pub fn pooled(chances: impl Iterator<Item = Self>) -> Self {
        chances.fold(Self { hits: 0, worlds: 0 }, |sum, chance| Self {
            hits: sum.hits + chance.hits,
            worlds: sum.worlds + chance.worlds,
        })
    }

    /// The share of the worlds, from 0 to 1.
    pub fn probability(self) -> f64 {
        self.hits as f64 / self.worlds as f64
    }

    /// The noise of sampling in the probability.
    pub fn standard_error(self) -> Option<f64> {
        let probability = self.probability();
        (self.worlds > 1).then(|| (probability * (1.0 - probability) / self.worlds as f64).sqrt())
    }
}

impl From<Chance> for f64 {
    fn from(chance: Chance) -> Self {
        chance.probability()
    }
}

/// How a whole number varies over the worlds. What depends on values beyond its histogram's range
/// is left out.
#[derive(Debug, Serialize)]
pub struct Distribution {
    /// The exact mean.
    pub mean: f64,
    /// The mean's standard error.
    pub standard_error: Option<f64>,
    /// The standard deviation.
    pub sd: Option<f64>,
    /// The [`PERCENTILES`], up to the first that is unknown, so that each keeps its place in a table.
    pub percentiles: BTreeMap<u8, i32>,
    /// The worlds with each value in the range that came up.
    pub counts: BTreeMap<i32, u64>,
    /// The worlds below the range, and those above it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beyond_range: Option<[u64; 2]>,
    #[serde(skip)]
    histogram: Histogram,
}

impl Distribution {
    /// A histogram's distribution. `mean` is given apart because it is exact whatever the range.
    pub fn new(mean: f64, histogram: &Histogram) -> Self {
        let counts: BTreeMap<_, _> = histogram.counts().filter(|&(_, count)| count > 0).collect();
        let beyond_range = Some([histogram.below(), histogram.above()]).filter(|it| *it != [0, 0]);
        let worlds = counts.values().sum::<u64>() as f64;
        let square = |(&value, &count): (&i32, &u64)| {
            let deviation = f64::from(value) - mean;
            deviation * deviation * count as f64
        };
        let squares: f64 = counts.iter().map(square).sum();
        let sd =
            (worlds > 1.0 && beyond_range.is_none()).then(|| (squares / (worlds - 1.0)).sqrt());
        let percentile = |percent| Some((percent, histogram.percentile(percent)?));
        Self {
            mean,
            standard_error: sd.map(|sd| sd / worlds.sqrt()),
            sd,
            percentiles: PERCENTILES.into_iter().map_while(percentile).collect(),
            counts,
            beyond_range,
            histogram: histogram.clone(),
        }
    }

    /// How often the value passes `accept`, which must not tell apart those on one side of the range.
    pub fn chance(&self, accept: impl Fn(i32) -> bool) -> Chance {
        let worlds = self.histogram.count_where(|_| true);
        Chance { hits: self.histogram.count_where(accept), worlds }
    }
}

#[cfg(test)]
mod tests {
    use worldfan_core::{Layout, Summary, Table, WorldId};

    use super::*;

    #[test]
    fn values_beyond_the_range_count_in_chances_and_give_no_made_up_figure() {
        let table = Table::new("games", 1).integer_with_histogram("margin", -9..=9);
        let mut summary = Summary::new("a", &Layout::new("id", [table]).unwrap());
        [-1, 3, 40, 50].iter().for_each(|&it| summary.add(WorldId::new(0), &[it]));
        let margin = Distribution::new(23.0, summary.histogram("games", 0, "margin").unwrap());
        assert_eq!(margin.chance(|it| it > 0).probability(), 0.75);
        assert_eq!(margin.percentiles, [(5, -1), (25, -1), (50, 3)].into());
        assert_eq!((margin.sd, margin.beyond_range), (None, Some([0, 2])));
    }
}
