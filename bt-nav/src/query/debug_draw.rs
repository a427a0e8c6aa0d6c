use glam::Vec3;

/// Somewhere to show [levels](crate::Level::draw) and [paths](crate::Path::draw): an engine's
/// gizmos, or an [`Svg`](crate::Svg).
///
/// ```
/// use bt_nav::{DebugDraw, Grid, Ink, Level, glam::Vec2};
///
/// struct Gizmos(Vec<(Vec2, Vec2, [u8; 3])>);
///
/// impl DebugDraw<Vec2> for Gizmos {
///     fn line(&mut self, points: &[Vec2], ink: Ink) {
///         self.0.extend(points.windows(2).map(|leg| (leg[0], leg[1], ink.colour())));
///     }
/// }
///
/// let mut gizmos = Gizmos(Vec::new());
/// Grid::from_ascii("..#")?.draw(&mut gizmos);
/// assert_eq!(gizmos.0.len(), 8); // round the floor, and round the wall
/// # Ok::<(), bt_nav::GridError>(())
/// ```
pub trait DebugDraw<P: Copy = Vec3> {
    /// Shows a line through the points.
    fn line(&mut self, points: &[P], ink: Ink);

    /// Shows a convex polygon: by default, as its outline.
    fn polygon(&mut self, corners: &[P], ink: Ink) {
        let closed: Vec<_> = corners.iter().chain(corners.first()).copied().collect();
        self.line(&closed, ink);
    }
}

/// What a shape stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ink {
    /// Ordinary walkable ground.
    Ground,
    /// Ground in a navmesh's area of this number, or a cell of this cost.
    Area(u8),
    /// The ground in an open door.
    Door,
    /// A blocked cell, a closed door, or an area or link that is excluded.
    Blocked,
    /// Where a navmesh ends.
    Edge,
    /// An off-mesh link.
    Link,
    /// A complete path.
    Path,
    /// A path that falls short of its goal.
    PartialPath,
}

impl Ink {
    /// A colour that suits a light background, as red, green and blue.
    pub fn colour(self) -> [u8; 3] {
        const AREAS: [[u8; 3]; 4] =
            [[214, 196, 232], [160, 200, 240], [222, 200, 156], [176, 212, 148]];
        match self {
            Self::Ground => [208, 232, 225],
            Self::Area(area) => AREAS[usize::from(area) % AREAS.len()],
            Self::Door => [250, 220, 110],
            Self::Blocked => [104, 113, 126],
            Self::Edge => [57, 66, 78],
            Self::Link => [122, 63, 184],
            Self::Path => [31, 111, 208],
            Self::PartialPath => [217, 64, 42],
        }
    }
}
