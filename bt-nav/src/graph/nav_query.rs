use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::Rng;

use super::{data::GraphData, location::get_tolerance, route::create_waypoint};
use crate::{
    Ink, QueryOptions,
    math::{content_hash::ContentHash, plane::nearest_on_segment, point::is_usable},
    query::{
        nav_query::{NavLocation, NavQuery, Shape},
        path::Waypoint,
        scratch::Scratch,
    },
    search::Frontier,
};

impl NavQuery for GraphData {
    fn get_content_hash(&self) -> ContentHash {
        self.compute_hash()
    }

    /// A path does not list its edges, so any change counts as touching it.
    fn get_node_remap(
        &self,
        _: ContentHash,
        _: &QueryOptions,
    ) -> impl Fn(u32) -> Option<u32> + Copy {
        |_| None
    }

    fn may_shorten(&self, _: ContentHash, _: [Vec2; 2], _: f32) -> bool {
        true
    }

    fn has_node(&self, node: u32, is_link: bool) -> bool {
        !is_link && (node as usize) < self.node_count()
    }

    fn has_free_space(&self) -> bool {
        false
    }

    fn margin(&self) -> f32 {
        self.margin
    }

    fn node_count(&self) -> usize {
        self.topology.get_node_count()
    }

    fn bounds(&self, node: u32) -> (Vec2, Vec2) {
        let [from, to] = self.topology.get_segment(node);
        (from.min(to).xz(), from.max(to).xz())
    }

    /// A node has no area, and its height need not follow from a horizontal position.
    fn contains(&self, _: u32, _: Vec2) -> bool {
        false
    }

    fn clamp(&self, node: u32, point: Vec2) -> Vec2 {
        let [from, to] = self.topology.get_segment(node);
        nearest_on_segment(from.xz(), to.xz(), point)
    }

    fn height(&self, node: u32, point: Vec2) -> f32 {
        let [from, to] = self.topology.get_segment(node);
        let share: f32 =
            from.xz().distance(point) / from.xz().distance(to.xz()).max(f32::MIN_POSITIVE);
        from.lerp(to, share.min(1.0)).y
    }

    fn level_height(&self, _: u32) -> Option<f32> {
        None
    }

    fn neighbours(&self, _: u32, _: &QueryOptions) -> impl Iterator<Item = (u32, [Vec2; 2])> {
        std::iter::empty()
    }

    fn locate(&self, point: Vec3, options: &QueryOptions) -> Option<NavLocation> {
        is_usable(point).then_some(())?;
        // An agent may be on an edge that has closed.
        let has_exit = |node: u32| self.iter_exits(node, options).next().is_some();
        let find_cell_centre = || {
            let vertex: u32 = self.hex_layout?.find_vertex(point.xz())?;
            self.is_vertex_open(vertex).then(|| self.locate_vertex(vertex))
        };
        (self.find_nearest(point, get_tolerance(point), has_exit))
            .or_else(find_cell_centre)
            .or_else(|| self.nearest(point, self.margin, None, options))
    }

    fn nearest(
        &self,
        point: Vec3,
        range: f32,
        from: Option<u32>,
        options: &QueryOptions,
    ) -> Option<NavLocation> {
        match from {
            Some(start) => {
                self.find_nearest(point, range, self.create_reachability_test(start, options))
            }
            None => self.find_nearest(point, range, |node| {
                self.iter_entries(node, options).next().is_some()
            }),
        }
    }

    fn connects(&self, from: u32, to: u32, options: &QueryOptions) -> bool {
        self.create_reachability_test(from, options)(to)
    }

    fn connects_locations(&self, ends: [NavLocation; 2], options: &QueryOptions) -> bool {
        self.find_direct_weight(ends, options).is_some()
            || self.connects(ends[0].node, ends[1].node, options)
    }

    fn least_cost(&self, start: NavLocation, end: NavLocation, options: &QueryOptions) -> f32 {
        start.position.distance(end.position) * options.least_cost
    }

