//! `spec`.

use crate::judging::verdict::Status;
use crate::page::draft;
use crate::report::{self, Console, Line, Style};
use crate::workspace::cases::Case;
use crate::workspace::spec_file::{self, LARGEST_CHECKED, SpecFile};
use crate::workspace::{Problem, templates};
use engine::basics::error::{Result, bail};
use engine::basics::input_style::InputStyle;
use engine::basics::text;
use engine::basics::units::Bytes;
use engine::running::scratch::DataFile;
use engine::spec::Recipe;

/// A draft is made from the first few cases, unless they are large.
const DRAFT_CASES: usize = 20;
const DRAFT_CASE_SIZE: Bytes = Bytes::mb(1);
const DRAFT_HEADING: &str =
    "# Check the layout against the statement, and put its limits in place of the question marks.";

/// With a `seed`, it prints one input.
pub fn spec(problem: &Problem, seed: Option<u64>, is_largest: bool) -> Result<Status> {
    match (problem.spec(), seed) {
        (Err(hole), None) if problem.has_unchecked_spec() && problem.has_unfinished_spec() => {
            report::stored::spec(&problem.spec_text()?);
            Console::Stdout.warn(&hole.0);
            Ok(Status::Passed)
        }
        (Err(error), _) => Err(error),
        (Ok(None), None) => write_draft(problem),
        (Ok(None), Some(_)) => {
            let (path, command) =
                (text::path(&problem.spec_path()), report::command(&["spec", &problem.id]));
            bail!("there is no {path} to make an input from; `{command}` drafts one")
        }
        (Ok(Some(file)), None) => check_cases(problem, &file),
        (Ok(Some(file)), Some(seed)) => print_input(&file, seed, is_largest),
    }
}

fn print_input(file: &SpecFile, seed: u64, is_largest: bool) -> Result<Status> {
    let recipe = if is_largest { Recipe::largest(&file.spec, seed) } else { Recipe::small(seed) };
    let made = file.make(recipe)?;
    Console::Stdout.write_verbatim(&made.text);
    if let Some(shortfall) = made.shortfall {
        Console::Stderr.say(&format!("note: this input falls short of the limits: {shortfall}"));
    }
    Ok(Status::Passed)
}

fn write_draft(problem: &Problem) -> Result<Status> {
    let (inputs, path) = (inputs_to_draft_from(problem)?, text::path(&problem.spec_path()));
    let inputs: Vec<&str> = inputs.iter().map(String::as_str).collect();
    let draft = match problem.site.style {
        InputStyle::Stdin => draft::for_stdin(&inputs),
        InputStyle::Function => draft::for_arguments(&inputs, &parameters(problem)),
    };
    let Some(draft) = draft.map(|draft| draft.tree.to_string()) else {
        bail!(
            "no spec was found that fits all the cases; check them for a wrong case or an \
             invisible character, or write {path} yourself"
        );
    };
    templates::create_spec(problem, &format!("{DRAFT_HEADING}\n{draft}"))?;
    Console::Stdout.say(&format!("made {path} from {}:\n", text::count(inputs.len(), "case")));
    report::stored::spec(&draft);
    Console::Stdout.say(&format!(
        "\nnext: check the layout against the statement, and replace each `?` with its limit; then\n  {}     check the cases against it\n  {}   look for a failing input",
        report::command(&["spec", &problem.id]),
        report::command(&["stress", &problem.id]),
    ));
    Ok(Status::Passed)
}

fn parameters(problem: &Problem) -> Vec<String> {
    let parameters = problem.signature().map(|signature| signature.parameters).unwrap_or_default();
    parameters.iter().map(|(name, _)| name.trim_start_matches("r#").into()).collect()
}

/// The official samples come first.
fn inputs_to_draft_from(problem: &Problem) -> Result<Vec<String>> {
    let mut cases = problem.cases()?;
    let large = cases.extract_if(.., |case| case.size() > Some(DRAFT_CASE_SIZE)).count();
    cases.sort_by_key(|case| !case.is_sample());
    let mut inputs = Vec::new();
    for path in cases.iter().filter_map(|case| case.input_path().ok()).take(DRAFT_CASES) {
        inputs.extend(spec_file::read_text(&DataFile::open(path)?, DRAFT_CASE_SIZE)?);
    }
    if inputs.is_empty() {
        let cause = match large {
            0 => "there are no cases to draft a spec from; add some".into(),
            _ => format!(
                "every case is over {DRAFT_CASE_SIZE}, too large to draft a spec from; add a smaller one"
            ),
        };
        let (add, path) = (report::command(&["add", &problem.id]), problem.spec_path());
        bail!("{cause} with `{add}`, or write {} yourself", text::path(&path));
    }
    Ok(inputs)
}

fn check_cases(problem: &Problem, file: &SpecFile) -> Result<Status> {
    let mut cases = problem.cases()?;
    cases.retain(|case| case.input_path().is_ok());
    let large: Vec<_> = cases.extract_if(.., |case| case.size() > Some(LARGEST_CHECKED)).collect();
    let mut violations = Vec::new();
    for case in &cases {
        violations.extend(file.violation_in(case)?);
    }
    let (status, style) = match violations[..] {
        [] => (Status::Passed, Status::Passed.into()),
        _ if file.is_unchecked => (Status::Passed, Style::Yellow),
        _ => (Status::Trouble, Status::Trouble.into()),
    };
    let fitting = match cases.len() {
        0 if !large.is_empty() => "has no mistake, but no case was checked against it".into(),
        0 => "has no mistake, but there are no cases to check against it".into(),
        all => format!("{} of {} fit", all - violations.len(), text::count(all, "case")),
    };
    Console::Stdout
        .print(&[Line::new(Style::Bold, &file.label).and(style, format!("  {fitting}"))]);
    let left_out = |case: Case| format!("not checked: {} is over {LARGEST_CHECKED}", case.name);
    for remark in violations.into_iter().chain(large.into_iter().map(left_out)) {
        Console::Stdout.print(&[Line::new(Style::Plain, format!("  {remark}"))]);
    }

    let examples = (0..8).filter_map(|seed| file.make(Recipe::small(seed)).ok());
    let example = examples.min_by_key(|example| example.count.abs_diff(12));
    report::stress::example(&example.map(|example| example.text).unwrap_or_default());
    Ok(status)
}
