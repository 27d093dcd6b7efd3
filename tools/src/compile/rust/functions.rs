//! Finds a file's functions: above all its `main`, and the `solution` that a site calls.

use std::collections::HashSet;

use super::Code;
use super::items::Item;

/// Its parts are slices of the `Code` that it was found in.
pub struct Function<'a> {
    pub scope: Scope<'a>,
    pub name: &'a str,
    /// What stands between the name and the body: the parameters and the result.
    pub signature: &'a str,
    /// From its `{` to its `}`.
    pub body: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scope<'a> {
    TopLevel,
    /// A plain `impl` of the type with this name.
    Impl(&'a str),
    /// A module or any other block, where the runner cannot call it.
    Other,
}

impl Function<'_> {
    pub fn takes_self(&self) -> bool {
        super::words(self.signature).any(|(word, _)| word == "self")
    }

    /// Whether it only hands a case to `solution` and prints the result, as the template's `main`
    /// does in every release.
    pub fn is_template_main(&self) -> bool {
        let body = self.body.split_whitespace().collect::<String>().replace("case::", "");
        let call = body.strip_prefix("{print(solution(").or(body.strip_prefix("{answer(solution("));
        let is_plain = |argument: &str| {
            let reader = argument.trim_start_matches("&mut").trim_start_matches('&');
            reader == "arg()"
                || reader.starts_with("arg::<") && reader.ends_with(">()") && !reader.contains('.')
        };
        let arguments = call.and_then(|call| call.trim_end_matches([';', '}']).strip_suffix("))"));
        arguments.is_some_and(|list| list.split_terminator(',').all(is_plain))
    }
}

impl Code {
    /// The functions at the top level, then those in the blocks there.
    pub(super) fn all_functions(&self) -> impl Iterator<Item = Function<'_>> {
        let in_blocks = self.items().flat_map(move |block| {
            let scope = match block.head_and_body().0 {
                ["impl", owner] => Scope::Impl(owner),
                _ => Scope::Other,
            };
            let items = self.items_inside(&block).into_iter().filter(|item| !item.is_for_tests());
            items.filter_map(move |item| self.function(&item, scope))
        });
        self.items().filter_map(|item| self.function(&item, Scope::TopLevel)).chain(in_blocks)
    }

    fn function<'a>(&'a self, item: &Item<'a>, scope: Scope<'a>) -> Option<Function<'a>> {
        let ["fn", name, ..] = item.rest[..] else { return None };
        let after_name = &self.text()[self.place_of(name, name).end..item.place.end];
        let (signature, body) =
            after_name.split_at(after_name.find('{').unwrap_or(after_name.len()));
        (!after_name.ends_with(';')).then_some(Function { scope, name, signature, body })
    }

    /// Those that the runner can call.
    pub fn functions(&self) -> impl Iterator<Item = Function<'_>> {
        self.all_functions().filter(|function| function.scope != Scope::Other)
    }

    pub fn solution(&self) -> Option<Function<'_>> {
        self.functions().find(|function| function.name == "solution")
    }

    /// With `#[cfg]`, a file can have several.
    pub fn mains(&self) -> impl Iterator<Item = Function<'_>> {
        self.functions().filter(|found| found.name == "main" && found.scope == Scope::TopLevel)
    }

    /// Unlike `mains`, this counts one that is imported, or made by a macro.
    pub fn has_main(&self) -> bool {
        self.items().any(|item| match item.keyword() {
            _ if item.attributes.concat().contains(&"no_main") => true,
            "impl" => false,
            _ if item.keyword() == "use" || item.is_macro_call() => item.rest.contains(&"main"),
            _ => item.rest.windows(2).any(|pair| pair == ["fn", "main"]),
        })
    }

    /// False only if nothing that `main` can reach speaks of standard input.
    pub fn main_may_read(&self) -> bool {
        const SIGNS: [&str; 5] = ["stdin", "Stdin", "StdinLock", "from_raw_fd", "extern"];
        let (mut reached, mut unreached) = (HashSet::from(["main"]), Vec::from_iter(self.items()));
        while let Some(index) = unreached.iter().position(|item| {
            !["fn", "mod"].contains(&item.keyword()) || reached.contains(item.name())
        }) {
            reached.extend(unreached.swap_remove(index).tokens);
        }
        SIGNS.iter().any(|sign| reached.contains(sign))
    }

    /// Whether the file defines or imports a type of this name.
    pub fn has_type(&self, name: &str) -> bool {
        self.items().any(|item| match item.keyword() {
            "use" => item.rest.contains(&name),
            "struct" | "enum" | "type" => item.name() == name,
            _ => false,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::basics::random::Random;

    #[test]
    fn only_a_real_main_counts() {
        let others = [
            "// fn main() {}\n",
            "fn diagonal() { let main = \"fn main() {}\"; }",
            "#[cfg(test)] mod tests { fn main() {} }",
            "#[cfg(test)] fn main() {}",
            "#[test] fn solution() {}",
            "impl Game { fn main(&self) {} }",
            "use std::{io, fmt};",
            "#!/usr/bin/env cargo\n",
            "const extern \"C\" fn constant() {}",
        ];
        let mains = [
            "pub fn main() {}",
            "#[cfg(not(test))] fn main() {}",
            "use inner::{run as main};",
            "macro_rules! start { () => { fn main() {} } } start!();",
            "start!(main);",
        ];
        let mut random = Random::new(17);
        for _ in 0..500 {
            let [before, after] = [(); 2].map(|()| random.text(&others, 4));
            let method = "impl Solution { fn new() {} pub fn solution(&mut self, n: i32) {} }";
            let code = Code::of(&format!("{before}{method}{after}"));
            assert!(!code.has_main(), "{}", code.text());
            assert!(code.solution().is_some_and(|found| found.takes_self()), "{}", code.text());
            for main in mains {
                assert!(Code::of(&format!("{before}{main}{after}")).has_main(), "{before}{main}");
            }
        }
    }
}
