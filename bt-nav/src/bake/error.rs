use glam::Vec3;

/// Why a [`Navmesh`](crate::Navmesh) could not be baked. Triangles count from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// One of the [`BakeSettings`](crate::BakeSettings) is out of range.
    #[error("{name} is {value}, but with the other settings it must be from {min} to {max}")]
    #[non_exhaustive]
    Setting {
        /// The setting at fault.
        name: &'static str,
        /// Its value.
        value: f32,
        /// The least it may be.
        min: f32,
        /// The most it may be.
        max: f32,
    },
    /// No triangle has an area.
    #[error("the level has no triangle with an area")]
    Empty,
    /// A vertex is not finite, or is more than 100 km from the origin along an axis.
    #[error(
        "triangle {triangle} has the vertex {vertex}, which is not within 100 km of the origin"
    )]
    #[non_exhaustive]
    Vertex {
        /// The triangle at fault.
        triangle: usize,
        /// The vertex at fault.
        vertex: Vec3,
    },
    /// No ground is walkable, and most of the level faces down.
    #[error(
        "no ground is walkable and most faces point down, so the level looks upside down or wound \
         clockwise; flip it"
    )]
    UpsideDown,
    /// No ground is walkable, and most of the level faces along Z.
    #[error(
        "no ground is walkable and most faces point along Z, so the level looks Z-up; export it \
         with Y up"
    )]
    ZUp,
    /// An area, a door or an obstacle has no points, or one that is not within 100 km of the
    /// origin.
    #[error("volume {volume} has no points, or one that is not within 100 km of the origin")]
    #[non_exhaustive]
    Volume {
        /// The volume at fault, counted from 0 among areas, doors and obstacles alike.
        volume: usize,
    },
    /// The loaded part of the level covers more cells than
    /// [`max_cells`](crate::BakeSettings::max_cells).
    #[error(
        "the level spans {:.0} by {:.0} m and covers more than {max_cells} cells (triangle \
         {largest} is the largest); if it is in centimetres, scale it by 0.01, or else load a \
         part with Baker::set_loaded, or raise max_cells",
        size.x, size.z
    )]
    #[non_exhaustive]
    TooLarge {
        /// The extent of the level.
        size: Vec3,
        /// The triangle with the largest area.
        largest: usize,
        /// The limit.
        max_cells: u64,
    },
    /// The agent fits nowhere.
    #[error(
        "no ground is level, wide and clear enough for an agent {radius} m in radius and \
         {height} m tall in a level of {:.2} by {:.2} m; is it in metres, with Y up?",
        size.x, size.z
    )]
    #[non_exhaustive]
    NothingWalkable {
        /// The extent of the level.
        size: Vec3,
        /// The agent's radius.
        radius: f32,
        /// The agent's height.
        height: f32,
    },
    /// A part of the level is too intricate.
    #[error("the level cannot be baked near x = {x:.0}, z = {z:.0}: {reason}")]
    #[non_exhaustive]
    Tile {
        /// Where the part is along X.
        x: f32,
        /// Where the part is along Z.
        z: f32,
        /// What went wrong.
        reason: String,
    },
}
