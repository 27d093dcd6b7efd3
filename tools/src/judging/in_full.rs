//! All that there is to see of one case, for the view of a single case.

use super::referee::Referee;
use super::verdict::{Judgement, Quote, Verdict};
use super::{OpenCase, Rules, Run, debug};
use engine::basics::error::Result;
use engine::basics::text;
use engine::basics::units::Bytes;
use engine::running::scratch::DataFile;

/// Of a longer input or output, the middle is left out.
const SHOWN_DATA: Bytes = Bytes::kb(64);

/// Replaces a judgement's short quotes with whole ones.
pub(super) fn quote_all(run: &mut Run, case: &OpenCase, stderr_label: &'static str) -> Result<()> {
    let Run { judgement, stdout, stderr, .. } = run;
    let mut quotes = vec![Quote::whole("input", &case.input, SHOWN_DATA)?];
    if let Some(stdout) = stdout {
        if let Some(answer) = &case.answer
            && !judgement.passed()
        {
            quotes.push(Quote::whole("answer", &answer.clean, SHOWN_DATA)?);
        }
        quotes.push(Quote::whole("printed", stdout, SHOWN_DATA)?);
    } else {
        quotes.append(&mut judgement.quotes); // an interaction's transcript
    }
    // A reason of one line is shown as the cause already.
    let is_news = |said: &Quote| said.lines != [judgement.cause.as_str()];
    quotes.extend(judgement.referee_said.take().filter(is_news));
    let mut messages = Quote::messages(stderr_label, stderr)?;
    for line in messages.iter_mut().flat_map(|quote| &mut quote.lines) {
        if line.starts_with("note: run with `RUST_BACKTRACE") {
            *line = debug::ADVICE.into();
        }
    }
    quotes.extend(messages);
    judgement.quotes = quotes;
    Ok(())
}

/// An output with as many words on each line as the answer may be another right answer.
pub(super) fn hint_at_checker(run: &mut Run, case: &OpenCase, rules: &Rules) -> Result<()> {
    let shape = |file: &DataFile| -> Result<Vec<usize>> {
        let text = String::from_utf8_lossy(&file.head(SHOWN_DATA)?).replace(',', " ");
        Ok(text.trim_end().lines().map(|line| line.split_whitespace().count()).collect())
    };
    let Judgement { verdict, hints, .. } = &mut run.judgement;
    let is_unexplained = *verdict == Verdict::WrongAnswer && hints.is_empty();
    if let (Some(output), Some(answer), Referee::Answer(_)) =
        (&run.stdout, &case.answer, &rules.referee)
        && is_unexplained
        && let shape_of_output = shape(output)?
        && shape_of_output.iter().any(|&words| words > 1)
        && shape_of_output == shape(&answer.clean)?
    {
        let command = text::helper_command(&rules.id, "check");
        hints.push(format!(
            "if several answers are right, the problem needs a checker: start one with {command}"
        ));
    }
    Ok(())
}
