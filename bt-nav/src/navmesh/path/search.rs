//! A* over sites. A site's successors come from the table if its view is current, and otherwise
//! from its windows. Those are visited a few at a time, and the rest wait in the queue, as in
//! Polyanya, so that open ground far from the path is not visited.

use glam::{DVec2, Vec3Swizzles};

use super::{
    border::BorderCrossing,
    heuristic::{compute_length_through, measure_landmark_range},
    overlay::{TableChanges, TableOverlay},
    queue::{Leg, NO_INDEX, SearchState, Task, Visit},
    site::{Site, SiteKind},
    table::SiteView,
    visibility::{Cone, Scene, Window},
};
use crate::{
    QueryOptions,
    math::{content_hash::ContentHash, convex::compute_point_distance},
    navmesh::{
        Navmesh,
        network::NodeView,
        ray::{Ray, RayScratch},
    },
    query::nav_query::NavLocation,
};

/// The most windows that one task visits.
const WINDOWS_PER_TASK: usize = 16;

/// A visit supersedes another only if its cost is less than this fraction of the other's.
const MIN_IMPROVEMENT: f64 = 1.0 - 1e-6;

/// The limit on tasks, for each polygon. Only polygons that overlap can make a search reach it.
const MAX_TASKS_PER_POLYGON: usize = 10_000;

const GOAL_KEY: u64 = u64::MAX;

/// The index of the visit at which the path ends.
pub(super) enum SearchResult {
    Finished(u32),
    Paused(u32),
}

pub(super) struct PathSearch<'a> {
    mesh: &'a Navmesh,
    options: &'a QueryOptions,
    scene: Scene<'a>,
    table: Option<(&'a TableOverlay, &'a TableChanges)>,
    /// Whether the whole table holds for this search.
    is_table_current: bool,
    start: Site,
    goal: Site,
    /// The labels that are closed, or have another price than unmarked ground.
    special_mask: u64,
    state: &'a mut SearchState,
    ray_scratch: &'a mut RayScratch,
}

/// A visit that is being expanded.
struct Source {
    number: u32,
    position: DVec2,
    cost: f64,
    /// No path through it costs less.
    total: f64,
}

impl<'a> PathSearch<'a> {
    pub fn new(
        mesh: &'a Navmesh,
        ends: [NavLocation; 2],
        options: &'a QueryOptions,
        state: &'a mut SearchState,
        ray_scratch: &'a mut RayScratch,
    ) -> Self {
        let [start, goal]: [Site; 2] = ends.map(|NavLocation { position, node }| {
            Site::from_point(
                mesh.network.get_node(node).move_inside(position.xz().as_dvec2()),
                node,
            )
        });
        let table = mesh.table.as_ref().map(|overlay| (overlay, overlay.get_changes(mesh)));
        let special_mask: u64 = mesh.get_special_mask(options);
        Self {
            is_table_current: table.is_some_and(|(_, changes)| changes.is_unchanged)
                && special_mask == 0,
            mesh,
            options,
            scene: Scene { network: &mesh.network, links: &mesh.links },
            table,
            start,
            goal: Site { key: GOAL_KEY, kind: SiteKind::Goal, ..goal },
            special_mask,
            state,
            ray_scratch,
        }
    }

    /// `goal` must be the end that it was made with.
    pub fn begin(&mut self, goal: NavLocation) {
        let SearchState { goal_range, goal_viewers, windows, .. } = self.state;
        *goal_range = self.table.and_then(|(overlay, _)| {
            goal_viewers.clear(overlay.table.sites.len());
            let (location, add_viewer) =
                (overlay.locate_in_table(goal)?, |it| _ = goal_viewers.insert(it));
            measure_landmark_range(
                &overlay.table,
                location,
                self.is_table_current,
                windows,
                add_viewer,
            )
        });
        self.state.has_goal_viewers = self.state.goal_range.is_some_and(|it| it.is_complete);
        self.restart(false);
    }

