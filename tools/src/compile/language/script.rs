//! Python and JavaScript. A launcher runs the script, or calls its `solution`.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::tool::Tool;
use super::{ForeignSource, folder_with};
use crate::compile::{BuildError, Builder};
use engine::running::process::{self, Program};

const PYTHON: Tool =
    Tool { names: &["python3", "python", "py"], remedy: "install Python 3.7 or newer" };
const NODE: Tool = Tool { names: &["node"], remedy: "install Node.js" };
const PYTHON_LAUNCHER: &str = include_str!("../../../templates/launch/launch.py");
const FORK_SERVER: &str = include_str!("../../../templates/launch/fork_server.py");
const NODE_LAUNCHER: &str = include_str!("../../../templates/launch/launch.js");
/// In KB. Linux gives programs a stack that holds this; elsewhere, Node's default stands.
const NODE_STACK: &str =
    if cfg!(target_os = "linux") { "--stack-size=400000" } else { "--stack-size=984" };

pub fn python(builder: &Builder, source: &ForeignSource) -> Result<Program, BuildError> {
    static INTERPRETER: OnceLock<PathBuf> = OnceLock::new();
    let found = INTERPRETER.get().cloned().or_else(|| real_python(builder));
    let found = found.ok_or_else(|| PYTHON.missing(&source.label))?;
    let python =
        Program::new(INTERPRETER.get_or_init(|| found)).with_arguments(["-B", "-X", "utf8"]);
    let launcher = [("launch.py", PYTHON_LAUNCHER), ("judge_fork_server.py", FORK_SERVER)];
    launched(builder, source, python, &launcher).map(Program::with_forks)
}

pub fn javascript(builder: &Builder, source: &ForeignSource) -> Result<Program, BuildError> {
    let node = Program::new(NODE.find(&source.label)?).with_argument(NODE_STACK);
    launched(builder, source, node, &[("launch.cjs", NODE_LAUNCHER)])
}

/// The interpreter itself. What is on the path may be a slow wrapper, Python 2, or the stand-in
/// that Windows has when no Python is installed.
fn real_python(builder: &Builder) -> Option<PathBuf> {
    let question = "import sys; assert sys.version_info >= (3, 7); print(sys.executable)";
    PYTHON.candidates().find_map(|candidate| {
        let arguments = ["-X", "utf8", "-c", question];
        let path = process::ask(&candidate, &arguments, builder.scratch.folder()).ok()?;
        process::find_program(path.trim())
    })
}

/// The first of the `launcher`'s files is the one that is run.
fn launched(
    builder: &Builder,
    source: &ForeignSource,
    interpreter: Program,
    launcher: &[(&str, &str)],
) -> Result<Program, BuildError> {
    // A secret script is read where it is, and any other from a clean copy.
    let mut files = launcher.to_vec();
    if !source.is_secret {
        files.push(("source", &source.text));
    }
    let folder = builder.cached(&source.slot, &files, "", |slot| Ok(folder_with(slot, &files)?))?;
    let program = interpreter
        .with_argument(folder.join(launcher[0].0))
        .with_argument(&source.label)
        .with_argument(&source.path);
    Ok(if source.is_function() { program.with_result_file() } else { program })
}
