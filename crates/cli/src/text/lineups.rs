//! Who a forecast takes to start, and to be missing.

use worldfan_nfl::Lineups;
use worldfan_nfl::words::wrap;

const WIDTH: usize = 80;

pub(super) fn lineups(lineups: &Lineups) -> Option<String> {
    let teams = lineups.sentences().into_iter();
    let lines = Vec::from_iter(teams.map(|(team, text)| wrap(&format!("{team:<5}"), &text, WIDTH)));
    (!lines.is_empty()).then(|| format!("Starters and absences assumed\n{}", lines.join("\n")))
}

pub(super) fn withheld(reason: &str) -> String {
    wrap("Players ", &format!("are not shown: {reason}."), WIDTH)
}
