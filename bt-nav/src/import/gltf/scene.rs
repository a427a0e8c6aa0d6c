//! The transforms of a scene's nodes, of their instances and of the joints of their skins.

use glam::{DMat4, DQuat, DVec3, Mat4, Quat, Vec3};

use super::{
    accessors::{Accessors, Floats},
    error::{GltfError, create_error, get_item},
    schema::{Document, Integer, Node},
};

/// The attributes of `EXT_mesh_gpu_instancing`, each with its number of components.
const INSTANCE_ATTRIBUTES: [(&str, usize); 3] = [("TRANSLATION", 3), ("ROTATION", 4), ("SCALE", 3)];

pub(super) struct Scene<'a> {
    document: &'a Document,
    /// By node, its global transform. `None` for one that no root leads to.
    transforms: Vec<Option<DMat4>>,
    /// The index of each node of the scene that has a mesh, and of that mesh. Sorted by mesh.
    pub mesh_nodes: Vec<(usize, usize)>,
}

impl<'a> Scene<'a> {
    /// Traverses the document's default scene.
    pub fn new(document: &'a Document) -> Result<Self, GltfError> {
        let transforms: Vec<Option<DMat4>> = vec![None; document.nodes.len()];
        let mut scene = Self { document, transforms, mesh_nodes: Vec::new() };
        scene
            .traverse_nodes(&get_item(&document.scenes, "scene", document.scene.0)?.nodes, true)?;
        scene.mesh_nodes.sort_by_key(|&(_, mesh)| mesh);
        // Some exporters leave a skeleton out of the scene.
        let mut is_root: Vec<bool> = vec![!document.skins.is_empty(); document.nodes.len()];
        for child in document.nodes.iter().flat_map(|node| &node.children) {
            is_root.get_mut(child.0).into_iter().for_each(|is_root| *is_root = false);
        }
        let roots: Vec<Integer> =
            (0..is_root.len()).filter(|&it| is_root[it]).map(Integer).collect();
        scene.traverse_nodes(&roots, false)?;
        Ok(scene)
    }

    fn traverse_nodes(&mut self, roots: &[Integer], is_in_scene: bool) -> Result<(), GltfError> {
        let mut pending: Vec<(usize, DMat4)> =
            roots.iter().rev().map(|it| (it.0, DMat4::IDENTITY)).collect();
        while let Some((index, parent)) = pending.pop() {
            let node: &Node = get_item(&self.document.nodes, "node", index)?;
            match self.transforms[index] {
                Some(_) if is_in_scene => {
                    return Err(create_error(
                        "node",
                        index,
                        "it has two parents, or is its own ancestor",
                    ));
                }
                Some(_) => continue,
                None => {}
            }
            let transform: DMat4 =
                *self.transforms[index].insert(parent * get_local_transform(node));
            if let Some(Integer(mesh)) = node.mesh.filter(|_| is_in_scene) {
                get_item(&self.document.meshes, "mesh", mesh)?;
                self.mesh_nodes.push((index, mesh));
            }
            pending.extend(node.children.iter().rev().map(|child| (child.0, transform)));
        }
        Ok(())
    }

    /// How many times the node at `index` draws its mesh.
    pub fn count_instances(&self, index: usize) -> usize {
        let instancing = self.document.nodes[index].extensions.instancing.iter();
        let accessors = instancing.flat_map(|it| it.attributes.values());
        accessors
            .filter_map(|it| Some(self.document.accessors.get(it.0)?.count.0))
            .min()
            .unwrap_or(1)
    }

    /// The transform of each instance of the node at `index`. That of a skinned node is ignored,
    /// since its joints position it.
    pub fn read_instances(
        &self,
        index: usize,
        accessors: &mut Accessors,
    ) -> Result<impl Iterator<Item = DMat4> + use<>, GltfError> {
        let node: &Node = &self.document.nodes[index];
        let parent: DMat4 =
            self.transforms[index].filter(|_| node.skin.is_none()).unwrap_or_default();
        let [translations, rotations, scales] = INSTANCE_ATTRIBUTES.map(|(semantic, width)| {
            let accessor =
                node.extensions.instancing.as_ref().and_then(|it| it.attributes.get(semantic));
            accessor.map(|it| accessors.read_floats(it.0, width)).transpose()
        });
        let [translations, rotations, scales]: [Option<Floats>; 3] =
            [translations?, rotations?, scales?];
        Ok((0..self.count_instances(index)).map(move |instance| {
            let get_vector = |floats: &Floats| Vec3::from_slice(&floats[3 * instance..]).as_dvec3();
            let get_rotation =
                |floats: &Floats| Quat::from_slice(&floats[4 * instance..]).as_dquat();
            parent
                * DMat4::from_scale_rotation_translation(
                    scales.as_ref().map_or(DVec3::ONE, get_vector),
                    rotations.as_ref().map_or(DQuat::IDENTITY, get_rotation).normalize(),
                    translations.as_ref().map_or(DVec3::ZERO, get_vector),
                )
        }))
    }

    /// For each joint of the skin at `index`, the transform from the bind pose to the world.
    pub fn read_joints(
        &self,
        index: usize,
        accessors: &mut Accessors,
    ) -> Result<Vec<DMat4>, GltfError> {
        let skin = get_item(&self.document.skins, "skin", index)?;
        (accessors.buffers.reserve_bytes(skin.joints.len(), size_of::<DMat4>()))
            .map_err(|problem| create_error("skin", index, problem))?;
        let matrices =
            skin.inverse_bind_matrices.map(|it| accessors.read_floats(it.0, 16)).transpose()?;
        let read_joint = |(joint, node): (usize, &Integer)| {
            let inverse_bind: DMat4 = match &matrices {
                Some(floats) => Mat4::from_cols_array(floats.as_chunks().0.get(joint)?).as_dmat4(),
                None => DMat4::IDENTITY,
            };
            Some((*self.transforms.get(node.0)?)? * inverse_bind)
        };
        (skin.joints.iter().enumerate().map(read_joint).collect::<Option<Vec<DMat4>>>()).ok_or_else(
            || create_error("skin", index, "a joint has no node or no inverse bind matrix"),
        )
    }
}

fn get_local_transform(node: &Node) -> DMat4 {
    node.matrix.as_ref().map(DMat4::from_cols_array).unwrap_or_else(|| {
        DMat4::from_scale_rotation_translation(
            node.scale.map_or(DVec3::ONE, DVec3::from),
            node.rotation.map_or(DQuat::IDENTITY, |parts| DQuat::from_array(parts).normalize()),
            node.translation.map_or(DVec3::ZERO, DVec3::from),
        )
    })
}
