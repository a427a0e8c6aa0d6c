//! The cost of a change depends on the change, and not on the size of the level.

use bt_nav::{BakeSettings, Baker, Geometry, Navmesh, OffMeshLink, Volume, glam::Vec3};

use crate::levels::floor;

/// A floor of `side` metres with a link, and a house in each 10 m square of its first 80 m.
fn bake_town(side: f32) -> (Baker, Navmesh) {
    let corners =
        (0..64).map(|index| Vec3::new((index % 8) as f32, 0.0, (index / 8) as f32) * 10.0);
    let add_house = |town: Geometry, corner: Vec3| {
        town.cuboid(corner + Vec3::new(3.0, 0.0, 3.0), corner + Vec3::new(7.0, 1.5, 7.0))
    };
    let mut baker =
        Baker::new(&corners.fold(floor(side), add_house), &BakeSettings::default()).unwrap();
    let mut mesh: Navmesh = baker.bake().unwrap();
    mesh.add_links([OffMeshLink::two_way([1.0, 0.0, 1.0], [9.0, 0.0, 9.0])]).unwrap();
    (baker, mesh)
}

fn add_barrel(baker: &mut Baker) -> Navmesh {
    baker.add(&Geometry::new().obstacle(Volume::cylinder([30.0, 0.0, 30.0], 0.5, 1.0))).unwrap();
    baker.bake().unwrap()
}

#[test]
fn an_obstacle_allocates_about_as_much_in_a_level_of_25_times_the_area() {
    // Only this thread's allocations count, and it bakes a single tile itself.
    let [small, large]: [[u64; 3]; 2] = [100.0, 500.0].map(|side| {
        let ((mut baker, mut mesh), mut next) = (bake_town(side), None::<Navmesh>);
        let bake = allocation_counter::measure(|| next = Some(add_barrel(&mut baker)));
        let update = allocation_counter::measure(|| mesh.update(next.unwrap()));
        [bake.count_total, bake.bytes_total, update.bytes_total]
    });
    assert!(
        small.iter().zip(large).all(|(&small, large)| small > 0 && large < small * 5 / 4),
        "{small:?}, {large:?}"
    );
}
