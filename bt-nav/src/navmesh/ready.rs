//! Navmeshes from polygons that need no baking.

use std::{collections::HashMap, sync::Arc};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{
    Doors, Label, Navmesh, Polygon, Tile, Tolerance, UNITS_PER_METRE, find_exits, network::Network,
    overlaps::find_overlap,
};
use crate::ConvexPolygon;
use crate::math::{
    plane::{edges, rounding, side},
    point::is_near,
};

pub(super) const MAX_CORNERS: usize = 256;

const TOLERANCE: Tolerance = Tolerance { margin: 1.0, floor_gap: 0.5 };

/// Why polygons do not make a [`Navmesh`]. They count from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PolygonError {
    /// No polygon has an area, seen from above.
    #[error("no polygon has an area when seen from above; is Y up?")]
    Empty,
    /// A polygon has too few corners or too many.
    #[error("polygon {0} needs 3 to {MAX_CORNERS} corners")]
    Corners(usize),
    /// A corner is not finite, or is more than 100 km from the origin along an axis.
    #[error("polygon {0} has the corner {1}, which is not within 100 km of the origin")]
    Vertex(usize, Vec3),
    /// A polygon is not convex, seen from above.
    #[error("polygon {0}, which begins at {1}, is not convex; split it, or bake the level")]
    Concave(usize, Vec3),
    /// Two polygons cover the same ground, within half a metre in height.
    #[error("polygons {0} and {1} overlap; make them share an edge, or bake the level")]
    Overlap(usize, usize),
    /// Many polygons cover the same ground.
    #[error("many polygons lie on top of each other near {0}")]
    Heap(Vec3),
}

impl Navmesh {
    /// A navmesh of exactly these polygons, which already keep the agent's radius from walls.
    ///
    /// Polygons are joined wherever their edges run together, to the millimetre from above and to
    /// half a metre in height. One with no area from above is left out, and an overlap is an error.
    ///
    /// ```
    /// use bt_nav::{ConvexPolygon, Level, Navmesh};
    ///
    /// let square = |x: f32| ConvexPolygon::new([[x, 0., 0.], [x + 4., 0., 0.], [x + 4., 0., 4.], [x, 0., 4.]]);
    /// let mesh = Navmesh::from_polygons([square(0.0), square(4.0)])?;
    /// assert_eq!(mesh.find_path([1.0, 0.0, 2.0], [7.0, 0.0, 2.0]).unwrap().length(), 6.0);
    /// # Ok::<(), bt_nav::PolygonError>(())
    /// ```
    pub fn from_polygons(
        polygons: impl IntoIterator<Item = ConvexPolygon>,
    ) -> Result<Self, PolygonError> {
        let (mut doors, mut shapes, mut source_indices) =
            (Doors::default(), Vec::new(), Vec::new());
        for (number, ConvexPolygon { corners, area, door }) in polygons.into_iter().enumerate() {
            let label = Label { area, door: doors.get_or_insert(door.as_deref()) };
            shapes.extend(create_polygon(number, corners, label)?);
            source_indices.resize(shapes.len(), number);
        }
        if shapes.is_empty() {
            return Err(PolygonError::Empty);
        }
        let mut mesh =
            Self::from_single_tile(shapes, doors, TOLERANCE).map_err(PolygonError::Heap)?;
        let polygons: &[Polygon] = &mesh.network.tiles[0].tile.polygons;
        if let Some([first, second]) = find_overlap(polygons, TOLERANCE.floor_gap) {
            return Err(PolygonError::Overlap(source_indices[first], source_indices[second]));
        }
        mesh.optimise();
        Ok(mesh)
    }

    /// Not yet optimised. The error is a point at which many polygons lie on top of each other.
    pub(super) fn from_single_tile(
        mut polygons: Vec<Polygon>,
        doors: Doors,
        tolerance: Tolerance,
    ) -> Result<Self, Vec3> {
        weld_vertices(&mut polygons);
        let listed: Vec<(u8, u32, &Polygon)> =
            (0..).zip(&polygons).map(|(index, it)| (0, index, it)).collect();
        let exits = find_exits(&listed, tolerance.floor_gap).map_err(|polygon| polygon.min)?;
        let tile = Tile::new(polygons.into(), exits, &doors);
        let network = Network::default().apply_changes([([0, 0], Some(tile))].into(), None);
        Ok(Self::new(Arc::new(network), doors, tolerance))
    }
}

/// Gives all vertices in one lattice cell the same position, so that no line passes between them.
fn weld_vertices(polygons: &mut [Polygon]) {
    let mut positions: HashMap<IVec2, Vec2> = HashMap::new();
    let mut outline: Vec<Vec2> = Vec::new();
    for polygon in polygons {
        let vertices = polygon.cells.iter().zip(polygon.outline.iter());
        outline.clear();
        outline.extend(vertices.map(|(&cell, &vertex)| *positions.entry(cell).or_insert(vertex)));
        if *outline != *polygon.outline {
            let Polygon { cells, surface, label, .. } = polygon.clone();
            *polygon = Polygon::new(outline[..].into(), cells, surface, label);
        }
    }
}

fn create_polygon(
    number: usize,
    mut corners: Vec<Vec3>,
    label: Label,
) -> Result<Option<Polygon>, PolygonError> {
    if !(3..=MAX_CORNERS).contains(&corners.len()) {
        return Err(PolygonError::Corners(number));
    }
    if let Some(&corner) = corners.iter().find(|&&corner| !is_near(corner)) {
        return Err(PolygonError::Vertex(number, corner));
    }
    let first = corners[0];
    let area: f64 = edges(&corners).map(|(a, b)| side(a.xz(), b.xz(), first.xz())).sum();
    if area < 0.0 {
        corners.reverse();
    }
    let outline: Arc<[_]> = corners.iter().map(|corner| corner.xz()).collect();
    if !is_convex(&outline) {
        return Err(PolygonError::Concave(number, first));
    }
    let cell = |corner: &glam::Vec2| (corner.as_dvec2() * UNITS_PER_METRE).round().as_ivec2();
    let cells: Arc<[IVec2]> = outline.iter().map(cell).collect();
    let fan = corners[1..].array_windows().map(|&[b, c]| [corners[0], b, c]).collect();
    Ok((area != 0.0).then(|| Polygon::new(outline, cells, fan, label)))
}

/// Whether no corner lies more than a millimetre right of any edge.
fn is_convex(outline: &[glam::Vec2]) -> bool {
    edges(outline).all(|(a, b)| {
        let slack = f64::from(a.distance(b) * (1e-3 + rounding(a)));
        outline.iter().all(|&corner| side(a, b, corner) >= -slack)
    })
}
