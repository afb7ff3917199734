//! Teams and betting lines, as people type them.

use std::str::FromStr;

use worldfan_football::{BettingLine, Team, UnknownTeam};
use worldfan_nflverse::find_team;

/// A betting line. As text it is a total: `47.5`, or with both prices `47.5:-105/-115`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// The line, in points.
    pub points: f64,
    /// The American odds on each side: the over first, or the team that a spread names.
    pub odds: Option<[i32; 2]>,
}

/// A sportsbook's spread. As text it is `KC:-3.5`, `KC +3`, `KC:PK` or `KC:-3.5:-105/-115`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    /// The team that it names.
    pub team: Team,
    /// The points that this team gets, negative for the favourite.
    pub line: Line,
}

impl Spread {
    /// The line as nflverse's `spread_line`, with the home team's odds first; `None` if its team is neither
    /// of these.
    pub(crate) fn of_home(self, away: Team, home: Team) -> Option<Line> {
        let Line { points, odds } = self.line;
        let (points, odds) = if self.team == home {
            (-points, odds)
        } else {
            (points, odds.map(|[ours, theirs]| [theirs, ours]))
        };
        // Adding zero turns a negative zero into a plain one.
        [away, home].contains(&self.team).then_some(Line { points: points + 0.0, odds })
    }
}

/// A team by its code or a name: `KC`, `Chiefs` or `Kansas City`.
pub fn team(text: &str) -> Result<Team, UnknownTeam> {
    find_team(text).map_or_else(|| text.parse(), Ok)
}

impl FromStr for Spread {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const FORM: &str = "expected a team and its points, such as KC:-3.5 for a favourite or \
                        BUF:+3.5, or with both prices KC:-3.5:-105/-115";
        let text = text.trim();
        let (team, line) = text.split_once(':').or_else(|| text.rsplit_once(' ')).ok_or(FORM)?;
        let team = self::team(team).map_err(|cause| cause.to_string())?;
        let level = |points: &str| {
            matches!(&*points.trim().to_ascii_lowercase(), "pk" | "pick").then_some(0.0)
        };
        let line = priced(line, |points| level(points).or_else(|| number(points))).ok_or(FORM)?;
        Ok(Self { team, line })
    }
}

impl FromStr for Line {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const FORM: &str = "expected both teams' points, such as 47.5, or with the over's and the \
                        under's prices 47.5:-105/-115";
        priced(text, number).ok_or_else(|| FORM.into())
    }
}

fn priced(text: &str, points: impl Fn(&str) -> Option<f64>) -> Option<Line> {
    let Some((line, prices)) = text.split_once(':') else {
        return Some(Line { points: points(text)?, odds: None });
    };
    let odds = |text: &str| match text.trim().to_ascii_lowercase().as_str() {
        "even" | "ev" => Some(100),
        text => text.replace('−', "-").parse().ok(),
    };
    let (one, other) = prices.split_once('/')?;
    Some(Line { points: points(line)?, odds: Some([odds(one)?, odds(other)?]) })
}

fn number(text: &str) -> Option<f64> {
    text.trim().replace('−', "-").parse().ok().filter(|points: &f64| points.is_finite())
}

/// Without `odds`, each side is as likely as the other.
pub(crate) fn betting_line(points: f64, odds: Option<[i32; 2]>) -> BettingLine {
    // Multiplying and rounding are exact to the bit on every platform.
    let line = BettingLine::new((points * 100.0).round() as i32);
    odds.map_or(line, |[above, below]| line.prices(above, below))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spread_names_its_team_as_a_sportsbook_does() {
        let [away, home] = ["KC", "BUF"].map(|code| code.parse().unwrap());
        let of_home = |text: &str| text.parse::<Spread>().unwrap().of_home(away, home);
        for text in ["KC:-3.5", "kc -3.5", "Kansas City -3.5", "KC: −3.5", "BUF:+3.5", "BUF:3.5"]
        {
            assert_eq!(of_home(text), Some(Line { points: -3.5, odds: None }), "{text}");
        }
        for text in ["KC:-3.5:EVEN/-120", "BUF:+3.5:−120/+100"] {
            assert_eq!(of_home(text), Some(Line { points: -3.5, odds: Some([-120, 100]) }));
        }
        assert_eq!(of_home("BUF:PK").unwrap().points.to_bits(), 0);
        assert_eq!(of_home("DET:-3"), None);
        for text in ["-3.5", "KC", "KC:", "KC:NaN", "KC:inf", "KC:3,5", "XYZ:3", "KC:3:-110"] {
            assert!(text.parse::<Spread>().is_err(), "{text}");
        }
    }
}
