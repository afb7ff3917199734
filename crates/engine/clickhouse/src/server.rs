//! ClickHouse's HTTP interface: where it is, who asks, and trying again.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use backon::{BlockingRetryable, ExponentialBuilder};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use ureq::Agent;
use ureq::tls::{PemItem, RootCerts, parse_pem};

use crate::transport::{Route, agent_config, web_address};
use crate::{Error, sql};

const CONNECT_MAX: Duration = Duration::from_secs(10);
/// A busy server may think for long about an insert.
const SILENCE_MAX: Duration = Duration::from_secs(600);
const BACKOFF: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(100))
    .with_max_delay(Duration::from_secs(5))
    .without_max_times();
const ANSWER_BYTES_MAX: u64 = 1 << 30;
const MESSAGE_BYTES_MAX: usize = 500;
const UNKNOWN_DATABASE: u32 = 81;
const WRONG_CREDENTIALS: [u32; 4] = [192, 193, 194, 516];

/// An error is never the tail of a successful answer. This is no setting, so a read-only user may
/// send it.
const WHOLE_ANSWER: (&str, &str) = ("wait_end_of_query", "1");
/// An insert is done when it is answered, and rows are numbered in the order in which they were
/// sent. Staging of any size may be dropped. A server refuses these from a read-only user.
const WRITE_SETTINGS: &[(&str, &str)] = &[
    ("async_insert", "0"),
    ("input_format_parquet_preserve_order", "1"),
    ("max_table_size_to_drop", "0"),
    ("max_partition_size_to_drop", "0"),
    ("max_query_size", "268435456"),
];

/// One database of a ClickHouse server.
#[derive(Clone)]
#[must_use]
pub struct Server {
    agent: Agent,
    route: Route,
    /// The scheme, host and port.
    address: String,
    database: Option<String>,
    credentials: Option<(String, String)>,
    retry_limit: Duration,
    on_retry: Arc<dyn Fn(&Error) + Send + Sync>,
}

impl Server {
    /// Takes `http://HOST:PORT` or `https://HOST:PORT`, and then perhaps `/DATABASE` or
    /// `?database=DATABASE`. It does not connect, but reads `https_proxy` and its like as curl does.
    pub fn new(url: &str) -> Result<Self, Error> {
        let unusable =
            || Error::Address("must be like http://HOST:8123 or https://HOST:8443/DATABASE");
        if url.contains('@') || url.contains("password=") || url.contains("user=") {
            return Err(Error::Address("may not hold a user name or password"));
        }
        let uri = web_address(url.trim()).ok_or_else(unusable)?;
        let (scheme, authority) = uri.scheme_str().zip(uri.authority()).ok_or_else(unusable)?;
        let database = match (uri.path().trim_matches('/'), uri.query()) {
            (path, None) => path,
            ("", Some(query)) => query.strip_prefix("database=").ok_or_else(unusable)?,
            _ => return Err(unusable()),
        };
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
        if !database.bytes().all(is_plain) {
            return Err(unusable());
        }
        let route = Route::to(&uri).map_err(|unusable| Error::Proxy(unusable.0))?;
        Ok(Self {
            agent: agent(RootCerts::WebPki, &route),
            route,
            address: format!("{scheme}://{authority}"),
            database: (!database.is_empty()).then(|| database.into()),
            credentials: None,
            retry_limit: Duration::from_secs(120),
            on_retry: Arc::new(|_| ()),
        })
    }

    /// Signs in as this user.
    pub fn credentials(self, user: &str, password: &str) -> Self {
        Self { credentials: Some((user.into(), password.into())), ..self }
    }

