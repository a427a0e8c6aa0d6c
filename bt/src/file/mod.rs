//! Trees as `*.bt.kdl` files.
//!
//! Text becomes a [`Document`], which can be edited and saved. With its includes that is a
//! [`FileSet`], which a [`Catalog`] of node types checks, and expands into a [`CheckedTree`].
//! [`load`] does all three. A game needs none of these: its [`Registry`] loads a file into a
//! [`Tree`](crate::Tree), and a [`Watcher`] loads it again when it changes. Where an engine reads
//! the files, they go through a [`Loader`].

mod catalog;
mod check;
mod checked;
mod diagnostic;
mod document;
mod file_set;
mod includes;
mod instantiate;
pub mod limits;
mod literal;
mod loader;
mod names;
mod registry;
mod resolver;
mod separators;
mod syntax;
mod types;
#[allow(clippy::disallowed_methods, reason = "it needs a disk, so it is never used in wasm")]
mod watcher;

pub use crate::model::{Catalog, Source};
pub use check::{Loaded, Origin, Problem, load};
pub use checked::{Argument, CheckedNode, CheckedTree};
pub use diagnostic::{Diagnostic, DiagnosticMessage, LoadError, Severity};
pub use document::{Declaration, Document, EditError, Setting};
pub use file_set::FileSet;
pub use loader::Loader;
pub use names::same_name;
pub use registry::Registry;
pub use resolver::{Disk, Resolver};
pub use syntax::ElementKey;
pub use watcher::Watcher;
