//! Would the site's older Rust take this file?

use std::path::{Path, PathBuf};
use std::process::Command;

use super::Check;
use crate::compile::rustc::Version;
use crate::compile::{BuildError, Builder};
use crate::workspace::Solution;
use engine::basics::error::Result;
use engine::running::{process, scratch};

pub fn check_version(builder: &Builder, solution: &Solution) -> Result<Check> {
    let Some(version) = solution.settings.rust else {
        return Ok(Check::NotMade(
            "the site's Rust version is not known; set it as `rust=1.73` on the `// judge:` line"
                .into(),
        ));
    };
    if let Some(own) = builder.rustc.version().filter(|own| *own <= version) {
        return Ok(Check::Passed(format!("builds on Rust {own}, and the site has {version}")));
    }
    let folder = builder.scratch.path("version");
    let check = |mut command: Command| {
        command.args(["--emit=metadata", "--error-format=short"]);
        builder.compile_alone(command, &solution.source, &folder)
    };
    if let Some(old_rustc) = installed(version, builder.scratch.folder()) {
        let mut command = Command::new(old_rustc);
        command.arg("-Awarnings");
        return match check(command) {
            Ok(_) => Ok(Check::Passed(format!("builds on Rust {version}"))),
            Err(BuildError::Refused(said)) => Ok(refusal(version, &said.words)),
            Err(BuildError::Trouble(error)) => Err(error),
        };
    }

    let install = format!("`rustup toolchain install {version}`");
    let not_made = Check::NotMade(format!(
        "Rust {version}: neither it nor a working clippy is installed; run {install}"
    ));
    let Some(clippy) = builder.rustc.sibling("clippy-driver") else { return Ok(not_made) };
    scratch::write(&folder.join("clippy.toml"), &format!("msrv = \"{version}\"\n"))?;
    let mut command = Command::new(clippy);
    command.env("CLIPPY_CONF_DIR", &folder);
    command.args(["--cap-lints=allow", "--force-warn=clippy::incompatible_msrv"]);
    let Ok(said) = check(command) else { return Ok(not_made) };
    let hits: Vec<&str> = said.lines().filter(|line| line.contains("MSRV")).collect();
    Ok(match hits[..] {
        _ if said.contains("unknown lint") => not_made,
        [] => Check::Passed(format!(
            "clippy finds no std item newer than Rust {version}; for a full check, run {install}"
        )),
        _ => refusal(version, &hits.join("\n")),
    })
}

fn refusal(version: Version, said: &str) -> Check {
    Check::Failed(format!(
        "the site's Rust {version} would refuse it; use something older\n\
         if the site has a newer Rust, set `rust=` on the `// judge:` line; for BOJ, add `edition=2024`\n{}",
        said.trim_end()
    ))
}

/// That release's rustc, if rustup has it already. Nothing is downloaded.
fn installed(version: Version, folder: &Path) -> Option<PathBuf> {
    let rustup = process::find_program("rustup")?;
    let list = process::ask(&rustup, &["toolchain", "list"], folder).ok()?;
    let mut names = list.lines().flat_map(|line| line.split_whitespace().next());
    let name =
        names.find(|name| name.split('-').next().and_then(Version::parse) == Some(version))?;
    let path = process::ask(&rustup, &["which", "--toolchain", name, "rustc"], folder).ok()?;
    Some(path.trim().into())
}
