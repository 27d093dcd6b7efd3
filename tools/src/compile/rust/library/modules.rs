//! Reads the library's files into a list of modules.

use std::io::{self, ErrorKind::NotADirectory, ErrorKind::NotFound};
use std::ops::Range;

use super::needs::Mentions;
use super::write::Edit;
use super::{File, NAME, ROOT, Read};
use crate::compile::rust::Code;
use crate::compile::rust::items::{Item, Path, imports, is_word};

/// Inner attributes that are meant for a whole library, and could refuse a part of it.
const WHOLE_CRATE: [&str; 5] = ["deny", "forbid", "warn", "doc", "no_std"];

/// In the list, the root is first, and a module comes after its parent.
#[derive(Default)]
pub struct Module {
    pub name: String,
    pub parent: Option<usize>,
    /// `None` if it stands in its parent's file.
    pub file: Option<File>,
    /// Its `mod` item in its parent's file, and where that starts after its comments.
    pub place: Range<usize>,
    pub start: usize,
    pub has_macro_use: bool,
    /// What it needs in any case, and the changes that its text needs.
    pub mentions: Mentions,
    pub edits: Vec<Edit>,
    pub definitions: Vec<Definition>,
    /// The words before the `{` of each `impl`, and those of each macro that may make one.
    pub impls: Vec<Vec<String>>,
    pub macros: Vec<Macro>,
    pub exports: Vec<Export>,
    pub is_needed: bool,
}

pub struct Definition {
    pub name: String,
    /// Those of a trait, which code can use without the trait's name.
    pub methods: Vec<String>,
    pub is_certain: bool,
}

pub struct Macro {
    pub name: String,
    pub place: Range<usize>,
    /// Where its `#[macro_export]` is.
    pub export: Option<Range<usize>>,
    pub mentions: Mentions,
    pub is_needed: bool,
}

/// A `pub use`. `choose` moves its paths from `unused` to `needed`.
pub struct Export {
    pub place: Range<usize>,
    /// From its `pub` to its `;`.
    pub statement: Range<usize>,
    pub unused: Vec<Path>,
    pub needed: Vec<Path>,
}

/// `None` if there is no library.
pub fn read(read: Read) -> Option<Vec<Module>> {
    let text = read(ROOT);
    if is_missing(&text) {
        return None;
    }
    let mut reader = Reader { read, modules: vec![Module::default()] };
    reader.file(0, ROOT.into(), text, ROOT.trim_end_matches("/lib.rs"));
    Some(reader.modules)
}

struct Reader<'a> {
    read: Read<'a>,
    modules: Vec<Module>,
}

impl Reader<'_> {
    /// A file that cannot be read is a compile error, and only for a solution that needs it.
    fn file(&mut self, index: usize, path: String, text: io::Result<String>, folder: &str) {
        let text = text.unwrap_or_else(|error| refusal(&format!("cannot read {path}: {error}")));
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        let code = Code::of(&text);
        self.items(index, &code, &code.items_of(&code.tokens(), 0), folder);
        self.modules[index].file = Some(File { path, text });
    }

    /// `folder` has the files of this module's own modules.
    fn items(&mut self, index: usize, code: &Code, items: &[Item], folder: &str) {
        let mut always = Vec::new();
        for item in items {
            let module = &mut self.modules[index];
            let is_inner = item.rest.is_empty();
            module.has_macro_use |= is_inner && item.attribute("macro_use").is_some();
            let is_for_crate = WHOLE_CRATE.iter().any(|name| item.attribute(name).is_some());
            if item.is_for_tests() || is_inner && is_for_crate {
                module.edits.push(Edit::new(item.place.clone(), ""));
            } else if item.keyword() == "mod" {
                self.child(index, code, item, folder);
            } else {
                always.extend(module.add(code, item));
            }
        }
        self.modules[index].mentions = Mentions::of(&always);
    }

    fn child(&mut self, parent: usize, code: &Code, item: &Item, folder: &str) {
        let (index, name) = (self.modules.len(), item.name().trim_start_matches("r#"));
        self.modules.push(Module {
            name: name.into(),
            parent: Some(parent),
            place: item.place.clone(),
            start: code.offset_of(item.tokens[0]),
            has_macro_use: item.attribute("macro_use").is_some(),
            ..Module::default()
        });
        let folder = format!("{folder}/{name}");
        if !matches!(item.rest[..], [_, name, ";"] if is_word(name)) {
            return self.items(index, code, &code.items_inside(item), &folder);
        }
        let paths = [format!("{folder}.rs"), format!("{folder}/mod.rs")];
        let mut files = paths.iter().map(|path| (path, (self.read)(path)));
        match files.find(|(_, text)| !is_missing(text)) {
            Some((path, text)) => self.file(index, path.clone(), text, &folder),
            None => {
                let [file, other] = paths;
                let cause = format!("`mod {name};` has no file; write {file} or {other}");
                let semicolon = item.place.end - 1..item.place.end;
                let body = format!(" {{ {} }}", refusal(&cause));
                self.modules[index].edits.push(Edit::new(semicolon, body));
            }
        }
    }
}

