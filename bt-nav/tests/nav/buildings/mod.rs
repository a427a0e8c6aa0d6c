//! Bakes generated buildings with the default settings, and compares each with its construction.

mod generator;

use std::f32::consts::TAU;

use bt_nav::{
    Level, Navmesh,
    glam::{Affine3A, Quat, Vec3, Vec3Swizzles},
};
use rand::RngExt;

use self::generator::{Building, generate_building};
use crate::levels::{bake_placed, find_surface_heights, rng, tessellate};

const AGENT_RADIUS: f32 = 0.4;
const MAX_STEP: f32 = 0.5;
const MAX_CRACK_WIDTH: f32 = 0.2;
const TOLERANCE: f32 = 0.05;

#[test]
fn generated_buildings_bake_with_correct_connectivity_clearance_and_heights() {
    // Set `BT_BUILDINGS` for a longer run.
    let count: u64 = std::env::var("BT_BUILDINGS").map_or(500, |count| count.parse().unwrap());
    let check_building = |seed: u64| -> Result<(), String> {
        let building: Building = generate_building(seed);
        let mesh: Navmesh = bake_placed(&building.geometry, building.placement);
        check_connectivity(&building, &mesh)
            .and_then(|()| check_clearance_and_heights(&building, &mesh))
            .and_then(|()| check_coverage(&building, &mesh, seed))
            .map_err(|error| format!("seed {seed}: {error}"))
    };
    let errors: Vec<String> = (0..count).filter_map(|seed| check_building(seed).err()).collect();
    assert!(errors.is_empty(), "{} of {count} failed:\n{}", errors.len(), errors.join("\n"));
}

#[test]
fn a_finely_tessellated_building_with_a_spiral_stair_has_the_same_connectivity() {
    let building: Building = generate_building(1);
    let mesh: Navmesh = bake_placed(&tessellate(&building.geometry, 0.22), building.placement);
    assert_eq!(check_connectivity(&building, &mesh), Ok(()));
}

fn check_connectivity(building: &Building, mesh: &Navmesh) -> Result<(), String> {
    for (index, first) in building.rooms.iter().enumerate() {
        for second in &building.rooms[index..] {
            let ends = [first, second].map(|room| room.min + Vec3::new(0.5, 0.0, 0.5));
            let [from, to] = ends.map(|end| building.placement.transform_point3(end));
            let expected: bool = first.component == second.component;
            if mesh.find_path(from, to).is_some_and(|path| path.is_complete()) != expected {
                return Err(format!("expected a complete path between {ends:?}: {expected}"));
            }
        }
    }
    Ok(())
}

/// Samples the vertices, the edges and the interior of each polygon.
fn check_clearance_and_heights(building: &Building, mesh: &Navmesh) -> Result<(), String> {
    let to_building: Affine3A = building.placement.inverse();
    for polygon in mesh.polygons() {
        let vertices: Vec<Vec3> = polygon.collect();
        let centre: Vec3 = vertices.iter().sum::<Vec3>() / vertices.len() as f32;
        let midpoints =
            vertices.iter().zip(vertices.iter().cycle().skip(1)).map(|(a, b)| a.midpoint(*b));
        let projected = midpoints.chain([centre]).map(|it| mesh.nearest_point(it, 3.0).unwrap());
        for point in vertices.iter().copied().chain(projected) {
            let point: Vec3 = to_building.transform_point3(point);
            let clearance: f32 = compute_clearance(building, point);
            if clearance < AGENT_RADIUS - TOLERANCE {
                return Err(format!("the clearance at {point} is {clearance}"));
            }
            if !has_surface(building, point) {
                return Err(format!("no surface is at {point}"));
            }
        }
    }
    Ok(())
}

/// Whether a surface is at `point`, or `point` is over a narrow crack beside one at its height.
fn has_surface(building: &Building, point: Vec3) -> bool {
    let is_on_surface = |point: Vec3, tolerance: f32| {
        find_surface_heights(&building.geometry, point).any(|y| (y - point.y).abs() <= tolerance)
    };
    let mut offsets =
        (0..32).map(|it| Quat::from_rotation_y(it as f32 * TAU / 32.0) * Vec3::X * MAX_CRACK_WIDTH);
    is_on_surface(point, TOLERANCE)
        || offsets
            .any(|it| is_on_surface(point + it, TOLERANCE) && is_on_surface(point - it, MAX_STEP))
}

/// Checks that floor with enough clearance is on the mesh.
fn check_coverage(building: &Building, mesh: &Navmesh, seed: u64) -> Result<(), String> {
    let mut rng = rng(seed);
    for room in building.rooms.iter().filter(|room| !room.has_stair) {
        for _ in 0..20 {
            let point: Vec3 =
                room.min + (room.max - room.min) * Vec3::from(rng.random::<[f32; 3]>());
            let world: Vec3 = building.placement.transform_point3(point);
            // Furniture can enclose an island that is too small to be kept.
            let is_in_margin = (point - room.min).min(room.max - point).xz().min_element() < 0.55;
            let required: f32 = if is_in_margin { AGENT_RADIUS + TOLERANCE } else { 0.85 };
            if compute_clearance(building, point) > required
                && mesh.nearest_point(world, 0.01).is_none()
            {
                return Err(format!("{point} is not on the mesh"));
            }
        }
    }
    Ok(())
}

/// The distance to the nearest obstacle that the agent can neither step on nor pass under.
fn compute_clearance(building: &Building, point: Vec3) -> f32 {
    let obstacles = building.obstacles.iter().filter(|obstacle| {
        let [bottom, top] = obstacle.get_height_range();
        top > point.y + MAX_STEP + 0.01 && bottom < point.y + 1.76
    });
    obstacles.map(|obstacle| obstacle.compute_horizontal_distance(point)).fold(f32::MAX, f32::min)
}
