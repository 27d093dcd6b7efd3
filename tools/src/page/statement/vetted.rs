//! Keeps only the claims that every sample agrees with.

use super::facts::{Claim, Fact, Finding, Source, Strength};
use super::layout::Layout;
use super::write;
use engine::basics::input_style::InputStyle;
use engine::spec::Spec;
use engine::spec::syntax::Tree;

pub struct Vetted<'a> {
    pub layout: &'a Layout,
    inputs: &'a [&'a str],
    style: InputStyle,
    claims: Vec<&'a Claim>,
    /// The spec that the claims give.
    pub tree: Tree,
}

/// What became of the findings.
#[derive(Default)]
pub struct Outcome<'a> {
    /// Where each guess that the spec has came from, and the names of the values that it limits.
    pub guesses: Vec<(&'a Source, Vec<String>)>,
    /// The sentences with a claim that the spec lacks.
    pub unused: Vec<usize>,
}

impl<'a> Vetted<'a> {
    /// Nothing, if the samples do not fit even the bare layout. It may gain an empty line first.
    pub fn new(layout: &'a mut Layout, inputs: &'a [&'a str], style: InputStyle) -> Option<Self> {
        let tree = [None].into_iter().chain((0..=layout.rows.len()).map(Some)).find_map(|row| {
            layout.blank_before = row;
            Some(write::tree(layout, &[])).filter(|tree| fits(tree, inputs, style))
        })?;
        if layout.blank_before.is_some() {
            layout.guess("the input has an empty line".into());
        }
        Some(Self { layout, inputs, style, claims: Vec::new(), tree })
    }

    pub fn add_all(&mut self, findings: &'a [Finding]) -> Outcome<'a> {
        let split = |finding: &'a Finding| -> (Vec<_>, Vec<_>) {
            finding.claims.iter().partition(|claim| claim.strength != Strength::Guessed)
        };
        let (stated, guessed): (Vec<_>, Vec<_>) = findings.iter().map(split).unzip();
        if !self.add_if(&stated.concat(), |_, _| true) {
            stated.iter().for_each(|claims| self.add_stated(claims));
        }
        // A guess such as "connected" needs the bounds, so the shapes of all values come first.
        // A sentence that has limited one value is the last choice for another.
        let (mut used, mut last_choices) = (Vec::new(), Vec::new());
        for (finding, claims) in findings.iter().zip(&guessed) {
            if matches!(finding.source, Source::Sentence(_)) && used.contains(&&finding.source) {
                last_choices.push(claims);
                continue;
            }
            self.add_shapes(claims);
            if claims.iter().any(|claim| self.has(claim)) {
                used.push(&finding.source);
            }
        }
        last_choices.iter().for_each(|claims| self.add_shapes(claims));
        guessed.iter().for_each(|claims| self.add_each(claims, is_condition));

        let mut outcome = Outcome::default();
        for (finding, (stated, guessed)) in findings.iter().zip(stated.iter().zip(&guessed)) {
            for guess in guessed.iter().filter(|guess| self.has(guess)) {
                outcome.note_guess(&finding.source, guess.fact.names(self.layout));
            }
            let lacks_stated = stated.iter().any(|claim| !self.has(claim));
            if let Source::Sentence(at) = finding.source
                && (lacks_stated || finding.needs_its_guesses && !self.says_already(guessed))
            {
                outcome.unused.push(at);
            }
        }
        outcome
    }

    fn has(&self, claim: &Claim) -> bool {
        self.claims.iter().any(|&own| std::ptr::eq(own, claim))
    }

    /// The spec would be the same if these guesses were sure.
    fn says_already(&self, guesses: &[&Claim]) -> bool {
        let sure = |guess: &&Claim| Claim { fact: guess.fact.clone(), strength: Strength::Stated };
        let sure: Vec<Claim> = guesses.iter().map(sure).collect();
        let claims: Vec<&Claim> = self.claims.iter().copied().chain(&sure).collect();
        sure.is_empty() || write::tree(self.layout, &claims) == self.tree
    }

    /// Adds those that fit.
    fn add_stated(&mut self, claims: &[&'a Claim]) {
        if !claims.is_empty() && !self.add_if(claims, |_, _| true) {
            for claim in claims {
                self.add_if(&[claim], |_, _| true);
            }
        }
    }

    /// A guessed bound may only fill a hole.
    fn add_shapes(&mut self, guesses: &[&'a Claim]) {
        let holes = |tree: &Tree| tree.to_string().matches('?').count();
        let bounds: Vec<_> =
            guesses.iter().copied().filter(|guess| is_bound(&guess.fact)).collect();
        if !bounds.is_empty() {
            self.add_if(&bounds, |old, new| holes(new) < holes(old));
        }
        self.add_each(guesses, |fact| !is_bound(fact) && !is_condition(fact));
    }

    /// Adds each wanted guess that fits, if it changes the spec.
    fn add_each(&mut self, guesses: &[&'a Claim], is_wanted: fn(&Fact) -> bool) {
        for guess in guesses.iter().filter(|guess| is_wanted(&guess.fact)) {
            self.add_if(&[guess], |old, new| old != new);
        }
    }

    /// Adds all these claims, or none. `is_better` gets the old spec and the new one.
    fn add_if(&mut self, more: &[&'a Claim], is_better: impl Fn(&Tree, &Tree) -> bool) -> bool {
        let claims = [&self.claims, more].concat();
        let tree = write::tree(self.layout, &claims);
        let is_added = is_better(&self.tree, &tree) && fits(&tree, self.inputs, self.style);
        if is_added {
            (self.claims, self.tree) = (claims, tree);
        }
        is_added
    }
}

impl<'a> Outcome<'a> {
    fn note_guess(&mut self, source: &'a Source, mut names: Vec<String>) {
        match self.guesses.iter_mut().find(|(known, _)| *known == source) {
            Some((_, known)) => {
                names.retain(|name| !known.contains(name));
                known.extend(names);
            }
            None => self.guesses.push((source, names)),
        }
    }
}

fn fits(tree: &Tree, inputs: &[&str], style: InputStyle) -> bool {
    let spec = Spec::from_tree(tree, style);
    spec.is_ok_and(|spec| inputs.iter().all(|input| spec.check(input).is_ok()))
}

fn is_bound(fact: &Fact) -> bool {
    matches!(fact, Fact::Relation(..))
}

fn is_condition(fact: &Fact) -> bool {
    matches!(fact, Fact::Condition(..))
}
