//! What each corner and link end sees, and how far it is from landmarks.
//!
//! Both are measured with every door open, every link two-way and every cost 1. Doors, costs and
//! obstacles only make paths dearer, so the landmarks' bounds remain valid.

use std::{cmp::Ordering, sync::Arc};

use glam::{DVec2, Vec3};

use super::{
    site::{Site, SiteKind},
    viewers::{ViewerIndex, ViewerIndexBuilder},
    visibility::{Cone, Scene, Window},
};
use crate::{
    collections::{
        box_tree::{Bounds, unite_bounds},
        key_map::KeyMap,
    },
    navmesh::{link_graph::LinkGraph, network::Network},
    search::{Frontier, Graph, Steps, islands, landmarks},
};

/// From 16 landmarks, which fill one cache line.
pub(super) type Distances = landmarks::Distances<4>;

/// For each polygon, the limits on the size of a table, on the windows that are visited to build
/// it, and on the lines of sight that are stored meanwhile. A level that exceeds one is so open
/// that the straight-line distance is a good estimate, and gets no table.
const MAX_BYTES_PER_POLYGON: usize = 1024;
const MAX_WINDOWS_PER_POLYGON: usize = 2000;
const MAX_LINES_PER_POLYGON: usize = 800;

/// The limits are at least those for so many polygons.
const MIN_POLYGON_COUNT: usize = 1000;

#[derive(Debug)]
pub(crate) struct SearchTable {
    pub(in crate::navmesh) network: Arc<Network>,
    pub(in crate::navmesh) links: Arc<LinkGraph>,
    pub(super) sites: Vec<Site>,
    /// By key, the index of the site.
    pub(super) indices: KeyMap<u32>,
    /// By site.
    pub(super) views: Vec<SiteView>,
    pub(super) distances: Vec<Distances>,
    /// `None` if it does not fit within the limit on the size.
    pub(super) viewers: Option<ViewerIndex>,
    edges: Vec<Edge>,
}

/// What is seen from a site.
#[derive(Debug)]
pub(super) struct SiteView {
    /// Delimit two ranges of edges: those with the wedge on their right, or all edges of another
    /// kind of site, and those with it on their left.
    edge_limits: [u32; 3],
    /// The union of the masks of the polygons and corners that it sees.
    pub label_mask: u64,
    /// Of the polygons that it sees.
    pub bounds: Bounds,
}

/// A straight line to a site at which a path can bend.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    /// The index of the site, and [`DEAD_END_BIT`].
    bits: u32,
    pub length: f32,
}

const DEAD_END_BIT: u32 = 1 << 31;

impl Edge {
    #[inline(always)]
    pub fn get_target(&self) -> u32 {
        self.bits & !DEAD_END_BIT
    }

    /// Whether no taut path continues from its target, unless straight to the goal.
    #[inline(always)]
    pub fn is_dead_end(&self) -> bool {
        self.bits & DEAD_END_BIT != 0
    }
}

impl SearchTable {
    /// `None` if the level exceeds the limits.
    pub(in crate::navmesh) fn new(network: Arc<Network>, links: Arc<LinkGraph>) -> Option<Self> {
        let (mut sites, mut indices) = (Vec::<Site>::new(), KeyMap::<u32>::default());
        let nodes = (0..network.get_polygon_count()).map(|id| network.get_node(id));
        let corners = nodes.flat_map(|node| {
            network.get_corners(node).iter().filter_map(move |it| Site::from_corner(it, node.id, 0))
        });
        for site in corners.chain(links.ends.iter().map(Site::from_link_end)) {
            indices.entry(site.key).or_insert_with(|| {
                sites.push(site);
                sites.len() as u32 - 1
            });
        }
        let (views, distances, viewers, edges) = Default::default();
        let mut table = Self { network, links, sites, indices, views, distances, viewers, edges };
        let lines: SightLines = table.compute_views()?;
        table.mark_dead_ends();
        table.distances = table.compute_landmark_distances(&lines);
        Some(table)
    }

