//! The most that tree files may hold. Input past a limit is refused with an error that names it.

/// The bytes in a file, and in all the files that it includes together.
pub const BYTES: usize = 16 << 20;
/// The names and values in one file.
pub const WORDS: usize = 1_000_000;
/// The values on one node.
pub const ARGUMENTS: usize = 256;
/// The files in one load.
pub const FILES: usize = 256;
/// The levels of a tree, with every call expanded.
pub const DEPTH: usize = crate::compile::MAX_DEPTH;
/// The nodes of a tree, with every call expanded.
pub const NODES: usize = 100_000;
/// The variables and signals of a tree, with every call expanded.
pub const VARIABLES: usize = 10_000;
/// The bytes of names and values in a tree, with every call expanded. It includes each bound
/// parameter's copy of its variable's name and, for an input, of its initial value.
pub const EXPANDED_BYTES: usize = 16 << 20;
/// The levels of lists within lists.
pub const LIST_DEPTH: usize = 8;
/// The numbers in a vector.
pub const VECTOR: usize = 64;
/// The diagnostics of one load. Those past it are counted.
pub const DIAGNOSTICS: usize = 1_000;

/// The levels of braces: a tree's nodes lie within `tree` and may lie within `unconnected`.
pub(super) const NESTING: usize = DEPTH + 2;
