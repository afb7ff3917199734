//! `--clickhouse`, and the credentials in the environment.

use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use worldfan_clickhouse::Server;

use crate::error::Error;
use crate::numbers::whole;
use crate::terminal::tell;

#[derive(Debug, Default, clap::Args)]
pub(crate) struct ServerOptions {
    // Not parsed by clap, whose errors would repeat a password in it.
    /// A server for the worlds, as http://HOST:8123[/DATABASE]; reads CLICKHOUSE_USER,
    /// CLICKHOUSE_PASSWORD and CLICKHOUSE_CA_CERT
    #[arg(long, value_name = "URL")]
    #[allow(rustdoc::bare_urls, rustdoc::broken_intra_doc_links, reason = "it is --help's text")]
    pub(crate) clickhouse: Option<String>,

    /// How long to wait for a server that goes down during the run [default: 120]
    #[arg(long, value_name = "SECONDS", requires = "clickhouse", value_parser = whole(0..=86_400))]
    clickhouse_wait: Option<u64>,
}

impl ServerOptions {
    /// `None` without `--clickhouse`. It does not connect.
    pub(crate) fn open(&self) -> Result<Option<Server>, Error> {
        let Some(url) = &self.clickhouse else { return Ok(None) };
        let mut server =
            Server::new(url)?.on_retry(|cause| tell("warning", format!("{cause}; trying again")));
        let (user, password) = (variable("CLICKHOUSE_USER")?, variable("CLICKHOUSE_PASSWORD")?);
        if user.is_some() || password.is_some() {
            let user = user.as_deref().unwrap_or("default");
            server = server.credentials(user, &password.unwrap_or_default());
        }
        if let Some(path) = variable("CLICKHOUSE_CA_CERT")?.as_deref().map(Path::new) {
            server = server.certificates(&fs::read(path).map_err(Error::file("read", path))?)?;
        }
        if let Some(seconds) = self.clickhouse_wait {
            server = server.patience(Duration::from_secs(seconds));
        }
        Ok(Some(server))
    }
}

/// An empty one is not set. Passing over an unreadable one would sign in as another user.
fn variable(name: &str) -> Result<Option<String>, Error> {
    let text = env::var_os(name).filter(|it| !it.is_empty()).map(|it| it.into_string());
    text.transpose().map_err(|_| Error::Refused(format!("{name} is not UTF-8 text")))
}