impl Module {
    /// Gives those of the item's tokens that stay whenever the module does.
    fn add<'a>(&mut self, code: &Code, item: &Item<'a>) -> Vec<&'a str> {
        let (name, place) = (item.name().to_owned(), item.place.clone());
        for pair in item.tokens.windows(2).filter(|pair| *pair == ["crate", "::"]) {
            self.edits.push(Edit::new(code.place_of(pair[0], pair[0]), format!("crate::{NAME}")));
        }
        let mut tokens = item.tokens.to_vec();
        let after_attributes = &item.tokens[item.attributes.concat().len()..];
        match (item.keyword(), after_attributes) {
            ("use", [first @ "pub", .., last]) => {
                let (statement, unused) = (code.place_of(first, last), imports(&item.rest));
                self.exports.push(Export { place, statement, unused, needed: Vec::new() });
                tokens.clear();
            }
            ("macro_rules", _) => {
                let export = item.attribute("macro_export");
                let export = export.map(|it| code.place_of(it[0], it[it.len() - 1]));
                let mentions = Mentions::of(&tokens);
                tokens.retain(|_| export.is_none());
                self.impls.extend(tokens.contains(&"impl").then(|| words(&tokens).collect()));
                self.macros.push(Macro { name, place, export, mentions, is_needed: false });
            }
            ("impl", _) => {
                self.impls.push(words(item.head_and_body().0).collect());
                for test in code.items_inside(item).into_iter().filter(Item::is_for_tests) {
                    tokens.retain(|token| !test.place.contains(&code.offset_of(token)));
                    self.edits.push(Edit::new(test.place, ""));
                }
            }
            ("trait", _) => {
                let methods = code.items_inside(item).iter().map(|it| it.name().into()).collect();
                self.definitions.push(Definition { name, methods, is_certain: true });
            }
            ("use" | "", _) => {}
            ("fn" | "struct" | "enum" | "union" | "type" | "const" | "static", _) => {
                self.definitions.push(Definition { name, methods: Vec::new(), is_certain: true });
            }
            // A call of a macro may define any name that it is given, or make an `impl` for it.
            _ => {
                let guess = |name| Definition { name, methods: Vec::new(), is_certain: false };
                self.definitions.extend(words(&item.rest).map(guess));
                self.impls.push(words(&item.rest).collect());
            }
        }
        tokens
    }
}

fn words(tokens: &[&str]) -> impl Iterator<Item = String> {
    tokens.iter().filter(|token| is_word(token)).map(|&word| word.into())
}

fn is_missing(text: &io::Result<String>) -> bool {
    text.as_ref().is_err_and(|error| [NotFound, NotADirectory].contains(&error.kind()))
}

fn refusal(cause: &str) -> String {
    format!("compile_error!({cause:?});")
}
