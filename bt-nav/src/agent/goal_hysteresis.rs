//! A goal inside a wall is projected to the nearest walkable point, which small movements can flip
//! between the wall's sides. After `MAX_SIDE_CHANGES` flips, the agent keeps its current endpoint.

use glam::{Vec3, Vec3Swizzles};

use crate::{
    QueryOptions,
    query::nav_query::{NavLocation, NavQuery},
};

/// A goal that passes through a wall changes side once, and one that returns changes twice.
const MAX_SIDE_CHANGES: u8 = 2;

/// Counts the side changes of a nearly stationary goal, until the agent arrives.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct GoalHysteresis {
    /// Where the goal was at the first side change.
    pub spot: Vec3,
    leaps: u8,
}

impl GoalHysteresis {
    /// Whether to keep the old end of the path, and not take the new one.
    pub fn holds(
        &mut self,
        level: &impl NavQuery,
        options: &QueryOptions,
        goal: Vec3,
        [old, new]: [NavLocation; 2],
    ) -> bool {
        if goal.distance(self.spot) > 2.0 * level.margin() {
            self.leaps = 0;
        }
        let is_in_wall = new.position.xz() != goal.xz();
        if !is_in_wall || level.raycast(old, new.position.xz(), options).1.is_none() {
            return false;
        }
        if self.leaps == 0 {
            self.spot = goal;
        }
        self.leaps = self.leaps.saturating_add(1);
        self.leaps > MAX_SIDE_CHANGES
    }
}
