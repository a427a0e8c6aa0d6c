use glam::{Vec2, Vec3};

use crate::Volume;

/// The triangles of a level, from which a [`Navmesh`](crate::Navmesh) is baked.
///
/// Y is up and units are metres. A triangle can be walked on from the side where its corners run
/// anticlockwise, and blocks the way from both.
///
/// ```
/// use bt_nav::Geometry;
///
/// let level = Geometry::new()
///     .floor([0.0, 0.0], [20.0, 10.0], 0.0)
///     .cuboid([14.0, 0.0, 0.0], [20.0, 2.0, 10.0])
///     .ramp([8.0, 0.0, 5.0], [14.0, 2.0, 5.0], 3.0);
/// assert_eq!(level.triangles().len(), 20);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Geometry {
    triangles: Vec<[Vec3; 3]>,
    pub(crate) volumes: Vec<(Volume, Purpose)>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Purpose {
    Area(u8),
    Door(String),
    Obstacle,
}

/// A triangle refers to a vertex that does not exist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("triangle {triangle} uses vertex {index}, but there are only {vertices} vertices")]
#[non_exhaustive]
pub struct IndexError {
    /// The triangle at fault, counted from 0.
    pub triangle: usize,
    /// The index that is out of range.
    pub index: u32,
    /// How many vertices there are.
    pub vertices: usize,
}

impl Geometry {
    /// No triangles yet.
    pub fn new() -> Self {
        Self::default()
    }

    #[cfg(feature = "gltf")]
    pub(crate) fn from_triangles(triangles: Vec<[Vec3; 3]>) -> Self {
        Self { triangles, volumes: Vec::new() }
    }

    /// Adds an indexed mesh, as an engine holds it.
    pub fn mesh(
        mut self,
        vertices: &[impl Into<Vec3> + Copy],
        triangles: &[[u32; 3]],
    ) -> Result<Self, IndexError> {
        for (triangle, &[a, b, c]) in triangles.iter().enumerate() {
            let vertex = |index: u32| {
                vertices.get(index as usize).copied().ok_or(IndexError {
                    triangle,
                    index,
                    vertices: vertices.len(),
                })
            };
            self = self.triangle([vertex(a)?, vertex(b)?, vertex(c)?]);
        }
        Ok(self)
    }

    /// Adds one triangle.
    #[must_use]
    pub fn triangle(mut self, corners: [impl Into<Vec3>; 3]) -> Self {
        self.triangles.push(corners.map(Into::into));
        self
    }

    /// Adds a level rectangle at `height`, between two opposite corners given as `[x, z]`.
    #[must_use]
    pub fn floor(self, corner: impl Into<Vec2>, opposite: impl Into<Vec2>, height: f32) -> Self {
        self.quad(rectangle(corner.into(), opposite.into(), height))
    }

    /// Adds a closed box between two opposite corners: a wall, a crate or a platform.
    #[must_use]
    #[doc(alias = "box", alias = "wall")]
    pub fn cuboid(self, corner: impl Into<Vec3>, opposite: impl Into<Vec3>) -> Self {
        let (a, b) = (corner.into(), opposite.into());
        let (low, high) = if a.y < b.y { (a.y, b.y) } else { (b.y, a.y) };
        let at = |height| rectangle(Vec2::new(a.x, a.z), Vec2::new(b.x, b.z), height);
        let (base, top) = (at(low), at(high));
        let sides = (0..4).map(|i| [base[i], base[(i + 1) % 4], top[(i + 1) % 4], top[i]]);
        sides.fold(self, Self::quad).quad(top).quad([base[3], base[2], base[1], base[0]])
    }

    /// Adds a wedge whose slope, `width` wide, has its centre line between the two points.
    #[must_use]
    pub fn ramp(self, from: impl Into<Vec3>, to: impl Into<Vec3>, width: f32) -> Self {
        let (from, to) = (from.into(), to.into());
        let (foot, head) = if from.y < to.y { (from, to) } else { (to, from) };
        let aside = (head - foot).cross(Vec3::Y).normalize_or_zero() * width.abs() / 2.0;
        let base = head.with_y(foot.y);
        self.quad([foot - aside, foot + aside, head + aside, head - aside])
            .quad([head - aside, head + aside, base + aside, base - aside])
            .triangle([foot + aside, base + aside, head + aside])
            .triangle([foot - aside, head - aside, base - aside])
    }

