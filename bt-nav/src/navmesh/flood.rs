//! The graph in which polygons are visited in about the order of their cost from a start. A step
//! leads from the middle of the portal by which a polygon was entered to that of the next.

use glam::{Vec2, Vec3Swizzles};

use super::{Navmesh, network::NodeView};
use crate::{
    QueryOptions,
    query::nav_query::NavLocation,
    search::{Graph, Steps},
};

pub(super) struct FloodGraph<'a> {
    pub mesh: &'a Navmesh,
    pub options: &'a QueryOptions,
    pub start: NavLocation,
}

impl FloodGraph<'_> {
    fn find_entry_point(&self, node: NodeView, parent: u32) -> Vec2 {
        let (network, links) = (&self.mesh.network, &self.mesh.links);
        let portal = network.get_neighbours(node).find(|(_, next)| next.id == parent);
        let find_landing = || {
            links.get_ends(node.id).iter().find(|end| links.get_opposite_end(end).node == parent)
        };
        let entry = portal.map(|(exit, _)| exit.get_middle());
        let entry = entry.or_else(|| Some(find_landing()?.position.as_vec2()));
        entry.filter(|_| parent != node.id).unwrap_or(self.start.position.xz())
    }
}

impl Graph for FloodGraph<'_> {
    fn steps(&self, state: u32, parent: u32, steps: &mut Steps) {
        let (mesh, options) = (self.mesh, self.options);
        let node: NodeView = mesh.network.get_node(state);
        let (entry, price) =
            (self.find_entry_point(node, parent), mesh.get_price(node.get_label(), options));
        let mut add_step = |to: u32, cost: f32| {
            steps.add_if(
                cost.is_finite() && mesh.get_node_price(to, options).is_finite(),
                to,
                cost.into(),
            );
        };
        for (exit, next) in mesh.network.get_neighbours(node) {
            add_step(next.id, entry.distance(exit.get_middle()) * price);
        }
        for end in mesh.links.get_ends(state) {
            let cost: f32 = entry.distance(end.position.as_vec2()) * price;
            add_step(
                mesh.links.get_opposite_end(end).node,
                cost + mesh.get_link_cost(end, options),
            );
        }
    }

    fn estimate(&self, _: u32) -> f64 {
        0.0
    }
}
