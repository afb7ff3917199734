//! The literals come from a separate implementation of docs/engine/determinism.md. If one moves, so does
//! every world that anyone has stored.

use std::collections::BTreeSet;

use proptest::prelude::*;
use worldfan_invariants::*;

const STRENGTH: StreamName = StreamName::new("strength");

fn seed(run: u64, matchup: u64, world: u64) -> WorldSeed {
    RunSeed::new(run).matchup(MatchupId::new(matchup)).world(WorldId::new(world))
}

#[test]
fn names_have_pinned_ids() {
    assert_eq!(MatchupId::from_name("2025_07_TB_DET").get(), 0xed3e_a08a_4467_d14d);
    assert_eq!(MatchupId::from_name("Zürich").get(), 0xbb75_85bf_5597_a723);
    assert_eq!(SubjectId::from_name("KC").get(), 0xf8b1_b877_a27c_7fa1);
}

#[test]
fn keys_and_generator_states_are_pinned() {
    let game = MatchupId::from_name("2025_07_TB_DET").get();
    let cases = [
        (seed(0, 0, 0), StreamName::MAIN, 0x60a8_e2b7_6b19_eab0),
        (seed(1, 2, 3), StreamName::MAIN, 0x2f46_cd38_d941_9813),
        (seed(3, 2, 1), StreamName::MAIN, 0xdd44_e041_6b96_0e4b),
        (seed(1, 2, 3), StreamName::new("weather"), 0xf005_4e16_a116_8449),
        (seed(u64::MAX, u64::MAX, u64::MAX), StreamName::MAIN, 0x7e0f_5544_e977_4c25),
        (seed(0, game, 7), StreamName::MAIN, 0xd30e_c1da_cb52_fa86),
    ];
    for (seed, name, key) in cases {
        assert_eq!(seed.key(name).get(), key, "{seed:?}");
    }
    let shared = seed(1, 2, 3).shared_key(SubjectId::from_name("KC"), STRENGTH);
    assert_eq!(shared.get(), 0xff12_b81e_2469_7c1a);
    assert_eq!(
        seed(1, 2, 3).key(StreamName::MAIN).state(),
        [
            0xd715_e25a_7138_4fce,
            0xbce6_d213_70c9_86e7,
            0xae6f_74fc_3d71_7d06,
            0x0e51_8d1a_f048_d07a
        ]
    );
}

#[test]
fn similar_names_have_distinct_ids() {
    let mut names = ["", "\0", "\0\0", "a", "a\0", "A", "ab", "ba"].map(String::from).to_vec();
    for (week, away) in (0..23).flat_map(|week| (0..32).map(move |away| (week, away))) {
        names.extend((0..32).map(|home| format!("2025_{week:02}_{away}_{home}")));
    }
    let ids: BTreeSet<_> = names.iter().map(|name| MatchupId::from_name(name)).collect();
    assert_eq!(ids.len(), names.len());
}

proptest! {
    #![proptest_config(crate::config())]

    #[test]
    fn a_seed_remembers_its_ids(run: u64, matchup: u64, world: u64) {
        let seed = seed(run, matchup, world);
        let ids = (seed.run().get(), seed.matchup().get(), seed.world().get());
        prop_assert_eq!(ids, (run, matchup, world));
    }

    #[test]
    fn a_shared_key_ignores_the_matchup_and_nothing_else(
        run: u64, matchups: [u64; 2], world: u64, subject: u64,
    ) {
        let shared = |seed: WorldSeed, id, name| seed.shared_key(SubjectId::new(id), name);
        let here = seed(run, matchups[0], world);
        let key = shared(here, subject, STRENGTH);
        prop_assert_eq!(key, shared(seed(run, matchups[1], world), subject, STRENGTH));
        prop_assert_ne!(key, shared(seed(run ^ 1, matchups[0], world), subject, STRENGTH));
        prop_assert_ne!(key, shared(seed(run, matchups[0], world ^ 1), subject, STRENGTH));
        prop_assert_ne!(key, shared(here, subject ^ 1, STRENGTH));
        prop_assert_ne!(key, shared(here, subject, StreamName::MAIN));
        prop_assert_ne!(key, seed(run, subject, world).key(STRENGTH));
    }
}
