//! Ids and case names that are safe to create, and the id that a problem's address stands for.

use crate::error::{Result, bail};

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
    if !name.split('/').all(is_legal) {
        bail!(
            "`{name}` cannot name a case; use a plain file name, such as `edge-1` or `secret/01`"
        );
    }
    Ok(())
}

fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_lowercase();
    let numbered =
        |port| stem.strip_prefix(port).is_some_and(|n| matches!(n.as_bytes(), [b'1'..=b'9']));
    ["con", "prn", "aux", "nul"].contains(&stem.as_str()) || numbered("com") || numbered("lpt")
}

/// The id for a problem's page on a known site.
pub fn from_url(url: &str) -> Option<String> {
    let (host, path) = split_url(url);
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let domain = host.rmatch_indices('.').nth(1).map_or(&*host, |(dot, _)| &host[dot + 1..]);
    let id = match (domain, &path[..]) {
        ("acmicpc.net", ["problem", number]) | ("boj.kr", [number]) if is_number(number) => {
            format!("boj_{number}")
        }
        ("acmicpc.net", ["contest", "problem", contest, index]) => format!("boj_{contest}_{index}"),
        ("co.kr", [.., "lessons", number])
            if format!(".{host}").ends_with(".programmers.co.kr") =>
        {
            format!("programmers_{number}")
        }
        ("atcoder.jp", ["contests", _, "tasks", task]) => format!("atcoder_{task}"),
        (
            "codeforces.com",
            ["problemset", "problem", contest, index]
            | [.., "contest" | "gym", contest, "problem", index],
        ) => format!("codeforces_{contest}{index}"),
        ("kattis.com", [.., "problems", name]) => format!("kattis_{name}"),
        ("cses.fi", [.., "task", number]) => format!("cses_{number}"),
        _ => return None,
    };
    Some(slug(&id))
}

/// An id for a problem on any other site: the site's name, then the problem's.
pub fn from_title(url: &str, title: &str) -> String {
    let (host, path) = split_url(url);
    let generic = ["www", "com", "org", "net", "co", "ac", "edu", ""];
    let site = host.rsplit('.').skip(1).find(|label| !generic.contains(label));
    let title = Some(slug(title)).filter(|title| !title.is_empty());
    slug(&format!("{}_{}", site.unwrap_or("other"), title.unwrap_or_else(|| path.join("_"))))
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
