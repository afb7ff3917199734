//! The points of one game, from its values. `V` names a value: first a column, then a scan's pick.

/// Values, each with its weight.
pub(super) type Sum<V> = Vec<(V, i64)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Rules<V> {
    /// In hundredths of a point.
    rates: Sum<V>,
    bonuses: Vec<Bonus<V>>,
}

/// Points for the highest tier that a statistic reaches, and none below the lowest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Bonus<V> {
    pub(super) statistic: Sum<V>,
    /// Each tier's least value and its hundredths, in rising order.
    pub(super) tiers: Vec<(i64, i64)>,
}

impl<V: Copy + PartialEq> Rules<V> {
    /// `rates` are the hundredths for each one of a statistic. A value that is worth nothing is
    /// left out, so that it is never decoded.
    pub(super) fn new(
        rates: impl IntoIterator<Item = (Sum<V>, i64)>,
        bonuses: Vec<Bonus<V>>,
    ) -> Self {
        let mut merged: Sum<V> = Vec::new();
        for (statistic, rate) in rates {
            for (value, weight) in statistic {
                match merged.iter_mut().find(|(known, _)| *known == value) {
                    Some((_, sum)) => *sum += weight * rate,
                    None => merged.push((value, weight * rate)),
                }
            }
        }
        merged.retain(|&(_, weight)| weight != 0);
        Self { rates: merged, bonuses }
    }

    /// Every value that it needs.
    pub(super) fn values(&self) -> impl Iterator<Item = V> {
        let statistics = self.bonuses.iter().flat_map(|bonus| &bonus.statistic);
        self.rates.iter().chain(statistics).map(|&(value, _)| value)
    }

    /// A copy with its values under other names.
    pub(super) fn bind<W, E>(
        &self,
        mut rename: impl FnMut(V) -> Result<W, E>,
    ) -> Result<Rules<W>, E> {
        let mut bind = |sum: &Sum<V>| -> Result<Sum<W>, E> {
            sum.iter().map(|&(value, weight)| Ok((rename(value)?, weight))).collect()
        };
        let rates = bind(&self.rates)?;
        let bonuses = self.bonuses.iter().map(|bonus| {
            Ok(Bonus { statistic: bind(&bonus.statistic)?, tiers: bonus.tiers.clone() })
        });
        Ok(Rules { rates, bonuses: bonuses.collect::<Result<_, E>>()? })
    }

    /// Adds each world's hundredths to `totals`. `scratch` is as long.
    pub(super) fn add<'a>(
        &self,
        values: impl Fn(V) -> &'a [i32],
        totals: &mut [i64],
        scratch: &mut [i64],
    ) {
        let add_up = |sum: &Sum<V>, totals: &mut [i64]| {
            for &(value, weight) in sum {
                for (total, &value) in totals.iter_mut().zip(values(value)) {
                    *total += weight * i64::from(value);
                }
            }
        };
        add_up(&self.rates, totals);
        for Bonus { statistic, tiers } in &self.bonuses {
            scratch.fill(0);
            add_up(statistic, scratch);
            for (total, &figure) in totals.iter_mut().zip(&*scratch) {
                let reached = tiers.partition_point(|&(least, _)| least <= figure);
                *total += tiers[..reached].last().map_or(0, |&(_, points)| points);
            }
        }
    }
}
