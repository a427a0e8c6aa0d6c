use glam::Vec3Swizzles;
use rand::Rng;

use crate::{
    DebugDraw, IntoPoint, Path, Point, QueryOptions, WithOptions,
    math::point::{Embedded, is_usable},
    query::{
        endpoints::Endpoints,
        nav_query::{NavQuery, Parts, Shape},
        nearest_goal, random_point,
        scratch::Scratch,
    },
};

/// Ground to walk on: a [`Navmesh`](crate::Navmesh) or a [`Grid`](crate::Grid).
///
/// Queries only read the level, so any number of threads can run them at once. A point counts as
/// on the level when it is above or below walkable ground, or just off its edge: by at most the
/// agent's radius plus a metre on a navmesh, and a cell on a grid. A point that is not finite is
/// on no level. The trait is sealed.
///
/// ```
/// use bt_nav::{BakeSettings, Geometry, Level, Navmesh};
///
/// let yard = Geometry::new()
///     .floor([0.0, 0.0], [10.0, 10.0], 0.0)
///     .cuboid([4.8, 0.0, 0.0], [5.2, 2.0, 7.0]);
/// let mesh = Navmesh::bake(&yard, &BakeSettings::default())?;
///
/// let path = mesh.find_path([2.0, 0.0, 2.0], [8.0, 0.0, 2.0]).unwrap();
/// assert!(path.is_complete());
/// assert!(path.corners().any(|corner| corner.z > 7.0)); // round the wall
/// # Ok::<(), bt_nav::BakeError>(())
/// ```
pub trait Level: Parts + Send + Sync + Sized {
    /// [`Vec3`](glam::Vec3) in a 3D game and [`Vec2`](glam::Vec2) in a 2D one.
    type Point: Point;

    /// The same level, for queries with area costs, a budget or other options.
    fn with<'a>(&'a self, options: &'a QueryOptions) -> WithOptions<'a, Self> {
        WithOptions { level: self, options }
    }

    /// The walkable point nearest to `point`, if one lies within `range` of it.
    fn nearest_point(&self, point: impl IntoPoint<Self::Point>, range: f32) -> Option<Self::Point> {
        let ((level, options), point) = (self.parts(), point.into_point().to_3d());
        if !(is_usable(point) && range >= 0.0) {
            return None;
        }
        Some(Self::Point::from_3d(level.nearest(point, range, None, options)?.position))
    }

    /// Whether there is a complete path between two points. This takes no search for one.
    fn is_reachable(
        &self,
        from: impl IntoPoint<Self::Point>,
        to: impl IntoPoint<Self::Point>,
    ) -> bool {
        let (level, options) = self.parts();
        level.is_reachable([from.into_point().to_3d(), to.into_point().to_3d()], options)
    }

    /// A path from one point to another, or as near to it as one can walk.
    ///
    /// There is none when `from` is not on the level or `to` is not finite.
    fn find_path(
        &self,
        from: impl IntoPoint<Self::Point>,
        to: impl IntoPoint<Self::Point>,
    ) -> Option<Path<Self::Point>> {
        let (level, options) = self.parts();
        let ends =
            Endpoints::find(level, options, from.into_point().to_3d(), to.into_point().to_3d())?;
        let mut path = Path::empty();
        Scratch::with(|scratch| ends.connect(level, options, scratch, &mut path));
        Some(path)
    }

    /// Which of the goals is cheapest to walk to, counted from 0, and the path to it. If none can
    /// be reached, the path is a partial one towards the goal that is nearest in a straight line.
    ///
    /// There is none when `from` is not on the level or no goal is finite.
    ///
    /// ```
    /// use bt_nav::{Grid, Level};
    ///
    /// let grid = Grid::from_ascii(".#....\n.#....\n......")?;
    /// let (exit, path) = grid.path_to_nearest([2.5, 0.5], [[0.5, 0.5], [5.5, 0.5]]).unwrap();
    /// assert_eq!((exit, path.length()), (1, 3.0));
    /// # Ok::<(), bt_nav::GridError>(())
    /// ```
    fn path_to_nearest(
        &self,
        from: impl IntoPoint<Self::Point>,
        goals: impl IntoIterator<Item = impl IntoPoint<Self::Point>>,
    ) -> Option<(usize, Path<Self::Point>)> {
        let (level, options) = self.parts();
        let goals: Vec<_> = goals.into_iter().map(|goal| goal.into_point().to_3d()).collect();
        nearest_goal::nearest(level, options, from.into_point().to_3d(), &goals)
    }

