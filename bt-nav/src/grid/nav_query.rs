use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{
    CLEARANCE, Cell, Moves, centre,
    data::{DIRECTIONS, GridData, directions},
    line::{Line, Step},
    nearest::nearest,
    route::{direct, route},
    steps::Walk,
};
use crate::{
    Ink, QueryOptions,
    math::{
        content_hash::ContentHash,
        plane::rounding,
        point::{Embedded, is_usable},
    },
    query::{
        nav_query::{NavLocation, NavQuery, Shape},
        path::Waypoint,
        scratch::Scratch,
    },
    search::Frontier,
};

impl NavQuery for GridData {
    fn get_content_hash(&self) -> ContentHash {
        self.content_hash
    }

    /// A path does not list its cells, so any change counts as touching it.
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
        !is_link && (node as usize) < self.cells.len() && self.is_open(node)
    }

    fn margin(&self) -> f32 {
        (0.5 + self.agent_width as f32 / 2.0 + CLEARANCE) * self.cell_size
    }

    fn node_count(&self) -> usize {
        self.cells.len()
    }

    fn bounds(&self, node: u32) -> (Vec2, Vec2) {
        let min = self.position(node).as_vec2();
        (self.to_world(min).xz(), self.to_world(min + 1.0).xz())
    }

    fn contains(&self, node: u32, point: Vec2) -> bool {
        self.to_local(point).floor().as_ivec2() == self.position(node)
    }

    fn clamp(&self, node: u32, point: Vec2) -> Vec2 {
        // Just inside, since a point on the boundary may belong to the next cell.
        let middle = centre(self.position(node));
        let reach = (0.5 - rounding(middle) - rounding(point) / self.cell_size).max(0.25);
        self.to_world(self.to_local(point).clamp(middle - reach, middle + reach)).xz()
    }

    fn height(&self, _: u32, _: Vec2) -> f32 {
        self.origin.y
    }

    fn level_height(&self, _: u32) -> Option<f32> {
        Some(self.origin.y)
    }

    fn neighbours(&self, node: u32, _: &QueryOptions) -> impl Iterator<Item = (u32, [Vec2; 2])> {
        let middle = centre(self.position(node));
        directions(self.exits[node as usize] & 0x55).map(move |d| {
            let half = DIRECTIONS[d].as_vec2() / 2.0;
            let edge = [half - half.perp(), half + half.perp()];
            (self.step(node, d), edge.map(|end| self.to_world(middle + end).xz()))
        })
    }

    fn locate(&self, point: Vec3, _: &QueryOptions) -> Option<NavLocation> {
        is_usable(point).then(|| nearest(self, point, self.margin(), None))?
    }

    fn nearest(
        &self,
        at: Vec3,
        range: f32,
        from: Option<u32>,
        _: &QueryOptions,
    ) -> Option<NavLocation> {
        nearest(self, at, range, from)
    }

    fn connects(&self, from: u32, to: u32, _: &QueryOptions) -> bool {
        self.islands[from as usize] == self.islands[to as usize]
    }

    fn least_cost(&self, start: NavLocation, end: NavLocation, _: &QueryOptions) -> f32 {
        let span = self.span(self.position(end.node) - self.position(start.node));
        self.in_world_units(f64::from(span) * f64::from(self.cost_range[0]))
    }

    fn route(
        &self,
        ends: [NavLocation; 2],
        options: &QueryOptions,
        scratch: &mut Scratch,
        waypoints: &mut Vec<Waypoint>,
    ) -> f32 {
        route(self, ends, options, scratch, waypoints)
    }

    fn direct_route(
        &self,
        ends: [NavLocation; 2],
        options: &QueryOptions,
        _: &mut Scratch,
        waypoints: &mut Vec<Waypoint>,
    ) -> Option<f32> {
        direct(self, ends, options, self.cost(ends[0].node).max(self.cost(ends[1].node)), waypoints)
    }

    fn sweep(
        &self,
        start: NavLocation,
        options: &QueryOptions,
        frontier: &mut Frontier,
        mut is_done: impl FnMut(u32, f32) -> bool,
    ) {
        let walk = Walk::new(self, None);
        frontier.begin(self.node_count());
        frontier.seed(&walk, start.node);
        frontier.run(&walk, options.budget, |node, cost| is_done(node, self.in_world_units(cost)));
    }

    fn raycast(
        &self,
        start: NavLocation,
        to: Vec2,
        _: &QueryOptions,
    ) -> (NavLocation, Option<Vec2>) {
        let is_open = |cell| self.open_node(cell).is_some();
        let moves = if self.moves == Moves::Four { Moves::Eight } else { self.moves };
        let is_blocked = |step: &Step| {
            let squeezes = |[a, b]: [IVec2; 2]| !moves.allows_diagonal(is_open(a), is_open(b));
            !is_open(step.to) || step.sides().is_some_and(squeezes)
        };
        let from = start.position.xz();
        let (mut node, mut line) = (start.node, Line::new(self.to_local(from), self.to_local(to)));
        let hit = line.find(|step| {
            let is_blocked = is_blocked(step);
            node = if is_blocked { node } else { self.node(step.to) };
            is_blocked
        });
        let end = hit.as_ref().map_or(to, |step| from + (to - from) * step.share);
        let normal = hit.map(|step| (step.from - step.to).as_vec2().normalize());
        (NavLocation { position: self.ground(node, end), node }, normal)
    }

    fn can_see(&self, ends: [Vec3; 2]) -> bool {
        let [from, to] = ends.map(|end| (end - self.origin).xz() / self.cell_size);
        self.sees_between(from, to)
    }

    fn walls_near(&self, place: NavLocation) -> impl Iterator<Item = (Vec2, f32)> + Clone {
        let (at, cell) = (self.to_local(place.position.xz()), self.position(place.node));
        let blocked = (0..8).filter(move |&d| !self.is_open(self.step(place.node, d)));
        blocked.filter_map(move |d| {
            let corner = (cell + DIRECTIONS[d]).as_vec2();
            let (normal, gap) = (at - at.clamp(corner, corner + 1.0)).normalize_and_length();
            (gap > 0.0 && gap < 0.5).then(|| (normal, (gap - CLEARANCE).max(0.0) * self.cell_size))
        })
    }

    /// A polygon for each run of like cells in a row, sorted by ink.
    fn draw(&self, _: &QueryOptions, mut shape: impl FnMut(Shape, &[Vec3], Ink)) {
        let mut runs = Vec::new();
        for y in 0..self.size.y {
            let mut at = IVec2::new(0, y);
            let row: Vec<Cell> = (0..self.size.x).map(|x| self.cell(at.with_x(x))).collect();
            for run in row.chunk_by(|a, b| a.cost == b.cost) {
                runs.push((run[0].cost, at.as_vec2(), run.len() as f32));
                at.x += run.len() as i32;
            }
        }
        runs.sort_by_key(|&(cost, ..)| cost);
        for (cost, at, length) in runs {
            let ink: Ink = Cell::FLOOR.with_cost(cost).get_ink();
            let corners = [[0.0, 0.0], [length, 0.0], [length, 1.0], [0.0, 1.0]];
            let place = |corner| self.origin + ((at + Vec2::from(corner)) * self.cell_size).to_3d();
            shape(Shape::Polygon, &corners.map(place), ink);
        }
    }
}
