//! Rebuilds the path segments whose polygons a level change has replaced. Most paths through a
//! replaced polygon do not intersect the changed geometry.

use glam::Vec3;

use super::path_follower::{LOST, PathFollower};
use crate::{
    Point, QueryOptions,
    math::plane::horizontal_distance,
    query::{nav_query::NavQuery, path::Kind, scratch::Scratch},
};

/// A corner that is farther than this from the ground has lost it, in metres.
const ON_GROUND: f32 = 1e-3;

impl<P: Point> PathFollower<P> {
    /// Lays each leg that has lost a node afresh, if all are still straight walks.
    pub fn repair_path(
        &mut self,
        level: &impl NavQuery,
        options: &QueryOptions,
        position: Vec3,
    ) -> bool {
        let locate = |at| {
            level
                .locate(at, options)
                .filter(|place| horizontal_distance(place.position, at) < ON_GROUND)
        };
        let ahead = &self.path.waypoints[self.next..];
        let (mut repaired, mut from) = (Vec::with_capacity(ahead.len() + 8), position);
        for leg in ahead.split_inclusive(|waypoint| waypoint.kind != Kind::Crossing) {
            let (before, end) = (repaired.len(), leg[leg.len() - 1]);
            if leg.iter().all(|waypoint| waypoint.node != LOST) {
                repaired.extend(leg);
            } else {
                let ends = locate(from).zip(locate(end.position)).filter(|_| !end.is_landing());
                let lay = |ends: (_, _)| {
                    Scratch::with(|scratch| {
                        level.direct_route(ends.into(), options, scratch, &mut repaired)
                    })
                };
                if ends.and_then(lay).is_none() {
                    return false;
                }
                // The leg's start is the end of the one before.
                repaired.remove(before);
            }
            from = end.position;
        }
        // A link cannot come first, since it begins at the waypoint before its end.
        let is_usable = repaired.first().is_some_and(|first| !first.is_landing());
        if is_usable {
            self.path.waypoints = repaired;
            self.measure(0);
        }
        is_usable
    }
}
