//! Sparse linear and logistic regression with a normal prior on every coefficient.
//!
//! A cell's prediction is a sum of terms, from broad ones that many cells share to narrow ones of
//! its own. The priors let narrow terms matter only where there are plays to support them.

use std::collections::BTreeMap;

const NEWTON_STEPS_MAX: usize = 30;
const GRADIENT_STEPS_MAX: usize = 300;
/// Newton's method overshoots where a choice is all but certain, so steps are cut to this.
const LOGIT_STEP_MAX: f64 = 2.0;
const TOLERANCE: f64 = 2e-3;

/// What the sum of the terms predicts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    /// The mean itself.
    Identity,
    /// The log odds of a chance.
    Logit,
}

impl Link {
    fn mean(self, predictor: f64) -> f64 {
        match self {
            Self::Identity => predictor,
            Self::Logit => 1.0 / (1.0 + libm::exp(-predictor)),
        }
    }

    fn curvature(self, mean: f64) -> f64 {
        match self {
            Self::Identity => 1.0,
            Self::Logit => mean * (1.0 - mean),
        }
    }
}

/// The terms of one prediction. A term is known by its place, so every prediction of a regression
/// must make the same calls in the same order. `deviation` is that of the term's prior.
#[derive(Default)]
pub struct Terms {
    count: u64,
    features: Vec<Feature>,
}

struct Feature {
    key: u64,
    value: f64,
    deviation: f64,
}

impl Terms {
    /// One coefficient for each combination of up to six `classes`, each below 256.
    pub fn group(mut self, deviation: f64, classes: &[usize]) -> Self {
        self.push(classes.iter().fold(0, |key, &class| key << 8 | class as u64), 1.0, deviation);
        self.next()
    }

    /// Ordered classes, each expected to be like the one before.
    pub fn steps(mut self, deviation: f64, class: usize) -> Self {
        (0..class).for_each(|step| self.push(step as u64, 1.0, deviation));
        self.next()
    }

    /// A coefficient times `value`.
    pub fn slope(mut self, deviation: f64, value: f64) -> Self {
        self.push(0, value, deviation);
        self.next()
    }

    fn push(&mut self, key: u64, value: f64, deviation: f64) {
        self.features.push(Feature { key: self.count << 48 | key, value, deviation });
    }

    fn next(self) -> Self {
        Self { count: self.count + 1, ..self }
    }
}

struct Row {
    features: Vec<(u32, f32)>,
    target: f64,
    weight: f64,
}

impl Row {
    fn dot(&self, vector: &[f64]) -> f64 {
        self.features.iter().map(|&(index, value)| vector[index as usize] * f64::from(value)).sum()
    }

    fn scatter(&self, amount: f64, vector: &mut [f64]) {
        for &(index, value) in &self.features {
            vector[index as usize] += amount * f64::from(value);
        }
    }
}

/// A fitted regression.
pub struct Regression {
    link: Link,
    indices: BTreeMap<u64, u32>,
    precisions: Vec<f64>,
    coefficients: Vec<f64>,
    rows: Vec<Row>,
}

impl Regression {
    /// Each observation is terms, a mean, and how many trials it is the mean of. Under
    /// [`Link::Identity`] the weight is the mean's precision.
    pub fn fit(link: Link, observations: impl Iterator<Item = (Terms, f64, f64)>) -> Self {
        Self::fit_any(link, &mut { observations })
    }

    /// It is not generic, so that it is compiled once.
    fn fit_any(link: Link, observations: &mut dyn Iterator<Item = (Terms, f64, f64)>) -> Self {
        let (mut indices, mut precisions, mut rows) = (BTreeMap::new(), Vec::new(), Vec::new());
        for (terms, target, weight) in observations {
            let features = terms.features.iter().map(|feature| {
                let index = *indices.entry(feature.key).or_insert_with(|| {
                    precisions.push(1.0 / (feature.deviation * feature.deviation));
                    precisions.len() as u32 - 1
                });
                (index, feature.value as f32)
            });
            rows.push(Row { features: features.collect(), target, weight });
        }
        let coefficients = vec![0.0; precisions.len()];
        let mut regression = Self { link, indices, precisions, coefficients, rows };
        for _ in 0..NEWTON_STEPS_MAX {
            if regression.newton_step() < TOLERANCE {
                break;
            }
        }
        regression
    }

