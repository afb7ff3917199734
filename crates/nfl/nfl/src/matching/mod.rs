//! `--props` and `--projections`: a book's view of the players, or a user's, put on the worlds.
//!
//! ```
//! use worldfan_nfl::{Control, League, game::GameRequest};
//!
//! let passer = League::bundled().club("KC".parse()?).quarterback().id().to_owned();
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("props.csv");
//! std::fs::write(&path, format!("player,market,line,over_odds,under_odds\n{passer},pass yds,239.5,-120,100"))?;
//!
//! let request = GameRequest::new("KC".parse()?, "BUF".parse()?);
//! let game = GameRequest { props: Some(path.into()), ..request }.run(Control::default())?;
//! let line = &game.forecast.game.matched[0];
//! assert!(line.holds && line.asked == 0.5217);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game;
mod projections;
mod props;
mod report;
mod selection;

use std::collections::BTreeSet;

use rayon::prelude::*;
pub use report::{MatchedInput, PassedOver, Source};
use worldfan_analysis::RosterPlayer;
use worldfan_football::{League, Team};
use worldfan_league::Statistic;
use worldfan_matching::{Aim, UNIT};
use worldfan_nflverse::read_projections;
use worldfan_run::RunError;

use crate::error::InputError;
use crate::run::leagues::Leagues;
use crate::words::{counted, some_of};
use crate::{Control, GameInputs};

/// The files that a request's players are matched to.
#[derive(Clone, Copy)]
pub(crate) struct Views<'a> {
    pub(crate) props: Option<&'a crate::Source>,
    pub(crate) projections: &'a [crate::Source],
    pub(crate) control: Control<'a>,
}

/// One player's figure in one game. Asks are sorted by it, so that the order of rows never matters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Subject {
    /// Its place among the run's games.
    game: usize,
    team: Team,
    player_id: String,
    player_name: String,
    terms: Vec<(i64, Statistic)>,
    statistic: String,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Ask {
    subject: Subject,
    aim: Aim,
}

impl Views<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.props.is_none() && self.projections.is_empty()
    }

    /// Changes `games` and their `leagues` until they agree with the files. `starters` has the ids of
    /// the quarterbacks whom the user has named.
    pub(crate) fn apply(
        &self,
        games: &mut [GameInputs],
        leagues: &mut Leagues,
        starters: &BTreeSet<String>,
        notices: &mut Vec<String>,
    ) -> Result<Vec<PassedOver>, InputError> {
        let (mut asks, passed_over) = self.read(games, &leagues.first, notices)?;
        asks.sort();
        let mut weeks = Vec::new();
        for week in BTreeSet::from_iter(games.iter().map(|game| game.week)) {
            let asks = Vec::from_iter(asks.iter().filter(|it| games[it.subject.game].week == week));
            let league = selection::select(leagues.of(week).clone(), &asks, starters);
            let places =
                Vec::from_iter(asks.chunk_by(|one, next| one.subject.game == next.subject.game));
            let play = |asks: &&[&Ask]| {
                if self.control.is_cancelled() {
                    return Err(RunError::Cancelled.into());
                }
                game::play(&games[asks[0].subject.game], [leagues.of(week), &league], asks)
            };
            let matched = self
                .control
                .install(|| places.par_iter().with_max_len(1).map(play).collect::<Vec<_>>())?;
            let mut clubs = Vec::new();
            for (asks, matched) in places.iter().zip(matched) {
                let (game, matched) = (&mut games[asks[0].subject.game], matched?);
                let (both, biases) = matched.teams.unzip();
                (game.biases, game.matched) = (biases, matched.inputs);
                clubs.extend(both.into_iter().flatten());
            }
            weeks.push((week, league.with_clubs(&clubs).expect("their games have been played")));
        }
        let mut weeks = weeks.into_iter();
        *leagues = Leagues::new(weeks.next().expect("a run has a game").1);
        weeks.for_each(|(week, league)| leagues.push(week, league));
        notices.extend(unmet(games));
        Ok(passed_over)
    }

    fn read(
        &self,
        games: &[GameInputs],
        league: &League,
        notices: &mut Vec<String>,
    ) -> Result<(Vec<Ask>, Vec<PassedOver>), InputError> {
        let (mut asks, mut passed_over) = (Vec::new(), Vec::new());
        if let Some(path) = self.props {
            let leftovers;
            (asks, leftovers) = props::read(path, games, league)?;
            leftovers.report(Source::Props, path, &mut passed_over, notices);
        }
        if !self.projections.is_empty() {
            let (source, mut means) = (Source::Projections, projections::Means::new(games, league));
            let mut unread = BTreeSet::new();
            for path in self.projections {
                let file = read_projections(path)?;
                means.add(path, &file)?.report(source, path, &mut passed_over, notices);
                unread.extend(file.unread);
            }
            let cause = format!("columns that are not matched: {}", some_of(&unread));
            let count = unread.len() as u64;
            passed_over.extend((count > 0).then_some(PassedOver { source, cause, count }));
            asks.extend(means.asks());
        }
        Ok((asks, passed_over))
    }
}

