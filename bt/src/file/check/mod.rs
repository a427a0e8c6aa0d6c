//! Finds all that is wrong with a [`FileSet`].
//!
//! Each tree is checked once, however often it is called, and becomes a [`Template`]. Only a tree
//! that is loaded is expanded, and only once its size is known to be within the limits.

mod arguments;
mod calls;
mod copies;
mod expand;
mod nodes;
mod report;
mod signature;
mod template;
mod top_level;
mod unreachable;
mod writes;

use super::names::{choices, nearest};
use super::syntax::Part;
use super::{
    Catalog, CheckedTree, Diagnostic, DiagnosticMessage, ElementKey, FileSet, LoadError, Resolver,
};
use super::{Severity, limits};
use alloc::{format, vec::Vec};
use report::Report;
use signature::Signature;
use std::path::{Path, PathBuf};
use template::{Role, Step, Template, given};

/// Where in a [`FileSet`] something is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    /// The index of its [file](FileSet::file). The main one is 0.
    pub file: usize,
    /// Its key in that file's document.
    pub key: ElementKey,
}

/// A [`DiagnosticMessage`] of a node, variable, tree or include.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// What it is about.
    pub origin: Origin,
    /// What is wrong.
    pub fault: DiagnosticMessage,
    pub(super) part: Part,
}

/// A tree that has loaded, and what is known of where it came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The tree.
    pub tree: CheckedTree,
    /// Where each of its nodes is written. The `run-once` above a root is written on its tree.
    pub origins: Vec<Origin>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    /// What is odd but does no harm, such as unconnected nodes.
    pub warnings: Vec<Diagnostic>,
}

/// Reads a file and its includes, checks them all, and expands the tree of this name, or else the
/// file's first.
///
/// ```
/// use bt::file::{Catalog, load};
///
/// let files = [
///     ("ai/guard.bt.kdl", "include rest.bt.kdl; tree guard { subtree rest }"),
///     ("ai/rest.bt.kdl", "tree rest { wait seconds=2 }"),
/// ];
/// let loaded = load("ai/guard.bt.kdl", &files, &Catalog::built_in(), None)?;
/// assert_eq!(loaded.tree.nodes[1].description.name, "wait");
/// assert_eq!(loaded.files.len(), 2);
/// # Ok::<(), bt::file::LoadError>(())
/// ```
pub fn load(
    path: impl AsRef<Path>,
    resolver: &(impl Resolver + ?Sized),
    catalog: &Catalog,
    tree: Option<&str>,
) -> Result<Loaded, LoadError> {
    FileSet::open(path, resolver)?.expand(catalog, tree)
}

impl FileSet {
    /// All that is wrong with every tree, for an editor to show.
    pub fn problems(&self, catalog: &Catalog) -> Vec<Problem> {
        self.templates(catalog).1
    }

    /// Checks every tree, and gives the warnings if there is no error.
    pub fn check(&self, catalog: &Catalog) -> Result<Vec<Diagnostic>, LoadError> {
        self.verdict(self.problems(catalog))
    }

    /// Checks every tree, and expands the one of this name, or else the main file's first.
    pub fn expand(&self, catalog: &Catalog, tree: Option<&str>) -> Result<Loaded, LoadError> {
        let (templates, problems) = self.templates(catalog);
        let warnings = self.verdict(problems)?;
        let is_wanted = |template: &Template| match tree {
            Some(name) => template.signature.name == name,
            None => template.signature.origin.file == 0,
        };
        let Some(main) = templates.iter().position(is_wanted) else {
            let known = || self.trees().map(|(name, _)| name);
            let fault = DiagnosticMessage {
                help: tree.and_then(|name| nearest(name, known())).or_else(|| choices(known())),
                ..DiagnosticMessage::new(match tree {
                    Some(name) => format!("there is no tree `{name}`"),
                    None => "the file has no tree of its own, so one must be named".into(),
                })
            };
            return Err(self.error([Diagnostic::of_file(self.file(0).0, fault)].into()));
        };
        let (tree, origins) = expand::expand(self, &templates, main);
        Ok(Loaded { tree, origins, files: self.paths.clone(), warnings })
    }

    fn templates<'a>(&'a self, catalog: &'a Catalog) -> (Vec<Template<'a>>, Vec<Problem>) {
        let mut report = Report::new(self.failed_includes.clone());
        top_level::check(self, &mut report);
        let signatures = signature::read_all(self, catalog, &mut report);
        let roots = nodes::check_all(self, catalog, &signatures, &mut report);
        let templates = signatures.into_iter().zip(roots);
        let templates: Vec<_> =
            templates.map(|(signature, root)| Template { signature, root }).collect();
        writes::check_writes(&templates, &mut report);
        calls::check(self, &templates, &mut report);
        (templates, report.problems)
    }

    fn verdict(&self, mut problems: Vec<Problem>) -> Result<Vec<Diagnostic>, LoadError> {
        // Past the limit, warnings give way to errors.
        problems.sort_by_key(|problem| core::cmp::Reverse(problem.fault.severity));
        let failed = problems.first().is_some_and(|worst| worst.fault.severity == Severity::Error);
        let omitted = problems.len().saturating_sub(limits::DIAGNOSTICS);
        problems.truncate(limits::DIAGNOSTICS);
        let mut diagnostics = self.syntax_errors.clone();
        problems.sort_by_key(|problem| problem.origin.file);
        for problems in problems.chunk_by(|a, b| a.origin.file == b.origin.file) {
            let (path, document) = self.file(problems[0].origin.file);
            let written = document.syntax.write();
            let flaws = problems.iter().map(|Problem { origin, part, fault }| {
                (document.syntax.span(&written, origin.key, *part), fault.clone())
            });
            diagnostics.extend(Diagnostic::locate(path, &written.text, flaws.collect()));
        }
        if !failed {
            return Ok(diagnostics);
        }
        let error = self.error(diagnostics);
        Err(LoadError { omitted: error.omitted + omitted, ..error })
    }

    fn error(&self, diagnostics: Vec<Diagnostic>) -> LoadError {
        LoadError { files: self.paths.clone(), ..LoadError::new(self.file(0).0, diagnostics) }
    }
}
