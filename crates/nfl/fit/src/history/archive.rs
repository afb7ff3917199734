//! A folder's files, read once, so that a history can be cut from them as of any week.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use worldfan_nflverse::{
    self as nflverse, DepthEntry, Game, Injury, Play, Role, RosterEntry, SnapCount, Source,
};

use super::files::{Files, Table};
use super::order;
use super::weeks::{Week, played_in, week_of};
use crate::FitError;

/// Everything in a folder, the future included. A backtest scores against it, and a fit sees only
/// the part that was known by its week.
pub struct Archive {
    pub(crate) folder: PathBuf,
    pub(super) schedule: Vec<Game>,
    plays: Arc<Vec<Play>>,
    /// Sorted, as those below are.
    pub(super) rosters: Vec<RosterEntry>,
    pub(super) depth_charts: Vec<DepthEntry>,
    pub(super) injuries: Vec<Injury>,
    pub(super) snap_counts: Vec<SnapCount>,
}

/// An archive's plays up to some week. The later ones cannot be reached through it.
pub(crate) struct Plays {
    all: Arc<Vec<Play>>,
    count: usize,
}

impl Archive {
    /// Reads all that a history as of `until` or earlier needs. Later seasons are not opened.
    pub(crate) fn read(files: &Files, until: Option<Week>) -> Result<Self, FitError> {
        let schedule = sorted_schedule(&files.schedule)?;
        if let Some((season, week)) = until
            && !schedule.iter().any(|game| week_of(game) == (season, week))
        {
            return Err(FitError::NoSuchWeek {
                schedule: files.schedule.to_path_buf(),
                season,
                week,
            });
        }
        Self::gather(files, schedule, until)
    }

    /// Reads every season up to the end of `last`.
    pub fn read_through(folder: &Path, last: u16) -> Result<Self, FitError> {
        let files = Files::list(folder)?;
        Self::gather(&files, sorted_schedule(&files.schedule)?, Some((last, u8::MAX)))
    }

    fn gather(
        files: &Files,
        mut schedule: Vec<Game>,
        until: Option<Week>,
    ) -> Result<Self, FitError> {
        let plays = read_plays(&files.plays, until.unwrap_or((u16::MAX, 0)))?;
        add_final_scores(&mut schedule, &plays);
        let season = until.map_or(u16::MAX, |week| week.0);
        let read_rosters = |path: &Source| nflverse::read_rosters(path);
        let read_injuries = |path: &Source| nflverse::read_injuries(path);
        let read_charts = |path: &Source| {
            let mut entries = nflverse::read_depth_charts(path)?;
            entries.retain(|entry| entry.role != Role::Other);
            Ok(entries)
        };
        let read_snaps = |path: &Source| {
            let mut counts = nflverse::read_snap_counts(path)?;
            counts.retain(|count| count.position.is_some() || count.percent > Some(0));
            Ok(counts)
        };
        Ok(Self {
            folder: files.folder.clone(),
            schedule,
            plays: Arc::new(plays),
            rosters: sorted_rows(&files.rosters, season, read_rosters, |it| it.season)?,
            depth_charts: sorted_rows(&files.depth_charts, season, read_charts, |it| it.season)?,
            injuries: sorted_rows(&files.injuries, season, read_injuries, |it| it.season)?,
            snap_counts: sorted_rows(&files.snap_counts, season, read_snaps, |it| it.season)?,
        })
    }

    pub(super) fn games_of(&self, week: Week) -> &[Game] {
        let through = &self.schedule[..self.schedule.partition_point(|it| week_of(it) <= week)];
        &through[through.partition_point(|game| week_of(game) < week)..]
    }

    /// Every game, by season, week and id. A score that the schedule lacks comes from the plays.
    pub fn schedule(&self) -> &[Game] {
        &self.schedule
    }

    /// Every row of the weekly rosters, sorted.
    pub fn rosters(&self) -> &[RosterEntry] {
        &self.rosters
    }

