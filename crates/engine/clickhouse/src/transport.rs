//! How an HTTP request leaves the machine: its TLS, and the proxy that the environment names. A
//! program that makes other requests can use this to reach every server by the same rules.
//!
//! `ureq` alone would take one proxy for every scheme, and pass over one that it cannot use.
//!
//! ```
//! use worldfan_clickhouse::transport::{Route, agent_config, web_address};
//!
//! let route = Route::to(&web_address("http://localhost:8123").ok_or("a bad address")?)?;
//! let agent = agent_config(ureq::tls::RootCerts::WebPki).proxy(route.proxy()).build().new_agent();
//! assert!(agent.config().proxy().is_none());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::env;
use std::net::IpAddr;
use std::sync::Arc;

use ureq::config::ConfigBuilder;
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::AgentScope;
use ureq::{Agent, Proxy, ProxyProtocol};

/// A proxy setting that cannot be used. It names the variable and not its value, which may hold a
/// password.
#[derive(Debug, thiserror::Error)]
#[error(
    "the proxy in {0} cannot be used: it must be like http://HOST:PORT or https://HOST:PORT, and \
     SOCKS is not supported"
)]
pub struct UnusableProxy(pub(crate) &'static str);

/// The way to one address: direct, or through a proxy.
#[derive(Clone)]
pub struct Route(Option<(&'static str, Proxy)>);

impl Route {
    /// Reads the environment as curl does, except that loopback is always direct.
    pub fn to(uri: &Uri) -> Result<Self, UnusableProxy> {
        Self::choose(uri, |name| Some(env::var_os(name)?.to_string_lossy().into()))
    }

    fn choose(uri: &Uri, read: impl Fn(&str) -> Option<String>) -> Result<Self, UnusableProxy> {
        let first_set = |names: &[&'static str]| {
            names.iter().find_map(|&name| Some((name, read(name).filter(|it| !it.is_empty())?)))
        };
        let host = plain(uri.host().unwrap_or_default());
        let exceptions = first_set(&["no_proxy", "NO_PROXY"]).unwrap_or_default().1;
        // Under CGI, any caller can set `HTTP_PROXY` with a header.
        let setting = match uri.scheme_str() {
            Some("https") => first_set(&["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"]),
            _ => first_set(&["http_proxy", "all_proxy", "ALL_PROXY"]),
        };
        let is_direct = is_loopback(&host) || is_excepted(&host, &exceptions);
        let Some((name, text)) = setting.filter(|_| !is_direct) else { return Ok(Self(None)) };
        let is_usable = |proxy: &Proxy| {
            matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https)
                && has_host_and_valid_port(proxy.uri())
        };
        let proxy = Proxy::new(text.trim()).ok().filter(is_usable).ok_or(UnusableProxy(name))?;
        Ok(Self(Some((name, proxy))))
    }

    /// The proxy, or `None` for a direct connection.
    pub fn proxy(&self) -> Option<Proxy> {
        self.0.as_ref().map(|(_, proxy)| proxy.clone())
    }

    /// The cause of a failure, with the proxy that may be to blame.
    pub fn explain(&self, cause: &str) -> String {
        let through = |(name, _): &(_, _)| format!("{cause} (through the proxy in {name})");
        self.0.as_ref().map_or(cause.into(), through)
    }
}

/// The settings of an agent that trusts these roots and takes any status as an answer. It has no
/// proxy and follows no redirect, because each address has its own [`Route`] and credentials.
pub fn agent_config(roots: RootCerts) -> ConfigBuilder<AgentScope> {
    #[allow(deprecated, reason = "the other provider is a large C library, slow to build")]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography);
    let config = Agent::config_builder().tls_config(tls.root_certs(roots).build());
    config.proxy(None).max_redirects(0).http_status_as_error(false)
}

/// Reads an `http` or `https` address that has a host, and a valid port if any.
pub fn web_address(text: &str) -> Option<Uri> {
    let is_web = |uri: &Uri| matches!(uri.scheme_str(), Some("http" | "https"));
    text.parse().ok().filter(is_web).filter(has_host_and_valid_port)
}

/// `ureq` takes a port that is no number for the scheme's own, where something else may listen.
fn has_host_and_valid_port(uri: &Uri) -> bool {
    let (Some(authority), Some(host)) = (uri.authority(), uri.host()) else { return false };
    !host.is_empty() && (uri.port().is_some() || authority.as_str().ends_with(host))
}

/// A host without its case, its outer dots or the brackets of IPv6.
fn plain(host: &str) -> String {
    host.trim_matches(['.', '[', ']']).to_ascii_lowercase()
}

fn is_loopback(host: &str) -> bool {
    match host.parse::<IpAddr>().map(|it| it.to_canonical()) {
        Ok(address) => address.is_loopback() || address.is_unspecified(),
        // Resolvers take short forms too, such as `127.1`.
        Err(_) if host.split('.').all(|it| it.parse::<u32>().is_ok()) => host.starts_with("127."),
        Err(_) => is_in_domain(host, "localhost"),
    }
}

/// Whether `NO_PROXY` has the host, one of its domains or its network.
fn is_excepted(host: &str, list: &str) -> bool {
    let is_match = |entry: String| match host.parse() {
        Ok(address) => is_in_network(address, &entry) == Some(true),
        Err(_) => !entry.is_empty() && is_in_domain(host, &entry),
    };
    list.trim() == "*" || list.split([',', ' ', '\t']).map(plain).any(is_match)
}

fn is_in_domain(host: &str, domain: &str) -> bool {
    host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

/// `network` is an address, or a range such as `10.0.0.0/8`.
fn is_in_network(address: IpAddr, network: &str) -> Option<bool> {
    let (start, prefix) = network.split_once('/').unzip();
    let (shared, width) = match (address, start.unwrap_or(network).parse().ok()?) {
        (IpAddr::V4(a), IpAddr::V4(b)) => ((a.to_bits() ^ b.to_bits()).leading_zeros(), 32),
        (IpAddr::V6(a), IpAddr::V6(b)) => ((a.to_bits() ^ b.to_bits()).leading_zeros(), 128),
        _ => return None,
    };
    Some(shared >= prefix.map_or(Some(width), |bits| bits.parse().ok())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The proxy's host, `direct`, or the error. `settings` are `NAME=value;NAME=value`.
    fn route(url: &str, settings: &str) -> String {
        let pairs = || settings.split(';').filter_map(|it| it.split_once('='));
        let read = |name: &str| pairs().find(|it| it.0 == name).map(|it| it.1.into());
        match Route::choose(&url.parse().unwrap(), read) {
            Ok(route) => route.proxy().map_or("direct".into(), |it| it.host().into()),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn the_proxy_follows_the_scheme() {
        for (settings, plain, secure) in [
            ("HTTPS_PROXY=a:1", "direct", "a"),
            ("http_proxy=http://a:1", "a", "direct"),
            ("HTTP_PROXY=a:1", "direct", "direct"),
            ("ALL_PROXY=a:1;HTTPS_PROXY=b:1", "a", "b"),
            ("ALL_PROXY=a:1;all_proxy=b:1;HTTPS_PROXY=c:1;https_proxy=https://d", "b", "d"),
            ("https_proxy=;HTTPS_PROXY=http://me:hush@a:1/", "direct", "a"),
        ] {
            let found = ["http://x.invalid", "HTTPS://x.invalid"].map(|url| route(url, settings));
            assert_eq!(found, [plain, secure], "{settings}");
        }
    }

    #[test]
    fn loopback_and_what_no_proxy_lists_are_direct() {
        let is_direct = |host, list| {
            route(&format!("http://{host}:1"), &format!("ALL_PROXY=a;NO_PROXY={list}")) == "direct"
        };
        for host in ["127.9.0.1", "127.1", "[::1]", "[::ffff:127.0.0.1]", "LocalHost.", "0.0.0.0"] {
            assert!(is_direct(host, ""), "{host}");
        }
        for (host, list, expected) in [
            ("127.0.0.1.invalid", "", false),
            ("db.x.invalid", "*", true),
            ("db.x.invalid", "other, X.invalid", true),
            ("x.invalid.", ".x.invalid", true),
            ("dbx.invalid", "x.invalid,,", false),
            ("db.x.invalid", "*.x.invalid,db.,db.x.invalid:1,*", false),
            ("192.0.2.77", "192.0.2.64/26", true),
            ("192.0.2.77", "192.0.2.0/26,2.77,192.0.2.77/33,::/0", false),
            ("192.0.2.77", "192.0.2.77", true),
            ("[2001:db8::1]", "2001:DB8::/32", true),
            ("[2001:db8::1]", "2001:db8::2", false),
        ] {
            assert_eq!(is_direct(host, list), expected, "{host} {list}");
        }
        assert_eq!(route("http://x.invalid", "ALL_PROXY=a;NO_PROXY=*;no_proxy=other"), "a");
    }

    #[test]
    fn an_unusable_proxy_is_an_error_where_it_would_be_used() {
        for proxy in ["socks5://me:hush@a:1", "ftp://a", "http://a:99999", "a b", "http://:1"] {
            let settings = format!("https_proxy={proxy};ALL_PROXY=good:1");
            let told = route("https://x.invalid", &settings);
            assert!(
                told.contains("https_proxy cannot be used") && !told.contains("hush"),
                "{told}"
            );
            assert_eq!(route("https://localhost", &settings), "direct");
        }
    }
}