    /// The mean that goes with `terms`. A term that no observation had counts as zero.
    pub fn predict(&self, terms: &Terms) -> f64 {
        let known = terms.features.iter().filter_map(|feature| {
            Some(self.coefficients[*self.indices.get(&feature.key)? as usize] * feature.value)
        });
        self.link.mean(known.sum())
    }

    /// Returns how far the step moved any row's predictor.
    fn newton_step(&mut self) -> f64 {
        let prior_pull =
            self.coefficients.iter().zip(&self.precisions).map(|(at, pull)| -at * pull);
        let mut gradient: Vec<f64> = prior_pull.collect();
        let mut curvatures = Vec::with_capacity(self.rows.len());
        for row in &self.rows {
            let mean = self.link.mean(row.dot(&self.coefficients));
            row.scatter(row.weight * (row.target - mean), &mut gradient);
            curvatures.push(row.weight * self.link.curvature(mean));
        }
        let step = self.solve(&curvatures, gradient);
        let reach = self.rows.iter().map(|row| row.dot(&step).abs()).fold(0.0, f64::max);
        let scale = if self.link == Link::Logit { (LOGIT_STEP_MAX / reach).min(1.0) } else { 1.0 };
        add_scaled(&mut self.coefficients, scale, &step);
        reach
    }

    /// Solves Hessian × step = gradient by conjugate gradients. Scaling by the diagonal's square root
    /// takes fewer steps than by the diagonal, since broad terms overlap narrow ones.
    fn solve(&self, curvatures: &[f64], mut residual: Vec<f64>) -> Vec<f64> {
        let mut diagonal = self.precisions.clone();
        for (row, curvature) in self.rows.iter().zip(curvatures) {
            for &(index, value) in &row.features {
                diagonal[index as usize] += curvature * f64::from(value * value);
            }
        }
        let scaled = |residual: &[f64]| -> Vec<f64> {
            residual.iter().zip(&diagonal).map(|(left, scale)| left / scale.sqrt()).collect()
        };
        let (mut step, mut direction) = (vec![0.0; residual.len()], scaled(&residual));
        let mut size = dot(&residual, &direction);
        // A rough step is enough, since the next of Newton's mends it.
        let small_enough = size * 1e-2;
        for _ in 0..GRADIENT_STEPS_MAX {
            if size <= small_enough {
                break;
            }
            let mut image: Vec<f64> =
                direction.iter().zip(&self.precisions).map(|(along, pull)| along * pull).collect();
            for (row, curvature) in self.rows.iter().zip(curvatures) {
                row.scatter(curvature * row.dot(&direction), &mut image);
            }
            let length = size / dot(&direction, &image);
            add_scaled(&mut step, length, &direction);
            add_scaled(&mut residual, -length, &image);
            let mut next_direction = scaled(&residual);
            let next_size = dot(&residual, &next_direction);
            add_scaled(&mut next_direction, next_size / size, &direction);
            (direction, size) = (next_direction, next_size);
        }
        step
    }
}

pub(super) fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

fn add_scaled(vector: &mut [f64], scale: f64, other: &[f64]) {
    vector.iter_mut().zip(other).for_each(|(value, other)| *value += scale * other);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_logistic_curve_is_recovered() {
        let terms = |x: f64| Terms::default().group(10.0, &[]).slope(10.0, x);
        let truth = |x: f64| Link::Logit.mean(2.0 - 1.5 * x);
        let points = (0..6).map(f64::from).map(|x| (terms(x), truth(x), 1e5));
        let fitted = Regression::fit(Link::Logit, points);
        assert!((fitted.predict(&terms(2.5)) - truth(2.5)).abs() < 1e-3);
    }

    #[test]
    fn a_thin_group_is_pulled_toward_the_rest_and_an_unseen_one_is_typical() {
        let terms = |group: usize| Terms::default().group(100.0, &[]).group(1.0, &[group]);
        let common = (0..200).map(|group| (terms(group), 5.0, 1e4));
        let fitted = Regression::fit(Link::Identity, common.chain([(terms(200), 9.0, 1.0)]));
        assert!((fitted.predict(&terms(200)) - 7.0).abs() < 0.02);
        assert!((fitted.predict(&terms(201)) - 5.0).abs() < 0.02);
    }
}
