use bt_nav::{
    Level,
    glam::{Vec3, Vec3Swizzles},
};

use rand::RngExt;

use crate::levels::{bake, chasm, cluttered, floor, rng, walk, walled_yard};

#[test]
fn points_that_see_each_other_are_joined_by_a_straight_line() {
    let mesh = bake(&floor(60.0));
    for to in [[59.0, 0.0, 41.0], [51.2, 0.0, 51.2], [12.8, 0.0, 50.0]] {
        let path = mesh.find_path([12.8, 0.0, 12.8], to).unwrap();
        assert_eq!(path.corners().collect::<Vec<_>>(), [[12.8, 0.0, 12.8], to].map(Vec3::from));
    }
}

#[test]
fn a_path_round_a_wall_is_taut() {
    let path = bake(&walled_yard()).find_path([5.0, 0.0, 5.0], [15.0, 0.0, 5.0]).unwrap();
    assert!(path.is_complete());
    assert!((22.5..24.5).contains(&path.length()), "{}", path.length());
}

#[test]
fn paths_between_polygon_corners_stay_on_the_mesh() {
    let mesh = bake(&cluttered(3));
    let corners: Vec<_> = mesh.polygons().flatten().collect();
    for (i, &from) in corners.iter().enumerate().step_by(7) {
        walk(&mesh, from, corners[i * 31 % corners.len()]);
    }
}

#[test]
fn a_path_to_its_own_start_is_complete_and_has_no_length() {
    let path = bake(&floor(5.0)).find_path([2.0, 0.0, 2.0], [2.0, 0.0, 2.0]).unwrap();
    assert_eq!((path.is_complete(), path.length(), path.corners().count()), (true, 0.0, 2));
}

#[test]
fn an_unreachable_goal_gives_a_partial_path_to_the_nearest_point() {
    let mesh = bake(&chasm());
    for goal in [[18.0, 0.0, 7.0], [11.5, 0.0, 7.0], [900.0, 0.0, 7.0]] {
        let path = mesh.find_path([2.0, 0.0, 2.0], goal).unwrap();
        assert!(!path.is_complete() && !mesh.is_reachable([2.0, 0.0, 2.0], goal));
        assert!(path.end().distance(Vec3::new(9.5, 0.0, 7.0)) < 0.2, "{}", path.end());
    }
}

#[test]
fn there_is_no_path_from_off_the_level_or_to_nowhere() {
    let mesh = bake(&floor(10.0));
    assert_eq!(mesh.find_path([50.0, 0.0, 5.0], [5.0, 0.0, 5.0]), None);
    for bad in [f32::NAN, f32::INFINITY, f32::MAX] {
        assert_eq!(mesh.find_path([bad, 0.0, 5.0], [5.0, 0.0, 5.0]), None);
        assert_eq!(mesh.find_path([5.0, 0.0, 5.0], [5.0, bad, 5.0]), None);
        assert_eq!(mesh.nearest_point([5.0, 0.0, bad], f32::INFINITY), None);
    }
}

#[test]
fn the_nearest_point_keeps_to_its_range() {
    let mesh = bake(&floor(10.0));
    assert_eq!(mesh.nearest_point([5.0, 2.0, 5.0], 2.0), Some(Vec3::new(5.0, 0.0, 5.0)));
    for range in [1.9, -3.0, f32::NAN] {
        assert_eq!(mesh.nearest_point([5.0, 2.0, 5.0], range), None);
    }
}

#[test]
fn random_points_are_spread_evenly_over_the_circle() {
    let (mesh, mut rng) = (bake(&floor(30.0)), rng(1));
    let centre = Vec3::new(12.0, 0.0, 12.0);
    let offsets: Vec<_> =
        (0..2000).map(|_| mesh.random_point(centre, 4.0, &mut rng).unwrap() - centre).collect();
    assert!(offsets.iter().all(|offset| offset.length() <= 4.0));
    let count = |test: fn(&&Vec3) -> bool| offsets.iter().filter(test).count();
    assert!((430..570).contains(&count(|offset| offset.length() < 2.0)));
    assert!((430..570).contains(&count(|offset| offset.xz().min_element() > 0.0)));
}

#[test]
fn random_points_are_never_behind_a_wall_or_inside_a_closed_box() {
    let mesh = bake(&walled_yard().cuboid([2.0, 0.0, 2.0], [7.0, 3.0, 7.0]));
    let mut rng = rng(2);
    for _ in 0..500 {
        let point = mesh.random_point([8.5, 0.0, 4.0], 5.0, &mut rng).unwrap();
        let in_box = (2.0..7.0).contains(&point.x) && (2.0..7.0).contains(&point.z);
        assert!(point.x < 9.8 && point.y == 0.0 && !in_box, "{point}");
    }
}

