//! The tables that nflverse publishes, and the forms that their files take.

use std::io::Read;
use std::path::Path;

use flate2::Compression;
use flate2::read::{GzEncoder, MultiGzDecoder};
use worldfan_nflverse::{
    Error, read_depth_charts, read_injuries, read_plays, read_rosters, read_schedule,
    read_snap_counts,
};

/// The readers would refuse more, packed or unpacked.
pub(super) const BYTES_MAX: u64 = 512 << 20;
pub(super) const GZIP_SIGNATURE: &[u8] = &[0x1f, 0x8b];

/// Reads a file as `fit` would, and gives each row's season.
type Reader = fn(&Path) -> Result<Vec<u16>, Error>;

/// Each release's tag, how its files' names start, and their reader.
const SEASONAL: [(&str, &str, Reader); 5] = [
    ("pbp", "play_by_play", |path| Ok(read_plays(path)?.iter().map(|it| it.season).collect())),
    ("weekly_rosters", "roster_weekly", |path| {
        Ok(read_rosters(path)?.iter().map(|it| it.season).collect())
    }),
    ("depth_charts", "depth_charts", |path| {
        Ok(read_depth_charts(path)?.iter().map(|it| it.season).collect())
    }),
    ("injuries", "injuries", |path| Ok(read_injuries(path)?.iter().map(|it| it.season).collect())),
    ("snap_counts", "snap_counts", |path| {
        Ok(read_snap_counts(path)?.iter().map(|it| it.season).collect())
    }),
];

pub(super) struct Table {
    tag: &'static str,
    stem: String,
    /// `None` for the schedule, which has them all.
    season: Option<u16>,
    reader: Reader,
}

impl Table {
    pub(super) fn schedule() -> Self {
        let reader: Reader = |path| Ok(read_schedule(path)?.iter().map(|it| it.season).collect());
        Self { tag: "schedules", stem: "games".into(), season: None, reader }
    }

    pub(super) fn of_season(season: u16) -> [Self; 5] {
        SEASONAL.map(|(tag, start, reader)| Self {
            tag,
            stem: format!("{start}_{season}"),
            season: Some(season),
            reader,
        })
    }

    pub(super) fn is_schedule(&self) -> bool {
        self.season.is_none()
    }

    /// The first is the one that a new folder gets.
    pub(super) fn forms(&self) -> [Form; 3] {
        if self.is_schedule() {
            [Form::Csv, Form::Gzip, Form::Parquet]
        } else {
            [Form::Parquet, Form::Gzip, Form::Csv]
        }
    }

    pub(super) fn name(&self, form: Form) -> String {
        let extension = match form {
            Form::Csv => "csv",
            Form::Gzip => "csv.gz",
            Form::Parquet => "parquet",
        };
        format!("{}.{extension}", self.stem)
    }

    /// Under the releases' address.
    pub(super) fn path(&self, form: Form) -> String {
        format!("{}/{}", self.tag, self.name(form))
    }

    /// Fails unless all of the file at `path` reads as this table. The cause calls it `name`.
    pub(super) fn count_rows(&self, path: &Path, name: &str) -> Result<usize, String> {
        let renamed = |cause: Error| cause.to_string().replacen(&*path.to_string_lossy(), name, 1);
        let seasons = (self.reader)(path).map_err(renamed)?;
        match self.season {
            Some(season) if !seasons.is_empty() && !seasons.contains(&season) => {
                Err(format!("{name}: no row is of {season}"))
            }
            _ => Ok(seasons.len()),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Csv,
    Gzip,
    Parquet,
}

impl Form {
    /// Whether a download in one form can be saved in the other.
    pub(super) fn converts_to(self, other: Self) -> bool {
        (self == Self::Parquet) == (other == Self::Parquet)
    }

    /// Packs or unpacks a download, so that it has this form.
    pub(super) fn convert(self, bytes: Vec<u8>) -> Result<Vec<u8>, String> {
        let mut converted = Vec::new();
        let outcome = match (self, bytes.starts_with(GZIP_SIGNATURE)) {
            _ if (self == Self::Parquet) != bytes.starts_with(b"PAR1") => {
                return Err("the file is not in the format that its name says".into());
            }
            (Self::Csv, true) => {
                MultiGzDecoder::new(&bytes[..]).take(BYTES_MAX + 1).read_to_end(&mut converted)
            }
            (Self::Gzip, false) => {
                GzEncoder::new(&bytes[..], Compression::default()).read_to_end(&mut converted)
            }
            _ => return Ok(bytes),
        };
        outcome.map(|_| converted).map_err(|cause| format!("damaged or cut-off gzip file: {cause}"))
    }
}
