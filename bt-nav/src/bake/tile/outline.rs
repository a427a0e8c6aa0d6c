//! Computes the parts of a region's rectangle that are at least the agent's radius from barriers.

use glam::{DVec2, IVec2};
use i_overlay::{
    core::{fill_rule::FillRule, overlay::Overlay, overlay_rule::OverlayRule},
    i_float::int::point::IntPoint,
};

use super::{boundary::Boundary, input::TileInput, regions::Region};
use crate::{
    bake::offset::offset_segment,
    math::convex::{
        Convex, Line, Linear, clip_polygon, compute_convex_hull, compute_point_distance,
        get_half_planes,
    },
    navmesh::UNITS_PER_METRE,
};

/// A closed outline in lattice units, with the interior left of each edge.
pub(super) type Contour = Vec<IntPoint<i32>>;
/// An outer contour, followed by its holes.
pub(super) type Shape = Vec<Contour>;

/// How far simplification may move an outline away from a barrier, as a fraction of how far it may
/// move it towards one. It is small, so that an opening stays open.
const INWARD_TOLERANCE_RATIO: f64 = 0.25;

pub(super) fn to_lattice(point: DVec2) -> IntPoint<i32> {
    let IVec2 { x, y } = (point * UNITS_PER_METRE).round().as_ivec2();
    IntPoint::new(x, y)
}

pub(super) fn to_metres(point: IntPoint<i32>) -> DVec2 {
    IVec2::new(point.x, point.y).as_dvec2() / UNITS_PER_METRE
}

/// Each of the returned shapes is either entirely on the region's ground or entirely off it.
pub(super) fn compute_outline(
    region: &Region,
    boundary: &Boundary,
    input: &TileInput,
) -> Vec<Shape> {
    let rectangle: Contour = region.get_rectangle().get_vertices().map(to_lattice).into();
    if region.barriers.is_empty() {
        return vec![vec![rectangle]];
    }
    let segments = region.barriers.iter().map(|&index| boundary.barriers[index as usize].segment);
    let (limits, mut offsets) = (region.get_rectangle(), Vec::<Contour>::new());
    for (index, offset) in (0..).zip(offset_segments(merge_collinear(segments, input), input)) {
        if get_half_planes(&offset)
            .all(|plane| limits.get_vertices().iter().all(|&it| plane.evaluate(it) >= 0.0))
        {
            return Vec::new();
        }
        // Edges that coincide are slow to unite, so each margin differs.
        let margin: f64 = f64::from(4 + 2 * (index % 16)) / UNITS_PER_METRE;
        let clipped: Convex = clip_polygon(&offset, limits.expand(margin).get_half_planes());
        offsets.extend((clipped.len() >= 3).then(|| clipped.into_iter().map(to_lattice).collect()));
    }
    let mut shapes = subtract_contours(rectangle, &offsets);
    let tolerance = input.settings.get_outline_tolerance();
    for contour in shapes.iter_mut().flatten() {
        *contour = simplify_contour(contour, region.corners, tolerance);
    }
    shapes.retain(|shape| shape[0].len() >= 3);
    // Simplified contours may touch or cross.
    Overlay::from_subj(&shapes).overlay(OverlayRule::Subject, FillRule::Positive)
}

/// Returns convex polygons that cover what is within the agent's radius of `segments`. Short
/// segments that lie close together share one: the offset of their hull.
fn offset_segments(segments: Vec<[DVec2; 2]>, input: &TileInput) -> Vec<Vec<DVec2>> {
    const MIN_CLUSTER_SIZE: usize = 3;
    let size: f64 = input.settings.get_detail_size();
    let add_cell = |segment @ [start, end]: [DVec2; 2]| {
        let cell: [i32; 2] = (start.midpoint(end) / size).floor().as_ivec2().into();
        ((start.distance(end) < size / 2.0).then_some(cell), segment)
    };
    let mut segments: Vec<(Option<[i32; 2]>, [DVec2; 2])> =
        segments.into_iter().map(add_cell).collect();
    segments.sort_by_key(|&(cell, _)| cell);
    let mut contours: Vec<Vec<DVec2>> = Vec::new();
    for group in segments.chunk_by(|a, b| a.0.is_some() && a.0 == b.0) {
        let offset = |segment: [DVec2; 2]| offset_segment(segment, input.settings);
        if group.len() < MIN_CLUSTER_SIZE {
            contours.extend(group.iter().map(|&(_, segment)| offset(segment).collect()));
        } else {
            let hull: Vec<DVec2> = compute_convex_hull(group.iter().flat_map(|it| it.1).collect());
            let points = hull.into_iter().flat_map(|vertex| offset([vertex; 2]));
            contours.push(compute_convex_hull(points.collect()));
        }
    }
    // Neighbours are then united first.
    contours.sort_by_key(|contour| ((contour[0].x / 2.0) as i32, to_lattice(contour[0]).y));
    contours
}

