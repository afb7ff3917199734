//! A Kalman filter over figures that are numbered from zero.

/// A sum of some of the figures: each one's number and its weight.
pub(super) type Weights = [(usize, f64)];

pub(super) struct Filter {
    means: Vec<f64>,
    covariance: Vec<Vec<f64>>,
}

impl Filter {
    /// Figures that are all known to be zero.
    pub(super) fn new(size: usize) -> Self {
        Self { means: vec![0.0; size], covariance: vec![vec![0.0; size]; size] }
    }

    pub(super) fn mean(&self, weights: &Weights) -> f64 {
        weigh(weights, &self.means)
    }

    pub(super) fn variance(&self, weights: &Weights) -> f64 {
        weights.iter().map(|&(row, weight)| weight * weigh(weights, &self.covariance[row])).sum()
    }

    /// Learns that a sum was `value`, give or take `noise`.
    pub(super) fn observe(&mut self, weights: &Weights, value: f64, noise: f64) {
        let shared: Vec<f64> = self.covariance.iter().map(|row| weigh(weights, row)).collect();
        let (surprise, variance) =
            (value - self.mean(weights), weigh(weights, &shared) + noise * noise);
        for ((mean, row), own) in self.means.iter_mut().zip(&mut self.covariance).zip(&shared) {
            let gain = own / variance;
            *mean += gain * surprise;
            row.iter_mut().zip(&shared).for_each(|(entry, other)| *entry -= gain * other);
        }
    }

    /// Adds a known amount to one figure.
    pub(super) fn shift(&mut self, index: usize, amount: f64) {
        self.means[index] += amount;
    }

    /// Keeps the share `kept` of one figure, and adds an unknown amount with this variance.
    pub(super) fn age(&mut self, index: usize, kept: f64, variance: f64) {
        self.means[index] *= kept;
        self.covariance[index].iter_mut().for_each(|entry| *entry *= kept);
        self.covariance.iter_mut().for_each(|row| row[index] *= kept);
        self.covariance[index][index] += variance;
    }
}

fn weigh(weights: &Weights, values: &[f64]) -> f64 {
    weights.iter().map(|&(index, weight)| values[index] * weight).sum()
}