    /// Every snap count, in the order of time.
    pub fn snap_counts(&self) -> &[SnapCount] {
        &self.snap_counts
    }

    /// Every play, by season, week and game id, and each game's in the order of time.
    pub fn plays(&self) -> &[Play] {
        &self.plays
    }

    /// The plays of the weeks from `first` to `last`.
    pub fn plays_of(&self, first: Week, last: Week) -> &[Play] {
        let through = &self.plays[..self.plays.partition_point(|play| played_in(play) <= last)];
        &through[through.partition_point(|play| played_in(play) < first)..]
    }

    pub(super) fn plays_before(&self, week: Week) -> Plays {
        let count = self.plays.partition_point(|play| played_in(play) < week);
        Plays { all: Arc::clone(&self.plays), count }
    }
}

impl Deref for Plays {
    type Target = [Play];

    fn deref(&self) -> &[Play] {
        &self.all[..self.count]
    }
}

fn sorted_schedule(path: &Source) -> Result<Vec<Game>, nflverse::Error> {
    let mut schedule = nflverse::read_schedule(path)?;
    schedule.sort_by(|a, b| (week_of(a), &a.game_id).cmp(&(week_of(b), &b.game_id)));
    Ok(schedule)
}

fn add_final_scores(schedule: &mut [Game], plays: &[Play]) {
    for (play, [away, home]) in plays.iter().filter_map(|play| Some((play, play.final_score?))) {
        let week = played_in(play);
        let first = schedule.partition_point(|game| week_of(game) < week);
        let mut games = schedule[first..].iter_mut().take_while(|game| week_of(game) == week);
        if let Some(game) = games.find(|game| game.teams() == [play.away_team, play.home_team])
            && game.home_score.is_none()
        {
            (game.away_score, game.home_score) = (Some(away.into()), Some(home.into()));
        }
    }
}

fn read_plays(files: &[Table], until: Week) -> Result<Vec<Play>, FitError> {
    let mut plays = Vec::new();
    let mut sources = BTreeMap::new();
    for file @ (_, path) in files.iter().filter(|file| file.0 <= Some(until.0)) {
        let mut rows = nflverse::read_plays(path)?;
        check_season(file, rows.iter().map(|play| play.season))?;
        rows.retain(|play| played_in(play) < until);
        order::restore(&mut rows, path)?;
        for game in rows.chunk_by(|a, b| a.game_id == b.game_id) {
            let game_id = &game[0].game_id;
            let first = *sources.entry(game_id.clone()).or_insert(path);
            if !std::ptr::eq(first, path) {
                let (first, second) = (first.to_path_buf(), path.to_path_buf());
                return Err(FitError::RepeatedGame { game_id: game_id.to_string(), first, second });
            }
        }
        plays.append(&mut rows);
    }
    order::sort_by_game(&mut plays);
    Ok(plays)
}

/// The rows of the files up to `season`, sorted and without repeats.
fn sorted_rows<T: Ord>(
    files: &[Table],
    season: u16,
    read: impl Fn(&Source) -> Result<Vec<T>, nflverse::Error>,
    season_of: impl Fn(&T) -> u16,
) -> Result<Vec<T>, FitError> {
    let mut all = Vec::new();
    for file in files.iter().filter(|file| file.0 <= Some(season)) {
        let mut rows = read(&file.1)?;
        check_season(file, rows.iter().map(&season_of))?;
        all.append(&mut rows);
    }
    all.sort_unstable();
    all.dedup();
    Ok(all)
}

/// A file saved under another year's name would leave its season without data, and unnoticed.
fn check_season(
    (named, file): &Table,
    mut seasons: impl Iterator<Item = u16> + Clone,
) -> Result<(), FitError> {
    match named.zip(seasons.clone().next()) {
        Some((named, found)) if seasons.all(|season| season != named) => {
            Err(FitError::WrongSeason { file: file.to_path_buf(), named, found })
        }
        _ => Ok(()),
    }
}
