/// Counting each use of a mesh. A small file can use a large mesh very many times.
pub(super) const MAX_TRIANGLE_COUNT: u64 = 20_000_000;

/// Why a glTF file could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GltfError {
    /// The file is not glTF 2.
    #[error("this is not a glTF 2 file: {0}")]
    Syntax(String),
    /// A part of the document is wrong, or cannot be read.
    #[error("{kind} {number}: {problem}")]
    #[non_exhaustive]
    Part {
        /// What the part is, such as a node or a buffer.
        kind: &'static str,
        /// Which it is, counted from 0.
        number: usize,
        /// What is wrong with it.
        problem: String,
    },
    /// The file requires an extension that is not supported, and that may change its geometry.
    #[error("the file requires the unsupported extension {0:?}; export it without that extension")]
    Extension(String),
    /// The scene has no triangles, or too many.
    #[error("a scene needs 1 to {MAX_TRIANGLE_COUNT} triangles, but this one has {0}")]
    Triangles(u64),
}

pub(super) fn create_error(kind: &'static str, index: usize, problem: impl ToString) -> GltfError {
    GltfError::Part { kind, number: index, problem: problem.to_string() }
}

/// Returns the element at `index` of one of the document's arrays, whose elements are a `kind`.
pub(super) fn get_item<'a, T>(
    items: &'a [T],
    kind: &'static str,
    index: usize,
) -> Result<&'a T, GltfError> {
    items.get(index).ok_or_else(|| create_error(kind, index, "the file has no such part"))
}
