//! A box-score figure of a player, a team or a game, as arithmetic on stored values.

use worldfan_league::Statistic::{FirstTouchdown, PossessionSeconds, ReturnTds};
use worldfan_league::{Formula, StatisticKind, Team};

use super::LegError;
use super::games::Games;
use super::quantity::Quantity;
use crate::RosterPlayer;
use crate::stored_game::{Kind, StoredGame};

/// A team's first touchdown, less its players'.
pub(super) const DEFENCE_FIRST_TOUCHDOWN: Formula =
    Formula::new("defence_first_td", StatisticKind::Flag, &[(1, FirstTouchdown)], &[]).of_teams();
/// The defence's first touchdown, or a kick return that was the first.
pub(super) const DST_FIRST_TOUCHDOWN: Formula =
    Formula::new("dst_first_td", StatisticKind::Flag, &[(1, FirstTouchdown)], &[]).of_teams();

/// Whether it is rare enough that its name alone is a bet that it happens.
pub(super) fn is_event(formula: &Formula) -> bool {
    let endings = ["_tds", "touchdowns", "safeties", "interceptions", "2pt_conversions"];
    formula.kind == StatisticKind::Flag || endings.iter().any(|it| formula.name.ends_with(it))
}

impl<'a> Games<'a> {
    /// A player's figure, in a game or else over a season.
    pub(super) fn of_player(
        &self,
        formula: &Formula,
        game: Option<&'a StoredGame>,
        player: &RosterPlayer,
    ) -> Result<Quantity<'a>, LegError> {
        if !formula.is_of_players {
            let cause =
                format!("the run does not store {} for players: only a team has it", formula.name);
            return Err(LegError::new(cause));
        }
        joined(
            formula,
            formula.player_terms().map(|(weight, statistic)| {
                let (id, column) = (player.player_id.as_str(), statistic.column());
                let cell = match game {
                    Some(game) => self.player(game, id, column),
                    None => self.labelled("totals", ("player_id", id), column),
                };
                Ok((weight, cell?))
            }),
        )
    }

    /// The figure of some teams in one game.
    pub(super) fn of_teams(
        &self,
        formula: &Formula,
        game: &'a StoredGame,
        teams: &[Team],
    ) -> Result<Quantity<'a>, LegError> {
        let mut parts = Vec::new();
        for &team in teams {
            for &(weight, statistic) in formula.terms {
                parts.push((weight, self.team(game, team, statistic.column())?));
            }
            if [DEFENCE_FIRST_TOUCHDOWN, DST_FIRST_TOUCHDOWN].contains(formula) {
                for player in self.lineup(game)?.filter(|it| it.team == team.code()) {
                    let first = self.player(game, player.id, FirstTouchdown.column())?;
                    if *formula == DST_FIRST_TOUCHDOWN {
                        let is_return = is_first_a_return(self, game, team, player.id)?;
                        parts.push((1, Quantity::Product(vec![first.clone(), is_return])));
                    }
                    parts.push((-1, first));
                }
            }
        }
        joined(formula, parts.into_iter().map(Ok))
    }

    /// A team's figure over the regular-season games that are simulated.
    pub(super) fn of_season(
        &self,
        formula: &Formula,
        team: Team,
    ) -> Result<Quantity<'a>, LegError> {
        self.any_table("teams")?;
        let is_counted = |game: &&StoredGame| {
            matches!(game.kind, Kind::Simulated(_)) && game.teams().contains(&team)
        };
        let mut counted = self.all.iter().filter(is_counted).peekable();
        if counted.peek().is_none() {
            return Err(LegError::new(format!("{team} has no simulated regular-season game")));
        }
        joined(formula, counted.map(|game| Ok((1, self.of_teams(formula, game, &[team])?))))
    }
}

fn joined<'a>(
    formula: &Formula,
    parts: impl Iterator<Item = Result<(i64, Quantity<'a>), LegError>>,
) -> Result<Quantity<'a>, LegError> {
    let parts: Vec<_> = parts.collect::<Result<_, _>>()?;
    Ok(if formula.kind == StatisticKind::Longest {
        Quantity::Longest(parts.into_iter().map(|(_, part)| part).collect())
    } else {
        Quantity::Sum(parts)
    })
}

/// Whether a player's first touchdown was a kick return. A run does not store their order, so where
/// he also scored otherwise, each is taken to be as likely first, and the seconds of his team's
/// possession choose.
fn is_first_a_return<'a>(
    games: &Games<'a>,
    game: &'a StoredGame,
    team: Team,
    id: &str,
) -> Result<Quantity<'a>, LegError> {
    let scored = Formula::TOUCHDOWNS_SCORED.player_terms();
    let scored = scored.map(|(_, statistic)| games.player(game, id, statistic.column()));
    let scored = Quantity::sum(scored.collect::<Result<Vec<_>, _>>()?);
    let chosen =
        Quantity::Remainder([games.team(game, team, PossessionSeconds.column())?, scored].into());
    Ok(games.player(game, id, ReturnTds.column())?.minus(chosen).within(1, i64::MAX))
}
