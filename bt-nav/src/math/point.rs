use std::fmt::Debug;

use glam::{Vec2, Vec3, Vec3Swizzles};

/// Beyond this an `f32` cannot tell neighbouring steps apart, and volumes start to overflow.
pub(crate) const MAX_COORDINATE: f32 = 1e6;

/// How far a navmesh may reach from the origin. Here an `f32` still resolves a centimetre.
pub(crate) const MAX_DISTANCE: f32 = 100_000.0;

/// A position or direction: [`Vec3`] in a 3D game, where Y is up, and [`Vec2`] in a 2D one.
///
/// The trait is sealed.
pub trait Point: Embedded + bt::Param + Copy + Debug + PartialEq + Send + Sync + 'static {}

impl Point for Vec2 {}
impl Point for Vec3 {}

/// A [`Point`] or a plain array, which serves an engine with another version of glam.
///
/// Unlike `Into`, this lets the compiler tell 2D from 3D by the argument alone.
pub trait IntoPoint<P> {
    /// The point as a vector.
    fn into_point(self) -> P;
}

impl<P: Point> IntoPoint<P> for P {
    fn into_point(self) -> P {
        self
    }
}

impl IntoPoint<Vec2> for [f32; 2] {
    fn into_point(self) -> Vec2 {
        self.into()
    }
}

impl IntoPoint<Vec3> for [f32; 3] {
    fn into_point(self) -> Vec3 {
        self.into()
    }
}

/// The crate works in 3D throughout; a 2D game lies on the plane `y = 0`.
pub trait Embedded {
    fn to_3d(self) -> Vec3;
    fn from_3d(point: Vec3) -> Self;
}

impl Embedded for Vec3 {
    fn to_3d(self) -> Vec3 {
        self
    }

    fn from_3d(point: Vec3) -> Self {
        point
    }
}

impl Embedded for Vec2 {
    fn to_3d(self) -> Vec3 {
        Vec3::new(self.x, 0.0, self.y)
    }

    fn from_3d(point: Vec3) -> Self {
        point.xz()
    }
}

/// False for NaN, infinities and anything past [`MAX_COORDINATE`].
#[inline]
pub(crate) fn is_usable(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(MAX_COORDINATE)).all()
}

/// The point, or in place of one that is not finite, one that is just as unusable. JSON cannot hold
/// NaN or infinity, so one of those in a world would spoil its whole save.
#[inline]
pub(crate) fn storable<P: Point>(point: impl IntoPoint<P>) -> Vec3 {
    let point = point.into_point().to_3d();
    if point.is_finite() { point } else { Vec3::splat(1e15) }
}

/// False for NaN, infinities and anything past [`MAX_DISTANCE`].
pub(crate) fn is_near(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(MAX_DISTANCE)).all()
}
