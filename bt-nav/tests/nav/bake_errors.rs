use bt_nav::{BakeError, BakeSettings, BakeWarning, Baker, Geometry, Level, Navmesh, glam::Vec3};

use crate::levels::{bake, floor, walled_yard};

fn error(level: &Geometry) -> BakeError {
    Navmesh::bake(level, &BakeSettings::default()).map(|_| ()).unwrap_err()
}

#[test]
fn a_level_without_area_is_refused() {
    assert_eq!(error(&Geometry::new()), BakeError::Empty);
    assert_eq!(error(&floor(0.0)), BakeError::Empty);
}

#[test]
fn a_vertex_that_is_not_finite_names_its_triangle() {
    for bad in [f32::NAN, f32::INFINITY, 1e30] {
        let level = floor(10.0).triangle([[0.0, 0.0, 0.0], [0.0, bad, 1.0], [1.0, 0.0, 0.0]]);
        assert!(matches!(error(&level), BakeError::Vertex { triangle: 2, .. }));
        let level = floor(10.0).cuboid([bad, 0.0, 0.0], [1.0, 1.0, 1.0]);
        assert!(matches!(error(&level), BakeError::Vertex { .. }));
    }
}

#[test]
fn a_bad_index_names_its_triangle() {
    let error = Geometry::new().mesh(&[[0.0; 3]; 3], &[[0, 1, 2], [0, 1, 3]]).unwrap_err();
    assert_eq!(error.to_string(), "triangle 1 uses vertex 3, but there are only 3 vertices");
}

#[test]
fn a_triangle_far_overhead_changes_nothing() {
    let level = floor(10.0).floor([1.0, 1.0], [2.0, 2.0], 20_000.0);
    assert_eq!(bake(&level).area(), bake(&floor(10.0)).area());
}

#[test]
fn a_level_in_centimetres_that_exceeds_max_cells_is_refused_with_a_hint() {
    let message = error(&walled_yard().transformed(|v| v * 500.0)).to_string();
    assert!(message.contains("10000 by 10000 m") && message.contains("centimetres"), "{message}");
}

#[test]
fn long_slivers_count_towards_the_size_limit() {
    let sliver = |level: Geometry, i| {
        level.floor([-9e4, i as f32 * 20.0], [9e4, i as f32 * 20.0 + 0.1], 0.0)
    };
    assert!(matches!(error(&(0..50).fold(floor(10.0), sliver)), BakeError::TooLarge { .. }));
}

#[test]
fn a_level_in_kilometres_is_refused_with_its_size() {
    let message = error(&walled_yard().transformed(|v| v / 1000.0)).to_string();
    assert!(message.contains("0.02 by 0.02 m"), "{message}");
}

