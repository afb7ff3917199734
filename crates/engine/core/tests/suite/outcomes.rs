//! Derived outcomes, wide columns and varying tables.

use worldfan_core::*;

use crate::summarise;

#[derive(Clone, Copy, Debug, PartialEq, Outcome)]
enum Peril {
    Fire,
    StormSurge,
}

#[derive(Clone, Debug, PartialEq, Outcome)]
struct Money(f64);

#[derive(Clone, Debug, PartialEq, Outcome)]
struct Claim {
    r#type: Peril,
    amount: Money,
}

#[derive(Clone, Debug, PartialEq, Outcome)]
#[outcome(version = 3)]
struct UKYear {
    claims: Rows<Claim, 2>,
    cents: i64,
    worst: Claim,
    is_ruined: [bool; 2],
    days: Rows<u16, 3>,
}

fn year(claims: usize) -> UKYear {
    let claim = |amount| Claim { r#type: Peril::StormSurge, amount: Money(amount) };
    UKYear {
        claims: (0..claims).map(|_| claim(1.5)).collect(),
        cents: -(5 << 32) + 7,
        worst: claim(-0.0),
        is_ruined: [false, true],
        days: [300].into_iter().collect(),
    }
}

fn values_of<O: Outcome>(outcome: &O) -> Vec<i32> {
    let mut values = vec![UNWRITTEN; O::layout().unwrap().value_count()];
    outcome.to_values(&mut values);
    values
}

#[test]
fn a_derive_gives_the_layout_that_one_would_write() {
    let perils = ["fire", "storm_surge"];
    let row = Table::new("uk_year", 1).integer64("cents").text("worst_type", perils);
    let row = row.float("worst_amount").boolean("is_ruined_0").boolean("is_ruined_1");
    let claims = Table::varying("claims", 2).text("type", perils).float("amount");
    let days = Table::varying("days", 3).integer("value").statistics();
    assert_eq!(UKYear::layout(), Layout::new("matchup_id", [row, claims, days]));
    assert_eq!(<FnModel<UKYear>>::SIMULATION_VERSION, 3);
}

#[test]
fn values_are_compact_and_read_back() {
    let (layout, values) = (UKYear::layout().unwrap(), values_of(&year(1)));
    let trimmed = layout.check(&values).unwrap();
    assert_eq!(trimmed, [7, -5, 1, 0, 0, 0, 1, /**/ 1, 1, 0, 0x3ff8_0000, /**/ 1, 300]);
    assert_eq!(UKYear::from_values(trimmed), Some(year(1)));
    assert_eq!(UKYear::from_values(&trimmed[..12]), None);
    assert_eq!(UKYear::from_values(&[trimmed, trimmed].concat()), None);
    let names = [1, 7, 10, 11, 12].map(|index| {
        let cell = layout.cell(trimmed, index).unwrap();
        format!("{cell} {}", cell.show(trimmed))
    });
    let counts = ["the count of claims 1", "the count of days 1"];
    let cents = "uk_year.cents -21474836473";
    assert_eq!(names, [cents, counts[0], "claims.amount 1.5", counts[1], "days.value 300"]);
    assert!(layout.cell(trimmed, 13).is_none());
}

#[test]
fn what_cannot_be_stored_is_named() {
    let refusal =
        |year: UKYear| UKYear::layout().unwrap().check(&values_of(&year)).unwrap_err().to_string();
    assert_eq!(refusal(year(5)), "claims has 5 rows, and its ceiling is 2");
    for (amount, shown) in [(f64::NAN, "NaN"), (f64::NEG_INFINITY, "-inf")] {
        let mut year = year(2);
        year.claims[1].amount.0 = amount;
        let cause = format!("the float claims.amount is {shown} in row 1, not a finite number");
        assert_eq!(refusal(year), cause);
    }
    let varying = || Table::varying("claims", 1).integer("size");
    let misplaced = [varying(), Table::new("year", 1).integer("count")];
    assert_eq!(Layout::new("id", misplaced), Err(LayoutError::Varying("claims".into())));
    assert!(Layout::new("id", [varying().label("name", ["a"])]).is_err());
    let huge = Table::new("months", 20_000).float("cash");
    assert_eq!(Layout::new("id", [huge]), Err(LayoutError::TooManyStatistics));
}

#[test]
fn a_digest_knows_the_rows_but_not_their_ceiling() {
    fn digest<const N: usize>(rows: u32) -> Digest {
        summarise(&FnModel::new(|_| Rows::<_, N>::from_iter(0..rows)), 3).digest()
    }
    assert_eq!(digest::<2>(2), digest::<9>(2));
    assert_ne!(digest::<9>(2), digest::<9>(3));
}

#[test]
fn a_forked_stream_is_left_alone_by_its_parent() {
    let (mut one, mut other) = (Stream::default(), Stream::default());
    let (mut first, mut second) = (one.fork(), other.fork());
    one.bits();
    assert_eq!(first.bits(), second.bits());
    assert_ne!(one.fork(), first);
}
