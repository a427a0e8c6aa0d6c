//! The floors of a tile, and which parts of them are exposed.
//!
//! A floor is *covered* where another floor is at most one step above it, and *blocked* where any
//! triangle or obstacle is more than a step above it and below the agent's height. The rest is
//! *exposed*: an agent of zero radius could stand there.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::{
    floors::{Floor, build_floor_tree, collect_floors},
    gaps::bridge_gaps,
    input::{ALL_HEIGHTS, TileInput, get_bounds},
};
use crate::{
    bake::BakeError,
    collections::{box_tree::BoxTree, intervals::Intervals},
    math::convex::{
        Convex, Line, Linear, Rectangle, clip_by_value, clip_polygon, compute_signed_area,
        get_half_planes, is_separated,
    },
};

/// Of two floors within this distance of each other, in metres, the later one is on top.
const COPLANAR_TOLERANCE: f64 = 1e-9;

/// The occluders of a floor are indexed if there are more than this.
const MAX_UNINDEXED_COUNT: usize = 16;

/// What storing an occluder counts towards the work limit, which thereby bounds memory too.
const OCCLUDER_WORK: usize = 50;

/// A part of a floor that is covered or blocked.
pub(super) struct Occluder {
    /// Two vertices for a vertical wall.
    pub outline: Convex,
    rectangle: Rectangle,
    /// The floor that covers this part, or `None` if it is blocked.
    pub cover: Option<u32>,
}

pub(super) struct Ground<'a> {
    pub input: &'a TileInput<'a>,
    pub floors: Vec<Floor>,
    pub tree: BoxTree,
    occluders: Vec<Occluder>,
    /// By floor.
    occluder_lists: Vec<OccluderList>,
}

struct OccluderList {
    range: Range<usize>,
    /// How many at the start of `range` have an area. The others are vertical walls.
    area_count: usize,
    tree: Option<BoxTree>,
}

impl<'a> Ground<'a> {
    pub fn new(input: &'a TileInput<'a>) -> Result<Self, BakeError> {
        let mut floors = collect_floors(input);
        let mut tree = build_floor_tree(&floors);
        let extensions = bridge_gaps(&floors, &tree, input)?;
        if !extensions.is_empty() {
            floors.extend(extensions);
            tree = build_floor_tree(&floors);
        }
        let mut ground =
            Self { input, floors, tree, occluders: Vec::new(), occluder_lists: Vec::new() };
        let (mut candidates, mut found) = (Vec::<u32>::new(), Vec::<Occluder>::new());
        for index in 0..ground.floors.len() as u32 {
            ground.find_covers(index, &mut candidates, &mut found);
            ground.find_blockers(index, &mut candidates, &mut found);
            input.add_work(found.len() * OCCLUDER_WORK);
            ground.store_occluders(index, &mut found);
            input.check_work_limit(ground.get_floor(index).source_index)?;
        }
        Ok(ground)
    }

    #[inline]
    pub fn get_floor(&self, index: u32) -> &Floor {
        &self.floors[index as usize]
    }

    #[inline]
    pub fn get_occluders(&self, index: u32) -> &[Occluder] {
        &self.occluders[self.occluder_lists[index as usize].range.clone()]
    }

    /// Removes from `intervals` of `line` the parts where the floor at `index` is not exposed.
    pub fn retain_exposed(&self, index: u32, line: Line, intervals: &mut Intervals) {
        let list = &self.occluder_lists[index as usize];
        let Some(span) = intervals.get_span().filter(|_| list.area_count > 0) else {
            return;
        };
        let (occluders, skin) = (self.get_occluders(index), self.input.skin);
        let rectangle = Rectangle::from_points(line.get_segment(span));
        let mut subtract_occluder = |occluder: &Occluder| {
            if !occluder.rectangle.intersects(rectangle) {
                return false;
            }
            self.input.add_work(1);
            let hidden = match occluder.cover {
                Some(cover) => (self.get_floor(cover).clip_line(line, span, skin))
                    .and_then(|range| line.clip(range, self.get_cover_limits(index, cover))),
                None => line.clip(span, occluder.rectangle.get_half_planes()).and_then(|range| {
                    let half_planes = get_half_planes(&occluder.outline);
                    line.clip(range, half_planes.map(|plane| plane.add_constant(skin)))
                }),
            };
            hidden.into_iter().for_each(|range| intervals.subtract(range));
            intervals.is_empty()
        };
        match &list.tree {
            Some(tree) => tree.any_overlapping(get_bounds(rectangle, ALL_HEIGHTS), |item| {
                subtract_occluder(&occluders[item as usize])
            }),
            None => occluders[..list.area_count].iter().any(subtract_occluder),
        };
    }

    /// Whether the floor at `index` is exposed at `point`, which must be on it.
    pub fn is_exposed(&self, index: u32, point: DVec2) -> bool {
        let mut intervals = Intervals::new([0.0, 1e-6]);
        self.retain_exposed(index, Line { origin: point, direction: DVec2::X }, &mut intervals);
        !intervals.is_empty()
    }

    /// The constraints that hold where the plane of `cover` is up to a step above that of `index`.
    #[inline]
    fn get_cover_limits(&self, index: u32, cover: u32) -> [Linear; 2] {
        let floor = self.get_floor(index);
        let min_rise = if cover > index { -COPLANAR_TOLERANCE } else { COPLANAR_TOLERANCE };
        let max_rise = self.input.get_max_step(floor.height_range[1]);
        self.get_floor(cover).height.subtract(floor.height).bound([min_rise, max_rise])
    }

