//! The tables of a fit, from a folder or one by one.

use std::path::{Path, PathBuf};

use worldfan_nflverse::{DataFolder, SeasonFile, Source};

use crate::FitError;

/// As nflverse names its files, without their seasons.
const KINDS: [&str; 6] =
    ["games", "play_by_play", "roster_weekly", "depth_charts", "injuries", "snap_counts"];

/// A table, with its season if it is named for one.
pub(crate) type Table = (Option<u16>, Source);

pub(crate) struct Files {
    /// What messages call them all.
    pub(crate) folder: PathBuf,
    pub(super) schedule: Source,
    pub(super) plays: Vec<Table>,
    pub(super) rosters: Vec<Table>,
    pub(super) depth_charts: Vec<Table>,
    pub(super) injuries: Vec<Table>,
    pub(super) snap_counts: Vec<Table>,
}

impl Files {
    pub(crate) fn list(folder: &Path) -> Result<Self, FitError> {
        let found = DataFolder::list(folder)?;
        let tables = |files: Vec<SeasonFile>| {
            files.into_iter().map(|file| (Some(file.season), file.path.into())).collect()
        };
        Ok(Self {
            folder: folder.into(),
            schedule: found.schedule.into(),
            plays: tables(found.plays),
            rosters: tables(found.rosters),
            depth_charts: tables(found.depth_charts),
            injuries: tables(found.injuries),
            snap_counts: tables(found.snap_counts),
        })
    }

    pub(crate) fn given(name: &Path, tables: &[(String, Source)]) -> Result<Self, FitError> {
        let refuse = |cause| FitError::Tables { name: name.into(), cause };
        if let Some((kind, _)) = tables.iter().find(|(kind, _)| !KINDS.contains(&&kind[..])) {
            return Err(refuse(format!("{kind:?} is none of {}", KINDS.join(", "))));
        }
        let [games, plays, rosters, depth_charts, injuries, snap_counts] = KINDS.map(|kind| {
            Vec::from_iter(tables.iter().filter(|it| it.0 == kind).map(|it| (None, it.1.clone())))
        });
        let ([(_, schedule)], [_, ..]) = (&games[..], &plays[..]) else {
            return Err(refuse("it needs one table of games, and play_by_play".into()));
        };
        let (folder, schedule) = (name.into(), schedule.clone());
        Ok(Self { folder, schedule, plays, rosters, depth_charts, injuries, snap_counts })
    }
}
