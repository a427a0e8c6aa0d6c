//! A level that grows with the crowd, so that its density stays the same.

use std::error::Error;

use bt::Rng;
use bt_nav::{AgentSettings, BakeSettings, Geometry, Level, Navmesh, glam::Vec3};

use crate::scene::{GUARDS_PER_INTRUDER, Scene};

const SQUARE_METRES_PER_GUARD: f32 = 12.0;

/// The side of a yard, in metres.
const YARD: f32 = 20.0;

/// Yards with two walls and a crate each, and guards and intruders at random places in them.
pub fn scene(guards: usize, avoidance: bool) -> Result<Scene, Box<dyn Error>> {
    let mut rng = Rng::new(1);
    let side = (guards as f32 * SQUARE_METRES_PER_GUARD).sqrt().max(YARD);
    let yards = (side / YARD) as u16;
    let mut town = Geometry::new();
    for (x, z) in (0..=yards).flat_map(|x| (0..=yards).map(move |z| (x, z))) {
        let corner = Vec3::new(x.into(), 0.0, z.into()) * YARD;
        let far = (corner + YARD).min(Vec3::splat(side));
        town = town.floor([corner.x, corner.z], [far.x, far.z], 0.0);
        if x < yards && z < yards {
            let chest = corner + Vec3::new(rng.between(7.0, 15.0), 0.0, rng.between(7.0, 15.0));
            town = town
                .cuboid(corner + 3.0 * (Vec3::X + Vec3::Z), corner + Vec3::new(14.0, 3.0, 3.4))
                .cuboid(corner + 3.0 * (Vec3::X + Vec3::Z), corner + Vec3::new(3.4, 3.0, 12.0))
                .cuboid(chest, chest + 1.2);
        }
    }
    let settings = BakeSettings::default().cell_size(0.4).max_cells(u64::MAX).check_units(false);
    let mesh = Navmesh::bake(&town, &settings.min_island_area(2.0))?;

    let points = std::iter::repeat_with(|| [rng.between(0.0, side), 0.0, rng.between(0.0, side)]);
    let mut points = points.filter_map(|point| mesh.nearest_point(point, 0.1));
    let posts: Vec<_> = points.by_ref().take(guards).collect();
    let entries: Vec<_> = points.take(guards.div_ceil(GUARDS_PER_INTRUDER)).collect();
    Ok(Scene::new(mesh, &posts, &entries, AgentSettings { avoidance, ..Default::default() })?)
}
