//! One draw from the stream must move the way that the parameter does, or a sweep's cases diverge.

use worldfan_core::Stream;
use worldfan_distributions::{Bernoulli, Binomial, Poisson, Triangular};

#[track_caller]
fn assert_never_falls<T: PartialOrd>(draw: impl Fn(f64, &mut Stream) -> T) {
    let mut streams = Stream::default();
    for stream in (0..500).map(|_| streams.fork()) {
        assert!(
            (0..=100).map(|step| draw(f64::from(step) / 100.0, &mut stream.clone())).is_sorted()
        );
    }
}

#[test]
fn a_binomial_count_never_falls_as_p_rises() {
    for n in 1..=9 {
        assert_never_falls(|p, stream| Binomial::new(n, p).unwrap().sample(stream));
    }
    assert_never_falls(|x, stream| Binomial::new(40, 0.2 + 0.6 * x).unwrap().sample(stream));
}

#[test]
fn other_inversions_never_fall_as_their_parameter_rises() {
    assert_never_falls(|p, stream| Bernoulli::new(p).unwrap().sample(stream));
    assert_never_falls(|x, stream| Poisson::new(4.9 * x).unwrap().sample(stream));
    assert_never_falls(|x, stream| Poisson::new(5.0 + 50.0 * x).unwrap().sample(stream));
    assert_never_falls(|mode, stream| Triangular::new(0.0, mode, 1.0).unwrap().sample(stream));
}
