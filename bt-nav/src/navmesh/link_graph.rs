//! The off-mesh connections of a navmesh, indexed for queries. They are apart from the network, so
//! that setting them takes time in proportion to their number.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use super::{
    OffMeshConnection,
    network::Network,
    zones::{ZoneEdge, sort_edges},
};
use crate::math::{content_hash::ContentHash, plane::union};

#[derive(Debug, Default)]
pub(super) struct LinkGraph {
    /// The generated ones come first.
    pub connections: Vec<OffMeshConnection>,
    /// Those of the attached connections, sorted by node.
    pub ends: Vec<LinkEnd>,
    /// By node id modulo its length, whether such a node has an end.
    filter: Vec<bool>,
    pub zone_edges: Vec<ZoneEdge>,
    pub door_bounds: BTreeMap<u32, [Vec2; 2]>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct LinkEnd {
    pub node: u32,
    /// Strictly inside the node.
    pub position: DVec2,
    /// The same in each navmesh in which the connection has the same ends.
    pub key: u64,
    /// The index of the connection, and of this end in it.
    pub connection: u32,
    pub side: usize,
}

impl LinkGraph {
    pub fn new(connections: Vec<OffMeshConnection>, network: &Network) -> Self {
        let mut graph = Self::default();
        for (index, connection) in (0..).zip(&connections).filter(|(_, it)| it.is_attached) {
            let positions: [Vec3; 2] = connection.get_positions();
            let hash: ContentHash = ContentHash::NONE
                .with(connection.number.into())
                .with_floats(positions.iter().flat_map(Vec3::to_array));
            for (side, end) in connection.ends.into_iter().enumerate() {
                let position: DVec2 =
                    network.get_node(end.node).move_inside(end.position.xz().as_dvec2());
                let key: u64 = hash.with(side as u64).to_bits();
                graph.ends.push(LinkEnd { node: end.node, position, key, connection: index, side });
                if connection.can_enter_at(side) {
                    let landing: u32 = connection.ends[1 - side].node;
                    let [from, to]: [u32; 2] = [end.node, landing].map(|it| network.get_zone(it));
                    let labels = [connection.label, network.get_node(landing).get_label()];
                    graph.zone_edges.push(ZoneEdge { from, to, labels });
                }
                if connection.label.door != 0 {
                    let point: [Vec2; 2] = [end.position.xz(); 2];
                    let bounds = graph.door_bounds.entry(connection.label.door).or_insert(point);
                    *bounds = union(*bounds, point);
                }
            }
        }
        graph.ends.sort_by_key(|end| end.node);
        if !graph.ends.is_empty() {
            let length: usize = (16 * graph.ends.len()).next_power_of_two();
            graph.filter = vec![false; length];
            graph.ends.iter().for_each(|end| graph.filter[end.node as usize % length] = true);
        }
        Self { connections, zone_edges: sort_edges(graph.zone_edges), ..graph }
    }

    #[inline(always)]
    pub fn get_ends(&self, node: u32) -> &[LinkEnd] {
        if self.filter.get(node as usize & self.filter.len().wrapping_sub(1)) != Some(&true) {
            return &[];
        }
        let rest: &[LinkEnd] = &self.ends[self.ends.partition_point(|end| end.node < node)..];
        &rest[..rest.iter().take_while(|end| end.node == node).count()]
    }

    /// The other end of the connection that `end` belongs to.
    pub fn get_opposite_end(&self, end: &LinkEnd) -> &LinkEnd {
        let node: u32 = self.connections[end.connection as usize].ends[1 - end.side].node;
        let is_opposite = |it: &&LinkEnd| it.connection == end.connection && it.side != end.side;
        self.get_ends(node).iter().find(is_opposite).expect("both ends of a connection are listed")
    }
}