/// Returns the error of a bake of `level`, or else its warnings, as text.
fn get_diagnosis(level: &Geometry) -> String {
    match Navmesh::bake(level, &BakeSettings::default()) {
        Ok(mesh) => mesh.get_warnings().iter().map(ToString::to_string).collect(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_flipped_level_is_diagnosed() {
    let flip = |v: Vec3| v * Vec3::new(1.0, -1.0, -1.0);
    assert_eq!(error(&walled_yard().transformed(flip)), BakeError::UpsideDown);
    let with_crate = floor(20.0).cuboid([2.0, 0.0, 2.0], [5.0, 3.0, 5.0]);
    assert_eq!(bake(&with_crate.transformed(flip)).get_warnings(), [BakeWarning::UpsideDown]);
}

#[test]
fn a_z_up_level_is_diagnosed() {
    let slab = Geometry::new().cuboid([0.0, -2.0, 0.0], [20.0, 0.0, 20.0]);
    for level in [walled_yard(), slab] {
        assert!(get_diagnosis(&level.transformed(|v| Vec3::new(v.x, -v.z, v.y))).contains("Z-up"));
    }
}

#[test]
fn a_street_between_tall_walls_bakes() {
    let ledge = Geometry::new()
        .floor([0.0, 0.0], [60.0, 6.0], 0.0)
        .cuboid([0.0, 0.0, -1.0], [60.0, 20.0, 0.0]);
    for level in [ledge.clone().cuboid([0.0, 0.0, 6.0], [60.0, 20.0, 7.0]), ledge] {
        assert!(bake(&level).is_reachable([1.0, 0.0, 3.0], [59.0, 0.0, 3.0]));
        let unchecked = BakeSettings::default().check_orientation(false);
        assert_eq!(Navmesh::bake(&level, &unchecked).unwrap().get_warnings(), []);
    }
}

#[test]
fn a_plain_of_one_kilometre_bakes() {
    let path = bake(&floor(1000.0)).find_path([1.0, 0.0, 1.0], [999.0, 0.0, 700.0]).unwrap();
    assert!(path.is_complete() && path.corners().count() == 2);
}

#[test]
fn only_the_loaded_part_counts_towards_the_size_limit() {
    let mut baker = Baker::new(&floor(50_000.0), &BakeSettings::default()).unwrap();
    baker.set_loaded([[[900.0, 900.0], [1000.0, 1000.0]]]);
    assert!(baker.bake().unwrap().is_reachable([901.0, 0.0, 901.0], [999.0, 0.0, 999.0]));
}

#[test]
fn a_tower_of_300_floors_bakes() {
    let storey = |level: Geometry, i| level.floor([0.0, 0.0], [3.0, 3.0], 3.0 * i as f32);
    let area: f32 = bake(&(0..300).fold(Geometry::new(), storey)).area();
    assert!((area / 300.0 - 2.2 * 2.2).abs() < 0.02, "{area}");
}

#[test]
fn a_setting_out_of_range_is_named() {
    type Setter = fn(BakeSettings, f32) -> BakeSettings;
    let setters: [(&str, Setter); 7] = [
        ("agent_radius", BakeSettings::agent_radius),
        ("agent_height", BakeSettings::agent_height),
        ("max_step", BakeSettings::max_step),
        ("max_slope", BakeSettings::max_slope),
        ("cell_size", BakeSettings::cell_size),
        ("cell_height", BakeSettings::cell_height),
        ("min_island_area", BakeSettings::min_island_area),
    ];
    for (name, set) in setters {
        for bad in [f32::NAN, -1.0] {
            let error = Navmesh::bake(&floor(5.0), &set(BakeSettings::default(), bad)).unwrap_err();
            assert!(error.to_string().starts_with(name), "{error}");
        }
    }
}

#[test]
fn a_level_that_may_be_in_centimetres_bakes_with_a_warning_unless_the_check_is_off() {
    let furnished = floor(6.0).cuboid([2.0, 0.0, 0.0], [2.1, 2.5, 4.0]);
    for room in [floor(2.0), floor(8.0), furnished] {
        let mesh: Navmesh = bake(&room.transformed(|v| v * 100.0));
        assert!(matches!(mesh.get_warnings(), [BakeWarning::Centimetres { .. }]));
        assert!(mesh.is_reachable([1.0, 0.0, 1.0], [199.0, 0.0, 199.0]));
    }
    let unchecked = BakeSettings::default().check_units(false);
    assert_eq!(Navmesh::bake(&floor(250.0), &unchecked).unwrap().get_warnings(), []);
    assert_eq!(bake(&floor(250.0).cuboid([9.0; 3], [10.0; 3])).get_warnings(), []);
}

#[test]
fn a_volume_that_is_nowhere_is_named() {
    for bad in
        [bt_nav::Volume::cuboid([f32::NAN; 3], [1.0; 3]), bt_nav::Volume::around([[0.0; 3]; 0])]
    {
        assert!(matches!(error(&floor(5.0).area(1, bad)), BakeError::Volume { volume: 0, .. }));
    }
}