    pub(super) fn get_scene(&self) -> Scene<'_> {
        Scene { network: &self.network, links: &self.links }
    }

    /// Those of a wedge are sorted from the sharpest bend to the slightest.
    #[inline(always)]
    pub(super) fn get_edges(&self, view: &SiteView, is_wedge_on_left: bool) -> &[Edge] {
        let first = usize::from(is_wedge_on_left);
        &self.edges[view.edge_limits[first] as usize..view.edge_limits[first + 1] as usize]
    }

    fn compute_views(&mut self) -> Option<SightLines> {
        const BYTES_PER_SITE: usize =
            size_of::<(Site, SiteView)>() + size_of::<Distances>() + 2 * size_of::<(u64, u32)>();
        let size: usize = MIN_POLYGON_COUNT.max(self.network.get_polygon_count() as usize);
        let scene = Scene { network: &self.network, links: &self.links };
        let (mut lines, mut windows) = (SightLines::default(), Vec::<Window>::new());
        let (mut seen, mut viewers) = (Vec::<u32>::new(), Some(ViewerIndexBuilder::default()));
        // The limits grow with each site, so that an open level is given up early.
        let allow = |limit: usize, site_count: usize| {
            let share: f64 = (0.1 + site_count as f64 / self.sites.len() as f64).min(1.0);
            ((limit * size) as f64 * share) as usize
        };
        let mut window_count: usize = 0;
        for (index, site) in self.sites.iter().enumerate() {
            let mut view =
                SiteView { edge_limits: [0; 3], label_mask: 0, bounds: [Vec3::MAX, Vec3::MIN] };
            view.edge_limits.fill(self.edges.len() as u32);
            lines.starts.push(lines.targets.len());
            for is_on_left in [false, true] {
                let cone: Cone = match site.kind {
                    SiteKind::Wedge(wedge) => Cone::from_tangents(wedge, is_on_left),
                    _ if is_on_left => break,
                    _ => Cone::FULL,
                };
                let limit: usize = allow(MAX_WINDOWS_PER_POLYGON, index);
                let mut budget: usize = limit - window_count;
                seen.clear();
                let is_complete = scene.visit_visible_nodes(
                    (site, cone),
                    &mut budget,
                    &mut windows,
                    |node, cone| {
                        let (polygon, corners) =
                            (node.get_polygon(), scene.network.get_corners(node));
                        viewers.iter_mut().for_each(|it| it.add_window(node.id, cone));
                        view.bounds = unite_bounds(view.bounds, [polygon.min, polygon.max]);
                        view.label_mask |= corners
                            .iter()
                            .fold(node.get_label_mask(), |mask, it| mask | it.border_mask);
                        scene.visit_sites(node, (site.position, cone), 0, |it| {
                            seen.push(self.indices[&it.key])
                        });
                    },
                );
                window_count = limit - budget;
                is_complete.then_some(())?;
                seen.sort_unstable();
                seen.dedup();
                lines.targets.extend(&seen);
                let tangents =
                    seen.iter().filter(|&&to| self.sites[to as usize].can_bend_from(site.position));
                let edges = tangents.map(|&to| create_edge(site, to, &self.sites));
                self.edges.extend(sort_edges(site, edges.collect(), is_on_left, &self.sites));
                view.edge_limits[1 + usize::from(is_on_left)..].fill(self.edges.len() as u32);
            }
            self.views.push(view);
            let byte_count: usize = index * BYTES_PER_SITE + size_of_val(&self.edges[..]);
            viewers.iter_mut().for_each(|it| it.finish_site(index));
            viewers.take_if(|it| byte_count + it.get_byte_count() > MAX_BYTES_PER_POLYGON * size);
            (byte_count <= allow(MAX_BYTES_PER_POLYGON, index)).then_some(())?;
            (lines.targets.len() <= allow(MAX_LINES_PER_POLYGON, index)).then_some(())?;
        }
        lines.starts.push(lines.targets.len());
        self.edges.shrink_to_fit();
        let polygon_count = self.network.get_polygon_count() as usize;
        self.viewers = viewers.and_then(|it| it.build(polygon_count, self.sites.len()));
        Some(lines)
    }

    fn mark_dead_ends(&mut self) {
        for (site, view) in self.sites.iter().zip(&self.views) {
            for index in view.edge_limits[0] as usize..view.edge_limits[2] as usize {
                if self.is_dead_end(site.position, self.edges[index].get_target()) {
                    self.edges[index].bits |= DEAD_END_BIT;
                }
            }
        }
    }

    /// Whether no edge continues a taut path that comes from `origin` to the site at `index`.
    fn is_dead_end(&self, origin: DVec2, index: u32) -> bool {
        let Site { position, kind: SiteKind::Wedge(wedge), .. } = self.sites[index as usize] else {
            return false;
        };
        let edges: &[Edge] =
            self.get_edges(&self.views[index as usize], wedge.is_left_of(position - origin));
        let cone = Cone::from_bend(wedge, position - origin);
        edges.first().is_none_or(|edge| {
            !cone.contains(self.sites[edge.get_target() as usize].position - position)
        })
    }

    fn compute_landmark_distances(&self, lines: &SightLines) -> Vec<Distances> {
        let (network, links) = (&*self.network, &*self.links);
        let get_neighbours = |node: u32| {
            let landings = links.get_ends(node).iter().map(|end| links.get_opposite_end(end).node);
            network.get_neighbours(network.get_node(node)).map(|(_, next)| next.id).chain(landings)
        };
        let node_count: u32 = network.get_polygon_count();
        let islands: Vec<u32> = islands::label(node_count as usize, 0..node_count, get_neighbours);
        let islands: Vec<u32> = self.sites.iter().map(|site| islands[site.node as usize]).collect();
        let (graph, mut frontier) = (TangentGraph(self), Frontier::default());
        let mut table: Vec<Distances> = vec![Distances::all(f32::MAX); self.sites.len()];
        // The first measurement only serves to select the first landmark.
        let mut landmarks = [None].into_iter().chain((0..).map(Some));
        landmarks::compute_landmark_distances::<4>(&islands, |sources, distances| {
            let landmark: Option<usize> = landmarks.next().flatten();
            distances.fill(0.0);
            frontier.begin(self.sites.len());
            sources.iter().for_each(|&source| frontier.seed(&graph, source));
            frontier.run(&graph, u32::MAX, |site, cost| {
                distances[site as usize] = cost as f32;
                landmark.into_iter().for_each(|it| *table[site as usize].get_mut(it) = cost as f32);
                false
            });
        });
        // The last line of a shortest path need not be a tangent at its end.
        for (index, &[start, end]) in lines.starts.array_windows().enumerate() {
            let (origin, distances) = (self.sites[index].position, table[index]);
            for &target in &lines.targets[start..end] {
                let length = origin.distance(self.sites[target as usize].position) as f32;
                table[target as usize].lower_to(&distances, length);
            }
        }
        // An island may have no landmarks.
        let zero = Distances::all(0.0);
        table
            .iter_mut()
            .filter(|it| it.get_max_excess(&zero) == f32::MAX)
            .for_each(|it| *it = zero);
        table
    }
}

