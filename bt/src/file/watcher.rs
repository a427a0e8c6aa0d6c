use super::{Disk, LoadError, Registry, Resolver};
use crate::{Context, Tree};
use alloc::{string::String, vec::Vec};
use core::{cell::RefCell, time::Duration};
use std::path::{Path, PathBuf};
use std::time::Instant;

/// How often the files are read. A change counts once two reads agree, so that a file is not loaded
/// in the middle of a save.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Keeps a tree up to date with its file and that file's includes.
///
/// It compares the files' contents when it is polled, so it needs no thread, and depends neither on
/// timestamps nor on how an editor saves.
///
/// ```no_run
/// use bt::file::{Registry, Watcher};
///
/// let registry = Registry::<()>::new();
/// let mut watcher = Watcher::new(&registry, "guard.bt.kdl", None)?;
/// let mut brain = watcher.tree().spawn(0);
/// loop {
///     if let Err(error) = watcher.poll(&registry) {
///         eprintln!("{error}");
///     }
///     brain.reload(watcher.tree(), &mut ());
///     brain.tick(&mut (), 1.0 / 60.0);
/// }
/// # Ok::<(), bt::file::LoadError>(())
/// ```
#[doc(alias = "hot_reload")]
pub struct Watcher<C: Context> {
    path: PathBuf,
    tree_name: Option<String>,
    tree: Tree<C>,
    files: Vec<WatchedFile>,
    last_poll: Instant,
}

/// A file's text is `None` if it cannot be read.
struct WatchedFile {
    path: PathBuf,
    loaded_text: Option<String>,
    polled_text: Option<String>,
}

impl<C: Context> Watcher<C> {
    /// Loads the tree of this name from a file, or else its first. After each change it has the tree
    /// that a new watcher would.
    ///
    /// # Errors
    /// As [`Registry::load`].
    pub fn new(
        registry: &Registry<C>,
        path: impl Into<PathBuf>,
        name: Option<&str>,
    ) -> Result<Self, LoadError> {
        let (path, mut files): (PathBuf, Vec<WatchedFile>) = (path.into(), Vec::new());
        let tree: Tree<C> = load_tree(registry, &path, name, &mut files)?;
        Ok(Self { path, tree_name: name.map(Into::into), tree, files, last_poll: Instant::now() })
    }

    /// The latest tree that loaded.
    pub fn tree(&self) -> &Tree<C> {
        &self.tree
    }

    /// Loads the tree again if a file has changed, and says whether it did. Call it on every frame.
    /// A change counts once polls a tenth of a second apart, by the wall clock, have both seen it.
    ///
    /// # Errors
    /// Once for each save that does not load. The old tree stays.
    pub fn poll(&mut self, registry: &Registry<C>) -> Result<bool, LoadError> {
        if self.last_poll.elapsed() < POLL_INTERVAL {
            return Ok(false);
        }
        self.last_poll = Instant::now();
        let (mut has_changed, mut is_stable) = (false, true);
        for file in &mut self.files {
            let text: Option<String> = Disk.read(&file.path).ok();
            has_changed |= text != file.loaded_text;
            is_stable &= text == file.polled_text;
            file.polled_text = text;
        }
        if has_changed && is_stable {
            self.tree =
                load_tree(registry, &self.path, self.tree_name.as_deref(), &mut self.files)?;
        }
        Ok(has_changed && is_stable)
    }
}

/// Records the text of each file that a load reads.
struct RecordingResolver(RefCell<Vec<WatchedFile>>);

impl Resolver for RecordingResolver {
    fn read(&self, path: &Path) -> std::io::Result<String> {
        let result: std::io::Result<String> = Disk.read(path);
        let text: Option<String> = result.as_ref().ok().cloned();
        self.0.borrow_mut().push(WatchedFile {
            path: path.into(),
            loaded_text: text.clone(),
            polled_text: text,
        });
        result
    }

    fn identify(&self, path: &Path) -> PathBuf {
        Disk.identify(path)
    }
}

/// Replaces `files` with those that the load reads, also if it fails.
fn load_tree<C: Context>(
    registry: &Registry<C>,
    path: &Path,
    name: Option<&str>,
    files: &mut Vec<WatchedFile>,
) -> Result<Tree<C>, LoadError> {
    let resolver = RecordingResolver(RefCell::default());
    let tree: Result<Tree<C>, LoadError> = registry.load_from(&resolver, path, name);
    *files = resolver.0.into_inner();
    tree
}
