//! Points on a graph, and the moves that begin or end between two vertices.

use glam::{Vec3, Vec3Swizzles};

use super::data::GraphData;
use crate::{QueryOptions, math::plane::rounding, query::nav_query::NavLocation};

/// The distance within which two points near `point` count as the same.
pub(super) fn get_tolerance(point: Vec3) -> f32 {
    1e-3 + 4.0 * rounding(point.xz()).max(rounding(point.yy()))
}

pub(super) fn project_onto_segment([from, to]: [Vec3; 2], point: Vec3) -> Vec3 {
    let share: f32 =
        (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
    from.lerp(to, share.clamp(0.0, 1.0))
}

impl GraphData {
    pub(super) fn locate_vertex(&self, vertex: u32) -> NavLocation {
        NavLocation { position: self.topology.get_position(vertex), node: vertex }
    }

    /// The point of `node` that is nearest to `point`. At the end of an edge, that is its vertex.
    pub(super) fn project_onto_node(&self, node: u32, point: Vec3) -> NavLocation {
        let position: Vec3 = project_onto_segment(self.topology.get_segment(node), point);
        let mut ends =
            self.topology.get_ends(node).into_iter().map(|vertex| self.locate_vertex(vertex));
        ends.find(|end| end.position.distance(position) <= get_tolerance(position))
            .unwrap_or(NavLocation { position, node })
    }

    /// The nearest location within `range` of `point`, among those whose node `is_allowed`.
    pub(super) fn find_nearest(
        &self,
        point: Vec3,
        range: f32,
        is_allowed: impl Fn(u32) -> bool,
    ) -> Option<NavLocation> {
        let (mut nearest, mut limit) = (None, (range * range).next_up());
        self.topology.index.each_nearer(point, limit, |node| {
            let location: NavLocation = self.project_onto_node(node, point);
            let squared_distance: f32 = location.position.distance_squared(point);
            if squared_distance < limit && is_allowed(location.node) {
                (nearest, limit) = (Some(location), squared_distance);
            }
            limit
        });
        nearest
    }

    /// The vertices from which `node` can be entered, each with the cost per metre.
    pub(super) fn iter_entries(
        &self,
        node: u32,
        options: &QueryOptions,
    ) -> impl Iterator<Item = (u32, f32)> + use<> {
        let [a, b] = self.topology.get_ends(node);
        let entries: [(u32, Option<f32>); 2] = match a == b {
            true => [(a, self.is_vertex_open(a).then_some(0.0)), (b, None)],
            false => {
                [(a, self.find_weight([a, b], options)), (b, self.find_weight([b, a], options))]
            }
        };
        entries.into_iter().filter_map(|(vertex, weight)| Some((vertex, weight?)))
    }

    /// The vertices at which `node` can be left, each with the cost per metre. An agent on an edge
    /// that has closed may leave at either end.
    pub(super) fn iter_exits(
        &self,
        node: u32,
        options: &QueryOptions,
    ) -> impl Iterator<Item = (u32, f32)> + use<> {
        let [a, b] = self.topology.get_ends(node);
        let mut exits: Vec<(u32, f32)> =
            self.iter_entries(node, options).map(|(from, weight)| (a + b - from, weight)).collect();
        if exits.is_empty() {
            exits.extend(
                [a, b].into_iter().filter(|&end| self.is_vertex_open(end)).map(|end| (end, 1.0)),
            );
        }
        exits.into_iter()
    }

    /// The cost per metre from `start` to `end`, if one edge leads there.
    pub(super) fn find_direct_weight(
        &self,
        [start, end]: [NavLocation; 2],
        options: &QueryOptions,
    ) -> Option<f32> {
        if start == end {
            return Some(0.0);
        }
        let mut vertices: [u32; 4] =
            *[start, end].map(|it| self.topology.get_ends(it.node)).as_flattened().as_array()?;
        vertices.sort_unstable();
        let [a, .., b] = vertices;
        let axis: Vec3 = self.topology.get_position(b) - self.topology.get_position(a);
        let arc: [u32; 2] =
            if axis.dot(end.position - start.position) >= 0.0 { [a, b] } else { [b, a] };
        vertices
            .iter()
            .all(|vertex| arc.contains(vertex))
            .then(|| self.find_weight(arc, options))?
    }
}
