//! The lines that say what a result rests on.

use worldfan_nfl::words::counted;
use worldfan_nfl::{GameInputs, LeagueDate, Provenance, Receipt};

/// The last lines of a result.
pub(crate) fn footer<League>(provenance: &Provenance<League>) -> String {
    let Provenance { seed, worlds, digest, shard, run_id, .. } = provenance;
    let shard =
        shard.map(|shard| format!("Shard {shard}: only its own worlds are counted here.\n"));
    let run_id = run_id.as_ref().map(|id| format!("In ClickHouse its run_id is {id}.\n"));
    let last = format!("Seed {seed}, {}, digest {digest}", counted(*worlds, "world"));
    shard.into_iter().chain(run_id).chain([last]).collect()
}

/// The footer, under the league's date if the run has one.
pub(crate) fn dated_footer(receipt: &Receipt) -> String {
    let league = receipt.league.as_ref().map(|league| format!("League {league}.\n"));
    league.unwrap_or_default() + &footer(receipt)
}

pub(super) fn game_heading(game: &GameInputs, league: &LeagueDate) -> String {
    let GameInputs { game_id, away_team, home_team, rules, .. } = game;
    let (word, site) = if game.neutral {
        ("vs", "neutral site".into())
    } else {
        ("at", format!("{home_team} at home"))
    };
    let stage = if game.playoff { "playoff" } else { "regular-season" };
    let start = game.state.as_ref().map(|start| start.describe(*away_team, *home_team));
    let start = start.map_or(String::new(), |words| format!("\n{words}"));
    format!(
        "{away_team} {word} {home_team} ({game_id})\n{rules} {stage} rules, {site}.{}\nLeague {league}.{}{start}",
        line(game),
        learnt(game.results_learnt).map_or(String::new(), |words| format!("\n{words}")),
    )
}

pub(super) fn learnt(results: u64) -> Option<String> {
    let counted = counted(results, "result");
    (results > 0).then(|| format!("Its ratings were updated with {counted} from the schedule."))
}

fn line(game: &GameInputs) -> String {
    let at = |odds: Option<[i32; 2]>| {
        odds.map_or(String::new(), |[one, other]| format!(" at {one:+}/{other:+}"))
    };
    let (home, away) = (game.spread_odds, game.spread_odds.map(|[home, away]| [away, home]));
    let spread = game.spread_line.map(|line| match line {
        0.0 if home.is_none() => "a level spread".into(),
        0.0 => format!("{} level{}", game.home_team, at(home)),
        ..0.0 => format!("{} {line}{}", game.away_team, at(away)),
        _ => format!("{} -{line}{}", game.home_team, at(home)),
    });
    let total = game.total_line.map(|total| format!("a total of {total}{}", at(game.total_odds)));
    let parts: Vec<String> = spread.into_iter().chain(total).collect();
    if parts.is_empty() { String::new() } else { format!(" Matched to {}.", parts.join(" and ")) }
}
