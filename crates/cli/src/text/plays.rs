//! One world's play-by-play.

use worldfan_league::Side;
use worldfan_nfl::plays::{PlayRow, Replay};
use worldfan_nfl::words::wrap;

use crate::text::layout::clock;
use crate::text::lineups;
use crate::text::provenance::{footer, game_heading};

/// Keeps a score on one line.
const NO_BREAK: &str = "\u{a0}";

/// Lines are wrapped at `width` columns, and a blank one marks each change of possession.
pub(crate) fn plays(replay: &Replay, width: usize) -> String {
    let game = &replay.game;
    let score = |away, home| format!("{} {away}, {} {home}", game.away_team, game.home_team);
    let mut lines = vec![game_heading(game, &replay.provenance.league), footer(&replay.provenance)];
    lines.extend(replay.players_withheld.as_deref().map(lineups::withheld));
    let mut previous: Option<&PlayRow> = None;
    let mut offence = None;
    let at_start = |side| game.state.as_ref().map_or(0, |start| start.score(side));
    let first_score = (at_start(Side::Away), at_start(Side::Home));
    for play in &replay.plays {
        let before = previous.map_or(first_score, |play| (play.away_score, play.home_score));
        if previous.is_none_or(|previous| previous.period != play.period) {
            let title = format!("── {} ── {} ", period(play.period), score(before.0, before.1));
            lines.push(format!("\n{title:─<78}"));
            offence = None;
        }
        if !play.is_stoppage && offence.replace(play.offence).is_some_and(|it| it != play.offence) {
            lines.push(String::new());
        }
        let mut words = play.description.clone();
        if before != (play.away_score, play.home_score) {
            let score = score(play.away_score, play.home_score);
            words += &format!(" [{}]", score.replace(' ', NO_BREAK));
        }
        lines.push(wrap(&situation(play), &words, width).replace(NO_BREAK, " "));
        previous = Some(play);
    }
    let overtime = if replay.overtime { " after overtime" } else { "" };
    let last = score(replay.away_score, replay.home_score);
    lines.push(format!("\nWorld {}, final{overtime}: {last}", replay.world));
    lines.join("\n")
}

fn period(number: i32) -> String {
    match number {
        ..=4 => format!("{} quarter", ordinal(number)),
        5 => "Overtime".into(),
        _ => format!("{} overtime", ordinal(number - 4)),
    }
}

fn ordinal(number: i32) -> String {
    let suffix = match number {
        1 => "st",
        2 => "nd",
        3 => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

fn situation(play: &PlayRow) -> String {
    let down = match play.down.zip(play.distance) {
        Some((down, distance)) if distance >= play.yards_to_goal => {
            format!("{} & G", ordinal(down))
        }
        Some((down, distance)) => format!("{} & {distance}", ordinal(down)),
        None => String::new(),
    };
    let [team, down, spot] =
        if play.is_stoppage { [""; 3] } else { [play.offence.code(), &down, &play.spot] };
    // The end of a period is logged with the time that was left to run off.
    let time =
        if play.play_type == "period_end" { String::new() } else { clock(play.clock_seconds) };
    format!("{time:>5}  {team:<3}  {down:<8}  {spot:<6}  ")
}
