//! Generates off-mesh links from the edges of a navmesh: drops, jumps and climbs.
//!
//! Each edge is sampled, and from each sample the ground is probed straight outwards. The agent's
//! body must fit along the whole way: across at the height of the upper end, and then down.

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::BakeSettings;
use crate::{
    LinkKind, Navmesh,
    math::{convex::clip_by_value, plane::horizontal_distance, point::Embedded},
    navmesh::{Doors, OffMeshConnection},
};

/// The greatest distance between links along an edge, and between probes, in metres.
const LINK_SPACING: f32 = 1.0;
const PROBE_SPACING: f32 = 0.1;

/// Allows for the outlines of the mesh, each of which may be off the agent's radius, in metres.
const OUTLINE_TOLERANCE: f32 = 0.05;

/// Allows for the rounding of heights, in metres.
const HEIGHT_TOLERANCE: f32 = 0.01;

/// The greatest horizontal distance that a link spans, or `None` if none is generated.
pub(super) fn get_max_link_length(settings: &BakeSettings) -> Option<f32> {
    let max_height: f32 = settings.max_drop_height.max(settings.max_climb_height);
    (max_height > 0.0 || settings.max_jump_distance > 0.0).then(|| {
        let max_gap: f32 = settings.max_jump_distance.max(get_max_wall_run(max_height));
        2.0 * settings.agent_radius + OUTLINE_TOLERANCE + max_gap
    })
}

/// The greatest horizontal distance between a ledge and the ground that is `height` below it.
fn get_max_wall_run(height: f32) -> f32 {
    0.3 + height / 2.0
}

/// Appends to `links` those that start, or for a climb end, on the edges of the polygon `node`.
pub(super) fn generate_links(
    mesh: &Navmesh,
    node: u32,
    settings: &BakeSettings,
    links: &mut Vec<OffMeshConnection>,
) {
    for [start, end] in mesh.find_boundary_edges(node) {
        let (direction, length) = (end - start).xz().normalize_and_length();
        let count = (length / LINK_SPACING - OUTLINE_TOLERANCE).ceil() as u32;
        for index in 0..count {
            let point: Vec2 = start.xz().lerp(end.xz(), (index as f32 + 0.5) / count as f32);
            let origin: Vec3 = point.extend(mesh.network.get_polygon(node).height(point)).xzy();
            LinkProbe { mesh, settings, origin, direction: -direction.perp() }.find_links(links);
        }
    }
}

struct LinkProbe<'a> {
    mesh: &'a Navmesh,
    settings: &'a BakeSettings,
    /// On an edge of the mesh.
    origin: Vec3,
    /// The unit vector away from the mesh.
    direction: Vec2,
}

