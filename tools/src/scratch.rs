//! One run's temporary folder, and the files that programs read and write.
//!
//! Programs talk to files, never to pipes: no output can fill a buffer and deadlock, no grandchild
//! can keep the runner waiting, and nothing big is held in memory.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::error::{At, Result, bail};
use crate::text::{self, Cleaned};
use crate::units::Bytes;

/// Emptied files that wait for their next use, which is cheaper than making new ones.
type Spares = Mutex<Vec<(PathBuf, Arc<File>)>>;

pub struct Scratch {
    folder: PathBuf,
    names_given: AtomicUsize,
    spares: Arc<Spares>,
    _lock: File,
}

impl Scratch {
    /// Takes the first numbered folder that no other runner holds, and clears what a killed run left.
    pub fn claim(cache: &Path) -> Result<Self> {
        let parent = cache.join("run");
        for number in 0..1000 {
            let lock_path = parent.join(format!("{number}.lock"));
            let lock = open_lock(&lock_path)?;
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) => continue,
                locked => locked.map_err(io::Error::from).at("lock", &lock_path)?,
            }
            let folder = parent.join(number.to_string());
            let _ = fs::remove_dir_all(&folder);
            if fs::create_dir(&folder).is_ok() {
                let (names_given, spares) = Default::default();
                return Ok(Self { folder, names_given, spares, _lock: lock });
            }
        }
        bail!("cannot make a folder in {}; delete it and try again", text::path(&parent))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A path that nothing has used yet.
    pub fn path(&self, name: &str) -> PathBuf {
        let number = self.names_given.fetch_add(1, Relaxed);
        self.folder.join(format!("{number}-{name}"))
    }

    pub fn empty_file(&self) -> Result<DataFile> {
        let spare = self.spares.lock().unwrap().pop();
        let (path, file) = match spare {
            Some(spare) => spare,
            None => {
                let path = self.path("data");
                let file = File::create_new(&path).at("create", &path)?;
                (path, Arc::new(file))
            }
        };
        let home = Some(Arc::clone(&self.spares));
        Ok(DataFile { path, file, home })
    }

    pub fn file_with(&self, bytes: &[u8]) -> Result<DataFile> {
        let data = self.empty_file()?;
        (&*data.file).write_all(bytes).at("write", &data.path)?;
        Ok(data)
    }

    pub fn open_clean(&self, path: &Path) -> Result<(DataFile, Cleaned)> {
        self.cleaned(DataFile::open(path)?)
    }

    /// The file itself if it is clean text, and otherwise a clean copy.
    pub fn cleaned(&self, data: DataFile) -> Result<(DataFile, Cleaned)> {
        let cleaned = text::clean(data.rewound()?, io::sink()).at("read", &data.path)?;
        if !cleaned.changed {
            return Ok((data, cleaned));
        }
        let copy = self.empty_file()?;
        text::clean(data.rewound()?, &*copy.file).at("copy", &data.path)?;
        Ok((copy, cleaned))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.spares.lock().unwrap().clear();
        let _ = fs::remove_dir_all(&self.folder);
    }
}

/// Waits until no other thread or runner holds `path`, and holds it while the result lives.
pub fn lock(path: &Path) -> Result<File> {
    let file = open_lock(path)?;
    file.lock().at("lock", path)?;
    Ok(file)
}

fn open_lock(path: &Path) -> Result<File> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).at("create", folder)?;
    let mut options = File::options();
    options.create(true).write(true).open(path).at("create", path)
}

/// An open input, answer or output: a user's file, read-only, or a temporary one.
pub struct DataFile {
    pub path: PathBuf,
    pub file: Arc<File>,
    home: Option<Arc<Spares>>,
}

impl DataFile {
    pub fn open(path: &Path) -> Result<Self> {
        if !fs::metadata(path).at("read", path)?.is_file() {
            bail!("cannot read {}: it is not a regular file; name one", text::path(path));
        }
        let file = Arc::new(File::open(path).at("read", path)?);
        Ok(Self { path: path.into(), file, home: None })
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
        let Some(spares) = &self.home else { return };
        let empty = matches!(self.size(), Ok(Bytes(0))) || self.file.set_len(0).is_ok();
        if empty && self.rewound().is_ok() {
            let spare = (std::mem::take(&mut self.path), Arc::clone(&self.file));
            spares.lock().unwrap().push(spare);
        }
    }
}
