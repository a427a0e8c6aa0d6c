//! Splits a tile's ground into regions that can be outlined in 2D.
//!
//! A rectangle is halved until the floors that connect within it have a single layer. Regions
//! therefore meet only along axis-aligned lines, as tiles do, and are joined in the same way.

use glam::{DVec2, IVec2};

use super::{boundary::Boundary, floors::Floor, ground::Ground, input::get_bounds};
use crate::{
    bake::BakeError,
    collections::disjoint_sets::DisjointSets,
    math::convex::{
        Convex, Line, Linear, Rectangle, clip_polygon, compute_signed_area, get_half_planes,
        is_separated,
    },
    navmesh::UNITS_PER_METRE,
};

/// An uneven region with more floors is split, since a height query tests each of its triangles.
const MAX_UNEVEN_FLOOR_COUNT: usize = 48;

/// Floors that are connected within a rectangle.
pub(super) struct Region {
    /// The minimum and the maximum corner, in lattice units.
    pub corners: [IVec2; 2],
    /// In ascending order.
    pub floors: Vec<u32>,
    /// The barriers that affect the floors within the rectangle.
    pub barriers: Vec<u32>,
}

impl Region {
    pub fn get_rectangle(&self) -> Rectangle {
        let [min, max] = self.corners.map(|corner| corner.as_dvec2() / UNITS_PER_METRE);
        Rectangle { min, max }
    }

    pub fn has_floor(&self, floor: u32) -> bool {
        self.floors.binary_search(&floor).is_ok()
    }
}

pub(super) fn find_regions(ground: &Ground, boundary: &Boundary) -> Result<Vec<Region>, BakeError> {
    let mut splitter = Splitter { ground, boundary, slots: vec![None; ground.floors.len()] };
    let tile = Region {
        corners: [IVec2::ZERO, IVec2::splat(ground.input.size)],
        floors: boundary.usable_floors.clone(),
        barriers: (0..boundary.barriers.len() as u32).collect(),
    };
    let (mut regions, mut pending) = (Vec::new(), splitter.find_components(&tile, tile.corners));
    while let Some(region) = pending.pop() {
        let parts: Vec<Convex> = splitter.clip_floors(&region);
        let needs_split = splitter.needs_split(&region, &parts);
        ground.input.check_work_limit(ground.get_floor(region.floors[0]).source_index)?;
        if !needs_split {
            regions.push(region);
            continue;
        }
        let [min, max] = region.corners;
        let (axis, mut lower_max, mut upper_min) = ((max - min).max_position(), max, min);
        let middle = min[axis].midpoint(max[axis]);
        (lower_max[axis], upper_min[axis]) = (middle, middle);
        for corners in [[min, lower_max], [upper_min, max]] {
            pending.extend(splitter.find_components(&region, corners));
        }
    }
    Ok(regions)
}

/// Returns the floor with the largest of `parts`, if its plane is within `tolerance` of them all.
pub(super) fn find_common_plane<'a>(
    parts: impl Iterator<Item = (&'a Floor, &'a Convex)> + Clone,
    tolerance: f64,
) -> Option<&'a Floor> {
    let areas = parts.clone().map(|(floor, part)| (floor, compute_signed_area(part)));
    let (largest, _) = areas.max_by(|a, b| a.1.total_cmp(&b.1))?;
    let is_near = |(floor, part): (&Floor, &Convex)| {
        let difference = floor.height.subtract(largest.height);
        part.iter().all(|&vertex| difference.evaluate(vertex).abs() <= tolerance)
    };
    parts.into_iter().all(is_near).then_some(largest)
}

struct Splitter<'a> {
    ground: &'a Ground<'a>,
    boundary: &'a Boundary,
    /// By floor, a temporary index. All are `None` between calls.
    slots: Vec<Option<u32>>,
}

