use std::ops::RangeInclusive;

use glam::{IVec2, Vec2};

use super::BakeError;
use crate::{
    math::plane::cosine,
    navmesh::{UNITS_PER_METRE, find_tile},
};

/// The size of the agent that a [`Navmesh`](crate::Navmesh) is baked for, and how finely.
///
/// The defaults suit a person. [`Navmesh::bake`](crate::Navmesh::bake) checks the ranges.
///
/// ```
/// let ogre = bt_nav::BakeSettings::default().agent_radius(0.9).agent_height(3.0).cell_size(0.3);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct BakeSettings {
    pub(crate) agent_radius: f32,
    pub(crate) agent_height: f32,
    pub(crate) max_step: f32,
    pub(crate) max_slope: f32,
    pub(crate) cell_size: f32,
    pub(crate) cell_height: f32,
    pub(crate) min_island_area: f32,
    pub(crate) max_drop_height: f32,
    pub(crate) max_jump_distance: f32,
    pub(crate) max_climb_height: f32,
    pub(crate) link_area: u8,
    pub(crate) max_cells: u64,
    pub(crate) check_orientation: bool,
    pub(crate) check_units: bool,
}

impl Default for BakeSettings {
    fn default() -> Self {
        Self {
            agent_radius: 0.4,
            agent_height: 1.8,
            max_step: 0.5,
            max_slope: 45.0,
            cell_size: 0.2,
            cell_height: 0.1,
            min_island_area: 0.5,
            max_drop_height: 0.0,
            max_jump_distance: 0.0,
            max_climb_height: 0.0,
            link_area: 0,
            max_cells: 1_000_000_000,
            check_orientation: true,
            check_units: true,
        }
    }
}

impl BakeSettings {
    /// How far the mesh keeps from walls and drops: 0.4 m by default, and from 0.01 m to 32 cells.
    pub fn agent_radius(self, metres: f32) -> Self {
        Self { agent_radius: metres, ..self }
    }

    /// The headroom that the agent needs: 1.8 m by default, and from 0.01 to 25,000 m.
    pub fn agent_height(self, metres: f32) -> Self {
        Self { agent_height: metres, ..self }
    }

    /// The highest step that the agent takes: 0.5 m by default, and from 0 to the agent's
    /// height. It has no effect on slopes.
    pub fn max_step(self, metres: f32) -> Self {
        Self { max_step: metres, ..self }
    }

    /// The steepest walkable slope: 45° by default, and from 0° to 85°.
    pub fn max_slope(self, degrees: f32) -> Self {
        Self { max_slope: degrees, ..self }
    }

    /// The horizontal scale: 0.2 m by default, and from 0.01 to 100 m. A tile is 64 cells wide, and
    /// a crack narrower than both a cell and the agent's radius is walked over. It has no effect on
    /// the clearance from walls.
    pub fn cell_size(self, metres: f32) -> Self {
        Self { cell_size: metres, ..self }
    }

    /// The vertical scale: 0.1 m by default, and from 0.005 to 100 m. Ground that is within a
    /// quarter of this of one plane is stored as that plane.
    pub fn cell_height(self, metres: f32) -> Self {
        Self { cell_height: metres, ..self }
    }

    /// Isolated patches of mesh smaller than this are dropped: 0.5 m² by default.
    pub fn min_island_area(self, square_metres: f32) -> Self {
        Self { min_island_area: square_metres, ..self }
    }

    /// Generates [links](crate::LinkKind) down from ledges of up to this height: 0 by default, for
    /// none, and at most 50 m.
    ///
    /// ```
    /// use bt_nav::{BakeSettings, Geometry, Level, LinkKind, Navmesh};
    ///
    /// let level = Geometry::new().floor([0.0, 0.0], [12.0, 6.0], 0.0).cuboid([0.0; 3], [6.0, 2.0, 6.0]);
    /// let mesh = Navmesh::bake(&level, &BakeSettings::default().max_drop_height(2.0))?;
    /// let path = mesh.find_path([2.0, 2.0, 3.0], [10.0, 0.0, 3.0]).unwrap();
    /// assert!(path.links().map(|(number, _)| LinkKind::from_number(number)).eq([Some(LinkKind::Drop)]));
    /// # Ok::<(), bt_nav::BakeError>(())
    /// ```
    pub fn max_drop_height(self, metres: f32) -> Self {
        Self { max_drop_height: metres, ..self }
    }

    /// Generates [links](crate::LinkKind) across gaps of up to this width, from ledge to ledge: 0
    /// by default, for none, and at most 50 m. A jump lands at most a step higher, and at most a
    /// step or a [drop](Self::max_drop_height) lower.
    pub fn max_jump_distance(self, metres: f32) -> Self {
        Self { max_jump_distance: metres, ..self }
    }

    /// Generates [links](crate::LinkKind) up to ledges of up to this height: 0 by default, for
    /// none, and at most 50 m.
    pub fn max_climb_height(self, metres: f32) -> Self {
        Self { max_climb_height: metres, ..self }
    }

