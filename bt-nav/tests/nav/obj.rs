use bt_nav::{Geometry, ObjError, glam::Vec3};

const CLEAN: &str = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3\nf 1 3 4\n";

#[test]
fn every_spelling_of_a_file_gives_the_same_triangles() {
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spellings: [Vec<u8>; 9] = [
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        format!("\u{feff}{CLEAN}").into(),
        utf16,
        [b"# caf\xe9\n", CLEAN.as_bytes()].concat(),
        CLEAN.replace('\n', " # C:\\levels\\\n\n").replace(' ', "\t ").into(),
        CLEAN.replace("f 1 2 3", "vn 0 1 0\nusemtl stone\nf 1//1 2/1/1 \\\n 3/1").into(),
        CLEAN.replace("f 1 3 4", "f -4 -2 -1").into(),
        CLEAN.replace("v 9 0 9", "v 9e0 +0.0 9. 0.5 0.5 0.5").into(),
    ];
    for spelling in spellings {
        assert_eq!(Geometry::from_obj(&spelling), Geometry::from_obj(CLEAN), "{spelling:?}");
    }
}

#[test]
fn a_concave_face_keeps_its_shape_and_its_side() {
    let corners = "v 4 0 0\nv 0 0 0\nv 0 0 4\nv 1 0 4\nv 1 0 1\nv 4 0 1\n";
    for (face, up) in [("f 1 2 3 4 5 6", 1.0), ("f 6 5 4 3 2 1", -1.0)] {
        let level = Geometry::from_obj(format!("{corners}{face}")).unwrap();
        let areas = level.triangles().iter().map(|&[a, b, c]| (b - a).cross(c - a) / 2.0);
        assert!(areas.clone().all(|area| area.y * up > 0.0));
        assert_eq!(areas.sum::<Vec3>().y, 7.0 * up);
    }
}

#[test]
fn a_fault_is_reported_with_its_line() {
    let faults = [
        ("v 1 2", "line 7: a vertex needs three coordinates"),
        ("v 1,5 2 3", "line 7: \"1,5\" is not a finite number such as -1.5"),
        ("v 1 nan 3", "line 7: \"nan\" is not a finite number such as -1.5"),
        ("f 1 2 5", "line 7: no vertex 5 among the 4 before this face"),
        ("f 0 1 2", "line 7: no vertex 0 among the 4 before this face"),
        ("f 1 2 -5", "line 7: no vertex -5 among the 4 before this face"),
        ("f 1 2 x", "line 7: \"x\" is not a vertex number"),
        ("f 1 2", "line 7: a face needs 3 to 10000 corners, but has 2"),
    ];
    for (fault, message) in faults {
        assert_eq!(Geometry::from_obj(format!("{CLEAN}{fault}")).unwrap_err().to_string(), message);
    }
}

#[test]
fn other_text_is_not_an_empty_level() {
    assert_eq!(Geometry::from_obj("Dear diary"), Err(ObjError::NoFaces));
    assert_eq!(Geometry::from_obj(""), Err(ObjError::NoFaces));
}

#[test]
fn too_large_a_file_is_refused() {
    assert_eq!(Geometry::from_obj(vec![0; 257 << 20]), Err(ObjError::TooLarge));
    let face = format!("f{}\n", " 1".repeat(10_000));
    assert_eq!(Geometry::from_obj(CLEAN.to_owned() + &face.repeat(501)), Err(ObjError::TooLarge));
}
