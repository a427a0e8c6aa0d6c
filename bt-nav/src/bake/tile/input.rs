//! The geometry around one tile in the tile's coordinates, and the tolerances of its bake.

use std::cell::Cell;

use glam::{DVec2, DVec3, IVec2, Vec3, Vec3Swizzles};

use crate::{
    bake::{BakeError, BakeSettings, detail::Prism, marker::Marker, part::Part},
    collections::box_tree::{Bounds, BoxTree},
    math::convex::Rectangle,
    navmesh::UNITS_PER_METRE,
};

/// The limit on a tile's geometric tests: a constant, plus an amount for each triangle. Only a
/// heap of mutually overlapping triangles, whose cost is quadratic, reaches it.
const BASE_WORK_LIMIT: usize = 100_000_000;
const WORK_LIMIT_PER_TRIANGLE: usize = 3000;

pub(super) struct Triangle {
    pub vertices: [DVec3; 3],
    pub is_walkable: bool,
    /// The index in its geometry, for errors.
    pub source_index: u32,
}

pub(super) struct TileInput<'a> {
    pub settings: &'a BakeSettings,
    pub parts: &'a [&'a Part],
    /// The tile's minimum corner in the world, in lattice units.
    pub origin: IVec2,
    /// The tile's side, in lattice units.
    pub size: i32,
    pub triangles: Vec<Triangle>,
    pub tree: BoxTree,
    pub prisms: Vec<Prism>,
    pub prism_tree: BoxTree,
    /// Each with its outline.
    pub markers: Vec<(&'a Marker, Vec<DVec2>)>,
    pub radius: f64,
    /// The widest crack that is bridged.
    pub max_gap: f64,
    /// Triangles count as this much larger, so that no probe passes between two that touch.
    pub skin: f64,
    /// How far from an edge the ground on either side is probed.
    pub probe_distance: f64,
    /// At least what the steepest slope rises between the probes on either side of an edge.
    max_step: f64,
    remaining_work: Cell<usize>,
}

impl<'a> TileInput<'a> {
    pub fn new(coordinates: IVec2, parts: &'a [&'a Part], settings: &'a BakeSettings) -> Self {
        let size = settings.get_tile_units();
        let origin = coordinates * size;
        let offset = origin.as_dvec2() / UNITS_PER_METRE;
        let tile = Rectangle { min: offset, max: offset + settings.get_tile_size() };
        let bounds = get_bounds(tile.expand(settings.get_tile_border()), ALL_HEIGHTS);

        let (mut triangles, mut markers) = (Vec::<Triangle>::new(), Vec::new());
        let mut prisms: Vec<Prism> = Vec::new();
        let create_triangle =
            |vertices: [Vec3; 3], is_walkable: bool, source_index: u32| Triangle {
                vertices: vertices.map(|at| at.as_dvec3() - DVec3::new(offset.x, 0.0, offset.y)),
                is_walkable,
                source_index,
            };
        for part in parts {
            for (face, vertices) in part.find_faces(bounds).filter(|(face, _)| !face.is_dense) {
                triangles.push(create_triangle(vertices, face.is_walkable, face.source_index));
            }
            for index in part.detail.floor_tree.find_overlapping(bounds) {
                let (vertices, source_index) = part.detail.floors[index as usize];
                triangles.push(create_triangle(vertices, true, source_index));
            }
            for index in part.detail.prism_tree.find_overlapping(bounds) {
                let Prism { outline, height_range } = &part.detail.prisms[index as usize];
                let outline: Vec<DVec2> = outline.iter().map(|vertex| vertex - offset).collect();
                prisms.push(Prism { outline, height_range: *height_range });
            }
            markers.extend(part.find_markers(bounds).map(|marker| {
                (marker, marker.outline.iter().map(|vertex| vertex - offset).collect())
            }));
        }
        let radius = f64::from(settings.agent_radius);
        let skin = (radius / 100.0).min(1e-3);
        Self {
            settings,
            parts,
            origin,
            size,
            tree: BoxTree::new(triangles.iter().map(|it| get_triangle_bounds(it.vertices))),
            remaining_work: Cell::new(
                BASE_WORK_LIMIT + WORK_LIMIT_PER_TRIANGLE * (triangles.len() + prisms.len()),
            ),
            triangles,
            prism_tree: BoxTree::new(prisms.iter().map(Prism::get_bounds)),
            prisms,
            markers,
            radius,
            max_gap: settings.get_max_gap(),
            skin,
            probe_distance: 4.0 * skin,
            max_step: f64::from(settings.max_step).max(8.0 * skin * settings.get_max_gradient()),
        }
    }

    /// The tile, expanded by the distance from which a barrier can affect it.
    pub fn get_barrier_rectangle(&self) -> Rectangle {
        let tile = Rectangle { min: DVec2::ZERO, max: DVec2::splat(self.settings.get_tile_size()) };
        tile.expand(self.settings.get_max_offset())
    }

    /// The highest step near `height`, with an allowance for the rounding of `f32` vertices.
    pub fn get_max_step(&self, height: f64) -> f64 {
        self.max_step + self.get_height_tolerance(height)
    }

    /// The lowest ceiling that the agent passes under near `height`.
    pub fn get_min_headroom(&self, height: f64) -> f64 {
        f64::from(self.settings.agent_height) - self.get_height_tolerance(height)
    }

    pub fn get_height_tolerance(&self, height: f64) -> f64 {
        self.skin + 2.0 * f64::from(f32::EPSILON) * height.abs()
    }

    #[inline]
    pub fn add_work(&self, test_count: usize) {
        self.remaining_work.set(self.remaining_work.get().saturating_sub(test_count));
    }

    /// Fails if the work limit is exceeded, naming the triangle at `source_index`.
    pub fn check_work_limit(&self, source_index: u32) -> Result<(), BakeError> {
        if self.remaining_work.get() > 0 {
            return Ok(());
        }
        let centre = ((self.origin + self.size / 2).as_dvec2() / UNITS_PER_METRE).as_vec2();
        let reason = format!("too many triangles overlap triangle {source_index}");
        Err(BakeError::Tile { x: centre.x, z: centre.y, reason })
    }
}

pub(super) const ALL_HEIGHTS: [f64; 2] = [-1e9, 1e9];

/// Rounds outwards to `f32`.
#[inline]
pub(super) fn get_bounds(rectangle: Rectangle, [bottom, top]: [f64; 2]) -> Bounds {
    let Rectangle { min, max } = rectangle;
    let [min, max]: [Vec3; 2] =
        [DVec3::new(min.x, bottom, min.y), DVec3::new(max.x, top, max.y)].map(|it| it.as_vec3());
    [min - min.abs() * f32::EPSILON, max + max.abs() * f32::EPSILON]
}

pub(super) fn get_triangle_bounds([a, b, c]: [DVec3; 3]) -> Bounds {
    let (min, max) = (a.min(b).min(c), a.max(b).max(c));
    get_bounds(Rectangle { min: min.xz(), max: max.xz() }, [min.y, max.y])
}
