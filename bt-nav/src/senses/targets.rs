use std::borrow::Cow;

use glam::Vec3;
use smallvec::SmallVec;

use crate::{ColliderId, Physics, Point, math::point::storable};

/// The name under which an agent keeps a [`Target`].
///
/// A sense writes one slot and a movement reads one, so a look for grenades does not make a guard
/// forget whom it is chasing.
///
/// ```
/// use bt_nav::{Agent, Slot, Target};
///
/// const ALARM: Slot = Slot::new("alarm");
/// let mut agent = Agent::new([0.0, 0.0]);
/// agent.targets_mut().set(&ALARM, Some(Target::Point([4.0, 2.0].into())));
/// assert_eq!(agent.targets().get(&Slot::DEFAULT), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    name: Cow<'static, str>,
    /// A hash of the name, so that a tick compares no text.
    key: u64,
}

impl Slot {
    /// The slot named `target`, which every leaf uses unless told otherwise.
    pub const DEFAULT: Self = Self::new("target");

    /// The slot with this name. One that is only known at run time converts from a `String`.
    pub const fn new(name: &'static str) -> Self {
        Self { name: Cow::Borrowed(name), key: fnv_hash(name.as_bytes()) }
    }

    /// The slot's name.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl From<&'static str> for Slot {
    fn from(name: &'static str) -> Self {
        Self::new(name)
    }
}

impl From<String> for Slot {
    fn from(name: String) -> Self {
        Self { key: fnv_hash(name.as_bytes()), name: Cow::Owned(name) }
    }
}

/// FNV-1a, which is the same on every platform and can run at compile time.
const fn fnv_hash(mut bytes: &[u8]) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    while let [byte, rest @ ..] = bytes {
        hash = (hash ^ *byte as u64).wrapping_mul(0x100_0000_01b3);
        bytes = rest;
    }
    hash
}

/// Something that an agent may go for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Target<P = Vec3> {
    /// A collider, wherever it goes.
    Collider(ColliderId),
    /// A fixed point.
    Point(P),
}

impl<P: Point> Target<P> {
    /// Where the target is now, unless it is a collider that has been removed.
    pub fn position(self, colliders: &(impl Physics<P> + ?Sized)) -> Option<P> {
        match self {
            Self::Collider(id) => colliders.position(id),
            Self::Point(point) => Some(point),
        }
    }

    /// The collider, if the target is one.
    pub fn collider(self) -> Option<ColliderId> {
        match self {
            Self::Collider(id) => Some(id),
            Self::Point(_) => None,
        }
    }
}

/// An agent's targets: at most one in each [`Slot`], and where one was last known to be.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Targets<P = Vec3>(
    /// Most agents use one slot, and look at it on every tick.
    SmallVec<Entry<P>, 1>,
);

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Entry<P> {
    #[cfg_attr(feature = "serde", serde(with = "crate::math::large_integer"))]
    key: u64,
    target: Option<Target<P>>,
    last_known: Option<P>,
}

impl<P: Point> Targets<P> {
    pub(crate) fn new() -> Self {
        Self(SmallVec::new())
    }

    /// The target in a slot.
    pub fn get(&self, slot: &Slot) -> Option<Target<P>> {
        self.0.iter().find(|entry| entry.key == slot.key)?.target
    }

    /// Where a target in the slot was last seen or heard, or the last point that it held. This
    /// outlasts the target, until it is [forgotten](Self::forget).
    #[doc(alias = "last_seen", alias = "memory")]
    pub fn last_known(&self, slot: &Slot) -> Option<P> {
        self.0.iter().find(|entry| entry.key == slot.key)?.last_known
    }

    /// Fills or clears a slot.
    pub fn set(&mut self, slot: &Slot, target: Option<Target<P>>) {
        let entry = self.entry(slot);
        entry.target = target;
        if let Some(Target::Point(point)) = &mut entry.target {
            *point = P::from_3d(storable(*point));
            entry.last_known = Some(*point);
        }
    }

    /// Fills a slot with a collider that has just been seen at a position.
    pub fn sighted(&mut self, slot: &Slot, collider: ColliderId, position: P) {
        let (entry, position) = (self.entry(slot), P::from_3d(storable(position)));
        (entry.target, entry.last_known) = (Some(Target::Collider(collider)), Some(position));
    }

    /// Clears a slot, and its last known place too.
    pub fn forget(&mut self, slot: &Slot) {
        self.0.retain(|entry| entry.key != slot.key);
    }

    /// Each target that is a point, and each last known position.
    #[cfg(feature = "serde")]
    pub(crate) fn get_points(&self) -> impl Iterator<Item = P> {
        self.0
            .iter()
            .flat_map(|entry| match entry.target {
                Some(Target::Point(point)) => [Some(point), entry.last_known],
                _ => [None, entry.last_known],
            })
            .flatten()
    }

    fn entry(&mut self, slot: &Slot) -> &mut Entry<P> {
        let index = self.0.iter().position(|entry| entry.key == slot.key).unwrap_or_else(|| {
            self.0.push(Entry { key: slot.key, target: None, last_known: None });
            self.0.len() - 1
        });
        &mut self.0[index]
    }
}
