//! What the runner says when it cannot do its job. A failing solution is a verdict, not an error.

use std::path::Path;
use std::{fmt, io};

use crate::basics::text;

/// A message that names the path or command, the cause and the remedy.
#[derive(Clone, Debug)]
pub struct Error(pub String);

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub fn first_line(&self) -> &str {
        self.0.lines().next().unwrap_or_default()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[macro_export]
macro_rules! bail {
    ($($message:tt)*) => { return Err($crate::basics::error::Error(format!($($message)*)).into()) };
}
pub use bail;

pub trait At<T> {
    /// Turns a failure into "cannot `verb` `path`: cause; remedy".
    fn at(self, verb: &str, path: &Path) -> Result<T>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, verb: &str, path: &Path) -> Result<T> {
        self.map_err(|error| cannot(verb, path, error))
    }
}

/// This is not a part of `at`, which is compiled again for each type.
fn cannot(verb: &str, path: &Path, error: io::Error) -> Error {
    use io::ErrorKind::*;
    let remedy = match error.kind() {
        NotFound | NotADirectory => "; check the path",
        IsADirectory => "; name a file",
        PermissionDenied | ReadOnlyFilesystem => "; check its permissions",
        StorageFull => "; free some disk space",
        _ => "",
    };
    Error(format!("cannot {verb} {}: {error}{remedy}", text::path(path)))
}
