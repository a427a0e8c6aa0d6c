//! The level, and where on it the guard and the intruder go.

use std::{error::Error, fs, path::Path};

use bt_nav::{BakeError, BakeSettings, Geometry, Level, Navmesh, glam::Vec3};

use crate::level_file::LevelFile;

pub struct Stage {
    pub geometry: Geometry,
    pub mesh: Navmesh,
    /// Where the guard is spawned.
    pub post: Vec3,
    /// Where the intruder appears.
    pub entry: Vec3,
    /// Where the intruder flees to.
    pub exit: Vec3,
}

impl Stage {
    /// A walled yard with crates, and a ramp up to a terrace.
    pub fn courtyard() -> Result<Self, BakeError> {
        let geometry = Geometry::new()
            .floor([0.0, 0.0], [30.0, 20.0], 0.0)
            // The outer walls.
            .cuboid([0.0, 0.0, 0.0], [30.0, 3.0, 0.4])
            .cuboid([0.0, 0.0, 19.6], [30.0, 3.0, 20.0])
            .cuboid([0.0, 0.0, 0.0], [0.4, 3.0, 20.0])
            .cuboid([29.6, 0.0, 0.0], [30.0, 3.0, 20.0])
            // The inner walls.
            .cuboid([6.0, 0.0, 0.0], [6.4, 3.0, 6.0])
            .cuboid([16.0, 0.0, 10.0], [16.4, 3.0, 20.0])
            .cuboid([16.0, 0.0, 10.0], [20.0, 3.0, 10.4])
            // The crates.
            .cuboid([2.6, 0.0, 15.4], [4.2, 1.2, 17.0])
            .cuboid([11.0, 0.0, 3.0], [12.6, 1.2, 4.6])
            .cuboid([19.6, 0.0, 14.6], [21.2, 1.2, 16.2])
            // The terrace.
            .cuboid([24.0, 0.0, 0.4], [29.6, 1.6, 19.6])
            .ramp([18.0, 0.0, 5.0], [24.0, 1.6, 5.0], 4.0);
        Ok(Self {
            mesh: Navmesh::bake(&geometry, &BakeSettings::default())?,
            geometry,
            post: Vec3::new(9.5, 0.0, 13.0),
            entry: Vec3::new(8.0, 0.0, 1.5),
            exit: Vec3::new(27.5, 1.6, 17.0),
        })
    }

    /// A level from a file, with the positions chosen from its navmesh.
    pub fn load(file: &Path) -> Result<Self, Box<dyn Error>> {
        let (mesh, geometry): (Navmesh, Geometry) = match LevelFile::parse(file, &fs::read(file)?)?
        {
            LevelFile::Source(geometry) => {
                (Navmesh::bake(&geometry, &BakeSettings::default())?, geometry)
            }
            LevelFile::Baked(mesh) => (*mesh, Geometry::new()),
        };
        let post = choose_post(&mesh);

        let mut rng = bt::Rng::new(1);
        let around = (0..200).filter_map(|_| mesh.random_point(post, 22.0, &mut rng));
        let walks: Vec<_> = around.filter_map(|point| mesh.find_path(post, point)).collect();
        let entry = best(&walks, |walk| -(walk.length() - 13.0).abs()).map_or(post, |w| w.end());
        // A long run off to one side: neither back the way it came nor through the guard.
        let flight = |walk: &bt_nav::Path| {
            -(walk.end().distance(entry) - 17.0).abs() - (walk.length() - 22.0).abs()
        };
        let exit = best(&walks, flight).map_or(post, |walk| walk.end());
        Ok(Self { geometry, mesh, post, entry, exit })
    }
}

/// An open spot near the middle of the largest connected part of the mesh.
fn choose_post(mesh: &Navmesh) -> Vec3 {
    let mut spots: Vec<_> = mesh.polygons().map(|outline| centre_and_area(mesh, outline)).collect();
    spots.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (open, _) = spots.split_at(spots.len().min(24));
    let score = |&(spot, _): &(Vec3, f32)| {
        let connected = spots.iter().filter(|(other, _)| mesh.is_reachable(spot, *other));
        let weigh = |&(other, area): &(Vec3, f32)| area / (spot.distance(other) + 30.0);
        connected.map(weigh).sum()
    };
    best(open, score).map_or(Vec3::ZERO, |&(spot, _)| spot)
}

fn centre_and_area(mesh: &Navmesh, outline: impl Iterator<Item = Vec3>) -> (Vec3, f32) {
    let corners: Vec<_> = outline.collect();
    let centre = corners.iter().sum::<Vec3>() / corners.len() as f32;
    let fan = corners.windows(2).map(|edge| (edge[0] - corners[0]).cross(edge[1] - corners[0]).y);
    (mesh.nearest_point(centre, f32::INFINITY).unwrap_or(centre), fan.sum::<f32>().abs() / 2.0)
}

fn best<T>(choices: &[T], score: impl Fn(&T) -> f32) -> Option<&T> {
    let scored = choices.iter().map(|choice| (score(choice), choice));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| choice)
}
