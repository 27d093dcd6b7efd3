//! Writes the comments that tell the user what to check.
//!
//! `# guess:` says what was assumed, and `# unread:` quotes a sentence that may restrict the input.
//! Either makes the spec's inputs doubtful. `# limit:` quotes a sentence that may fill the `?` above it.

use std::cmp::Reverse;

use super::facts::{Gist, Source};
use super::layout::Layout;
use super::sentence::Sentence;
use super::vetted::Outcome;
use engine::spec::syntax::{Line, Range, Statement};

const MAX_LIMITS: usize = 3;
/// Whoever needs more sentences than these is better served by the statement itself.
const MAX_UNREAD: usize = 8;
/// With these, a spec is still far smaller than the largest that the runner opens.
const MAX_GUESSES: usize = 16;
const MAX_LINES_WITH_LIMITS: usize = 8;
const LONGEST_COMMENT: usize = 250;

pub struct Marks<'a> {
    pub layout: &'a Layout,
    pub sentences: &'a [Sentence],
    /// One for each sentence.
    pub gists: &'a [Gist],
    pub outcome: &'a Outcome<'a>,
}

impl Marks<'_> {
    /// `repairs` are the guesses that were made while the page became text.
    pub fn add_to(&self, lines: &mut Vec<Line>, repairs: &[String]) {
        let mut quoted = Vec::new();
        self.add_limits(lines, &mut quoted);

        let doubts = self.layout.doubts.iter().map(|why| format!("the layout may be wrong: {why}"));
        let mut guesses: Vec<String> = doubts.collect();
        guesses.extend(self.layout.guesses.iter().cloned());
        guesses.extend_from_slice(repairs);
        for (source, names) in &self.outcome.guesses {
            guesses.push(match source {
                Source::Samples(guess) => format!("{guess}, as in the samples"),
                Source::Sentence(at) => {
                    format!(
                        "this sentence is about `{}`: {}",
                        names.join("`, `"),
                        self.sentences[*at].text
                    )
                }
            });
        }
        lines.extend(comments("guess", guesses, MAX_GUESSES));

        let is_new = |at: &usize| !self.is_guessed_from(*at) && !quoted.concat().contains(at);
        let unread = (0..self.sentences.len()).filter(|&at| self.is_unread(at)).filter(is_new);
        lines.extend(comments("unread", self.texts(unread), MAX_UNREAD));
    }

    /// `quoted` gets the sentences that stand below each line.
    fn add_limits(&self, lines: &mut Vec<Line>, quoted: &mut Vec<Vec<usize>>) {
        for mut line in std::mem::take(lines) {
            let mut likely = Vec::new();
            if quoted.len() < MAX_LINES_WITH_LIMITS
                && let Some(values) = self.values_with_holes(&line.statement.kind)
            {
                likely = self.likely_limits(&values);
                quoted.push(likely.clone());
            }
            let limits = comments("limit", self.texts(likely), MAX_LIMITS);
            if let Statement::Repeat(_, body) = &mut line.statement.kind {
                self.add_limits(body, quoted);
                body.splice(..0, limits);
                lines.push(line);
            } else {
                lines.push(line);
                lines.extend(limits);
            }
        }
    }

    /// Nothing, if the line has no `?`. The count of a `repeat` is no value.
    fn values_with_holes(&self, line: &Statement) -> Option<Vec<usize>> {
        if let Statement::Repeat(count, _) = line {
            return count.iter().any(Range::has_hole).then(Vec::new);
        }
        let mut fields = line.fields();
        fields.retain(|field| field.shape.has_hole());
        let names = fields.iter().flat_map(|field| &field.name);
        (!fields.is_empty())
            .then(|| names.filter_map(|name| self.layout.named(&name.kind)).collect())
    }

    /// A sentence that was read in full is quoted only if there is no other.
    fn likely_limits(&self, values: &[usize]) -> Vec<usize> {
        let is_open = |at: usize| {
            let named = &self.gists[at].named;
            let is_of_others = !named.is_empty() && !named.iter().any(|one| values.contains(one));
            self.is_unread(at) || self.is_guessed_from(at) && !is_of_others
        };
        let score = |at: usize| {
            let Gist { named, nearby, has_figure, is_story, is_of_lines, .. } = &self.gists[at];
            let is_near = |others: &[usize]| values.iter().any(|value| others.contains(value));
            let is_about = if values.is_empty() { *is_of_lines } else { is_near(nearby) };
            let signs = [(is_near(named), 4), (is_about && !is_story, 3), (*has_figure, 2)];
            signs.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum::<usize>()
        };
        let mut likely: Vec<usize> =
            (0..self.sentences.len()).filter(|&at| score(at) > 0).collect();
        likely.sort_by_key(|&at| (self.gists[at].is_story, Reverse(score(at))));
        if likely.iter().any(|&at| is_open(at)) {
            likely.retain(|&at| is_open(at));
            likely.truncate(MAX_LIMITS);
        } else {
            likely.truncate(1);
        }
        likely.sort();
        likely
    }

    fn is_unread(&self, at: usize) -> bool {
        self.gists[at].has_more || self.outcome.unused.contains(&at)
    }

    fn is_guessed_from(&self, at: usize) -> bool {
        self.outcome.guesses.iter().any(|(source, _)| **source == Source::Sentence(at))
    }

    fn texts(&self, places: impl IntoIterator<Item = usize>) -> Vec<String> {
        places.into_iter().map(|at| self.sentences[at].text.clone()).collect()
    }
}

/// Each text once, and no more than `most` lines.
fn comments(label: &str, all: Vec<String>, most: usize) -> Vec<Line> {
    let mut texts = Vec::new();
    for text in all {
        if !texts.contains(&text) {
            texts.push(text);
        }
    }
    if texts.len() > most {
        let left_out = texts.split_off(most - 1).len();
        texts.push(format!("and {left_out} more; see the statement"));
    }
    let comment = |text: &String| {
        let mut shown = text.replace('$', "");
        if let Some((end, _)) = shown.char_indices().nth(LONGEST_COMMENT) {
            shown.replace_range(end.., "…");
        }
        Line::comment(&format!("{label}: {shown}"))
    };
    texts.iter().map(comment).collect()
}
