use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

/// An upright, convex piece of space that is an [area](crate::Geometry::area), a
/// [door](crate::Geometry::door) or an [obstacle](crate::Geometry::obstacle).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Volume {
    pub(crate) points: Vec<Vec3>,
}

impl Volume {
    /// The box between two opposite corners.
    pub fn cuboid(corner: impl Into<Vec3>, opposite: impl Into<Vec3>) -> Self {
        let (a, b) = (corner.into(), opposite.into());
        let pick = |i: u8| Vec3::select([i & 1 == 0, i & 2 == 0, i & 4 == 0].into(), a, b);
        Self::around((0..8).map(pick))
    }

    /// An upright cylinder that stands on `base`. Its outline has sixteen sides.
    pub fn cylinder(base: impl Into<Vec3>, radius: f32, height: f32) -> Self {
        const SIDES: u8 = 16;
        // The sides touch the circle, and the corners lie just outside it.
        let (base, reach) = (base.into(), radius / Vec2::from_angle(PI / f32::from(SIDES)).x);
        let rim = (0..SIDES)
            .map(|side| Vec2::from_angle(f32::from(side) * TAU / f32::from(SIDES)) * reach);
        Self::around(rim.flat_map(|at| [0.0, height].map(|y| base + Vec3::new(at.x, y, at.y))))
    }

    /// The smallest volume that holds the points, such as the vertices of a door's mesh.
    pub fn around(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Self {
        Self { points: points.into_iter().map(Into::into).collect() }
    }
}
