//! One world's season: its games and its standings.

use worldfan_nfl::plays::WorldSeason;
use worldfan_report::document::Table;

use crate::text::layout::beside;
use crate::text::provenance::footer;

pub(crate) fn season_world(world: &WorldSeason) -> String {
    let heading = format!(
        "World {} of the {} season. --game ID prints a game's plays.\nLeague {}.",
        world.world, world.season, world.provenance.league
    );
    let mut parts = vec![heading, games(world, false), standings(world), games(world, true)];
    if world.games.iter().any(|game| !game.simulated) {
        parts.push("* A real result.".into());
    }
    parts.push(footer(&world.provenance));
    parts.join("\n\n")
}

fn games(world: &WorldSeason, is_playoff: bool) -> String {
    let games: Vec<_> = world.games.iter().filter(|game| game.playoff == is_playoff).collect();
    let (left, right) = games.split_at(games.len().div_ceil(2));
    let [left, right] = [left, right].map(|games| {
        let mut table =
            Table::headed([if is_playoff { "Playoffs" } else { "Game" }, "Away", "Home", ""]);
        for game in games {
            let mark = if game.simulated { "" } else { "*" };
            table.push(
                &game.game_id,
                [game.away_score.to_string(), game.home_score.to_string(), mark.into()],
            );
        }
        table.to_string()
    });
    beside(&left, &right)
}

/// The conferences side by side.
fn standings(world: &WorldSeason) -> String {
    let divisions = world.teams.chunk_by(|one, next| one.division == next.division).map(|teams| {
        let name = format!("{:9}", teams[0].division);
        let mut table = Table::headed([&name, "Record", "Rank", "  Exit", "Pick"]);
        for team in teams {
            let [rank, pick] = [team.conf_rank, team.draft_rank].map(|place| place.to_string());
            table.push(team.team, [team.record.clone(), rank, team.exit.into(), pick]);
        }
        table.to_string()
    });
    let divisions: Vec<String> = divisions.collect();
    let (left, right) = divisions.split_at(divisions.len() / 2);
    beside(&left.join("\n\n"), &right.join("\n\n"))
}
