//! The league's pace, set by the number of plays in a game.

use worldfan_core::Model;
use worldfan_league::Statistic;
use worldfan_league::tables::Traits;

use crate::moments::{Action, Moment};
use crate::probe::{Probe, ProbeLeague};
use crate::statistics::Mean;
use crate::tables::LEVEL_HALF_LIFE;

/// About three per cent of each huddle.
const PROBE_PACE: i32 = 1024;
const WORLDS: u64 = 20_000;

/// What to add to every team's pace so that games have as many plays as recent real ones.
///
/// The files do not show every second that runs off, such as those before a timeout is granted,
/// so huddles fitted one by one leave time for a play or two too many.
pub(crate) fn correction(league: &ProbeLeague, average: Traits, moments: &[Moment]) -> i16 {
    let games = moments.chunk_by(|left, right| left.play.game_id == right.play.game_id);
    let plays = games.map(|game| {
        let snaps = game.iter().filter(|moment| matches!(moment.action, Action::Snap(..)));
        (snaps.count() as f64, game[0].weight(LEVEL_HALF_LIFE))
    });
    let real = plays.collect::<Mean>().get();
    let probes = [-PROBE_PACE, 0].map(|change| Probe {
        number: 0,
        sides: [Traits { pace: average.pace + change, ..average }; 2],
        rules: league.rules,
        worlds: league.games(WORLDS),
    });
    let means = league.each(&probes, |matchup, seed, worlds| {
        let layout = matchup.layout().expect("football's is valid");
        let cells = [0, 1].map(|side| {
            layout.index("teams", side, Statistic::Plays.column()).expect("it has the column")
        });
        let (mut values, mut plays) = (vec![0; layout.value_count()], 0);
        let mut count = |_, values: &[i32]| plays += values[cells[0]] + values[cells[1]];
        matchup.play_block(&mut matchup.new_context(), seed, worlds, &mut values, &mut count);
        f64::from(plays) / worlds.len() as f64
    });
    let (slow, usual) = (means[0], means[1]);
    // Files with parts of games would otherwise slow every team to a crawl.
    let probes = ((real - usual) / (usual - slow)).clamp(-2.0, 2.0);
    (probes * f64::from(PROBE_PACE)).round() as i16
}
