//! Makes and checks the text for a site that takes Rust.

use super::checks::{Checks, Submission};
use crate::judging::suite::Plan;
use crate::submission;
use crate::workspace::Solution;
use engine::basics::error::Result;

impl Checks<'_> {
    /// `None` if no text can be made.
    pub(super) fn as_rust(
        &mut self,
        solution: Solution,
        _plan: &mut Plan,
    ) -> Result<Option<Submission>> {
        if let Some(check) = submission::check_joined(self.builder, &solution.source)? {
            self.show(check);
        }
        self.show(submission::check_version(self.builder, &solution)?);
        submission::check_portability(&solution, self.problem.site)
            .into_iter()
            .for_each(|warning| self.show(warning));
        let language = format!("Rust {}", solution.settings.edition.0);
        Ok(Some(Submission { text: solution.source.text, language, extension: "rs" }))
    }
}