    fn restart(&mut self, is_exhaustive: bool) {
        self.state.clear(self.table.map_or(0, |(overlay, _)| overlay.table.sites.len()));
        self.state.is_exhaustive = is_exhaustive;
        let leg = Leg::Walk(self.start.node);
        self.state.push_visit(
            Visit { site: self.start, index: NO_INDEX, cost: 0.0, parent: 0, leg },
            0.0,
        );
    }

    /// Runs up to the options' budget of tasks, and at least one. Adds their number to `spent`.
    pub fn run(&mut self, spent: &mut u32) -> SearchResult {
        let max_task_count: usize =
            MAX_TASKS_PER_POLYGON * self.scene.network.get_polygon_count() as usize;
        loop {
            let next = self.state.pop_task().filter(|_| self.state.task_count < max_task_count);
            match next {
                Some((Task::Expand(number), _))
                    if self.state.visits[number as usize].site.key == GOAL_KEY =>
                {
                    return SearchResult::Finished(number);
                }
                Some((Task::Expand(number), total)) => {
                    self.expand_visit(&self.get_source(number, total))
                }
                Some((Task::Resume(number, window), total)) => {
                    self.state.windows.push(window);
                    self.visit_windows(&self.get_source(number, total));
                }
                // The goal is known to be reachable, so polygons are malformed. Going from portal
                // to portal needs no line of sight.
                None if !self.state.is_exhaustive => self.restart(true),
                None => return SearchResult::Finished(self.state.nearest.1),
            }
            self.state.task_count += 1;
            *spent += 1;
            if *spent >= self.options.budget {
                return SearchResult::Paused(self.state.nearest.1);
            }
        }
    }

    #[inline(always)]
    fn get_source(&self, number: u32, total: f64) -> Source {
        let visit: &Visit = &self.state.visits[number as usize];
        Source { number, position: visit.site.position, cost: visit.cost, total }
    }

    #[inline(always)]
    fn get_price(&self, node: NodeView) -> f64 {
        self.mesh.get_price(node.get_label(), self.options).into()
    }

    #[inline(always)]
    fn expand_visit(&mut self, source: &Source) {
        let Visit { site, index, parent, leg, .. } = self.state.visits[source.number as usize];
        let direction: DVec2 = site.position - self.state.visits[parent as usize].site.position;
        let (cone, is_wedge_on_left): (Cone, bool) = match (site.kind, leg) {
            (SiteKind::Wedge(wedge), _) => {
                (Cone::from_bend(wedge, direction), wedge.is_left_of(direction))
            }
            (SiteKind::LinkEnd, Leg::Walk(_)) => return self.cross_link(source, &site),
            _ => (Cone::FULL, false),
        };
        if source.number == 0
            && let Some((TableOverlay { table, .. }, _)) = self.table
            && let Some(viewers) = table
                .viewers
                .as_ref()
                .filter(|_| self.is_table_current && !self.state.is_exhaustive)
        {
            return viewers.visit_viewers(
                &table.sites,
                (site.node, site.position),
                |index, &site| {
                    let cost: f64 = site.position.distance(source.position);
                    self.push_visit(source, Visit { site, index, cost, parent: 0, leg });
                },
            );
        }
        if let Some((overlay, view)) = self.get_current_view(index) {
            self.follow_edges(source, (overlay, view, is_wedge_on_left), &cone, site.node);
            return self.try_goal(source, index, &cone, site.node);
        }
        let (mesh, options) = (self.mesh, self.options);
        let is_open = |node: NodeView| mesh.get_price(node.get_label(), options).is_finite();
        self.scene.open_windows(&site, cone, is_open, &mut self.state.windows);
        self.visit_windows(source);
    }

    /// That of the site at `index` in the table, if it holds for this search.
    #[inline(always)]
    fn get_current_view(&self, index: u32) -> Option<(&'a TableOverlay, &'a SiteView)> {
        let (overlay, changes) = self.table.filter(|_| !self.state.is_exhaustive)?;
        let view: &SiteView = overlay.table.views.get(index as usize)?;
        (view.label_mask & self.special_mask == 0 && overlay.is_view_current(view, changes))
            .then_some((overlay, view))
    }

