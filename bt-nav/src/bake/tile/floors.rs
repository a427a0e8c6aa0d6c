//! Walkable triangles.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::input::{TileInput, get_bounds};
use crate::{
    collections::box_tree::BoxTree,
    math::convex::{Line, Linear, Rectangle},
};

pub(super) struct Floor {
    /// The interior is left of each edge.
    pub vertices: [DVec2; 3],
    /// The signed distance from each edge.
    pub half_planes: [Linear; 3],
    pub height: Linear,
    pub rectangle: Rectangle,
    pub height_range: [f64; 2],
    /// For each edge, the floor that has the same edge in the opposite direction.
    pub neighbours: [Option<u32>; 3],
    /// The index in its geometry of the triangle that it is, or extends.
    pub source_index: u32,
}

impl Floor {
    /// Seen from above, the interior must be left of each edge.
    pub fn new(triangle: [DVec3; 3], source_index: u32) -> Self {
        let vertices @ [a, b, c] = triangle.map(DVec3::xz);
        let heights = DVec3::from(triangle.map(|vertex| vertex.y));
        Self {
            vertices,
            half_planes: [(a, b), (b, c), (c, a)].map(|(start, end)| Linear::from_edge(start, end)),
            height: Linear::from_triangle(triangle),
            rectangle: Rectangle::from_points(vertices),
            height_range: [heights.min_element(), heights.max_element()],
            neighbours: [None; 3],
            source_index,
        }
    }

    pub fn get_edge(&self, index: usize) -> [DVec2; 2] {
        [self.vertices[index], self.vertices[(index + 1) % 3]]
    }

    /// Returns the part of `range` that is within about `skin` of the floor, seen from above.
    #[inline]
    pub fn clip_line(&self, line: Line, range: [f64; 2], skin: f64) -> Option<[f64; 2]> {
        let range = line.clip(range, self.half_planes.map(|plane| plane.add_constant(skin)))?;
        // The offset edges of a sliver meet far beyond its tip.
        line.clip(range, self.rectangle.expand(skin).get_half_planes())
    }

    /// The lowest and the highest point of the floor's plane over `points`.
    pub fn get_height_range(&self, points: &[DVec2]) -> [f64; 2] {
        let heights = points.iter().map(|&point| self.height.evaluate(point));
        heights.fold([f64::MAX, f64::MIN], |[min, max], height| [min.min(height), max.max(height)])
    }
}

/// Returns the walkable triangles of `input`, with their neighbours.
pub(super) fn collect_floors(input: &TileInput) -> Vec<Floor> {
    let (mut floors, mut edges) = (Vec::<Floor>::new(), Vec::<([[u64; 3]; 2], bool, u32)>::new());
    for triangle in input.triangles.iter().filter(|triangle| triangle.is_walkable) {
        // A triangle that faces up has its interior on the right in the XZ plane.
        let [a, c, b] = triangle.vertices;
        for (index, edge) in [[a, b], [b, c], [c, a]].into_iter().enumerate() {
            let [start, end] = edge.map(|vertex| (vertex + 0.0).to_array().map(f64::to_bits));
            let edge_id = (3 * floors.len() + index) as u32;
            edges.push(([start.min(end), start.max(end)], start < end, edge_id));
        }
        floors.push(Floor::new([a, b, c], triangle.source_index));
    }
    edges.sort_unstable();
    for [first, second] in edges.array_windows() {
        if first.0 == second.0 && first.1 != second.1 {
            for (edge_id, opposite_id) in [(first.2, second.2), (second.2, first.2)] {
                let floor = &mut floors[edge_id as usize / 3];
                floor.neighbours[edge_id as usize % 3] = Some(opposite_id / 3);
            }
        }
    }
    floors
}

pub(super) fn build_floor_tree(floors: &[Floor]) -> BoxTree {
    BoxTree::new(floors.iter().map(|floor| get_bounds(floor.rectangle, floor.height_range)))
}
