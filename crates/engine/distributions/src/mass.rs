//! The chances of Poisson and binomial counts, in Loader's saddle-point form.
//!
//! `k ln(mean) - mean - ln k!` loses every digit at a mean of 10¹⁵. Here no large terms cancel.

use std::f64::consts::TAU;

use worldfan_float::{exp, ln, ln_gamma};

/// The chance of `count`, which is `excess` above its mean: a binomial count's if there are
/// `trials`, and otherwise a Poisson count's.
pub(crate) fn mass(trials: Option<u64>, count: u64, excess: f64) -> f64 {
    // A binomial count is a Poisson count of successes and one of failures, given their sum.
    let rest = trials.map_or(0.0, |n| ln_poisson(n - count, -excess) - ln_poisson(n, 0.0));
    exp(ln_poisson(count, excess) + rest)
}

fn ln_poisson(count: u64, excess: f64) -> f64 {
    let k = count as f64;
    if count == 0 { excess } else { -(deviance(k, excess) + ln_factorial_rest(k)) }
}

/// `count * ln(count / mean) - excess`, where the mean is `count - excess`.
fn deviance(count: f64, excess: f64) -> f64 {
    let ratio = excess / (2.0 * count - excess);
    if ratio.abs() > 0.03 {
        return count * ln(count / (count - excess)) - excess;
    }
    let square = ratio * ratio;
    let series = 2.0 / 3.0 + square * (2.0 / 5.0 + square * (2.0 / 7.0 + square * (2.0 / 9.0)));
    ratio * (excess + count * square * series)
}

/// `ln k! - (k ln k - k)`.
fn ln_factorial_rest(k: f64) -> f64 {
    if k < 40.0 {
        return ln_gamma(k + 1.0) - (k * ln(k) - k);
    }
    let square = 1.0 / (k * k);
    0.5 * ln(TAU * k) + (1.0 / 12.0 - square * (1.0 / 360.0 - square * (1.0 / 1260.0))) / k
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(chance: f64, exact: f64) {
        let found = chance.ln();
        assert!((found - exact).abs() < 1e-12, "{found} is not {exact}");
    }

    /// The logarithms are mpmath's, at 80 digits.
    #[test]
    fn chances_are_exact_thirty_deviations_out() {
        let excess = |count: u64, mean: u64| (i128::from(count) - i128::from(mean)) as f64;
        for (mean, count, exact) in [
            (10, 0, -10.0),
            (10, 1, -7.697414907005954),
            (10, 63, -65.94645554065664),
            (10, 64, -67.80275353102228),
            (10, 250, -568.3989585423416),
            (800, 100, -495.2782027887708),
            (800, 800, -4.261348563699878),
            (800, 845, -5.531245703621379),
            (800, 1_900, -548.1889181999793),
            (1_000_000_000_000_000, 1_000_000_000_000_000, -18.188326730660016),
            (1_000_000_000_000_000, 1_000_001_000_000_000, -518.1881605640764),
            (1_000_000_000_000_000_000, 999_999_970_000_000_000, -471.6422088551511),
        ] {
            check(mass(None, count, excess(count, mean)), exact);
        }
        for (trials, mean, count, exact) in [
            (20, 10, 0, -13.862943611198906),
            (20, 10, 20, -13.862943611198906),
            (1_000, 250, 700, -449.43917825508294),
            (1 << 60, 32, 3, -23.394551760828875),
            (1 << 60, 32, 300, -407.18507910515007),
            (1 << 63, 1 << 62, (1 << 62) + 40_000_000_000, -369.00462273564443),
        ] {
            check(mass(Some(trials), count, excess(count, mean)), exact);
        }
    }
}
