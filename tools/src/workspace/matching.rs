//! Which problem the user means.

use std::cmp::Reverse;
use std::fs;
use std::time::{Duration, SystemTime};

use super::identity::Identity;
use super::{Problem, Workspace, id};
use engine::basics::error::{Result, bail};
use engine::basics::text;

/// How far ahead of this machine's clock a drive's may be.
const CLOCK_SKEW: Duration = Duration::from_secs(60);

impl Workspace {
    /// The problem whose id is `typed`, or has it as a word, or contains it. Its address and
    /// its solution's path work too.
    pub fn problem(&self, typed: &str) -> Result<Problem> {
        let problems = self.problems()?;
        let file = typed.strip_suffix(".rs").and_then(|path| path.rsplit(['/', '\\']).next());
        let identity = id::from_url(typed).map(|_| Identity { url: typed, ..Identity::default() });
        let addressed = identity.map(|identity| identity.problem_in(self)).transpose()?;
        if let Some(id) = addressed.as_ref().map(|problem| problem.id.as_str()).or(file)
            && problems.iter().any(|problem| problem.id == id)
        {
            return Ok(Problem::new(self, id.into()));
        }
        let (part, bare_part) = (typed.to_lowercase(), bare(typed));
        let rules: [&dyn Fn(&str) -> bool; 7] = [
            &|id| id == typed,
            &|id| id.to_lowercase() == part,
            &|id| id.to_lowercase().split('_').any(|word| word == part),
            &|id| id.to_lowercase().contains(&part),
            &|id| bare(id) == bare_part,
            &|id| bare(id).ends_with(&bare_part),
            &|id| bare(id).contains(&bare_part),
        ];
        for rule in rules.iter().take(if bare_part.is_empty() { 4 } else { rules.len() }) {
            let mut fitting: Vec<_> = problems.iter().filter(|problem| rule(&problem.id)).collect();
            if let [only] = fitting[..] {
                return Ok(Problem::new(self, only.id.clone()));
            }
            if !fitting.is_empty() {
                fitting.sort_by_cached_key(|problem| Reverse(saved_at(problem)));
                let ids: Vec<&str> = fitting.iter().map(|problem| problem.id.as_str()).collect();
                let some = text::clip(&ids.join(", "), 200);
                bail!("`{typed}` fits several problems ({some}); type more of the id")
            }
        }
        let guess = text::did_you_mean(&part, problems.iter().map(|problem| problem.id.as_str()));
        bail!("no problem matches `{typed}` (`new` makes one){guess}")
    }

    /// As `problem`, but `100` is a problem that has not been made, and no part of `boj_1000`.
    pub fn problem_to_write_in(&self, typed: &str) -> Result<Problem> {
        let problem = self.problem(typed)?;
        if is_part_of_a_number(typed, &problem.id) {
            let id = problem.id;
            bail!("there is no problem `{typed}` (`new` makes one); did you mean `{id}`?");
        }
        Ok(problem)
    }

    /// The problem whose solution was saved last.
    pub fn latest_problem(&self) -> Result<Problem> {
        let saved =
            self.problems()?.into_iter().filter_map(|problem| Some((saved_at(&problem)?, problem)));
        let Some((_, problem)) = saved.max_by_key(|&(time, _)| time) else {
            bail!("there are no solutions here; start one with `new`, as in `new boj_1000`")
        };
        Ok(Problem::new(self, problem.id))
    }
}

impl Problem {
    pub fn id_or_title_holds(&self, part: &str) -> bool {
        let holds = |name: &str| bare(name).contains(&bare(part));
        holds(&self.id) || self.title().is_some_and(|title| holds(&title))
    }
}

/// As `1047` is of `boj_11047`.
fn is_part_of_a_number(typed: &str, id: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let (typed, id) = match id.to_lowercase().contains(&typed.to_lowercase()) {
        true => (typed.to_lowercase(), id.to_lowercase()),
        false => (bare(typed), bare(id)),
    };
    let cuts_a_number = |(start, _)| {
        typed.starts_with(is_digit) && id[..start].ends_with(is_digit)
            || typed.ends_with(is_digit) && id[start + typed.len()..].starts_with(is_digit)
    };
    id.contains(&typed) && id.match_indices(&typed).all(cuts_a_number)
}

fn bare(name: &str) -> String {
    name.to_lowercase().replace(['_', ' '], "")
}

/// Sorts by the time of saving. A time in the future is false, so it comes before every real one.
fn saved_at(problem: &Problem) -> Option<(bool, SystemTime)> {
    let time = fs::metadata(problem.solution_path()).and_then(|file| file.modified()).ok()?;
    Some((time <= SystemTime::now() + CLOCK_SKEW, time))
}
