use std::io;

use bt_nav::{Geometry, GltfError, glam::Vec3};
use rand::RngExt;
use serde_json::{Value, json};

use crate::levels::{bake, rng};

/// A square that faces up, used by a node under a parent.
const JSON: &str = r#"{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],
"extensionsRequired":["KHR_texture_basisu"],
"nodes":[{"translation":[10,1,0],"rotation":[0,1,0,0],"children":[1]},{"scale":[2,1,3],"mesh":0}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
{"bufferView":1,"componentType":5123,"count":6,"type":"SCALAR"}],
"bufferViews":[{"buffer":0,"byteLength":64,"byteStride":16},{"buffer":0,"byteOffset":64,"byteLength":12}],
"buffers":[{"uri":"my%20level.bin"}]}"#;

fn buffer() -> Vec<u8> {
    let corners = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]];
    let positions = corners.into_iter().flat_map(|[x, z]: [f32; 2]| [x, 0.0, z, 99.0]);
    let indices = [0, 1, 2, 1, 3, 2].into_iter().flat_map(u16::to_le_bytes);
    positions.flat_map(f32::to_le_bytes).chain(indices).collect()
}

fn glb() -> Vec<u8> {
    let chunk =
        |kind: &[u8], data: &[u8]| [&(data.len() as u32).to_le_bytes(), kind, data].concat();
    let json = JSON.replace(r#""uri":"my%20level.bin""#, "");
    let body = [chunk(b"JSON", json.as_bytes()), chunk(b"BIN\0", &buffer())].concat();
    [b"glTF\x02\0\0\0", &(body.len() as u32 + 12).to_le_bytes()[..], &body].concat()
}

fn read(contents: impl AsRef<[u8]>) -> Result<Geometry, GltfError> {
    let file =
        |name: &str| (name == "my level.bin").then(buffer).ok_or(io::ErrorKind::NotFound.into());
    Geometry::from_gltf(contents, file)
}

fn upward_area(level: &Geometry) -> f32 {
    level.triangles().iter().map(|&[a, b, c]| (b - a).cross(c - a).y / 2.0).sum()
}

#[test]
fn the_transforms_of_nodes_are_applied() {
    let level = read(JSON).unwrap();
    assert_eq!(
        level.triangles()[0],
        [[10.0, 1.0, 0.0], [10.0, 1.0, -3.0], [8.0, 1.0, 0.0]].map(Vec3::from)
    );
    assert_eq!(upward_area(&level), 6.0);
}

#[test]
fn a_mirrored_floor_still_faces_up() {
    assert_eq!(upward_area(&read(JSON.replace("[2,1,3]", "[-2,1,3]")).unwrap()), 6.0);
}

#[test]
fn every_form_of_a_file_gives_the_same_triangles() {
    let embedded: String = buffer().iter().map(|byte| format!("%{byte:02x}")).collect();
    let forms: [Vec<u8>; 6] = [
        JSON.replace(r#""count":6"#, r#""count":6.0"#)
            .replace(r#""mesh":0"#, r#""mesh":0e0"#)
            .into(),
        glb(),
        format!("\u{feff}{JSON}").replace('\n', "\r\n").into(),
        JSON.replace("my%20level.bin", &format!("data:application/gltf-buffer,{embedded}")).into(),
        JSON.replace(r#""indices":1"#, r#""mode":5"#).into(),
        JSON.replace(r#""scale":[2,1,3]"#, r#""matrix":[2,0,0,0,0,1,0,0,0,0,3,0,0,0,0,1]"#).into(),
    ];
    for form in forms {
        assert_eq!(read(form), Ok(read(JSON).unwrap()));
    }
}

#[test]
fn a_fault_names_its_part() {
    let faults = [
        (r#""mesh":0"#, r#""children":[0]"#, "node 0: it has two parents, or is its own ancestor"),
        (r#""mesh":0"#, r#""mesh":4"#, "mesh 4: the file has no such part"),
        (r#""count":4"#, r#""count":5"#, "accessor 0: it runs past the end"),
        (r#""count":4"#, r#""count":0"#, "mesh 0: triangle 0 uses vertex 0"),
        (r#""count":6"#, r#""count":4000000000"#, "a scene needs 1 to 20000000 triangles"),
        ("5126", "5124", "accessor 0: componentType 5124 is unknown"),
        ("VEC3", "VEC2", r#"accessor 0: its type is "VEC2"; expected "VEC3""#),
        (
            r#""count":4"#,
            r#""count":4.5"#,
            "this is not a glTF 2 file: found 4.5, expected an integer",
        ),
        (
            r#"{"bufferView":0,"componentType":5126,"count":4"#,
            r#"{"componentType":5126,"count":4e9"#,
            "accessor 0: its 4000000000 elements",
        ),
        ("my%20", "no%20", "buffer 0: \"no level.bin\": "),
        (
            "KHR_texture_basisu",
            "EXT_mesh_subdivision",
            r#"the file requires the unsupported extension "EXT_mesh_subdivision""#,
        ),
        ("]}]", "]]", "this is not a glTF 2 file: "),
    ];
    for (right, wrong, cause) in faults {
        let message = read(JSON.replace(right, wrong)).unwrap_err().to_string();
        assert!(message.starts_with(cause), "{message}");
    }
}

#[test]
fn a_cut_or_damaged_file_causes_no_panic() {
    let (glb, mut rng) = (glb(), rng(1));
    assert!((0..glb.len()).all(|length| read(&glb[..length]).is_err()));
    let digits: Vec<_> = (0..glb.len()).filter(|&at| at < 20 || glb[at].is_ascii_digit()).collect();
    let survives = |_: &u32| {
        let mut file = glb.clone();
        (0..3).for_each(|_| {
            file[digits[rng.random_range(0..digits.len())]] = rng.random_range(b'0'..=b'9')
        });
        read(file).is_ok()
    };
    assert!((10..2900).contains(&(0..3000).filter(survives).count()));
}

/// A unit square that faces up, as a strip.
const SQUARE: [f32; 12] = [0., 0., 0., 0., 0., 1., 1., 0., 0., 1., 0., 1.];

/// Builds a document of one node, whose mesh has the first accessor as its positions.
struct DocumentBuilder {
    json: Value,
    buffer: Vec<u8>,
}

impl DocumentBuilder {
    fn new() -> Self {
        let json: Value = json!({
            "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "buffers": [{"uri": "a.bin"}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
            "accessors": [], "bufferViews": [],
        });
        Self { json, buffer: Vec::new() }
    }

    /// Adds an accessor and a buffer view, which have the same index.
    fn add_accessor(
        &mut self,
        element_type: &str,
        component_type: u32,
        count: usize,
        bytes: &[u8],
    ) -> usize {
        let views: &mut Vec<Value> = self.json["bufferViews"].as_array_mut().unwrap();
        let index: usize = views.len();
        views
            .push(json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()}));
        self.buffer.extend(bytes);
        self.json["accessors"].as_array_mut().unwrap().push(json!({
            "bufferView": index, "type": element_type, "componentType": component_type, "count": count,
        }));
        index
    }

    fn add_floats(&mut self, element_type: &str, count: usize, floats: &[f32]) -> usize {
        let bytes: Vec<u8> = floats.iter().flat_map(|it| it.to_le_bytes()).collect();
        self.add_accessor(element_type, 5126, count, &bytes)
    }

    fn from_square() -> Self {
        let mut builder = Self::new();
        builder.add_floats("VEC3", 4, &SQUARE);
        builder
    }

    fn get_primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn read_geometry(&self) -> Geometry {
        Geometry::from_gltf(self.json.to_string(), |_| Ok(self.buffer.clone())).unwrap()
    }

    /// The last vertex of the square, in each instance.
    fn read_last_vertices(&self) -> Vec<[f32; 3]> {
        let geometry: Geometry = self.read_geometry();
        let round = |vertex: Vec3| ((vertex * 1e3).round() / 1e3).to_array();
        geometry.triangles().chunks(2).map(|pair| round(pair[1][1])).collect()
    }
}

#[test]
fn quantised_positions_are_read() {
    let mut builder = DocumentBuilder::new();
    let bytes: Vec<u8> =
        SQUARE.iter().flat_map(|it| ((it * -32_767.0) as i16).to_le_bytes()).collect();
    builder.add_accessor("VEC3", 5122, 4, &bytes);
    builder.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    assert_eq!(builder.read_last_vertices(), [[-32_767.0, 0.0, -32_767.0]]);
    builder.json["accessors"][0]["normalized"] = json!(true);
    assert_eq!(builder.read_last_vertices(), [[-1.0, 0.0, -1.0]]);
}

#[test]
fn sparse_values_replace_those_of_a_view_or_zeros() {
    let mut builder = DocumentBuilder::from_square();
    let (indices, values) = (
        builder.add_accessor("SCALAR", 5121, 1, &[3]),
        builder.add_floats("VEC3", 1, &[4.0, 5.0, 6.0]),
    );
    builder.json["accessors"][0]["sparse"] = json!({
        "count": 1, "indices": {"bufferView": indices, "componentType": 5121}, "values": {"bufferView": values},
    });
    let last = Vec3::new(4.0, 5.0, 6.0);
    assert_eq!(builder.read_geometry().triangles()[1], [Vec3::Z, last, Vec3::X]);
    builder.json["accessors"][0]["bufferView"] = Value::Null;
    assert_eq!(builder.read_geometry().triangles()[1], [Vec3::ZERO, last, Vec3::ZERO]);
}

#[test]
fn each_instance_is_transformed_before_its_node() {
    let mut builder = DocumentBuilder::from_square();
    let attributes: Value = json!({
        "TRANSLATION": builder.add_floats("VEC3", 2, &[0., 1., 0., 10., 0., 0.]),
        "ROTATION": builder.add_floats("VEC4", 2, &[0., 0., 0., 1., 0., 1., 0., 0.]),
        "SCALE": builder.add_floats("VEC3", 2, &[1., 1., 1., 3., 1., 1.]),
    });
    builder.json["nodes"][0] = json!({
        "mesh": 0, "scale": [2, 2, 2], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": attributes}},
    });
    assert_eq!(builder.read_last_vertices(), [[2.0, 2.0, 2.0], [14.0, 0.0, -2.0]]);
}

#[test]
fn default_morph_weights_are_applied_and_those_of_a_node_take_precedence() {
    let mut builder = DocumentBuilder::from_square();
    let target: usize = builder.add_floats("VEC3", 4, &[0.0, 4.0, 0.0].repeat(4));
    builder.get_primitive()["targets"] = json!([{"POSITION": target}]);
    builder.json["meshes"][0]["weights"] = json!([0.5]);
    builder.json["nodes"] = json!([{"mesh": 0, "children": [1]}, {"mesh": 0, "weights": [0.25]}]);
    assert_eq!(builder.read_last_vertices(), [[1.0, 2.0, 1.0], [1.0, 1.0, 1.0]]);
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    let mut builder = DocumentBuilder::from_square();
    let inverse_bind = bt_nav::glam::Mat4::from_translation(Vec3::NEG_Y).to_cols_array();
    let matrices: usize = builder.add_floats("MAT4", 2, &inverse_bind.repeat(2));
    let attributes: Value = json!({
        "POSITION": 0,
        "JOINTS_0": builder.add_accessor("VEC4", 5121, 4, &[0, 1, 0, 0].repeat(4)),
        "WEIGHTS_0": builder.add_floats("VEC4", 4, &[0.75, 0.25, 0.0, 0.0].repeat(4)),
    });
    builder.get_primitive()["attributes"] = attributes;
    builder.json["skins"] = json!([{"joints": [1, 2], "inverseBindMatrices": matrices}]);
    builder.json["nodes"] = json!([
        {"mesh": 0, "skin": 0, "translation": [100, 0, 0]},
        {"translation": [0, 3, 0], "children": [2]},
        {"translation": [8, 0, 0]},
    ]);
    assert_eq!(builder.read_last_vertices(), [[3.0, 2.0, 1.0]]);
}

#[test]
fn a_double_sided_floor_that_faces_down_is_walkable() {
    let mut builder = DocumentBuilder::from_square();
    builder.json["nodes"][0] = json!({"mesh": 0, "rotation": [1, 0, 0, 0], "scale": [5, 5, 5]});
    builder.get_primitive()["material"] = json!(0);
    builder.json["materials"] = json!([{}]);
    assert_eq!(upward_area(&builder.read_geometry()), -25.0);
    builder.json["materials"][0]["doubleSided"] = json!(true);
    assert!(bake(&builder.read_geometry()).area() > 17.0);
}

#[test]
fn a_double_sided_solid_keeps_its_underside() {
    let (mut builder, cuboid) =
        (DocumentBuilder::new(), Geometry::new().cuboid([0.0; 3], [3.0; 3]));
    let floats: Vec<f32> = cuboid.triangles().iter().flatten().flat_map(Vec3::to_array).collect();
    builder.add_floats("VEC3", 36, &floats);
    *builder.get_primitive() = json!({"attributes": {"POSITION": 0}, "material": 0});
    builder.json["materials"] = json!([{"doubleSided": true}]);
    assert_eq!(builder.read_geometry(), cuboid);
}

/// Decoding it for each primitive would exceed the limit on decoded data many times over.
#[test]
fn an_accessor_that_primitives_share_is_decoded_once() {
    let mut builder = DocumentBuilder::new();
    builder.add_floats("VEC3", 200_000, &SQUARE.repeat(50_000));
    let indices: usize = builder.add_accessor("SCALAR", 5121, 3, &[0, 1, 2]);
    let primitive: Value = json!({"attributes": {"POSITION": 0}, "indices": indices});
    builder.json["meshes"][0]["primitives"] = vec![primitive; 5000].into();
    assert_eq!(builder.read_geometry().triangles().len(), 5000);
}

/// One terrain of 8 by 8 squares, compressed by the reference encoders of Draco and meshopt.
const COMPRESSED_FILES: [&[u8]; 3] = [
    include_bytes!("gltf/draco.glb"),
    include_bytes!("gltf/meshopt-ext.glb"),
    include_bytes!("gltf/meshopt-khr.glb"),
];

#[test]
fn compressed_meshes_are_read() {
    for file in COMPRESSED_FILES {
        let terrain: Geometry = read(file).unwrap();
        assert_eq!(terrain.triangles().len(), 128);
        assert!((upward_area(&terrain) - 64.0).abs() < 0.05);
        let is_on_terrain = |it: &Vec3| (it.y - it.x * it.z / 32.0).abs() < 0.01;
        assert!(terrain.triangles().iter().flatten().all(is_on_terrain));
    }
}

#[test]
fn damaged_compressed_data_causes_no_panic() {
    let mut rng = rng(2);
    for file in COMPRESSED_FILES {
        let binary_start: usize = file.windows(4).position(|it| it == b"BIN\0").unwrap() + 4;
        let is_refused = |_: &u32| {
            let mut damaged: Vec<u8> = file.to_vec();
            (0..2).for_each(|_| damaged[rng.random_range(binary_start..file.len())] = rng.random());
            read(damaged).is_err()
        };
        assert!((0..1000).filter(is_refused).count() > 100);
    }
}
