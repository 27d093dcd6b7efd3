//! Finds a file's items: above all its `main`, and the `solution` that a site calls.

use super::Code;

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

impl<'a> Function<'a> {
    fn parse(item: &'a str, scope: Scope<'a>) -> Option<Self> {
        let (head, body) = item.split_at(item.find('{').unwrap_or(item.len()));
        let (name, offset) = super::words(head).skip_while(|&(word, _)| word != "fn").nth(1)?;
        let signature = &head[offset + name.len()..];
        (!item.ends_with(';')).then_some(Self { scope, name, signature, body })
    }

    pub fn takes_self(&self) -> bool {
        words(self.signature).contains(&"self")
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
    /// The top-level items, without those that only `cargo test` builds.
    pub fn items(&self) -> impl Iterator<Item = &str> {
        items(self.text())
    }

    /// The functions at the top level, then those in the blocks there.
    pub(super) fn all_functions(&self) -> impl Iterator<Item = Function<'_>> {
        let blocks = self.items().filter_map(|item| {
            let scope = match head(item)[..] {
                [.., "impl", owner] => Scope::Impl(owner),
                _ => Scope::Other,
            };
            Some((item.split_once('{')?.1, scope))
        });
        let scopes = [(self.text(), Scope::TopLevel)].into_iter().chain(blocks);
        scopes.flat_map(|(text, scope)| items(text).flat_map(move |it| Function::parse(it, scope)))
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
        self.items().any(|item| {
            let (head, words) = (head(item), words(item));
            let start = item.split(['{', '(']).next().unwrap_or(item).trim_end();
            if head.contains(&"use") || start.ends_with('!') {
                return words.contains(&"main");
            }
            let is_impl = head.contains(&"impl") && !head.contains(&"fn");
            let declares_main = words.windows(2).any(|pair| pair == ["fn", "main"]);
            head.contains(&"no_main") || declares_main && !is_impl
        })
    }

    /// False only if nothing that `main` can reach speaks of standard input.
    pub fn main_may_read(&self) -> bool {
        const SIGNS: [&str; 5] = ["stdin", "Stdin", "StdinLock", "from_raw_fd", "extern"];
        let (mut reached, mut unreached) = (vec!["main"], Vec::from_iter(self.items()));
        let is_reached = |item: &str, reached: &[&str]| {
            let mut head = head(item).into_iter().skip_while(|word| !["fn", "mod"].contains(word));
            head.nth(1).is_none_or(|name| reached.contains(&name))
        };
        while let Some(index) = unreached.iter().position(|item| is_reached(item, &reached)) {
            reached.extend(words(unreached.swap_remove(index)));
        }
        SIGNS.iter().any(|sign| reached.contains(sign))
    }

    /// Whether the file defines or imports a type of this name.
    pub fn has_type(&self, name: &str) -> bool {
        let defines =
            |pair: &[&str]| matches!(pair[0], "struct" | "enum" | "type") && pair[1] == name;
        self.items().any(|item| match head(item) {
            head if head.contains(&"use") => words(item).contains(&name),
            head => head.windows(2).any(defines),
        })
    }
}

/// Each one runs to its closing `}` or `;`, or to the end of the code.
fn items(code: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    let items = code.split_inclusive(move |c| {
        match c {
            '{' | '(' | '[' => depth += 1,
            '}' | ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && matches!(c, '}' | ';')
    });
    items.filter(|item| {
        let head: String = item.split('{').take(1).flat_map(str::split_whitespace).collect();
        !head.contains("#[test]") && !head.contains("#[cfg(test)]")
    })
}

/// The words of an item, up to its body.
fn head(item: &str) -> Vec<&str> {
    words(item.split('{').next().unwrap_or(item))
}

fn words(code: &str) -> Vec<&str> {
    super::words(code).map(|(word, _)| word).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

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
