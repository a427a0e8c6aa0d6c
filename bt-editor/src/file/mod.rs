//! The file being edited: its state on disk, its history, and what is shown of it.

mod callers;
mod history;
mod open_file;
mod recovery;
mod workbench;

pub use callers::Renames;
pub use open_file::OpenFile;
pub use recovery::UnsavedWork;
pub use workbench::{Selection, Workbench};

use crate::CatalogSource;
use std::path::{Path, PathBuf};

pub const TREE_ENDING: &str = ".bt.kdl";
pub const RECORDING_ENDING: &str = ".btrec";

/// A file to open, and the tree of it to show.
pub struct Target {
    pub path: PathBuf,
    pub tree: Option<String>,
    /// If not the one in use.
    pub catalog: Option<CatalogSource>,
}

impl Target {
    pub fn new(path: impl Into<PathBuf>, tree: Option<&str>) -> Self {
        Self { path: path.into(), tree: tree.map(String::from), catalog: None }
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

pub fn has_ending(path: &Path, ending: &str) -> bool {
    file_name(path).to_lowercase().ends_with(ending)
}

/// What a folder holds that is not hidden, by name. A file that so far exists only as unsaved work
/// is among them.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let paths = entries.map(|path| recovery::Recovery::find_original(&path).unwrap_or(path));
    let mut paths: Vec<PathBuf> = paths.filter(|it| !file_name(it).starts_with('.')).collect();
    paths.sort_by_cached_key(|path| (file_name(path).to_lowercase(), path.clone()));
    paths.dedup();
    paths
}
