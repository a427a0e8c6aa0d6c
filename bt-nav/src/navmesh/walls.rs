//! What blocks sight on a navmesh: the level's own triangles, its obstacles and its closed doors.

use std::sync::Arc;

use glam::{DVec3, Vec2, Vec3};

use super::Doors;
use crate::{
    collections::box_tree::{Bounds, BoxTree},
    math::plane::rounding,
};

/// A triangle counts as this share larger, so that no line slips between two of them.
const OVERLAP: f64 = 1e-6;

/// What lies this near to either end of a line does not block it: the floor under a point, say.
const END_GAP: f64 = 2e-3;

/// A triangle, and the number of the door that it is a part of, or 0.
pub(crate) type Wall = ([Vec3; 3], u32);

/// Walls that come and go together.
#[derive(Debug)]
pub(crate) struct WallGroup {
    pub walls: Vec<Wall>,
    pub tree: BoxTree,
}

impl WallGroup {
    /// The corners must be finite.
    pub fn new(walls: Vec<Wall>) -> Self {
        let bounds = |&([a, b, c], _): &Wall| {
            let pad = 1e-3 + rounding(Vec2::splat(a.abs().max_element()));
            [a.min(b).min(c) - pad, a.max(b).max(c) + pad]
        };
        Self { tree: BoxTree::new(walls.iter().map(bounds)), walls }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Walls {
    groups: Vec<Arc<WallGroup>>,
    tree: BoxTree,
}

impl Walls {
    pub fn new(walls: Vec<Wall>) -> Self {
        Self::of([Arc::new(WallGroup::new(walls))])
    }

    pub fn of(groups: impl IntoIterator<Item = Arc<WallGroup>>) -> Self {
        let groups: Vec<_> = groups.into_iter().filter(|group| !group.walls.is_empty()).collect();
        Self { tree: BoxTree::new(groups.iter().filter_map(|group| group.tree.bounds)), groups }
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Wall> {
        self.groups.iter().flat_map(|group| group.walls.iter().copied())
    }

    /// Whether `is_hit` is true of any wall, open doors included, whose box overlaps `bounds`.
    pub fn any_overlapping(
        &self,
        bounds: Bounds,
        mut is_hit: impl FnMut([Vec3; 3]) -> bool,
    ) -> bool {
        self.tree.any_overlapping(bounds, |group| {
            let WallGroup { walls, tree } = &*self.groups[group as usize];
            tree.any_overlapping(bounds, |wall| is_hit(walls[wall as usize].0))
        })
    }

    pub fn block(&self, line: [Vec3; 2], doors: &Doors) -> bool {
        self.any_crossed(line, doors, |_| true)
    }

    /// Whether the line meets the front of a wall. It can leave what it starts in.
    pub fn entered(&self, line @ [from, to]: [Vec3; 2], doors: &Doors) -> bool {
        self.any_crossed(line, doors, |[a, b, c]| (b - a).cross(c - a).dot(to - from) < 0.0)
    }

    #[inline]
    fn any_crossed(
        &self,
        line: [Vec3; 2],
        doors: &Doors,
        counts: impl Fn([Vec3; 3]) -> bool,
    ) -> bool {
        self.tree.any_along(line, |group| {
            let WallGroup { walls, tree } = &*self.groups[group as usize];
            tree.any_along(line, |wall| {
                let (corners, door) = walls[wall as usize];
                (door == 0 || doors.is_closed(door))
                    && crosses(line.map(DVec3::from), corners)
                    && counts(corners)
            })
        })
    }
}

/// After Möller and Trumbore. parry3d's own test lets through some lines that meet a shared edge.
fn crosses([from, to]: [DVec3; 2], corners: [Vec3; 3]) -> bool {
    let [a, b, c] = corners.map(DVec3::from);
    let (line, ab, ac, offset) = (to - from, b - a, c - a, from - a);
    let (p, q) = (line.cross(ac), offset.cross(ab));
    let [u, v, along] = [offset.dot(p), line.dot(q), ac.dot(q)].map(|n| n / ab.dot(p));
    let is_inside = u >= -OVERLAP && v >= -OVERLAP && u + v <= 1.0 + OVERLAP;
    is_inside && along.min(1.0 - along) * line.length() > END_GAP
}