impl LinkProbe<'_> {
    fn find_links(&self, links: &mut Vec<OffMeshConnection>) {
        let (settings, origin) = (self.settings, self.origin);
        let (step, diameter) = (settings.max_step + HEIGHT_TOLERANCE, 2.0 * settings.agent_radius);
        let max_drop: f32 = settings.max_drop_height + HEIGHT_TOLERANCE;
        let max_climb: f32 = settings.max_climb_height + HEIGHT_TOLERANCE;
        // Most edges are at walls.
        if self.is_blocked([0.0, diameter], [origin.y + step, origin.y + settings.agent_height]) {
            return;
        }
        let mut add_link = |kind: LinkKind, ends: [Vec3; 2]| {
            links.push(OffMeshConnection::new_generated(kind, ends, settings.link_area));
        };

        let max_height: f32 = max_drop.max(max_climb);
        let foot =
            self.probe_ground(get_max_wall_run(max_height), max_height).next().filter(|foot| {
                let (height, run) =
                    (origin.y - foot.y, horizontal_distance(origin, *foot) - diameter);
                height > step && run <= get_max_wall_run(height) && self.is_passable(*foot)
            });
        if let Some(foot) = foot {
            if origin.y - foot.y <= max_drop {
                add_link(LinkKind::Drop, [origin, foot]);
            }
            if origin.y - foot.y <= max_climb {
                add_link(LinkKind::Climb, [foot, origin]);
            }
        }

        if settings.max_jump_distance > 0.0 {
            // The bottom of a ditch is no landing: only ground that begins at a ledge or a wall is.
            let mut floor: f32 = foot.map_or(f32::MIN, |foot| foot.y);
            let landing = self
                .probe_ground(settings.max_jump_distance, max_drop.max(step))
                .find(|it| it.y > std::mem::replace(&mut floor, it.y) + step);
            if let Some(landing) = landing.filter(|&it| self.has_gap(it) && self.is_passable(it)) {
                add_link(LinkKind::Jump, [origin, landing]);
            }
        }
    }

    /// The ground in front of the ledge, nearest first, from a step above to `max_depth` below.
    fn probe_ground(&self, max_gap: f32, max_depth: f32) -> impl Iterator<Item = Vec3> {
        let count = (max_gap / PROBE_SPACING).ceil() as u32;
        let heights =
            [-max_depth, self.settings.max_step + HEIGHT_TOLERANCE].map(|it| self.origin.y + it);
        (0..=count).filter_map(move |index| {
            let gap: f32 = max_gap * index as f32 / count as f32;
            let distance: f32 = 2.0 * self.settings.agent_radius + OUTLINE_TOLERANCE + gap;
            self.mesh
                .network
                .find_highest_ground(self.origin.xz() + self.direction * distance, heights)
        })
    }

    /// Whether there is no surface within a step of the line to `landing`, somewhere along it.
    fn has_gap(&self, landing: Vec3) -> bool {
        let count = (horizontal_distance(self.origin, landing) / PROBE_SPACING).ceil() as u32;
        let (step, doors) =
            (Vec3::Y * (self.settings.max_step + HEIGHT_TOLERANCE), Doors::default());
        (1..count)
            .map(|index| self.origin.lerp(landing, index as f32 / count as f32))
            .any(|point| !self.mesh.walls.block([point + step, point - step], &doors))
    }

    fn is_passable(&self, end: Vec3) -> bool {
        let (settings, top) = (self.settings, self.origin.y.max(end.y));
        let (step, length) =
            (settings.max_step + HEIGHT_TOLERANCE, horizontal_distance(self.origin, end));
        !self.is_blocked([0.0, length], [top + step, top + settings.agent_height])
            && !self.is_blocked([length; 2], [end.y + step, top + settings.agent_height])
    }

    /// Whether a wall intersects a box that the agent's body sweeps between two `distances` from
    /// the origin, between two `heights`. The box is inscribed in the body's round ends.
    fn is_blocked(&self, distances: [f32; 2], [bottom, top]: [f32; 2]) -> bool {
        let radius: f32 = self.settings.agent_radius;
        let min = DVec3::from(Vec3::new(distances[0] - 0.4 * radius, bottom, -0.8 * radius));
        let max = DVec3::from(Vec3::new(
            distances[1] + 0.4 * radius,
            top - HEIGHT_TOLERANCE,
            0.8 * radius,
        ));
        let [a, b]: [Vec3; 2] =
            distances.map(|it| (self.origin.xz() + self.direction * it).to_3d());
        let bounds = [(a.min(b) - radius).with_y(bottom), (a.max(b) + radius).with_y(top)];
        self.mesh.walls.any_overlapping(bounds, |triangle| {
            let to_local = |vertex: Vec3| {
                let offset: Vec2 = (vertex - self.origin).xz();
                Vec3::new(self.direction.dot(offset), vertex.y, self.direction.perp_dot(offset))
                    .as_dvec3()
            };
            let mut polygon: SmallVec<DVec3, 6> = triangle.map(to_local).into();
            for axis in 0..3 {
                clip_by_value(&mut polygon, |vertex| vertex[axis] - min[axis], DVec3::lerp);
                clip_by_value(&mut polygon, |vertex| max[axis] - vertex[axis], DVec3::lerp);
            }
            !polygon.is_empty()
        })
    }
}
