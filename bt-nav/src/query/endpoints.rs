use glam::Vec3;

use crate::{
    Path, QueryOptions,
    math::point::is_usable,
    query::{
        nav_query::{NavLocation, NavQuery},
        path::Reach,
        scratch::Scratch,
    },
};

/// Where a path starts and ends. This is known before the search, so that an unreachable goal
/// never floods the level.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Endpoints {
    pub start: NavLocation,
    pub end: NavLocation,
    pub complete: bool,
}

impl Endpoints {
    pub fn find(
        level: &impl NavQuery,
        options: &QueryOptions,
        from: Vec3,
        to: Vec3,
    ) -> Option<Self> {
        Self::find_near(level, options, [from, to], [None; 2])
    }

    /// With the nodes that the two points are likely to be in.
    #[inline]
    pub fn find_near(
        level: &impl NavQuery,
        options: &QueryOptions,
        [from, to]: [Vec3; 2],
        likely: [Option<u32>; 2],
    ) -> Option<Self> {
        let start = level.locate_near(from, likely[0], options).filter(|_| is_usable(to))?;
        let goal = level.locate_near(to, likely[1], options);
        let goal = goal.filter(|&goal| level.connects_locations([start, goal], options));
        let nearer = || level.nearest(to, start.position.distance(to), Some(start.node), options);
        Some(Self { start, end: goal.or_else(nearer).unwrap_or(start), complete: goal.is_some() })
    }

    /// Overwrites `path`, keeping its allocation.
    pub fn connect<P>(
        &self,
        level: &impl NavQuery,
        options: &QueryOptions,
        scratch: &mut Scratch,
        path: &mut Path<P>,
    ) {
        path.waypoints.clear();
        scratch.frontier.spent = 0;
        path.cost = level.route([self.start, self.end], options, scratch, &mut path.waypoints);
        path.reach = match (scratch.is_paused, self.complete) {
            (true, _) => Reach::CutShort,
            (false, true) => Reach::Complete,
            (false, false) => Reach::Partial,
        };
    }
}
