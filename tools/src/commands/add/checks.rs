//! What is done to cases before they are stored.

use std::fs::File;
use std::io::{self, BufRead, BufReader};

use crate::compile::Builder;
use crate::judging::validator::Validator;
use crate::report::Console;
use crate::search::pace::Patience;
use crate::search::references::References;
use crate::store::{self, StagedCase};
use crate::workspace::{Helper, Problem};
use engine::basics::error::{At, Result, bail};
use engine::basics::input_style::InputStyle;
use engine::basics::json;
use engine::running::scratch::DataFile;

/// A file is stored as it is, but for a function-style problem it should hold JSON.
pub fn warn_of_odd_inputs(problem: &Problem, staged: &[StagedCase]) -> Result<()> {
    if problem.site.style == InputStyle::Stdin {
        return Ok(());
    }
    for case in staged {
        for (part, file) in [("input", Some(&case.input)), ("output", case.answer.as_ref())] {
            let Some(file) = file else { continue };
            let lines = BufReader::new(File::open(file).at("read", file)?).lines();
            let values = (1..).zip(lines.map_while(io::Result::ok));
            let mut faults = values.filter(|(_, line)| !line.trim().is_empty());
            let fault = faults.find_map(|(number, line)| Some((number, json::check(&line).err()?)));
            if let Some((number, invalid)) = fault {
                Console::Stderr.warn(&format!(
                    "{}: line {number} of the {part} is {invalid}; this problem needs one JSON value a line",
                    case.origin
                ));
            }
        }
    }
    Ok(())
}

pub fn warn_of_violations(problem: &Problem, staged: &[StagedCase]) -> Result<()> {
    if problem.has_unchecked_spec() && problem.has_unfinished_spec() {
        return Ok(());
    }
    let Some(file) = problem.spec()? else { return Ok(()) };
    for case in staged {
        if let Some(violation) = file.violation(&DataFile::open(&case.input)?)? {
            Console::Stderr
                .warn(&format!("{} breaks {}, on its {violation}", case.origin, file.label));
        }
    }
    Ok(())
}

pub fn validate(problem: &Problem, staged: &[StagedCase], builder: &Builder) -> Result<()> {
    if staged.iter().all(|case| case.answer.is_some())
        && problem.borrowed_file(Helper::Validator).is_some()
    {
        return Ok(()); // a pasted page should not wait for the archive's to be built
    }
    let Some(validator) = Validator::build(builder, problem)? else { return Ok(()) };
    for case in staged {
        if let Some(why) = validator.objection(&DataFile::open(&case.input)?, &builder.scratch)? {
            Console::Stderr.warn(&format!("{} may be illegal: {why}", case.origin));
        }
    }
    Ok(())
}

/// Only the brute force may write an answer. With a checker or an interactor, a case needs none.
pub fn fill_in_answers(
    problem: &Problem,
    staged: &mut [StagedCase],
    builder: &Builder,
) -> Result<()> {
    let Some(first) = staged.iter().find(|case| case.answer.is_none()) else { return Ok(()) };
    if problem.references().is_empty() {
        if problem.is_interactive() || problem.has(Helper::Checker) {
            return Ok(());
        }
        bail!(
            "{} is an input with no expected output, and there is no brute force \
             to write one; nothing was stored\n\
             give the output too: after a line `---`, or in a file\n\
             or write a brute force: {}",
            first.origin,
            problem.how_to_start(Helper::Brute),
        );
    }
    let references = References::of(builder, problem);
    let author = &references.trusted()?.helper.name;
    for case in staged.iter_mut().filter(|case| case.answer.is_none()) {
        let answer = references.answered(DataFile::open(&case.input)?, Patience::Full)?.answer;
        case.answer = answer.map(|it| store::stage_answer(&it, &builder.scratch)).transpose()?;
    }
    Console::Stdout.say(&format!("note: {author} wrote the expected output"));
    Ok(())
}