    /// Trusts these certificates, in PEM form, in place of Mozilla's roots.
    pub fn certificates(self, pem: &[u8]) -> Result<Self, Error> {
        let certificate = |item| match item {
            PemItem::Certificate(certificate) => Some(certificate),
            _ => None,
        };
        let roots: Vec<_> = parse_pem(pem).map_while(Result::ok).filter_map(certificate).collect();
        if roots.is_empty() {
            return Err(Error::Certificates);
        }
        Ok(Self { agent: agent(RootCerts::new_with_certs(&roots), &self.route), ..self })
    }

    /// How long a run waits for a server that is down or overloaded: by default, two minutes.
    /// A request that is accepted and never answered fails after ten.
    pub fn retry_limit(self, retry_limit: Duration) -> Self {
        Self { retry_limit, ..self }
    }

    /// Calls `tell` with the first failure of each request that is tried again.
    pub fn on_retry(self, tell: impl Fn(&Error) + Send + Sync + 'static) -> Self {
        Self { on_retry: Arc::new(tell), ..self }
    }

    /// Fails soon, and with no second try, if the server is not there or refuses the user. Says
    /// whether the database exists.
    pub(crate) fn ping(&self) -> Result<bool, Error> {
        match self.request(&[], b"SELECT 1", Some(CONNECT_MAX)) {
            Ok(answer) if answer == b"1\n" => Ok(true),
            Ok(_) => Err(self.unreachable("what answers there is not ClickHouse")),
            Err(error) if error.has_code(UNKNOWN_DATABASE) => Ok(false),
            Err(error) => Err(error),
        }
    }

    pub(crate) fn create_database(&self) -> Result<(), Error> {
        let name = sql::name(self.database.as_deref().unwrap_or("default"));
        Self { database: None, ..self.clone() }
            .run(&format!("CREATE DATABASE IF NOT EXISTS {name}"))
    }

    pub(crate) fn run(&self, statement: &str) -> Result<(), Error> {
        self.request(WRITE_SETTINGS, statement.as_bytes(), None).map(drop)
    }

    pub(crate) fn insert(&self, statement: &str, data: &[u8]) -> Result<(), Error> {
        self.request(&[WRITE_SETTINGS, &[("query", statement)]].concat(), data, None).map(drop)
    }

    pub(crate) fn bytes(&self, query: &str) -> Result<Vec<u8>, Error> {
        self.request(&[], query.as_bytes(), None)
    }

    /// The rows of a query whose values hold no tab or line break.
    pub(crate) fn rows(&self, query: &str) -> Result<Vec<Vec<String>>, Error> {
        let answer = self.bytes(&format!("{query} FORMAT TabSeparatedRaw"))?;
        let cells = |line: &str| line.split('\t').map(String::from).collect();
        Ok(String::from_utf8_lossy(&answer).lines().map(cells).collect())
    }

    /// Every value of a query, row after row.
    pub(crate) fn numbers(&self, query: &str) -> Result<Vec<u64>, Error> {
        let cells = self.rows(query)?.concat();
        let numbers = cells.iter().map(|cell| cell.parse()).collect::<Result<_, _>>();
        numbers.map_err(|_| self.unreachable("an answer was garbled"))
    }

    /// Does `work`, which must be safe to repeat, until it succeeds, fails for good, or has failed
    /// for longer than the retry limit.
    pub(crate) fn retry<T>(&self, work: impl FnMut() -> Result<T, Error>) -> Result<T, Error> {
        let (waited, mut start) = (Cell::new(Duration::ZERO), Instant::now());
        work.retry(BACKOFF)
            .when(|error| error.is_transient() && waited.get() < self.retry_limit)
            .notify(|error, pause| {
                if waited.get().is_zero() {
                    (self.on_retry)(error);
                }
                // A long attempt was mostly at work, unless it ended in silence.
                let spent = start.elapsed();
                let lost = if spent < SILENCE_MAX { spent.min(CONNECT_MAX) } else { spent };
                waited.update(|waited| waited + lost + pause);
                start = Instant::now() + pause;
            })
            .call()
    }

