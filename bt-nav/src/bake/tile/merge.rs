//! Merges neighbouring polygons whose union is convex. This undoes most of the splitting of a tile
//! into regions, and searches are quicker for it.

use std::{collections::BTreeMap, sync::Arc};

use glam::{I64Vec2, IVec2, Vec2, Vec3};

use super::polygons::{MAX_VERTEX_COUNT, create_polygon};
use crate::{math::plane::edges, navmesh::Polygon};

/// A height query tests each triangle of a polygon.
const MAX_TRIANGLE_COUNT: usize = 64;

pub(super) fn merge_polygons(polygons: Vec<Polygon>) -> Vec<Polygon> {
    let mut slots: Vec<Option<Polygon>> = Vec::with_capacity(polygons.len());
    // By directed edge, the slots of the polygons that have had it.
    let mut owners: BTreeMap<[[i32; 2]; 2], Vec<usize>> = BTreeMap::new();
    for mut polygon in polygons {
        loop {
            let merged = edges(&polygon.cells).find_map(|(start, end)| {
                let candidates: &[usize] = owners.get(&[end.into(), start.into()])?;
                candidates.iter().find_map(|&slot| {
                    Some((slot, merge_pair([&polygon, slots[slot].as_ref()?], [start, end])?))
                })
            });
            let Some((slot, union)) = merged else {
                break;
            };
            (slots[slot], polygon) = (None, union);
        }
        for (start, end) in edges(&polygon.cells) {
            owners.entry([start.into(), end.into()]).or_default().push(slots.len());
        }
        slots.push(Some(polygon));
    }
    slots.into_iter().flatten().collect()
}

/// The first of `pair` has the edge from `start` to `end`, and the second has its reverse.
fn merge_pair(pair: [&Polygon; 2], [start, end]: [IVec2; 2]) -> Option<Polygon> {
    let [first, second] = pair;
    let mut cells: Vec<IVec2> = Vec::new();
    for (polygon, from) in [(first, end), (second, start)] {
        let index: usize = polygon.cells.iter().position(|&cell| cell == from)?;
        cells.extend(polygon.cells.iter().cycle().skip(index).take(polygon.cells.len() - 1));
    }
    let get_turn = |index: usize| {
        let [a, b, c]: [I64Vec2; 3] =
            [cells.len() - 1, 0, 1].map(|it| cells[(index + it) % cells.len()].as_i64vec2());
        (b - a).perp_dot(c - b)
    };
    if first.label != second.label || (0..cells.len()).any(|index| get_turn(index) < 0) {
        return None;
    }
    let cells: Vec<IVec2> =
        (0..cells.len()).filter(|&it| get_turn(it) > 0).map(|it| cells[it]).collect();

    let index: usize = first.cells.iter().position(|&cell| cell == start)?;
    let middle: Vec2 =
        first.outline[index].midpoint(first.outline[(index + 1) % first.outline.len()]);
    let is_same_floor: bool = (first.height(middle) - second.height(middle)).abs() <= 0.01;
    if !(is_same_floor && (3..=MAX_VERTEX_COUNT).contains(&cells.len())) {
        return None;
    }
    let is_level: bool = first.min.y.min(second.min.y) == first.max.y.max(second.max.y);
    let surface: Arc<[[Vec3; 3]]> =
        if is_level { first.surface.clone() } else { merge_surfaces(pair)? };
    Some(create_polygon(cells.into(), surface, first.label))
}

fn merge_surfaces(pair: [&Polygon; 2]) -> Option<Arc<[[Vec3; 3]]>> {
    let mut triangles: Vec<[Vec3; 3]> = Vec::new();
    for polygon in pair {
        // A level polygon stores one triangle, which need not cover it.
        let vertices: Vec<Vec3> =
            if polygon.min.y == polygon.max.y { polygon.corners().collect() } else { Vec::new() };
        match &vertices[..] {
            [first, rest @ ..] => {
                triangles.extend(rest.array_windows().map(|&[b, c]| [*first, b, c]))
            }
            [] => {
                let new: Vec<[Vec3; 3]> =
                    polygon.surface.iter().copied().filter(|it| !triangles.contains(it)).collect();
                triangles.extend(new);
            }
        }
    }
    (triangles.len() <= MAX_TRIANGLE_COUNT).then(|| triangles.into())
}
