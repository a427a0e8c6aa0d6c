//! The geometry of a hexagonal grid, whose odd rows are shifted by half a cell.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::math::point::Embedded;

/// The distance between two rows, in cell sizes.
const ROW_SPACING: f32 = 0.866_025_4;

#[derive(Clone, Copy, Debug)]
pub(super) struct HexLayout {
    /// The centre of the cell `[0, 0]`.
    pub origin: Vec3,
    pub size: IVec2,
    /// The distance between the centres of two neighbours.
    pub cell_size: f32,
}

impl HexLayout {
    /// The six cells around `cell`. The first three come after it in the order of the vertices.
    pub fn get_neighbours(cell: IVec2) -> [IVec2; 6] {
        let shift: i32 = cell.y & 1;
        [[1, 0], [shift, 1], [shift - 1, 1], [-1, 0], [shift - 1, -1], [shift, -1]]
            .map(|offset| cell.saturating_add(offset.into()))
    }

    pub fn get_vertex(&self, cell: IVec2) -> Option<u32> {
        (cell.cmpge(IVec2::ZERO) & cell.cmplt(self.size))
            .all()
            .then(|| (cell.y * self.size.x + cell.x) as u32)
    }

    pub fn get_centre(&self, cell: IVec2) -> Vec3 {
        let offset =
            Vec2::new(cell.x as f32 + (cell.y & 1) as f32 / 2.0, cell.y as f32 * ROW_SPACING);
        self.origin + (offset * self.cell_size).to_3d()
    }

    /// The cell that contains `point`, which may be outside the grid.
    pub fn find_cell(&self, point: Vec2) -> IVec2 {
        let local: Vec2 = (point - self.origin.xz()) / self.cell_size;
        let first_row: i32 = (local.y / ROW_SPACING).floor() as i32;
        let [first, second] = [first_row, first_row.saturating_add(1)]
            .map(|row| IVec2::new((local.x - (row & 1) as f32 / 2.0).round() as i32, row));
        let get_distance = |cell: IVec2| self.get_centre(cell).xz().distance_squared(point);
        if get_distance(first) <= get_distance(second) { first } else { second }
    }

    pub fn find_vertex(&self, point: Vec2) -> Option<u32> {
        self.get_vertex(self.find_cell(point))
    }

    pub fn get_corners(&self, centre: Vec3) -> [Vec3; 6] {
        let (half_width, radius) = (self.cell_size / 2.0, self.cell_size / 2.0 / ROW_SPACING);
        let corners = [[0.0, 1.0], [-1.0, 0.5], [-1.0, -0.5], [0.0, -1.0], [1.0, -0.5], [1.0, 0.5]];
        corners.map(|[x, y]| centre + Vec2::new(x * half_width, y * radius).to_3d())
    }

    /// Whether a cell between those of the two points `is_opaque`, or a point is outside the grid.
    pub fn is_line_blocked(&self, [from, to]: [Vec2; 2], is_opaque: impl Fn(u32) -> bool) -> bool {
        let [mut cell, last] = [from, to].map(|point| self.find_cell(point));
        if self.get_vertex(cell).and(self.get_vertex(last)).is_none() {
            return true;
        }
        // The line leaves a cell across the first of the borders that it approaches.
        while cell != last {
            let centre: Vec2 = self.get_centre(cell).xz();
            let exits = Self::get_neighbours(cell).into_iter().filter_map(|next| {
                let normal: Vec2 = self.get_centre(next).xz() - centre;
                let speed: f32 = normal.dot(to - from);
                (speed > 0.0).then(|| (normal.dot(centre + normal / 2.0 - from) / speed, next))
            });
            match exits.min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((share, next)) if share < 1.0 => cell = next,
                _ => break,
            }
            if cell != last && self.get_vertex(cell).is_some_and(&is_opaque) {
                return true;
            }
        }
        false
    }
}
