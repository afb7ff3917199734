//! Over a million games from the bundled league, each one audited.

use std::thread;

use worldfan_core::{Model, RunSeed, WorldRange, play};
use worldfan_league::tables::Traits;

use super::audit::{Audit, Columns};
use super::coverage::Coverage;
use crate::log::ENTRIES_MAX;
use crate::{League, Matchup, Rules, Side};

const WORLDS: u64 = 11_500;
const THREADS: usize = 4;
/// No game of real teams comes to this. Two extreme ones may hardly score, and about one of their
/// playoff games in 10,000 is cut off at [`ENTRIES_MAX`] and awarded.
const REAL_ENTRIES_MAX: u16 = 500;
const AWARDS_MAX: u32 = 5;

/// For each set of rules: three scheduled games, and one between extreme teams. Each comes with
/// the entries that its games must stay under.
fn matchups(league: &League) -> Vec<(Matchup<'_>, u16)> {
    let every_rules = Rules::SEASONS.flat_map(|season| {
        [false, true].map(|is_playoff| Rules::nearest(season).playoff(is_playoff))
    });
    let mut fixtures = league.fixtures().iter().cycle();
    let mut matchups = Vec::new();
    for (index, rules) in every_rules.enumerate() {
        let mut next = || league.scheduled(fixtures.next().unwrap()).rules(rules);
        // Any odd multiplier will do: it mixes the extremes differently for each set of rules.
        let bits = (index + 1) * 0x9e37;
        let extremes = next().traits([extreme(bits), extreme(bits >> 6)]);
        matchups.push((extremes.build().unwrap(), ENTRIES_MAX));
        matchups.extend([(); 3].map(|()| (next().build().unwrap(), REAL_ENTRIES_MAX)));
    }
    matchups
}

fn extreme(bits: usize) -> Traits {
    let tilt = |bit: usize| [i16::MIN, i16::MAX][bits >> bit & 1].into();
    Traits {
        level: tilt(0),
        air_edge: tilt(1),
        pass_rate: tilt(2),
        pace: tilt(3),
        kicking: tilt(4),
        scrambles: [0, 65_535][bits >> 5 & 1],
    }
}

fn audit((matchup, entries_max): &(Matchup, u16)) -> Coverage {
    let layout = matchup.layout().unwrap();
    let columns = Columns::new(&layout, Side::BOTH.map(|side| matchup.club(side).players().len()));
    let (mut game, mut values) = (matchup.new_context(), vec![0; layout.value_count()]);
    let (mut audit, seed) = (Audit::default(), RunSeed::new(0).matchup(matchup.matchup_id()));
    let mut awards = 0;
    for world in WorldRange::first(WORLDS).iter() {
        play(matchup, &mut game, seed.world(world), &mut audit);
        let (entries, state) = (game.world.tally.entries, game.world.state);
        if std::mem::take(&mut audit.is_awarded) {
            awards += 1;
            assert!(
                entries >= ENTRIES_MAX && *entries_max == ENTRIES_MAX && awards <= AWARDS_MAX,
                "{state:?}"
            );
        } else {
            assert!(entries < *entries_max, "{entries} entries in {state:?}");
        }
        matchup.outcome(&game, &mut values);
        audit.close(&game.world.state, &columns, &values);
    }
    audit.coverage
}

#[test]
fn a_million_games_are_legal_add_up_and_show_everything() {
    let league = League::bundled();
    let matchups = matchups(&league);
    assert!(matchups.len() as u64 * WORLDS > 1_000_000);
    let coverage = thread::scope(|scope| {
        let workers: Vec<_> = (matchups.chunks(matchups.len().div_ceil(THREADS)))
            .map(|share| scope.spawn(|| share.iter().map(audit).collect::<Vec<_>>()))
            .collect();
        let coverage = workers.into_iter().flat_map(|worker| worker.join().unwrap());
        coverage.fold(Coverage::default(), Coverage::union)
    });
    assert!(coverage.missing().is_empty(), "never seen: {:?}", coverage.missing());
}
