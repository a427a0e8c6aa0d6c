use std::marker::PhantomData;

use glam::Vec3;
use parry3d::{
    bounding_volume::Aabb,
    query::PointQuery,
    shape::{Ball, Capsule, Cuboid},
};

use super::EYE_LEVEL;
use crate::{IntoPoint, Point, math::point::is_usable};

/// The shape by which something can be sensed, and the layer it is on.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Collider<P = Vec3> {
    pub(crate) shape: Shape,
    pub(crate) layer: u32,
    pub(crate) entity: u64,
    point: PhantomData<P>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Shape {
    Ball { radius: f32 },
    Cuboid { half_size: Vec3 },
    Capsule { radius: f32, height: f32 },
}

impl<P: Point> Collider<P> {
    /// A ball, or in 2D a disc, centred on its position.
    pub fn ball(radius: f32) -> Self {
        Self::new(Shape::Ball { radius })
    }

    /// A box along the axes, or in 2D a rectangle, centred on its position.
    pub fn cuboid(size: impl IntoPoint<P>) -> Self {
        Self::new(Shape::Cuboid { half_size: size.into_point().to_3d() / 2.0 })
    }

    /// Puts the collider on another layer than 0. A search looks at one layer, and the others
    /// cost it nothing.
    pub fn on_layer(self, layer: u32) -> Self {
        Self { layer, ..self }
    }

    /// Has the collider's [id](crate::ColliderId::entity) carry the game's own id for its owner.
    pub fn for_entity(self, entity: u64) -> Self {
        Self { entity, ..self }
    }

    fn new(shape: Shape) -> Self {
        Self { shape, layer: 0, entity: 0, point: PhantomData }
    }
}

impl Collider<Vec3> {
    /// An upright capsule that stands on its position, as a character does.
    pub fn capsule(radius: f32, height: f32) -> Self {
        Self::new(Shape::Capsule { radius, height })
    }
}

impl Shape {
    pub fn is_valid(self) -> bool {
        let sizes = match self {
            Self::Ball { radius } => Vec3::splat(radius),
            Self::Cuboid { half_size } => half_size,
            Self::Capsule { radius, height } => Vec3::new(radius, height, radius),
        };
        is_usable(sizes) && sizes.min_element() >= 0.0
    }

    pub fn bounds(self, position: Vec3) -> Aabb {
        let local = match self {
            Self::Ball { radius } => Ball::new(radius).local_aabb(),
            Self::Cuboid { half_size } => Cuboid::new(half_size).local_aabb(),
            Self::Capsule { radius, height } => standing(radius, height).local_aabb(),
        };
        local.translated(position)
    }

    /// Where a body of this shape would have its eyes, relative to its position.
    pub fn head(self) -> Vec3 {
        let bounds = self.bounds(Vec3::ZERO);
        Vec3::Y * (bounds.mins.y + EYE_LEVEL * bounds.extents().y)
    }

    /// From a point relative to the shape's position; 0 inside.
    pub fn distance(self, point: Vec3) -> f32 {
        match self {
            Self::Ball { radius } => Ball::new(radius).distance_to_local_point(point, true),
            Self::Cuboid { half_size } => {
                Cuboid::new(half_size).distance_to_local_point(point, true)
            }
            Self::Capsule { radius, height } => {
                standing(radius, height).distance_to_local_point(point, true)
            }
        }
    }
}

fn standing(radius: f32, height: f32) -> Capsule {
    Capsule::new(Vec3::Y * radius, Vec3::Y * radius.max(height - radius), radius)
}
