//! Finding nflverse's files in a folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::Error;

const EXTENSIONS: [&str; 3] = [".csv", ".csv.gz", ".parquet"];
const SCHEDULE: &str = "games";
const PLAYS: &str = "play_by_play_";
const ROSTERS: &str = "roster_weekly_";
const DEPTH_CHARTS: &str = "depth_charts_";
const INJURIES: &str = "injuries_";
const SNAP_COUNTS: &str = "snap_counts_";

/// One season's file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeasonFile {
    /// The year in its name.
    pub season: u16,
    /// Where it is.
    pub path: PathBuf,
}

/// The nflverse files in a folder, oldest first. Each ends in `.csv`, `.csv.gz` or `.parquet`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DataFolder {
    /// `games`.
    pub schedule: PathBuf,
    /// `play_by_play_YYYY`, of which there is at least one.
    pub plays: Vec<SeasonFile>,
    /// `roster_weekly_YYYY`.
    pub rosters: Vec<SeasonFile>,
    /// `depth_charts_YYYY`.
    pub depth_charts: Vec<SeasonFile>,
    /// `injuries_YYYY`.
    pub injuries: Vec<SeasonFile>,
    /// `snap_counts_YYYY`.
    pub snap_counts: Vec<SeasonFile>,
}

impl DataFolder {
    /// Lists a folder without opening its files.
    ///
    /// # Errors
    ///
    /// If it cannot be listed, has no schedule or no plays, or has one table in two files.
    pub fn list(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref();
        let mut paths = fs::read_dir(folder)
            .and_then(|entries| entries.map(|it| Ok(it?.path())).collect::<Result<Vec<_>, _>>())
            .map_err(|cause| Error::io(folder, cause))?;
        paths.sort();
        let mut tables = BTreeMap::new();
        for path in paths {
            let Some(table) = table_of(&path) else { continue };
            if let Some(other) = tables.insert(table, path.clone()) {
                let [one, other] = [&other, &path].map(|it| it.file_name().unwrap_or_default());
                let cause = format!("has both {} and {}; keep one", one.display(), other.display());
                return Err(Error::file(folder, cause));
            }
        }
        let seasons_of = |wanted| -> Vec<_> {
            let files = tables.iter().filter(|((kind, _), _)| *kind == wanted);
            files.map(|(&(_, season), path)| SeasonFile { season, path: path.clone() }).collect()
        };
        let schedule =
            tables.get(&(SCHEDULE, 0)).ok_or_else(|| Error::file(folder, "has no games.csv"))?;
        let plays = seasons_of(PLAYS);
        if plays.is_empty() {
            return Err(Error::file(folder, "has no play_by_play_YYYY.parquet, .csv or .csv.gz"));
        }
        Ok(Self {
            schedule: schedule.clone(),
            plays,
            rosters: seasons_of(ROSTERS),
            depth_charts: seasons_of(DEPTH_CHARTS),
            injuries: seasons_of(INJURIES),
            snap_counts: seasons_of(SNAP_COUNTS),
        })
    }
}

/// The kind and season that a file's name gives it. The schedule's season is 0.
fn table_of(path: &Path) -> Option<(&'static str, u16)> {
    let name = path.file_name()?.to_str()?.to_ascii_lowercase();
    let stem = EXTENSIONS.iter().find_map(|extension| name.strip_suffix(extension))?;
    if stem == SCHEDULE {
        return Some((SCHEDULE, 0));
    }
    [PLAYS, ROSTERS, DEPTH_CHARTS, INJURIES, SNAP_COUNTS].into_iter().find_map(|kind| {
        let year = stem.strip_prefix(kind).filter(|year| year.len() == 4)?;
        Some((kind, year.parse().ok()?))
    })
}
