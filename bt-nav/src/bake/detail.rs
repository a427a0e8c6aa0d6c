//! Bounds the density of the geometry that tiles are baked from.
//!
//! The cost of a tile grows with the square of the number of triangles within the agent's radius of
//! each other. So where small or thin triangles are dense, as in a statue, a bush or a scanned
//! floor, they are cut along a grid of flat cells, and the pieces in each column of cells are
//! replaced by convex hulls: planar floors for those that face up, and upright prisms for the rest.
//! A hull fills only notches that are too narrow for the agent.

use std::collections::{BTreeMap, HashMap};

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::BakeSettings;
use crate::{
    collections::box_tree::{Bounds, BoxTree},
    import::geometry::area_vector,
    math::{
        convex::{
            Linear, Rectangle, clip_by_value, compute_convex_hull, compute_point_distance,
            compute_signed_area,
        },
        plane::edges,
    },
};

/// Triangles are dense where this many have their centres in a cube that is two columns wide.
const MIN_DENSE_COUNT: u32 = 24;

/// A longer triangle, in column widths, is never dense. A thin one is narrower than a column.
const MAX_LENGTH: f32 = 4.0;
const MAX_THIN_LENGTH: f32 = 32.0;

/// Keeps round coordinates, which many surfaces have, off the faces of the cells.
const GRID_OFFSET: f64 = 0.371;

/// A vertex that is nearer to the line between its neighbours is dropped, in column widths.
const HULL_TOLERANCE: f64 = 0.015;

/// The size of a cell in column widths. Heights are off by at most the height of a cell.
const CELL_SHAPE: DVec3 = DVec3::new(1.0, 1.0 / 3.0, 1.0);

/// An upright convex prism that blocks as triangles do: unless it is low enough to step over.
#[derive(Debug)]
pub(super) struct Prism {
    pub outline: Vec<DVec2>,
    /// The bottom and the top, which may be in the reverse order by less than a cell's height.
    pub height_range: [f64; 2],
}

impl Prism {
    pub fn get_bounds(&self) -> Bounds {
        let Rectangle { min, max } = Rectangle::from_points(self.outline.iter().copied());
        let [a, b]: [f64; 2] = self.height_range;
        [min.extend(a.min(b)), max.extend(a.max(b))].map(|corner| corner.xzy().as_vec3())
    }
}

/// What stands for the dense triangles of a part.
#[derive(Debug, Default)]
pub(super) struct Detail {
    /// Walkable triangles, each with the index in its geometry of one that it stands for.
    pub floors: Vec<([Vec3; 3], u32)>,
    pub floor_tree: BoxTree,
    pub prisms: Vec<Prism>,
    pub prism_tree: BoxTree,
}

/// Returns whether each of `triangles` is dense.
pub(super) fn find_dense_triangles(triangles: &[[Vec3; 3]], settings: &BakeSettings) -> Vec<bool> {
    let size = settings.get_detail_size() as f32;
    let find_block = |&triangle @ [a, b, c]: &[Vec3; 3]| {
        let length: f32 = a.distance(b).max(b.distance(c)).max(c.distance(a));
        let is_thin: bool = 2.0 * area_vector(triangle).length() < size * length;
        let block = ((a + b + c) / (6.0 * size) + GRID_OFFSET as f32).floor().as_ivec3();
        let max_length: f32 = if is_thin { MAX_THIN_LENGTH } else { MAX_LENGTH };
        (length <= max_length * size).then_some(block.to_array())
    };
    let mut counts: HashMap<[i32; 3], u32> = HashMap::new();
    triangles
        .iter()
        .filter_map(find_block)
        .for_each(|block| *counts.entry(block).or_default() += 1);
    counts.retain(|_, count| *count >= MIN_DENSE_COUNT);
    let is_dense = |it: &[Vec3; 3]| {
        !counts.is_empty() && find_block(it).is_some_and(|it| counts.contains_key(&it))
    };
    triangles.iter().map(is_dense).collect()
}

