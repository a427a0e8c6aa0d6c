use super::{TREE_ENDING, UnsavedWork, file_name, has_ending, list, recovery::Recovery};
use crate::{CatalogSource, edits::free_name};
use bt::file::{Catalog, Disk, Document, FileSet, LoadError, Resolver};
use std::cell::Cell;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const UNTITLED: &str = "untitled";

/// A document with at least one tree, and how it stands with the disk.
pub struct OpenFile {
    pub files: FileSet,
    pub catalog: Catalog,
    /// The tree files of its folder.
    pub neighbours: Vec<PathBuf>,
    /// Whether the user chose its path.
    pub is_named: bool,
    source: CatalogSource,
    /// The document that leaves nothing to save, if there is one.
    saved: Option<Document>,
    is_dirty: bool,
    /// The file's text when it was last read or written.
    known_text: Option<String>,
    /// Of the file, its includes and its catalog.
    stamps: Vec<Option<(SystemTime, u64)>>,
    recovery: Recovery,
    is_recovery_stale: bool,
    /// Whether the user has given up the unsaved work, and not edited since.
    is_discarded: bool,
}

impl OpenFile {
    /// A file that does not exist yet starts with an empty tree.
    pub fn open(path: &Path, source: CatalogSource) -> Result<Self, LoadError> {
        let path = &std::path::absolute(path).unwrap_or_else(|_| path.into());
        let (known_text, document) = read(path)?;
        let mut file = Self {
            files: FileSet::new(path, document.clone(), &Disk),
            catalog: source.load(path)?,
            neighbours: Vec::new(),
            is_named: true,
            source,
            saved: Some(document),
            is_dirty: false,
            known_text,
            stamps: Vec::new(),
            recovery: Recovery::new(path),
            is_recovery_stale: false,
            is_discarded: false,
        };
        file.rescan_disk();
        Ok(file)
    }

    pub fn untitled(folder: &Path, source: CatalogSource) -> Result<Self, LoadError> {
        let path = |name: &str| folder.join(format!("{name}{TREE_ENDING}"));
        let mut file = Self::open(&path(&free_name(UNTITLED, |it| path(it).exists())), source)?;
        file.is_named = false;
        Ok(file)
    }

    pub fn path(&self) -> &Path {
        self.files.file(0).0
    }

    pub fn folder(&self) -> &Path {
        self.path().parent().unwrap_or(self.path())
    }

    pub fn source(&self) -> &CatalogSource {
        &self.source
    }

    pub fn is_dirty(&self) -> bool {
        self.is_dirty
    }

    pub fn set_document(&mut self, document: Document) {
        let includes = |it: &Document| {
            it.includes().map(|key| (key, it.name(key).to_owned())).collect::<Vec<_>>()
        };
        if includes(&document) == includes(self.files.document()) {
            *self.files.document_mut() = document;
        } else {
            self.files = FileSet::new(self.path(), document, &Disk);
        }
        self.compare_with_saved();
    }

    /// Writes it to `path`, which then is its own, whatever was there.
    pub fn save_as(&mut self, path: &Path) -> io::Result<()> {
        let mut document = self.files.document().clone();
        if let Some(folder) = path.parent().filter(|&folder| folder != self.folder()) {
            move_includes(&mut document, self.folder(), folder);
        }
        // Unedited, it may differ from the file by the tree that it was given.
        if self.is_dirty || path != self.path() || !path.exists() {
            let result: io::Result<()> = document.save(path);
            // A save whose final sync fails has replaced the file, and that is no outside change.
            if result.is_err() && path == self.path() {
                self.known_text = Disk
                    .read(path)
                    .ok()
                    .filter(|text| *text == document.to_string())
                    .or(self.known_text.take());
            }
            result?;
        }
        self.recovery.remove();
        self.files = FileSet::new(path, document.clone(), &Disk);
        (self.recovery, self.is_named) = (Recovery::new(path), true);
        self.known_text = Disk.read(path).ok();
        self.set_saved(Some(document));
        self.rescan_disk();
        Ok(())
    }

    /// Whether another program has written the file.
    pub fn has_changed_outside(&self) -> bool {
        self.is_named && self.path().exists() && Disk.read(self.path()).ok() != self.known_text
    }

    /// Reads what is on disk, for the caller to put in place.
    pub fn take_theirs(&mut self) -> Result<Document, LoadError> {
        let (text, document) = read(self.path())?;
        (self.known_text, self.saved) = (text, Some(document.clone()));
        Ok(document)
    }

