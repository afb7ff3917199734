//! A league as bytes.
//!
//! The first line is text: `worldfan league 3`. Then come the body's length (8 bytes) and its
//! XXH3-128 hash (16 bytes), both little-endian, and the body: `LeagueParts` in postcard's encoding.

mod migration;

use worldfan_core::Digest;

use crate::League;

const MAGIC: &str = "worldfan league ";
const FORMAT_VERSION: u32 = 3;

/// Why bytes are not a usable league.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LeagueError {
    /// It does not start as a league file does.
    #[error("not a league file; `worldfan fit` makes one")]
    NotALeague,
    /// A later release wrote it.
    #[error(
        "the league file has format {version}, and this worldfan reads up to {FORMAT_VERSION}; \
         upgrade worldfan"
    )]
    Newer {
        /// The file's format version.
        version: u32,
    },
    /// It ends early.
    #[error("the league file is cut off; copy or fit it again")]
    CutOff,
    /// Its contents do not match its checksum.
    #[error("the league file is damaged; copy or fit it again")]
    Damaged,
    /// Games cannot be played from it.
    #[error("the league's {part} are not usable")]
    Inconsistent {
        /// The part that is at fault.
        part: &'static str,
    },
}

impl League {
    /// The file of the league that ships with this crate, fitted to nflverse's data (CC BY 4.0).
    pub fn bundled_bytes() -> &'static [u8] {
        include_bytes!("../league/bundled.league")
    }

    /// The league that ships with this crate.
    pub fn bundled() -> Self {
        Self::from_bytes(Self::bundled_bytes()).expect("a test opens the bundled league")
    }

    /// Opens a league file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LeagueError> {
        let (version, rest) = split_version(bytes)?;
        if version > FORMAT_VERSION {
            return Err(LeagueError::Newer { version });
        }
        let (length, rest) = rest.split_first_chunk().ok_or(LeagueError::CutOff)?;
        let (hash, body) = rest.split_first_chunk().ok_or(LeagueError::CutOff)?;
        let length = u64::from_le_bytes(*length);
        if (body.len() as u64) < length {
            return Err(LeagueError::CutOff);
        }
        if body.len() as u64 > length || Digest::of_bytes(body).get() != u128::from_le_bytes(*hash)
        {
            return Err(LeagueError::Damaged);
        }
        let parts = match version {
            FORMAT_VERSION => postcard::from_bytes(body).ok(),
            _ => migration::read(version, body),
        };
        Self::from_parts(parts.ok_or(LeagueError::Damaged)?)
    }

    /// The league as a file's bytes. Equal leagues give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body =
            postcard::to_allocvec(&self.parts).expect("every part of a league can be encoded");
        let mut bytes = format!("{MAGIC}{FORMAT_VERSION}\n").into_bytes();
        bytes.extend((body.len() as u64).to_le_bytes());
        bytes.extend(Digest::of_bytes(&body).get().to_le_bytes());
        bytes.extend(body);
        bytes
    }
}

fn split_version(bytes: &[u8]) -> Result<(u32, &[u8]), LeagueError> {
    let Some(rest) = bytes.strip_prefix(MAGIC.as_bytes()) else {
        let is_cut_off = MAGIC.as_bytes().starts_with(bytes);
        return Err(if is_cut_off { LeagueError::CutOff } else { LeagueError::NotALeague });
    };
    let end = rest.iter().position(|&byte| byte == b'\n').ok_or(LeagueError::CutOff)?;
    let version = str::from_utf8(&rest[..end]).ok().and_then(|digits| digits.parse().ok());
    let version = version.filter(|&version| version > 0).ok_or(LeagueError::Damaged)?;
    Ok((version, &rest[end + 1..]))
}
