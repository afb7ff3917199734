//! No text makes the reader of legs panic, and whatever it accepts means what it prints.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};
use worldfan_analysis::price::{Line, Pricer};

use super::{GAME_FAULTS, GAME_LEGS, SEASON_FAULTS, SEASON_LEGS, sample};

const CASES: u32 = 1500;
#[rustfmt::skip]
const ODD_WORDS: [&str; 16] = [
    "\"", "(", "-", "+", "#", "!", "½", "İ", "home_", "o", "9999999.999999999", "-9999999", "1e309",
    "0-", "\0", "week",
];

/// A real leg with a few of its words replaced, added or run together.
fn texts(legs: Vec<&'static str>) -> impl Strategy<Value = String> {
    let words: Vec<_> = legs.iter().flat_map(|leg| leg.split(' ')).collect();
    let word = prop_oneof![
        6 => select(words).prop_map(String::from),
        2 => select(&ODD_WORDS[..]).prop_map(String::from),
        1 => prop::collection::vec(any::<char>(), 0..4).prop_map(String::from_iter),
    ];
    let edits = prop::collection::vec((any::<Index>(), word, 0..3), 1..3);
    (select(legs), edits).prop_map(|(leg, edits)| {
        let mut words: Vec<String> = leg.split(' ').map(String::from).collect();
        for (index, word, edit) in edits {
            let at = index.index(words.len());
            match edit {
                0 => words[at] = word,
                1 => words[at] += &word,
                _ => words.insert(at, word),
            }
        }
        words.join(" ")
    })
}

#[test]
fn any_text_is_a_leg_or_an_error() {
    for (name, legs) in
        [("v1-game", [GAME_LEGS, GAME_FAULTS]), ("v1-season", [SEASON_LEGS, SEASON_FAULTS])]
    {
        let (run, accepted) = (sample(name), Cell::new(Vec::new()));
        let pricer = Pricer::new(&run).unwrap();
        let rng_seed = RngSeed::Fixed(1);
        let config = ProptestConfig {
            cases: CASES,
            rng_seed,
            failure_persistence: None,
            ..Default::default()
        };
        let texts = texts(legs.concat().into_iter().map(|(text, _)| text).collect());
        let outcome = TestRunner::new(config).run(&texts, |text| {
            let _ = (Line::list(&text), pricer.game(&text));
            let mut pairs = accepted.take();
            for leg in pricer.legs(&text, None).unwrap_or_default() {
                let again = pricer.legs(&leg.to_string(), None);
                prop_assert!(again.is_ok(), "{again:?}");
                let lines = leg.lines_around().unwrap_or_default();
                prop_assert!(lines.into_iter().all(|line| leg.at(line).is_ok()));
                pairs.extend([vec![leg], again.unwrap()]);
            }
            accepted.set(pairs);
            Ok(())
        });
        outcome.unwrap();

        let bets = accepted.take();
        assert!(bets.len() > 100, "only {} legs were accepted", bets.len() / 2);
        let prices = pricer.price(&bets.iter().map(Vec::as_slice).collect::<Vec<_>>()).unwrap();
        for (pair, legs) in prices.chunks(2).zip(bets.chunks(2)) {
            assert_eq!(pair[0], pair[1], "{:?} is not {}", legs[0][0].text(), legs[0][0]);
        }
    }
}
