//! Sweeps: the same draws at every setting, and the differences that follow.

use worldfan_core::*;

use crate::{summarise, uniform};

#[derive(Clone, Copy, Outcome)]
struct Terms {
    cap: f64,
}

#[derive(Default, Outcome)]
struct Year {
    paid: f64,
    capped: Rows<u8, 4>,
}

fn year(stream: &mut Stream, terms: Terms) -> Year {
    let mut year = Year::default();
    for claim in 0..4 {
        let size = uniform(stream);
        year.paid += size.min(terms.cap);
        if size > terms.cap {
            year.capped.push(claim);
        }
    }
    year
}

const TERMS: [Terms; 3] = [Terms { cap: 1.0 }, Terms { cap: 0.9 }, Terms { cap: 0.5 }];

fn alone(&terms: &Terms) -> FnModel<'static, Year> {
    FnModel::new(move |stream| year(stream, terms))
}

#[test]
fn each_setting_has_the_worlds_that_it_has_alone() {
    let swept = summarise(&Sweep::new(TERMS, alone), 2000);
    let table = swept.layout().table("year").unwrap();
    for (row, terms) in TERMS.iter().enumerate() {
        assert_eq!(table.columns()[0].read(table.parameters(row)), Some(Value::Float(terms.cap)));
        let figures = |summary: &Summary, row| {
            let count = summary.row_counts("capped", row).map(|it| it.mean());
            (summary.mean("year", row, "paid"), summary.total("capped", row, "value"), count)
        };
        assert_eq!(figures(&swept, row), figures(&summarise(&alone(terms), 2000), 0));
    }
    assert!((swept.row_counts("capped", 2).unwrap().mean().value - 2.0).abs() < 0.1);
}

#[test]
fn both_kinds_of_sweep_give_one_digest() {
    let shared = FnSweep::new(TERMS, |stream, terms, years: &mut [Year]| {
        years.iter_mut().zip(terms).for_each(|(it, &terms)| *it = year(&mut stream.clone(), terms));
    });
    assert_eq!(
        summarise(&shared, 500).digest(),
        summarise(&Sweep::new(TERMS, alone), 500).digest()
    );

    let shared = FnSweep::new([1, 2], |stream, factors, products: &mut [i32]| {
        let roll = stream.between(1, 6);
        products.iter_mut().zip(factors).for_each(|(product, factor)| *product = roll * factor);
    });
    let apart = Sweep::new([1, 2], |&factor| FnModel::new(move |it| it.between(1, 6) * factor));
    assert_eq!(summarise(&shared, 500).digest(), summarise(&apart, 500).digest());
}

#[test]
fn a_paired_difference_has_its_own_small_error() {
    let summary = summarise(&Sweep::new(TERMS, alone), 20_000);
    let [whole, capped] = [0, 1].map(|row| summary.statistics("year", row, "paid").unwrap());
    let saved = whole.difference(&capped).unwrap();
    // One claim's excess over 0.9 has a mean of 0.1² / 2 and a mean square of 0.1³ / 3.
    let error = (4.0 * (0.001 / 3.0 - 0.005_f64.powi(2)) / 20_000.0).sqrt();
    assert!((saved.standard_error.unwrap() / error - 1.0).abs() < 0.05);
    assert!((saved.value - 0.02).abs() < 4.0 * error);
    assert!(whole.mean().standard_error.unwrap() > 10.0 * error);
}

#[test]
fn a_long_sweep_keeps_neighbours_differences_and_names_a_newtype() {
    #[derive(Outcome)]
    struct Strike(i32);

    let sweep = Sweep::new((0..60).map(Strike), |&Strike(strike)| {
        FnModel::new(move |stream| stream.between(1, 6) - strike)
    });
    let summary = summarise(&sweep, 10);
    let [before, last] = [58, 59].map(|row| summary.statistics("outcome", row, "value").unwrap());
    assert_eq!(last.difference(&before).unwrap().value, -1.0);
    assert_eq!(summary.layout().tables()[0].columns()[0].name(), "strike");
}

#[test]
fn varying_rows_carry_their_setting() {
    let sweep = Sweep::new([2_u8, 0, 1], |&count| {
        FnModel::new(move |_| Rows::<_, 2>::from_iter(7..7 + count))
    });
    let (mut context, layout) = (sweep.new_context(), sweep.layout().unwrap());
    let mut values = vec![0; layout.value_count()];
    play(&sweep, &mut context, crate::seed(0, 0, 0), &mut NoRecorder);
    sweep.outcome(&context, &mut values);
    assert_eq!(layout.trim(&values).unwrap(), [3, 2, 7, 2, 8, 1, 7]);
}

#[test]
fn settings_that_cannot_be_told_apart_or_stored_are_refused() {
    for caps in [&[][..], &[1.0, f64::INFINITY], &[1.0, 2.0, 1.0]] {
        let sweep = Sweep::new(caps.iter().map(|&cap| Terms { cap }), alone);
        assert!(matches!(sweep.layout(), Err(LayoutError::Sweep(_))), "{caps:?}");
    }
}
