//! Cuts a region's shapes along the borders of areas and doors.

use glam::DVec2;
use i_overlay::{
    core::fill_rule::FillRule, i_float::int::point::IntPoint, string::slice::IntSlice,
};

use super::{
    boundary::Boundary,
    ground::Ground,
    input::TileInput,
    outline::{Shape, to_lattice},
    regions::Region,
};
use crate::{
    bake::marker::Marker,
    math::{
        convex::{Line, Rectangle, clip_polygon, compute_centre, get_half_planes},
        plane::edges,
    },
    navmesh::{Label, UNITS_PER_METRE},
};

/// Returns shapes that each have a single label.
pub(super) fn split_by_labels(
    shapes: Vec<Shape>,
    region: &Region,
    ground: &Ground,
    boundary: &Boundary,
) -> Vec<Shape> {
    let limits = region.get_rectangle().expand(0.1);
    let mut cuts: Vec<[DVec2; 2]> = Vec::new();
    for (marker, outline) in ground.input.markers.iter().filter(|it| it.0.label.is_some()) {
        let outline = clip_polygon(outline, limits.get_half_planes());
        let heights @ [bottom, top] = get_marked_heights(marker, ground.input);
        let bounds = Rectangle::from_points(outline.iter().copied());
        let mut is_marked = false;
        for &index in region.floors.iter().filter(|_| outline.len() >= 3) {
            let floor = ground.get_floor(index);
            if !floor.rectangle.intersects(bounds) {
                continue;
            }
            let part = clip_polygon(&floor.vertices, get_half_planes(&outline));
            let part = clip_polygon(&part, floor.height.bound(heights));
            is_marked |= part.len() >= 3;
            // Where the floor passes through the bottom or the top of the volume.
            for (start, end) in edges(&part) {
                let [low, high] = floor.get_height_range(&[start, end]);
                if (high < bottom + 1e-9 || low > top - 1e-9) && start != end {
                    cuts.push([start, end]);
                }
            }
            // Where a step leads out of it.
            for crossing in boundary.get_crossings(index).iter().filter(|_| part.len() >= 3) {
                let middle = compute_centre(&crossing.segment);
                let is_within = |index: u32| {
                    (bottom..=top).contains(&ground.get_floor(index).height.evaluate(middle))
                };
                if is_within(index) && !is_within(crossing.to) {
                    cuts.push(crossing.segment);
                }
            }
        }
        cuts.extend(edges(&outline).filter(|_| is_marked).map(<[DVec2; 2]>::from));
    }
    if cuts.is_empty() || shapes.is_empty() {
        return shapes;
    }
    // Each cut is lengthened, so that consecutive ones still meet after rounding.
    let lengthen = |segment: [DVec2; 2]| {
        let (line, [start, end]) = Line::from_segment(segment);
        let margin = 2.0 / UNITS_PER_METRE;
        line.get_segment([start - margin, end + margin]).map(to_lattice)
    };
    let lines: Vec<[IntPoint<i32>; 2]> = cuts.into_iter().map(lengthen).collect();
    shapes.slice_by_lines(&lines, FillRule::NonZero)
}

/// The label of the ground at `point` and `height`. A later marker overrides an earlier one.
pub(super) fn find_label(point: DVec2, height: f64, input: &TileInput) -> Label {
    input.markers.iter().fold(Label::default(), |label, (marker, outline)| {
        let [bottom, top] = get_marked_heights(marker, input);
        let is_inside = (bottom..=top).contains(&height)
            && outline.len() >= 3
            && get_half_planes(outline).all(|plane| plane.evaluate(point) >= 0.0);
        match marker.label.filter(|_| is_inside) {
            Some(Label { door: 0, area }) => Label { area, ..label },
            Some(Label { door, .. }) => Label { door, ..label },
            None => label,
        }
    })
}

/// A volume marks the ground up to a step below it, since a door may hang above the floor.
fn get_marked_heights(marker: &Marker, input: &TileInput) -> [f64; 2] {
    let [bottom, top] = marker.height_range;
    [bottom - input.get_max_step(bottom), top + input.get_height_tolerance(top)]
}