/// Subtracts `contours` in batches. The outlines of a detailed mesh cross each other a quadratic
/// number of times, but a batch has few crossings, and what it removes is never visited again.
fn subtract_contours(rectangle: Contour, contours: &[Contour]) -> Vec<Shape> {
    const BATCH_SIZE: usize = 8;
    fn unite(contours: &[Contour]) -> Vec<Contour> {
        if contours.len() <= BATCH_SIZE {
            return contours.to_vec();
        }
        let (first, second) = contours.split_at(contours.len() / 2);
        let mut overlay = Overlay::from_subj_and_clip(&unite(first), &unite(second));
        overlay.overlay(OverlayRule::Union, FillRule::NonZero).into_iter().flatten().collect()
    }
    Overlay::from_subj_and_clip(&rectangle, &unite(contours))
        .overlay(OverlayRule::Difference, FillRule::NonZero)
}

/// Joins segments that overlap or touch on one line. Most walls are found several times.
fn merge_collinear(
    segments: impl Iterator<Item = [DVec2; 2]>,
    input: &TileInput,
) -> Vec<[DVec2; 2]> {
    // No ordinary wall is perpendicular to this, so collinear segments get the same direction.
    const REFERENCE: DVec2 = DVec2::new(1.0, 0.0123);
    let add_key = |[a, b]: [DVec2; 2]| {
        let segment @ [start, end] = if (b - a).dot(REFERENCE) < 0.0 { [b, a] } else { [a, b] };
        let side = Linear::from_edge(start, end);
        let line = (side.gradient.extend(side.offset) * 100.0 + 0.37).floor().as_ivec3();
        (line.to_array(), -side.gradient.perp().dot(start), segment)
    };
    let mut sorted: Vec<([i32; 3], f64, [DVec2; 2])> = segments.map(add_key).collect();
    sorted.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut merged: Vec<[DVec2; 2]> = Vec::new();
    for (.., segment @ [start, end]) in sorted {
        let Some(last) = merged.last_mut() else {
            merged.push(segment);
            continue;
        };
        let is_near = |segment, point| compute_point_distance(segment, point) <= input.skin;
        let (line, [_, length]) = Line::from_segment(*last);
        let extended = line.get_segment([0.0, length + 4.0 * input.probe_distance]);
        if is_near(*last, start) && is_near(*last, end) {
            continue;
        } else if is_near(extended, start) && is_near([last[0], end], last[1]) {
            last[1] = end;
        } else {
            merged.push(segment);
        }
    }
    merged
}

/// Douglas-Peucker simplification, which moves `contour` outwards by at most `tolerance`. Vertices
/// on the rectangle between `corners` stay, so that neighbouring regions meet.
fn simplify_contour(contour: &Contour, [min, max]: [IVec2; 2], tolerance: f64) -> Contour {
    let count = contour.len();
    let is_on_border = |point: &IntPoint<i32>| {
        point.x == min.x || point.x == max.x || point.y == min.y || point.y == max.y
    };
    let mut is_kept: Vec<bool> = contour.iter().map(is_on_border).collect();
    let get_point = |index: usize| to_metres(contour[index % count]);
    if !is_kept.contains(&true) {
        let leftmost = (0..count).min_by_key(|&index| (contour[index].x, contour[index].y));
        is_kept[leftmost.unwrap_or(0)] = true;
    }
    let mut anchors: Vec<usize> = (0..count).filter(|&index| is_kept[index]).collect();
    anchors.push(anchors[0] + count);
    let mut pending: Vec<[usize; 2]> = anchors.array_windows().copied().collect();
    while let Some([first, last]) = pending.pop() {
        let chord @ [start, end] = [first, last].map(get_point);
        // The distance of a vertex from the chord, and the limit on its side.
        let measure = |index: usize| {
            let is_inside = (end - start).perp_dot(get_point(index) - start) > 0.0;
            let limit = if is_inside { tolerance } else { tolerance * INWARD_TOLERANCE_RATIO };
            (index, compute_point_distance(chord, get_point(index)), limit)
        };
        let outliers =
            (first + 1..last).map(measure).filter(|(_, distance, limit)| distance > limit);
        if let Some((index, ..)) = outliers.max_by(|a, b| a.1.total_cmp(&b.1)) {
            is_kept[index % count] = true;
            pending.extend([[first, index], [index, last]]);
        }
    }
    contour.iter().zip(is_kept).filter_map(|(&point, is_kept)| is_kept.then_some(point)).collect()
}
