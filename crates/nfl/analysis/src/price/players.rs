//! Who plays, and the worlds in which a player takes no part.

use std::collections::HashSet;

use worldfan_league::{Formula, Statistic, StatisticKind};

use super::formulas::Span;
use super::quantity::Quantity;
use super::{Fault, LegError, Pricer};
use crate::RosterPlayer;
use crate::stored_game::StoredGame;
use crate::tables::label;

/// The columns that show a quarterback to have been in a play.
const PLAYS: Formula = {
    use Statistic::*;
    let terms =
        &[(1, Attempts), (1, Sacks), (1, Carries), (1, PassingTwoPoints), (1, RushingTwoPoints)];
    Formula::new("plays", StatisticKind::Count, terms, &[])
};

impl<'a> Pricer<'a> {
    pub(super) fn span(
        &self,
        game: Option<&'a StoredGame>,
        is_rest: bool,
    ) -> Result<Span<'a>, LegError> {
        game.map_or_else(|| self.games.totals(is_rest).map(Span::Totals), |it| Ok(Span::Game(it)))
    }

    /// The players of a game, or else of a season's totals.
    pub(super) fn everyone(
        &self,
        game: Option<&'a StoredGame>,
        is_rest: bool,
    ) -> Result<Vec<&'a RosterPlayer>, LegError> {
        let mut ids: HashSet<&str> = match self.span(game, is_rest)? {
            Span::Game(game) => self.games.lineup(game)?.map(|it| it.id).collect(),
            Span::Totals(table) => {
                label(self.games.any_table(table)?, "player_id").iter().map(|it| &it[..]).collect()
            }
        };
        Ok(self.roster.iter().filter(|player| ids.remove(player.player_id.as_str())).collect())
    }

    /// A note if he is out, and so in no world. It fails for a fit reserve.
    pub(super) fn absence(&self, player: &RosterPlayer) -> Result<Option<String>, LegError> {
        let him = format!("{} ({})", player.player_name, player.team);
        let is_older =
            || !self.games.has_whole_totals() && self.games.any_table("remaining").is_err();
        let cause = match self.others.get(player.player_id.as_str()) {
            None => return Ok(None),
            Some(false) => format!("{him} is a reserve, whom the run does not play"),
            // It keeps him out of games that he may be back for.
            Some(true) if self.is_season() && is_older() => {
                format!("{him} is out for all of this run")
            }
            Some(true) => return Ok(Some(format!("{him} is out: his legs are void"))),
        };
        Err(LegError::because(Fault::NotPlaying, cause + "; --roster brings him in"))
    }

    /// Zero where he misses the game, or every game. Older runs have no such columns, and nobody
    /// misses one.
    pub(super) fn takes_part(
        &self,
        span: Span<'a>,
        player: &RosterPlayer,
    ) -> Result<Option<Quantity<'a>>, LegError> {
        if let Span::Game(game) = span {
            self.games.row_of(game, &player.player_id)?;
        }
        let column = if matches!(span, Span::Game(_)) { "active" } else { "games" };
        let plays =
            self.is_relief(span, player)?.then(|| self.games.of_player(&PLAYS, span, player));
        let counts =
            plays.transpose()?.into_iter().chain(self.games.his(span, player, column).ok());
        Ok(Quantity::all(counts.map(|count| count.within(1, i64::MAX))))
    }

    /// Whether he does in any game of the run.
    pub(super) fn starts_at_quarterback(&self, player: &RosterPlayer) -> bool {
        let his = |game: &&StoredGame| self.games.row_of(game, &player.player_id).is_ok();
        let starts = |game| self.is_relief(Span::Game(game), player).is_ok_and(|it| !it);
        player.position == "QB" && self.games.all.iter().filter(his).any(starts)
    }

    /// Whether he is a quarterback who may never come on. Anyone else who is active has a snap, if
    /// only on special teams, and for a book that is enough.
    fn is_relief(&self, span: Span<'a>, player: &RosterPlayer) -> Result<bool, LegError> {
        let (id, is_passer) = (player.player_id.as_str(), player.position == "QB");
        let Span::Game(game) = span else { return Ok(is_passer) };
        if !is_passer || game.past.as_ref().is_some_and(|it| it.row(id).any(|value| value != 0)) {
            return Ok(false);
        }
        let passers = self.roster.iter().filter(|it| it.team == player.team && it.position == "QB");
        let passers: Vec<_> = passers.map(|it| it.player_id.as_str()).collect();
        Ok(self.games.lineup(game)?.map(|it| it.id).find(|id| passers.contains(id)) != Some(id))
    }
}
