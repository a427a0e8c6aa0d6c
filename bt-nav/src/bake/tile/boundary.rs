//! Classifies the edges of the exposed ground as crossings and barriers.

use std::{collections::BTreeMap, ops::Range};

use glam::DVec2;

use super::{
    ground::Ground,
    input::{ALL_HEIGHTS, get_bounds},
    islands::find_usable_floors,
};
use crate::{
    bake::BakeError,
    collections::{box_tree::BoxTree, intervals::Intervals, visited_set::VisitedSet},
    math::{
        convex::{Line, Linear, Rectangle, compute_segment_distance, is_separated},
        plane::edges,
    },
};

/// The crossings of a floor are indexed if there are more than this.
const MAX_UNINDEXED_COUNT: usize = 32;

/// A segment across which an agent steps from one floor to another.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    /// The floor on the left of the segment.
    pub from: u32,
    pub to: u32,
    pub segment: [DVec2; 2],
}

/// A segment at which the exposed ground ends.
pub(super) struct Barrier {
    pub segment: [DVec2; 2],
    /// The floor that ends here, on the left of the segment.
    pub floor: u32,
    /// A range of `Boundary::affected_floors`.
    affected: Range<usize>,
}

impl Barrier {
    /// Returns its halves if it affects a floor that is a `rise` of several steps above or below.
    /// The end of a barrier at the axis of a spiral stair reaches treads that the rest does not.
    fn bisect_if_steep(&self, rise: f64, ground: &Ground) -> Option<[Self; 2]> {
        let ([start, end], settings) = (self.segment, ground.input.settings);
        let max_rise = (settings.get_max_offset() * settings.get_max_gradient())
            .max(ground.input.get_max_step(0.0));
        (rise > max_rise && start.distance(end) > ground.input.radius / 4.0).then(|| {
            [[start, start.midpoint(end)], [start.midpoint(end), end]].map(|segment| Self {
                segment,
                floor: self.floor,
                affected: 0..0,
            })
        })
    }
}

#[derive(Default)]
pub(super) struct Boundary {
    pub barriers: Vec<Barrier>,
    /// Each in both directions, sorted by `from`.
    crossings: Vec<Crossing>,
    /// By floor, the index of its first crossing. One more entry ends the last floor's.
    crossing_starts: Vec<u32>,
    affected_floors: Vec<u32>,
    /// By floor, an index of its crossings if it has many.
    crossing_trees: BTreeMap<u32, BoxTree>,
    /// The floors on which the agent may fit, in ascending order. Only these have barriers.
    pub usable_floors: Vec<u32>,
}

impl Boundary {
    pub fn new(ground: &Ground) -> Result<Self, BakeError> {
        let mut prober = EdgeProber {
            ground,
            limits: ground.input.get_barrier_rectangle().get_half_planes(),
            boundary: Self::default(),
            candidates: Vec::new(),
        };
        for index in 0..ground.floors.len() as u32 {
            prober.probe_floor(index)?;
        }
        let mut boundary = prober.boundary;
        let is_usable: Vec<bool> = find_usable_floors(ground, &boundary.crossings);
        boundary.crossings.retain(|crossing| is_usable[crossing.from as usize]);
        boundary.barriers.retain(|barrier| is_usable[barrier.floor as usize]);
        boundary.usable_floors =
            (0..is_usable.len() as u32).filter(|&it| is_usable[it as usize]).collect();
        boundary.crossings.sort_by_key(|crossing| crossing.from);
        let find_start = |floor: u32| boundary.crossings.partition_point(|it| it.from < floor);
        boundary.crossing_starts =
            (0..=ground.floors.len() as u32).map(|floor| find_start(floor) as u32).collect();
        for group in boundary
            .crossings
            .chunk_by(|a, b| a.from == b.from)
            .filter(|it| it.len() > MAX_UNINDEXED_COUNT)
        {
            let boxes =
                group.iter().map(|it| get_bounds(Rectangle::from_points(it.segment), [0.0; 2]));
            boundary.crossing_trees.insert(group[0].from, BoxTree::new(boxes));
        }
        let mut visited = VisitedSet::default();
        let mut pending: Vec<Barrier> = std::mem::take(&mut boundary.barriers);
        while let Some(barrier) = pending.pop() {
            let start: usize = boundary.affected_floors.len();
            let rise: f64 = boundary.find_affected_floors(&barrier, ground, &mut visited);
            ground.input.check_work_limit(ground.get_floor(barrier.floor).source_index)?;
            if let Some(halves) = barrier.bisect_if_steep(rise, ground) {
                boundary.affected_floors.truncate(start);
                pending.extend(halves);
            } else {
                let affected = start..boundary.affected_floors.len();
                boundary.barriers.push(Barrier { affected, ..barrier });
            }
        }
        Ok(boundary)
    }