    /// Puts the ground in a volume into an area, which [`QueryOptions`](crate::QueryOptions) can
    /// give a cost or exclude. Other ground is area 0. Where volumes overlap, the later one counts.
    #[must_use]
    pub fn area(mut self, area: u8, volume: Volume) -> Self {
        self.volumes.push((volume, Purpose::Area(area)));
        self
    }

    /// Adds a door, which [`Navmesh::set_door_open`](crate::Navmesh::set_door_open) opens and
    /// closes. The volume is that of the closed door, whose own triangles are to be left out.
    /// Volumes of one name open and close together.
    #[must_use]
    pub fn door(mut self, name: impl Into<String>, volume: Volume) -> Self {
        self.volumes.push((volume, Purpose::Door(name.into())));
        self
    }

    /// Adds something solid, which agents keep their radius from and cannot see through. Unlike a
    /// [`cuboid`](Self::cuboid), it is never stepped onto, and has no ground on or in it.
    #[must_use]
    #[doc(alias = "carve", alias = "NavMeshObstacle")]
    pub fn obstacle(mut self, volume: Volume) -> Self {
        self.volumes.push((volume, Purpose::Obstacle));
        self
    }

    /// Adds all of another geometry.
    #[must_use]
    pub fn merge(mut self, other: Self) -> Self {
        self.triangles.extend(other.triangles);
        self.volumes.extend(other.volumes);
        self
    }

    /// Moves every vertex, to place a level or to change its units, its up axis or its handedness.
    ///
    /// If `transform` is a mirror, each triangle is reversed, so that its front stays its front. To
    /// detect that, `transform` is called with four more points after the vertices.
    ///
    /// ```
    /// # use bt_nav::{Geometry, glam::Vec3};
    /// # let level = Geometry::new().triangle([[0.0, 0.0, 300.0]; 3]);
    /// // From centimetres with Z up.
    /// let level = level.transformed(|v| Vec3::new(v.x, v.z, -v.y) / 100.0);
    /// # assert_eq!(level.triangles()[0][0].y, 3.0);
    /// ```
    #[must_use]
    pub fn transformed(mut self, mut transform: impl FnMut(Vec3) -> Vec3) -> Self {
        let vertices = self.triangles.as_flattened().iter();
        let [min, max] =
            vertices.fold([Vec3::MAX, Vec3::MIN], |[min, max], &at| [min.min(at), max.max(at)]);
        let points = self.volumes.iter_mut().flat_map(|(volume, _)| &mut volume.points);
        for vertex in self.triangles.as_flattened_mut().iter_mut().chain(points) {
            *vertex = transform(*vertex);
        }
        if !self.triangles.is_empty() {
            let (origin, size) = (transform(min), (max - min).max_element());
            let [x, y, z] =
                Vec3::AXES.map(|axis| (transform(min + axis * size) - origin).normalize_or_zero());
            if x.cross(y).dot(z) < -1e-4 {
                self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
            }
        }
        self
    }

    /// The triangles, in the order in which they were added.
    pub fn triangles(&self) -> &[[Vec3; 3]] {
        &self.triangles
    }

    fn quad(self, [a, b, c, d]: [Vec3; 4]) -> Self {
        self.triangle([a, b, c]).triangle([a, c, d])
    }
}

/// Corners that face up. Ordered by comparison, because `min` and `max` would hide a NaN.
fn rectangle(a: Vec2, b: Vec2, height: f32) -> [Vec3; 4] {
    let ordered = a.cmplt(b);
    let (min, max) = (Vec2::select(ordered, a, b), Vec2::select(ordered, b, a));
    [(min.x, min.y), (min.x, max.y), (max.x, max.y), (max.x, min.y)]
        .map(|(x, z)| Vec3::new(x, height, z))
}

/// Points to the triangle's front, and is as long as the triangle's area.
pub(crate) fn area_vector([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a) / 2.0
}
