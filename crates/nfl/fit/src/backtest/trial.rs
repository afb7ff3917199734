//! What every part of a backtest is given: the walk, the settings and a way to play games.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use worldfan_core::{Digest, Histogram, Model, RunSeed, Summary, WorldId, WorldRange};
use worldfan_football::{BettingLine, League, Matchup, MatchupBuilder, Rules};
use worldfan_nflverse::{Game, Play};

use super::Backtest;
use crate::FitError;
use crate::walk::Walk;

pub(super) struct Trial {
    pub(super) walk: Walk,
    /// For the parts that do not walk forward.
    pub(super) league: League,
    /// Of each forecast game.
    pub(super) worlds: u64,
    pub(super) seed: RunSeed,
    reference: Option<PathBuf>,
    digest: Mutex<Digest>,
}

impl Trial {
    pub(super) fn new(walk: Walk, settings: Backtest) -> Self {
        let Backtest { league, reference, worlds, seed, .. } = settings;
        let league = league.unwrap_or_else(League::bundled);
        Self { walk, league, worlds, seed, reference, digest: Mutex::default() }
    }

    /// The worlds of each game in a table that pools hundreds of games.
    pub(super) fn pooled_worlds(&self) -> u64 {
        self.worlds.div_ceil(10)
    }

    /// The finished regular-season games that have plays, and both closing lines within the
    /// reach of [`league`](Self::league), oldest first.
    pub(super) fn lined_games(&self) -> Vec<(&Game, &[Play])> {
        let archive = &self.walk.archive;
        let games = archive.plays().chunk_by(|left, right| left.game_id == right.game_id);
        let plays: BTreeMap<_, _> = games.map(|plays| (&*plays[0].game_id, plays)).collect();
        let games = archive.schedule.iter().filter(|game| {
            let is_lined = !game.is_playoff && game.home_score.is_some() && lines(game).is_some();
            is_lined
                && plays.contains_key(&*game.game_id)
                && lined(&self.league, game).build().is_ok()
        });
        games.map(|game| (game, plays[&*game.game_id])).collect()
    }

    /// How a table's method names [`league`](Self::league).
    pub(super) fn league_in_words(&self) -> String {
        let is_bundled = self.league == League::bundled();
        let name = if is_bundled { "the bundled league" } else { "the league given" };
        format!("{name} (as of {})", self.league.date())
    }

    /// The file of that name in the reference folder, if both exist.
    pub(super) fn reference_file(&self, name: &str) -> Option<PathBuf> {
        Some(self.reference.as_ref()?.join(name)).filter(|path| path.exists())
    }

    /// Plays the first `worlds` worlds of `model` on this thread, and shows `visit` each outcome,
    /// in any order.
    pub(super) fn play<M: Model>(
        &self,
        model: &M,
        worlds: u64,
        mut visit: impl FnMut(WorldId, &[i32]),
    ) -> Summary {
        let layout = model.layout().expect("the workspace's models have valid layouts");
        let mut summary = Summary::new(model.matchup(), &layout);
        model.play_block(
            &mut model.new_context(),
            self.seed.matchup(model.matchup_id()),
            WorldRange::first(worlds),
            &mut vec![0; layout.value_count()],
            &mut |world, values| {
                summary.add(world, values);
                visit(world, values);
            },
        );
        *self.digest.lock().expect("adding cannot panic") += summary.digest();
        summary
    }

    /// Of every world that went through [`play`](Self::play).
    pub(super) fn digest(&self) -> Digest {
        *self.digest.lock().expect("adding cannot panic")
    }
}

/// A real game as it was known before kickoff, less its lines: teams, site, rules and rest.
pub(super) fn unlined<'a>(league: &'a League, game: &Game) -> MatchupBuilder<'a> {
    let rules = Rules::nearest(game.season).playoff(game.is_playoff);
    league.scheduled(&game.into()).rules(rules)
}

/// A real game at those of its closing lines that the schedule has.
pub(super) fn lined<'a>(league: &'a League, game: &Game) -> MatchupBuilder<'a> {
    at_lines(unlined(league, game), [game.spread(), game.total()])
}

pub(super) fn at_lines(
    builder: MatchupBuilder<'_>,
    [spread, total]: [Option<BettingLine>; 2],
) -> MatchupBuilder<'_> {
    let builder = spread.into_iter().fold(builder, MatchupBuilder::spread);
    total.into_iter().fold(builder, MatchupBuilder::total)
}

/// The closing spread, as the home team's margin, and the closing total.
pub(super) fn lines(game: &Game) -> Option<[f64; 2]> {
    Some([game.spread_line?, game.total_line?])
}

/// A finished game's margin, as the home team's, and its total.
pub(super) fn result(game: &Game) -> [i32; 2] {
    let (home, away) = (game.home_score.unwrap_or(0), game.away_score.unwrap_or(0));
    [home - away, home + away]
}

/// The mean of a column of the `games` table.
pub(super) fn game_mean(summary: &Summary, column: &str) -> f64 {
    summary.mean("games", 0, column).expect("football has the column, and a world was played")
}

/// How often a column of the `games` table took each value.
pub(super) fn game_histogram<'a>(summary: &'a Summary, column: &str) -> &'a Histogram {
    summary.histogram("games", 0, column).expect("football counts the column's values")
}

/// Finishes the matchup of a real game.
pub(super) fn build<'a>(builder: MatchupBuilder<'a>, game: &Game) -> Result<Matchup<'a>, FitError> {
    builder.build().map_err(|cause| FitError::Unplayable { game_id: game.game_id.clone(), cause })
}
