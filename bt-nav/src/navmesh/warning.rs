use glam::Vec3;

/// A doubt about the units or axes of a level that was baked; see
/// [`Navmesh::get_warnings`](crate::Navmesh::get_warnings). A correct level can cause one.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BakeWarning {
    /// Most of the level faces down.
    #[error(
        "most faces point down, so the level may be upside down or wound clockwise; \
         if it is correct, turn check_orientation off"
    )]
    UpsideDown,
    /// Most of the level faces along Z.
    #[error(
        "most faces point along Z, so the level may be Z-up; \
         if it is correct, turn check_orientation off"
    )]
    ZUp,
    /// The level is vast, and nearly all of its edges are many times as long as the agent is tall.
    #[error(
        "the level spans {:.0} by {:.0} m with hardly any detail, so it may be in centimetres; \
         scale it by 0.01, or if it is correct, turn check_units off",
        size.x, size.z
    )]
    #[non_exhaustive]
    Centimetres {
        /// The extent of the level.
        size: Vec3,
    },
}