    fn cross_link(&mut self, source: &Source, site: &Site) {
        let links = self.scene.links;
        for end in links.get_ends(site.node).iter().filter(|end| end.key == site.key) {
            let landing = Site::from_link_end(links.get_opposite_end(end));
            let cost: f64 = self.mesh.get_link_cost(end, self.options).into();
            if self.mesh.get_node_price(landing.node, self.options).is_finite() {
                self.offer_site(source, landing, cost, Leg::Link(end.connection));
            }
        }
    }

    #[inline(always)]
    fn follow_edges(
        &mut self,
        source: &Source,
        (overlay, view, is_wedge_on_left): (&TableOverlay, &SiteView, bool),
        cone: &Cone,
        node: u32,
    ) {
        let (table, price) = (&*overlay.table, f64::from(self.options.cost(0)));
        for edge in table.get_edges(view, is_wedge_on_left) {
            let (index, cost) = (edge.get_target(), source.cost + f64::from(edge.length) * price);
            if edge.is_dead_end()
                && self.state.has_goal_viewers
                && !self.state.goal_viewers.contains(index)
                && (self.is_table_current || self.get_current_view(index).is_some())
            {
                continue;
            }
            let site: &Site = &table.sites[index as usize];
            if !cone.contains(site.position - source.position) {
                break;
            }
            if cost < self.state.get_least_cost(index, 0) * MIN_IMPROVEMENT
                && let Some(current) = overlay.find_current_node(site.node)
            {
                let site = Site { node: current, ..*site };
                self.push_visit(
                    source,
                    Visit { site, index, cost, parent: source.number, leg: Leg::Walk(node) },
                );
            }
        }
    }

    /// Offers the goal if it is seen from the site at `index` in the table.
    #[inline(always)]
    fn try_goal(&mut self, source: &Source, index: u32, cone: &Cone, node: u32) {
        let direction: DVec2 = self.goal.position - source.position;
        let price: f32 = self.options.cost(0);
        let has_price =
            |node: NodeView| self.mesh.get_price(node.get_label(), self.options) == price;
        let is_seen: bool = match self.state.has_goal_viewers {
            true => self.state.goal_viewers.contains(index) && cone.contains(direction),
            false => {
                cone.contains(direction)
                    && self.compute_landmark_bound(index, source.position)
                        <= direction.length() * 1.001 + 0.01
                    && self.scene.network.trace_ray(
                        &Ray::new(source.position.as_vec2(), self.goal.position.as_vec2()),
                        node,
                        Some(self.goal.node),
                        has_price,
                        self.ray_scratch,
                    )
            }
        };
        if is_seen {
            self.offer_site(
                source,
                self.goal,
                direction.length() * f64::from(price),
                Leg::Walk(node),
            );
        }
    }

    /// Visits some of the windows on the stack and those beyond them, and defers the rest.
    fn visit_windows(&mut self, source: &Source) {
        let (scene, origin) = (self.scene, source.position);
        let has_borders: bool = self.special_mask != 0 || self.state.is_exhaustive;
        for _ in 0..WINDOWS_PER_TASK {
            let Some(window) = self.state.windows.pop() else {
                return;
            };
            let node: NodeView = scene.network.get_node_at(window.node);
            let (price, leg) = (self.get_price(node), Leg::Walk(window.first_node));
            scene.visit_sites(node, (origin, &window.cone), self.special_mask, |site| {
                if site.can_bend_from(origin) {
                    self.offer_site(source, site, site.position.distance(origin) * price, leg);
                }
            });
            if node.id == self.goal.node && window.cone.contains(self.goal.position - origin) {
                self.offer_site(
                    source,
                    self.goal,
                    self.goal.position.distance(origin) * price,
                    leg,
                );
            }
            if has_borders {
                self.visit_borders(source, node, &window);
            } else {
                scene.visit_exits(node, origin, &window, |next| self.state.windows.push(next));
            }
        }
        while let Some(window) = self.state.windows.pop() {
            let ends @ [left, right] = window.cone.clip_portal(origin, window.portal);
            let least_price = f64::from(self.options.least_cost);
            let mut total: f64 = source.cost;
            if window.portal[0] != window.portal[1] {
                total += compute_length_through(origin, ends, self.goal.position) * least_price;
                let excess: f64 =
                    self.get_price(scene.network.get_node_at(window.node)) - least_price;
                if excess > 0.0 {
                    total += excess * compute_point_distance([left, right], origin);
                }
            }
            self.state.push_window(source.number, window, total.max(source.total));
        }
    }

