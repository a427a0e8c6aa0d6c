//! Finds the shells of a triangle soup: sets of triangles that share edges, and may enclose space.

use glam::Vec3;

#[cfg(feature = "gltf")]
use super::geometry::area_vector;
use crate::collections::{box_tree::Bounds, disjoint_sets::DisjointSets};

/// A shell whose open edges span a greater height, in metres, may have a doorway. A crate without
/// a bottom face has none, even if it is tilted.
const MAX_OPENING_HEIGHT: f32 = 1.0;

#[derive(Clone, Debug)]
pub(crate) struct Shell {
    pub bounds: Bounds,
    /// The lowest and the highest vertex of the edges that have no opposite edge.
    open_heights: [f32; 2],
}

impl Shell {
    /// The height above which the shell separates an inside from an outside.
    pub fn get_sealed_height(&self) -> f32 {
        let [min, max] = self.open_heights;
        if max - min <= MAX_OPENING_HEIGHT { max } else { f32::INFINITY }
    }
}

/// Returns the shells, and the index of each triangle's shell. Vertices are welded if equal.
pub(crate) fn find_shells(triangles: &[[Vec3; 3]]) -> (Vec<Shell>, Vec<u32>) {
    let half_edges = collect_half_edges(triangles);
    let is_same_edge = |a: &HalfEdge, b: &HalfEdge| a.vertices == b.vertices;
    let mut sets = DisjointSets::new(triangles.len());
    // An unbalanced edge, such as one that a box shares with the floor, joins nothing.
    let (mut unbalanced, mut shell_indices) = (Vec::new(), Vec::<u32>::new());
    for group in half_edges.chunk_by(is_same_edge) {
        match group.iter().map(|edge| edge.sign).sum::<i32>() {
            0 => group.iter().for_each(|edge| sets.merge_sets(group[0].triangle, edge.triangle)),
            _ => unbalanced.extend_from_slice(group),
        }
    }

    let mut shells: Vec<Shell> = Vec::new();
    for (index, triangle) in triangles.iter().enumerate() {
        let root = sets.find_root(index as u32) as usize;
        if root == index {
            let open_heights = [f32::INFINITY, f32::NEG_INFINITY];
            shells.push(Shell { bounds: [Vec3::MAX, Vec3::MIN], open_heights });
        }
        shell_indices.push(shell_indices.get(root).copied().unwrap_or(shells.len() as u32 - 1));
        let [min, max] = &mut shells[shell_indices[index] as usize].bounds;
        triangle.iter().for_each(|&vertex| (*min, *max) = (min.min(vertex), max.max(vertex)));
    }

    let get_key = |edge: &HalfEdge| (edge.vertices, shell_indices[edge.triangle as usize]);
    unbalanced.sort_unstable_by_key(get_key);
    for group in unbalanced.chunk_by(|a, b| get_key(a) == get_key(b)) {
        if group.iter().map(|edge| edge.sign).sum::<i32>() != 0 {
            let (vertices, shell) = get_key(&group[0]);
            let [a, b] = vertices.map(|vertex| triangles.as_flattened()[vertex as usize].y);
            let [min, max] = &mut shells[shell as usize].open_heights;
            (*min, *max) = (min.min(a).min(b), max.max(a).max(b));
        }
    }
    (shells, shell_indices)
}

/// Makes the double-sided `triangles` walkable from above: reverses each that faces down, unless it
/// is the underside of a solid.
#[cfg(feature = "gltf")]
pub(crate) fn orient_upwards(triangles: &mut [[Vec3; 3]], is_double_sided: &[bool]) {
    if !is_double_sided.contains(&true) {
        return;
    }
    let (shells, shell_indices) = find_shells(triangles);
    let mut volumes: Vec<f64> = vec![0.0; shells.len()];
    for (&triangle, &shell) in triangles.iter().zip(&shell_indices) {
        let base = shells[shell as usize].bounds[0].y;
        let mean_height = triangle.iter().map(|vertex| vertex.y - base).sum::<f32>() / 3.0;
        volumes[shell as usize] += f64::from(area_vector(triangle).y * mean_height);
    }
    let candidates = triangles.iter_mut().zip(&shell_indices).zip(is_double_sided);
    for ((triangle, &index), _) in candidates.filter(|(_, is_double_sided)| **is_double_sided) {
        let shell = &shells[index as usize];
        let is_solid = volumes[index as usize] > 0.0
            && shell.get_sealed_height() <= shell.bounds[0].y + MAX_OPENING_HEIGHT;
        if !is_solid && area_vector(*triangle).normalize_or_zero().y < -0.01 {
            triangle.swap(1, 2);
        }
    }
}

#[derive(Clone, Copy)]
struct HalfEdge {
    /// Indices of welded vertices, in ascending order.
    vertices: [u32; 2],
    triangle: u32,
    /// 1 if the triangle runs from the first vertex to the second, and otherwise -1.
    sign: i32,
}

/// Sorted by vertices.
fn collect_half_edges(triangles: &[[Vec3; 3]]) -> Vec<HalfEdge> {
    // Adding 0 turns -0 into +0.
    let get_bits = |vertex: &Vec3| (vertex + 0.0).to_array().map(f32::to_bits);
    let pack = |([x, y, z], index): ([u32; 3], u32)| {
        [x, y, z, index].into_iter().fold(0, |key, part| key << 32 | u128::from(part))
    };
    let mut keys: Vec<u128> = triangles.iter().flatten().map(get_bits).zip(0..).map(pack).collect();
    keys.sort_unstable();
    let mut welded: Vec<u32> = vec![0; keys.len()];
    for group in keys.chunk_by(|a, b| a >> 32 == b >> 32) {
        group.iter().for_each(|&key| welded[key as u32 as usize] = group[0] as u32);
    }
    drop(keys);

    let mut half_edges: Vec<HalfEdge> = Vec::with_capacity(welded.len());
    for (triangle, &[a, b, c]) in (0..).zip(welded.as_chunks::<3>().0) {
        for (start, end) in [(a, b), (b, c), (c, a)].into_iter().filter(|(a, b)| a != b) {
            let (vertices, sign) = if start < end { ([start, end], 1) } else { ([end, start], -1) };
            half_edges.push(HalfEdge { vertices, triangle, sign });
        }
    }
    half_edges.sort_unstable_by_key(|edge| {
        u64::from(edge.vertices[0]) << 32 | u64::from(edge.vertices[1])
    });
    half_edges
}
