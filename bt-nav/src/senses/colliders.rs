use std::{collections::BTreeMap, marker::PhantomData};

use glam::{Vec3, Vec3Swizzles};

use super::layer::Layer;
use crate::{
    Collider, ColliderId, IntoPoint, Overlap, Physics, Point,
    collections::arena::Arena,
    math::point::{MAX_COORDINATE, is_usable},
};

/// Why a collider was not added or moved. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ColliderError {
    /// The position is not finite, or is too far out.
    #[error("a collider's position must be finite and within {MAX_COORDINATE} of the origin")]
    Position,
    /// A size is negative, not finite or too large.
    #[error("a collider's sizes must be from 0 to {MAX_COORDINATE}")]
    Size,
    /// The id names no collider.
    #[error("the collider has been removed")]
    Removed,
}

/// Everything that can be sensed, indexed by layer and by place.
///
/// ```
/// use bt_nav::{Collider, Colliders};
///
/// const ENEMIES: u32 = 1;
/// let mut colliders = Colliders::new();
/// let orc = colliders.insert(Collider::ball(0.5).on_layer(ENEMIES), [2.4, 0.0, 0.0])?;
///
/// // Its centre is out of range, but its body reaches in.
/// let found = colliders.overlap_sphere([0.0, 0.0, 0.0], 2.0, ENEMIES).next();
/// assert_eq!(found.map(|overlap| overlap.id), Some(orc));
/// # Ok::<(), bt_nav::ColliderError>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "Stored", try_from = "Stored", bound = "P: Point")
)]
pub struct Colliders<P = Vec3> {
    /// The layer of each collider, and its key there.
    places: Arena<(u32, usize)>,
    layers: BTreeMap<u32, Layer>,
    point: PhantomData<P>,
}

impl<P: Point> Default for Colliders<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Point> Colliders<P> {
    /// No colliders yet.
    pub fn new() -> Self {
        Self { places: Arena::new(), layers: BTreeMap::new(), point: PhantomData }
    }

    /// Adds a collider at a position.
    pub fn insert(
        &mut self,
        collider: Collider<P>,
        position: impl IntoPoint<P>,
    ) -> Result<ColliderId, ColliderError> {
        let (shape, position) = (collider.shape, checked(position.into_point())?);
        if !shape.is_valid() {
            return Err(ColliderError::Size);
        }
        let layer = self.layers.entry(collider.layer).or_default();
        let id = |key| ColliderId { key, entity: collider.entity };
        let place = |key| (collider.layer, layer.insert(id(key), shape, position));
        Ok(id(self.places.insert(place)))
    }

    /// Moves a collider.
    pub fn set_position(
        &mut self,
        id: ColliderId,
        position: impl IntoPoint<P>,
    ) -> Result<(), ColliderError> {
        let position = checked(position.into_point())?;
        let (layer, key) = self.find_mut(id).ok_or(ColliderError::Removed)?;
        layer.set_position(key, position);
        Ok(())
    }

    /// Removes a collider, and tells whether it was there.
    pub fn remove(&mut self, id: ColliderId) -> bool {
        if let Some((layer, key)) = self.find_mut(id) {
            layer.remove(key);
        }
        self.places.remove(id.key).is_some()
    }

    /// Where a collider is, unless it has been removed.
    pub fn position(&self, id: ColliderId) -> Option<P> {
        let (layer, key) = self.places.get(id.key)?;
        Some(P::from_3d(self.layers[layer].get(*key).position))
    }

    /// The colliders on `layer` that touch a sphere, or in 2D a disc, in no particular order.
    ///
    /// A sphere with a negative or NaN radius, or a centre that is not finite, touches nothing.
    /// [`Physics::overlaps`] gives the same with no allocation.
    pub fn overlap_sphere(
        &self,
        centre: impl IntoPoint<P>,
        radius: f32,
        layer: u32,
    ) -> impl Iterator<Item = Overlap<P>> {
        let mut found = Vec::new();
        self.overlaps(centre.into_point(), radius, layer, &mut |overlap| found.push(overlap));
        found.into_iter()
    }

    fn find_mut(&mut self, id: ColliderId) -> Option<(&mut Layer, usize)> {
        let (layer, key) = self.places.get(id.key)?;
        Some((self.layers.get_mut(layer)?, *key))
    }
}

impl<P: Point> Physics<P> for Colliders<P> {
    fn overlaps(&self, centre: P, radius: f32, layer: u32, found: &mut dyn FnMut(Overlap<P>)) {
        let centre = centre.to_3d();
        if let Some(layer) = self.layers.get(&layer).filter(|_| is_usable(centre) && radius >= 0.0)
        {
            layer.each_near(centre.xz(), radius, |member| {
                let distance = member.shape.distance(centre - member.position);
                if distance <= radius {
                    let head = P::from_3d(member.position + member.shape.head());
                    found(Overlap { id: member.id, distance, head });
                }
            });
        }
    }

    fn position(&self, id: ColliderId) -> Option<P> {
        self.position(id)
    }
}

/// Colliders as they are saved, without the index.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct Stored {
    /// Each collider's layer, and its index in `members`.
    places: Arena<(u32, usize)>,
    members: Vec<StoredMember>,
}

/// The entity, shape and position.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct StoredMember(
    #[serde(with = "crate::math::large_integer")] u64,
    super::collider::Shape,
    Vec3,
);

#[cfg(feature = "serde")]
impl<P> From<Colliders<P>> for Stored {
    fn from(Colliders { mut places, layers, .. }: Colliders<P>) -> Self {
        let members = places.values_mut().enumerate().map(|(index, (layer, key))| {
            let member = layers[layer].get(std::mem::replace(key, index));
            StoredMember(member.id.entity, member.shape, member.position)
        });
        Self { members: members.collect(), places }
    }
}

#[cfg(feature = "serde")]
impl<P: Point> TryFrom<Stored> for Colliders<P> {
    type Error = String;

    fn try_from(Stored { mut places, members }: Stored) -> Result<Self, String> {
        let mut layers = BTreeMap::<_, Layer>::new();
        for (key, (layer, index)) in places.iter_mut() {
            let &StoredMember(entity, shape, position) = members
                .get(*index)
                .ok_or_else(|| format!("`colliders.members[{index}]` is missing"))?;
            let size = shape.is_valid().then_some(()).ok_or(ColliderError::Size);
            size.and(checked(position)).map_err(|error| {
                format!("`colliders.members[{index}]` is {shape:?} at {position}: {error}")
            })?;
            *index = layers.entry(*layer).or_default().insert(
                ColliderId { key, entity },
                shape,
                position,
            );
        }
        Ok(Self { places, layers, point: PhantomData })
    }
}

fn checked(position: impl Point) -> Result<Vec3, ColliderError> {
    Some(position.to_3d()).filter(|&position| is_usable(position)).ok_or(ColliderError::Position)
}
