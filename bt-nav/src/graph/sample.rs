//! Random points on a graph.

use glam::Vec3;
use rand::{Rng, RngExt, seq::IndexedRandom};

use super::{data::GraphData, location::project_onto_segment};
use crate::{QueryOptions, query::nav_query::NavLocation};

impl GraphData {
    /// A point within `radius` of `centre` that connects to `start` within that sphere. It is uniform
    /// over the cells of a hexagonal grid, and over the length of a waypoint graph's edges.
    pub(super) fn sample_point(
        &self,
        start: NavLocation,
        centre: Vec3,
        radius: f32,
        options: &QueryOptions,
        rng: &mut (impl Rng + ?Sized),
    ) -> Vec3 {
        let is_inside =
            |vertex: &u32| self.topology.get_position(*vertex).distance(centre) <= radius;
        let vertices: Vec<u32> = self
            .iter_reachable(start.node, options, is_inside)
            .take(options.budget as usize)
            .collect();
        if self.hex_layout.is_some() {
            return vertices
                .choose(rng)
                .map_or(start.position, |&vertex| self.topology.get_position(vertex));
        }
        let arcs = vertices.iter().flat_map(|&vertex| self.iter_arcs(vertex, options));
        let mut nodes: Vec<u32> =
            arcs.map(|(_, edge, _)| self.topology.get_edge_node(edge)).collect();
        nodes.sort_unstable();
        nodes.dedup();
        // The start's own edge counts only in the directions in which it can be left.
        let exits = self.iter_exits(start.node, options).filter(|_| !nodes.contains(&start.node));
        let segments = exits.map(|(exit, _)| [start.position, self.topology.get_position(exit)]);
        let segments = segments.chain(nodes.iter().map(|&node| self.topology.get_segment(node)));
        let segments: Vec<[Vec3; 2]> =
            segments.map(|segment| clip_to_sphere(segment, centre, radius)).collect();
        let chosen = segments.choose_weighted(rng, |[from, to]| from.distance(*to));
        chosen.map_or(start.position, |[from, to]| from.lerp(*to, rng.random()))
    }
}

/// The part of `segment` within `radius` of `centre`, or its nearest point if there is none.
fn clip_to_sphere(segment @ [from, to]: [Vec3; 2], centre: Vec3, radius: f32) -> [Vec3; 2] {
    let direction: Vec3 = (to - from).normalize_or_zero();
    let middle: Vec3 = from + direction * direction.dot(centre - from);
    let half_chord: f32 = (radius * radius - middle.distance_squared(centre)).max(0.0).sqrt();
    // An infinite radius must not give an infinite point.
    let half_chord: f32 = half_chord.min(middle.distance(from).max(middle.distance(to)));
    [-half_chord, half_chord]
        .map(|offset| project_onto_segment(segment, middle + direction * offset))
}
