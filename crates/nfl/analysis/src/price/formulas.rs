//! Box-score statistics, stored or worked out, of a player, a team or a game.

use worldfan_football::Team;

use super::LegError;
use super::games::{Game, Games, Kind};
use super::quantity::Quantity;
use crate::RosterPlayer;

/// A statistic that follows from stored ones.
#[derive(Debug, PartialEq)]
pub(super) struct Formula {
    pub(super) name: &'static str,
    /// Columns and their weights.
    parts: &'static [(i64, &'static str)],
    /// More columns, which only a team has.
    team_parts: &'static [&'static str],
}

const DEFENDERS: &[&str] = &["def_tds", "def_blocked_kick_tds"];

/// Those scored, and so none that were thrown.
pub(super) const TOUCHDOWNS: Formula = Formula {
    name: "touchdowns",
    parts: &[
        (1, "rushing_tds"),
        (1, "receiving_tds"),
        (1, "special_teams_tds"),
        (1, "fumble_recovery_tds"),
    ],
    team_parts: DEFENDERS,
};
pub(super) const DEFENCE_TOUCHDOWNS: Formula =
    Formula { name: "defence_touchdowns", parts: &[], team_parts: DEFENDERS };
pub(super) const DST_TOUCHDOWNS: Formula = Formula {
    name: "dst_touchdowns",
    parts: &[],
    team_parts: &["def_tds", "def_blocked_kick_tds", "special_teams_tds"],
};
/// The team's, less its players'.
pub(super) const DEFENCE_FIRST_TOUCHDOWN: Formula =
    Formula { name: "defence_first_td", parts: &[], team_parts: &["first_td"] };
/// The defence's first touchdown, or a kick return that was the first.
pub(super) const DST_FIRST_TOUCHDOWN: Formula =
    Formula { name: "dst_first_td", parts: &[], team_parts: &["first_td"] };
pub(super) const PASS_RUSH_YARDS: Formula =
    plain("pass_rush_yards", &[(1, "passing_yards"), (1, "rushing_yards")]);
pub(super) const ALL_YARDS: Formula = plain(
    "pass_rush_rec_yards",
    &[(1, "passing_yards"), (1, "rushing_yards"), (1, "receiving_yards")],
);
pub(super) const SCRIMMAGE_TOUCHDOWNS: Formula =
    plain("rush_rec_tds", &[(1, "rushing_tds"), (1, "receiving_tds")]);
pub(super) const ALL_TOUCHDOWNS: Formula =
    plain("pass_rush_rec_tds", &[(1, "passing_tds"), (1, "rushing_tds"), (1, "receiving_tds")]);
pub(super) const SCRIMMAGE_YARDS: Formula =
    plain("scrimmage_yards", &[(1, "rushing_yards"), (1, "receiving_yards")]);
pub(super) const KICKING_POINTS: Formula =
    plain("kicking_points", &[(3, "fg_made"), (1, "pat_made")]);
pub(super) const LONGEST_PLAY: Formula =
    plain("longest_play", &[(1, "rushing_long"), (1, "receiving_long")]);
pub(super) const TWO_POINTS: Formula =
    plain("2pt_conversions", &[(1, "rushing_2pt_conversions"), (1, "receiving_2pt_conversions")]);

const fn plain(name: &'static str, parts: &'static [(i64, &'static str)]) -> Formula {
    Formula { name, parts, team_parts: &[] }
}

/// The columns that show a quarterback to have been in a play.
pub(super) const PLAYS: Formula = plain(
    "plays",
    &[
        (1, "attempts"),
        (1, "sacks_suffered"),
        (1, "carries"),
        (1, "passing_2pt_conversions"),
        (1, "rushing_2pt_conversions"),
    ],
);

impl Formula {
    pub(super) fn columns(&self) -> impl Iterator<Item = &'static str> {
        self.parts.iter().map(|part| part.1).chain(self.team_parts.iter().copied())
    }
}

/// A column or a formula.
pub(super) struct BoxStatistic<'a> {
    pub(super) name: &'a str,
    parts: Vec<(i64, &'a str)>,
    team_parts: &'a [&'a str],
}

impl<'a> BoxStatistic<'a> {
    pub(super) fn column(name: &'a str) -> Self {
        Self { name, parts: vec![(1, name)], team_parts: &[] }
    }

    pub(super) fn formula(formula: &Formula) -> Self {
        Self { name: formula.name, parts: formula.parts.into(), team_parts: formula.team_parts }
    }

