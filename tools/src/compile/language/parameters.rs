//! Reads the parameters of a function `solution` from its text.

use super::Language;
use crate::compile::rust::{self, Code, split_outside_brackets};

const NAME: &str = "solution";

/// Their names, in order. `None` if the text defines no such function, or one that takes nothing.
pub fn names(language: Language, text: &str) -> Option<Vec<String>> {
    let code = Code::of_cpp_or_java(text);
    let list = match language {
        // In a script, the last definition replaces the others.
        Language::Python | Language::JavaScript => {
            around_name(text).filter_map(in_script).last()?
        }
        Language::Cpp | Language::Java => around_name(code.text()).find_map(in_compiled)?,
        Language::C => return None,
    };
    let name = |parameter: &str| {
        let ends: &[char] = if language == Language::Python { &['=', ':', '#'] } else { &['='] };
        let (name, _) = rust::words(parameter.split(ends).next()?).last()?;
        Some(name.to_owned())
    };
    let names: Vec<String> = split_outside_brackets(list, ',').filter_map(name).collect();
    (!names.is_empty()).then_some(names)
}

/// For each use of the name: its line up to there, and all the text after it.
fn around_name(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let places = rust::words(text).filter(|&(word, _)| word == NAME);
    places.map(|(_, at)| {
        (text[..at].rsplit('\n').next().unwrap_or_default(), text[at + NAME.len()..].trim_start())
    })
}

/// The list in `def solution(a)`, `function solution(a)`, `solution = lambda a:` or `solution = a =>`.
fn in_script<'a>((before, after): (&str, &'a str)) -> Option<&'a str> {
    let keyword = before.rsplit([';', '}']).next()?.trim();
    if before.trim_end() == "def" || keyword == "function" {
        return in_parentheses(after);
    }
    if !before.is_empty() && !["const", "let", "var"].contains(&keyword) {
        return None;
    }
    let value = after.strip_prefix('=')?.trim_start();
    match rust::words(value).next()? {
        ("lambda", 0) => value.strip_prefix("lambda")?.split(':').next(),
        ("function", 0) => in_parentheses(&value[value.find('(')?..]),
        _ => in_parentheses(value).or(Some(value.lines().next()?.split_once("=>")?.0)),
    }
}

/// A call or a declaration has no body after its list.
fn in_compiled<'a>((_, after): (&str, &'a str)) -> Option<&'a str> {
    let list = in_parentheses(after)?;
    let rest = after.get(list.len() + "()".len()..)?.trim_start();
    let has_body = rest.starts_with(|c: char| c == '{' || c.is_alphabetic());
    has_body.then_some(list)
}

/// What stands in the parentheses that the text starts with.
fn in_parentheses(text: &str) -> Option<&str> {
    split_outside_brackets(text, ')').next()?.strip_prefix('(')
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::basics::random::Random;

    #[test]
    fn the_names_come_from_the_definition() {
        for (language, text) in [
            (
                Language::Cpp,
                "int solution(int, int);\nint solution(map<int, int> n,\nconst T &works) {",
            ),
            (
                Language::Cpp,
                "// int solution(int a) {\nauto solution(int n, int works = f(1, 2)) const {",
            ),
            (
                Language::Java,
                "if (solution(1, 2)) {} long solution(int[] n, int works[]) throws E {",
            ),
            (
                Language::Python,
                "def solution(a):\n  pass\ndef solution(n: Dict[a, b], works=(1, 2),):",
            ),
            (Language::Python, "solution = lambda n, works: n\n# def solution(a):\nsolution(1, 2)"),
            (
                Language::Python,
                "def solution (n, works):\n  def solution(a): pass\n  solution = (1, 2)",
            ),
            (
                Language::JavaScript,
                "let a; function solution(n, works) {}\n// function solution(a) {",
            ),
            (Language::JavaScript, "const solution = (n, works = [1, 2]) => solution(n)"),
            (Language::JavaScript, "var solution = function named(n, works) {}"),
        ] {
            assert_eq!(names(language, text).unwrap_or_default(), ["n", "works"], "{text}");
        }
        assert_eq!(names(Language::JavaScript, "const solution = 수 => 수").unwrap(), ["수"]);
    }

    #[test]
    fn a_whole_program_has_none() {
        for (language, text) in [
            (Language::Cpp, "void solution() {} int main() { solution(); }"),
            (Language::Java, "int solution = 1; String s = \"solution(int a) {\";"),
            (Language::Python, "solution = input()\nprint('no solution (sorry)')"),
            (Language::JavaScript, "throw new Error('it has no solution')"),
        ] {
            assert_eq!(names(language, text), None, "{text}");
        }
    }

    #[test]
    fn any_text_gives_only_its_own_words() {
        let pieces =
            ["solution", "def ", "(", ")", "=", "=>", "lambda ", "한", ",", "{", "<", "\n"];
        let mut random = Random::new(27);
        for _ in 0..20_000 {
            let text = random.text(&pieces, 9);
            for language in [Language::Python, Language::JavaScript, Language::Cpp] {
                assert!(names(language, &text).iter().flatten().all(|name| text.contains(name)));
            }
        }
    }
}
