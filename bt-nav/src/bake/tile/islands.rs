//! Finds the floors on which the agent cannot fit, as on most furniture. This only saves time.

use glam::DVec2;

use super::{boundary::Crossing, ground::Ground};
use crate::{collections::disjoint_sets::DisjointSets, math::convex::compute_signed_area};

/// The extent of floors that crossings connect.
#[derive(Clone, Copy, Default)]
struct Island {
    area: f64,
    longest_edge: DVec2,
    /// The least and the greatest distance along the normal of `longest_edge`.
    span: Option<[f64; 2]>,
}

/// By floor, whether its island is wide and large enough that it may hold the agent.
pub(super) fn find_usable_floors(ground: &Ground, crossings: &[Crossing]) -> Vec<bool> {
    let mut sets = DisjointSets::new(ground.floors.len());
    crossings.iter().for_each(|crossing| sets.merge_sets(crossing.from, crossing.to));
    let roots: Vec<usize> =
        (0..ground.floors.len() as u32).map(|it| sets.find_root(it) as usize).collect();
    let mut islands: Vec<Island> = vec![Island::default(); roots.len()];
    for (floor, &root) in ground.floors.iter().zip(&roots) {
        let island: &mut Island = &mut islands[root];
        island.area += compute_signed_area(&floor.vertices);
        for [start, end] in (0..3).map(|index| floor.get_edge(index)) {
            if start.distance_squared(end) > island.longest_edge.length_squared() {
                island.longest_edge = end - start;
            }
        }
    }
    for (floor, &root) in ground.floors.iter().zip(&roots) {
        let island: &mut Island = &mut islands[root];
        let normal: DVec2 = island.longest_edge.perp().normalize_or_zero();
        for distance in floor.vertices.map(|vertex| normal.dot(vertex)) {
            let [min, max] = island.span.unwrap_or([distance; 2]);
            island.span = Some([min.min(distance), max.max(distance)]);
        }
    }
    let radius: f64 = ground.input.radius;
    let is_usable = |Island { area, span, .. }: Island| {
        area >= 2.0 * radius * radius && span.is_some_and(|[min, max]| max - min >= 1.8 * radius)
    };
    roots.into_iter().map(|root| is_usable(islands[root])).collect()
}
