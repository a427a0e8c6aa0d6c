//! The vertices at which a cheapest path can bend: where a wall juts out, or labels meet.

use glam::{DVec2, Vec2};
use smallvec::SmallVec;

use super::{
    Exit, Polygon,
    network::{Network, NodeAddress, NodeView},
    portals::{LEFT, RIGHT},
};
use crate::math::{
    content_hash::ContentHash,
    plane::{edges, nearest_on_segment, side},
};

/// A vertex with more polygons on one side of it counts as the tip of a wall.
const MAX_FAN_SIZE: usize = 256;

/// The angle in radians by which each wall of a wedge is turned inwards, so that a line along the
/// wall counts as a tangent whatever the rounding.
const WALL_TOLERANCE: f64 = 1e-3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub position: Vec2,
    pub shape: CornerShape,
    /// The same from each polygon around it, and in each navmesh that has it.
    pub key: u64,
    /// The union of the label masks of the polygons around it, if their labels differ. Otherwise 0.
    pub border_mask: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CornerShape {
    /// No wall juts out here.
    Flat,
    Wedge(Wedge),
    /// The ground makes at least a full turn around it, as at the tip of a wall of no thickness.
    Tip,
}

/// The unit directions of two walls. The ground extends anticlockwise from the first to the second,
/// by more than half a turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Wedge(pub [Vec2; 2]);

impl Wedge {
    /// Whether a line through the corner in `direction` has both walls on one side.
    #[inline(always)]
    pub fn is_tangent(self, direction: DVec2) -> bool {
        let [first, second]: [f64; 2] = self.0.map(|wall| direction.perp_dot(wall.as_dvec2()));
        first * second >= 0.0
    }

    /// Whether a tangent in `direction` has the walls on its left.
    #[inline(always)]
    pub fn is_left_of(self, direction: DVec2) -> bool {
        direction.perp_dot(self.0[0].as_dvec2() + self.0[1].as_dvec2()) > 0.0
    }
}

#[derive(Debug)]
pub(super) struct TileCorners {
    /// By polygon, the index of its first corner. One more entry ends the last polygon's.
    starts: Vec<u32>,
    corners: Vec<Corner>,
}

impl Network {
    #[inline(always)]
    pub(super) fn get_corners<'a>(&'a self, node: NodeView<'a>) -> &'a [Corner] {
        let TileCorners { starts, corners } =
            node.tile.corners.get().unwrap_or_else(|| self.get_tile_corners(node.address.tile));
        let index = node.address.index as usize;
        &corners[starts[index] as usize..starts[index + 1] as usize]
    }

    /// Computes them on the first call.
    pub(super) fn get_tile_corners(&self, tile: u32) -> &TileCorners {
        let entry = &self.tiles[tile as usize];
        entry.tile.corners.get_or_init(|| {
            let (mut starts, mut corners) = (vec![0_u32], Vec::<Corner>::new());
            let mut vertices: Vec<Vec2> = Vec::new();
            for index in 0..entry.nodes.len() as u32 {
                let node: NodeView = self.get_node_at(NodeAddress { tile, index });
                vertices.clear();
                vertices.extend(node.get_exits().iter().flat_map(|exit| exit.ends));
                vertices.sort_unstable_by_key(|vertex| vertex.to_array().map(f32::to_bits));
                vertices.dedup();
                corners.extend(vertices.iter().filter_map(|&it| self.find_corner(node, it)));
                starts.push(corners.len() as u32);
            }
            corners.shrink_to_fit();
            TileCorners { starts, corners }
        })
    }

