use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::{
    BakeError, BakeSettings,
    detail::{Detail, find_dense_triangles},
    marker::{Marker, create_markers},
};
use crate::{
    Geometry,
    collections::box_tree::{Bounds, BoxTree, unite_bounds},
    import::{
        geometry::area_vector,
        shells::{Shell, find_shells},
    },
    math::{plane::cosine, point::is_near},
    navmesh::{Doors, Wall, WallGroup},
};

/// The properties of a triangle that has finite vertices and an area.
#[derive(Debug)]
pub(super) struct Face {
    /// The index in its geometry, for errors.
    pub source_index: u32,
    pub is_walkable: bool,
    /// Whether the part's [`Detail`] stands for it.
    pub is_dense: bool,
    pub shell: u32,
    /// See [`Shell::get_sealed_height`].
    pub sealed_height: f32,
}

/// A geometry that has been validated and indexed for baking.
#[derive(Debug)]
pub(super) struct Part {
    faces: Vec<Face>,
    /// The first walls are the faces, and those of the markers follow.
    pub walls: Arc<WallGroup>,
    pub detail: Detail,
    markers: Vec<Marker>,
    marker_tree: BoxTree,
}

impl Part {
    /// `is_base` is true for the geometry that a baker starts with, which may include a skybox.
    pub fn new(
        geometry: &Geometry,
        is_base: bool,
        settings: &BakeSettings,
        doors: &mut Doors,
    ) -> Result<Self, BakeError> {
        let triangles = geometry.triangles();
        for (triangle, vertices) in triangles.iter().enumerate() {
            if let Some(&vertex) = vertices.iter().find(|&&vertex| !is_near(vertex)) {
                return Err(BakeError::Vertex { triangle, vertex });
            }
        }
        let (shells, shell_indices) = find_shells(triangles);
        let skybox = find_skybox(&shells).filter(|_| is_base);
        // A slope of exactly the limit is walkable, whatever the rounding.
        let min_normal_y = cosine(settings.max_slope) - 1e-4;
        let (mut faces, mut walls) = (Vec::<Face>::new(), Vec::<Wall>::new());
        let dense_flags: Vec<bool> = find_dense_triangles(triangles, settings);
        let dense =
            triangles.iter().copied().zip(0..).filter(|&(_, index)| dense_flags[index as usize]);
        let detail = Detail::new(dense, settings);
        for ((source_index, &vertices), shell) in (0..).zip(triangles).zip(shell_indices) {
            if has_area(vertices) {
                let is_walkable = area_vector(vertices).normalize().y >= min_normal_y;
                let sealed_height = match skybox == Some(shell as usize) {
                    true => f32::INFINITY,
                    false => shells[shell as usize].get_sealed_height(),
                };
                let is_dense: bool = dense_flags[source_index as usize];
                faces.push(Face { source_index, is_walkable, is_dense, shell, sealed_height });
                walls.push((vertices, 0));
            }
        }
        let markers = create_markers(geometry, settings, doors, &mut walls)?;
        let marker_tree = BoxTree::new(markers.iter().map(Marker::get_bounds));
        Ok(Self { faces, walls: Arc::new(WallGroup::new(walls)), detail, markers, marker_tree })
    }

    /// The bounds of its faces and markers, unless it has none.
    pub fn get_bounds(&self) -> Option<Bounds> {
        self.walls.tree.bounds.into_iter().chain(self.marker_tree.bounds).reduce(unite_bounds)
    }

    pub fn get_faces(&self) -> impl Iterator<Item = (&Face, [Vec3; 3])> + Clone {
        self.faces.iter().zip(self.walls.walls.iter().map(|wall| wall.0))
    }

    /// The faces whose bounds overlap `bounds`, in their original order.
    pub fn find_faces(&self, bounds: Bounds) -> impl Iterator<Item = (&Face, [Vec3; 3])> {
        let indices = self.walls.tree.find_overlapping(bounds).into_iter().map(|it| it as usize);
        indices.filter_map(|index| Some((self.faces.get(index)?, self.walls.walls[index].0)))
    }

    /// The markers whose bounds overlap `bounds`, in their original order.
    pub fn find_markers(&self, bounds: Bounds) -> impl Iterator<Item = &Marker> {
        self.marker_tree.find_overlapping(bounds).into_iter().map(|it| &self.markers[it as usize])
    }

    /// The numbers of its doors, and 0 for other markers.
    pub fn get_doors(&self) -> impl Iterator<Item = u32> {
        self.markers.iter().filter_map(|marker| Some(marker.label?.door))
    }

    /// Whether it has triangles, and so may add ground.
    pub fn has_faces(&self) -> bool {
        !self.faces.is_empty()
    }

    /// Whether it consists of obstacles, and so cannot shorten a path.
    pub fn only_blocks(&self) -> bool {
        self.faces.is_empty() && self.markers.iter().all(|marker| marker.label.is_none())
    }
}

/// False when the vertices are collinear, but for rounding.
fn has_area(vertices @ [a, b, c]: [Vec3; 3]) -> bool {
    let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
    let rounding = a.abs().max(b.abs()).max(c.abs()).max_element() * f32::EPSILON;
    2.0 * area_vector(vertices).length() > longest * rounding.max(1e-6)
}

/// The index of a shell that extends above and around all others. It is not a solid.
fn find_skybox(shells: &[Shell]) -> Option<usize> {
    let get_top = |&index: &usize| shells[index].bounds[1].y;
    let highest = (0..shells.len()).max_by(|a, b| get_top(a).total_cmp(&get_top(b)))?;
    let others = shells.iter().enumerate().filter(|&(index, _)| index != highest);
    let [min, max] = others.map(|(_, shell)| shell.bounds).reduce(unite_bounds)?;
    let [outer_min, outer_max] = shells[highest].bounds;
    (outer_min.xz().cmplt(min.xz()).all() && outer_max.cmpgt(max).all()).then_some(highest)
}
