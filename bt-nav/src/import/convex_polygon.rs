use glam::Vec3;

/// One polygon of a ready-made navmesh; see
/// [`Navmesh::from_polygons`](crate::Navmesh::from_polygons).
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct ConvexPolygon {
    pub(crate) corners: Vec<Vec3>,
    pub(crate) area: u8,
    pub(crate) door: Option<String>,
}

impl ConvexPolygon {
    /// A polygon with 3 to 256 corners, in order either way round.
    pub fn new(corners: impl IntoIterator<Item = impl Into<Vec3>>) -> Self {
        Self { corners: corners.into_iter().map(Into::into).collect(), area: 0, door: None }
    }

    /// Puts the polygon in an area, so that [`QueryOptions`](crate::QueryOptions) can give it a
    /// cost or exclude it.
    pub fn area(self, area: u8) -> Self {
        Self { area, ..self }
    }

    /// Makes the polygon part of the [door](crate::Navmesh::set_door_open) of this name.
    pub fn door(self, name: impl Into<String>) -> Self {
        Self { door: Some(name.into()), ..self }
    }

    /// The corners, as they were given.
    pub fn corners(&self) -> &[Vec3] {
        &self.corners
    }
}
