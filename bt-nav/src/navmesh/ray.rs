//! Straight lines over a navmesh.

use glam::{Vec2, Vec3Swizzles};

use super::{
    Navmesh,
    network::{Network, NodeAddress, NodeView},
    path::SearchState,
};
use crate::{
    QueryOptions,
    collections::visited_set::VisitedSet,
    math::plane::{edges, rounding},
    query::{
        nav_query::{NavLocation, NavQuery},
        scratch::Scratch,
    },
};

/// The nodes that a ray has entered.
#[derive(Clone, Debug, Default)]
pub(super) struct RayScratch {
    /// The first is the start, and is its own parent.
    steps: Vec<RayStep>,
    visited: VisitedSet,
    chain: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct RayStep {
    node: u32,
    address: NodeAddress,
    portal: [Vec2; 2],
    parent: u32,
}

impl RayScratch {
    /// Each portal on the way to the node that was entered last, with the node beyond it.
    pub fn get_crossings(&mut self) -> impl Iterator<Item = ([Vec2; 2], u32)> {
        let last = Some(self.steps.len() as u32 - 1);
        let backwards = std::iter::successors(last, |&it| Some(self.steps[it as usize].parent));
        self.chain.clear();
        self.chain.extend(backwards.take_while(|&index| index != 0));
        self.chain
            .iter()
            .rev()
            .map(|&index| self.steps[index as usize])
            .map(|it| (it.portal, it.node))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Ray {
    from: Vec2,
    direction: Vec2,
    length: f32,
    tolerance: f32,
}

impl Ray {
    pub fn new(from: Vec2, to: Vec2) -> Self {
        let (direction, length) = (to - from).normalize_and_length();
        Self { from, direction, length, tolerance: 2.0 * rounding(from.abs().max(to.abs())) }
    }

    /// The same ray, which also touches what is within `distance`.
    pub fn widen(self, distance: f32) -> Self {
        Self { tolerance: self.tolerance + distance, ..self }
    }

    /// Whether it crosses the segment, ends on it, runs along it or just grazes its end.
    #[inline]
    fn touches(&self, ends: [Vec2; 2]) -> bool {
        let ends = ends.map(|end| end - self.from);
        let [a, b] = ends.map(|end| self.direction.perp_dot(end));
        if (a.min(b) > self.tolerance) | (a.max(b) < -self.tolerance) {
            return false;
        }
        let [along_a, along_b] = ends.map(|end| self.direction.dot(end));
        let (near, far) = if a.abs().max(b.abs()) <= self.tolerance {
            (along_a.min(along_b), along_a.max(along_b))
        } else {
            let along = along_a + (along_b - along_a) * (a / (a - b)).clamp(0.0, 1.0);
            (along, along)
        };
        far >= -self.tolerance && near <= self.length + self.tolerance
    }
}

impl Network {
    /// Spreads from the node `start` through every portal that `ray` touches, so that no vertex or
    /// edge in its way can stop it. Returns whether it came to the node `goal`.
    #[inline]
    pub(super) fn trace_ray(
        &self,
        ray: &Ray,
        start: u32,
        goal: Option<u32>,
        may_enter: impl Fn(NodeView) -> bool,
        RayScratch { steps, visited, .. }: &mut RayScratch,
    ) -> bool {
        visited.clear(self.get_polygon_count() as usize);
        visited.insert(start);
        steps.clear();
        let address: NodeAddress = self.get_node(start).address;
        steps.push(RayStep { node: start, address, portal: [ray.from; 2], parent: 0 });
        if Some(start) == goal {
            return true;
        }
        let mut parent: u32 = 0;
        while let Some(step) = steps.get(parent as usize) {
            let node: NodeView = self.get_node_at(step.address);
            for exit in node.get_exits().iter().filter(|exit| ray.touches(exit.ends)) {
                let next: NodeView = self.follow_exit(node, exit);
                if may_enter(next) && visited.insert(next.id) {
                    steps.push(RayStep {
                        node: next.id,
                        address: next.address,
                        portal: exit.ends,
                        parent,
                    });
                    if Some(next.id) == goal {
                        return true;
                    }
                }
            }
            parent += 1;
        }
        false
    }
}

impl Navmesh {
    /// See [`NavQuery::raycast`].
    pub(super) fn cast_ray(
        &self,
        start: NavLocation,
        to: Vec2,
        options: &QueryOptions,
    ) -> (NavLocation, Option<Vec2>) {
        let ray = Ray::new(start.position.xz(), to);
        // Where the ray leaves a polygon, and by which edge.
        let find_exit_point = |node: u32| {
            let outwards = edges(&self.network.get_polygon(node).outline).filter_map(|(a, b)| {
                let normal = (b - a).perp().try_normalize()?;
                let (gap, closing) = (normal.dot(ray.from - a), -normal.dot(ray.direction));
                let overshoots = closing > 0.0 && closing * ray.length - gap > ray.tolerance;
                overshoots.then(|| ((gap / closing).max(0.0), Some(normal)))
            });
            let first = outwards.min_by(|a, b| a.0.total_cmp(&b.0));
            (first.unwrap_or((f32::INFINITY, None)), node)
        };
        let ((distance, normal), node) = Scratch::with(|scratch| {
            let (_, scratch): &mut (SearchState, RayScratch) = scratch.extension.get_or_default();
            let is_open = |node: NodeView| self.get_price(node.get_label(), options).is_finite();
            self.network.trace_ray(&ray, start.node, None, is_open, scratch);
            let candidates = scratch.steps[1..].iter().map(|step| find_exit_point(step.node));
            candidates.fold(find_exit_point(start.node), |a, b| if b.0.0 > a.0.0 { b } else { a })
        });
        let end = if normal.is_some() { ray.from + ray.direction * distance } else { to };
        (NavLocation { position: self.ground(node, end), node }, normal)
    }
}