    /// Whether it is rare enough that its name alone is a bet that it happens.
    pub(super) fn is_event(&self) -> bool {
        let endings = ["_td", "_tds", "touchdowns", "safeties", "interceptions", "2pt_conversions"];
        endings.iter().any(|ending| self.name.ends_with(ending))
    }

    /// Fails if it needs what happened before a game's state, and the run was not told.
    pub(super) fn check_past(
        &self,
        game: &Game,
        teams: &[Team],
        player: Option<&RosterPlayer>,
    ) -> Result<(), LegError> {
        let Some(past) = &game.past else { return Ok(()) };
        let team_parts = self.team_parts.iter().copied().filter(|_| player.is_none());
        let player = player.map(|it| (it.player_id.as_str(), it.player_name.as_str()));
        self.parts.iter().map(|part| part.1).chain(team_parts).try_for_each(|column| {
            teams.iter().try_for_each(|&team| past.check_column(game.side(team), player, column))
        })
    }

    /// A player's, in a game or else over a season.
    pub(super) fn of_player(
        &self,
        games: &Games<'a>,
        game: Option<&Game<'a>>,
        player: &RosterPlayer,
    ) -> Result<Quantity<'a>, LegError> {
        if self.parts.is_empty() {
            return Err(LegError::new(format!("only a team has {}", self.name)));
        }
        self.joined(self.parts.iter().map(|&(weight, column)| {
            let cell = match game {
                Some(game) => games.player(game, &player.player_id, column),
                None => games.labelled("totals", ("player_id", &player.player_id), column),
            };
            Ok((weight, cell?))
        }))
    }

    /// Of some teams in one game.
    pub(super) fn of_teams(
        &self,
        games: &Games<'a>,
        game: &Game<'a>,
        teams: &[Team],
    ) -> Result<Quantity<'a>, LegError> {
        let mut parts = Vec::new();
        for &team in teams {
            let more = self.team_parts.iter().map(|&column| (1, column));
            for (weight, column) in self.parts.iter().copied().chain(more) {
                parts.push((weight, games.team(game, team, column)?));
            }
            if self.parts.is_empty() && self.team_parts == ["first_td"] {
                for player in games.lineup(game)?.iter().filter(|it| it.team == team.code()) {
                    let first = games.player(game, player.id, "first_td")?;
                    if self.name == DST_FIRST_TOUCHDOWN.name {
                        let is_return = is_first_a_return(games, game, team, player.id)?;
                        parts.push((1, Quantity::Product(vec![first.clone(), is_return])));
                    }
                    parts.push((-1, first));
                }
            }
        }
        self.joined(parts.into_iter().map(Ok))
    }

    /// A team's, over the regular-season games that are simulated.
    pub(super) fn of_season(
        &self,
        games: &Games<'a>,
        team: Team,
    ) -> Result<Quantity<'a>, LegError> {
        games.any_table("teams")?;
        let is_counted =
            |game: &&Game| matches!(game.kind, Kind::Simulated(_)) && game.teams.contains(&team);
        let mut counted = games.all.iter().filter(is_counted).peekable();
        if counted.peek().is_none() {
            return Err(LegError::new(format!("{team} has no simulated regular-season game")));
        }
        self.joined(counted.map(|game| Ok((1, self.of_teams(games, game, &[team])?))))
    }

    fn joined(
        &self,
        parts: impl Iterator<Item = Result<(i64, Quantity<'a>), LegError>>,
    ) -> Result<Quantity<'a>, LegError> {
        let parts: Vec<_> = parts.collect::<Result<_, _>>()?;
        Ok(if self.name.contains("long") {
            Quantity::Longest(parts.into_iter().map(|(_, part)| part).collect())
        } else {
            Quantity::Sum(parts)
        })
    }
}

/// Whether a player's first touchdown was a kick return. A run does not store their order, so where
/// he also scored otherwise, each is taken to be as likely first, and the seconds of his team's
/// possession choose.
fn is_first_a_return<'a>(
    games: &Games<'a>,
    game: &Game<'a>,
    team: Team,
    id: &str,
) -> Result<Quantity<'a>, LegError> {
    let scored = TOUCHDOWNS.parts.iter().map(|(_, column)| games.player(game, id, column));
    let scored = Quantity::sum(scored.collect::<Result<Vec<_>, _>>()?);
    let chosen =
        Quantity::Remainder([games.team(game, team, "possession_seconds")?, scored].into());
    Ok(games.player(game, id, "special_teams_tds")?.minus(chosen).within(1, i64::MAX))
}
