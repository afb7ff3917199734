//! What can go wrong with a server, or with what it holds.

use worldfan_core::Digest;

use crate::transport::UnusableProxy;

/// Each message is complete in itself, and holds no credential.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what its fields are")]
pub enum Error {
    #[error("ClickHouse's address {0}")]
    Address(&'static str),
    #[error("{}", UnusableProxy(.0))]
    Proxy(&'static str),
    #[error("the file of certificates has none in PEM form")]
    Certificates,
    #[error("cannot reach ClickHouse at {address}: {cause}")]
    #[non_exhaustive]
    Unreachable { address: String, cause: String },
    #[error("ClickHouse at {0} refused the user name or password")]
    Credentials(String),
    #[error("ClickHouse at {address} answered: {message}")]
    #[non_exhaustive]
    Refused { address: String, code: Option<u32>, message: String },
    #[error("the table {table} in ClickHouse {cause}")]
    #[non_exhaustive]
    OtherTable { table: String, cause: &'static str },
    #[error("ClickHouse lacks worlds {worlds} of {matchup:?} in {table}")]
    #[non_exhaustive]
    Missing { matchup: String, table: String, worlds: String },
    #[error("ClickHouse has no run {0}")]
    UnknownRun(Digest),
    #[error("run {0} is incomplete in ClickHouse: it is still being written, or was stopped")]
    Incomplete(Digest),
    #[error("run {run_id} in ClickHouse fails its check: {cause}")]
    #[non_exhaustive]
    Damaged { run_id: Digest, cause: String },
}

/// ClickHouse's code for a table that is not there.
pub(crate) const UNKNOWN_TABLE: u32 = 60;

/// ClickHouse's codes for a cut request, a table that went away or gained a column, time-outs,
/// overload and shutting down.
const TRANSIENT_CODES: [u32; 15] =
    [3, 32, 33, 60, 122, 159, 202, 209, 210, 218, 236, 241, 252, 394, 473];

impl Error {
    /// Whether the request was at fault. If not, a check, the network or the server failed.
    pub fn is_bad_input(&self) -> bool {
        matches!(
            self,
            Self::Address(_)
                | Self::Proxy(_)
                | Self::Certificates
                | Self::OtherTable { .. }
                | Self::UnknownRun(_)
        )
    }

    /// Whether trying again may help. An answer with no code comes from a proxy.
    pub(crate) fn is_transient(&self) -> bool {
        match self {
            Self::Unreachable { .. } | Self::Refused { code: None, .. } => true,
            Self::Refused { code: Some(code), .. } => TRANSIENT_CODES.contains(code),
            _ => false,
        }
    }

    pub(crate) fn has_code(&self, wanted: u32) -> bool {
        matches!(self, Self::Refused { code: Some(code), .. } if *code == wanted)
    }
}
