//! From a table of states to the questions that are played.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use worldfan_football::{Choice, Rules, Start};
use worldfan_nflverse::{StateRow, read_states};
use worldfan_run::RunError;

use super::answer::{Answer, LiveReport};
use super::question::Question;
use super::rounds;
use crate::destination::Destination;
use crate::error::{InputError, job_error, refusal};
use crate::report::{PAGE, live};
use crate::run::leagues::Leagues;
use crate::sources::forecaster::{Forecaster, Sources, date_of};
use crate::words::{counted, file_name, some_of};
use crate::{Control, GameInputs, Provenance, Sampling, Source};

/// The most faulty rows that are listed one by one.
const LISTED_MAX: usize = 5;

/// The states to price.
#[derive(Clone, Debug, Default)]
pub struct LiveRequest {
    /// Rows in nflfastR's columns.
    pub states: Source,
    /// Only the rows of this `game_id`.
    pub game: Option<String>,
    /// A page to write, of one game's win chances and decisions.
    pub out: Option<PathBuf>,
    /// The league, the schedule and the roster. The schedule's lines go to rows that have none.
    pub sources: Sources,
    /// The worlds of each row, and of each of its choices.
    pub sampling: Sampling,
    /// The most worlds of a close call. By default it is played until it is settled.
    pub max_worlds: Option<u64>,
}

job_error! {
    /// Why states cannot be priced.
    LiveError { Input(InputError), Run(RunError), }
}

impl LiveRequest {
    /// Plays every row.
    pub fn run(&self, control: Control) -> Result<LiveReport, LiveError> {
        let (league, path) = (self.sources.league.open()?, &self.states);
        let check = |path: &PathBuf| Destination::check(path, PAGE).map_err(InputError::from);
        let (destination, rows) = (self.out.as_ref().map(check).transpose()?, self.rows()?);
        // A league learns from one season alone, so its own comes first.
        let seasons = rows.iter().filter_map(|row| date_of(row).0);
        let season = seasons.max_by_key(|&season| (season == league.season(), season));
        let mut forecaster = self.sources.open_with(league, season)?;
        let games = games(&forecaster, path, &rows)?;
        let leagues = forecaster.leagues(games.iter().flatten().map(|game| game.week).collect())?;
        let first_game = games.iter().flatten().next().cloned();
        let (questions, notices) = questions(&leagues, path, &rows, games)?;

        let is_asked = Vec::from_iter(questions.iter().map(Option::is_some));
        let questions = Vec::from_iter(questions.into_iter().flatten());
        let tallies = rounds::play(&questions, self.sampling, self.max_worlds, control)?;
        let (Sampling { worlds, seed }, league) = (self.sampling, (&leagues.first).into());
        let provenance =
            Provenance::new(seed, worlds, tallies.iter().map(|it| it.digest).sum(), league);
        let mut played = questions.iter().zip(&tallies);
        let answer = |(row, is_asked): (&StateRow, bool)| {
            let is_down = row.start.as_ref().is_some_and(Start::is_down);
            let played = is_asked.then(|| played.next()).flatten();
            let answer = played.map_or_else(Answer::default, |(question, wins)| {
                Answer::new(question, wins, is_down)
            });
            let made =
                answer.choices.iter().find(|it| Some(it.choice) == row.choice.map(Choice::name));
            let (choice, choice_cost) = made.map(|it| (it.choice, it.cost)).unzip();
            Answer {
                game_id: row.game_id.clone(),
                play_id: row.play_id.clone().map(Into::into),
                choice,
                choice_cost,
                ..answer
            }
        };
        let states = rows.iter().zip(is_asked).map(answer).collect();
        let notices = [forecaster.notices(&[]), notices].concat();
        let mut report = LiveReport { provenance, states, page: None, notices };
        let has_downs = report.states.iter().any(|it| it.home_wp.is_some());
        let game = first_game.filter(|_| has_downs && games_of(&rows).len() == 1);
        report.page = game.map(|game| live::game_page(&game, &rows, &report));
        if let Some(file) = destination {
            let lack = || refusal(format!("{} has no down to draw", file_name(path)));
            file.save(report.page.as_ref().ok_or_else(lack)?.as_bytes())
                .map_err(InputError::from)?;
        }
        Ok(report)
    }

    /// Those of the game that is asked for. A page is of one game.
    fn rows(&self) -> Result<Vec<StateRow>, InputError> {
        let (mut rows, place) = (read_states(&self.states)?, file_name(&self.states));
        if let Some(id) = &self.game {
            let names = BTreeSet::from_iter(rows.iter().map(name));
            rows.retain(|row| row.game_id.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(id)));
            if rows.is_empty() {
                return Err(refusal(format!(
                    "{place} has no game {id}; it has {}",
                    some_of(names)
                )));
            }
        }
        let games = games_of(&rows);
        if self.out.is_some() && games.len() > 1 {
            let (count, names) = (counted(games.len() as u64, "game"), some_of(&games));
            return Err(refusal(format!(
                "a page is of one game, and {place} has {count}: give --game one of {names}"
            )));
        }
        Ok(rows)
    }
}

fn name(row: &StateRow) -> String {
    row.game_id.clone().unwrap_or(format!("{} at {}", row.away_team, row.home_team))
}

/// The name of each game, which two may share.
fn games_of(rows: &[StateRow]) -> Vec<String> {
    let games = rows.iter().map(|row| (name(row), row.away_team, row.home_team, date_of(row)));
    BTreeSet::from_iter(games).into_iter().map(|it| it.0).collect()
}

/// A row's down or try, or its kickoff if that was onside or the kickers are behind in the fourth
/// quarter.
fn start_of(row: &StateRow) -> Option<&Start> {
    row.start.as_ref().filter(|start| {
        let may_be_onside = start.qtr == 4 && start.posteam_score > start.defteam_score;
        start.is_down()
            || !start.choices().is_empty()
            || may_be_onside
            || row.choice == Some(Choice::OnsideKick)
    })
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
        Ok(GameInputs { game_id: row.game_id.clone().unwrap_or(game.game_id), ..game })
    };
    rows.iter().map(|row| start_of(row).map(|_| game(row)).transpose()).collect()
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
        let question = start_of(row).zip(game).map(|(start, game)| {
            let matchup = match matchups.entry(format!("{game:?}")) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(game.matchup(leagues.of(game.week))?),
            };
            let (play_id, choices) =
                (row.play_id.as_deref().unwrap_or(""), matchup.rules().choices(start));
            Ok::<_, InputError>(Question::new(questions.len(), play_id, matchup, start, choices)?)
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