fn unmet(games: &[GameInputs]) -> Option<String> {
    let all = || games.iter().flat_map(|game| &game.matched);
    let count = all().filter(|input| !input.holds).count();
    let is_rated = |game: &GameInputs| {
        !game.has_both_lines() && game.matched.iter().any(|it| !it.holds && it.reached.is_some())
    };
    let hint = match games.iter().any(is_rated) {
        true => "; a game that is given its spread and total may hold more",
        false => "",
    };
    let all = counted(all().count() as u64, "input");
    (count > 0).then(|| {
        format!("the players are not matched to {count} of {all}, as the result lists{hint}")
    })
}

/// Multiplying and rounding are exact to the bit on every platform.
fn in_units(number: f64) -> i64 {
    (number * UNIT as f64).round() as i64
}

fn from_units(units: i64) -> f64 {
    units as f64 / UNIT as f64
}

impl Subject {
    fn new(
        game: usize,
        player: &RosterPlayer,
        statistic: String,
        terms: Vec<(i64, Statistic)>,
    ) -> Self {
        let (player_id, player_name) = (player.player_id.clone(), player.player_name.clone());
        Self { game, team: player.team, player_id, player_name, terms, statistic }
    }
}

impl Ask {
    fn source(&self) -> Source {
        if matches!(self.aim, Aim::Mean(_)) { Source::Projections } else { Source::Props }
    }

    /// As it is listed before anything is done about it.
    fn input(&self) -> MatchedInput {
        let Subject { team, player_id, player_name, statistic, .. } = self.subject.clone();
        let (line, asked) = match self.aim {
            Aim::Over { line, chance, .. } => (Some(line), chance),
            Aim::Mean(mean) => (None, mean),
        };
        let (source, line, asked) = (self.source(), line.map(from_units), from_units(asked));
        let (at_usual_margin, reached, holds, action) = Default::default();
        MatchedInput {
            source,
            player_id,
            player_name,
            team,
            statistic,
            line,
            asked,
            at_usual_margin,
            reached,
            holds,
            action,
        }
    }
}

#[cfg(test)]
mod tests {
    use worldfan_matching::{EFFECTS, measure_effects};

    use super::*;

    /// A change to how games are played may call for the table to be printed again.
    #[test]
    fn the_levers_do_about_what_their_table_says() {
        for (lever, found) in measure_effects(&League::bundled(), 3000).iter().enumerate() {
            for (found, listed) in found.iter().zip(&EFFECTS[lever]) {
                // The noise of so few worlds: in attempts, completions and yards, then the rest, then points.
                let bounds = [10; 3].into_iter().chain([35; 10]).chain([200]);
                let mut cells = found.iter().zip(listed).zip(bounds);
                assert!(
                    cells.all(|((one, other), bound)| one.abs_diff(*other) <= bound),
                    "{lever}: {found:?}"
                );
            }
        }
    }
}
