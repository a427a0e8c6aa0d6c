//! The cheapest path by brute force: Dijkstra over every vertex of a navmesh, every link end, and
//! closely spaced points on the borders between prices.

use bt_nav::{
    Level, Navmesh, QueryOptions,
    glam::{DVec2, Vec3, Vec3Swizzles},
};

/// In metres.
const TOLERANCE: f64 = 2e-5;
/// Less than the height between two floors. A polygon's vertices tell its heights only roughly.
const MAX_STEP: f32 = 1.5;
const SAMPLE_SPACING: f32 = 0.2;

struct Polygon {
    vertices: Vec<Vec3>,
    price: f64,
    neighbours: Vec<usize>,
}

/// A position, and the polygons that hold it.
struct Point {
    position: Vec3,
    polygons: Vec<usize>,
}

pub struct PathOracle {
    /// Only the open ones.
    polygons: Vec<Polygon>,
    points: Vec<Point>,
    /// The indices of two points, and the cost from the first to the second.
    links: Vec<(usize, usize, f64)>,
}

impl PathOracle {
    /// Each of `links` leads one way, and must end on the ground.
    pub fn new(mesh: &Navmesh, options: &QueryOptions, links: &[[Vec3; 2]]) -> Self {
        let create_polygon = |vertices: Vec<Vec3>| {
            let price: f64 = measure_price(mesh, options, &vertices)?;
            Some(Polygon { vertices, price, neighbours: Vec::new() })
        };
        let mut polygons: Vec<Polygon> =
            mesh.polygons().map(Vec::from_iter).filter_map(create_polygon).collect();
        let mut points: Vec<Point> = Vec::new();
        for a in 0..polygons.len() {
            for b in 0..a {
                let Some([start, end]) = find_shared_edge(&polygons[a], &polygons[b]) else {
                    continue;
                };
                polygons[a].neighbours.push(b);
                polygons[b].neighbours.push(a);
                let is_border: bool = polygons[a].price != polygons[b].price;
                let count: f32 =
                    if is_border { (start.distance(end) / SAMPLE_SPACING).ceil() } else { 1.0 };
                for position in (0..=count as u32).map(|it| start.lerp(end, it as f32 / count)) {
                    let is_same = |it: &&mut Point| {
                        it.position.xz() == position.xz()
                            && it.polygons.iter().any(|&it| it == a || it == b)
                    };
                    match points.iter_mut().find(is_same) {
                        Some(point) => point.polygons.extend([a, b]),
                        None => points.push(Point { position, polygons: vec![a, b] }),
                    }
                }
            }
        }
        let mut oracle = Self { polygons, points, links: Vec::new() };
        for &[from, to] in links {
            if let [Some(first), Some(second)] = [from, to].map(|end| oracle.locate_point(end)) {
                let index: usize = oracle.points.len();
                oracle.points.extend([first, second]);
                oracle.links.push((index, index + 1, from.distance(to).into()));
            }
        }
        oracle
    }

    /// `None` if there is no path.
    pub fn find_least_cost(&self, from: Vec3, to: Vec3) -> Option<f64> {
        let ends: [Point; 2] = [self.locate_point(from)?, self.locate_point(to)?];
        let points: Vec<&Point> = self.points.iter().chain(&ends).collect();
        let (start, goal) = (points.len() - 2, points.len() - 1);
        let least_price: f64 = self.polygons.iter().map(|it| it.price).fold(1.0, f64::min);
        let get_bound = |a: usize, b: usize| {
            get_xz(points[a].position).distance(get_xz(points[b].position)) * least_price
        };
        let (mut costs, mut open) =
            (vec![f64::INFINITY; points.len()], Vec::from_iter(0..points.len()));
        costs[start] = 0.0;
        loop {
            let get_total = |index: usize| costs[open[index]] + get_bound(open[index], goal);
            let next: usize =
                (0..open.len()).min_by(|&a, &b| get_total(a).total_cmp(&get_total(b)))?;
            let current: usize = open.swap_remove(next);
            if current == goal || costs[current].is_infinite() {
                return Some(costs[current]).filter(|cost| cost.is_finite());
            }
            for &other in &open {
                if costs[current] + get_bound(current, other) < costs[other] {
                    let cost: f64 = self.compute_line_cost([points[current], points[other]]);
                    costs[other] = costs[other].min(costs[current] + cost);
                }
            }
            for &(_, other, cost) in self.links.iter().filter(|link| link.0 == current) {
                costs[other] = costs[other].min(costs[current] + cost);
            }
        }
    }

    /// Whether `point` is within a millimetre of open ground, seen from above.
    pub fn is_on_ground(&self, point: Vec3) -> bool {
        let offsets = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
        offsets.into_iter().any(|offset| self.locate_point(point + offset * 1e-3).is_some())
    }