    fn find_covers(&self, index: u32, candidates: &mut Vec<u32>, found: &mut Vec<Occluder>) {
        let (floor, skin) = (self.get_floor(index), self.input.skin);
        let [bottom, top] = floor.height_range;
        let heights = [bottom - skin, top + self.input.get_max_step(top)];
        self.tree.collect_overlapping(get_bounds(floor.rectangle, heights), candidates);
        self.input.add_work(candidates.len());
        for &cover in candidates.iter().filter(|&&cover| cover != index) {
            let other = self.get_floor(cover);
            if is_separated(floor.half_planes, &other.vertices, skin / 8.0)
                || is_separated(other.half_planes, &floor.vertices, skin / 8.0)
            {
                continue;
            }
            let outline = clip_polygon(&other.vertices, self.get_cover_limits(index, cover));
            if outline.len() >= 3 && !is_separated(floor.half_planes, &outline, 0.0) {
                let rectangle = Rectangle::from_points(outline.iter().copied()).expand(skin);
                found.push(Occluder { outline, rectangle, cover: Some(cover) });
            }
        }
    }

    fn find_blockers(&self, index: u32, candidates: &mut Vec<u32>, found: &mut Vec<Occluder>) {
        let (floor, input) = (self.get_floor(index), self.input);
        let [bottom, top] = floor.height_range;
        let (step, headroom) = (input.get_max_step(top), input.get_min_headroom(top));
        let reach = input.probe_distance + input.skin;
        let rectangle = floor.rectangle.expand(reach);
        let mut add_blocker = |outline: Convex| {
            if !is_separated(floor.half_planes, &outline, -reach) {
                found.extend(create_blocker(outline, input.skin));
            }
        };

        let bounds = get_bounds(rectangle, [bottom + step, top + headroom]);
        input.tree.collect_overlapping(bounds, candidates);
        input.add_work(candidates.len());
        for &candidate in candidates.iter() {
            let vertices = input.triangles[candidate as usize].vertices;
            if is_separated(floor.half_planes, &vertices.map(DVec3::xz), -reach) {
                continue;
            }
            let get_rise = |vertex: DVec3| vertex.y - floor.height.evaluate(vertex.xz());
            let mut part: SmallVec<DVec3, 6> = SmallVec::from(vertices);
            clip_by_value(&mut part, |vertex| get_rise(vertex) - step, DVec3::lerp);
            clip_by_value(&mut part, |vertex| headroom - get_rise(vertex), DVec3::lerp);
            add_blocker(part.into_iter().map(DVec3::xz).collect());
        }

        input.prism_tree.collect_overlapping(bounds, candidates);
        input.add_work(candidates.len());
        for prism in candidates.iter().map(|&candidate| &input.prisms[candidate as usize]) {
            let [base, peak]: [f64; 2] = prism.height_range;
            add_blocker(clip_polygon(
                &prism.outline,
                floor.height.bound([base - headroom, peak - step]),
            ));
        }

        for (marker, outline) in input.markers.iter().filter(|(marker, _)| marker.label.is_none()) {
            let ([base, peak], tolerance) = (marker.height_range, input.get_height_tolerance(top));
            let heights = [base - headroom, (peak - tolerance).max(base + tolerance)];
            add_blocker(clip_polygon(outline, floor.height.bound(heights)));
        }
        input.add_work(input.markers.len());
    }

    /// Moves `found` into the list of the floor at `index`.
    fn store_occluders(&mut self, index: u32, found: &mut Vec<Occluder>) {
        let vertices = self.get_floor(index).vertices;
        let hides_floor = |occluder: &Occluder| {
            occluder.outline.len() > 2
                && occluder.rectangle.contains(self.get_floor(index).rectangle)
                && get_half_planes(&occluder.outline)
                    .all(|plane| vertices.iter().all(|&at| plane.evaluate(at) >= -1e-9))
        };
        if let Some(position) = found.iter().position(hides_floor) {
            found.swap(0, position);
            found.truncate(1);
        }
        let start = self.occluders.len();
        self.occluders.extend(found.extract_if(.., |occluder| occluder.outline.len() > 2));
        let with_area = &self.occluders[start..];
        let area_count = with_area.len();
        let tree = (area_count > MAX_UNINDEXED_COUNT).then(|| {
            BoxTree::new(with_area.iter().map(|occluder| get_bounds(occluder.rectangle, [0.0; 2])))
        });
        self.occluders.append(found);
        let range = start..self.occluders.len();
        self.occluder_lists.push(OccluderList { range, area_count, tree });
    }
}

/// Orients `outline`, or reduces it to a segment if it is much thinner than `skin`.
fn create_blocker(mut outline: Convex, skin: f64) -> Option<Occluder> {
    let find_farthest = |from: DVec2| {
        let compare =
            |a: &DVec2, b: &DVec2| a.distance_squared(from).total_cmp(&b.distance_squared(from));
        outline.iter().copied().max_by(compare)
    };
    let start = find_farthest(*outline.first()?)?;
    let end = find_farthest(start)?;
    let (area, length) = (compute_signed_area(&outline), start.distance(end));
    if length < skin {
        // An obstacle may be a vertical line.
        outline = Convex::from([start, start + DVec2::X * skin]);
    } else if area.abs() < length * skin / 8.0 {
        outline = Convex::from([start, end]);
    } else {
        // The direction of a very short edge is rounding noise.
        outline.dedup_by(|a, b| a.distance_squared(*b) < 1e-14);
        if outline[0].distance_squared(outline[outline.len() - 1]) < 1e-14 {
            outline.pop();
        }
        if area < 0.0 {
            outline.reverse();
        }
    }
    let rectangle = Rectangle::from_points(outline.iter().copied()).expand(skin);
    Some(Occluder { outline, rectangle, cover: None })
}
