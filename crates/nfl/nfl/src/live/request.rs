//! From a table of states to the questions that are played.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use worldfan_football::Rules;
use worldfan_nflverse::{StateRow, read_states};
use worldfan_run::{RunError, Runner};

use super::answer::{Answer, LiveReport};
use super::question::Question;
use super::tally::Wins;
use crate::error::{InputError, job_error};
use crate::run::leagues::Leagues;
use crate::sources::forecaster::{Forecaster, Sources, date_of};
use crate::{Control, GameInputs, Progress, Provenance, Sampling};

/// The most faulty rows that are listed one by one.
const LISTED_MAX: usize = 5;

/// The states to price.
#[derive(Clone, Debug, Default)]
pub struct LiveRequest {
    /// Rows in nflfastR's columns.
    pub states: PathBuf,
    /// The league, the schedule and the roster. The schedule's lines go to rows that have none.
    pub sources: Sources,
    /// The worlds of each row, and of each of its choices.
    pub sampling: Sampling,
}

job_error! {
    /// Why states cannot be priced.
    LiveError { Input(InputError), Run(RunError), }
}

impl LiveRequest {
    /// Plays every row.
    pub fn run(&self, control: Control) -> Result<LiveReport, LiveError> {
        let (league, path) = (self.sources.league.open()?, &self.states);
        let rows = read_states(path).map_err(InputError::from)?;
        // A league learns from one season alone, so its own comes first.
        let seasons = rows.iter().filter_map(|row| date_of(row).0);
        let season = seasons.max_by_key(|&season| (season == league.season(), season));
        let mut forecaster = self.sources.open_with(league, season)?;
        let games = games(&forecaster, path, &rows)?;
        let leagues = forecaster.leagues(games.iter().flatten().map(|game| game.week).collect())?;
        let (questions, notices) = questions(&leagues, path, &rows, games)?;

        let is_asked = Vec::from_iter(questions.iter().map(Option::is_some));
        let tallies = self.play(&Vec::from_iter(questions.into_iter().flatten()), control)?;
        let (Sampling { worlds, seed }, league) = (self.sampling, (&leagues.first).into());
        let provenance =
            Provenance::new(seed, worlds, tallies.iter().map(|it| it.digest).sum(), league);
        let mut tallies = tallies.into_iter();
        let answer = |(row, is_asked): (_, bool)| {
            Answer::new(row, is_asked.then(|| tallies.next()).flatten())
        };
        let states = rows.iter().zip(is_asked).map(answer).collect();
        Ok(LiveReport { provenance, states, notices: [forecaster.notices(&[]), notices].concat() })
    }

    fn play(&self, questions: &[Question], control: Control) -> Result<Vec<Wins>, RunError> {
        if questions.is_empty() {
            return Ok(Vec::new());
        }
        let worlds = self.sampling.worlds.saturating_mul(questions.len() as u64);
        control.tell(Progress::Playing(worlds, "worlds"));
        let play = |runner: Runner| runner.run_tallied(questions, Wins::new, |_| Vec::new());
        Ok(control.watch(self.sampling.runner().light_audit(), play)?.1)
    }
}

/// The game that each row is of, unless it has nothing to price.
fn games(
    forecaster: &Forecaster,
    path: &Path,
    rows: &[StateRow],
) -> Result<Vec<Option<GameInputs>>, InputError> {
    let game = |row: &StateRow| {
        let (season, game) = forecaster.around(row, false);
        forecaster.admit(season, &game).map_err(|it| InputError::row(path, row.line, it))?;
        Ok(game)
    };
    rows.iter().map(|row| Question::start_of(row).map(|_| game(row)).transpose()).collect()
}

/// What to play for each row, and the notices. An impossible row is an error, unless it records
/// a real play: nobody should have to mend a season's file to price it.
fn questions<'a>(
    leagues: &'a Leagues,
    path: &Path,
    rows: &[StateRow],
    games: Vec<Option<GameInputs>>,
) -> Result<(Vec<Option<Question<'a>>>, Vec<String>), InputError> {
    let (mut questions, mut notices) = (Vec::new(), Vec::new());
    // Matching an unusual line takes a pilot run, which a game's rows share.
    let mut matchups = BTreeMap::new();
    for (row, game) in rows.iter().zip(games) {
        let fate = if row.start.is_none() { ", so the row has no answers" } else { "" };
        notices.extend(row.data_error.iter().map(|error| format!("{error}{fate}")));
        let question = Question::start_of(row).zip(game).map(|(start, mut game)| {
            game.game_id = row.game_id.clone().unwrap_or(game.game_id);
            let matchup = match matchups.entry(format!("{game:?}")) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(game.matchup(leagues.of(game.week))?),
            };
            Ok::<_, InputError>(Question::new(questions.len(), matchup, row, start)?)
        });
        questions.push(
            match question.transpose().map_err(|it| InputError::row(path, row.line, it)) {
                Ok(question) => question,
                Err(error) if row.is_record => {
                    notices.push(format!("{error}, so the row has no answers"));
                    None
                }
                Err(error) => return Err(error),
            },
        );
    }
    if notices.len() > LISTED_MAX + 1 {
        let more = notices.split_off(LISTED_MAX).len();
        notices.push(format!("{more} more rows have faults of such kinds"));
    }
    notices.extend(unknown_rules(rows));
    Ok((questions, notices))
}

/// A notice for each of the rows' seasons that the rule book lacks.
fn unknown_rules(rows: &[StateRow]) -> impl Iterator<Item = String> {
    BTreeSet::from_iter(rows.iter().filter_map(|row| row.season)).into_iter().filter_map(|season| {
        let unknown = Rules::of_season(season).err()?;
        Some(format!("{unknown}; it uses {}'s", Rules::nearest(season).season()))
    })
}
