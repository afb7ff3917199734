//! A start in words.

use super::{Choice, Next, Start};
use crate::{Side, Team};

impl Start {
    /// Two lines for people, about a game between these teams.
    pub fn describe(&self, away: Team, home: Team) -> String {
        let (team, other) = if self.posteam == Side::Home { (home, away) } else { (away, home) };
        let period = match self.qtr {
            ..=4 => format!("Q{}", self.qtr),
            5 => "overtime".into(),
            later => format!("overtime {}", later - 4),
        };
        let next = match self.next {
            Next::Down { down, ydstogo, yardline_100 } => {
                let suffix = ["th", "st", "nd", "rd", "th"][down.clamp(0, 4) as usize];
                let to_go =
                    if ydstogo == yardline_100 { "goal".into() } else { ydstogo.to_string() };
                let spot = match yardline_100 {
                    ..50 => format!("{other} {yardline_100}"),
                    50 => "50".into(),
                    _ => format!("{team} {}", 100 - yardline_100),
                };
                format!("{team} has {down}{suffix} & {to_go} at the {spot}")
            }
            Next::Kickoff { yardline_100 } => format!("{other} kicks off from its {yardline_100}"),
            Next::Try => format!("{team} has a try"),
        };
        let choice = self.choice.map_or("", |choice| match choice {
            Choice::Go => " and runs or passes",
            Choice::FieldGoal | Choice::ExtraPoint => " and kicks at goal",
            Choice::Punt => " and punts",
            Choice::TwoPoint => " and goes for two",
        });
        let clock = self.quarter_seconds_remaining;
        format!(
            "From {}:{:02} of {period}: {team} {}, {other} {}; timeouts {} and {}.\n{next}{choice}.",
            clock / 60,
            clock % 60,
            self.posteam_score,
            self.defteam_score,
            self.posteam_timeouts_remaining,
            self.defteam_timeouts_remaining,
        )
    }
}
