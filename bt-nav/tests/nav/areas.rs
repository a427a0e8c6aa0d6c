//! Areas and doors.

use bt_nav::{
    Agent, Geometry, Level, MoveState, Navmesh, QueryOptions, Volume,
    glam::{Quat, Vec3},
};

use crate::levels::{bake, floor, rng, slab};

const MUD: u8 = 1;
const WEST: Vec3 = Vec3::new(2.0, 0.0, 5.0);
const EAST: Vec3 = Vec3::new(18.0, 0.0, 5.0);

/// A strip of mud, with a way round beyond z = 15.
fn muddy() -> Navmesh {
    bake(&floor(20.0).area(MUD, Volume::cuboid([8.0, 0.0, 0.0], [12.0, 0.0, 15.0])))
}

/// A wall with a door near the line from west to east, and one far from it.
fn two_doors() -> Geometry {
    let wall =
        |level: Geometry, [from, to]: [f32; 2]| level.cuboid([9.9, 0.0, from], [10.1, 3.0, to]);
    let door = |z: f32| Volume::cuboid([10.0, 0.0, z], [10.02, 2.0, z + 2.0]);
    let walls = [[0.0, 4.0], [6.0, 16.0], [18.0, 20.0]].into_iter().fold(floor(20.0), wall);
    walls.door("near", door(4.0)).door("far", door(16.0))
}

#[test]
fn a_path_goes_round_an_area_only_when_that_is_cheaper() {
    let mesh = muddy();
    let path = |options: QueryOptions| mesh.with(&options).find_path(WEST, EAST).unwrap();
    let through = path(QueryOptions::new().area_cost(MUD, 2.0));
    assert!(through.length() < 17.5 && (20.0..22.0).contains(&through.cost()), "{through:?}");
    for options in [QueryOptions::new().area_cost(MUD, 10.0), QueryOptions::new().exclude(MUD)] {
        let round = path(options);
        assert!((27.0..27.7).contains(&round.length()) && round.cost() < 27.7, "{round:?}");
    }
    assert_eq!(path(QueryOptions::new().area_cost(MUD, f32::NAN)).corners().count(), 2);
}

#[test]
fn a_cheap_road_draws_paths_to_it() {
    let strip = |i: u8| {
        let x = f32::from(i) * 2.0;
        [slab([x, 0.0], [x + 2.0, 3.0], 0.0), slab([x, 3.0], [x + 2.0, 4.0], 0.0).area(7)]
    };
    let mesh = Navmesh::from_polygons((0..20).flat_map(strip)).unwrap();
    let road = QueryOptions::new().area_cost(7, 0.25);
    let path = mesh.with(&road).find_path([1.0, 0.0, 1.0], [39.0, 0.0, 1.0]).unwrap();
    assert!(path.cost() < 15.0, "{path:?}");
}

#[test]
fn every_query_keeps_out_of_an_excluded_area() {
    let (mesh, dry, mut rng) = (muddy(), QueryOptions::new().exclude(MUD), rng(1));
    let mesh = mesh.with(&dry);
    assert!((mesh.raycast(WEST, EAST).unwrap().end.x - 8.0).abs() < 0.21);
    assert!((mesh.nearest_point([9.0, 0.0, 5.0], 5.0).unwrap().x - 8.0).abs() < 0.21);
    assert!((0..100).all(|_| mesh.random_point(WEST, 9.0, &mut rng).unwrap().x < 8.21));
    assert!(!mesh.find_path(WEST, [10.0, 0.0, 5.0]).unwrap().is_complete());
}

#[test]
fn an_agent_plans_with_its_own_options() {
    let mut agent = Agent::new(WEST).with_options(QueryOptions::new().exclude(MUD).budget(1));
    agent.move_to(EAST, 0.0);
    agent.step(&muddy(), 0.0);
    assert!(agent.path().unwrap().is_complete() && agent.remaining_distance().unwrap() > 27.0);
}

#[test]
fn an_area_marks_only_its_own_floor() {
    let marked = Volume::cuboid([0.0, 2.5, 0.0], [9.0, 4.0, 9.0]);
    let mesh = bake(&floor(9.0).floor([0.0, 0.0], [9.0, 9.0], 3.0).area(MUD, marked));
    let dry = QueryOptions::new().exclude(MUD);
    assert_eq!(mesh.with(&dry).nearest_point([4.0, 3.0, 4.0], 9.0), Some(Vec3::new(4.0, 0.0, 4.0)));
    assert_eq!(mesh.with(&dry).find_path([4.0, 3.0, 4.0], [5.0, 0.0, 5.0]), None);
}

#[test]
fn doors_close_and_open_however_the_level_is_turned() {
    for turn in [0.0, 0.3, 0.8, 2.0].map(Quat::from_rotation_y) {
        let mut mesh = bake(&two_doors().transformed(|vertex| turn * vertex));
        let mut length = |name, open| {
            mesh.set_door_open(name, open).unwrap();
            let path = mesh.find_path(turn * WEST, turn * EAST).unwrap();
            assert_eq!(path.is_complete(), mesh.is_reachable(turn * WEST, turn * EAST));
            path.is_complete().then(|| path.length().round())
        };
        assert!(length("near", false).is_some_and(|length| length > 26.0));
        assert_eq!((length("far", false), length("near", true)), (None, Some(16.0)));
        assert!(mesh.doors().eq([("far", false), ("near", true)]));
        assert!(mesh.set_door_open("back", true).unwrap_err().to_string().contains("\"back\""));
    }
}

#[test]
fn an_agent_never_walks_through_a_door_that_closes_on_its_path() {
    let mut mesh = bake(&two_doors());
    for head_start in [1.0, 7.8] {
        mesh.set_door_open("near", true).unwrap();
        let mut agent = Agent::new(WEST).with_speed(1.0);
        agent.move_to(EAST, 0.0);
        agent.step(&mesh, head_start);
        mesh.set_door_open("near", false).unwrap();
        while agent.state().is_moving() {
            agent.step(&mesh, 0.1);
            assert!((agent.position().x - 10.0).abs() > 0.2 || agent.position().z > 15.0);
        }
        assert_eq!(agent.state(), MoveState::Arrived);
    }
}
