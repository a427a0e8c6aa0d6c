use crate::{InvalidValue, UnknownDoor};

/// Why a [`SavedWorld`](crate::SavedWorld) was not restored. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// The save is of a version that this one cannot read.
    #[error("the saved world is of version {0}, which this program cannot read")]
    Version(u32),
    /// The save has a door that the level lacks.
    #[error("the saved world belongs to another level: {0}")]
    Door(#[from] UnknownDoor),
    /// The save has closed edges or changed cells of another graph or hexagonal grid.
    #[error("the saved world has changes to a graph with other vertices or edges")]
    OtherGraph,
    /// A number in the save is out of range.
    #[error("invalid saved world: {0}")]
    Value(#[from] InvalidValue),
    /// The save has this many parts from a [`Baker`](crate::Baker), but the navmesh neither has
    /// them nor has the geometry to bake them into.
    #[error(
        "the saved world has {0} added parts, but the navmesh was not baked in this program; \
         restore it onto a bake of the level, or onto the navmesh that it was saved with"
    )]
    Parts(usize),
    /// The saved parts could not be baked, for this reason.
    #[error("the parts of the saved world cannot be baked: {0}")]
    Bake(String),
}
