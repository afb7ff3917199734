//! How much harder a two-point try is than the down that it is played as.

use worldfan_core::{Model, RowBuffer, play};
use worldfan_football::{Event, EventKind, Matchup};
use worldfan_league::tables::Traits;

use crate::moments::{Action, Moment};
use crate::probe::{Probe, ProbeLeague};
use crate::statistics::{Mean, to_chance};
use crate::tables::LASTING;

/// About a try in two games.
const WORLDS: u64 = 60_000;
/// The tries that the tables' own rate counts for.
const PRIOR: f64 = 50.0;

/// The chance of stopping a try that gains enough, at which tries succeed as often as real ones.
pub(crate) fn stop_chance(league: &ProbeLeague, average: Traits, moments: &[Moment]) -> u16 {
    let worlds = league.games(WORLDS);
    let probe = Probe { number: 0, sides: [average; 2], rules: league.rules, worlds };
    let played = league.each(&[probe], |matchup, seed, worlds| {
        let mut game = matchup.new_context();
        let mut log = RowBuffer::<Event>::with_capacity(Matchup::EVENTS_MAX);
        let mut made = Mean::default();
        for world in worlds.iter() {
            log.clear();
            play(matchup, &mut game, seed.world(world), &mut log);
            for pair in log.rows().windows(2).filter(|pair| pair[1].kind() == EventKind::TwoPoint) {
                let side = pair[1].offence();
                made.add(pair[1].score_after(side) > pair[0].score_after(side), 1.0);
            }
        }
        made.get()
    })[0];
    // A good try with a foul after it may be filed as no play.
    let tries =
        moments.iter().filter(|it| it.action == Action::TwoPoint || it.play.two_point_success);
    let real: Mean = tries.map(|it| (it.play.two_point_success, it.weight(LASTING))).collect();
    if played > 0.0 { to_chance(1.0 - real.shrunk(played, PRIOR) / played) } else { 0 }
}