    /// Stacks the windows beyond `node` that have its price, and offers points on the portals to
    /// the other open ones.
    fn visit_borders(&mut self, source: &Source, node: NodeView, window: &Window) {
        let (network, origin, price) = (self.scene.network, source.position, self.get_price(node));
        for (exit, next) in network.get_neighbours(node) {
            let (cone, next_price) = (window.cone.clip(origin, exit), self.get_price(next));
            let is_exhaustive: bool = self.state.is_exhaustive;
            let is_border: bool = next_price != price || is_exhaustive;
            // A path can run along a border of the polygon that it starts in.
            let cone = cone.or((is_border && window.cone == Cone::FULL).then_some(Cone::FULL));
            let Some(cone) = cone.filter(|_| next_price.is_finite()) else {
                continue;
            };
            if !is_border {
                self.state.windows.push(Window {
                    node: next.address,
                    cone,
                    portal: exit.ends,
                    ..*window
                });
                continue;
            }
            let crossing = BorderCrossing {
                origin,
                goal: self.goal.position,
                portal: exit.ends,
                visible_ends: cone.clip_portal(origin, exit.ends),
                prices: [price, next_price],
            };
            let hash = ContentHash::NONE.with(u64::from(node.id) << 32 | u64::from(next.id));
            for (number, point) in crossing
                .get_samples(self.start.position.distance(self.goal.position), is_exhaustive)
            {
                let key: u64 = hash.with(number.into()).to_bits();
                let cost: f64 = source.cost + point.distance(origin) * price;
                if cost < self.state.get_least_cost(NO_INDEX, key) * MIN_IMPROVEMENT {
                    let kind = SiteKind::Interior(next.id);
                    let site = Site { position: next.move_inside(point), key, node: node.id, kind };
                    let leg = Leg::Walk(window.first_node);
                    self.push_visit(
                        source,
                        Visit { site, index: NO_INDEX, cost, parent: source.number, leg },
                    );
                }
            }
        }
    }

    /// Visits `site` by a `leg` that costs `leg_cost`, unless it has been reached as cheaply.
    fn offer_site(&mut self, source: &Source, site: Site, leg_cost: f64, leg: Leg) {
        let index = self.table.and_then(|(overlay, _)| overlay.table.indices.get(&site.key));
        let (index, cost): (u32, f64) =
            (index.copied().unwrap_or(NO_INDEX), source.cost + leg_cost);
        if cost < self.state.get_least_cost(index, site.key) * MIN_IMPROVEMENT {
            self.push_visit(source, Visit { site, index, cost, parent: source.number, leg });
        }
    }

    #[inline(always)]
    fn push_visit(&mut self, source: &Source, visit: Visit) {
        let distance: f64 = visit.site.position.distance(self.goal.position);
        let remaining: f64 =
            distance.max(self.compute_landmark_bound(visit.index, visit.site.position));
        if remaining < self.state.nearest.0 {
            self.state.nearest = (remaining, self.state.visits.len() as u32);
        }
        let total: f64 = visit.cost + remaining * f64::from(self.options.least_cost);
        self.state.push_visit(visit, total.max(source.total));
    }

    /// The least distance to the goal from the site at `index` in the table, or 0.
    #[inline(always)]
    fn compute_landmark_bound(&self, index: u32, position: DVec2) -> f64 {
        if let (Some(range), Some((overlay, changes))) = (&self.state.goal_range, self.table)
            && let Some(distances) = overlay.table.distances.get(index as usize)
        {
            return changes
                .correct_bound(range.compute_bound(distances), [position, self.goal.position]);
        }
        0.0
    }
}
