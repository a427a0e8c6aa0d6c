use super::resolver::unreadable;
use super::syntax::Part;
use super::{DiagnosticMessage, Document, FileSet, Origin, Problem, limits};
use alloc::{format, string::String, vec, vec::Vec};
use std::collections::HashMap;
use std::io;
use std::path::{Component, Path, PathBuf};

/// Follows a document's includes, depth first. Its caller reads them, whenever it can.
pub struct Includes<I> {
    files: FileSet,
    /// As [`Resolver::identify`](super::Resolver::identify).
    identify: I,
    /// Each file that was tried, with its index if it was parsed.
    seen: HashMap<PathBuf, Option<usize>>,
    /// The files whose includes are being followed, each with those that it has left.
    chain: Vec<(usize, vec::IntoIter<Include>)>,
    wanted: Option<Include>,
    bytes: usize,
}

/// One `include` line.
struct Include {
    path: PathBuf,
    identity: PathBuf,
    origin: Origin,
}

impl<I: Fn(&Path) -> PathBuf> Includes<I> {
    pub fn new(path: &Path, document: Document, identify: I) -> Self {
        let files = FileSet {
            documents: Vec::new(),
            paths: vec![path.into()],
            failed_includes: Vec::new(),
            syntax_errors: Vec::new(),
        };
        let identity = identify(&normalize_path(path, &identify));
        let mut includes = Self {
            files,
            identify,
            seen: HashMap::new(),
            chain: Vec::new(),
            wanted: None,
            bytes: 0,
        };
        includes.enter(path.into(), identity, document);
        includes.wanted = includes.next_untried();
        includes
    }

    /// The file to read next.
    pub fn wanted(&self) -> Option<&Path> {
        self.wanted.as_ref().map(|include| &*include.path)
    }

    /// Takes what came of reading the wanted file.
    pub fn supply(&mut self, text: io::Result<String>) {
        let Some(Include { path, identity, origin }) = self.wanted.take() else { return };
        self.seen.insert(identity.clone(), None);
        self.files.paths.push(path.clone());
        match self.parse(&path, text) {
            Ok(document) => self.enter(path, identity, document),
            Err(fault) => self.refuse(origin, fault),
        }
        self.wanted = self.next_untried();
    }

    /// Reads all that are still wanted.
    pub fn finish(mut self, read: impl Fn(&Path) -> io::Result<String>) -> FileSet {
        while let Some(path) = self.wanted() {
            self.supply(read(path));
        }
        self.files
    }

    fn next_untried(&mut self) -> Option<Include> {
        loop {
            let Some(include) = self.chain.last_mut()?.1.next() else {
                self.chain.pop();
                continue;
            };
            match self.is_untried(&include) {
                Ok(true) => return Some(include),
                Ok(false) => {}
                Err(fault) => self.refuse(include.origin, fault),
            }
        }
    }

    fn enter(&mut self, path: PathBuf, identity: PathBuf, document: Document) {
        let (file, folder) = (self.files.documents.len(), path.parent().unwrap_or(&path));
        let include = |key| {
            // A path typed on Windows means the same elsewhere.
            let path = folder.join(document.name(key).replace('\\', "/"));
            let path: PathBuf = normalize_path(&path, &self.identify);
            Include { identity: (self.identify)(&path), path, origin: Origin { file, key } }
        };
        let named = document.includes().filter(|&key| !document.name(key).is_empty());
        self.chain.push((file, named.map(include).collect::<Vec<_>>().into_iter()));
        self.seen.insert(identity, Some(file));
        self.files.documents.push((path, document));
    }

    fn is_untried(&self, include: &Include) -> Result<bool, DiagnosticMessage> {
        match self.seen.get(&include.identity) {
            Some(&file) => self.refuse_cycle(file).map(|()| false),
            None if self.seen.len() >= limits::FILES => {
                Err(DiagnosticMessage::too_many("files", limits::FILES))
            }
            None => Ok(true),
        }
    }

    fn refuse_cycle(&self, file: Option<usize>) -> Result<(), DiagnosticMessage> {
        let Some(start) = self.chain.iter().position(|(above, _)| Some(*above) == file) else {
            return Ok(());
        };
        let paths = self.chain[start..].iter().map(|(file, _)| self.files.file(*file).0);
        let cycle = super::names::cycle(paths.map(|path| String::from(path.to_string_lossy())));
        Err(DiagnosticMessage::new(format!("files include each other: {cycle}")))
    }

    fn parse(
        &mut self,
        path: &Path,
        text: io::Result<String>,
    ) -> Result<Document, DiagnosticMessage> {
        let text = text.map_err(|error| unreadable(path, &error))?;
        self.bytes += text.len();
        if self.bytes > limits::BYTES {
            return Err(DiagnosticMessage::too_many("bytes in the included files", limits::BYTES));
        }
        Document::parse_file(path, &text).map_err(|error| {
            self.files.syntax_errors.extend(error.diagnostics);
            DiagnosticMessage::new(format!("`{}` has errors", path.display()))
        })
    }

    fn refuse(&mut self, origin: Origin, fault: DiagnosticMessage) {
        self.files.failed_includes.push(Problem { origin, part: Part::Value(0), fault });
    }
}

/// Removes each `.` from `path`, and each `..` together with the directory before it, unless that
/// directory is a symbolic link whose target has another parent.
fn normalize_path(path: &Path, identify: &impl Fn(&Path) -> PathBuf) -> PathBuf {
    /// Linux's `PATH_MAX`. Querying each `..` of a longer path would take quadratic time.
    const MAX_QUERIED_BYTES: usize = 4096;
    let is_queried: bool = path.as_os_str().len() <= MAX_QUERIED_BYTES;
    let mut normalized = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir
                if normalized.file_name().is_some()
                    && !(is_queried && has_different_parent(&normalized, identify)) =>
            {
                normalized.pop();
            }
            _ => normalized.push(component),
        }
    }
    normalized
}

/// Whether `identify` resolves `directory/..`, and to something other than the lexical parent.
fn has_different_parent(directory: &Path, identify: &impl Fn(&Path) -> PathBuf) -> bool {
    let resolved_parent: PathBuf = identify(&directory.join(".."));
    let lexical_parent: Option<&Path> = directory.parent().filter(|parent| !parent.is_empty());
    identify(directory).parent() == Some(&resolved_parent)
        && identify(lexical_parent.unwrap_or(Path::new("."))) != resolved_parent
}
