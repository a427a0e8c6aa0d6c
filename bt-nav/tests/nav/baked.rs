use bt_nav::{Geometry, Level, LoadError, Navmesh, OffMeshLink, QueryOptions, Svg};
use rand::RngExt;

use crate::levels::{bake, cluttered, rng, slab};

/// What [`sample`] gave when version 1 was made. A change to the format needs a new version.
const GOLDEN: &[u8] = include_bytes!("version-1.navmesh");

fn sample() -> Navmesh {
    let polygons = [
        slab([0.0, 0.0], [4.0, 4.0], 0.0),
        slab([4.0, 1.0], [5.0, 3.0], 0.0).door("门"),
        slab([5.0, 0.0], [9.0, 4.0], 0.25).area(3),
        slab([0.0, 0.0], [4.0, 4.0], 3.0),
    ];
    let mut mesh = Navmesh::from_polygons(polygons).unwrap();
    mesh.add_links([OffMeshLink::one_way([3.0, 3.0, 2.0], [7.0, 0.25, 2.0]).door("hatch")])
        .unwrap();
    mesh.set_door_open("门", false).unwrap();
    mesh.with_walls(&Geometry::new().cuboid([6.0, 0.0, 1.0], [6.5, 2.0, 3.0]))
}

#[test]
fn the_format_has_not_changed() {
    assert!(sample().to_bytes() == GOLDEN);
    let mesh = Navmesh::from_bytes(GOLDEN).unwrap();
    assert!(mesh.doors().eq([("hatch", true), ("门", false)]));
    let (top, room, hall) = ([1.0, 3.0, 2.0], [8.0, 0.25, 2.0], [1.0, 0.0, 2.0]);
    assert!(mesh.is_reachable(top, room) && !mesh.is_reachable(room, top));
    assert!(!mesh.is_reachable(room, hall) && !mesh.can_see([5.5, 1.0, 2.0], [8.0, 1.0, 2.0]));
    assert!(!mesh.with(&QueryOptions::new().exclude(3)).is_reachable(top, room));
}

#[test]
fn a_loaded_mesh_gives_the_same_paths() {
    let (baked, mut rng) = (bake(&cluttered(4)), rng(1));
    let loaded = Navmesh::from_bytes(baked.to_bytes()).unwrap();
    for _ in 0..200 {
        let [from, to] =
            [(); 2].map(|_| [rng.random_range(0.0..30.0), 0.0, rng.random_range(0.0..30.0)]);
        assert_eq!(loaded.find_path(from, to), baked.find_path(from, to));
        let [eye, head] = [from, to].map(|[x, _, z]| [x, 1.0, z]);
        assert_eq!(loaded.can_see(eye, head), baked.can_see(eye, head));
    }
}

#[test]
fn another_file_or_version_is_refused_by_name() {
    assert_eq!(Navmesh::from_bytes("v 0 0 0").unwrap_err(), LoadError::NotANavmesh);
    let mut newer = GOLDEN.to_vec();
    newer[8] = 3;
    assert_eq!(Navmesh::from_bytes(newer).unwrap_err(), LoadError::Version(3));
}

#[test]
fn any_cut_or_changed_byte_is_noticed() {
    for at in 0..GOLDEN.len() {
        let mut changed = GOLDEN.to_vec();
        changed[at] ^= 1 << (at % 8);
        assert!(
            Navmesh::from_bytes(changed).is_err() && Navmesh::from_bytes(&GOLDEN[..at]).is_err()
        );
    }
}

#[test]
fn nonsense_under_a_right_checksum_causes_no_panic() {
    let (mut rng, mut loaded) = (rng(2), 0);
    for _ in 0..5000 {
        let mut file = GOLDEN.to_vec();
        (0..3).for_each(|_| file[rng.random_range(16..GOLDEN.len())] = rng.random());
        let checksum = crc32fast::hash(&file[16..]);
        file[12..16].copy_from_slice(&checksum.to_le_bytes());
        if let Ok(mesh) = Navmesh::from_bytes(file) {
            for (from, to) in
                [([1.0, 3.0, 2.0], [8.0, 0.0, 2.0]), ([1.0, 0.0, 1.0], [8.0, 0.0, 3.9])]
            {
                mesh.find_path(from, to);
                mesh.raycast(from, to);
                mesh.random_point(from, 9.0, &mut rng);
            }
            mesh.draw(&mut Svg::new(""));
            loaded += 1;
        }
    }
    assert!((100..4900).contains(&loaded));
}

#[test]
fn a_navmesh_with_no_tile_loaded_round_trips() {
    let mut baker = bt_nav::Baker::new(&cluttered(1), &Default::default()).unwrap();
    baker.set_loaded([[[500.0; 2]; 2]]);
    let bytes: Vec<u8> = baker.bake().unwrap().to_bytes();
    let loaded = Navmesh::from_bytes(&bytes).unwrap();
    assert!(loaded.area() == 0.0 && loaded.find_path([1.0; 3], [2.0; 3]).is_none());
    assert!(loaded.to_bytes() == bytes);
}
