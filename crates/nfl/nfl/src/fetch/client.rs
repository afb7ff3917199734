//! One file over HTTP: redirects, time-outs and retries.

use std::io::Read;
use std::thread::sleep;
use std::time::Duration;

use backon::{BlockingRetryable, ExponentialBuilder};
use serde::{Deserialize, Serialize};
use ureq::http::{Response, StatusCode, Uri, header};
use ureq::tls::RootCerts;
use ureq::{Agent, Body};
use worldfan_clickhouse::transport::{Route, agent_config, web_address};

use super::table::{BYTES_MAX, GZIP_SIGNATURE};
use crate::control::{Control, Progress};
use crate::error::{InputError, refusal};

const ATTEMPTS: usize = 4;
/// Doubled after each failure.
const FIRST_PAUSE: Duration = Duration::from_millis(250);
/// The longest `Retry-After` that is waited for.
const PAUSE_MAX: Duration = Duration::from_secs(30);
/// So that a server cannot hold an attempt for ever, a byte at a time.
const ATTEMPT_MAX: Duration = Duration::from_secs(3600);
const REDIRECTS_MAX: usize = 10;

pub(super) struct Client<'a> {
    control: Control<'a>,
    agent: Agent,
    base: String,
}

/// What a server tells one version of a file by.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Validators {
    etag: Option<String>,
    last_modified: Option<String>,
}

pub(super) enum Answer {
    Contents(Vec<u8>, Validators),
    NotModified,
    NotFound,
}

enum Failure {
    /// With the pause that the server asked for.
    Transient(String, Option<Duration>),
    Permanent(String),
}

impl<'a> Client<'a> {
    /// nflverse's releases lie under `base`. `timeout` is the longest silence that is put up with.
    pub(super) fn new(
        base: &str,
        timeout: Duration,
        control: Control<'a>,
    ) -> Result<Self, InputError> {
        let base = base.trim().trim_end_matches('/');
        let uri = web_address(base)
            .filter(|_| !base.contains(['?', '#']))
            .ok_or_else(|| refusal("--base-url must be like https://HOST/PATH, with no ? or #"))?;
        Route::to(&uri).map_err(|cause| refusal(cause.to_string()))?;
        let config = agent_config(RootCerts::WebPki)
            .user_agent(concat!("worldfan/", env!("CARGO_PKG_VERSION")))
            .timeout_resolve(Some(timeout))
            .timeout_connect(Some(timeout))
            .timeout_per_read(Some(timeout))
            .timeout_per_write(Some(timeout))
            .timeout_global(Some(ATTEMPT_MAX));
        Ok(Self { control, agent: config.build().into(), base: base.into() })
    }

    /// Where `path` is, without any password.
    pub(super) fn address(&self, path: &str) -> String {
        let (scheme, rest) = self.base.split_once("://").unwrap_or_default();
        let authority = rest.split('/').next().unwrap_or_default();
        format!("{scheme}://{}/{path}", &rest[authority.rfind('@').map_or(0, |at| at + 1)..])
    }

    /// Gets `path`, unless it is still the version that is `known`. The error is the last cause.
    pub(super) fn get(&self, path: &str, known: &Validators) -> Result<Answer, String> {
        let pauses = ExponentialBuilder::new().with_min_delay(FIRST_PAUSE);
        let attempts = (|| self.attempt(path, known)).retry(pauses.with_max_times(ATTEMPTS - 1));
        let attempts = attempts.when(|failure| matches!(failure, Failure::Transient(..)));
        let attempts = attempts.notify(|failure, pause| {
            if let Failure::Transient(cause, asked) = failure {
                self.control.tell(Progress::Retrying(&format!("{path}: {cause}")));
                sleep(asked.unwrap_or_default().min(PAUSE_MAX).saturating_sub(pause));
            }
        });
        attempts.call().map_err(|failure| match failure {
            Failure::Transient(cause, _) => format!("{cause}, after {ATTEMPTS} attempts"),
            Failure::Permanent(cause) => cause,
        })
    }

    /// The agent follows none, because each address has its own proxy or none.
    fn follow_redirects(&self, path: &str, known: &Validators) -> Result<Response<Body>, Failure> {
        let permanent = |cause: &str| Failure::Permanent(cause.into());
        let mut uri = web_address(&format!("{}/{path}", self.base))
            .ok_or_else(|| permanent("the address is too long"))?;
        for _ in 0..=REDIRECTS_MAX {
            let response = self.request(&uri, known)?;
            let is_redirect = matches!(response.status().as_u16(), 301..=303 | 307 | 308);
            let Some(location) = response.headers().get(header::LOCATION).filter(|_| is_redirect)
            else {
                return Ok(response);
            };
            uri = location.to_str().ok().and_then(|it| redirect(&uri, it)).ok_or_else(|| {
                permanent("the server redirected to a bad address, or from HTTPS to HTTP")
            })?;
        }
        Err(permanent("too many redirects"))
    }

