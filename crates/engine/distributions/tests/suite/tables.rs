//! The alias table and the empirical table.

use worldfan_core::Stream;
use worldfan_distributions::{AliasTable, Empirical};

use crate::cases::{ERRORS_MAX, misfit, standard_errors};

#[test]
fn an_index_is_drawn_in_proportion_to_its_weight() {
    let power_law: Vec<_> =
        (0..1000).map(|rank| f64::from(rank % 7) / f64::from(rank + 1)).collect();
    let cases = [
        (&[1.0][..], 1.0),
        (&[0.0, 3.0, 0.0, 1.0, 1e-4], 1.0),
        (&[1.0; 49], 0.1),
        (&[1.0, 0.5, 1.0], f64::MAX),
        (&[1.0, 0.0, 3.0], 5e-324),
        (&power_law, 1.0),
    ];
    for (shares, unit) in cases {
        let weights: Vec<_> = shares.iter().map(|share| share * unit).collect();
        let (table, mut stream) = (AliasTable::new(&weights).unwrap(), Stream::default());
        let (mut counts, total) = (vec![0; shares.len()], shares.iter().sum::<f64>());
        (0..1_000_000).for_each(|_| counts[table.sample(&mut stream)] += 1);
        for (count, share) in counts.into_iter().zip(shares) {
            assert!(standard_errors(count, 1_000_000, share / total) < ERRORS_MAX, "{share}");
        }
    }
}

fn check(table: &Empirical, quantiles: &[(f64, f64)]) {
    let mut stream = Stream::default();
    let errors =
        misfit(quantiles, 1_000_000, |batch| batch.fill_with(|| table.sample(&mut stream)));
    assert!(errors < ERRORS_MAX, "{errors}");
}

#[test]
fn observations_are_equally_likely_in_any_order() {
    let table = Empirical::new(&[7.0, -1.0, 7.0, 2.5]).unwrap();
    assert_eq!(table, Empirical::new(&[7.0, 7.0, 2.5, -1.0]).unwrap());
    check(&table, &[(-1.0, 0.25), (2.49, 0.25), (2.5, 0.5), (6.99, 0.5)]);
}

#[test]
fn quantiles_are_joined_by_lines_with_masses_and_gaps() {
    let points = [(0.0, 0.0), (0.3, 0.0), (0.5, 10.0), (0.5, 20.0), (0.999, 30.0), (1.0, 1030.0)];
    let quantiles =
        [(0.0, 0.3), (2.5, 0.35), (10.0, 0.5), (19.99, 0.5), (30.0, -0.001), (930.0, -0.0001)];
    check(&Empirical::from_quantiles(&points).unwrap(), &quantiles);
}

#[test]
fn tables_refuse_what_is_no_distribution() {
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert!(AliasTable::new(&[1.0, bad]).is_err());
        assert!(Empirical::new(&[1.0, bad]).is_err());
        assert!(Empirical::from_quantiles(&[(0.0, 0.0), (bad, 1.0), (1.0, 2.0)]).is_err());
        assert!(Empirical::from_quantiles(&[(0.0, bad), (1.0, 2.0)]).is_err());
    }
    assert!(AliasTable::new(&[]).is_err());
    assert!(Empirical::from_quantiles(&[]).is_err());
    assert!(Empirical::from_quantiles(&[(0.0, f64::MIN), (1.0, f64::MAX)]).is_err());
}