#[test]
fn any_radius_gives_a_point_or_none() {
    let (mesh, mut rng) = (bake(&floor(10.0)), rng(3));
    let centre = Vec3::new(5.0, 0.0, 5.0);
    assert_eq!(mesh.random_point(centre, 0.0, &mut rng), Some(centre));
    assert!(
        mesh.random_point(centre, f32::INFINITY, &mut rng).is_some_and(|point| point != centre)
    );
    assert_eq!(mesh.random_point(centre, -1.0, &mut rng), None);
    assert_eq!(mesh.random_point(centre, f32::NAN, &mut rng), None);
    assert_eq!(mesh.random_point([50.0, 0.0, 0.0], 1.0, &mut rng), None);
}

#[test]
fn a_line_through_the_corners_and_along_the_edges_of_tiles_is_straight() {
    let mesh = bake(&floor(60.0));
    let inner = |corner: &Vec3| corner.xz().min_element() > 1.0 && corner.max_element() < 59.0;
    let corners: Vec<_> = mesh.polygons().flatten().filter(inner).step_by(3).collect();
    assert!(corners.len() > 15);
    for (&a, &b) in corners.iter().flat_map(|a| corners.iter().map(move |b| (a, b))) {
        for (from, to) in [(a, b), (a.lerp(b, 0.1), a.lerp(b, 1.05))] {
            assert_eq!(mesh.find_path(from, to).unwrap().corners().count(), 2, "{from} to {to}");
        }
    }
}

#[test]
fn a_path_bends_only_where_the_mesh_ends() {
    let (mesh, mut rng) = (bake(&floor(70.0).cuboid([34.0, 0.0, 0.0], [35.0, 3.0, 55.0])), rng(6));
    for _ in 0..200 {
        let mut point =
            |x: f32| [x + rng.random_range(1.0..33.0), 0.0, rng.random_range(1.0..54.0)];
        let path = mesh.find_path(point(0.0), point(35.0)).unwrap();
        let corners: Vec<_> = path.corners().collect();
        let by_the_wall = |at: &Vec3| (at.x - 34.5).abs() < 1.3;
        assert!(corners[1..corners.len() - 1].iter().all(by_the_wall), "{corners:?}");
    }
}

#[test]
fn rays_stay_on_the_mesh_and_agree_with_paths() {
    let (mesh, mut rng, mut clear) = (bake(&cluttered(2)), rng(7), 0);
    for _ in 0..300 {
        let [from, to] =
            [(); 2].map(|_| mesh.random_point([15.0, 0.0, 15.0], 30.0, &mut rng).unwrap());
        let (ray, path) = (mesh.raycast(from, to).unwrap(), mesh.find_path(from, to).unwrap());
        assert_eq!(ray.is_clear(), path.corners().count() == 2, "{from} to {to}");
        let walked = mesh.find_path(from, ray.end).unwrap().length();
        assert!((walked - from.xz().distance(ray.end.xz())).abs() < 1e-3, "{from} to {to}");
        if let Some(normal) = ray.normal {
            assert!(normal.dot(to - from) < 0.0);
            assert_eq!(mesh.nearest_point(ray.end - normal * 0.01, 0.001), None, "{from} to {to}");
        }
        clear += usize::from(ray.is_clear());
    }
    assert!((30..270).contains(&clear), "{clear}");
}

#[test]
fn crossings_follow_the_ground_between_corners() {
    let hump = floor(30.0).ramp([5.0, 0.0, 15.0], [12.8, 2.0, 15.0], 8.0);
    let mesh = bake(&hump.ramp([20.0, 0.0, 15.0], [12.8, 2.0, 15.0], 8.0));
    let options = bt_nav::QueryOptions::new().crossings(true);
    let path = mesh.with(&options).find_path([2.0, 0.0, 15.0], [25.0, 0.0, 15.0]).unwrap();
    assert!(path.corners().all(|at| at.y == 0.0) && path.points().any(|at| at.y > 1.8));
}

#[test]
fn a_point_belongs_to_the_floor_beneath_it_unless_it_is_just_below_a_surface() {
    let mesh = bake(&floor(10.0).floor([0.0, 0.0], [10.0, 10.0], 3.0));
    for x in [5.0, 0.1] {
        for (y, expected) in [(-1.0, 0.0), (1.7, 0.0), (2.7, 0.0), (2.8, 3.0), (9.0, 3.0)] {
            let path = mesh.find_path([2.0, expected, 2.0], [x, y, 5.0]).unwrap();
            assert_eq!((path.is_complete(), path.end().y), (true, expected), "{x}, {y}");
        }
    }
}

#[test]
fn a_ray_that_ends_under_its_target_is_not_clear() {
    let mesh = bake(&floor(20.0).floor([12.0, 0.0], [20.0, 10.0], 3.0));
    let ray = mesh.raycast([2.0, 0.0, 5.0], [15.0, 3.0, 5.0]).unwrap();
    assert_eq!((ray.is_clear(), ray.end, ray.normal), (false, Vec3::new(15.0, 0.0, 5.0), None));
    for to in [[15.0, 1.7, 5.0], [15.0, 3.0, 15.0]] {
        assert!(mesh.raycast([2.0, 0.0, 5.0], to).unwrap().is_clear(), "{to:?}");
    }
}