    fn request(&self, uri: &Uri, known: &Validators) -> Result<Response<Body>, Failure> {
        let route = Route::to(uri).map_err(|cause| Failure::Permanent(cause.to_string()))?;
        let mut request = self.agent.get(uri).config().proxy(route.proxy()).build();
        if let Some(etag) = &known.etag {
            request = request.header(header::IF_NONE_MATCH, etag);
        }
        if let Some(date) = &known.last_modified {
            request = request.header(header::IF_MODIFIED_SINCE, date);
        }
        request.call().map_err(|error| match error.into() {
            Failure::Transient(cause, pause) => Failure::Transient(route.explain(&cause), pause),
            Failure::Permanent(cause) => Failure::Permanent(route.explain(&cause)),
        })
    }

    fn attempt(&self, path: &str, known: &Validators) -> Result<Answer, Failure> {
        let response = self.follow_redirects(path, known)?;
        let text = |name| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
        let answered = format!("the server answered {}", response.status());
        match response.status() {
            StatusCode::OK => {
                let (etag, last_modified) = (text(header::ETAG), text(header::LAST_MODIFIED));
                Ok(Answer::Contents(
                    contents(response, path, self.control)?,
                    Validators { etag, last_modified },
                ))
            }
            StatusCode::NOT_MODIFIED if *known != Validators::default() => Ok(Answer::NotModified),
            StatusCode::NOT_FOUND | StatusCode::GONE => Ok(Answer::NotFound),
            status if status.is_server_error() || matches!(status.as_u16(), 408 | 429) => {
                let seconds = text(header::RETRY_AFTER).and_then(|it| it.parse().ok());
                Err(Failure::Transient(answered, seconds.map(Duration::from_secs)))
            }
            _ => Err(Failure::Permanent(answered)),
        }
    }
}

/// Where a `Location` leads, unless that drops the encryption. A password in `from` is kept only by
/// a bare path, which stays on its server.
fn redirect(from: &Uri, location: &str) -> Option<Uri> {
    let (scheme, authority) = (from.scheme_str()?, from.authority()?);
    let folder = from.path().rsplit_once('/')?.0;
    let has_scheme = location.split(['/', '?']).next()?.contains(':');
    let next = web_address(&match location.as_bytes() {
        _ if has_scheme => location.into(),
        [b'/', b'/', ..] => format!("{scheme}:{location}"),
        [b'/', ..] => format!("{scheme}://{authority}{location}"),
        [b'?', ..] => format!("{scheme}://{authority}{}{location}", from.path()),
        _ => format!("{scheme}://{authority}{folder}/{location}"),
    })?;
    (scheme == "http" || next.scheme_str() == Some("https")).then_some(next)
}

fn contents(response: Response<Body>, path: &str, control: Control) -> Result<Vec<u8>, Failure> {
    let too_large = || Failure::Permanent(format!("it holds more than {} MiB", BYTES_MAX >> 20));
    let length = response.body().content_length();
    if length > Some(BYTES_MAX) {
        return Err(too_large());
    }
    control.tell(Progress::Downloading(path, length));
    let (mut body, mut bytes) = (response.into_body().into_reader(), Vec::new());
    loop {
        match body.by_ref().take(1 << 16).read_to_end(&mut bytes).map_err(ureq::Error::from)? {
            0 => break,
            _ if bytes.len() as u64 > BYTES_MAX => return Err(too_large()),
            _ if control.is_cancelled() => return Err(Failure::Permanent("cancelled".into())),
            count => control.tell(Progress::Advanced(count as u64)),
        }
    }
    // A server that states no length cannot be told from one that was cut off, but by the content.
    let is_cut = if bytes.starts_with(b"PAR1") {
        !bytes[4..].ends_with(b"PAR1")
    } else if bytes.starts_with(GZIP_SIGNATURE) {
        // Its checksum tells, when it is unpacked.
        false
    } else {
        bytes.is_empty() || (length.is_none() && !bytes.ends_with(b"\n"))
    };
    if bytes.trim_ascii_start().starts_with(b"<") {
        Err(Failure::Permanent("the server sent a web page, and not a table".into()))
    } else if is_cut {
        Err(Failure::Transient("the file was cut off".into(), None))
    } else {
        Ok(bytes)
    }
}

impl From<ureq::Error> for Failure {
    fn from(error: ureq::Error) -> Self {
        use ureq::Error::{ConnectionFailed, HostNotFound, Io, Protocol, Timeout};
        match error {
            Timeout(_) => Self::Transient("timed out".into(), None),
            Io(cause) => Self::Transient(cause.to_string(), None),
            HostNotFound | ConnectionFailed | Protocol(_) => {
                Self::Transient(error.to_string(), None)
            }
            _ => Self::Permanent(error.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_redirect_keeps_the_encryption_and_takes_no_password_elsewhere() {
        let from = "https://me:hush@a.invalid/b/c?d".parse().unwrap();
        for (location, expected) in [
            ("https://e.invalid/f?g=h:i", Some("https://e.invalid/f?g=h:i")),
            ("//e.invalid/f", Some("https://e.invalid/f")),
            ("/f", Some("https://me:hush@a.invalid/f")),
            ("f?g=h:i", Some("https://me:hush@a.invalid/b/f?g=h:i")),
            ("?g", Some("https://me:hush@a.invalid/b/c?g")),
            ("http://a.invalid/f", None),
            ("file:///f", None),
            ("https://me:hu/sh@e.invalid/f", None),
        ] {
            let found = super::redirect(&from, location).map(|it| it.to_string());
            assert_eq!(found.as_deref(), expected);
        }
    }
}
