use bt::file::{Catalog, Disk, LoadError};
use std::path::{Path, PathBuf};

/// Where the node types come from. A `&Catalog` converts into it.
#[derive(Clone, Debug, Default)]
pub enum CatalogSource {
    /// The `bt-catalog.kdl` beside each tree file, or if there is none the built-in nodes.
    #[default]
    Beside,
    /// This file.
    File(PathBuf),
    /// This catalog, such as that of a game's registry.
    Given(Catalog),
}

impl CatalogSource {
    /// The catalog for a tree file.
    pub fn load(&self, tree_file: &Path) -> Result<Catalog, LoadError> {
        match (self, self.path(tree_file)) {
            (Self::Given(catalog), _) => Ok(catalog.clone()),
            (_, Some(path)) if path.exists() || matches!(self, Self::File(_)) => {
                Catalog::open(&path, &Disk)
            }
            _ => Ok(Catalog::built_in()),
        }
    }

    /// The file that is looked for.
    pub(crate) fn path(&self, tree_file: &Path) -> Option<PathBuf> {
        match self {
            Self::Beside => Some(tree_file.with_file_name(Catalog::FILE_NAME)),
            Self::File(path) => Some(path.clone()),
            Self::Given(_) => None,
        }
    }
}

impl From<&Catalog> for CatalogSource {
    fn from(catalog: &Catalog) -> Self {
        Self::Given(catalog.clone())
    }
}
