//! Carries the renaming of trees and variables over to the other files that call them.

use super::OpenFile;
use bt::file::{Disk, Document, FileSet, Resolver};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::{fmt, io};

/// What a save renamed, by each tree's old name.
pub struct Renames(BTreeMap<String, Renamed>);

struct Renamed {
    tree: String,
    /// Old and new names.
    variables: Vec<(String, String)>,
}

impl fmt::Display for Renames {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = self.0.iter().flat_map(|(was, renamed)| {
            [(was, &renamed.tree)]
                .into_iter()
                .chain(renamed.variables.iter().map(|(was, now)| (was, now)))
        });
        names
            .filter(|(was, now)| was != now)
            .try_for_each(|(was, now)| writeln!(f, "“{was}” is now “{now}”."))
    }
}

impl Renames {
    /// `new` must come from edits of `old`, so that a key means the same in both.
    pub fn between(old: &Document, new: &Document) -> Self {
        let kept =
            old.trees().filter(|&tree| new.contains(tree) && new.tree_of(tree) == Some(tree));
        let renamed = kept.filter_map(|tree| {
            let names: HashMap<_, _> = new.variables(tree).map(|it| (it.key, it.name)).collect();
            let variables = old.variables(tree).filter_map(|was| {
                let now = *names.get(&was.key)?;
                (was.name != now).then(|| (was.name.into(), now.into()))
            });
            let renamed = Renamed { tree: new.name(tree).into(), variables: variables.collect() };
            let is_same = renamed.tree == old.name(tree) && renamed.variables.is_empty();
            (!is_same).then(|| (old.name(tree).into(), renamed))
        });
        Self(renamed.collect())
    }

    /// `new` with the names that its trees and variables seem to have had in `old`, for when keys
    /// cannot tell: a name that is gone has become the new one in its place.
    pub fn undone(old: &Document, new: &Document) -> Document {
        let mut undone = new.clone();
        for (was, tree) in old.trees().zip(new.trees()) {
            if old.tree(new.name(tree)).is_none() {
                // This is refused if the old name is still in use.
                _ = undone.rename_tree(tree, old.name(was));
            }
            let Some(was) = old.tree(undone.name(tree)) else { continue };
            for (before, now) in old.variables(was).zip(new.variables(tree)) {
                if old.variable(was, now.name).is_none() {
                    _ = undone.rename_variable(now.key, before.name);
                }
            }
        }
        undone
    }

    /// The files that use an old name, of those that are loaded with `file` from its folder.
    pub fn callers(&self, file: &OpenFile) -> Vec<PathBuf> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let own = Disk.identify(file.path());
        let mut related = BTreeSet::new();
        for files in file.neighbours.iter().filter_map(|path| FileSet::open(path, &Disk).ok()) {
            let paths: Vec<PathBuf> = files.paths().iter().map(|it| Disk.identify(it)).collect();
            if paths.contains(&own) {
                related.extend(paths);
            }
        }
        let is_caller =
            |path: &PathBuf| Document::open(path, &Disk).is_ok_and(|mut it| self.apply(&mut it));
        related.into_iter().filter(|path| *path != own && is_caller(path)).collect()
    }

    pub fn update(&self, path: &Path) -> io::Result<()> {
        let mut document = Document::open(path, &Disk).map_err(io::Error::other)?;
        self.apply(&mut document);
        document.save(path)
    }

    /// Tells if anything changed.
    fn apply(&self, document: &mut Document) -> bool {
        let old = document.clone();
        for node in old.trees().flat_map(|tree| old.nodes(tree)) {
            let Some(renamed) = old.callee(node).and_then(|callee| self.0.get(callee)) else {
                continue;
            };
            document.set_callee(node, &renamed.tree);
            // All go before any is set, since two variables may have swapped names.
            renamed.variables.iter().for_each(|(was, _)| document.set_param(node, was, None));
            for (was, now) in &renamed.variables {
                if let Some(argument) = old.param(node, was) {
                    document.set_param(node, now, Some(argument));
                }
            }
        }
        !document.is_unchanged_from(&old)
    }
}