impl Detail {
    /// Each of `triangles` comes with its index in its geometry.
    pub fn new(triangles: impl Iterator<Item = ([Vec3; 3], u32)>, settings: &BakeSettings) -> Self {
        let size: DVec3 = settings.get_detail_size() * CELL_SHAPE;
        // By column, then by whether the pieces face up, and then from the bottom up.
        let mut cells: BTreeMap<([i32; 2], bool, i32), PieceSet> = BTreeMap::new();
        for (triangle, source_index) in triangles {
            let faces_up: bool = area_vector(triangle).normalize_or_zero().y > 0.1;
            let polygon: Piece = triangle.map(|vertex| vertex.as_dvec3()).into();
            cut_polygon(polygon, size, [0; 3], 0, &mut |[x, y, z], piece| {
                cells
                    .entry(([x, z], faces_up, y))
                    .or_insert_with(|| PieceSet::new(source_index))
                    .add_piece(piece);
            });
        }
        let (mut detail, mut cells) = (Self::default(), cells.into_iter().peekable());
        while let Some(((column, faces_up, _), mut pieces)) = cells.next() {
            if !faces_up {
                detail.add_prism(pieces, settings);
                continue;
            }
            // A slope passes through several cells of a column.
            while let Some((_, above)) = cells.next_if(|(key, above)| {
                key.0 == column
                    && above.height_range[0] <= pieces.height_range[1] + HULL_TOLERANCE * size.x
                    && above.height_range[1] <= pieces.height_range[0] + 2.0 * size.x
            }) {
                pieces.merge(above);
            }
            detail.add_floor(pieces, settings);
        }
        let get_bounds = |&([a, b, c], _): &([Vec3; 3], u32)| [a.min(b).min(c), a.max(b).max(c)];
        detail.floor_tree = BoxTree::new(detail.floors.iter().map(get_bounds));
        detail.prism_tree = BoxTree::new(detail.prisms.iter().map(Prism::get_bounds));
        detail
    }

    /// Adds a prism instead if `pieces` do not make a floor.
    fn add_floor(&mut self, mut pieces: PieceSet, settings: &BakeSettings) {
        let tolerance: f64 = HULL_TOLERANCE * settings.get_detail_size();
        let outline: Vec<DVec2> = simplify_hull(pieces.points.clone(), tolerance / 8.0);
        let Some(plane) = pieces.fit_floor(compute_signed_area(&outline), settings) else {
            pieces.inner_height_range = pieces.height_range;
            return self.add_prism(pieces, settings);
        };
        let lift = |point: DVec2| point.extend(plane.evaluate(point)).xzy().as_vec3();
        let fan = outline[1..].array_windows().map(|&[b, c]| [outline[0], c, b].map(lift));
        let fan =
            fan.filter(|&triangle| f64::from(area_vector(triangle).y) > tolerance * tolerance);
        self.floors.extend(fan.map(|triangle| (triangle, pieces.source_index)));
    }

    /// Extends the latest prism instead if it is just below and has the same outline, as in a wall.
    fn add_prism(&mut self, pieces: PieceSet, settings: &BakeSettings) {
        let size: f64 = settings.get_detail_size();
        let outline: Vec<DVec2> = simplify_hull(pieces.points, HULL_TOLERANCE * size);
        let is_covered = |points: &[DVec2], others: &[DVec2]| {
            let is_near = |&point: &DVec2| {
                edges(others)
                    .any(|it| compute_point_distance(it.into(), point) <= HULL_TOLERANCE * size)
            };
            points.iter().all(is_near)
        };
        let height_range @ [bottom, top] = pieces.inner_height_range;
        match self.prisms.last_mut() {
            Some(below)
                if (0.0..size).contains(&(top - below.height_range[1]))
                    && bottom >= below.height_range[0]
                    && is_covered(&outline, &below.outline)
                    && is_covered(&below.outline, &outline) =>
            {
                below.height_range[1] = top;
            }
            _ if outline.is_empty() => {}
            _ => self.prisms.push(Prism { outline, height_range }),
        }
    }
}

/// A convex part of a triangle.
type Piece = SmallVec<DVec3, 6>;

