//! One run's temporary folder, and the locks by which runners share a workspace.

mod data_file;

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::error::{At, Result, bail};
use crate::text::{self, Cleaned};
pub use data_file::DataFile;
use data_file::Spares;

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

    /// This thread's own folder to run programs in, so that parallel ones share no files.
    pub fn working_folder(&self) -> PathBuf {
        let folder = self.folder.join(format!("{:?}", std::thread::current().id()));
        let _ = fs::create_dir(&folder);
        folder
    }

    /// No other runner is at work in this workspace.
    pub fn is_alone(&self) -> bool {
        let entries = fs::read_dir(self.folder.with_file_name("")).into_iter().flatten().flatten();
        let is_held = |folder: PathBuf| {
            open_lock(&folder.with_extension("lock"))
                .is_ok_and(|lock| lock.try_lock_shared().is_err())
        };
        !entries
            .map(|entry| entry.path())
            .filter(|path| path.is_dir() && *path != self.folder)
            .any(is_held)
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

pub fn create_parent(path: &Path) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).at("create", folder)
}

fn open_lock(path: &Path) -> Result<File> {
    create_parent(path)?;
    let mut options = File::options();
    options.create(true).write(true).open(path).at("create", path)
}
