//! The moment that a game is played on from.

use worldfan_football::{Choice, Matchup, Side, Start, Team};
use worldfan_league::field::PERIODS;
use worldfan_nflverse::{BoxScoreRow, Directory, StateRow, read_box_score, read_state};

use crate::Source;
use crate::error::{InputError, refusal};
use crate::situation::Situation;

/// A moment of a game, and what had happened by then.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// The score, the clock and the ball.
    pub moment: Moment,
    /// Players' and teams' statistics up to that moment.
    pub box_score: Option<Source>,
    /// What the team that snaps or kicks does. By default it does what coaches do.
    pub choice: Option<Choice>,
}

/// Where a moment is given.
#[derive(Clone, Debug, PartialEq)]
pub enum Moment {
    /// In a table of one row, in nflfastR's columns.
    File(Source),
    /// As people type it.
    Typed(Situation),
}

impl From<Moment> for State {
    fn from(moment: Moment) -> Self {
        Self { moment, box_score: None, choice: None }
    }
}

impl State {
    pub(crate) fn row(&self, away: Team, home: Team) -> Result<Option<StateRow>, InputError> {
        let Moment::File(path) = &self.moment else { return Ok(None) };
        Ok(Some(read_state(path, away, home)?))
    }

    /// The moment with the choice and the box score, once `matchup` is sure to take it.
    pub(crate) fn start(
        &self,
        row: Option<&StateRow>,
        matchup: &Matchup,
        players_withheld: Option<&str>,
    ) -> Result<Option<Start>, InputError> {
        let mut start = match (&self.moment, row) {
            (Moment::Typed(situation), _) => situation
                .start(Side::BOTH.map(|side| matchup.club(side).team()), matchup.rules())?,
            (Moment::File(path), Some(StateRow { start: Some(start), line, .. })) => {
                matchup.rules().check(start).map_err(|it| InputError::row(path, *line, it))?;
                start.clone()
            }
            _ => return Ok(None),
        };
        if let Some(choice) = self.choice {
            start = start.choice(choice);
            matchup.rules().check(&start)?;
        }
        if let Some(path) = &self.box_score {
            start = with_box_score(start, path, matchup, players_withheld)?;
        }
        Ok(Some(start))
    }
}

/// Each row is tried as it is added, so that an error names the line that brought it.
fn with_box_score(
    mut start: Start,
    path: &Source,
    matchup: &Matchup,
    players_withheld: Option<&str>,
) -> Result<Start, InputError> {
    for row in read_box_score(path)? {
        if let Some((name, reason)) = row.player.as_ref().zip(players_withheld) {
            let cause = format!("{name} cannot be given figures: {reason}");
            return Err(InputError::row(path, row.line, cause));
        }
        start = with_row(start, &row, matchup).map_err(|it| InputError::row(path, row.line, it))?;
    }
    Ok(start)
}

fn with_row(start: Start, row: &BoxScoreRow, matchup: &Matchup) -> Result<Start, InputError> {
    let side = Side::BOTH.into_iter().find(|&side| matchup.club(side).team() == row.team);
    let side = side.ok_or_else(|| refusal(format!("{} is not in this game", row.team)))?;
    let values = row.values.iter().copied();
    let start = match &row.player {
        // A sheet may be filled with zeros, but a scoreless period is news.
        None => values
            .filter(|&(column, value)| value != 0 || PERIODS.contains(&column))
            .fold(start, |start, (column, value)| start.team_stat(side, column, value)),
        Some(name) => {
            values.filter(|&(_, value)| value != 0).try_fold(start, |start, (column, value)| {
                let id = player_id(matchup, side, name)?;
                Ok::<_, InputError>(start.player_stat(side, id, column, value))
            })?
        }
    };
    matchup.clone().starting_at(&start)?;
    // A zero tells a statistic that is known from one that is not. Those that a row cannot have
    // only fill a sheet.
    let id = row.player.as_ref().map(|name| player_id(matchup, side, name));
    let zeros = row.values.iter().filter(|it| it.1 == 0 && !PERIODS.contains(&it.0));
    Ok(zeros.fold(start, |start, &(column, _)| {
        let with_zero = match &id {
            None => start.clone().team_stat(side, column, 0),
            Some(Ok(id)) => start.clone().player_stat(side, id, column, 0),
            Some(Err(_)) => return start,
        };
        if matchup.clone().starting_at(&with_zero).is_ok() { with_zero } else { start }
    }))
}

fn player_id<'a>(matchup: &Matchup<'a>, side: Side, name: &str) -> Result<&'a str, InputError> {
    let club = matchup.club(side);
    let lineup = Directory::from_iter(club.players().iter().map(|player| (club.team(), player)));
    match &lineup.called(name)[..] {
        [(_, player)] => Ok(player.id()),
        [] => {
            let names: Vec<_> = club.players().iter().map(|player| player.name()).collect();
            let (team, names) = (club.team(), names.join(", "));
            Err(refusal(format!("{name} is not in {team}'s lineup, which is {names}")))
        }
        several => {
            Err(refusal(format!("{name:?} could be {}; give his id", Directory::list(several))))
        }
    }
}
