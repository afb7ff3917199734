//! The week's most important games, and whom to root for.

use worldfan_nfl::Team;
use worldfan_nfl::season::{Goal, Rooting, Week};
use worldfan_nfl::words::{decimal, grouped, percent};
use worldfan_report::document::Table;

const GAMES_SHOWN: usize = 5;

pub(super) fn week(week: &Week) -> impl Iterator<Item = String> {
    important_games(week).into_iter().chain(week.root_for.map(|team| rooting_guide(week, team)))
}

fn odds_of(goal: Goal) -> &'static str {
    match goal {
        Goal::Playoff => "playoff odds",
        Goal::WonSb => "title odds",
    }
}

fn important_games(week: &Week) -> Option<String> {
    let games =
        week.games.iter().filter_map(|game| Some((game, game.swing.filter(|&swing| swing > 0.0)?)));
    games.clone().next()?;
    let heading = ["Game", "Swing", "Winner", "Worlds", "Away team", "Home team"];
    let mut table = Table::headed(heading).with_words(&[2]);
    for (game, swing) in games.take(GAMES_SHOWN) {
        let leads = [(game.game_id.as_str(), decimal(swing, 2)), ("", String::new())];
        for (side, (name, swing)) in leads.into_iter().enumerate() {
            let winner = [game.away_team, game.home_team][side].to_string();
            let [away, home] = [game.away_odds[side], game.home_odds[side]].map(percent);
            table.push(name, [swing, winner, grouped(game.worlds[side]), away, home]);
        }
    }
    let odds = odds_of(week.goal);
    Some(format!(
        "Week {}'s most important games, and their teams' {odds} by who wins\n\n{table}\n\n\
         Swing is the sum of the {odds} that change hands, over all teams.",
        week.week
    ))
}

fn rooting_guide(week: &Week, team: Team) -> String {
    let odds = odds_of(week.goal);
    if week.rooting.is_empty() {
        return format!("No game of week {} moves {team}'s {odds} by enough to show.", week.week);
    }
    let heading = ["Game", "Root for", "If so", "Worlds", "If not", "Worlds", "Gain", "±"];
    let mut table = Table::headed(heading).with_words(&[1]);
    for Rooting { game_id, winner, odds_if_so, odds_if_not, gain, standard_error, .. } in
        &week.rooting
    {
        let sides = [odds_if_so, odds_if_not].map(|odds| [percent(*odds), grouped(odds.worlds)]);
        let points = [gain, standard_error].map(|share| decimal(100.0 * share, 1));
        table.push(game_id, [winner.to_string()].into_iter().chain(sides.concat()).chain(points));
    }
    let others = if week.rooting.len() < week.games.len() {
        "\nThe other games move them by under three standard errors; more worlds show more."
    } else {
        ""
    };
    format!(
        "Whom to root for in week {}, by {team}'s {odds}\n\n{table}\n\n\
         Gain is in percentage points, with its standard error.{others}",
        week.week
    )
}
