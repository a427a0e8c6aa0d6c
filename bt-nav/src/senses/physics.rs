use glam::Vec3;

use crate::collections::arena::Key;

/// Names something that can be sensed. Once that is removed the id names nothing, even after its
/// place has been reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ColliderId {
    pub(super) key: Key,
    #[cfg_attr(feature = "serde", serde(with = "crate::math::large_integer"))]
    pub(super) entity: u64,
}

impl ColliderId {
    /// The id of one of the game's entities, for a game that has its own [`Physics`]. It names
    /// nothing in [`Colliders`](crate::Colliders).
    pub fn of_entity(entity: u64) -> Self {
        Self { key: Key::NONE, entity }
    }

    /// The game's own id, as [given to the collider](crate::Collider::for_entity), or else 0.
    pub fn entity(self) -> u64 {
        self.entity
    }
}

/// A collider that a sphere touches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlap<P = Vec3> {
    /// The collider.
    pub id: ColliderId,
    /// From the sphere's centre to the collider's surface; 0 if the centre is inside it.
    pub distance: f32,
    /// The point that has to be in view for the collider to be seen.
    pub head: P,
}

/// What the senses ask of the world. [`Colliders`](crate::Colliders) answers, or else the game's
/// own physics does.
///
/// ```
/// use bt_nav::{Agent, ColliderId, Grid, Overlap, Physics, Sight, glam::Vec2};
///
/// struct Rats(Vec<Vec2>);
///
/// impl Physics<Vec2> for Rats {
///     fn overlaps(&self, centre: Vec2, radius: f32, _: u32, found: &mut dyn FnMut(Overlap<Vec2>)) {
///         for (entity, &head) in (0..).zip(&self.0) {
///             let (id, distance) = (ColliderId::of_entity(entity), head.distance(centre));
///             if distance <= radius {
///                 found(Overlap { id, distance, head });
///             }
///         }
///     }
///
///     fn position(&self, id: ColliderId) -> Option<Vec2> {
///         self.0.get(id.entity() as usize).copied()
///     }
/// }
///
/// let (cellar, cat) = (Grid::from_ascii(".#....")?, Agent::new([2.5, 0.5]));
/// let rats = Rats(vec![Vec2::new(0.5, 0.5), Vec2::new(5.5, 0.5)]);
/// let seen = Sight::within(9.0).nearest(&cat, &cellar, &rats, None);
/// assert_eq!(seen.map(ColliderId::entity), Some(1)); // the other is behind the wall
/// # Ok::<(), bt_nav::GridError>(())
/// ```
pub trait Physics<P = Vec3> {
    /// Gives each collider on `layer` that touches a sphere, or in 2D a disc, in any order.
    fn overlaps(&self, centre: P, radius: f32, layer: u32, found: &mut dyn FnMut(Overlap<P>));

    /// Where a collider is, unless it has been removed.
    fn position(&self, id: ColliderId) -> Option<P>;

    /// Whether nothing blocks the sight from an eye to a head. With no answer, as by default, the
    /// [level's walls](crate::Level::can_see) decide.
    fn can_see(&self, eye: P, head: P) -> Option<bool> {
        let _ = (eye, head);
        None
    }
}