    fn locate_point(&self, position: Vec3) -> Option<Point> {
        let get_gap = |&index: &usize| {
            let heights = self.polygons[index].vertices.iter().map(|vertex| vertex.y - position.y);
            heights.clone().fold(f32::MAX, f32::min).max(-heights.fold(f32::MIN, f32::max))
        };
        let holds_point =
            |&index: &usize| clip_line(&self.polygons[index], [get_xz(position); 2]).is_some();
        let candidates =
            (0..self.polygons.len()).filter(holds_point).filter(|it| get_gap(it) < MAX_STEP);
        let index: usize = candidates.min_by(|a, b| get_gap(a).total_cmp(&get_gap(b)))?;
        Some(Point { position, polygons: vec![index] })
    }

    /// That of the straight line over polygons of one price, or infinity if there is none.
    fn compute_line_cost(&self, [from, to]: [&Point; 2]) -> f64 {
        let line: [DVec2; 2] = [from, to].map(|point| get_xz(point.position));
        let (mut reached, mut cost) = (Vec::<(usize, [f64; 2])>::new(), f64::INFINITY);
        reached.extend(
            from.polygons.iter().filter_map(|&it| Some((it, clip_line(&self.polygons[it], line)?))),
        );
        let mut index: usize = 0;
        while let Some(&(current, [start, end])) = reached.get(index) {
            index += 1;
            let Polygon { price, neighbours, .. } = &self.polygons[current];
            if to.polygons.contains(&current) {
                cost = cost.min(price * line[0].distance(line[1]));
            }
            for &next in neighbours.iter().filter(|&&it| self.polygons[it].price == *price) {
                if reached.iter().all(|it| it.0 != next)
                    && let Some(range) = clip_line(&self.polygons[next], line)
                    && range[0] <= end
                    && start <= range[1]
                {
                    reached.push((next, range));
                }
            }
        }
        cost
    }
}

fn get_xz(point: Vec3) -> DVec2 {
    point.xz().as_dvec2()
}

/// From a path that is too short to gain by leaving the polygon. `None` if that is closed.
fn measure_price(mesh: &Navmesh, options: &QueryOptions, vertices: &[Vec3]) -> Option<f64> {
    let centre: Vec3 = vertices.iter().sum::<Vec3>() / vertices.len() as f32;
    let path = mesh.with(options).find_path(centre, centre.move_towards(vertices[0], 1e-4))?;
    let is_open: bool = path.corners().next()?.xz().distance(centre.xz()) < 1e-5;
    let price: f32 = if path.length() > 0.0 { path.cost() / path.length() } else { 1.0 };
    is_open.then(|| (f64::from(price) * 100.0).round() / 100.0)
}

fn get_edges(polygon: &Polygon) -> impl Iterator<Item = [Vec3; 2]> {
    let vertices: &[Vec3] = &polygon.vertices;
    (0..vertices.len()).map(|index| [vertices[index], vertices[(index + 1) % vertices.len()]])
}

fn find_shared_edge(first: &Polygon, second: &Polygon) -> Option<[Vec3; 2]> {
    get_edges(first).find_map(|[a, b]| {
        let (direction, length) = (get_xz(b) - get_xz(a)).normalize_and_length();
        let get_offset = |point: Vec3| direction.dot(get_xz(point) - get_xz(a));
        get_edges(second).find_map(|[d, c]| {
            if [c, d].iter().any(|&it| direction.perp_dot(get_xz(it) - get_xz(a)).abs() > TOLERANCE)
            {
                return None;
            }
            let ends: [Vec3; 2] = [
                if get_offset(c) > 0.0 { c } else { a },
                if get_offset(d) < length { d } else { b },
            ];
            let middle: f64 = get_offset(ends[0].midpoint(ends[1]));
            let [height, other_height]: [f32; 2] = [[a, b], [c, d]].map(|[p, q]| {
                p.lerp(q, ((middle - get_offset(p)) / (get_offset(q) - get_offset(p))) as f32).y
            });
            let overlaps: bool = get_offset(ends[1]) - get_offset(ends[0]) > TOLERANCE;
            (overlaps && (height - other_height).abs() <= MAX_STEP).then_some(ends)
        })
    })
}

/// The range of fractions of `line` that is within `polygon`.
fn clip_line(polygon: &Polygon, line: [DVec2; 2]) -> Option<[f64; 2]> {
    let [mut start, mut end]: [f64; 2] = [0.0, 1.0];
    for [a, b] in get_edges(polygon).map(|edge| edge.map(get_xz)) {
        let [from, to]: [f64; 2] = line.map(|it| (b - a).normalize().perp_dot(it - a) + TOLERANCE);
        match (from < 0.0, to < 0.0) {
            (true, true) => return None,
            (true, false) => start = start.max(from / (from - to)),
            (false, true) => end = end.min(from / (from - to)),
            (false, false) => {}
        }
    }
    (start <= end).then_some([start, end])
}
