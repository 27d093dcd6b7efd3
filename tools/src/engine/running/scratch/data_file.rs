//! The files that programs read and write.
//!
//! Programs talk to files, not pipes: no output can fill a buffer and deadlock, no grandchild can
//! keep the runner waiting, and nothing big is held in memory. A file is never used twice, since a
//! stray child of the first program could still write to it.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;

use crate::basics::error::{At, Result, bail};
use crate::basics::text;
use crate::basics::units::Bytes;

/// An open input, answer or output: a user's file, read-only, or a temporary one.
pub struct DataFile {
    pub path: PathBuf,
    pub file: Arc<File>,
    pub(super) is_temporary: bool,
}

/// A file as clean text.
pub struct CleanFile {
    pub clean: DataFile,
    /// The original, if it has no-break or zero-width spaces. In an answer they may be meant.
    pub with_odd_spaces: Option<DataFile>,
}

impl From<DataFile> for CleanFile {
    fn from(clean: DataFile) -> Self {
        Self { clean, with_odd_spaces: None }
    }
}

impl DataFile {
    pub fn open(path: &Path) -> Result<Self> {
        if !fs::metadata(path).at("read", path)?.is_file() {
            bail!("cannot read {}: it is not a regular file; name one", text::path(path));
        }
        let file = Arc::new(File::open(path).at("read", path)?);
        Ok(Self { path: path.into(), file, is_temporary: false })
    }

    /// No program can be given its path. Messages call it by the `title`.
    pub fn nameless(file: File, title: &str) -> Self {
        Self { path: title.into(), file: Arc::new(file), is_temporary: false }
    }

    pub fn size(&self) -> Result<Bytes> {
        Ok(Bytes(self.file.metadata().at("read", &self.path)?.len()))
    }

    pub fn rewound(&self) -> Result<&File> {
        (&*self.file).rewind().at("read", &self.path)?;
        Ok(&self.file)
    }

    /// The file from its start, as a standard stream for a program.
    pub fn stream(&self) -> Result<Stdio> {
        Ok(self.rewound()?.try_clone().at("open", &self.path)?.into())
    }

    pub fn head(&self, most: Bytes) -> Result<Vec<u8>> {
        self.read(0, most.0)
    }

    pub fn tail(&self, most: Bytes) -> Result<Vec<u8>> {
        self.read(self.size()?.0.saturating_sub(most.0), most.0)
    }

    fn read(&self, start: u64, most: u64) -> Result<Vec<u8>> {
        let (mut file, mut bytes) = (&*self.file, Vec::new());
        file.seek(SeekFrom::Start(start)).at("read", &self.path)?;
        file.take(most).read_to_end(&mut bytes).at("read", &self.path)?;
        Ok(bytes)
    }
}

impl Drop for DataFile {
    fn drop(&mut self) {
        if self.is_temporary {
            let _ = fs::remove_file(&self.path);
        }
    }
}
