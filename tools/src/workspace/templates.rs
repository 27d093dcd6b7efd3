//! Starts solutions and helpers from templates. An existing file is never touched.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::header::{Facts, Header};
use super::helpers::UNFILLED;
use super::settings::{Settings, settings_in};
use super::solution::{read_settings, read_source};
use super::{Helper, Problem, identity};
use crate::compile::rust::{Signature, ValueType};
use engine::basics::error::{At, Result};
use engine::basics::input_style::InputStyle;
use engine::running::process;

const OWN_TEMPLATES: &str = "problems/templates";
const STDIN: &str = include_str!("../../templates/stdin.rs");
const FUNCTION: &str = include_str!("../../templates/function.rs");
const GENERATOR: &str = include_str!("../../templates/generator.rs");
const CHECKER: &str = include_str!("../../templates/checker.rs");
const INTERACTOR: &str = include_str!("../../templates/interactor.rs");
const VALIDATOR: &str = include_str!("../../templates/validator.rs");
const FUNCTION_BRUTE: &str = include_str!("../../templates/function_brute.rs");
const FUNCTION_VALIDATOR: &str = include_str!("../../templates/function_validator.rs");

/// Marks the line of a solution template that a brute force has a `todo!` for.
const PLACEHOLDER: &str = "// replace this example with your answer";

/// What a new solution starts from.
pub(super) struct Template {
    pub body: String,
    /// The words of its own settings line, which is taken out of the body.
    pub settings: String,
}

impl Template {
    /// The user's own for this site, or else for standard input, or else the built-in one.
    pub fn of(problem: &Problem) -> Result<Self> {
        let site = problem.id.split_once('_').map(|(site, _)| site.to_lowercase());
        let default = if problem.site.style.is_function() { None } else { Some("default".into()) };
        let path = |name: String| problem.path_in(OWN_TEMPLATES, format!("{name}.rs"));
        let Some(path) = site.into_iter().chain(default).map(path).find(|path| path.exists())
        else {
            return Ok(Self::built_in(problem));
        };
        let text = read_source(&path)?;
        read_settings(Settings::of(problem.site), &text, &path)?;
        Ok(Self::from_text(&text))
    }

    pub fn built_in(problem: &Problem) -> Self {
        Self::from_text(match problem.site.style {
            InputStyle::Stdin => STDIN,
            InputStyle::Function => FUNCTION,
        })
    }

    /// What stands before and after the lines of the example in `solve`.
    pub fn around_example(&self) -> Option<(&str, &str)> {
        let (before, _) = self.body.split_once("    let example")?;
        Some((before, self.body.split_once(PLACEHOLDER)?.1.strip_prefix('\n')?))
    }

    fn from_text(text: &str) -> Self {
        let lines = text.trim_start_matches('\u{FEFF}').lines();
        let settings = lines.clone().find_map(settings_in).unwrap_or_default().into();
        let code =
            lines.filter(|line| settings_in(line).is_none()).skip_while(|line| line.is_empty());
        Self { body: code.flat_map(|line| [line, "\n"]).collect(), settings }
    }
}

/// Makes the case folder, and the solution unless there is one. Says whether it made the solution.
/// The `key` tells the problem from others, where its id does not.
pub fn create_solution(problem: &Problem, facts: &Facts, key: Option<String>) -> Result<bool> {
    let Template { body, settings } = Template::of(problem)?;
    let source = format!("{}{body}", Header::new(problem, &settings).with(facts));
    let is_made = all_or_nothing(|made| {
        made.folder(&problem.case_folder())?;
        if let Some(key) = key {
            made.file(&identity::key_path(problem), &format!("{key}\n"))?;
        }
        made.file(&problem.solution_path(), &source)
    })?;
    if is_made {
        problem.note_written(&source);
    }
    Ok(is_made)
}

pub fn create_spec(problem: &Problem, text: &str) -> Result<bool> {
    all_or_nothing(|made| made.file(&problem.spec_path(), text))
}

