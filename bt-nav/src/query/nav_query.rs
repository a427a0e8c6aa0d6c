//! What the queries that are written once need of a grid, a navmesh or a graph.

use std::any::Any;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::Rng;

use crate::{
    Ink, QueryOptions,
    math::{content_hash::ContentHash, point::is_usable},
    query::{path::Waypoint, scratch::Scratch},
    search::Frontier,
};

/// No two floors are as little as twice this apart, in metres.
const UNDERFOOT: f32 = 0.05;

/// A navmesh has no door of this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the navmesh has no door named {name:?}")]
#[non_exhaustive]
pub struct UnknownDoor {
    /// The name asked for.
    pub name: String,
}

/// Seals [`Level`](crate::Level).
pub trait Parts {
    fn parts(&self) -> (&impl NavQuery, &QueryOptions);

    /// The grid, the navmesh or the graph, for a saved world. `None` for a borrowed level.
    fn as_any(&self) -> Option<&dyn Any> {
        None
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn Any> {
        None
    }
}

/// A walkable point, and the node that holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct NavLocation {
    pub position: Vec3,
    pub node: u32,
}

/// A level as a graph of convex nodes: polygons or cells.
pub trait NavQuery {
    fn get_content_hash(&self) -> ContentHash;

    /// Maps a node of the level with the hash `since` to its id now, if it is still there and
    /// open.
    fn get_node_remap(
        &self,
        since: ContentHash,
        options: &QueryOptions,
    ) -> impl Fn(u32) -> Option<u32> + Copy;

    /// Whether what has opened since then may join two points by a way of less than this length.
    fn may_shorten(&self, since: ContentHash, ends: [Vec2; 2], length: f32) -> bool;

    /// Whether a partial path to `end` may reach nearer to `goal` once another tile is loaded.
    fn awaits_tile(&self, _end: Vec3, _goal: Vec3) -> bool {
        false
    }

    /// Whether there is such a node, and it is an off-mesh link or else ground, as asked.
    fn has_node(&self, node: u32, is_link: bool) -> bool;

    /// How far off the edge a point still counts as on the level.
    fn margin(&self) -> f32;

    fn node_count(&self) -> usize;

    /// The lowest and highest corner of the node, seen from above.
    fn bounds(&self, node: u32) -> (Vec2, Vec2);

    fn contains(&self, node: u32, point: Vec2) -> bool;

    /// The point of the node that is nearest to one outside it.
    fn clamp(&self, node: u32, point: Vec2) -> Vec2;

    fn height(&self, node: u32, point: Vec2) -> f32;

    /// The height of a node whose ground is level.
    fn level_height(&self, node: u32) -> Option<f32>;

    /// Each node that can be stepped onto from this one, with the ends of the edge between them.
    fn neighbours(
        &self,
        node: u32,
        options: &QueryOptions,
    ) -> impl Iterator<Item = (u32, [Vec2; 2])>;

    /// Where a point is on the level, if it is.
    fn locate(&self, point: Vec3, options: &QueryOptions) -> Option<NavLocation>;

    /// The nearest place within `range` of a usable point: any, or one reachable `from` a node.
    fn nearest(
        &self,
        point: Vec3,
        range: f32,
        from: Option<u32>,
        options: &QueryOptions,
    ) -> Option<NavLocation>;

    fn connects(&self, from: u32, to: u32, options: &QueryOptions) -> bool;

    /// No path between the two costs less.
    fn least_cost(&self, start: NavLocation, end: NavLocation, options: &QueryOptions) -> f32;

    /// Appends the waypoints from `start` towards `end`, which it connects to, and returns their
    /// cost. Goes on with the search in `scratch` if that is paused, and says there if it still is.
    fn route(
        &self,
        ends: [NavLocation; 2],
        options: &QueryOptions,
        scratch: &mut Scratch,
        waypoints: &mut Vec<Waypoint>,
    ) -> f32;

    /// As `route`, if the way is a straight line over ground that is no dearer than at its ends.
    fn direct_route(
        &self,
        ends: [NavLocation; 2],
        options: &QueryOptions,
        scratch: &mut Scratch,
        waypoints: &mut Vec<Waypoint>,
    ) -> Option<f32>;

