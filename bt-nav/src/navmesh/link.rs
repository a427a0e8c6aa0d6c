//! Adding and removing off-mesh links.

use std::{collections::BTreeSet, sync::Arc};

use glam::{Vec3, Vec3Swizzles};

use super::{
    Label, Navmesh,
    changes::compute_bounds,
    link_graph::LinkGraph,
    off_mesh::{GENERATED_BIT, OffMeshConnection},
};
use crate::{
    math::{clamp_non_negative, point::Embedded},
    query::nav_query::NavLocation,
};

/// The greatest width of a link, and distance between its lanes, in metres.
const MAX_WIDTH: f32 = 100.0;
const MAX_LANE_SPACING: f32 = 0.5;

/// A way between two points of a navmesh that is not walked: a jump, a ladder or a lift.
///
/// It costs its length in 3D, times the cost of its area. [`Path::links`](crate::Path::links)
/// tells where a path takes one.
///
/// ```
/// use bt_nav::{Geometry, Level, Navmesh, OffMeshLink};
///
/// let cliff = Geometry::new().floor([0.0, 0.0], [5.0, 5.0], 4.0).floor([5.0, 0.0], [10.0, 5.0], 0.0);
/// let (top, foot) = ([4.0, 4.0, 2.5], [6.0, 0.0, 2.5]);
/// let mut mesh = Navmesh::bake(&cliff, &Default::default())?;
/// mesh.add_links([OffMeshLink::one_way(top, foot)])?;
/// assert!(mesh.is_reachable(top, foot) && !mesh.is_reachable(foot, top));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[doc(alias = "jump", alias = "ladder", alias = "OffMeshConnection")]
pub struct OffMeshLink {
    ends: [Vec3; 2],
    is_two_way: bool,
    area: u8,
    door: Option<String>,
    width: f32,
}

impl OffMeshLink {
    /// A link that leads from the first point to the second only.
    pub fn one_way(from: impl Into<Vec3>, to: impl Into<Vec3>) -> Self {
        Self { ends: [from.into(), to.into()], is_two_way: false, area: 0, door: None, width: 0.0 }
    }

    /// A link that leads both ways.
    pub fn two_way(one: impl Into<Vec3>, other: impl Into<Vec3>) -> Self {
        Self { is_two_way: true, ..Self::one_way(one, other) }
    }

    /// Puts the link in an area, so that [`QueryOptions`](crate::QueryOptions) can give it a cost
    /// or exclude it.
    pub fn area(self, area: u8) -> Self {
        Self { area, ..self }
    }

    /// Makes the link open and close with the [door](Navmesh::set_door_open) of this name, which
    /// may be a new one.
    pub fn door(self, name: impl Into<String>) -> Self {
        Self { door: Some(name.into()), ..self }
    }

    /// Widens the link horizontally, by half of `metres` to each side, up to 100 m. A path crosses
    /// it by the best of its parallel lanes, which are at most 0.5 m apart. A vertical link has no
    /// sides, and keeps one lane.
    pub fn width(self, metres: f32) -> Self {
        Self { width: clamp_non_negative(metres, MAX_WIDTH), ..self }
    }

    /// The ends of each lane.
    fn get_lanes(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let direction = (self.ends[1] - self.ends[0]).xz().normalize_or_zero();
        let half_width: Vec3 = direction.perp().to_3d() * self.width / 2.0;
        let count = (half_width.length() / MAX_LANE_SPACING).ceil() as i32;
        let spacing: Vec3 = half_width / count.max(1) as f32;
        (-count..=count).map(move |lane| self.ends.map(|end| end + spacing * lane as f32))
    }
}

/// What an off-mesh link that a bake has generated stands for. Each leads one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LinkKind {
    /// Down from a ledge; see [`max_drop_height`](crate::BakeSettings::max_drop_height).
    Drop,
    /// Across a gap; see [`max_jump_distance`](crate::BakeSettings::max_jump_distance).
    Jump,
    /// Up to a ledge; see [`max_climb_height`](crate::BakeSettings::max_climb_height).
    Climb,
}

impl LinkKind {
    /// The kind of the link with a `number` from [`Path::links`](crate::Path::links) or
    /// [`Agent::link`](crate::Agent::link). `None` for a link that the game has added.
    pub fn from_number(number: usize) -> Option<Self> {
        let kind = [Self::Drop, Self::Jump, Self::Climb].get(number & 3).copied();
        kind.filter(|_| number & GENERATED_BIT as usize != 0)
    }
}

/// An end of an [`OffMeshLink`] is not on the navmesh.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("link {link} ends at {end}, which is not on the navmesh")]
#[non_exhaustive]
pub struct LinkError {
    /// The link at fault, counted from 0 among those being added.
    pub link: usize,
    /// The end at fault.
    pub end: Vec3,
}

