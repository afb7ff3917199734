//! The last of 1,000 draws from the default stream. A change here moves the results of every model
//! that uses the sampler. `fixtures/digests` pins the rare branches, and on other processors too.

use worldfan_core::Stream;

use crate::cases::draw;

#[test]
fn draws_never_change() {
    let pins = [
        ("normal", [0.0, 1.0, 0.0], -0.5762171023752005),
        ("log_normal", [10.0, 2.0, 0.0], 6957.432525445455),
        ("exponential", [0.25, 0.0, 0.0], 5.247678807861446),
        ("pareto", [1000.0, 1.5, 0.0], 2397.94743171193),
        ("uniform", [-2.0, 6.0, 0.0], 0.7464944972009855),
        ("triangular", [1.0, 2.0, 5.0], 2.1928202312287657),
        ("gamma", [0.3, 3.0, 0.0], 0.25347285898442473),
        ("beta", [2.0, 5.0, 0.0], 0.06374640059531131),
        ("poisson", [3.0, 0.0, 0.0], 4.0),
        ("poisson", [800.0, 0.0, 0.0], 784.0),
        ("binomial", [1e15, 0.7, 0.0], 699999991649821.0),
        ("negative_binomial", [7.5, 0.08, 0.0], 72.0),
    ];
    let found = pins.map(|(name, parameters, _)| {
        let mut draws = [0.0; 1000];
        draw(name, parameters, &mut Stream::default(), &mut draws).unwrap();
        (name, parameters, draws[999])
    });
    assert_eq!(found, pins);
}
