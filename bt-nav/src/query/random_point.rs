//! Random points are drawn from the nodes that connect to the centre within the circle. Drawing
//! by distance alone would pick the next room, or the island that a closed box has inside it.

use std::cell::RefCell;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::{Rng, RngExt};

use crate::{
    QueryOptions, collections::visited_set::VisitedSet, math::plane::nearest_on_segment,
    query::nav_query::NavQuery,
};

/// Draws that may miss before the centre is returned. Each hits with a chance of about a half.
const ATTEMPTS: usize = 64;

#[derive(Default)]
struct Scratch {
    reached: VisitedSet,
    /// Each node, with the summed weight of those up to and including it.
    nodes: Vec<(u32, f64)>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

pub(crate) fn random_point(
    level: &impl NavQuery,
    options: &QueryOptions,
    centre: Vec3,
    radius: f32,
    rng: &mut (impl Rng + ?Sized),
) -> Option<Vec3> {
    let middle = centre.xz();
    let in_circle = |point: Vec2| point.distance(middle) <= radius;
    let start = level.locate(centre, options).filter(|start| in_circle(start.position.xz()))?;
    if let Some(point) = level.sample_graph(start, centre, radius, options, rng) {
        return Some(point);
    }
    // A draw from these boxes, by their areas, is uniform over the ground if it hits its node.
    let draw_box = |node| {
        let (min, max) = level.bounds(node);
        let min = min.max(middle - radius);
        (min, (max.min(middle + radius) - min).max(Vec2::ZERO))
    };

    // Not borrowed in place: the generator is the caller's code, and may itself ask for a point.
    let mut scratch = SCRATCH.take();
    scratch.flood(level, options, start.node, |[a, b]| in_circle(nearest_on_segment(a, b, middle)));
    let mut total = 0.0;
    for (node, sum) in &mut scratch.nodes {
        total += f64::from(draw_box(*node).1.element_product());
        *sum = total;
    }
    let hit = (0..ATTEMPTS).find_map(|_| {
        let weight = rng.random::<f64>() * total;
        let (node, _) = scratch.nodes[scratch.nodes.partition_point(|&(_, sum)| sum < weight)];
        let (min, size) = draw_box(node);
        let point = min + size * Vec2::new(rng.random(), rng.random());
        (in_circle(point) && level.contains(node, point)).then(|| level.ground(node, point))
    });
    SCRATCH.set(scratch);
    Some(hit.unwrap_or(start.position))
}

impl Scratch {
    /// Breadth first, so that a budget leaves the nodes around the centre.
    fn flood(
        &mut self,
        level: &impl NavQuery,
        options: &QueryOptions,
        start: u32,
        may_cross: impl Fn([Vec2; 2]) -> bool,
    ) {
        self.reached.clear(level.node_count());
        self.reached.insert(start);
        self.nodes.clear();
        self.nodes.push((start, 0.0));
        for next in 0..options.budget as usize {
            let Some(&(node, _)) = self.nodes.get(next) else {
                break;
            };
            for (neighbour, edge) in level.neighbours(node, options) {
                if !self.reached.contains(neighbour) && may_cross(edge) {
                    self.reached.insert(neighbour);
                    self.nodes.push((neighbour, 0.0));
                }
            }
        }
    }
}