    /// Lets the next save write over what is on disk.
    pub fn keep_mine(&mut self) {
        self.known_text = Disk.read(self.path()).ok();
        self.set_saved(None);
    }

    /// Reads the folder, and the includes and catalog if any file has changed. Tells if one had.
    pub fn rescan_disk(&mut self) -> bool {
        self.neighbours = list(self.folder());
        self.neighbours.retain(|path| has_ending(path, TREE_ENDING));
        let paths = self.files.paths().iter().cloned().chain(self.source.path(self.path()));
        let stamp = |path: PathBuf| path.metadata().and_then(|it| Ok((it.modified()?, it.len())));
        let stamps: Vec<_> = paths.map(|path| stamp(path).ok()).collect();
        let before = std::mem::replace(&mut self.stamps, stamps);
        if before.is_empty() || before == self.stamps {
            return false;
        }
        if self.known_text.is_some() && !self.path().exists() {
            self.keep_mine();
        }
        self.files = FileSet::new(self.path(), self.files.document().clone(), &Disk);
        // One that is half written is read again when it is whole.
        if let Ok(catalog) = self.source.load(self.path()) {
            self.catalog = catalog;
        }
        true
    }

    /// The latest unsaved work of another editor that differs from the file. Copies that do not
    /// differ are deleted.
    pub fn find_unsaved_work(&self) -> Option<UnsavedWork> {
        self.recovery.read_others().filter(|work| work.document.trees().next().is_some()).find(
            |work| {
                let is_saved: bool = work.document.to_string() == self.files.document().to_string();
                if is_saved {
                    work.discard();
                }
                !is_saved
            },
        )
    }

    /// Takes over the recovery file of `work`, and the text that it began from.
    pub fn adopt_recovery(&mut self, work: UnsavedWork) {
        self.recovery.adopt(&work);
        self.known_text = work.base;
    }

    /// Gives up the unsaved work, so that the next run does not offer it.
    pub fn discard(&mut self) {
        self.recovery.remove();
        (self.is_recovery_stale, self.is_discarded) = (false, true);
    }

    /// Brings the recovery file up to date, and tells if the last try failed.
    pub fn keep_recovery(&mut self) -> io::Result<()> {
        if self.recovery.is_busy() {
            return Ok(());
        }
        let last = self.recovery.wait();
        self.is_recovery_stale |= last.is_err();
        self.update_recovery();
        last
    }

    fn update_recovery(&mut self) {
        // Another editor may have recovered or discarded this one's copy.
        let is_missing: bool = self.is_dirty
            && !self.is_discarded
            && !self.recovery.is_busy()
            && !self.recovery.exists();
        if !(std::mem::take(&mut self.is_recovery_stale) || is_missing) {
            return;
        }
        if self.is_dirty {
            self.recovery.start_write(self.files.document().clone(), self.known_text.clone());
        } else {
            self.recovery.remove();
        }
    }

    fn set_saved(&mut self, saved: Option<Document>) {
        self.saved = saved;
        self.compare_with_saved();
    }

    fn compare_with_saved(&mut self) {
        self.is_dirty =
            !self.saved.as_ref().is_some_and(|it| self.files.document().is_unchanged_from(it));
        (self.is_recovery_stale, self.is_discarded) = (true, false);
    }
}

impl Drop for OpenFile {
    // A game that embeds the editor may end, or panic, without asking.
    fn drop(&mut self) {
        self.update_recovery();
        _ = self.recovery.wait();
    }
}

/// Keeps the includes of a document that moves to another folder on the same files.
fn move_includes(document: &mut Document, from: &Path, to: &Path) {
    for include in document.includes().collect::<Vec<_>>() {
        let target = Disk.identify(&from.join(document.name(include).replace('\\', "/")));
        let path = pathdiff::diff_paths(&target, Disk.identify(to)).unwrap_or(target);
        document.set_include(include, &path.to_string_lossy().replace('\\', "/"));
    }
}

/// The file's text if it exists, and the document that this very text makes.
fn read(path: &Path) -> Result<(Option<String>, Document), LoadError> {
    let text = Cell::new(None);
    let disk = |path: &Path| Disk.read(path).inspect(|read| text.set(Some(read.clone())));
    let mut document = if path.exists() { Document::open(path, &disk)? } else { Document::new() };
    if document.trees().next().is_none() {
        let name = file_name(path);
        let stem = name.split('.').next().filter(|stem| !stem.starts_with(UNTITLED));
        _ = document.add_tree(stem.unwrap_or_default()).or_else(|_| document.add_tree("main"));
    }
    Ok((text.into_inner(), document))
}
