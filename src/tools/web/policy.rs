//! Where a page may come from. These are pure rules; `fetch` applies them to every request.

use std::net::IpAddr;

use url::Url;

#[derive(Debug, PartialEq, Eq)]
pub enum Allowed {
    /// Only if its name resolves to public addresses.
    IfPublic,
    /// It is listed as `host:port`, which is how the operator allows a private address.
    EvenIfPrivate,
}

/// Whether `url` may be fetched. The error is for the model to read.
pub fn check(url: &Url, allow: &[String]) -> Result<Allowed, String> {
    let (Some(host), Some(port), "http" | "https") =
        (url.host_str(), url.port_or_known_default(), url.scheme())
    else {
        return Err("only http and https addresses can be opened".to_owned());
    };
    if !url.username().is_empty() || url.password().is_some() {
        return Err("an address with a user name is refused".to_owned());
    }
    let host = host.trim_end_matches('.');
    let with_port = allow.contains(&format!("{host}:{port}"));
    let under = |domain: &String| {
        host == domain
            || (url.domain().is_some() && host.strip_suffix(domain).is_some_and(|rest| rest.ends_with('.')))
    };
    if with_port {
        Ok(Allowed::EvenIfPrivate)
    } else if url.port().is_none() && allow.iter().any(under) {
        Ok(Allowed::IfPublic)
    } else {
        Err(format!(
            "{} is not among the allowed sites: {}",
            url.authority(),
            allow.iter().take(20).cloned().collect::<Vec<_>>().join(", ")
        ))
    }
}

pub fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => !matches!(
            address.octets(),
            [0 | 10 | 127 | 224.., ..]
                | [100, 64..=127, ..]
                | [169, 254, ..]
                | [172, 16..=31, ..]
                | [192, 168, ..]
                | [192, 0, 0 | 2, _]
                | [198, 18 | 19, ..]
        ),
        // Only global unicast, less the ranges that wrap an IPv4 address and the one for documentation.
        IpAddr::V6(address) => {
            matches!(address.segments(), [0x2000..=0x3FFF, ..])
                && !matches!(address.segments(), [0x2002, ..] | [0x2001, 0 | 0xDB8, ..])
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_listed_sites_and_their_subdomains_pass() {
        let allow = ["wiki.example".to_owned(), "127.0.0.1:8080".to_owned()];
        let verdict = |url: &str| check(&url.parse().unwrap(), &allow).ok();
        assert_eq!(
            ["https://EN.Wiki.example./a", "http://wiki.example", "http://0x7f.1:8080/"].map(verdict),
            [Some(Allowed::IfPublic), Some(Allowed::IfPublic), Some(Allowed::EvenIfPrivate)]
        );
        let refused = [
            "https://notwiki.example",
            "https://wiki.example.other.example",
            "https://wiki.example@other.example",
            "https://a:b@wiki.example",
            "https://wiki.example:8443",
            "http://127.0.0.1:8081",
            "http://127.0.0.1",
            "file:///etc/hosts",
            "ftp://wiki.example",
            "javascript:alert(1)",
            "data:text/html,hi",
        ];
        assert_eq!(refused.into_iter().find(|url| verdict(url).is_some()), None);
    }

    #[test]
    fn private_loopback_and_link_local_addresses_are_not_public() {
        let private = "0.0.0.0 10.1.2.3 127.9.9.9 100.64.0.1 169.254.1.1 172.31.0.1 192.168.1.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fd00::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1::";
        assert_eq!(private.split(' ').find(|address| is_public(address.parse().unwrap())), None);
        assert!(
            ["203.0.114.1", "172.32.0.1", "2a00::1"]
                .iter()
                .all(|address| is_public(address.parse().unwrap()))
        );
    }
}