/// Cuts `polygon` along the grid, on `axis` and those after it. `key` has its cell on those before.
fn cut_polygon(
    polygon: Piece,
    size: DVec3,
    mut key: [i32; 3],
    axis: usize,
    add_piece: &mut impl FnMut([i32; 3], &Piece),
) {
    if axis == 3 {
        return add_piece(key, &polygon);
    }
    let to_grid = |vertex: DVec3| vertex[axis] / size[axis] + GRID_OFFSET;
    let indices = polygon.iter().map(|&vertex| to_grid(vertex).floor() as i32);
    let (first, last) =
        indices.fold((i32::MAX, i32::MIN), |(min, max), it| (min.min(it), max.max(it)));
    for index in first..=last {
        let mut slice: Piece = polygon.clone();
        if first < last {
            clip_by_value(&mut slice, |vertex| to_grid(vertex) - f64::from(index), DVec3::lerp);
            clip_by_value(&mut slice, |vertex| f64::from(index + 1) - to_grid(vertex), DVec3::lerp);
        }
        key[axis] = index;
        if slice.len() >= 3 {
            cut_polygon(slice, size, key, axis + 1, add_piece);
        }
    }
}

struct PieceSet {
    /// The index in its geometry of one of the triangles.
    source_index: u32,
    /// Include the vertices of the hull, seen from above.
    points: Vec<DVec2>,
    height_range: [f64; 2],
    /// The highest of the pieces' bottoms, and the lowest of their tops. A prism with this range
    /// does not extend a lintel down beside its jamb, nor a riser up beside a wall.
    inner_height_range: [f64; 2],
    /// The sum of the area vectors.
    area: DVec3,
    /// The sum of the centres, each weighted by its area as seen from above.
    weighted_centre: DVec3,
}

impl PieceSet {
    fn new(source_index: u32) -> Self {
        Self {
            source_index,
            points: Vec::new(),
            height_range: [f64::MAX, f64::MIN],
            inner_height_range: [f64::MIN, f64::MAX],
            area: DVec3::ZERO,
            weighted_centre: DVec3::ZERO,
        }
    }

    /// Takes in the pieces of the cell `above`.
    fn merge(&mut self, above: Self) {
        self.points.extend(above.points);
        self.height_range[1] = above.height_range[1];
        self.area += above.area;
        self.weighted_centre += above.weighted_centre;
    }

    fn add_piece(&mut self, piece: &Piece) {
        if self.points.len() >= 48 && self.points.len() + piece.len() > self.points.capacity() {
            self.points = compute_convex_hull(std::mem::take(&mut self.points));
            self.points.reserve(self.points.len().max(48));
        }
        let (bottom, top) = piece
            .iter()
            .fold((f64::MAX, f64::MIN), |(min, max), it| (min.min(it.y), max.max(it.y)));
        let ([min, max], [inner_bottom, inner_top]) = (self.height_range, self.inner_height_range);
        self.height_range = [min.min(bottom), max.max(top)];
        self.inner_height_range = [inner_bottom.max(bottom), inner_top.min(top)];
        for (start, end) in edges(piece) {
            self.points.push(start.xz());
            let area: DVec3 = (start - piece[0]).cross(end - piece[0]) / 2.0;
            self.area += area;
            self.weighted_centre += (piece[0] + start + end) * (area.y / 3.0);
        }
    }

    /// The mean plane, if it is walkable and `hull_area` is not zero.
    fn fit_floor(&self, hull_area: f64, settings: &BakeSettings) -> Option<Linear> {
        let (gradient, centre) =
            (-self.area.xz() / self.area.y, self.weighted_centre / self.area.y);
        let is_walkable: bool = gradient.length() <= settings.get_max_gradient() + 1e-3;
        (is_walkable && hull_area > 0.0)
            .then(|| Linear { gradient, offset: centre.y - gradient.dot(centre.xz()) })
    }
}

/// The convex hull of `points`, less vertices that are within `tolerance` of the rest of it.
fn simplify_hull(points: Vec<DVec2>, tolerance: f64) -> Vec<DVec2> {
    let mut hull: Vec<DVec2> = compute_convex_hull(points);
    let (mut index, mut error) = (0, 0.0_f64);
    while index < hull.len() && hull.len() > 2 {
        let chord = [index + hull.len() - 1, index + 1].map(|it| hull[it % hull.len()]);
        error += compute_point_distance(chord, hull[index]);
        if error <= tolerance {
            hull.remove(index);
        } else {
            (index, error) = (index + 1, 0.0);
        }
    }
    hull
}