    fn route(
        &self,
        ends: [NavLocation; 2],
        options: &QueryOptions,
        scratch: &mut Scratch,
        waypoints: &mut Vec<Waypoint>,
    ) -> f32 {
        self.find_route(ends, options, scratch, waypoints)
    }

    fn direct_route(
        &self,
        ends: [NavLocation; 2],
        options: &QueryOptions,
        _: &mut Scratch,
        waypoints: &mut Vec<Waypoint>,
    ) -> Option<f32> {
        let weight: f32 =
            self.find_direct_weight(ends, options).filter(|&it| it <= options.least_cost)?;
        waypoints.extend(ends.map(create_waypoint));
        Some(ends[0].position.distance(ends[1].position) * weight)
    }

    fn sweep(
        &self,
        start: NavLocation,
        options: &QueryOptions,
        frontier: &mut Frontier,
        mut is_done: impl FnMut(u32, f32) -> bool,
    ) {
        let nodes = self.iter_by_cost(start, options).take(options.budget as usize);
        frontier.spent = nodes.take_while(|&(node, cost)| !is_done(node, cost)).count() as u32;
    }

    /// Follows the one edge that leads nearest to `to`.
    fn raycast(
        &self,
        start: NavLocation,
        to: Vec2,
        options: &QueryOptions,
    ) -> (NavLocation, Option<Vec2>) {
        let is_vertex: bool = (start.node as usize) < self.cells.len();
        let arcs = is_vertex.then(|| self.iter_arcs(start.node, options)).into_iter().flatten();
        let edges = arcs.map(|(_, edge, _)| self.topology.get_edge_node(edge)).chain([start.node]);
        let ends =
            edges.map(|node| self.project_onto_node(node, self.ground(node, self.clamp(node, to))));
        let get_distance = |end: &NavLocation| end.position.xz().distance(to);
        let ends = [start]
            .into_iter()
            .chain(ends.filter(|&end| self.find_direct_weight([start, end], options).is_some()));
        let end: NavLocation =
            ends.min_by(|a, b| get_distance(a).total_cmp(&get_distance(b))).unwrap_or(start);
        (
            end,
            (get_distance(&end) > get_tolerance(end.position))
                .then(|| (end.position.xz() - to).normalize()),
        )
    }

    fn can_walk(&self, start: NavLocation, to: Vec3, options: &QueryOptions) -> bool {
        let end: Option<NavLocation> = self.find_nearest(to, get_tolerance(to), |_| true);
        end.is_some_and(|end| self.find_direct_weight([start, end], options).is_some())
    }

    fn can_see(&self, ends: [Vec3; 2]) -> bool {
        let is_opaque = |vertex: u32| self.cells[vertex as usize].is_opaque();
        self.hex_layout
            .is_none_or(|layout| !layout.is_line_blocked(ends.map(|end| end.xz()), is_opaque))
    }

    fn walls_near(&self, _: NavLocation) -> impl Iterator<Item = (Vec2, f32)> + Clone {
        std::iter::empty()
    }

    fn draw(&self, options: &QueryOptions, mut shape: impl FnMut(Shape, &[Vec3], Ink)) {
        let topology = &*self.topology;
        if let Some(layout) = self.hex_layout {
            for (&centre, cell) in topology.positions.iter().zip(&self.cells) {
                shape(Shape::Polygon, &layout.get_corners(centre), cell.get_ink());
            }
            return;
        }
        for node in (self.cells.len()..self.node_count()).map(|node| node as u32) {
            let is_usable: bool = self.iter_entries(node, options).next().is_some();
            shape(
                Shape::Line,
                &topology.get_segment(node),
                if is_usable { Ink::Link } else { Ink::Blocked },
            );
        }
    }

    fn sample_graph(
        &self,
        start: NavLocation,
        centre: Vec3,
        radius: f32,
        options: &QueryOptions,
        rng: &mut (impl Rng + ?Sized),
    ) -> Option<Vec3> {
        Some(self.sample_point(start, centre, radius, options, rng))
    }
}
