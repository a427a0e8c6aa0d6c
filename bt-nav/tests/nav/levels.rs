//! Levels and checks that several tests share.

use std::{f32::consts::TAU, ops::Range};

use bt_nav::{
    Agent, AgentSettings, BakeSettings, ConvexPolygon, Geometry, Grid, IntoPoint, Level, MoveState,
    Navmesh, Point,
    glam::{Affine3A, Vec2, Vec3, Vec3Swizzles},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

pub fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

pub fn bake(geometry: &Geometry) -> Navmesh {
    Navmesh::bake(geometry, &BakeSettings::default()).unwrap()
}

pub fn bake_placed(geometry: &Geometry, placement: Affine3A) -> Navmesh {
    bake(&geometry.clone().transformed(|vertex| placement.transform_point3(vertex)))
}

/// A random offset and rotation about Y. One in five is not rotated, and seed 0 is the identity.
pub fn create_placement(seed: u64) -> Affine3A {
    let mut rng = rng(!seed);
    let angle: f32 = if seed.is_multiple_of(5) { 0.0 } else { rng.random_range(0.0..TAU) };
    let offset = Vec3::from([300.0, 40.0, 300.0].map(|limit| rng.random_range(-limit..limit)));
    Affine3A::from_translation(offset * seed.min(1) as f32) * Affine3A::from_rotation_y(angle)
}

/// Splits each triangle of `level` until no edge is longer than `max_length`.
pub fn tessellate(level: &Geometry, max_length: f32) -> Geometry {
    let (mut pending, mut result) = (level.triangles().to_vec(), Geometry::new());
    while let Some(mut triangle) = pending.pop() {
        let lengths = Vec3::from([0, 1, 2].map(|it| triangle[it].distance(triangle[(it + 1) % 3])));
        triangle.rotate_left(lengths.max_position());
        let [a, b, c] = triangle;
        match lengths.max_element() > max_length {
            true => pending.extend([[a, a.midpoint(b), c], [a.midpoint(b), b, c]]),
            false => result = result.triangle(triangle),
        }
    }
    result
}

/// Treads 5 cm thick around the Y axis. The `angles` are in radians, from X towards Z.
pub fn create_spiral_stair(
    radius: f32,
    angles: Range<f32>,
    rise: f32,
    step_count: u32,
) -> Geometry {
    let mut stair = Geometry::new();
    for step in 0..step_count {
        let [from, to] = [step, step + 1].map(|it| it as f32 / step_count as f32);
        let get_rim = |fraction: f32| {
            Vec2::from_angle(angles.start + (angles.end - angles.start) * fraction) * radius
        };
        let outline: [Vec2; 3] = [Vec2::ZERO, get_rim(to), get_rim(from)];
        let [top, base] =
            [rise * to, rise * to - 0.05].map(|y| outline.map(|it| it.extend(y).xzy()));
        stair = stair.triangle(top).triangle([base[2], base[1], base[0]]);
        for (a, b) in [(0, 1), (1, 2), (2, 0)] {
            stair = stair.triangle([base[a], base[b], top[b]]).triangle([base[a], top[b], top[a]]);
        }
    }
    stair
}

/// The height of each upward triangle that is within about 5 mm of `point`, seen from above.
pub fn find_surface_heights(level: &Geometry, point: Vec3) -> impl Iterator<Item = f32> {
    level.triangles().iter().filter_map(move |&[a, b, c]| {
        let is_inside = |(p, q): (Vec3, Vec3)| (q - p).cross(point - p).y >= -5e-3 * q.distance(p);
        let normal: Vec3 = (b - a).cross(c - a);
        let is_over: bool = normal.y > 1e-3 && [(a, b), (b, c), (c, a)].into_iter().all(is_inside);
        is_over.then(|| point.y - normal.dot(point - a) / normal.y)
    })
}

pub fn floor(side: f32) -> Geometry {
    Geometry::new().floor([0.0, 0.0], [side, side], 0.0)
}

/// A 20 m square, with a wall at x = 10 that leaves a way round beyond z = 15.
pub fn walled_yard() -> Geometry {
    floor(20.0).cuboid([9.8, 0.0, 0.0], [10.2, 3.0, 15.0])
}

/// Two floors with a gap from x = 10 to x = 13.
pub fn chasm() -> Geometry {
    floor(10.0).floor([13.0, 0.0], [23.0, 10.0], 0.0)
}

pub fn grid(rows: &[&str]) -> Grid {
    Grid::from_ascii(&rows.join("\n")).unwrap()
}

/// Crates, pillars and ramps, turned every way, on a 30 m floor.
pub fn cluttered(seed: u64) -> Geometry {
    let mut rng = rng(seed);
    let mut level = floor(30.0);
    for _ in 0..rng.random_range(5..60) {
        let mut size = |min: f32, max: f32| rng.random_range(min..max);
        let kind = size(0.0, 1.0);
        let (width, depth, height) = (size(0.5, 3.0), size(0.5, 3.0), size(0.2, 2.5));
        let thing = if kind < 0.5 {
            Geometry::new().cuboid(Vec3::ZERO, [width, height, depth])
        } else if kind < 0.85 {
            Geometry::new().cuboid(Vec3::ZERO, [width / 8.0, 3.0, depth / 8.0])
        } else {
            Geometry::new().ramp(Vec3::ZERO, [2.0 + 2.0 * depth, height, 0.0], 1.0 + width)
        };
        let turn = bt_nav::glam::Quat::from_rotation_y(size(-3.0, 6.3).max(0.0));
        let place = Vec3::new(size(0.0, 30.0), 0.0, size(0.0, 30.0));
        let thing = thing.transformed(|vertex| turn * vertex + place);
        level = level.merge(thing);
    }
    level
}

/// Walks between two points in short steps, asserts that each ends on the mesh and that the walk
/// is as long as the path, and returns where the steps ended.
pub fn walk(mesh: &Navmesh, from: impl Into<Vec3>, to: impl Into<Vec3>) -> Vec<Vec3> {
    let (from, to) = (from.into(), to.into());
    let path = mesh.find_path(from, to).unwrap();
    let mut agent = nimble(from).with_speed(1.0);
    agent.move_to(to, 0.0);
    let mut trail = Vec::new();
    while agent.state().is_moving() {
        agent.step(mesh, 0.25);
        let at = agent.position();
        assert!(is_on(mesh, at), "{from} to {to}: {at} is off the mesh");
        trail.push(at);
    }
    let expected = if path.is_complete() { MoveState::Arrived } else { MoveState::Failed };
    assert_eq!((agent.state(), agent.position()), (expected, path.end()));
    assert!((trail.len() as f32 * 0.25 - path.length()).abs() < 0.3, "{from} to {to}");
    let corners: Vec<_> = path.corners().collect();
    let taut: f32 = corners.windows(2).map(|leg| leg[0].xz().distance(leg[1].xz())).sum();
    assert!((taut - path.length()).abs() < 0.02, "{from} to {to} bends between its corners");
    trail
}

/// A level rectangle as a ready polygon, between two corners given as `[x, z]`.
pub fn slab([x, z]: [f32; 2], [to_x, to_z]: [f32; 2], y: f32) -> ConvexPolygon {
    ConvexPolygon::new([[x, y, z], [to_x, y, z], [to_x, y, to_z], [x, y, to_z]])
}

/// A unit square for each walkable cell of a grid.
pub fn paved(grid: &Grid) -> Navmesh {
    let size = grid.size().as_ivec2();
    let cells = (0..size.y).flat_map(|y| (0..size.x).map(move |x| [x, y]));
    let cells = cells.filter(|&cell| grid.cell(cell).is_walkable()).map(|at| at.map(|n| n as f32));
    Navmesh::from_polygons(cells.map(|[x, z]| slab([x, z], [x + 1.0, z + 1.0], 0.0))).unwrap()
}

/// An agent that starts, stops and turns at once, so that its times are easy to work out.
pub fn nimble<P: Point>(position: impl IntoPoint<P>) -> Agent<P> {
    let (acceleration, turn_rate) = (f32::INFINITY, f32::INFINITY);
    Agent::new(position).with_settings(AgentSettings {
        acceleration,
        turn_rate,
        ..Default::default()
    })
}

/// Whether a point is on the ground, to the centimetre from above. On a step, the two polygons at
/// an edge may differ in height.
pub fn is_on(mesh: &Navmesh, at: Vec3) -> bool {
    mesh.nearest_point(at, 1.0).is_some_and(|nearest| nearest.xz().distance(at.xz()) < 0.01)
}
