//! The text to paste into a judge: the checks on it, and writing it to a file.

pub mod javascript;
mod portability;
mod version;
mod width;

use std::path::Path;
use std::{fs, io};

use crate::compile::{BuildError, Builder, SourceFile};
use crate::workspace::Workspace;
use crate::workspace::site::Site;
use engine::basics::error::{At, Result, bail};
use engine::basics::text;
use engine::basics::units::Bytes;
use engine::running::scratch;
pub use portability::check_portability;
pub use version::check_version;
pub use width::check_width;

pub enum Check {
    Passed(String),
    Failed(String),
    /// It is named to the user, and does not stand in the way.
    NotMade(String),
    /// Something that may fail on the site. It does not stand in the way either.
    Warning(String),
}

/// The cases were judged with the library in files. This builds the very text, if it has a library.
pub fn check_joined(builder: &Builder, source: &SourceFile) -> Result<Option<Check>> {
    if source.library.files.is_empty() {
        return Ok(None);
    }
    let files = text::count(source.library.files.len(), "file");
    Ok(Some(match builder.check(&SourceFile { library: Default::default(), ..source.clone() }) {
        Ok(()) => Check::Passed(format!("builds as one text, with {files} of your library")),
        Err(BuildError::Trouble(error)) => return Err(error),
        Err(BuildError::Refused(said)) => Check::Failed(format!(
            "it does not build as one text with your library\n{}",
            said.opening()
        )),
    }))
}

pub fn check_size(text: &str, site: &Site) -> Check {
    let (size, name) = (Bytes(text.len() as u64), site.name);
    match site.source_limit {
        None => Check::NotMade(format!("the size, {size}: {name}'s limit is not known")),
        Some(limit) if size <= limit => {
            Check::Passed(format!("{size}, within {name}'s limit of {limit}"))
        }
        Some(limit) => Check::Failed(format!(
            "{} bytes, over {name}'s limit of {limit}; shorten the file",
            size.0
        )),
    }
}

/// Writes the text, replacing only an empty file or what an earlier `copy` left there.
pub fn write_file(workspace: &Workspace, path: &Path, text: &str) -> Result<()> {
    let receipts = workspace.cache().join("copied");
    let receipt = || Some(receipts.join(text::digest(&fs::canonicalize(path).ok()?)));
    if path.is_file() {
        let old = fs::read(path).at("read", path)?;
        if old == text.as_bytes() {
            return Ok(());
        }
        let ours = receipt().and_then(|receipt| fs::read_to_string(receipt).ok())
            == Some(text::digest(&old));
        if !ours && !old.is_empty() {
            bail!(
                "{} holds something that `copy` did not write; delete it, or pick another file",
                text::path(path)
            );
        }
    }
    write_whole(path, text).at("write", path)?;
    if let Some(receipt) = receipt() {
        let _ = scratch::write(&receipt, &text::digest(&text.as_bytes()));
    }
    Ok(())
}

fn write_whole(path: &Path, text: &str) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        return fs::write(path, text); // a device, such as /dev/stdout
    }
    let target = fs::canonicalize(path).unwrap_or(path.into());
    scratch::write_atomically(&target, |temporary| fs::write(temporary, text))
}
