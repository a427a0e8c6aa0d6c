use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Navmesh,
    changes::Change,
    draw::draw,
    flood::FloodGraph,
    path::{find_direct_route, find_route},
};
use crate::{
    Ink, QueryOptions,
    math::{content_hash::ContentHash, plane::horizontal_distance},
    query::{
        nav_query::{NavLocation, NavQuery, Shape},
        options::DEFAULT_OPTIONS,
        path::Waypoint,
        scratch::Scratch,
    },
    search::Frontier,
};

impl NavQuery for Navmesh {
    #[inline]
    fn get_content_hash(&self) -> ContentHash {
        self.content_hash
    }

    #[inline]
    fn get_node_remap(
        &self,
        since: ContentHash,
        options: &QueryOptions,
    ) -> impl Fn(u32) -> Option<u32> + Copy {
        let changes: Option<&[Change]> = self.get_changes_since(since);
        let may_shut = changes.is_some_and(|changes| changes.iter().any(Change::may_close_door));
        move |node| {
            let node = changes?.iter().try_fold(node, |node, change| change.remap_node(node))?;
            let is_open = !may_shut || self.get_price(self.find_label(node)?, options).is_finite();
            is_open.then_some(node)
        }
    }

    fn may_shorten(&self, since: ContentHash, ends: [Vec2; 2], length: f32) -> bool {
        self.get_changes_since(since)
            .is_none_or(|all| all.iter().any(|change| change.may_shorten(ends, length)))
    }

    fn awaits_tile(&self, end: Vec3, goal: Vec3) -> bool {
        // The end of a partial path can lie exactly on the border of a tile.
        let points = [goal.xz()].into_iter().chain(
            Vec2::AXES
                .into_iter()
                .flat_map(|axis| [-0.05, 0.05].map(|distance| end.xz() + axis * distance)),
        );
        self.coverage
            .as_ref()
            .is_some_and(|it| points.into_iter().any(|point| it.is_unloaded(point)))
    }

    fn has_node(&self, node: u32, is_link: bool) -> bool {
        if is_link {
            self.get_connection(node).is_some()
        } else {
            node < self.network.get_polygon_count()
        }
    }

    fn margin(&self) -> f32 {
        self.tolerance.margin
    }

    fn node_count(&self) -> usize {
        self.network.get_polygon_count() as usize + self.links.connections.len()
    }

    fn bounds(&self, node: u32) -> (Vec2, Vec2) {
        let polygon = self.network.get_polygon(node);
        (polygon.min.xz(), polygon.max.xz())
    }

    #[inline]
    fn contains(&self, node: u32, point: Vec2) -> bool {
        self.network.get_polygon(node).contains(point)
    }

    fn clamp(&self, node: u32, point: Vec2) -> Vec2 {
        self.network.get_polygon(node).clamp(point)
    }

    #[inline]
    fn height(&self, node: u32, point: Vec2) -> f32 {
        match self.get_connection(node) {
            Some(connection) => connection.height(point),
            None => self.network.get_polygon(node).height(point),
        }
    }

    fn level_height(&self, node: u32) -> Option<f32> {
        let polygon = self.has_node(node, false).then(|| self.network.get_polygon(node))?;
        (polygon.min.y == polygon.max.y).then_some(polygon.min.y)
    }

    fn neighbours(
        &self,
        node: u32,
        options: &QueryOptions,
    ) -> impl Iterator<Item = (u32, [Vec2; 2])> {
        let neighbours = self.network.get_neighbours(self.network.get_node(node));
        let open =
            neighbours.filter(|(_, next)| self.get_price(next.get_label(), options).is_finite());
        open.map(|(exit, next)| (next.id, exit.ends))
    }

    fn locate(&self, point: Vec3, options: &QueryOptions) -> Option<NavLocation> {
        let is_close =
            |place: &NavLocation| horizontal_distance(place.position, point) <= self.margin();
        let nearest = || self.network.find_nearest(point, f32::INFINITY, |_| true).filter(is_close);
        let place = self.network.find_ground(point, self.tolerance.floor_gap).or_else(nearest)?;
        let place: NavLocation = self.find_floor_beneath(point, place).unwrap_or(place);
        if self.get_node_price(place.node, options).is_finite() {
            return Some(place);
        }
        // In a closed door: step out of it, and not down to the floor below.
        self.nearest(place.position, self.margin(), None, options).filter(is_close)
    }

    fn nearest(
        &self,
        point: Vec3,
        range: f32,
        from: Option<u32>,
        options: &QueryOptions,
    ) -> Option<NavLocation> {
        match from {
            None => self
                .network
                .find_nearest(point, range, |node| self.get_node_price(node, options).is_finite()),
            Some(from) => self.with_reachable_zones(from, None, options, |zones| {
                self.network
                    .find_nearest(point, range, |node| zones.contains(self.network.get_zone(node)))
            }),
        }
    }

    fn connects(&self, from: u32, to: u32, options: &QueryOptions) -> bool {
        let target = self.network.get_zone(to);
        target == self.network.get_zone(from)
            || self
                .with_reachable_zones(from, Some(target), options, |zones| zones.contains(target))
    }

    fn least_cost(&self, start: NavLocation, end: NavLocation, options: &QueryOptions) -> f32 {
        horizontal_distance(start.position, end.position) * options.least_cost
    }

    fn route(
        &self,
        ends: [NavLocation; 2],
        options: &QueryOptions,
        scratch: &mut Scratch,
        waypoints: &mut Vec<Waypoint>,
    ) -> f32 {
        find_route(self, ends, options, scratch, waypoints)
    }

    fn direct_route(
        &self,
        ends: [NavLocation; 2],
        options: &QueryOptions,
        scratch: &mut Scratch,
        waypoints: &mut Vec<Waypoint>,
    ) -> Option<f32> {
        let [from, to] = ends.map(|end| self.get_node_price(end.node, options));
        find_direct_route(self, ends, options, from.max(to).min(f32::MAX), scratch, waypoints)
    }

    fn sweep(
        &self,
        start: NavLocation,
        options: &QueryOptions,
        frontier: &mut Frontier,
        mut is_done: impl FnMut(u32, f32) -> bool,
    ) {
        let graph = FloodGraph { mesh: self, options, start };
        frontier.begin(self.network.get_polygon_count() as usize);
        frontier.seed(&graph, start.node);
        frontier.run(&graph, options.budget, |node, cost| is_done(node, cost as f32));
    }

    fn raycast(
        &self,
        start: NavLocation,
        to: Vec2,
        options: &QueryOptions,
    ) -> (NavLocation, Option<Vec2>) {
        self.cast_ray(start, to, options)
    }

    fn can_see(&self, ends @ [from, to]: [Vec3; 2]) -> bool {
        if !self.walls.is_empty() {
            return !self.walls.block(ends, &self.doors);
        }
        // With no triangles to go by, any edge of the mesh may be a wall.
        match [from, to].map(|end| self.locate(end, &DEFAULT_OPTIONS)) {
            [Some(from), Some(to)] => self.can_walk(from, to.position, &DEFAULT_OPTIONS),
            _ => false,
        }
    }

    fn enters_wall(&self, line: [Vec3; 2]) -> bool {
        self.walls.entered(line, &self.doors)
    }

    /// The mesh already keeps the agent's radius from walls.
    fn walls_near(&self, _: NavLocation) -> impl Iterator<Item = (Vec2, f32)> + Clone {
        std::iter::empty()
    }

    fn draw(&self, options: &QueryOptions, shape: impl FnMut(Shape, &[Vec3], Ink)) {
        draw(self, options, shape);
    }
}
