//! Says what a file that does not compile needs and a judge lacks: a crate, or another file.

use crate::compile::SourceFile;
use crate::compile::rust::library::{NAME, ROOT};

/// How rustc starts an error about a path, a crate, a module or a file that it cannot find.
const NOT_FOUND: [&str; 5] =
    ["error[E0432]", "error[E0433]", "error[E0463]", "error[E0583]", "error: couldn't read"];

/// Puts a sentence before rustc's text, if one of its errors is about such a lack.
pub fn explain(said: String, source: &SourceFile) -> String {
    let Some(name) = said.split("\n\n").find_map(|error| missing_name(error, source)) else {
        return said;
    };
    format!(
        "`{name}` is not in this file or in std, and you cannot use crates or other files\n\
         unless it is a typo, write that code here, or put it in {ROOT} and use it as `{NAME}::…`\n\
         {said}"
    )
}

fn missing_name<'a>(error: &'a str, source: &SourceFile) -> Option<&'a str> {
    let headline = error.lines().next()?;
    let name = headline.split('`').nth(1)?.trim_start_matches("crate::");
    let is_missing = NOT_FOUND.iter().any(|start| headline.starts_with(start))
        && !name.contains("::")
        && !name.starts_with(char::is_uppercase);
    // rustc's own words fit a typo, a forgotten `use`, and a mistake in or about the library.
    let has_remedy = error.contains("similar") || error.contains("consider importing");
    let is_about_library =
        !source.library.files.is_empty() && (!error.contains(&source.label) || name == NAME);
    (is_missing && !has_remedy && !is_about_library && name != "std").then_some(name)
}
