//! A page of another problem would give false verdicts.

use crate::page::paste::Stated;
use crate::report::{self, Console};
use crate::workspace::Problem;
use engine::basics::error::{Result, bail};

/// Such a page is refused if the user named no problem.
pub fn check(problem: &Problem, page: &Stated, was_named: bool) -> Result<()> {
    let fits = fits(problem, page);
    if fits == Some(true) {
        return Ok(());
    }
    let named = page.id.clone().or(id_with_letter(&problem.id, page));
    let is_its_own = |other: &Problem| {
        let has_title = || page.title.is_some() && other.title() == page.title;
        other.id != problem.id && named.as_ref().map_or_else(has_title, |id| *id == other.id)
    };
    let own = problem.workspace.problems()?.into_iter().find(is_its_own).map(|other| other.id);
    if fits.is_none() && own.is_none() {
        return Ok(());
    }
    let id = own.or(page.id.clone());
    let title = page.title.as_ref().map(|title| format!("`{title}`"));
    let other = id.clone().or(title).unwrap_or("another problem".into());
    if was_named {
        Console::Stderr
            .warn(&format!("the page is of {other}, but its cases go to {}", problem.id));
        return Ok(());
    }
    bail!(
        "the page is of {other}, but the solution that you saved last is {}; nothing was stored\n\
         give the id of the page's problem{}",
        problem.id,
        id.map(|id| format!(", as in `{}`", report::command(&["add", &id]))).unwrap_or_default(),
    )
}

/// `None` if nothing tells.
fn fits(problem: &Problem, page: &Stated) -> Option<bool> {
    let site = problem.site.prefix;
    if !site.is_empty()
        && let Some(id) = &page.id
    {
        let own = problem.id.to_lowercase();
        let rest = own.strip_prefix(id);
        return Some(rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit())));
    }
    if let (Some(own), Some(title)) = (problem.title(), &page.title) {
        return Some(own.contains(title) || title.contains(&own));
    }
    if !site.is_empty() && page.site.is_some_and(|other| other != site) {
        return Some(false);
    }
    Some(id_with_letter(&problem.id, page)?.eq_ignore_ascii_case(&problem.id))
}

/// The id with the page's letter in place of its own: `codeforces_4b` for `codeforces_4a`.
fn id_with_letter(id: &str, page: &Stated) -> Option<String> {
    let own = id.rsplit_once('_')?.1.trim_start_matches(|c: char| c.is_ascii_digit());
    // AtCoder shows the task `h` as `Ex`.
    let letter = page.letter.as_ref()?.to_lowercase().replace("ex", "h");
    let is_letter = |text: &str| {
        matches!(text.to_lowercase().as_bytes(), [b'a'..=b'z'] | [b'a'..=b'z', b'1'..=b'9'])
    };
    (is_letter(own) && is_letter(&letter))
        .then(|| format!("{}{letter}", &id[..id.len() - own.len()]))
}
