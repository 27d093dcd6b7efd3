//! One run's temporary folder, and the locks by which runners share a workspace.

mod data_file;
mod working_folder;

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::basics::error::{At, Error, Result, bail};
use crate::basics::text;
use crate::basics::units::Bytes;
pub use data_file::{CleanFile, DataFile};
pub use working_folder::WorkingFolder;

/// A disk with less room than this counts as full.
pub const LEAST_ROOM: Bytes = Bytes::kb(128);

pub struct Scratch {
    folder: PathBuf,
    names_given: AtomicUsize,
    spare_folders: Mutex<Vec<PathBuf>>,
    disk_was_full: AtomicBool,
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
                let (names_given, spare_folders, disk_was_full) = Default::default();
                return Ok(Self { folder, names_given, spare_folders, disk_was_full, _lock: lock });
            }
        }
        bail!("cannot make a folder in {}; delete it and try again", text::path(&parent))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn working_folder(&self) -> Result<WorkingFolder<'_>> {
        let spare = self.spare_folders.lock().unwrap().pop();
        let make = || {
            let path = self.path("folder");
            fs::create_dir(&path).at("create", &path).map(|()| path)
        };
        Ok(WorkingFolder { path: spare.map_or_else(make, Ok)?, spares: &self.spare_folders })
    }

    /// Fails if the disk is full, or was when this was called before. A program whose output was
    /// cut off by that may not notice, so ask before blaming one, and before freeing a big output.
    pub fn check_room(&self) -> Result<()> {
        let probe = self.path("room");
        let written = fs::write(&probe, vec![1; LEAST_ROOM.0 as usize]);
        let _ = fs::remove_file(probe);
        let full = [io::ErrorKind::StorageFull, io::ErrorKind::QuotaExceeded];
        if written.is_err_and(|error| full.contains(&error.kind())) {
            self.disk_was_full.store(true, Relaxed);
        }
        if self.disk_was_full.load(Relaxed) { Err(self.full_disk()) } else { Ok(()) }
    }

    pub fn full_disk(&self) -> Error {
        let folder = text::path(&self.folder);
        Error(format!("the disk is full, so {folder} cannot be written; free some disk space"))
    }

    /// No other runner is at work in this workspace.
    pub fn is_alone(&self) -> bool {
        let entries = fs::read_dir(self.folder.with_file_name("")).into_iter().flatten().flatten();
        let is_held = |folder: PathBuf| {
            open_lock(&folder.with_extension("lock"))
                .is_ok_and(|lock| lock.try_lock_shared().is_err())
        };
        let paths = entries.map(|entry| entry.path());
        !paths.filter(|path| path.is_dir() && *path != self.folder).any(is_held)
    }

    /// A path that nothing has used yet.
    pub fn path(&self, name: &str) -> PathBuf {
        let number = self.names_given.fetch_add(1, Relaxed);
        self.folder.join(format!("{number}-{name}"))
    }

    pub fn empty_file(&self) -> Result<DataFile> {
        let path = self.path("data");
        let file = Arc::new(File::create_new(&path).at("create", &path)?);
        Ok(DataFile { path, file, is_temporary: true })
    }

    pub fn file_with(&self, bytes: &[u8]) -> Result<DataFile> {
        let data = self.empty_file()?;
        (&*data.file).write_all(bytes).at("write", &data.path)?;
        Ok(data)
    }

    pub fn open_clean(&self, path: &Path) -> Result<CleanFile> {
        self.cleaned(DataFile::open(path)?)
    }

    /// A copy with no spaces at the ends of lines, and no newline at its end.
    pub fn trimmed(&self, data: &DataFile) -> Result<DataFile> {
        let copy = self.empty_file()?;
        let (mut writer, mut newlines) = (BufWriter::new(&*copy.file), Vec::new());
        for line in BufReader::new(data.rewound()?).split(b'\n') {
            let line = line.at("read", &data.path)?;
            if !line.trim_ascii_end().is_empty() {
                writer.write_all(&mem::take(&mut newlines)).at("write", &copy.path)?;
                writer.write_all(line.trim_ascii_end()).at("write", &copy.path)?;
            }
            newlines.push(b'\n');
        }
        writer.flush().at("write", &copy.path)?;
        drop(writer);
        Ok(copy)
    }

    /// The file itself if it is clean text, and otherwise a clean copy.
    pub fn cleaned(&self, data: DataFile) -> Result<CleanFile> {
        let cleaned = text::clean(&mut data.rewound()?, &mut io::sink()).at("read", &data.path)?;
        if !cleaned.changed {
            return Ok(data.into());
        }
        let clean = self.empty_file()?;
        text::clean(&mut data.rewound()?, &mut &*clean.file).at("copy", &data.path)?;
        Ok(CleanFile { clean, with_odd_spaces: cleaned.odd_spaces.then_some(data) })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

/// Waits until no other thread or runner holds `path`, and holds it while the result lives.
pub fn lock(path: &Path) -> Result<File> {
    let file = open_lock(path)?;
    file.lock().at("lock", path)?;
    Ok(file)
}

/// Has `write` fill a hidden file beside `target`, then renames that. So `target` is never half written.
pub fn write_atomically(
    target: &Path,
    write: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<()> {
    let temporary = target.with_file_name(format!(".writing-{}", std::process::id()));
    let written = write(&temporary).and_then(|()| fs::rename(&temporary, target));
    written.inspect_err(|_| drop(fs::remove_file(&temporary)))
}

/// Makes the file's folder too.
pub fn write(path: &Path, text: &str) -> Result<()> {
    create_parent(path)?;
    fs::write(path, text).at("write", path)
}

fn create_parent(path: &Path) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).at("create", folder)
}

fn open_lock(path: &Path) -> Result<File> {
    create_parent(path)?;
    let mut options = File::options();
    options.create(true).write(true).open(path).at("create", path)
}
