use bt_nav::{Level, MoveState, Navmesh, OffMeshLink, QueryOptions, glam::Vec3};

use crate::levels::{bake, chasm, nimble, slab, walled_yard};

const NEAR: Vec3 = Vec3::new(9.0, 0.0, 5.0);
const FAR: Vec3 = Vec3::new(14.0, 0.0, 5.0);
const WEST: Vec3 = Vec3::new(2.0, 0.0, 2.0);
const EAST: Vec3 = Vec3::new(20.0, 0.0, 8.0);

fn bridged(link: OffMeshLink) -> Navmesh {
    let mut mesh = bake(&chasm());
    mesh.add_links([link]).unwrap();
    mesh
}

#[test]
fn a_one_way_link_leads_one_way() {
    let mesh = bridged(OffMeshLink::one_way(NEAR, FAR));
    let there = mesh.find_path(WEST, EAST).unwrap();
    assert!(there.is_complete() && there.corners().eq([WEST, NEAR, FAR, EAST]));
    assert!(there.links().eq([(0, [NEAR, FAR])]));
    let back = mesh.find_path(EAST, WEST).unwrap();
    assert!(!back.is_complete() && !mesh.is_reachable(EAST, WEST) && back.end().x > 13.0);
    assert!(!mesh.raycast(NEAR, FAR).unwrap().is_clear());
}

#[test]
fn a_ladder_leads_up_and_down_and_costs_its_height() {
    let floors = [0.0, 4.0, 8.0].map(|y| slab([0.0, 0.0], [9.0, 9.0], y));
    let mut mesh = Navmesh::from_polygons(floors).unwrap();
    let at = |y| Vec3::new(5.0, y, 2.0);
    mesh.add_links([0.0, 4.0].map(|y| OffMeshLink::two_way(at(y), at(y + 4.0)))).unwrap();
    let down = mesh.find_path(WEST.with_y(8.0), WEST).unwrap();
    assert!(down.links().eq([(1, [at(8.0), at(4.0)]), (0, [at(4.0), at(0.0)])]));
    assert_eq!((down.length(), down.cost()), (6.0, 14.0));

    let mut agent = nimble(WEST);
    agent.move_to(at(8.0), 1.0);
    agent.step(&mesh, 99.0);
    assert_eq!((agent.state(), agent.position()), (MoveState::Arrived, at(8.0)));
}

#[test]
fn a_link_is_taken_only_when_it_is_open_and_cheaper() {
    let mut mesh = bake(&walled_yard());
    mesh.add_links([OffMeshLink::two_way(NEAR, FAR).area(2).door("vault")]).unwrap();
    let vaults = |mesh: &Navmesh, options| {
        mesh.with(&options).find_path(WEST, [18.0, 0.0, 2.0]).unwrap().links().count() == 1
    };
    assert!(vaults(&mesh, QueryOptions::new()));
    assert!(!vaults(&mesh, QueryOptions::new().area_cost(2, 20.0)));
    assert!(!vaults(&mesh, QueryOptions::new().exclude(2)));
    mesh.set_door_open("vault", false).unwrap();
    assert!(!vaults(&mesh, QueryOptions::new()));
}

#[test]
fn an_agent_finishes_a_jump_before_it_turns_back() {
    let mesh = bridged(OffMeshLink::two_way(NEAR, FAR));
    let mut agent = nimble(NEAR).with_speed(1.0);
    agent.move_to(EAST, 0.0);
    agent.step(&mesh, 2.5);
    agent.move_to(WEST, 0.0);
    agent.step(&mesh, 2.5);
    assert!(agent.position().distance(FAR) < 1e-4);
    agent.step(&mesh, 99.0);
    assert_eq!((agent.state(), agent.position()), (MoveState::Arrived, WEST));
}

#[test]
fn an_agent_does_not_stop_in_the_middle_of_a_jump() {
    let mut agent = nimble(WEST);
    agent.move_to(FAR + Vec3::X, 3.0);
    agent.step(&bridged(OffMeshLink::one_way(NEAR, FAR)), 99.0);
    assert!(agent.state() == MoveState::Arrived && agent.position().distance(FAR) < 1e-3);
}

#[test]
fn a_link_that_ends_nowhere_is_named_and_none_is_added() {
    let mut mesh = bake(&chasm());
    for bad in [Vec3::splat(50.0), Vec3::NAN] {
        let links = [OffMeshLink::two_way(NEAR, FAR).door("new"), OffMeshLink::one_way(NEAR, bad)];
        assert_eq!(mesh.add_links(links).unwrap_err().link, 1);
        assert!(!mesh.is_reachable(WEST, EAST) && mesh.doors().count() == 0);
    }
}

#[test]
fn a_wide_link_is_crossed_where_the_path_meets_it() {
    let mesh: Navmesh = bridged(OffMeshLink::one_way(NEAR, FAR).width(6.0));
    for (z, expected) in [(2.0, 2.0), (4.2, 4.2), (7.9, 7.9), (9.5, 8.0)] {
        let path = mesh.find_path([7.0, 0.0, z], [16.0, 0.0, z]).unwrap();
        let (number, [from, to]) = path.links().next().unwrap();
        assert!(number == 0 && from.z == to.z && (from.z - expected).abs() <= 0.5, "{z}: {from}");
    }
    assert!(!mesh.is_reachable(EAST, WEST));
}

#[test]
fn removing_a_link_leaves_the_numbers_of_the_others() {
    let create_link = |z: f32| OffMeshLink::two_way(NEAR.with_z(z), FAR.with_z(z)).width(1.0);
    let find_number =
        |mesh: &Navmesh| mesh.find_path(WEST, EAST.with_z(2.0))?.links().next().map(|it| it.0);
    let mut mesh: Navmesh = bake(&chasm());
    mesh.add_links([2.0, 8.0].map(create_link)).unwrap();
    assert_eq!(find_number(&mesh), Some(0));
    assert_eq!([mesh.remove_links([0, 7]), mesh.remove_links([0])], [1, 0]);
    assert_eq!(find_number(&mesh), Some(1));
    mesh.add_links([create_link(2.0)]).unwrap();
    assert_eq!(find_number(&mesh), Some(2));
    assert_eq!(mesh.remove_links([1, 2]), 2);
    assert!(!mesh.is_reachable(WEST, EAST));
}

#[test]
fn an_agent_avoids_a_removed_link_but_finishes_one_that_it_is_on() {
    for (seconds, expected) in [(2.0, MoveState::Failed), (9.0, MoveState::Arrived)] {
        let (mut mesh, mut agent) =
            (bridged(OffMeshLink::one_way(NEAR, FAR)), nimble(WEST).with_speed(1.0));
        agent.move_to(EAST, 0.0);
        agent.step(&mesh, seconds);
        mesh.remove_links([0]);
        (0..40).for_each(|_| agent.step(&mesh, 0.5));
        assert_eq!(agent.state(), expected);
    }
}
