//! Ids and case names that are safe to create, and the id that a problem's address stands for.

use super::cases::MAX_DEPTH;
use engine::basics::error::{Result, bail};

const MAX_LENGTH: usize = 100;
/// Leaves room for a suffix.
const MAX_SLUG: usize = 80;
/// Cargo's own folders, and the runner's binary.
const RESERVED_BY_CARGO: [&str; 5] = ["build", "deps", "examples", "incremental", "judge"];

pub fn check(id: &str) -> Result<()> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '가'..='힣');
    if !id.starts_with(char::is_alphanumeric) || !id.chars().all(allowed) || id.len() > MAX_LENGTH {
        bail!(
            "`{id}` cannot be an id; use up to {MAX_LENGTH} letters, digits, `_` and `-`, as in boj_1000"
        );
    }
    if RESERVED_BY_CARGO.contains(&id.to_lowercase().as_str()) || is_device(id) {
        bail!("`{id}` is a name that Cargo or Windows reserves; add a site, as in boj_{id}");
    }
    Ok(())
}

/// A case's name must stay inside its folder and be a legal path on every platform.
pub fn check_case_name(name: &str) -> Result<()> {
    let is_legal = |part: &str| {
        (1..=MAX_LENGTH).contains(&part.len())
            && !part.starts_with('.')
            && !part.ends_with(['.', ' '])
            && !part.contains(|c: char| c.is_control() || r#"<>:"\|?*"#.contains(c))
            && !is_device(part)
    };
    if !name.split('/').all(is_legal) || name.matches('/').count() > MAX_DEPTH {
        bail!("`{name}` cannot name a case; use a short, plain name, as in `edge-1` or `big/01`");
    }
    Ok(())
}

fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_lowercase();
    let numbered =
        |port| stem.strip_prefix(port).is_some_and(|n| matches!(n.as_bytes(), [b'1'..=b'9']));
    ["con", "prn", "aux", "nul"].contains(&stem.as_str()) || numbered("com") || numbered("lpt")
}

/// What the address of a problem's page on a known site says.
pub struct Address {
    pub id: String,
    /// The same for every address of this problem, and for no other problem's.
    pub key: String,
}

impl Address {
    /// The key starts with the site's prefix. Where it is a legal id, it is the id.
    fn new(key: String) -> Self {
        Self { id: slug(&key), key }
    }
}

pub fn from_url(url: &str) -> Option<Address> {
    let (host, path) = split_url(url);
    let domain = host.rmatch_indices('.').nth(1).map_or(&*host, |(dot, _)| &host[dot + 1..]);
    let key = match (domain, &path[..]) {
        ("acmicpc.net", ["problem", number] | ["submit", number, ..])
        | ("boj.kr" | "icpc.me" | "noj.am", [number])
            if is_number(number) =>
        {
            format!("boj_{number}")
        }
        ("acmicpc.net", ["contest", "problem", contest, index]) => format!("boj_{contest}_{index}"),
        ("co.kr", [.., "lessons", number])
            if format!(".{host}").ends_with(".programmers.co.kr") =>
        {
            format!("programmers_{number}")
        }
        // A task keeps its name in every contest that uses it.
        ("atcoder.jp", ["contests", _, "tasks", task]) => format!("atcoder_{task}"),
        ("codeforces.com" | "codeforces.net" | "codeforces.ml" | "codeforc.es", path) => {
            return on_codeforces(path);
        }
        ("kattis.com", path) => return on_kattis(&host, path),
        ("cses.fi", [.., "task", number]) if is_number(number) => format!("cses_{number}"),
        ("cses.fi", [.., contest, "task", letter]) => {
            format!("cses_{contest}/{}", letter.to_lowercase())
        }
        _ => return None,
    };
    Some(Address::new(key))
}

/// Rounds, gyms and the contests of groups are numbered in one series.
fn on_codeforces(path: &[&str]) -> Option<Address> {
    let (contest, index) = match path {
        ["problemsets", "acmsguru", "problem", _, number] => {
            return Some(Address::new(format!("codeforces_acmsguru_{number}")));
        }
        ["problemset", "problem" | "gymProblem", contest, index]
        | [.., "contest" | "gym", contest, "problem", index] => (contest, index.to_lowercase()),
        _ => return None,
    };
    let address = Address::new(format!("codeforces_{contest}{index}"));
    // Problem 11 of contest 1 is not problem 1 of contest 11.
    Some(match index.starts_with(char::is_alphabetic) {
        true => address,
        false => Address { key: format!("codeforces_{contest}/{index}"), ..address },
    })
}

fn on_kattis(host: &str, path: &[&str]) -> Option<Address> {
    let (above, name) = match path {
        [above @ .., "problems", name] => (above, name),
        [above @ .., "problems", name, language] if language.len() == 2 => (above, name),
        _ => return None,
    };
    let is_letter = name.len() == 1 || name.starts_with(char::is_uppercase);
    let address = Address::new(match above {
        [.., contest] if is_letter => format!("kattis_{contest}/{name}"),
        _ => format!("kattis_{name}"),
    });
    // A school or a contest with a host of its own may use a name for a problem of its own.
    Some(match host {
        "open.kattis.com" | "www.kattis.com" | "kattis.com" => address,
        _ => Address { key: format!("{} on {host}", address.key), ..address },
    })
}

/// An id for a problem on any other site: the site's name, then the problem's.
pub fn from_title(site: Option<&str>, url: &str, title: &str) -> String {
    let (host, path) = split_url(url);
    let generic = ["www", "com", "org", "net", "co", "ac", "edu", ""];
    let site = site.or(host.rsplit('.').skip(1).find(|label| !generic.contains(label)));
    let name = if slug(title).is_empty() { &path.join("_") } else { title };
    slug(&format!("{}_{name}", site.unwrap_or("other")))
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn split_url(url: &str) -> (String, Vec<&str>) {
    let address = url.split_once("://").map_or(url, |(_, rest)| rest);
    let mut parts = address.split(['?', '#']).next().unwrap_or(address).split('/');
    let host = parts.next().unwrap_or_default().to_lowercase();
    (host, parts.filter(|part| !part.is_empty()).collect())
}

fn slug(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '가'..='힣'));
    let mut slug = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    while slug.len() > MAX_SLUG {
        slug.pop();
    }
    slug.to_lowercase()
}