    fn find_corner(&self, node: NodeView, position: Vec2) -> Option<Corner> {
        // The polygons around the vertex, and the far end of each portal between them.
        let mut fan: SmallVec<NodeView, 8> = SmallVec::from([node]);
        let mut spokes: SmallVec<Vec2, 8> = SmallVec::new();
        let mut find_last_node = |end: usize| {
            let mut current: NodeView = node;
            for _ in 0..MAX_FAN_SIZE {
                let is_at_vertex = |exit: &&Exit| exit.ends[end] == position;
                let Some(exit) = current.get_exits().iter().find(is_at_vertex) else {
                    return Ok(current);
                };
                current = self.follow_exit(current, exit);
                if current.id == node.id {
                    return Err(CornerShape::Flat);
                }
                fan.push(current);
                spokes.push(exit.ends[1 - end]);
            }
            Err(CornerShape::Tip)
        };
        let outermost = find_last_node(RIGHT).and_then(|first| Ok([first, find_last_node(LEFT)?]));
        let shape: CornerShape = outermost.map_or_else(
            |shape| shape,
            |[first, last]| {
                let walls = [(first, LEFT), (last, RIGHT)]
                    .map(|(node, end)| find_wall_end(node.get_polygon(), position, end));
                classify_corner(position, walls, &spokes)
            },
        );

        let is_border: bool = fan.iter().any(|other| other.get_label() != node.get_label());
        if shape == CornerShape::Flat && !is_border {
            return None;
        }
        let masks = fan.iter().map(|other| other.get_label_mask());
        let border_mask: u64 = if is_border { masks.fold(0, |a, b| a | b) } else { 0 };
        let first: &Polygon = fan.iter().min_by_key(|other| other.id)?.get_polygon();
        let walls: [Vec2; 2] = match shape {
            CornerShape::Wedge(Wedge(walls)) => walls,
            _ => [first.outline[0], first.outline[1]],
        };
        let numbers = [position, walls[0], walls[1]].into_iter().flat_map(<[f32; 2]>::from);
        let key = ContentHash::NONE.with_floats(numbers.chain([first.height(position)])).to_bits();
        Some(Corner { position, shape, key, border_mask })
    }
}

/// The `end`, as of an exit, of the edge of `polygon` that leads there from `vertex`.
fn find_wall_end(polygon: &Polygon, vertex: Vec2, end: usize) -> Vec2 {
    let candidates = edges(&polygon.outline).map(|(right, left)| [left, right]);
    let mut candidates = candidates.filter(|ends| ends[end] != vertex);
    if let Some(ends) = candidates.find(|ends| ends[1 - end] == vertex) {
        return ends[end];
    }
    // The vertex is that of a neighbour, in the middle of an edge.
    let get_distance = |&(a, b): &(Vec2, Vec2)| nearest_on_segment(a, b, vertex).distance(vertex);
    let nearest =
        edges(&polygon.outline).min_by(|a, b| get_distance(a).total_cmp(&get_distance(b)));
    nearest.map_or(vertex, |(right, left)| [left, right][end])
}

/// `walls` and `spokes` are the far ends of the walls and of the portals that meet at `position`.
fn classify_corner(position: Vec2, walls: [Vec2; 2], spokes: &[Vec2]) -> CornerShape {
    let [first, second]: [DVec2; 2] =
        walls.map(|end| (end.as_dvec2() - position.as_dvec2()).normalize_or_zero());
    if side(position, walls[0], walls[1]) >= 0.0 {
        let is_past_half_turn = |&spoke: &Vec2| {
            let turn: f64 = side(position, walls[0], spoke);
            turn < 0.0 || (turn == 0.0 && (spoke - position).dot(walls[0] - position) < 0.0)
        };
        return if spokes.iter().any(is_past_half_turn) {
            CornerShape::Tip
        } else {
            CornerShape::Flat
        };
    }
    let walls = [first - first.perp() * WALL_TOLERANCE, second + second.perp() * WALL_TOLERANCE];
    match walls[0].perp_dot(walls[1]) < -WALL_TOLERANCE {
        true => CornerShape::Wedge(Wedge(walls.map(|wall| wall.as_vec2()))),
        false => CornerShape::Tip,
    }
}
