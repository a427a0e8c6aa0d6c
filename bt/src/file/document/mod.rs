mod clipboard;
mod layout;
mod nodes;
mod params;
#[cfg(not(target_family = "wasm"))]
mod save;
mod trees;
mod variables;

pub use params::Setting;
pub use variables::Declaration;

use super::syntax::{ElementKey, Part, Syntax};
use super::{Diagnostic, DiagnosticMessage, LoadError, Resolver, limits, resolver};
use crate::Value;
use alloc::{format, string::String, vec, vec::Vec};
use core::fmt;
use std::path::Path;

/// The words of the language.
pub(super) mod words {
    pub const VERSION: &str = "version";
    pub const INCLUDE: &str = "include";
    pub const TREE: &str = "tree";
    pub const LAYOUT: &str = "layout";
    pub const RUN_ONCE: &str = "run-once";
    pub const VAR: &str = "var";
    pub const TYPE: &str = "type";
    pub const DEFAULT: &str = "default";
    pub const SIGNAL: &str = "signal";
    pub const UNCONNECTED: &str = "unconnected";
    pub const SUBTREE: &str = "subtree";
    pub const ID: &str = "@id";
    pub const LABEL: &str = "@label";
    pub const DISABLED: &str = "@disabled";
}

/// One tree file, to be read and edited. It knows of no node types.
///
/// It displays as the text that it was parsed from, but for the lines that were edited. A clone
/// shares all that is not edited, which makes it a cheap step of undo.
///
/// Methods may panic on an [`ElementKey`] that the document does not [contain](Self::contains).
///
/// ```
/// use bt::Value;
/// use bt::file::{Document, Setting};
///
/// let mut document = Document::parse("tree guard {\n  sequence // in turn\n}\n")?;
/// let tree = document.tree("guard").unwrap();
/// let wait = document.create(tree, "wait");
/// document.set_param(wait, "seconds", Some(Setting::Literal(Value::Number(1.5))));
/// document.connect(document.children(tree)[0], 0, wait)?;
///
/// let text = "tree guard {\n  sequence { // in turn\n    wait seconds=1.5\n  }\n}\n";
/// assert_eq!(document.to_string(), text);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Document {
    pub(super) syntax: Syntax,
    /// By key. They go into the `layout` blocks only when the text is written.
    positions: Vec<Option<[i32; 2]>>,
}

/// Why an edit was refused. The document is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// A node would be its own ancestor.
    #[error("a node cannot go under itself")]
    Cycle,
    /// The tree would be deeper than [`limits::DEPTH`].
    #[error("a tree cannot have more than {} levels", limits::DEPTH)]
    TooDeep,
    /// Another tree of the file, or variable of the tree, has that name.
    #[error("the name `{0}` is taken")]
    NameTaken(String),
    /// The name is empty, or starts with `@`.
    #[error("a name cannot be empty or start with `@`")]
    BadName,
    /// Pasted text is not nodes.
    #[error("the text is not nodes: {0}")]
    NotNodes(String),
}

impl Document {
    /// The version of the format that is written, and the newest that is read.
    const VERSION: u32 = 1;

    /// A file with a version line and no trees.
    pub fn new() -> Self {
        let text = format!("{} {}\n", words::VERSION, Self::VERSION);
        Self::parse(&text).expect("a version line is a document")
    }

    /// Reads text. It fails only if that is not KDL, or is of a newer version.
    pub fn parse(text: &str) -> Result<Self, LoadError> {
        Self::parse_file(Path::new("<text>"), text)
    }

    /// Reads and parses a file, without its includes.
    pub fn open(path: &Path, resolver: &(impl Resolver + ?Sized)) -> Result<Self, LoadError> {
        Self::parse_file(path, &resolver::read(path, resolver)?)
    }

    pub(super) fn parse_file(path: &Path, text: &str) -> Result<Self, LoadError> {
        let syntax = parse_versioned(path, text, Self::VERSION)?;
        let mut document = Self { syntax, positions: Vec::new() };
        document.read_layouts();
        Ok(document)
    }

    /// Whether the key is of something that is in the document now.
    pub fn contains(&self, key: ElementKey) -> bool {
        self.syntax.ancestry(key).last() == Some(ElementKey::FILE)
    }

    /// Whether this clone of `earlier` has not been edited since, or only to what it already was.
    pub fn is_unchanged_from(&self, earlier: &Self) -> bool {
        self.positions == earlier.positions && self.syntax.is_unchanged_from(&earlier.syntax)
    }
}

impl Default for Document {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.with_layouts().write().text)
    }
}

/// Parses a tree file or a catalog, and refuses a version past `newest`.
pub(super) fn parse_versioned(path: &Path, text: &str, newest: u32) -> Result<Syntax, LoadError> {
    let fail = |flaws| LoadError::new(path, Diagnostic::locate(path, text, flaws));
    let syntax = Syntax::parse(text).map_err(fail)?;
    for line in syntax.named(ElementKey::FILE, words::VERSION) {
        let fault = match syntax[line].arguments().next() {
            Some(&Value::Integer(version)) if version > newest.into() => {
                let message = format!("the file is of version {version}, newer than {newest}");
                DiagnosticMessage::new(message).help("update bt to read it")
            }
            Some(Value::Integer(1..)) => continue,
            _ => DiagnosticMessage::new("a version is a whole number")
                .help(format!("write `version {newest}`")),
        };
        return Err(fail(vec![(syntax.span(&syntax.write(), line, Part::Name), fault)]));
    }
    Ok(syntax)
}

fn check_name(name: &str, taken: bool) -> Result<(), EditError> {
    if super::names::fold(name.trim()).chars().next().is_none_or(|first| first == '@') {
        Err(EditError::BadName)
    } else if taken {
        Err(EditError::NameTaken(name.into()))
    } else {
        Ok(())
    }
}