    /// Gives nodes in the order of their cost from `start`, until `is_done(node, cost)`.
    fn sweep(
        &self,
        start: NavLocation,
        options: &QueryOptions,
        frontier: &mut Frontier,
        is_done: impl FnMut(u32, f32) -> bool,
    );

    /// Where a straight walk towards `to` ends, and the normal of the edge that stops it.
    fn raycast(
        &self,
        start: NavLocation,
        to: Vec2,
        options: &QueryOptions,
    ) -> (NavLocation, Option<Vec2>);

    /// Whether no wall lies between two usable points.
    fn can_see(&self, ends: [Vec3; 2]) -> bool;

    /// Whether a line between two usable points goes into a wall other than those it starts in.
    /// Cells cannot tell one wall from the next.
    fn enters_wall(&self, _line: [Vec3; 2]) -> bool {
        false
    }

    /// The normal of each wall that an agent here should not be pushed against, and how much nearer
    /// to it the agent may go.
    fn walls_near(&self, place: NavLocation) -> impl Iterator<Item = (Vec2, f32)> + Clone;

    fn draw(&self, options: &QueryOptions, shape: impl FnMut(Shape, &[Vec3], Ink));

    fn is_reachable(&self, ends: [Vec3; 2], options: &QueryOptions) -> bool {
        let ends = ends.map(|end| self.locate(end, options));
        matches!(ends, [Some(from), Some(to)] if self.connects_locations([from, to], options))
    }

    /// As `connects`. On a one-way edge of a graph, the positions within the nodes matter too.
    #[inline]
    fn connects_locations(&self, [from, to]: [NavLocation; 2], options: &QueryOptions) -> bool {
        self.connects(from.node, to.node, options)
    }

    /// Whether an agent can leave its path to avoid others.
    #[inline]
    fn has_free_space(&self) -> bool {
        true
    }

    /// A random point of a level whose nodes have no area, or `None` for any other level.
    fn sample_graph(
        &self,
        _start: NavLocation,
        _centre: Vec3,
        _radius: f32,
        _options: &QueryOptions,
        _rng: &mut (impl Rng + ?Sized),
    ) -> Option<Vec3> {
        None
    }

    /// As `locate`, and quicker if the point is in the `likely` node, which must be open ground.
    #[inline]
    fn locate_near(
        &self,
        point: Vec3,
        likely: Option<u32>,
        options: &QueryOptions,
    ) -> Option<NavLocation> {
        let node = likely.filter(|&node| is_usable(point) && self.contains(node, point.xz()));
        let place = node.map(|node| NavLocation { position: self.ground(node, point.xz()), node });
        let is_underfoot = |place: &NavLocation| (place.position.y - point.y).abs() < UNDERFOOT;
        place.filter(is_underfoot).or_else(|| self.locate(point, options))
    }

    /// Whether a straight walk leads to a point, and not to the floor above or below it.
    fn can_walk(&self, start: NavLocation, to: Vec3, options: &QueryOptions) -> bool {
        let (end, wall) = self.raycast(start, to.xz(), options);
        wall.is_none() && (end.position.y - to.y).abs() <= self.margin()
    }

    /// Walks straight towards a point, and along the first wall in the way, whose normal it gives.
    #[inline]
    fn move_along_surface(
        &self,
        start: NavLocation,
        to: Vec2,
        options: &QueryOptions,
    ) -> (NavLocation, Option<Vec2>) {
        if self.contains(start.node, to) {
            return (NavLocation { position: self.ground(start.node, to), ..start }, None);
        }
        let walk = |from, to| {
            let (NavLocation { position, node }, wall) = self.raycast(from, to, options);
            let is_inside = self.contains(node, position.xz());
            let at = if is_inside { position.xz() } else { self.clamp(node, position.xz()) };
            (NavLocation { position: self.ground(node, at), node }, wall)
        };
        let (hit, wall) = walk(start, to);
        let along = |normal: Vec2| walk(hit, to - normal * normal.dot(to - hit.position.xz())).0;
        (wall.map_or(hit, along), wall)
    }

    #[inline]
    fn ground(&self, node: u32, point: Vec2) -> Vec3 {
        Vec3::new(point.x, self.height(node, point), point.y)
    }
}

pub enum Shape {
    Polygon,
    Line,
}