fn create_edge(from: &Site, to: u32, sites: &[Site]) -> Edge {
    let position: DVec2 = sites[to as usize].position;
    Edge { bits: to, length: position.distance(from.position) as f32 }
}

/// Sorts the `edges` of a wedge, and drops each that passes straight through another corner.
fn sort_edges(
    site: &Site,
    mut edges: Vec<Edge>,
    is_wedge_on_left: bool,
    sites: &[Site],
) -> Vec<Edge> {
    let SiteKind::Wedge(wedge) = site.kind else {
        return edges;
    };
    let get_direction = |edge: &Edge| sites[edge.get_target() as usize].position - site.position;
    let wall: DVec2 = wedge.0[usize::from(is_wedge_on_left)].as_dvec2();
    let get_cotangent =
        |edge: &Edge| wall.dot(get_direction(edge)) / wall.perp_dot(get_direction(edge)).abs();
    edges.sort_by(|a, b| -> Ordering { get_cotangent(b).total_cmp(&get_cotangent(a)) });
    edges.dedup_by(|next, kept| {
        let (near, far) = if next.length < kept.length { (*next, *kept) } else { (*kept, *next) };
        let is_hidden: bool = get_direction(&near).perp_dot(get_direction(&far)) == 0.0
            && near.length < far.length
            && matches!(sites[near.get_target() as usize].kind, SiteKind::Wedge(_));
        if is_hidden {
            *kept = near;
        }
        is_hidden
    });
    edges
}

/// The lines on which a path can leave each site, whether or not it can bend at their ends.
#[derive(Default)]
struct SightLines {
    /// By site, the index of its first line. One more entry ends the last site's.
    starts: Vec<usize>,
    /// The site at the end of each.
    targets: Vec<u32>,
}

/// The edges of a table, and its links in both directions.
struct TangentGraph<'a>(&'a SearchTable);

impl Graph for TangentGraph<'_> {
    fn steps(&self, state: u32, parent: u32, steps: &mut Steps) {
        let (table, scene) = (self.0, self.0.get_scene());
        let site: &Site = &table.sites[state as usize];
        let mut add_step =
            |to: Site| steps.add(table.indices[&to.key], to.position.distance(site.position));
        if site.kind == SiteKind::LinkEnd {
            let ends = scene.links.get_ends(site.node).iter().filter(|end| end.key == site.key);
            ends.for_each(|end| add_step(Site::from_link_end(scene.links.get_opposite_end(end))));
        }
        // A path leaves the landmark itself in any direction.
        if state == parent {
            let mut budget: usize = MAX_WINDOWS_PER_POLYGON * MIN_POLYGON_COUNT;
            scene.visit_visible_nodes(
                (site, Cone::FULL),
                &mut budget,
                &mut Vec::new(),
                |node, cone| {
                    scene.visit_sites(node, (site.position, cone), 0, &mut add_step);
                },
            );
            return;
        }
        let edges = [false, true]
            .into_iter()
            .flat_map(|it| table.get_edges(&table.views[state as usize], it));
        edges.for_each(|edge| steps.add(edge.get_target(), edge.length.into()));
    }

    fn estimate(&self, _: u32) -> f64 {
        0.0
    }
}
