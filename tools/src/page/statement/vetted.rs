//! Keeps only the claims that every sample agrees with.

use super::facts::{Claim, Fact, Finding, Strength};
use super::layout::Layout;
use super::write;
use engine::basics::input_style::InputStyle;
use engine::spec::Spec;
use engine::spec::syntax::Tree;

pub struct Vetted<'a> {
    layout: &'a Layout,
    inputs: &'a [&'a str],
    style: InputStyle,
    claims: Vec<&'a Claim>,
    /// The spec that the claims give.
    pub tree: Tree,
}

impl<'a> Vetted<'a> {
    /// Nothing, if the samples do not fit even the bare layout.
    pub fn new(layout: &'a Layout, inputs: &'a [&'a str], style: InputStyle) -> Option<Self> {
        let mut vetted = Self { layout, inputs, style, claims: Vec::new(), tree: Tree::default() };
        vetted.add_if(&[], |_, _| true).then_some(vetted)
    }

    /// Gives the sentences that the user must check.
    pub fn add_all(&mut self, findings: &'a [Finding]) -> Vec<String> {
        let split = |finding: &'a Finding| -> (Vec<_>, Vec<_>) {
            finding.claims.iter().partition(|claim| claim.strength != Strength::Guessed)
        };
        let (stated, guessed): (Vec<_>, Vec<_>) = findings.iter().map(split).unzip();
        let all_fit = self.add_if(&stated.concat(), |_, _| true);
        let fitting: Vec<bool> =
            stated.iter().map(|claims| all_fit || self.add_stated(claims)).collect();

        // A guess such as "connected" needs the bounds, so the shapes of all values come first.
        let has_shape: Vec<bool> = guessed.iter().map(|claims| self.add_shapes(claims)).collect();

        let guess_from = |text: &str| format!("a guess was made from: {text}");
        let mut remarks = Vec::new();
        for (at, finding) in findings.iter().enumerate() {
            if self.add_each(&guessed[at], is_condition) || has_shape[at] {
                remarks.push(guess_from(&finding.text));
            } else if !fitting[at] || finding.has_more {
                remarks.push(finding.text.clone());
            }
        }
        remarks.iter().filter(|text| !remarks.contains(&guess_from(text))).cloned().collect()
    }

    /// Adds those that fit, and says whether all did.
    fn add_stated(&mut self, claims: &[&'a Claim]) -> bool {
        let mut add = |claims: &[&'a Claim]| self.add_if(claims, |_, _| true);
        claims.is_empty()
            || add(claims)
            || claims.iter().filter(|claim| !add(&[claim])).count() == 0
    }

    /// Says whether any guess was added. A guessed bound may only fill a hole.
    fn add_shapes(&mut self, guesses: &[&'a Claim]) -> bool {
        let holes = |tree: &Tree| tree.to_string().matches('?').count();
        let bounds: Vec<_> =
            guesses.iter().copied().filter(|guess| is_bound(&guess.fact)).collect();
        let has_bound =
            !bounds.is_empty() && self.add_if(&bounds, |old, new| holes(new) < holes(old));
        self.add_each(guesses, |fact| !is_bound(fact) && !is_condition(fact)) || has_bound
    }

    /// Adds each wanted guess that fits, and says whether any did.
    fn add_each(&mut self, guesses: &[&'a Claim], is_wanted: fn(&Fact) -> bool) -> bool {
        let wanted = guesses.iter().filter(|guess| is_wanted(&guess.fact));
        wanted.filter(|guess| self.add_if(&[guess], |old, new| old != new)).count() > 0
    }

    /// Adds all these claims, or none. `is_better` gets the old spec and the new one.
    fn add_if(&mut self, more: &[&'a Claim], is_better: impl Fn(&Tree, &Tree) -> bool) -> bool {
        let claims = [&self.claims, more].concat();
        let tree = write::tree(self.layout, &claims);
        let fits = |spec: Spec| self.inputs.iter().all(|input| spec.check(input).is_ok());
        let is_added =
            is_better(&self.tree, &tree) && Spec::from_tree(&tree, self.style).is_ok_and(fits);
        if is_added {
            (self.claims, self.tree) = (claims, tree);
        }
        is_added
    }
}

fn is_bound(fact: &Fact) -> bool {
    matches!(fact, Fact::Relation(..))
}

fn is_condition(fact: &Fact) -> bool {
    matches!(fact, Fact::Condition(..))
}
