//! The text to paste into a judge: the checks on it, and writing it to a file.

pub mod javascript;
mod joined;
mod portability;
mod version;
mod width;

use std::path::Path;
use std::{fs, io};

use crate::workspace::Workspace;
use crate::workspace::site::Site;
use engine::basics::error::{At, Result, bail};
use engine::basics::text;
use engine::basics::units::Bytes;
use engine::running::scratch;
pub use joined::join;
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
