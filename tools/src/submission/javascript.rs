//! For a site that takes JavaScript but not Rust: `solution` compiled to WebAssembly, inside a
//! JavaScript function of the same name.

use std::fs;
use std::time::Duration;

use crate::compile::{BuildError, Builder, Profile, SourceFile, WASM_TARGET, call};
use crate::judging::built::BuiltSolution;
use engine::basics::error::{At, Result, bail};
use engine::basics::text::base64;
use engine::basics::units::Bytes;
use engine::running::process::{self, Program};

pub const SITE_NODE: &str = "v24.14";

const WRAPPER: &str = include_str!("../../templates/wasm_wrapper.js");
const HARNESS: &str = include_str!("../../templates/node_harness.js");
/// What Node takes for itself, on top of the problem's limits.
const NODE_TIME: Duration = Duration::from_millis(500);
const NODE_MEMORY: Bytes = Bytes::mb(128);

pub fn build(builder: &Builder, source: &SourceFile) -> Result<String, BuildError> {
    if !builder.rustc.sysroot.join("lib/rustlib").join(WASM_TARGET).join("lib").is_dir() {
        bail!(
            "the site takes no Rust, and making JavaScript of it needs a compiler target \
             that is missing; run\nrustup target add {WASM_TARGET}"
        );
    }
    let module = builder.build(&call::wasm(source), Profile::Wasm);
    let path = module
        .map_err(|error| error.reworded(|said| call::in_users_terms(said, builder, source)))?;
    let module = fs::read(&path).at("read", &path)?;
    let mut text =
        String::from("// Written in Rust and compiled to WebAssembly. The source:\n//\n");
    let joined = source.joined().text;
    let lines = joined.trim_start_matches('\u{FEFF}').lines();
    // JavaScript ends a comment at any of these.
    for line in lines.flat_map(|line| line.split(['\r', '\u{2028}', '\u{2029}'])) {
        text += format!("// {line}").trim_end();
        text.push('\n');
    }
    Ok(text + "\n" + &WRAPPER.replace("MODULE_IN_BASE64", &base64(&module)))
}

/// Node's version, and the solution with the very `text` as its program. `None` without Node.
pub fn under_node(
    builder: &Builder,
    text: &str,
    native: &BuiltSolution,
) -> Result<Option<(String, BuiltSolution)>> {
    let Some(node) = process::find_program("node") else { return Ok(None) };
    let Ok(version) = process::ask(&node, &["--version"], builder.scratch.folder()) else {
        return Ok(None);
    };
    let mut built = BuiltSolution { program: Program::new(node), ..native.clone() };
    for (name, content) in [("harness.cjs", HARNESS), ("solution.js", text)] {
        let path = builder.scratch.path(name);
        fs::write(&path, content).at("write", &path)?;
        built.program = built.program.with_argument(path);
    }
    let limits = &mut built.rules.limits;
    (limits.time, limits.memory) = (limits.time + NODE_TIME, limits.memory + NODE_MEMORY);
    Ok(Some((version.trim().into(), built)))
}
