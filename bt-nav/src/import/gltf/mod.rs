//! Only triangles and transforms matter to a bake, so they are read here. The `gltf` crate panics
//! on some damaged accessors and headers, and refuses a file for extensions that only its
//! materials need.

mod accessors;
mod buffers;
mod error;
mod mesh;
mod scene;
mod schema;

use std::io;

use glam::Vec3;

pub use self::error::GltfError;
use self::{
    accessors::Accessors,
    buffers::{Buffers, split_container},
    error::MAX_TRIANGLE_COUNT,
    mesh::{Pose, Triangle, count_triangles, read_triangles},
    scene::Scene,
    schema::{Document, Node},
};
use super::shells::orient_upwards;
use crate::Geometry;

const GEOMETRY_EXTENSIONS: [&str; 5] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
];

/// An extension has no effect on geometry if a word of its name starts with one of these.
const IGNORED_EXTENSION_TOPICS: &str = "animation audio camera hoverability image interactivity \
    light material metadata physics selectability shader technique texture visibility xmp";

impl Geometry {
    /// Reads the default scene from the contents of a `.gltf` or `.glb` file, with each mesh where
    /// its nodes put it. Needs the `gltf` feature.
    ///
    /// Meshes may be quantised, sparse, instanced, or compressed with Draco or meshopt. Skins and
    /// default morph weights are applied. A `doubleSided` floor is walkable whichever way it faces.
    ///
    /// `read_file` is given the name of each buffer that is kept in a file of its own.
    ///
    /// ```no_run
    /// use std::{fs, path::Path};
    ///
    /// let file = Path::new("assets/castle.gltf");
    /// let beside = |name: &str| fs::read(file.with_file_name(name));
    /// let castle = bt_nav::Geometry::from_gltf(fs::read(file)?, beside)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "glb")]
    pub fn from_gltf(
        contents: impl AsRef<[u8]>,
        mut read_file: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, GltfError> {
        let (json, binary) = split_container(contents.as_ref())?;
        let document: Document = serde_json::from_str(&encoding_rs::UTF_8.decode(json).0)
            .map_err(|error| GltfError::Syntax(error.to_string()))?;
        if let Some(name) = document.extensions_required.iter().find(|name| !is_supported(name)) {
            return Err(GltfError::Extension(name.clone()));
        }
        let scene = Scene::new(&document)?;
        let counts: Vec<u64> =
            document.meshes.iter().map(|it| count_triangles(&document, it)).collect();
        check_triangle_count(scene.mesh_nodes.iter().fold(0, |sum: u64, &(node, mesh)| {
            sum.saturating_add(counts[mesh].saturating_mul(scene.count_instances(node) as u64))
        }))?;

        let accessors = Accessors::new(&document, Buffers::new(&document, binary, &mut read_file));
        let (mut triangles, is_double_sided) = collect_triangles(&document, &scene, accessors)?;
        orient_upwards(&mut triangles, &is_double_sided);
        Ok(Self::from_triangles(triangles))
    }
}

fn is_supported(extension: &str) -> bool {
    let is_ignored =
        |word: &str| IGNORED_EXTENSION_TOPICS.split(' ').any(|it| word.starts_with(it));
    GEOMETRY_EXTENSIONS.contains(&extension) || extension.split('_').skip(1).any(is_ignored)
}

fn check_triangle_count(count: u64) -> Result<(), GltfError> {
    (1..=MAX_TRIANGLE_COUNT).contains(&count).then_some(()).ok_or(GltfError::Triangles(count))
}

/// Returns each triangle in world coordinates, and whether each is double-sided.
fn collect_triangles(
    document: &Document,
    scene: &Scene,
    mut accessors: Accessors,
) -> Result<(Vec<[Vec3; 3]>, Vec<bool>), GltfError> {
    let get_pose_key = |&(node, mesh): &(usize, usize)| {
        let Node { skin, weights, .. } = &document.nodes[node];
        (mesh, skin.map(|skin| skin.0), weights.as_deref())
    };
    let mut output: (Vec<[Vec3; 3]>, Vec<bool>) = Default::default();
    for nodes in scene.mesh_nodes.chunk_by(|a, b| get_pose_key(a) == get_pose_key(b)) {
        let (mesh, skin, weights) = get_pose_key(&nodes[0]);
        let pose = Pose {
            weights: weights.unwrap_or(&document.meshes[mesh].weights),
            joints: skin.map_or(Ok(Vec::new()), |skin| scene.read_joints(skin, &mut accessors))?,
        };
        let triangles: Vec<Triangle> = read_triangles(document, mesh, &pose, &mut accessors)?;
        for &(node, _) in nodes.iter().filter(|_| !triangles.is_empty()) {
            for transform in scene.read_instances(node, &mut accessors)? {
                // A compressed mesh can have more triangles than the document declares.
                check_triangle_count((output.0.len() + triangles.len()) as u64)?;
                // A mirror reverses the winding.
                let order = if transform.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
                output.extend(triangles.iter().map(|triangle| {
                    let vertices = order.map(|index| triangle.vertices[index].as_dvec3());
                    (
                        vertices.map(|it| transform.transform_point3(it).as_vec3()),
                        triangle.is_double_sided,
                    )
                }));
            }
        }
    }
    Ok(output)
}
