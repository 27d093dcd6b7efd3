//! Sets a problem up from its page, for `add` and for `new`.

use crate::compile::rust::Signature;
use crate::page::paste::{Expected, Paste, Stated};
use crate::page::statement::{self, Reading};
use crate::report::{self, Console};
use crate::store::Stored;
use crate::workspace::header::Facts;
use crate::workspace::spec_file;
use crate::workspace::untouched::Untouched;
use crate::workspace::{Helper, Problem, settings, templates};
use engine::basics::error::Result;
use engine::basics::input_style::InputStyle;
use engine::basics::text;

/// Reads a page with `parse`. A table's columns are not always in the order of the site's
/// parameters, so accepted code decides where there is any.
pub fn read_page(
    problem: &Problem,
    parse: impl FnOnce(&Expected) -> Result<Paste>,
) -> Result<Paste> {
    if problem.site.style == InputStyle::Stdin {
        return parse(&Expected::Text);
    }
    let accepted = problem.accepted_parameters();
    let has_placeholders = problem.untouched().is_some_and(|solution| solution.has_placeholders());
    let own = if has_placeholders || !accepted.is_empty() { None } else { problem.signature() };
    let mut paste = parse(&Expected::Arguments(own))?;
    if let Some(order) = accepted.iter().find_map(|names| paste.columns_named(names)) {
        paste.reorder(&order);
    }
    Ok(paste)
}

pub fn read_spec(problem: &Problem, paste: &Paste) -> Option<Reading> {
    let inputs: Vec<&str> = paste.samples.iter().map(|sample| sample.input.as_str()).collect();
    statement::spec(&paste.statement, &inputs, problem.site.style, &paste.stated.parameters)
}

/// A spec that is there already is kept.
pub fn write_spec(problem: &Problem, spec: &Reading) -> Result<()> {
    let text = spec_file::text_from_statement(&spec.tree);
    if templates::create_spec(problem, &text)? {
        Console::Stdout.say(&format!("made {}:\n", text::path(&problem.spec_path())));
        report::stored::spec(&text);
        Console::Stdout.say("");
    }
    Ok(())
}

/// For a solution that is still its template, so that judging it would tell nothing.
pub fn set_up(
    problem: &Problem,
    untouched: &Untouched,
    paste: Option<&Paste>,
    spec: Option<&Reading>,
    stored: &[Stored],
) -> Result<()> {
    report::stored::in_one_line(&problem.case_folder(), stored);
    if let Some(Paste { stated, samples, .. }) = paste {
        let Stated { time, memory, tolerance, .. } = *stated;
        let facts = Facts { title: stated.title.clone(), url: None, time, memory, tolerance };
        let examples: Vec<_> = samples
            .iter()
            .filter_map(|sample| Some((&*sample.input, sample.output.as_deref()?)))
            .collect();
        let signature = match problem.site.style {
            InputStyle::Function => Signature::infer(&stated.parameters, &examples),
            InputStyle::Stdin => None,
        };
        let inputs: Vec<String> = samples.iter().map(|sample| sample.input.clone()).collect();
        let changes = untouched.fill_in(&facts, signature.as_ref(), spec, &inputs)?;
        if !changes.is_empty() {
            Console::Stdout.say(&format!("filled in {}", changes.join(", ")));
        }
    }
    Ok(())
}

pub fn note_other_settings(problem: &Problem, stated: &Stated) {
    let in_use = problem.settings_or_defaults();
    let limits = (stated.time.unwrap_or(in_use.time), stated.memory.unwrap_or(in_use.memory));
    let mut words = Vec::new();
    if limits != (in_use.time, in_use.memory) {
        words.push(settings::spell_limits(limits.0, limits.1));
    }
    if let (Some(tolerance), None) = (stated.tolerance, in_use.comparison.tolerance) {
        words.push(format!("tolerance={tolerance:e}"));
    }
    if !words.is_empty() {
        Console::Stdout.say(&format!(
            "note: the page's limits are not those in use; put `{}` on the `// judge:` line of {}",
            words.join(" "),
            text::path(&problem.solution_path()),
        ));
    }
}

pub fn note_lack_of_checker(problem: &Problem, stated: &Stated) {
    if stated.has_several_answers && !problem.has(Helper::Checker) {
        Console::Stdout.say(&format!(
            "note: the page allows several answers, so a right one may get WA here; \
             to judge them, you need a checker: {}",
            problem.how_to_start(Helper::Checker),
        ));
    }
}
