//! Searches a navmesh, and turns the result into waypoints.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use super::{
    queue::{Leg, SearchState, Visit},
    search::{PathSearch, SearchResult},
    site::SiteKind,
};
use crate::{
    QueryOptions,
    math::plane::{horizontal_distance, nearest_on_segment, rounding, side},
    navmesh::{
        Navmesh,
        network::NodeView,
        ray::{Ray, RayScratch},
    },
    query::{
        nav_query::{NavLocation, NavQuery},
        path::{Kind, Waypoint},
        scratch::Scratch,
    },
};

/// How far a leg may pass outside the polygons that it was found in, in metres. Polygons are joined
/// to about a millimetre.
const LEG_TOLERANCE: f32 = 2e-3;

/// See [`NavQuery::route`].
pub(in crate::navmesh) fn find_route(
    mesh: &Navmesh,
    ends @ [start, end]: [NavLocation; 2],
    options: &QueryOptions,
    scratch: &mut Scratch,
    waypoints: &mut Vec<Waypoint>,
) -> f32 {
    if !scratch.is_paused
        && let Some(cost) =
            find_direct_route(mesh, ends, options, options.least_cost, scratch, waypoints)
    {
        return cost;
    }
    let Scratch { frontier, is_paused, states: chain, extension, .. } = scratch;
    let (state, ray_scratch): &mut (SearchState, RayScratch) = extension.get_or_default();
    let mut search = PathSearch::new(mesh, ends, options, state, ray_scratch);
    if !*is_paused {
        search.begin(end);
    }
    frontier.spent = 0;
    let result: SearchResult = search.run(&mut frontier.spent);
    *is_paused = matches!(result, SearchResult::Paused(_));
    let (SearchResult::Finished(last) | SearchResult::Paused(last)) = result;
    collect_bends(mesh, options, &state.visits, last, chain);

    waypoints.reserve(chain.len() + 2);
    waypoints.push(Waypoint::corner(start));
    let mut writer = Writer { mesh, options, waypoints, position: start.position, cost: 0.0 };
    let mut origin: DVec2 = state.visits[0].site.position;
    for &[first, last] in chain.as_chunks::<2>().0.iter().rev() {
        let (leg, site) = (state.visits[first as usize].leg, &state.visits[last as usize].site);
        let position: Vec3 = match site.kind {
            SiteKind::Goal => end.position,
            SiteKind::LinkEnd => {
                let mut ends =
                    mesh.links.get_ends(site.node).iter().filter(|it| it.key == site.key);
                let end = ends
                    .next()
                    .map(|it| mesh.links.connections[it.connection as usize].ends[it.side]);
                end.map_or_else(
                    || mesh.ground(site.node, site.position.as_vec2()),
                    |it| it.position,
                )
            }
            _ => mesh.ground(site.node, site.position.as_vec2()),
        };
        let target = NavLocation { position, node: site.node };
        match leg {
            Leg::Link(connection) => writer.add_link(connection, position),
            Leg::Walk(node) => writer.add_leg(node, [origin, site.position], target, ray_scratch),
        }
        origin = site.position;
    }
    if writer.waypoints.len() == 1 || writer.waypoints.last().is_some_and(Waypoint::is_landing) {
        let node: u32 = state.visits[last as usize].site.node;
        writer.add_waypoint(node, writer.position, Kind::Corner);
    }
    writer.cost
}

/// The straight line, if it leads over no ground that is dearer than `max_price`.
#[inline]
pub(in crate::navmesh) fn find_direct_route(
    mesh: &Navmesh,
    [start, end]: [NavLocation; 2],
    options: &QueryOptions,
    max_price: f32,
    scratch: &mut Scratch,
    waypoints: &mut Vec<Waypoint>,
) -> Option<f32> {
    let (_, ray_scratch): &mut (SearchState, RayScratch) = scratch.extension.get_or_default();
    let is_cheap = |node: NodeView| mesh.get_price(node.get_label(), options) <= max_price;
    let ray = Ray::new(start.position.xz(), end.position.xz());
    let is_clear: bool = is_cheap(mesh.network.get_node(start.node))
        && mesh.network.trace_ray(&ray, start.node, Some(end.node), is_cheap, ray_scratch);
    is_clear.then(|| {
        waypoints.push(Waypoint::corner(start));
        let mut writer = Writer { mesh, options, waypoints, position: start.position, cost: 0.0 };
        writer.add_traced_leg(start.node, end.position, ray_scratch);
        writer.cost
    })
}

