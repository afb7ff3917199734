//! Drawing allocates nothing, and neither does building a scalar distribution.

use worldfan_core::Stream;
use worldfan_distributions::*;
use worldfan_probe::measure;

use crate::cases::{cases, draw};

#[test]
fn scalar_distributions_are_built_and_drawn_without_allocating() {
    let (mut stream, mut draws) = (Stream::default(), vec![0.0; 50_000]);
    for case in cases() {
        let (built, allocations) =
            measure(|| draw(case.name, case.parameters, &mut stream, &mut draws)).unwrap();
        assert_eq!((built, allocations.count()), (Ok(()), 0), "{}", case.name);
    }
    assert_eq!(measure(|| Poisson::new(-1.0)).unwrap().1.count(), 0);
}

#[test]
fn tables_allocate_only_when_they_are_built() {
    let ((alias, observed, joined, normals), building) = measure(|| {
        (
            AliasTable::new(&[1.0, 2.0]).unwrap(),
            Empirical::new(&[1.0, 2.0]).unwrap(),
            Empirical::from_quantiles(&[(0.0, 1.0), (1.0, 2.0)]).unwrap(),
            CorrelatedNormals::new([0.0; 2], &[1.0; 2], &[[1.0, 0.5], [0.5, 1.0]]).unwrap(),
        )
    })
    .unwrap();
    assert!(building.count() > 0);
    let stream = &mut Stream::default();
    let mut draw = |_| {
        let tables = alias.sample(stream) as f64 + observed.sample(stream) + joined.sample(stream);
        tables + normals.sample(stream)[1]
    };
    assert_eq!(measure(|| (0..10_000).map(&mut draw).sum::<f64>()).unwrap().1.count(), 0);
}