    #[inline]
    pub fn get_crossings(&self, floor: u32) -> &[Crossing] {
        let [start, end] = [floor, floor + 1].map(|it| self.crossing_starts[it as usize] as usize);
        &self.crossings[start..end]
    }

    /// Calls `visit` with each crossing from `floor` whose bounds intersect `rectangle`.
    #[inline]
    fn visit_crossings(&self, floor: u32, rectangle: Rectangle, mut visit: impl FnMut(&Crossing)) {
        let crossings: &[Crossing] = self.get_crossings(floor);
        if crossings.len() <= MAX_UNINDEXED_COUNT {
            crossings
                .iter()
                .filter(|it| rectangle.intersects(Rectangle::from_points(it.segment)))
                .for_each(visit);
        } else {
            self.crossing_trees[&floor].any_overlapping(
                get_bounds(rectangle, ALL_HEIGHTS),
                |index| {
                    visit(&crossings[index as usize]);
                    false
                },
            );
        }
    }

    /// The floors on which the agent must keep its radius from `barrier`, in ascending order.
    #[inline]
    pub fn get_affected_floors(&self, barrier: &Barrier) -> &[u32] {
        &self.affected_floors[barrier.affected.clone()]
    }

    /// Floods away from a barrier, as far as the agent's radius. Following crossings keeps the
    /// barrier from affecting the storeys above and below. Appends the floors to
    /// `affected_floors`, and returns their greatest vertical distance from the barrier.
    fn find_affected_floors(
        &mut self,
        Barrier { segment, floor, .. }: &Barrier,
        ground: &Ground,
        visited: &mut VisitedSet,
    ) -> f64 {
        let input = ground.input;
        let (reach, settings) = (input.settings.get_max_offset(), input.settings);
        let rectangle = Rectangle::from_points(*segment).expand(reach);
        let front = Linear::from_edge(segment[0], segment[1]);
        // At the axis of a spiral stair, every turn is within reach.
        let [bottom, top] = ground.get_floor(*floor).get_height_range(segment);
        let max_rise = (0.75 * f64::from(settings.agent_height))
            .max(reach * settings.get_max_gradient() + f64::from(settings.max_step));

        let mut floors = std::mem::take(&mut self.affected_floors);
        let start = floors.len();
        visited.clear(ground.floors.len());
        visited.insert(*floor);
        floors.push(*floor);
        let (mut next, mut greatest_rise) = (start, 0.0_f64);
        while let Some(&from) = floors.get(next) {
            next += 1;
            self.visit_crossings(from, rectangle, |crossing| {
                input.add_work(1);
                if visited.contains(crossing.to)
                    || is_separated([front], &crossing.segment, -2.0 * input.probe_distance)
                {
                    return;
                }
                let side = Linear::from_edge(crossing.segment[0], crossing.segment[1]);
                let [low, high] = ground.get_floor(crossing.to).get_height_range(&crossing.segment);
                let rise: f64 = (low - top).max(bottom - high);
                if segment.iter().any(|&end| side.evaluate(end) > -2.0 * input.probe_distance)
                    && rise <= max_rise
                    && compute_segment_distance(*segment, crossing.segment) <= reach
                {
                    visited.insert(crossing.to);
                    floors.push(crossing.to);
                    greatest_rise = greatest_rise.max(rise);
                }
            });
        }
        floors[start..].sort_unstable();
        self.affected_floors = floors;
        greatest_rise
    }
}