    /// The area of generated links, which [`QueryOptions`](crate::QueryOptions) can give a cost or
    /// exclude: 0 by default.
    pub fn link_area(self, area: u8) -> Self {
        Self { link_area: area, ..self }
    }

    /// The coordinates, along X and Z, of the tile that holds a `point` given as `[x, z]`. Tile
    /// `(0, 0)` has its minimum corner at the origin, and is 64 [cells](Self::cell_size) wide.
    pub fn find_tile(&self, point: impl Into<Vec2>) -> IVec2 {
        find_tile(point.into(), self.get_tile_size())
    }

    /// A level whose loaded part covers more cells is refused before any tile is baked: a billion
    /// by default, which at the default cell size is a square of 6.3 km.
    pub fn max_cells(self, cells: u64) -> Self {
        Self { max_cells: cells, ..self }
    }

    /// Whether to [warn](crate::BakeWarning) of a level that looks upside down or Z-up, as
    /// is the default.
    pub fn check_orientation(self, check: bool) -> Self {
        Self { check_orientation: check, ..self }
    }

    /// Whether to [warn](crate::BakeWarning) of a level that looks to be in centimetres, as is the
    /// default: one with more ground than a square of 100 agent heights, and three edges in four
    /// longer than five.
    pub fn check_units(self, check: bool) -> Self {
        Self { check_units: check, ..self }
    }

    pub(super) fn validate(&self) -> Result<(), BakeError> {
        let check = |name, value: f32, range: RangeInclusive<f32>| {
            let (min, max) = range.into_inner();
            let allowed = (min * (1.0 - SLACK)..=max * (1.0 + SLACK)).contains(&value);
            allowed.then_some(()).ok_or(BakeError::Setting { name, value, min, max })
        };
        let (size, height) = (self.cell_size, self.cell_height);
        check("cell_size", size, 0.01..=100.0)?;
        check("cell_height", height, 0.005..=100.0)?;
        check("agent_radius", self.agent_radius, 0.01..=32.0 * size)?;
        check("agent_height", self.agent_height, 0.01..=25_000.0)?;
        check("max_step", self.max_step, 0.0..=self.agent_height)?;
        check("max_slope", self.max_slope, 0.0..=85.0)?;
        check("max_drop_height", self.max_drop_height, 0.0..=50.0)?;
        check("max_jump_distance", self.max_jump_distance, 0.0..=50.0)?;
        check("max_climb_height", self.max_climb_height, 0.0..=50.0)?;
        check("min_island_area", self.min_island_area, 0.0..=f32::INFINITY)
    }

    /// The side of a tile, in lattice units.
    pub(super) fn get_tile_units(&self) -> i32 {
        (TILE_CELLS * f64::from(self.cell_size) * UNITS_PER_METRE).round() as i32
    }

    /// The side of a tile, in metres.
    pub(super) fn get_tile_size(&self) -> f64 {
        f64::from(self.get_tile_units()) / UNITS_PER_METRE
    }

    /// The distance around a tile within which geometry affects its polygons.
    pub(super) fn get_tile_border(&self) -> f64 {
        self.get_max_offset() + 3.0 * self.get_max_extension()
    }

    /// The widest crack that is walked over.
    pub(super) fn get_max_gap(&self) -> f64 {
        self.cell_size.min(self.agent_radius).into()
    }

    /// The greatest horizontal extent of a crack, or of a step whose riser is too steep to walk on
    /// but is not vertical.
    pub(super) fn get_max_extension(&self) -> f64 {
        let riser: f64 = f64::from(self.max_step) / self.get_max_gradient().max(1e-3);
        riser.min(self.agent_radius.into()).max(self.get_max_gap())
    }

    /// The width of the columns within which dense triangles are merged.
    pub(super) fn get_detail_size(&self) -> f64 {
        (self.agent_radius / 2.0).min(self.agent_height / 8.0).clamp(0.005, 0.2).into()
    }

    /// How far an outline may be from the exact offset of a wall, in either direction.
    pub(super) fn get_outline_tolerance(&self) -> f64 {
        (0.085 * f64::from(self.agent_radius)).min(0.034)
    }

    /// The greatest distance from a wall at which ground is removed.
    pub(super) fn get_max_offset(&self) -> f64 {
        1.1 * f64::from(self.agent_radius)
    }

    /// How far a polygon's heights may be from the source surface.
    pub(super) fn get_height_tolerance(&self) -> f64 {
        f64::from(self.cell_height) / 4.0
    }

    /// The tangent of `max_slope`.
    pub(super) fn get_max_gradient(&self) -> f64 {
        let cosine = f64::from(cosine(self.max_slope));
        (1.0 - cosine * cosine).sqrt() / cosine
    }
}

/// The cells along a tile's side.
pub(super) const TILE_CELLS: f64 = 64.0;

/// Keeps a value at the limit of its range, such as 32 * 0.2, from being refused for rounding.
const SLACK: f32 = 1e-5;