/// Overwrites `chain` with the straight legs from the visit `last` back to the start: for each,
/// its first visit and its last, which differ if it only grazes the corners between.
fn collect_bends(
    mesh: &Navmesh,
    options: &QueryOptions,
    visits: &[Visit],
    last: u32,
    chain: &mut Vec<u32>,
) {
    chain.clear();
    let mut number: u32 = last;
    while number != 0 {
        let visit: &Visit = &visits[number as usize];
        let is_grazed = |[first, last]: [u32; 2]| {
            let (Leg::Walk(before), Leg::Walk(after)) = (visit.leg, visits[first as usize].leg)
            else {
                return false;
            };
            let incoming: DVec2 = visit.site.position - visits[visit.parent as usize].site.position;
            let outgoing: DVec2 = visits[last as usize].site.position - visit.site.position;
            incoming.perp_dot(outgoing).abs() <= 1e-6 * (incoming + outgoing).abs().max_element()
                && incoming.dot(outgoing) >= 0.0
                && mesh.get_node_price(before, options) == mesh.get_node_price(after, options)
        };
        match chain.last_chunk_mut::<2>() {
            Some(leg) if is_grazed(*leg) => leg[0] = number,
            _ => chain.extend([number; 2]),
        }
        number = visit.parent;
    }
}

/// Appends waypoints, and sums their cost.
struct Writer<'a> {
    mesh: &'a Navmesh,
    options: &'a QueryOptions,
    waypoints: &'a mut Vec<Waypoint>,
    /// The latest point.
    position: Vec3,
    cost: f32,
}

impl Writer<'_> {
    fn add_link(&mut self, index: u32, position: Vec3) {
        let connection = &self.mesh.links.connections[index as usize];
        // A link begins at the corner before its landing.
        if self.waypoints.len() == 1 || self.waypoints.last().is_some_and(Waypoint::is_landing) {
            let side = usize::from(connection.ends[0].position == position);
            self.add_waypoint(connection.ends[side].node, self.position, Kind::Corner);
        }
        let node: u32 = self.mesh.network.get_polygon_count() + index;
        self.waypoints.push(Waypoint { position, node, kind: Kind::Landing(connection.number) });
        self.cost +=
            self.position.distance(position) * self.mesh.get_price(connection.label, self.options);
        self.position = position;
    }

    /// Adds the straight `line` from `first_node` to `end`, over ground of one price.
    #[inline]
    fn add_leg(
        &mut self,
        first_node: u32,
        line: [DVec2; 2],
        end: NavLocation,
        scratch: &mut RayScratch,
    ) {
        let (mesh, options) = (self.mesh, self.options);
        if options.crossings {
            let price: f32 = mesh.get_node_price(first_node, options);
            let is_cheap = |node: NodeView| mesh.get_price(node.get_label(), options) <= price;
            let ray = Ray::new(line[0].as_vec2(), line[1].as_vec2());
            for ray in [ray, ray.widen(LEG_TOLERANCE)] {
                if mesh.network.trace_ray(&ray, first_node, Some(end.node), is_cheap, scratch) {
                    return self.add_traced_leg(first_node, end.position, scratch);
                }
            }
        }
        self.add_waypoint(end.node, end.position, Kind::Corner);
    }

    /// Adds the straight line from `node` to `corner`, which `scratch` holds the trace of.
    #[inline]
    fn add_traced_leg(&mut self, mut node: u32, corner: Vec3, scratch: &mut RayScratch) {
        let line: [Vec2; 2] = [self.position.xz(), corner.xz()];
        let needs_crossings: bool = self.options.crossings || self.options.has_costs();
        for (portal, next) in scratch.get_crossings() {
            if needs_crossings {
                let point: Vec2 = find_crossing(portal, line, self.position.xz());
                self.add_waypoint(node, self.mesh.ground(node, point), Kind::Crossing);
            }
            node = next;
        }
        self.add_waypoint(node, corner, Kind::Corner);
    }

    /// Adds the line over `node` to `position`.
    #[inline]
    fn add_waypoint(&mut self, node: u32, position: Vec3, kind: Kind) {
        let price: f32 = if self.options.has_costs() {
            self.mesh.get_node_price(node, self.options)
        } else {
            1.0
        };
        self.cost += horizontal_distance(self.position, position) * price;
        if kind == Kind::Corner || self.options.crossings {
            self.waypoints.push(Waypoint { position, node, kind });
        }
        self.position = position;
    }
}

/// Where the line from `from` to `to` meets a portal. The point is on the portal whatever the
/// rounding, so the line from the `previous` point lies within one convex polygon.
fn find_crossing([left, right]: [Vec2; 2], [from, to]: [Vec2; 2], previous: Vec2) -> Vec2 {
    let (to_left, to_right) = (side(from, to, left), side(from, to, right));
    let nearest: Vec2 = nearest_on_segment(left, right, previous);
    if to_left <= to_right || nearest.distance(previous) <= rounding(previous) {
        return nearest;
    }
    left + (right - left) * (to_left / (to_left - to_right)).clamp(0.0, 1.0) as f32
}
