//! Links statically where that works, since such a program starts in about two thirds of the time.
//! Only the C library is attached in another way; the solution's own code stays the same.

use std::fs;

use super::{BuildError, Builder, LIMITS, Profile, SourceFile};
use engine::basics::error::Result;
use engine::basics::text;
use engine::running::process::Program;

const STATIC: &str = "-Ctarget-feature=+crt-static";
/// Code that replaces parts of the C library, or loads other libraries, needs the usual way.
const NEEDS_DYNAMIC: [&str; 8] =
    ["no_main", "no_std", "no_mangle", "export_name", "link_section", "#[link", "dlopen", "dlsym"];

impl Builder {
    /// Calls `compile` with the flag to link by, and again with none if that flag is at fault.
    pub(super) fn link_best_way(
        &self,
        source: &SourceFile,
        profile: Profile,
        compile: impl Fn(Option<&str>) -> Result<(), BuildError>,
    ) -> Result<(), BuildError> {
        let cannot =
            self.builds.join(format!("no-static-{}", text::digest(&self.rustc.identity())));
        let is_worth_trying = self.rustc.host().ends_with("linux-gnu")
            && matches!(profile, Profile::Judged | Profile::Brute)
            && !NEEDS_DYNAMIC.iter().any(|word| source.mentions(word))
            && !cannot.exists();
        if !is_worth_trying {
            return compile(None);
        }
        match compile(Some(STATIC)) {
            Err(BuildError::Refused(said)) if said.words.contains("error: linking with `") => {}
            Err(BuildError::Trouble(_)) => {}
            built_or_refused => return built_or_refused,
        }
        compile(None)?;
        if !self.can_link(Some(STATIC)) {
            let _ = fs::write(cannot, "");
        }
        Ok(())
    }

    /// Tells a broken linker from a source that cannot be linked.
    pub(super) fn can_link(&self, flag: Option<&str>) -> bool {
        let attempt = || -> Result<bool> {
            let empty = self.scratch.file_with(b"fn main() {}")?;
            let rustc = Program::new(&self.rustc.program).with_arguments(flag).with_argument("-");
            Ok(rustc.run(Some(&empty), LIMITS, &self.scratch)?.exit.is_clean())
        };
        attempt().unwrap_or(false)
    }
}
