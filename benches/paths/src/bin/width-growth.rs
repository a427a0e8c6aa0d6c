//! Times changes to levels of several sizes, to show a cost that grows faster than the change.

use std::{error::Error, hint::black_box};

use bt_benches::report::{median, timed, width_row};
use bt_nav::{
    BakeSettings, Baker, Cell, Geometry, Grid, Level, Navmesh, OffMeshLink, Volume, World,
    glam::Vec3,
};

fn main() -> Result<(), Box<dyn Error>> {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    for side in [100, 820] {
        one_thread.install(|| time_obstacles(side))?;
    }
    for door_count in [100, 1024] {
        time_doors(door_count)?;
    }
    time_grid_snapshots()
}

/// A square town of `side` metres, with a house in every 10 m square and one off-mesh link.
fn time_obstacles(side: u32) -> Result<(), bt_nav::BakeError> {
    let mut town = Geometry::new().floor([0.0; 2], [side as f32; 2], 0.0);
    for index in 0..(side / 10).pow(2) {
        let [x, z] = [index % (side / 10), index / (side / 10)].map(|it| it as f32 * 10.0 + 3.0);
        town = town.cuboid([x, 0.0, z], [x + 4.0, 1.5, z + 4.0]);
    }
    let mut baker = Baker::new(&town, &BakeSettings::default())?;
    let mut mesh: Navmesh = baker.bake()?;
    mesh.add_links([OffMeshLink::two_way([1.0, 0.0, 1.0], [9.0, 0.0, 9.0])])
        .expect("both ends are on the ground");
    width_row(&format!("town-path/{side}"), time_paths(&mesh, side));
    let (mut bake_times, mut update_times) = (Vec::<f64>::new(), Vec::<f64>::new());
    for index in 0..25 {
        let base =
            Vec3::new(20.0 + 10.0 * (index % 5) as f32, 0.0, 20.0 + 10.0 * (index / 5) as f32);
        let barrel = Geometry::new().obstacle(Volume::cylinder(base, 0.5, 1.0));
        let (next, bake_time) = timed(|| baker.add(&barrel).and_then(|_| baker.bake()));
        let next: Navmesh = next?;
        bake_times.push(bake_time);
        update_times.push(timed(|| mesh.update(next)).1);
        if index == 0 {
            width_row(&format!("town-path-after-obstacle/{side}"), time_paths(&mesh, side));
        }
    }
    width_row(&format!("town-rebake/{side}"), median(bake_times));
    width_row(&format!("town-update/{side}"), median(update_times));
    Ok(())
}

/// The mean time of a path between two points in the streets of the town.
fn time_paths(mesh: &Navmesh, side: u32) -> f64 {
    const COUNT: u32 = 200;
    let get_point = |index: u32| {
        let [x, z] = [index * 7919, index * index * 31].map(|it| (it % 1009 % (side / 10)) as f32);
        Vec3::new(10.0 * x + 1.5, 0.0, 10.0 * z + 1.0 + (index % 8) as f32)
    };
    let find_paths = || {
        let paths = (0..COUNT).map(|it| mesh.find_path(get_point(2 * it), get_point(2 * it + 1)));
        assert!(paths.map(black_box).all(|path| path.is_some_and(|it| it.is_complete())));
    };
    median((0..5).map(|_| timed(find_paths).1).collect()) / f64::from(COUNT)
}

fn time_doors(door_count: u32) -> Result<(), Box<dyn Error>> {
    let mut hall = Geometry::new().floor([0.0; 2], [3.0 * door_count as f32, 3.0], 0.0);
    for (index, x) in (0..door_count).map(|index| (index, 3.0 * index as f32)) {
        hall =
            hall.door(format!("door {index}"), Volume::cuboid([x, 0.0, 0.0], [x + 0.1, 2.0, 3.0]));
    }
    let mut mesh = Navmesh::bake(&hall, &BakeSettings::default())?;
    let mut toggle_door =
        || (0..1000).try_for_each(|index| mesh.set_door_open("door 50", index % 2 == 1));
    let times: Vec<f64> = (0..21).map(|_| timed(&mut toggle_door).1 / 1000.0).collect();
    width_row(&format!("door-toggle/{door_count}"), median(times));
    Ok(())
}

/// Clones the world and changes a cell on each frame, and keeps eight clones.
fn time_grid_snapshots() -> Result<(), Box<dyn Error>> {
    for (name, has_houses) in [("town", true), ("open", false)] {
        let grid = Grid::from_fn(1000, 1000, |x, y| !has_houses || x % 10 < 6 || y % 10 < 6)?;
        let mut world: World<Grid> = World::new(grid);
        // The first change drops the landmarks.
        world.level_mut().set_cell([0, 0], Cell::WALL)?;
        let (mut snapshots, mut times) = (vec![world.clone(); 8], Vec::<f64>::new());
        let memory = allocation_counter::measure(|| {
            for frame in 0..200_i32 {
                let cell: [i32; 2] = [frame * 379 % 1000, frame * 613 % 1000];
                let (result, time) = timed(|| {
                    snapshots[frame as usize % 8] = world.clone();
                    world.level_mut().set_cell(cell, Cell::WALL)
                });
                black_box(result).expect("the cell is on the grid");
                times.push(time);
            }
        });
        width_row(&format!("grid-snapshot-and-change/{name}"), median(times));
        println!(
            "# {name}: eight snapshots hold {} MB besides the grid",
            memory.bytes_current / 1_000_000
        );
    }
    Ok(())
}
