//! Triangles to navmesh: validate and index the geometry, bake each tile, and join the results.

mod assembler;
mod baker;
mod detail;
mod diagnosis;
#[cfg(feature = "serde")]
mod edits;
mod error;
mod islands;
mod join;
mod links;
mod marker;
mod offset;
mod part;
mod settings;
mod tile;
#[cfg(feature = "baked")]
mod tile_file;
#[cfg(feature = "baked")]
mod tile_set;
mod tiling;

use std::sync::{Mutex, PoisonError};

#[cfg(feature = "serde")]
pub(crate) use self::edits::BakerEdits;
#[cfg(feature = "baked")]
pub use self::tile_set::TileSet;
pub use self::{
    baker::{Baker, PartId},
    error::BakeError,
    settings::BakeSettings,
};
use crate::{Geometry, Navmesh};

impl Navmesh {
    /// Finds the ground in `geometry` where an agent of the given size can stand.
    ///
    /// With the `parallel` feature, which is on by default, tiles are baked on rayon's threads.
    ///
    /// A debug build is many times slower unless it optimises dependencies: set `opt-level = 2`
    /// under `[profile.dev.package."*"]` in `Cargo.toml`.
    ///
    /// ```
    /// use bt_nav::{BakeSettings, Geometry, Level, Navmesh};
    ///
    /// let floor = Geometry::new().floor([0.0, 0.0], [10.0, 10.0], 3.0);
    /// let mesh = Navmesh::bake(&floor, &BakeSettings::default())?;
    /// assert_eq!(mesh.nearest_point([5.0, 4.0, 5.0], 2.0), Some([5.0, 3.0, 5.0].into()));
    /// # Ok::<(), bt_nav::BakeError>(())
    /// ```
    pub fn bake(geometry: &Geometry, settings: &BakeSettings) -> Result<Self, BakeError> {
        Self::bake_with_progress(geometry, settings, |_, _| {})
    }

    /// As [`bake`](Self::bake), and calls `progress(done, total)` after each tile. The calls come
    /// one at a time and in order, from the threads that bake.
    pub fn bake_with_progress(
        geometry: &Geometry,
        settings: &BakeSettings,
        progress: impl FnMut(usize, usize) + Send,
    ) -> Result<Self, BakeError> {
        let progress = Mutex::new((0, progress));
        let mut baker = Baker::new(geometry, settings)?;
        baker.bake_tiles(&|total| {
            let (done, report) = &mut *progress.lock().unwrap_or_else(PoisonError::into_inner);
            *done += 1;
            report(*done, total);
        })?;
        baker.assemble()
    }
}
