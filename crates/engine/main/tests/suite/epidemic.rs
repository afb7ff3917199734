//! The epidemic example against the exact final sizes of Reed and Frost's chain.

use example::{CONTACTS, PEOPLE};
use worldfan_probe::Sentinel;

use crate::{assert_estimates, json};

#[path = "../../examples/epidemic.rs"]
#[expect(dead_code, reason = "its main")]
pub(crate) mod example;

/// The chance of each number of cases. Taking the cases one at a time, each infects a binomial
/// number of those who are left, and the outbreak ends when all have had their turn.
fn final_sizes() -> Vec<f64> {
    let escape = (-CONTACTS / PEOPLE as f64).exp();
    let (mut infected, mut sizes) = (vec![0.0; PEOPLE + 1], vec![0.0]);
    infected[1] = 1.0;
    for turn in 1..=PEOPLE {
        let mut next = vec![0.0; PEOPLE + 1];
        for (count, chance) in infected.iter().enumerate().skip(turn) {
            let left = PEOPLE - count;
            let mut term = chance * escape.powi(left as i32);
            for more in 0..=left {
                next[count + more] += term;
                term *= (left - more) as f64 / (more + 1) as f64 * (1.0 - escape) / escape;
            }
        }
        sizes.push(next[turn]);
        infected = next;
    }
    sizes
}

#[test]
fn final_sizes_are_those_of_the_chain() {
    let (report, sizes) = (json(&[example::model().unwrap()], "--worlds 3e4"), final_sizes());
    let [cases, is_major, rows, ..] = &report["statistics"].as_array().unwrap()[..] else {
        panic!()
    };
    assert_estimates(
        &cases["mean"],
        (0..).zip(&sizes).map(|(size, it)| f64::from(size) * it).sum(),
        0.01,
    );
    assert_estimates(&is_major["mean"], sizes[40..].iter().sum(), 0.01);
    assert_eq!((&rows["table"], &rows["mean"]), (&"infections".into(), &cases["mean"]));
    Sentinel::new().check_model(&example::model().unwrap()).unwrap();
}
