//! Makes and checks the text for a site that takes Rust.

use super::checks::{Checks, Submission};
use crate::compile::BuildError;
use crate::judging::suite::Plan;
use crate::submission::{self, Check};
use crate::workspace::Solution;
use engine::basics::error::Result;
use engine::basics::text;

impl Checks<'_> {
    /// `None` if no text can be made.
    pub(super) fn as_rust(
        &mut self,
        mut solution: Solution,
        plan: &mut Plan,
    ) -> Result<Option<Submission>> {
        let language = format!("Rust {}", solution.settings.edition.0);
        let mut text = solution.source.text.clone();
        if !solution.source.library.files.is_empty() {
            let joined = match submission::join(self.builder, &solution.source) {
                Ok(joined) => joined,
                Err(BuildError::Trouble(error)) => return Err(error),
                Err(BuildError::Refused(said)) => {
                    self.show(Check::Failed(format!(
                        "it does not build as one text with your library, in {language}\n{}",
                        said.opening()
                    )));
                    return Ok(None);
                }
            };
            if let Ok(ready) = &mut plan.ready {
                let files = text::count(joined.in_files.library.files.len(), "file");
                self.console.say(&format!("\nas one text, with {files} of your library:"));
                ready.built.program = joined.program;
                self.judge_cases(plan);
            }
            (text, solution.source) = (joined.text, joined.in_files);
        }
        self.show(submission::check_version(self.builder, &solution)?);
        for warning in submission::check_portability(&solution, self.problem.site) {
            self.show(warning);
        }
        Ok(Some(Submission { text, language, extension: "rs" }))
    }
}
