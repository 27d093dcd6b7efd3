//! Writes a stub into a template: a `solution` that has its signature, and `todo!` as its body.

use super::{Code, Scope, Signature};

/// How the template's `main` calls `solution`.
const CALL: &str = "case::print(solution(";

/// `None` if the template has no `solution`, or calls it in a way of its own.
pub fn write(source: &str, signature: &Signature) -> Option<String> {
    let (code, mut text) = (Code::of(source), source.to_owned());
    let names: Vec<&str> = signature.parameters.iter().map(|(name, _)| name.as_str()).collect();
    let solution = code.solution().filter(|solution| solution.scope == Scope::TopLevel)?;
    let start = source[..code.offset_of(solution.name)].rfind('\n').map_or(0, |end| end + 1);
    let end = code.offset_of(solution.body) + solution.body.len();
    let all = if let [one] = names[..] { one.into() } else { format!("({})", names.join(", ")) };
    text.replace_range(start..end, &format!("{signature} {{\n    todo!(\"{{:?}}\", {all})\n}}"));

    if code.has_main() && code.text().matches("solution(").count() > 1 {
        let start = Code::of(&text).text().find(CALL)? + CALL.len();
        let end = start + text[start..].find("));\n")?;
        text.replace_range(start..end, &vec!["case::arg()"; names.len()].join(", "));
    }
    Some(text)
}
