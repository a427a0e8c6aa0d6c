//! A zone is a patch of polygons that are always open or closed together. Reachability is decided
//! among zones, of which a level has few, so no door or filter calls for a new table.

use std::{cell::RefCell, collections::BTreeMap};

use glam::{Vec2, Vec3Swizzles};

use super::{
    Exit, Label, Navmesh, Polygon,
    network::{Network, NodeAddress},
};
use crate::{
    QueryOptions,
    collections::{disjoint_sets::DisjointSets, visited_set::VisitedSet},
    math::plane::union,
};

/// The parts of zones that lie in one tile.
#[derive(Debug)]
pub(super) struct TileZones {
    /// By polygon, the index of its part.
    indices: Vec<u32>,
    /// The label of each part, and the rectangle around it if it belongs to a door.
    parts: Vec<(Label, Option<[Vec2; 2]>)>,
    /// The indices of the exits that leave a part.
    border_exits: Vec<u32>,
}

#[derive(Debug, Default)]
pub(super) struct Zones {
    /// By tile, the index in `part_zones` of its first part.
    first_parts: Vec<u32>,
    part_zones: Vec<u32>,
    /// Sorted.
    edges: Vec<ZoneEdge>,
    zone_count: usize,
    pub door_bounds: BTreeMap<u32, [Vec2; 2]>,
}

/// A way from one zone to another, which is open if both labels are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ZoneEdge {
    pub from: u32,
    pub to: u32,
    pub labels: [Label; 2],
}

impl TileZones {
    pub fn new(polygons: &[Polygon], exits: &[Exit]) -> Self {
        let (mut sets, mut border_exits) = (DisjointSets::new(polygons.len()), Vec::<u32>::new());
        for (index, exit) in (0..).zip(exits) {
            let get_label = |node: u32| polygons[node as usize].label;
            if exit.slot == 0 && get_label(exit.from) == get_label(exit.to) {
                sets.merge_sets(exit.from, exit.to);
            } else {
                border_exits.push(index);
            }
        }
        let (indices, count) = sets.number_sets();
        let mut parts: Vec<(Label, Option<[Vec2; 2]>)> = vec![Default::default(); count];
        for (polygon, &index) in polygons.iter().zip(&indices) {
            let (label, bounds) = &mut parts[index as usize];
            let own = (polygon.label.door != 0).then(|| [polygon.min.xz(), polygon.max.xz()]);
            (*label, *bounds) = (polygon.label, own.into_iter().chain(*bounds).reduce(union));
        }
        Self { indices, parts, border_exits }
    }
}

impl Zones {
    pub fn new(network: &Network) -> Self {
        let (mut zones, mut labels) = (Self::default(), Vec::<Label>::new());
        for entry in &network.tiles {
            zones.first_parts.push(labels.len() as u32);
            for &(label, bounds) in &entry.tile.zones.parts {
                labels.push(label);
                if let Some(bounds) = bounds {
                    let all: &mut [Vec2; 2] = zones.door_bounds.entry(label.door).or_insert(bounds);
                    *all = union(*all, bounds);
                }
            }
        }
        let (mut sets, mut borders) = (DisjointSets::new(labels.len()), Vec::<[u32; 2]>::new());
        for pair in (0..network.tiles.len() as u32).flat_map(|it| network.get_part_borders(it)) {
            let [from, to]: [u32; 2] =
                pair.map(|(tile, part)| zones.first_parts[tile as usize] + part);
            if labels[from as usize] == labels[to as usize] {
                sets.merge_sets(from, to);
            } else {
                borders.push([from, to]);
            }
        }
        (zones.part_zones, zones.zone_count) = sets.number_sets();
        let create_edge = |parts: [u32; 2]| {
            let [from, to]: [u32; 2] = parts.map(|part| zones.part_zones[part as usize]);
            ZoneEdge { from, to, labels: [labels[parts[1] as usize]; 2] }
        };
        zones.edges = sort_edges(borders.into_iter().map(create_edge).collect());
        zones
    }
}

/// Also removes duplicates.
pub(super) fn sort_edges(mut edges: Vec<ZoneEdge>) -> Vec<ZoneEdge> {
    edges.sort_unstable();
    edges.dedup();
    edges
}

impl Network {
    #[inline]
    pub(super) fn get_zone(&self, node: u32) -> u32 {
        let (tile, part) = self.get_part(self.get_node(node).address);
        self.zones.part_zones[(self.zones.first_parts[tile as usize] + part) as usize]
    }

    /// Whether `tile` has the same parts in `other`, joined to the same parts of its neighbours.
    pub(super) fn has_same_zones(&self, other: &Self, tile: u32) -> bool {
        let [a, b] = [self, other].map(|network| {
            let mut borders: Vec<[(u32, u32); 2]> = network.get_part_borders(tile).collect();
            borders.sort_unstable();
            borders.dedup();
            (&network.tiles[tile as usize].tile.zones.parts, borders)
        });
        a == b
    }

    /// The tile, and the index of the part in it.
    #[inline]
    fn get_part(&self, NodeAddress { tile, index }: NodeAddress) -> (u32, u32) {
        (tile, self.tiles[tile as usize].tile.zones.indices[index as usize])
    }

    /// The parts on both sides of each exit that leaves a part of `tile`.
    fn get_part_borders(&self, tile: u32) -> impl Iterator<Item = [(u32, u32); 2]> {
        let contents = &self.tiles[tile as usize].tile;
        contents.zones.border_exits.iter().map(move |&index| {
            let exit: &Exit = &contents.exits[index as usize];
            [NodeAddress { tile, index: exit.from }, self.get_exit_address(tile, exit)]
                .map(|address| self.get_part(address))
        })
    }
}

impl Navmesh {
    /// Calls `read` with the set of zones that can be reached from the node `from`. The set may be
    /// incomplete once it holds `target_zone`.
    pub(super) fn with_reachable_zones<T>(
        &self,
        from: u32,
        target_zone: Option<u32>,
        options: &QueryOptions,
        read: impl FnOnce(&VisitedSet) -> T,
    ) -> T {
        thread_local! {
            static FLOOD: RefCell<(VisitedSet, Vec<u32>)> = RefCell::default();
        }
        let (zones, first) = (&self.network.zones, self.network.get_zone(from));
        let is_open = |edge: &&ZoneEdge| {
            edge.labels.iter().all(|&it| self.get_price(it, options).is_finite())
        };
        FLOOD.with_borrow_mut(|(reached, open)| {
            reached.clear(zones.zone_count);
            reached.insert(first);
            open.clear();
            open.push(first);
            while let Some(zone) =
                open.pop().filter(|_| !target_zone.is_some_and(|it| reached.contains(it)))
            {
                for edges in [&zones.edges, &self.links.zone_edges] {
                    let rest: &[ZoneEdge] = &edges[edges.partition_point(|it| it.from < zone)..];
                    let targets = rest.iter().take_while(|it| it.from == zone).filter(is_open);
                    open.extend(targets.map(|edge| edge.to).filter(|&it| reached.insert(it)));
                }
            }
            read(reached)
        })
    }
}