impl Splitter<'_> {
    /// Returns the regions that the floors of `parent` form between `corners`.
    fn find_components(&mut self, parent: &Region, corners: [IVec2; 2]) -> Vec<Region> {
        let (ground, boundary, input) = (self.ground, self.boundary, self.ground.input);
        let create_region = || Region { corners, floors: Vec::new(), barriers: Vec::new() };
        let rectangle = create_region().get_rectangle();
        let overlaps = |&index: &u32| {
            let floor = ground.get_floor(index);
            floor.rectangle.intersects(rectangle.expand(-1e-9))
                && !is_separated(floor.half_planes, &rectangle.get_vertices(), 1e-9)
        };
        let floors: Vec<u32> = parent.floors.iter().copied().filter(overlaps).collect();
        (0..).zip(&floors).for_each(|(slot, &floor)| self.slots[floor as usize] = Some(slot));

        let mut sets = DisjointSets::new(floors.len());
        let limits = rectangle.expand(input.probe_distance);
        for (slot, &floor) in (0..).zip(&floors) {
            input.add_work(boundary.get_crossings(floor).len() / 4);
            for crossing in boundary.get_crossings(floor).iter().filter(|it| it.to > floor) {
                if let Some(other) = self.slots[crossing.to as usize]
                    && touches_rectangle(crossing.segment, limits)
                {
                    sets.merge_sets(slot, other);
                }
            }
        }

        // From here on a slot is the index of the floor's region.
        let mut regions: Vec<Region> = Vec::new();
        for (slot, &floor) in (0..).zip(&floors) {
            let root = floors[sets.find_root(slot) as usize];
            self.slots[floor as usize] = match root == floor {
                true => Some(regions.len() as u32),
                false => self.slots[root as usize],
            };
            regions.extend((root == floor).then(create_region));
            if let Some(index) = self.slots[floor as usize] {
                regions[index as usize].floors.push(floor);
            }
        }
        let limits = rectangle.expand(input.settings.get_max_offset());
        for &index in &parent.barriers {
            let barrier = &boundary.barriers[index as usize];
            // Ground behind a barrier has barriers of its own. The one at which the floor emerges
            // from under a steep ramp must not cut the foot of that ramp.
            let front = Linear::from_edge(barrier.segment[0], barrier.segment[1]);
            if !touches_rectangle(barrier.segment, limits)
                || is_separated([front], &rectangle.get_vertices(), -input.max_gap)
            {
                continue;
            }
            let affected = boundary.get_affected_floors(barrier).iter();
            for region in affected.filter_map(|&floor| self.slots[floor as usize]) {
                let barriers = &mut regions[region as usize].barriers;
                barriers.extend((barriers.last() != Some(&index)).then_some(index));
            }
        }
        floors.iter().for_each(|&floor| self.slots[floor as usize] = None);
        regions
    }

    /// The part of each of the region's floors that is within its rectangle.
    fn clip_floors(&self, region: &Region) -> Vec<Convex> {
        let limits = region.get_rectangle().get_half_planes();
        let floors = region.floors.iter().map(|&floor| self.ground.get_floor(floor));
        floors.map(|floor| clip_polygon(&floor.vertices, limits)).collect()
    }

    fn needs_split(&self, region: &Region, parts: &[Convex]) -> bool {
        let input = self.ground.input;
        let rectangle = region.get_rectangle();
        let size = (rectangle.max - rectangle.min).max_element();
        let floors = region.floors.iter().map(|&floor| self.ground.get_floor(floor)).zip(parts);
        let tolerance = input.settings.get_height_tolerance();
        // Ground that overlaps itself in a smaller rectangle is all within the radius of a barrier.
        if size < 0.7 * input.radius || find_common_plane(floors.clone(), tolerance).is_some() {
            return false;
        }
        (region.floors.len() > MAX_UNEVEN_FLOOR_COUNT && size > 6.0 * input.max_gap)
            || floors.into_iter().any(|(floor, part)| self.has_upper_layer(region, floor, part))
            || region.barriers.iter().any(|&barrier| self.is_over_other_layer(region, barrier))
    }

    /// Whether a floor of `region` is more than the agent's height above `part` of `floor`.
    fn has_upper_layer(&self, region: &Region, floor: &Floor, part: &Convex) -> bool {
        let [bottom, top] = floor.get_height_range(part);
        let headroom = self.ground.input.get_min_headroom(top) - self.ground.input.skin;
        let rectangle = Rectangle::from_points(part.iter().copied());
        self.ground.tree.any_overlapping(get_bounds(rectangle, [bottom + headroom, 1e9]), |index| {
            let upper = self.ground.get_floor(index);
            let clearance = upper.height.subtract(floor.height).add_constant(-headroom);
            let limits = upper.half_planes.into_iter().chain([clearance]);
            region.has_floor(index) && compute_signed_area(&clip_polygon(part, limits)) > 1e-7
        })
    }

    /// Whether the offset of the barrier at `index` would remove ground of `region` that it does
    /// not affect, as a low ceiling under a stair would remove the stair.
    fn is_over_other_layer(&self, region: &Region, index: u32) -> bool {
        let (ground, barrier) = (self.ground, &self.boundary.barriers[index as usize]);
        let reach = ground.input.settings.get_max_offset();
        let (line, [start, end]) = Line::from_segment(barrier.segment);
        let [right, left] = [-reach, reach].map(|distance| line.offset_left(distance));
        let ([a, b], [d, c]) = (
            right.get_segment([start - reach, end + reach]),
            left.get_segment([start - reach, end + reach]),
        );
        let band = clip_polygon(&[a, b, c, d], region.get_rectangle().get_half_planes());
        let [bottom, top] = ground.get_floor(barrier.floor).get_height_range(&barrier.segment);
        let step = ground.input.get_max_step(top);
        let rectangle = Rectangle::from_points(band.iter().copied());
        let affected = self.boundary.get_affected_floors(barrier);
        let is_other_layer = |index: u32| {
            let floor = ground.get_floor(index);
            ground.input.add_work(1);
            region.has_floor(index) && affected.binary_search(&index).is_err() && {
                let part = clip_polygon(&floor.vertices, get_half_planes(&band));
                let [low, high] = floor.get_height_range(&part);
                compute_signed_area(&part) > 1e-7 && (high - bottom).max(top - low) > step
            }
        };
        band.len() >= 3
            && [[bottom + step, 1e9], [-1e9, top - step]].into_iter().any(|heights| {
                ground.tree.any_overlapping(get_bounds(rectangle, heights), is_other_layer)
            })
    }
}

#[inline]
fn touches_rectangle(segment: [DVec2; 2], rectangle: Rectangle) -> bool {
    let bounds = Rectangle::from_points(segment);
    rectangle.contains(bounds)
        || (rectangle.intersects(bounds) && {
            let (line, range) = Line::from_segment(segment);
            line.clip(range, rectangle.get_half_planes()).is_some()
        })
}
