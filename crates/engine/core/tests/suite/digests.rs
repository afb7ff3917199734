use std::collections::HashSet;

use worldfan_core::{Digest, Layout, OutcomeHasher, Table, WorldId};

/// The matchup, its column, the table, the label, its two texts, and the two value columns.
const NAMES: [&str; 8] = ["final", "match", "sets", "player", "Ann", "Bo", "games", "won"];
const VALUES: [i32; 4] = [6, 1, -4, 0];

fn labelled(names: [&str; 8]) -> Table {
    Table::new(names[2], 2).label(names[3], [names[4], names[5]])
}

fn table(names: [&str; 8]) -> Table {
    labelled(names).integer(names[6]).boolean(names[7])
}

fn digest(names: [&str; 8], table: Table, world: u64, values: &[i32]) -> Digest {
    let layout = Layout::new(names[1], [table]).unwrap();
    OutcomeHasher::new(names[0], &layout).digest(WorldId::new(world), values)
}

#[test]
fn digests_are_the_same_literals_on_every_processor() {
    let tiny = digest(NAMES, table(NAMES), 7, &VALUES);
    let extreme = digest(NAMES, table(NAMES), u64::MAX, &[i32::MIN, 0, i32::MAX, 1]);
    assert_eq!(tiny.to_string(), "91f7a05c570adccacc1bc554c435e97b");
    assert_eq!(extreme.to_string(), "930aa93b852ea840852b05f6ffe51aab");
    assert_eq!((tiny + extreme).to_string(), "25024997dc39850b5146cb4bc41b0426");
    assert_eq!(Digest::of_bytes(b"").to_string(), "99aa06d3014798d86001c324468d497f");
}

/// XXH3 hashes long inputs with whatever vector instructions the processor has.
#[test]
fn the_digest_of_a_long_outcome_is_pinned() {
    let layout = Layout::new("match", [Table::new("cells", 1000).integer("value")]).unwrap();
    let values = Vec::from_iter(-500..500);
    let digest = OutcomeHasher::new("long", &layout).digest(WorldId::new(0), &values);
    assert_eq!(digest.to_string(), "8ae1a1237db633ba0d46bf1d581858e1");
}

#[test]
fn the_digest_moves_with_every_value_world_name_label_and_kind() {
    let mut seen = HashSet::new();
    let mut assert_new = |names, table, world, values: [i32; 4]| {
        assert!(seen.insert(digest(names, table, world, &values)), "{names:?} {world} {values:?}");
    };
    assert_new(NAMES, table(NAMES), 7, VALUES);
    for bit in 0..128 {
        let mut values = VALUES;
        values[bit / 32] ^= 1 << (bit % 32);
        assert_new(NAMES, table(NAMES), 7, values);
    }
    (0..64).for_each(|bit| assert_new(NAMES, table(NAMES), 7 ^ (1 << bit), VALUES));
    let mut renamings = [NAMES; 10];
    (0..8).for_each(|index| renamings[index][index] = "other");
    renamings[8].swap(4, 5);
    renamings[9][4..6].copy_from_slice(&["An", "nBo"]);
    renamings.into_iter().for_each(|names| assert_new(names, table(names), 7, VALUES));
    assert_new(NAMES, labelled(NAMES).integer("games").integer("won"), 7, VALUES);
    assert_new(NAMES, table(NAMES), 7, [-4, 0, 6, 1]);
}

#[test]
fn trading_outcomes_between_worlds_moves_the_sum() {
    let of = |world, values| digest(NAMES, table(NAMES), world, values);
    assert_ne!(of(0, &VALUES) + of(1, &[0; 4]), of(1, &VALUES) + of(0, &[0; 4]));
}

#[test]
fn a_histogram_leaves_the_digest_alone() {
    let counted = labelled(NAMES).integer_with_histogram("games", 0..=7).boolean("won");
    assert_eq!(digest(NAMES, counted, 7, &VALUES), digest(NAMES, table(NAMES), 7, &VALUES));
}

#[test]
fn digests_wrap_and_are_exactly_32_hexadecimal_digits() {
    let two = format!("{:032}", 2);
    let sum = "F".repeat(32).parse::<Digest>().unwrap() + two.parse().unwrap();
    assert_eq!((sum.get(), sum.to_string()), (1, format!("{:032}", 1)));
    for bad in ["", &two[1..], &format!("0{two}"), &format!("+{}", &two[1..]), &"g".repeat(32)] {
        assert!(bad.parse::<Digest>().is_err(), "{bad}");
    }
}
