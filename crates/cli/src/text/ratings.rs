//! The teams' ratings and styles, a line each.

use worldfan_nfl::ratings::{Figure, RatingsReport, TeamRating};
use worldfan_nfl::words::decimal;
use worldfan_report::document::Table;

const STYLES_NOTE: &str = "\
Percent against the league: more dropbacks on an even call, time off each
huddle, more made of 75% kicks, and how much higher its passes rank than runs.";

pub(crate) fn ratings(report: &RatingsReport) -> String {
    let RatingsReport { league, points, home_edge, rest_edge, weekly_drift, teams, .. } = report;
    let heading = format!("Ratings {league}.");
    let note = format!(
        "Points a game against an average team; ± is a standard deviation. Offence\n\
         includes the quarterback, and \"Week {}\" moves that week's margin alone.\n\
         An average team scores {points:.1}. Home is worth {home_edge:.1}, and a day of rest \
         {rest_edge:.2}.\nA team's strength drifts by ±{weekly_drift:.1} a week.",
        league.league_week,
    );
    [heading, strengths(teams, league.league_week), note, styles(teams), STYLES_NOTE.into()]
        .join("\n\n")
}

fn strengths(teams: &[TeamRating], week: u8) -> String {
    let week = format!("Week {week}");
    let heading = ["Team", "Strength", "Offence", "Defence", &week, "Quarterback", "Value"];
    let mut table = Table::headed(heading).with_words(&[5]);
    for team in teams {
        let starter = &team.quarterbacks[0];
        let [offence, defence, week] =
            [team.offence, team.defence, team.this_week].map(|it| decimal(it, 1));
        let [strength, value] = [team.strength, starter.value].map(with_deviation);
        table.push(
            team.team,
            [strength, offence, defence, week, starter.player_name.clone(), value],
        );
    }
    table.to_string()
}

fn styles(teams: &[TeamRating]) -> String {
    let mut table = Table::headed(["Team", "Pass rate", "Pace", "Kicking", "Air edge"]);
    for team in teams {
        table.push(
            team.team,
            [team.pass_rate, team.pace, team.kicking, team.air_edge].map(with_deviation),
        );
    }
    table.to_string()
}

fn with_deviation(figure: Figure) -> String {
    format!("{} ±{}", decimal(figure.mean, 1), decimal(figure.sd, 1))
}