struct EdgeProber<'a> {
    ground: &'a Ground<'a>,
    /// Edges are clipped to these.
    limits: [Linear; 4],
    boundary: Boundary,
    candidates: Vec<u32>,
}

impl EdgeProber<'_> {
    fn probe_floor(&mut self, index: u32) -> Result<(), BakeError> {
        let (ground, input) = (self.ground, self.ground.input);
        let (floor, occluders) = (ground.get_floor(index), ground.get_occluders(index));
        for (edge_index, neighbour) in floor.neighbours.into_iter().enumerate() {
            let (line, range) = Line::from_segment(floor.get_edge(edge_index));
            let Some(range) = line.clip(range, self.limits) else {
                continue;
            };
            match neighbour {
                Some(to) if occluders.is_empty() && ground.get_occluders(to).is_empty() => {
                    let segment = line.get_segment(range);
                    self.boundary.crossings.push(Crossing { from: index, to, segment });
                }
                _ if occluders.is_empty() => self.probe_edge(index, line, range, neighbour),
                // At a sharp tip the probe leaves the floor, and so escapes what covers it. The
                // floors beside the tip probe across it.
                _ => {
                    let inner: Line = line.offset_left(input.probe_distance);
                    if let Some(range) = floor.clip_line(inner, range, input.skin) {
                        self.probe_edge(index, line, range, neighbour);
                    }
                }
            }
        }
        for occluder in occluders {
            for (end, start) in edges(&occluder.outline) {
                let (line, range) = Line::from_segment([start, end]);
                let inner = line.offset_left(input.probe_distance);
                let range = line.clip(range, self.limits).filter(|range| range[1] > 1e-7);
                let Some(range) = range.and_then(|it| floor.clip_line(inner, it, input.skin))
                else {
                    continue;
                };
                if occluder.cover.is_some() {
                    self.probe_edge(index, line, range, occluder.cover);
                } else {
                    let mut exposed = Intervals::new(range);
                    ground.retain_exposed(index, inner, &mut exposed);
                    self.add_barriers(index, line, &exposed, range);
                }
            }
            input.check_work_limit(floor.source_index)?;
        }
        input.check_work_limit(floor.source_index)
    }

    /// Classifies the `range` of `line` at which the floor at `index`, on its left, ends or is
    /// covered. `likely_floor` is tried first for the other side.
    fn probe_edge(&mut self, index: u32, line: Line, range: [f64; 2], likely_floor: Option<u32>) {
        let (ground, input) = (self.ground, self.ground.input);
        let mut open = Intervals::new(range);
        ground.retain_exposed(index, line.offset_left(input.probe_distance), &mut open);
        if let Some(to) = likely_floor {
            self.add_crossings([index, to], line, &mut open);
        }
        if let Some(span) = open.get_span() {
            let segment = line.get_segment(span);
            let [bottom, top] = ground.get_floor(index).get_height_range(&segment);
            let rise = input.get_max_step(top) + input.max_gap;
            let rectangle = Rectangle::from_points(segment).expand(2.0 * input.probe_distance);
            let mut candidates = std::mem::take(&mut self.candidates);
            let bounds = get_bounds(rectangle, [bottom - rise, top + rise]);
            ground.tree.collect_overlapping(bounds, &mut candidates);
            input.add_work(candidates.len());
            for &to in candidates.iter().filter(|&&to| Some(to) != likely_floor) {
                self.add_crossings([index, to], line, &mut open);
            }
            self.candidates = candidates;
        }
        self.add_barriers(index, line, &open, range);
    }

    /// Removes from `open` the parts of `line` that have the floor `to` exposed on their right,
    /// within a step of the floor `from`.
    fn add_crossings(&mut self, [from, to]: [u32; 2], line: Line, open: &mut Intervals) {
        let (ground, input) = (self.ground, self.ground.input);
        let (floor, other) = (ground.get_floor(from), ground.get_floor(to));
        let outer = line.offset_left(-input.probe_distance);
        let Some(range) = open.get_span().and_then(|it| other.clip_line(outer, it, input.skin))
        else {
            return;
        };
        let step = input.get_max_step(floor.height_range[1]);
        let rise = other.height.subtract(floor.height);
        let Some(range) = line.clip(range, rise.bound([-step, step])) else {
            return;
        };
        let mut passable = open.intersect(range);
        ground.retain_exposed(to, outer, &mut passable);
        if line.clip(range, [rise.add_constant(-input.probe_distance)]).is_some() {
            let mut too_high: Intervals = passable.clone();
            self.remove_narrow_treads([from, to], line, &mut passable);
            passable.iter().for_each(|part| too_high.subtract(part));
            // From above, each of the two steps is low enough, so no other probe finds this ledge.
            for [start, end] in
                too_high.iter().filter(|[start, end]| end - start > input.probe_distance)
            {
                let segment: [DVec2; 2] = line.get_segment([end, start]);
                self.boundary.barriers.push(Barrier { segment, floor: to, affected: 0..0 });
            }
        }
        for part in passable.iter() {
            open.subtract(part);
            let segment @ [start, end] = line.get_segment(part);
            if from != to && part[1] - part[0] > 1e-7 {
                self.boundary.crossings.push(Crossing { from, to, segment });
                self.boundary.crossings.push(Crossing {
                    from: to,
                    to: from,
                    segment: [end, start],
                });
            }
        }
    }

    /// Removes from `passable` the parts of a step up where a second step follows so closely that
    /// the two are one riser, and a riser that is too high. A plinth is not a stair.
    fn remove_narrow_treads(&self, [from, to]: [u32; 2], line: Line, passable: &mut Intervals) {
        let (ground, input) = (self.ground, self.ground.input);
        let Some(span) = passable.get_span() else {
            return;
        };
        let (floor, tread) = (ground.get_floor(from), ground.get_floor(to));
        let probe = line.offset_left(-input.max_gap / 2.0);
        let [bottom, top] = floor.get_height_range(&line.get_segment(span));
        let rise = [input.get_max_step(top), input.get_min_headroom(top)];
        let rectangle = Rectangle::from_points(probe.get_segment(span));
        ground.tree.any_overlapping(
            get_bounds(rectangle, [bottom + rise[0], top + rise[1]]),
            |it| {
                let upper = ground.get_floor(it);
                let second_rise = upper.height.subtract(tread.height);
                // The planes are compared at the edge, so that a slope does not count as a step.
                let too_high = (upper.clip_line(probe, span, input.skin))
                    .and_then(|range| {
                        line.clip(range, upper.height.subtract(floor.height).bound(rise))
                    })
                    .and_then(|range| line.clip(range, second_rise.bound([input.skin, rise[0]])));
                too_high.into_iter().for_each(|range| passable.subtract(range));
                input.add_work(1);
                passable.is_empty()
            },
        );
    }

    /// Adds the `parts` of the `range` of `line` that are longer than rounding can explain.
    fn add_barriers(&mut self, floor: u32, line: Line, parts: &Intervals, range: [f64; 2]) {
        let min_length = self.ground.input.probe_distance.min((range[1] - range[0]) / 2.0);
        for part in parts.iter().filter(|[start, end]| end - start > min_length.max(1e-6)) {
            let segment = line.get_segment(part);
            self.boundary.barriers.push(Barrier { segment, floor, affected: 0..0 });
        }
    }
}
