//! The edges at which a navmesh ends.

use glam::{Vec2, Vec3};

use super::Navmesh;
use crate::{
    math::plane::{edges, nearest_on_segment, rounding},
    query::nav_query::NavQuery,
};

impl Navmesh {
    /// The parts of a polygon's edges that lead to no other polygon. The ground is on their left.
    pub(crate) fn find_boundary_edges(&self, node: u32) -> Vec<[Vec3; 2]> {
        let mut boundary: Vec<[Vec3; 2]> = Vec::new();
        for (a, b) in edges(&self.network.get_polygon(node).outline) {
            // Along an edge, each opening runs from its right end to its left.
            let is_on_edge =
                |end: &Vec2| nearest_on_segment(a, b, *end).distance(*end) <= 1e-3 + rounding(a);
            let openings = self.network.get_node(node).get_exits().iter().map(|exit| exit.ends);
            let mut openings: Vec<[Vec2; 2]> =
                openings.filter(|ends| ends.iter().all(is_on_edge)).collect();
            openings.sort_by(|p, q| a.distance(p[1]).total_cmp(&a.distance(q[1])));
            let mut from: Vec2 = a;
            for [left, right] in openings.into_iter().chain([[b, b]]) {
                boundary
                    .extend((from != right).then(|| [from, right].map(|at| self.ground(node, at))));
                from = left;
            }
        }
        boundary
    }
}