impl Navmesh {
    /// Adds links, or none of them if one is at fault. Each end moves to the nearest ground, which
    /// must be within the agent's radius plus a metre.
    ///
    /// Links are numbered from 0 in the order in which they are added. Each call makes the search
    /// tables afresh, so add many links at a time.
    pub fn add_links(
        &mut self,
        links: impl IntoIterator<Item = OffMeshLink>,
    ) -> Result<(), LinkError> {
        let (mut doors, mut number) = (self.doors.clone(), self.next_link_number);
        let mut connections: Vec<OffMeshConnection> = self.links.connections.clone();
        for (index, link) in links.into_iter().enumerate() {
            if let Some(&end) = link.ends.iter().find(|&&end| self.find_landing(end).is_none()) {
                return Err(LinkError { link: index, end });
            }
            let label = Label { area: link.area, door: doors.get_or_insert(link.door.as_deref()) };
            let lanes = link
                .get_lanes()
                .map(|ends| OffMeshConnection::new(number, ends, link.is_two_way, label));
            connections.extend(lanes.map(|lane| self.attach_connection(&lane)));
            number = (number + 1) % GENERATED_BIT;
        }
        let added = connections[self.links.connections.len()..].iter();
        let opening = compute_bounds(added.flat_map(OffMeshConnection::get_positions));
        (self.doors, self.next_link_number) = (doors, number);
        self.set_connections(connections);
        self.record_change(None, opening);
        Ok(())
    }

    /// Removes the links with these `numbers`, and returns how many there were. Other links keep
    /// their numbers. An agent that is on a removed link finishes crossing it.
    ///
    /// A generated link stays removed after an [`update`](Self::update). A link's door stays until
    /// then. Each call makes the search tables afresh, so remove many links at a time.
    ///
    /// ```
    /// use bt_nav::{Geometry, Level, Navmesh, OffMeshLink};
    ///
    /// let banks = Geometry::new().floor([0.0, 0.0], [5.0, 5.0], 0.0).floor([7.0, 0.0], [12.0, 5.0], 0.0);
    /// let (west, east) = ([4.0, 0.0, 2.5], [8.0, 0.0, 2.5]);
    /// let mut mesh = Navmesh::bake(&banks, &Default::default())?;
    /// mesh.add_links([OffMeshLink::two_way(west, east).width(3.0)])?;
    /// assert_eq!(mesh.remove_links([0]), 1);
    /// assert!(!mesh.is_reachable(west, east));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn remove_links(&mut self, numbers: impl IntoIterator<Item = usize>) -> usize {
        let requested: BTreeSet<usize> = numbers.into_iter().collect();
        let present = self.links.connections.iter().map(|connection| connection.number);
        let removed: BTreeSet<u32> = present
            .filter(|&it| requested.contains(&(it as usize)) && !self.removed_links.contains(&it))
            .collect();
        if !removed.is_empty() {
            let old: Arc<LinkGraph> = self.links.clone();
            Arc::make_mut(&mut self.removed_links).extend(removed.range(GENERATED_BIT..));
            let kept = old
                .connections
                .iter()
                .filter(|it| !it.is_generated() && !removed.contains(&it.number));
            self.set_added_connections(kept.cloned().collect());
            self.record_link_change(&old.connections);
        }
        removed.len()
    }

    fn find_landing(&self, end: Vec3) -> Option<NavLocation> {
        self.network.find_nearest(end, self.tolerance.margin, |_| true)
    }

    /// Returns `connection` joined to the ground, if both of its ends have some.
    fn attach_connection(&self, connection: &OffMeshConnection) -> OffMeshConnection {
        let OffMeshConnection { number, requested_ends, is_two_way, label, .. } = *connection;
        let detached = OffMeshConnection::new(number, requested_ends, is_two_way, label);
        match requested_ends.map(|end| self.find_landing(end)) {
            [Some(from), Some(to)] if !self.removed_links.contains(&number) => {
                OffMeshConnection { ends: [from, to], is_attached: true, ..detached }
            }
            _ => detached,
        }
    }

    /// The generated connections, and those that the game has added.
    pub(super) fn split_connections(&self) -> (&[OffMeshConnection], &[OffMeshConnection]) {
        self.links
            .connections
            .split_at(self.links.connections.partition_point(OffMeshConnection::is_generated))
    }

    /// Gives a new navmesh its connections, of which the generated ones must come first.
    pub(crate) fn with_connections(mut self, connections: &[OffMeshConnection]) -> Self {
        for connection in connections.iter().filter(|connection| connection.is_generated()) {
            self.shape = self.shape.with(connection.number.into());
        }
        self.set_connections(connections.iter().map(|it| self.attach_connection(it)).collect());
        self.update_content_hash();
        self
    }

    /// Replaces the connections that the game has added, and applies `removed_links` to the others.
    pub(super) fn set_added_connections(&mut self, added: Vec<OffMeshConnection>) {
        let generated = self.split_connections().0.iter().map(|connection| {
            let is_current =
                connection.is_attached && !self.removed_links.contains(&connection.number);
            if is_current { connection.clone() } else { self.attach_connection(connection) }
        });
        self.set_connections(
            generated.chain(added.iter().map(|it| self.attach_connection(it))).collect(),
        );
    }

    fn set_connections(&mut self, connections: Vec<OffMeshConnection>) {
        if self.links.connections != connections {
            self.links = Arc::new(LinkGraph::new(connections, &self.network));
            if self.is_optimised {
                self.build_table();
            } else if let Some(overlay) = &mut self.table {
                overlay.invalidate_links();
            }
        }
        self.update_graph_hash();
    }
}
