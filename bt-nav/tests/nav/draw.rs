use bt_nav::{DebugDraw, Ink, Level, Navmesh, OffMeshLink, Svg, glam::Vec3};

use crate::levels::slab;

/// The summed length of the lines of each ink.
#[derive(Default)]
struct Ruler(std::collections::HashMap<Ink, f32>);

impl DebugDraw for Ruler {
    fn line(&mut self, points: &[Vec3], ink: Ink) {
        let legs = points.array_windows().map(|[a, b]| a.distance(*b));
        *self.0.entry(ink).or_default() += legs.sum::<f32>();
    }
}

#[test]
fn a_mesh_shows_its_ground_edges_doors_links_and_paths() {
    let polygons = [slab([0.0, 0.0], [4.0, 4.0], 0.0), slab([4.0, 1.0], [6.0, 2.0], 0.0).door("d")];
    let mut mesh = Navmesh::from_polygons(polygons).unwrap();
    mesh.add_links([OffMeshLink::one_way([1.0, 0.0, 1.0], [1.0, 0.0, 3.0])]).unwrap();
    let mut ruler = Ruler::default();
    mesh.draw(&mut ruler);
    mesh.find_path([2.0, 0.0, 1.5], [5.0, 0.0, 1.5])
        .unwrap()
        .draw(&mut ruler as &mut dyn DebugDraw);
    let lengths = [
        (Ink::Ground, 16.0),
        (Ink::Door, 6.0),
        (Ink::Edge, 20.0),
        (Ink::Link, 2.0),
        (Ink::Path, 3.0),
    ];
    assert_eq!(ruler.0, lengths.into());
}

#[test]
fn a_picture_keeps_its_title_as_text_and_leaves_out_bad_points() {
    let mut svg = Svg::new("<a>&\u{1}");
    svg.line(&[Vec3::NAN, Vec3::ONE], Ink::Path);
    let text = svg.to_string();
    assert!(text.contains("<title>&lt;a&gt;&amp;?</title>") && !text.contains("NaN"), "{text}");
}