    fn request(
        &self,
        parameters: &[(&str, &str)],
        body: &[u8],
        limit: Option<Duration>,
    ) -> Result<Vec<u8>, Error> {
        let mut request = self.agent.post(format!("{}/", self.address)).query_pairs([WHOLE_ANSWER]);
        request = request.query_pairs(self.database.as_deref().map(|name| ("database", name)));
        request = request.query_pairs(parameters.iter().copied());
        if let Some((user, password)) = &self.credentials {
            let token = BASE64_STANDARD.encode(format!("{user}:{password}"));
            request = request.header("Authorization", format!("Basic {token}"));
        }
        let failed =
            |cause: ureq::Error| self.unreachable(cause.to_string().trim_start_matches("io: "));
        let mut response =
            request.config().timeout_global(limit).build().send(body).map_err(failed)?;
        let answer = response.body_mut().with_config().limit(ANSWER_BYTES_MAX).read_to_vec();
        let code = response.headers().get("X-ClickHouse-Exception-Code");
        let code = code.and_then(|code| code.to_str().ok()?.parse().ok());
        match (response.status(), code) {
            (status, None) if status == 200 => answer.map_err(failed),
            (_, Some(code)) if WRONG_CREDENTIALS.contains(&code) => {
                Err(Error::Credentials(self.address.clone()))
            }
            (status, _) => {
                let told = answer.ok().filter(|_| code.is_some());
                let message = told.map_or(status.to_string(), |it| self.without_credentials(&it));
                Err(Error::Refused { address: self.address.clone(), code, message })
            }
        }
    }

    fn unreachable(&self, cause: &str) -> Error {
        Error::Unreachable { address: self.address.clone(), cause: self.route.explain(cause) }
    }

    /// The start of one of the server's messages, some of which name the user.
    fn without_credentials(&self, message: &[u8]) -> String {
        let mut message = String::from_utf8_lossy(message).lines().next().unwrap_or("").to_owned();
        if let Some((user, password)) = &self.credentials {
            for secret in [password, user] {
                if !["", "default"].contains(&secret.as_str()) {
                    message = message.replace(secret, "***");
                }
            }
        }
        message.truncate(message.floor_char_boundary(MESSAGE_BYTES_MAX));
        message
    }
}

fn agent(roots: RootCerts, route: &Route) -> Agent {
    let config = agent_config(roots)
        .proxy(route.proxy())
        .timeout_connect(Some(CONNECT_MAX))
        .timeout_per_read(Some(SILENCE_MAX))
        .timeout_per_write(Some(SILENCE_MAX));
    config.build().into()
}

impl fmt::Debug for Server {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Server");
        fields.field("address", &self.address).field("database", &self.database);
        fields.finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_database_is_in_the_path_or_the_query() {
        let database = |url| Server::new(url).map(|server| server.database).ok();
        assert_eq!(database("http://127.0.0.1:1/"), Some(None));
        assert_eq!(database("https://127.0.0.1:1/odds"), Some(Some("odds".into())));
        assert_eq!(database("http://127.0.0.1:1?database=odds"), Some(Some("odds".into())));
        for url in [
            "127.0.0.1:1",
            "tcp://127.0.0.1:1",
            "http://127.0.0.1:1/a/b",
            "http://127.0.0.1:81230",
            "",
        ] {
            assert_eq!(database(url), None, "{url}");
        }
    }

    #[test]
    fn no_message_holds_a_credential() {
        for url in ["http://shop:hush@127.0.0.1:1", "http://127.0.0.1:1/?password=hush"] {
            assert!(!Server::new(url).unwrap_err().to_string().contains("hush"));
        }
        let server = Server::new("http://127.0.0.1:1").unwrap().credentials("shop", "hush");
        assert!(!format!("{server:?}").contains("hush"));
        let told = server.without_credentials(b"Code: 497. shop: Not enough, hush\nmore");
        assert_eq!(told, "Code: 497. ***: Not enough, ***");
    }
}