/// Says whether the file is new.
pub fn create_helper(problem: &Problem, helper: Helper) -> Result<bool> {
    let text = match (helper, problem.site.style) {
        (Helper::Brute, InputStyle::Stdin) => stdin_brute_force(),
        (Helper::Brute, InputStyle::Function) => function(FUNCTION_BRUTE, &signature(problem)),
        (Helper::Validator, InputStyle::Stdin) => VALIDATOR.into(),
        (Helper::Validator, InputStyle::Function) => function(
            FUNCTION_VALIDATOR,
            &Signature { result: ValueType::Bool, ..signature(problem) },
        ),
        (Helper::Generator, InputStyle::Stdin) => GENERATOR.into(),
        (Helper::Generator, InputStyle::Function) => argument_generator(&signature(problem)),
        (Helper::Checker, _) => CHECKER.into(),
        (Helper::Interactor, _) => INTERACTOR.into(),
    };
    all_or_nothing(|made| made.file(&problem.helper_path(helper), &text))
}

fn stdin_brute_force() -> String {
    let mut text = String::from("//! A slow, plainly right solution.\n\n");
    for line in Template::from_text(STDIN).body.lines() {
        text += &match line.ends_with(PLACEHOLDER) {
            true => format!("    {UNFILLED} answer for {{example}} the slow, plain way\")\n"),
            false => format!("{line}\n"),
        };
    }
    text
}

/// That of the problem's `solution`, or the template's while the problem has none.
fn signature(problem: &Problem) -> Signature {
    problem.signature().unwrap_or_else(|| Signature {
        parameters: vec![("example".into(), ValueType::Integer)],
        result: ValueType::Integer,
    })
}

fn function(template: &str, signature: &Signature) -> String {
    let shown = signature.parameters.iter().map(|(name, _)| format!("{{{name}:?}}"));
    let shown = shown.collect::<Vec<_>>().join(", ");
    template.replace("ARGUMENTS", &shown).replace("SIGNATURE", &signature.to_string())
}

/// The generator, with a `main` that prints one JSON value for each parameter.
fn argument_generator(signature: &Signature) -> String {
    let mut example = String::new();
    for (name, kind) in &signature.parameters {
        example += &format!("    let {name} = {};\n", random_value(kind));
    }
    example += "    // One JSON value a line, in the order of the parameters.\n";
    for (name, _) in &signature.parameters {
        example += &format!("    println!(\"{{{name}:?}}\");\n");
    }
    example += &format!("    {UNFILLED} keep these values within the problem's limits\");\n");
    let (before, rest) = GENERATOR.split_once("    let count").expect("it has an example");
    let (_, after) = rest.split_once("\n}").expect("its `main` ends");
    format!("{before}{example}}}{after}")
}

fn random_value(kind: &ValueType) -> String {
    let several = |item: &str, whole| {
        format!("(0..random.range(1, 10)).map(|_| {item}).collect::<{whole}>()")
    };
    match kind {
        ValueType::Integer | ValueType::Unknown => "random.range(1, 100)".into(),
        ValueType::Float => "random.range(1, 1000) as f64 / 10.0".into(),
        ValueType::Bool => "random.range(0, 1) == 1".into(),
        ValueType::Text => several("char::from(b'a' + random.range(0, 25) as u8)", "String"),
        ValueType::List(item) => several(&random_value(item), "Vec<_>"),
    }
}

/// If `make` fails, as on a full disk, what it made is removed, so nothing blocks the next try.
fn all_or_nothing(make: impl FnOnce(&mut Made) -> Result<bool>) -> Result<bool> {
    process::uninterrupted(|| {
        let mut made = Made(Vec::new());
        make(&mut made).inspect_err(|_| {
            for path in made.0.iter().rev() {
                let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
            }
        })
    })
}

/// The files and folders that were not there before, oldest first.
struct Made(Vec<PathBuf>);

impl Made {
    fn folder(&mut self, path: &Path) -> Result<()> {
        let is_missing = |folder: &&Path| folder.symlink_metadata().is_err();
        let missing: Vec<&Path> = path.ancestors().take_while(is_missing).collect();
        self.0.extend(missing.into_iter().rev().map(PathBuf::from));
        fs::create_dir_all(path).at("create", path)
    }

    /// Says whether the file is new.
    fn file(&mut self, path: &Path, text: &str) -> Result<bool> {
        self.folder(path.parent().unwrap_or(path))?;
        let mut file = match File::create_new(path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => return Ok(false),
            file => file.at("write", path)?,
        };
        self.0.push(path.into());
        file.write_all(text.as_bytes()).at("write", path)?;
        Ok(true)
    }
}
