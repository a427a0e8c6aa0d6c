use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    Path, Point,
    query::{
        nav_query::NavQuery,
        path::{Kind, Waypoint},
    },
};

/// How many make a metre.
const UNITS: f32 = (1 << 30) as f32;

/// Stands for a node that is gone.
pub(super) const LOST: u32 = u32::MAX;

/// The path that an agent is on, and how far along it is. It outlives the move it was planned
/// for, so that asking for the same goal again costs no search.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct PathFollower<P> {
    /// Has no waypoints if there is no path. After a change, call [`Self::measure`].
    pub path: Path<P>,
    /// The index of the waypoint ahead, and a copy that saves most steps a look at the path.
    pub next: usize,
    ahead: Option<Waypoint>,
    /// Whether the ground on the way to that is known to be level.
    is_level: bool,
    /// The length from the waypoint ahead to the end, in [`UNITS`]. Whole numbers add up
    /// exactly, and are saved exactly.
    #[cfg_attr(feature = "serde", serde(with = "crate::math::large_integer"))]
    beyond_next: u64,
    /// The length from the last off-mesh link to the end, or else `f32::MAX`.
    pub after_last_link: f32,
}

impl<P: Point> PathFollower<P> {
    pub fn new() -> Self {
        Self {
            path: Path::empty(),
            next: 0,
            ahead: None,
            is_level: false,
            beyond_next: 0,
            after_last_link: f32::MAX,
        }
    }

    pub fn clear(&mut self) {
        self.path.waypoints.clear();
        self.measure(0);
    }

    /// Takes up the path with this waypoint ahead.
    pub fn measure(&mut self, next: usize) {
        let waypoints = &self.path.waypoints;
        let last_link = waypoints.iter().rposition(Waypoint::is_landing);
        let length_from = |first| {
            (first..waypoints.len()).map(|i| self.leg_after(i)).fold(0, u64::saturating_add)
        };
        (self.beyond_next, self.after_last_link) = (
            length_from(next),
            last_link.map_or(f32::MAX, |link| length_from(link) as f32 / UNITS),
        );
        self.aim_at(next);
    }

    /// Gives the nodes that are still needed their new numbers, and tells whether all have one.
    pub fn renumber(&mut self, remap_node: impl Fn(u32) -> Option<u32>) -> bool {
        let (first, mut is_whole) =
            (self.next.min(self.path.waypoints.len().saturating_sub(1)), true);
        for waypoint in &mut self.path.waypoints[first..] {
            waypoint.node = remap_node(waypoint.node).unwrap_or(LOST);
            is_whole &= waypoint.node != LOST;
        }
        self.ahead = self.path.waypoints.get(self.next).copied();
        is_whole
    }

    fn aim_at(&mut self, next: usize) {
        (self.next, self.ahead, self.is_level) =
            (next, self.path.waypoints.get(next).copied(), false);
    }

    /// The ground at a point on the way to the waypoint ahead.
    #[inline]
    pub fn ground(&mut self, level: &impl NavQuery, ahead: Waypoint, point: Vec2) -> Vec3 {
        self.is_level = self.is_level || level.level_height(ahead.node) == Some(ahead.position.y);
        match self.is_level {
            true => Vec3::new(point.x, ahead.position.y, point.y),
            false => level.ground(ahead.node, point),
        }
    }

    #[inline]
    pub fn path(&self) -> Option<&Path<P>> {
        (!self.path.waypoints.is_empty()).then_some(&self.path)
    }

    #[inline]
    pub fn ahead(&self) -> Option<Waypoint> {
        self.ahead
    }

    /// Each with its index.
    pub fn corners_ahead(&self) -> impl DoubleEndedIterator<Item = (usize, Waypoint)> {
        let waypoints = &self.path.waypoints;
        let ahead = (self.next..waypoints.len()).map(|i| (i, waypoints[i]));
        ahead.filter(|(_, waypoint)| waypoint.kind != Kind::Crossing)
    }

    /// The length from the agent to the end.
    #[inline]
    pub fn remaining(&self, position: Vec3) -> f32 {
        self.ahead().map_or(0.0, |ahead| {
            ahead.get_distance_from(position) + self.beyond_next as f32 / UNITS
        })
    }

    /// The direction in which the route goes on, or zero at its end.
    #[inline]
    pub fn heading(&self, position: Vec3) -> Vec2 {
        let ahead = self.ahead.iter().chain(self.path.waypoints.iter().skip(self.next + 1));
        let mut offsets = ahead.map(|ahead| (ahead.position - position).xz());
        // The direction of a leg of next to no length is only rounding.
        offsets.find(|offset| offset.length_squared() > 1e-6).map_or(Vec2::ZERO, Vec2::normalize)
    }

    /// Leaves the waypoint ahead behind.
    pub fn pass(&mut self) {
        self.beyond_next = self.beyond_next.saturating_sub(self.leg_after(self.next));
        self.aim_at(self.next + 1);
    }

    /// One who is beside the path heads for its corners.
    #[inline]
    pub fn pass_crossings(&mut self) {
        while self.ahead().is_some_and(|ahead| ahead.kind == Kind::Crossing) {
            self.pass();
        }
    }

    fn leg_after(&self, waypoint: usize) -> u64 {
        match self.path.waypoints[waypoint..] {
            [from, to, ..] => (to.get_distance_from(from.position) * UNITS) as u64,
            _ => 0,
        }
    }
}
