//! The triangles of a mesh, after morphing and skinning.

use glam::{DMat4, Vec3};

use super::{
    accessors::{Accessors, Floats},
    error::{GltfError, create_error},
    schema::{Document, Mesh, Primitive},
};

/// Values of a primitive's `mode`.
const TRIANGLES: usize = 4;
const TRIANGLE_STRIP: usize = 5;
const TRIANGLE_FAN: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Triangle {
    pub vertices: [Vec3; 3],
    pub is_double_sided: bool,
}

/// How a node deforms its mesh.
pub(super) struct Pose<'a> {
    /// By morph target.
    pub weights: &'a [f32],
    /// Empty without a skin.
    pub joints: Vec<DMat4>,
}

/// How many triangles the document declares for `mesh`.
pub(super) fn count_triangles(document: &Document, mesh: &Mesh) -> u64 {
    let counts = mesh.primitives.iter().filter_map(|primitive| {
        let accessor = primitive.indices.or(primitive.attributes.get("POSITION").copied())?;
        let index_count: usize = document.accessors.get(accessor.0)?.count.0;
        Some(count_primitive_triangles(get_mode(primitive), index_count) as u64)
    });
    counts.sum()
}

fn get_mode(primitive: &Primitive) -> usize {
    primitive.mode.map_or(TRIANGLES, |mode| mode.0)
}

/// Points and lines have none.
fn count_primitive_triangles(mode: usize, index_count: usize) -> usize {
    match mode {
        TRIANGLES => index_count / 3,
        TRIANGLE_STRIP | TRIANGLE_FAN => index_count.saturating_sub(2),
        _ => 0,
    }
}

pub(super) fn read_triangles(
    document: &Document,
    mesh: usize,
    pose: &Pose,
    accessors: &mut Accessors,
) -> Result<Vec<Triangle>, GltfError> {
    let mut triangles: Vec<Triangle> = Vec::new();
    for primitive in &document.meshes[mesh].primitives {
        let Some(vertices) = Vertices::read(primitive, pose, accessors)? else {
            continue;
        };
        let (indices, vertex_count) =
            (accessors.read_indices(primitive)?, vertices.positions.len() / 3);
        // Draco decodes a strip to separate triangles.
        let mode: usize =
            if primitive.extensions.draco.is_some() { TRIANGLES } else { get_mode(primitive) };
        let count =
            count_primitive_triangles(mode, indices.as_ref().map_or(vertex_count, |it| it.len()));
        // This also bounds the time that many targets, or many poses of one mesh, can take.
        let layer_count: usize = 1 + vertices.targets.len() + vertices.influences.len();
        (accessors.buffers.reserve_bytes(count + primitive.targets.len() + 1, 12 * layer_count))
            .map_err(|problem| create_error("mesh", mesh, problem))?;
        let material = primitive.material.and_then(|index| document.materials.get(index.0));
        let is_double_sided: bool = material.is_some_and(|material| material.double_sided);
        for triangle in 0..count {
            let corners: [usize; 3] = match mode {
                TRIANGLE_STRIP => [0, 1 + triangle % 2, 2 - triangle % 2].map(|it| triangle + it),
                TRIANGLE_FAN => [0, triangle + 1, triangle + 2],
                _ => [0, 1, 2].map(|it| 3 * triangle + it),
            };
            let [a, b, c] = corners.map(|corner| {
                let index: usize = indices.as_ref().map_or(corner, |it| it[corner] as usize);
                vertices.compute_position(index, &pose.joints).ok_or_else(|| {
                    let problem = match index < vertex_count {
                        true => "whose morph target, joint or weight is missing".into(),
                        false => format!("but there are only {vertex_count} vertices"),
                    };
                    create_error(
                        "mesh",
                        mesh,
                        format!("triangle {triangle} uses vertex {index}, {problem}"),
                    )
                })
            });
            let [(a, is_mirrored), (b, _), (c, _)] = [a?, b?, c?];
            let vertices: [Vec3; 3] = if is_mirrored { [a, c, b] } else { [a, b, c] };
            triangles.push(Triangle { vertices, is_double_sided });
        }
    }
    Ok(triangles)
}

/// The vertex attributes of a primitive.
struct Vertices {
    positions: Floats,
    /// The weight and the displacements of each morph target that is in use.
    targets: Vec<(f32, Floats)>,
    /// Each set of four joints a vertex, with their weights.
    influences: Vec<(Floats, Floats)>,
}

impl Vertices {
    fn read(
        primitive: &Primitive,
        pose: &Pose,
        accessors: &mut Accessors,
    ) -> Result<Option<Self>, GltfError> {
        let Some(positions) = accessors.read_attribute(primitive, "POSITION", 3)? else {
            return Ok(None);
        };
        let mut vertices = Self { positions, targets: Vec::new(), influences: Vec::new() };
        for (target, &weight) in primitive.targets.iter().zip(pose.weights) {
            if let Some(accessor) = target.get("POSITION").filter(|_| weight != 0.0) {
                vertices.targets.push((weight, accessors.read_floats(accessor.0, 3)?));
            }
        }
        while !pose.joints.is_empty()
            && let set = vertices.influences.len()
            && let Some(joints) =
                accessors.read_attribute(primitive, &format!("JOINTS_{set}"), 4)?
            && let Some(weights) =
                accessors.read_attribute(primitive, &format!("WEIGHTS_{set}"), 4)?
        {
            vertices.influences.push((joints, weights));
        }
        Ok(Some(vertices))
    }

    /// The position of the vertex at `index`, and whether its joints mirror it.
    fn compute_position(&self, index: usize, joint_transforms: &[DMat4]) -> Option<(Vec3, bool)> {
        let get_vector =
            |floats: &Floats| floats.as_chunks().0.get(index).copied().map(Vec3::from_array);
        let mut position: Vec3 = get_vector(&self.positions)?;
        for (weight, displacements) in &self.targets {
            position += *weight * get_vector(displacements)?;
        }
        let (mut transform, mut total_weight) = (DMat4::ZERO, 0.0_f64);
        for (joints, weights) in &self.influences {
            let [joints, weights] = [joints, weights].map(|it| it.as_chunks::<4>().0.get(index));
            for (&joint, &weight) in joints?.iter().zip(weights?).filter(|it| *it.1 != 0.0) {
                transform += *joint_transforms.get(joint as usize)? * f64::from(weight);
                total_weight += f64::from(weight);
            }
        }
        if total_weight == 0.0 {
            return Some((position, false));
        }
        let skinned = (transform * position.as_dvec3().extend(1.0)).truncate() / total_weight;
        Some((skinned.as_vec3(), transform.determinant() < 0.0))
    }
}