    /// Walks in a straight line, as seen from above, until `to` or the edge of the ground.
    ///
    /// There is no answer when `from` is not on the level or `to` is not finite.
    ///
    /// ```
    /// use bt_nav::{Grid, Level, glam::Vec2};
    ///
    /// let ray = Grid::from_ascii("...#.")?.raycast([0.5, 0.5], [4.5, 0.5]).unwrap();
    /// assert_eq!((ray.end, ray.normal), (Vec2::new(3.0, 0.5), Some(Vec2::NEG_X)));
    /// # Ok::<(), bt_nav::GridError>(())
    /// ```
    fn raycast(
        &self,
        from: impl IntoPoint<Self::Point>,
        to: impl IntoPoint<Self::Point>,
    ) -> Option<Raycast<Self::Point>> {
        let ((level, options), to) = (self.parts(), to.into_point().to_3d());
        let start = level.locate(from.into_point().to_3d(), options).filter(|_| is_usable(to))?;
        let (end, normal) = level.raycast(start, to.xz(), options);
        let normal = normal.map(|normal| Self::Point::from_3d(normal.to_3d()));
        let is_other_floor = |height: f32| (height - end.position.y).abs() > level.margin();
        let has_missed_floor: bool = normal.is_none()
            && (to.y - end.position.y).abs() > 0.5
            && level.locate(to, options).is_some_and(|target| is_other_floor(target.position.y));
        Some(Raycast { end: Self::Point::from_3d(end.position), normal, has_missed_floor })
    }

    /// Whether no wall lies between two points. The answer is the same from either end, and is
    /// false if one is not finite.
    ///
    /// On a navmesh, the walls are the triangles that it was baked from and its closed doors. On a
    /// grid they are the opaque cells, but for those that hold the points.
    ///
    /// ```
    /// use bt_nav::{Geometry, Level, Navmesh};
    ///
    /// let yard = Geometry::new().floor([0.0, 0.0], [9.0, 9.0], 0.0).cuboid([4.0, 0.0, 0.0], [5.0, 1.0, 9.0]);
    /// let mesh = Navmesh::bake(&yard, &Default::default())?;
    /// assert!(mesh.can_see([1.0, 1.6, 4.0], [8.0, 1.6, 4.0])); // over the low wall
    /// assert!(!mesh.can_see([1.0, 1.6, 4.0], [6.0, 0.3, 4.0]));
    /// # Ok::<(), bt_nav::BakeError>(())
    /// ```
    #[doc(alias = "line_of_sight")]
    fn can_see(&self, from: impl IntoPoint<Self::Point>, to: impl IntoPoint<Self::Point>) -> bool {
        let [a, b] = [from.into_point().to_3d(), to.into_point().to_3d()];
        // In a fixed order, so that rounding cannot favour either end.
        let ends = if a.to_array() < b.to_array() { [a, b] } else { [b, a] };
        is_usable(a) && is_usable(b) && self.parts().0.can_see(ends)
    }

    /// A random point within `radius` of `centre`, measured horizontally, that can be walked to
    /// from there without a detour: never one behind a wall that crosses the whole circle.
    ///
    /// There is none when `centre` is not on the level, or no ground lies within `radius`.
    fn random_point(
        &self,
        centre: impl IntoPoint<Self::Point>,
        radius: f32,
        rng: &mut (impl Rng + ?Sized),
    ) -> Option<Self::Point> {
        let (level, options) = self.parts();
        random_point::random_point(level, options, centre.into_point().to_3d(), radius, rng)
            .map(Self::Point::from_3d)
    }

    /// Shows the level: its ground, edges, doors and off-mesh links.
    fn draw(&self, canvas: &mut (impl DebugDraw<Self::Point> + ?Sized)) {
        let (level, options) = self.parts();
        let mut points = Vec::new();
        level.draw(options, |shape, corners, ink| {
            points.clear();
            points.extend(corners.iter().copied().map(Self::Point::from_3d));
            match shape {
                Shape::Polygon => canvas.polygon(&points, ink),
                Shape::Line => canvas.line(&points, ink),
            }
        });
    }
}

/// How a straight walk ended; see [`Level::raycast`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Raycast<P> {
    /// The point on the ground where the walk ended.
    pub end: P,
    /// If an edge stopped the walk, the horizontal unit vector that points from it to the ground.
    pub normal: Option<P>,
    has_missed_floor: bool,
}

impl<P> Raycast<P> {
    /// Whether the walk got all the way, and did not end on a floor above or below its target.
    pub fn is_clear(&self) -> bool {
        self.normal.is_none() && !self.has_missed_floor
    }
}
