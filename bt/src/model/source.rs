use super::Catalog;
use alloc::sync::Arc;
use std::path::PathBuf;

/// Where a tree came from, so that a tool can edit it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Source {
    /// Its file, as the resolver [identifies](crate::file::Resolver::identify) that.
    pub path: PathBuf,
    /// The nodes that the file may use.
    pub catalog: Arc<Catalog>,
}
