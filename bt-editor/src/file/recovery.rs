//! Hidden copies of unsaved work, beside their file. Each editor writes only its own.

use super::file_name;
use bt::file::{Disk, Document, Resolver};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::{fs, io};

const SUFFIX: &str = ".unsaved";
const EDITOR_PREFIX: &str = ".editor-";

/// One editor's recovery file: `.NAME.editor-ID.unsaved`.
pub struct Recovery {
    original: PathBuf,
    path: PathBuf,
    /// A slow disk must not delay a frame.
    writer: Option<JoinHandle<io::Result<()>>>,
}

/// The contents of a recovery file.
pub struct UnsavedWork {
    pub document: Document,
    /// The text that the work began from, which shows whether the file has changed since.
    pub base: Option<String>,
    path: PathBuf,
}

impl UnsavedWork {
    /// Deletes its recovery file. An editor that is still running writes that again.
    pub fn discard(&self) {
        remove_files(&self.path);
    }
}

impl Recovery {
    pub fn new(original: &Path) -> Self {
        let id: u64 = RandomState::new().hash_one(std::process::id());
        let name: String = format!(".{}{EDITOR_PREFIX}{id:016x}{SUFFIX}", file_name(original));
        Self { original: original.into(), path: original.with_file_name(name), writer: None }
    }

    /// The file whose work `path` holds, if it is a recovery file.
    pub fn find_original(path: &Path) -> Option<PathBuf> {
        let name: String = file_name(path);
        let name: &str = name.strip_prefix('.')?.strip_suffix(SUFFIX)?;
        Some(path.with_file_name(name.rsplit_once(EDITOR_PREFIX).map_or(name, |(name, _)| name)))
    }

    /// The work that other editors have left for the same file, the latest first.
    pub fn read_others(&self) -> impl Iterator<Item = UnsavedWork> {
        let entries = self.original.parent().and_then(|directory| directory.read_dir().ok());
        let mut paths: Vec<PathBuf> =
            entries.into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| {
            *path != self.path
                && Self::find_original(path).as_ref() == Some(&self.original)
                && !file_name(path).ends_with(&format!(".base{SUFFIX}"))
        });
        paths.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
        paths.into_iter().rev().filter_map(|path| {
            let document: Document = Document::open(&path, &Disk).ok()?;
            Some(UnsavedWork { document, base: Disk.read(&get_base_path(&path)).ok(), path })
        })
    }

    /// Makes the recovery file of `work` this editor's own.
    pub fn adopt(&mut self, work: &UnsavedWork) {
        _ = self.wait();
        _ = fs::rename(&work.path, &self.path);
        _ = fs::rename(get_base_path(&work.path), get_base_path(&self.path));
    }

    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    pub fn is_busy(&self) -> bool {
        self.writer.as_ref().is_some_and(|writer| !writer.is_finished())
    }

    /// Starts to write a copy. The result of an earlier write that [`wait`](Self::wait) has not
    /// returned is dropped.
    pub fn start_write(&mut self, document: Document, base: Option<String>) {
        _ = self.wait();
        let (original, path) = (self.original.clone(), self.path.clone());
        self.writer = Some(thread::spawn(move || {
            let base_path: PathBuf = get_base_path(&path);
            [&path, &base_path]
                .into_iter()
                .try_for_each(|path| copy_permissions(&original, path))?;
            document.save(path)?;
            fs::write(base_path, base.unwrap_or_default())
        }));
    }

    /// The result of the last write.
    pub fn wait(&mut self) -> io::Result<()> {
        let report_panic = |_| Err(io::Error::other("the writer thread panicked"));
        self.writer.take().map_or(Ok(()), |writer| writer.join().unwrap_or_else(report_panic))
    }

    pub fn remove(&mut self) {
        _ = self.wait();
        remove_files(&self.path);
    }
}

fn get_base_path(path: &Path) -> PathBuf {
    path.with_extension(format!("base{SUFFIX}"))
}

fn remove_files(path: &Path) {
    _ = (fs::remove_file(path), fs::remove_file(get_base_path(path)));
}

/// Creates `copy` if need be, with the mode and group of `original`, and writable by its owner.
#[cfg(unix)]
fn copy_permissions(original: &Path, copy: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};

    let Ok(metadata) = original.metadata() else { return Ok(()) };
    let file: fs::File = fs::File::options().append(true).create(true).mode(0o600).open(copy)?;
    // The group's permissions must not go to another group.
    let mask: u32 = if fchown(&file, None, Some(metadata.gid())).is_ok() { 0o777 } else { 0o707 };
    // A file system without modes refuses this, and the copy is still needed there.
    _ = file.set_permissions(fs::Permissions::from_mode(metadata.mode() & mask | 0o200));
    Ok(())
}

/// A new file inherits the access rules of its directory.
#[cfg(not(unix))]
fn copy_permissions(_original: &Path, _copy: &Path) -> io::Result<()> {
    Ok(())
}
