//! Correlated normals, with singular and impossible matrices.

use std::f64::consts::{PI, TAU};

use worldfan_core::Stream;
use worldfan_distributions::{CorrelatedNormals, Normal};

use crate::cases::{ERRORS_MAX, cases, misfit, standard_errors};

/// The second variable nearly repeats the first, so the factor exchanges it with a later one.
const CORRELATIONS: [[f64; 5]; 5] = [
    [1.0, 0.999, -0.3, 0.5, 0.0],
    [0.999, 1.0, -0.31, 0.5, 0.02],
    [-0.3, -0.31, 1.0, 0.2, -0.4],
    [0.5, 0.5, 0.2, 1.0, 0.1],
    [0.0, 0.02, -0.4, 0.1, 1.0],
];
const MEANS: [f64; 5] = [1.0, -2.0, 30.0, 0.0, 5.0];
const SDS: [f64; 5] = [0.1, 2.0, 7.0, 1.0, 300.0];

#[test]
fn every_pair_has_its_correlation_and_every_variable_is_normal() {
    let normals = CorrelatedNormals::new(MEANS, &SDS, &CORRELATIONS).unwrap();
    let (mut stream, mut both_above) = (Stream::default(), [[0; 5]; 5]);
    let standard = cases().next().unwrap().quantiles;
    for variable in 0..5 {
        let mut draw = || {
            let values = normals.sample(&mut stream);
            for (row, column) in (0..25).map(|pair| (pair / 5, pair % 5)) {
                let is_above = (values[row] > MEANS[row]) & (values[column] > MEANS[column]);
                both_above[row][column] += u64::from(is_above);
            }
            (values[variable] - MEANS[variable]) / SDS[variable]
        };
        assert!(misfit(&standard, 200_000, |batch| batch.fill_with(&mut draw)) < ERRORS_MAX);
    }
    for (&count, correlation) in both_above.as_flattened().iter().zip(CORRELATIONS.as_flattened()) {
        // Sheppard's formula.
        assert!(standard_errors(count, 1_000_000, 0.25 + correlation.asin() / TAU) < ERRORS_MAX);
    }
}

#[test]
fn a_vector_of_means_gives_the_draws_of_an_array() {
    let array = CorrelatedNormals::new(MEANS, &SDS, &CORRELATIONS).unwrap();
    let vector =
        CorrelatedNormals::new(MEANS.to_vec(), &SDS, &CORRELATIONS.map(Vec::from)).unwrap();
    let mut values = [f64::NAN; 5];
    vector.sample_into(&mut Stream::default(), &mut values).unwrap();
    assert_eq!(values, array.sample(&mut Stream::default()));
    assert!(vector.sample_into(&mut Stream::default(), &mut values[1..]).is_err());
}

#[test]
fn a_singular_matrix_keeps_its_exact_relations() {
    // The second variable is exchanged twice, so the order of undoing that matters.
    let rows = [
        [1.0, -1.0, 0.0, 0.0, 0.6],
        [-1.0, 1.0, 0.0, 0.0, -0.6],
        [0.0, 0.0, 1.0, 0.0, 0.8],
        [0.0, 0.0, 0.0, 1.0, 0.0],
        [0.6, -0.6, 0.8, 0.0, 1.0],
    ];
    let normals = CorrelatedNormals::new([0.0; 5], &[1.0, 2.0, 1.0, 1.0, 1.0], &rows).unwrap();
    let mut stream = Stream::default();
    for [a, b, c, _, sum] in (0..1000).map(|_| normals.sample(&mut stream)) {
        assert!(a != 0.0 && b == -2.0 * a && (sum - (0.6 * a + 0.8 * c)).abs() < 1e-14);
    }
}

/// With fewer observations than variables it is singular, and rounding makes it slightly indefinite.
fn estimated(size: usize, rank: usize, stream: &mut Stream) -> Vec<Vec<f64>> {
    let observations = |_| {
        let row: Vec<_> = (0..rank).map(|_| Normal::STANDARD.sample(stream)).collect();
        let length = row.iter().map(|x| x * x).sum::<f64>().sqrt();
        row.into_iter().map(|x| x / length).collect::<Vec<_>>()
    };
    let rows: Vec<_> = (0..size).map(observations).collect();
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(x, y)| x * y).sum();
    rows.iter().map(|one| rows.iter().map(|other| dot(one, other)).collect()).collect()
}

#[test]
fn estimated_matrices_of_low_rank_are_accepted() {
    let mut stream = Stream::default();
    for (size, rank) in (0..300).map(|case| (3 + case % 60, 1 + case * 7 % (2 + case % 60))) {
        let matrix = estimated(size, rank, &mut stream);
        CorrelatedNormals::new(vec![0.0; size], &vec![1.0; size], &matrix).unwrap();
    }
}

#[test]
fn matrices_that_need_the_largest_pivots_are_accepted() {
    let sinc = |x: f64| if x == 0.0 { 1.0 } else { (PI * x).sin() / (PI * x) };
    let row = |i| (0..80).map(|j| sinc(f64::from(i - j) / 1.3)).collect();
    let mut rounded = estimated(250, 120, &mut Stream::default());
    rounded.iter_mut().flatten().for_each(|entry| *entry = (*entry * 1e11).round() / 1e11);
    let is_accepted = |matrix: Vec<Vec<f64>>| {
        CorrelatedNormals::new(vec![0.0; matrix.len()], &vec![1.0; matrix.len()], &matrix).is_ok()
    };
    assert_eq!([(0..80).map(row).collect(), rounded].map(is_accepted), [true; 2]);
}

#[test]
fn what_is_no_correlation_matrix_is_refused() {
    let refused = |rows: &[&[f64]]| {
        CorrelatedNormals::new([0.0; 3], &[1.0; 3], rows).unwrap_err().parameter() == "correlations"
    };
    let equal = -0.500001;
    assert!(refused(&[&[1.0, equal, equal], &[equal, 1.0, equal], &[equal, equal, 1.0]]));
    assert!(refused(&[&[1.0, 1.0, 1.0], &[1.0, 1.0, 0.9], &[1.0, 0.9, 1.0]]));
    assert!(refused(&[&[1.0, 0.0, 0.0], &[0.0, 0.5, 0.0], &[0.0, 0.0, 1.0]]));
    assert!(refused(&[&[1.0, 0.0, f64::NAN], &[0.0, 1.0, 0.0], &[0.0, 0.0, 1.0]]));
    assert!(refused(&[&[1.0, 0.0, 0.0], &[0.0, 1.0], &[0.0, 0.0, 1.0]]));
    assert!(refused(&[&[1.0, 0.0, 0.0]]));
    assert!(CorrelatedNormals::new([0.0], &[-1.0], &[[1.0]]).is_err());
    assert!(CorrelatedNormals::new([0.0], &[], &[[1.0]]).is_err());
}
