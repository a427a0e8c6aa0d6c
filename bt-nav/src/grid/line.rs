use std::cmp::Ordering;

use glam::{DVec2, IVec2, Vec2};

/// The steps from cell to cell of a straight line. One that passes exactly through a corner is
/// diagonal.
pub(super) struct Line {
    cell: IVec2,
    sign: IVec2,
    extent: DVec2,
    /// Along each axis, from the start to the next boundary between cells.
    ahead: DVec2,
}

pub(super) struct Step {
    pub from: IVec2,
    pub to: IVec2,
    /// The share of the line that lies before the step.
    pub share: f32,
}

impl Step {
    /// The two cells beside the step, if it is diagonal.
    pub fn sides(&self) -> Option<[IVec2; 2]> {
        let is_diagonal = self.from.cmpne(self.to).all();
        is_diagonal.then(|| [self.from.with_x(self.to.x), self.from.with_y(self.to.y)])
    }
}

impl Line {
    pub fn new(from: Vec2, to: Vec2) -> Self {
        let (from, offset) = (from.as_dvec2(), to.as_dvec2() - from.as_dvec2());
        let (cell, forwards) = (from.floor(), offset.cmpge(DVec2::ZERO));
        Self {
            cell: cell.as_ivec2(),
            sign: IVec2::select(forwards, IVec2::ONE, IVec2::NEG_ONE),
            extent: offset.abs(),
            ahead: DVec2::select(forwards, cell + 1.0 - from, from - cell),
        }
    }
}

impl Iterator for Line {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let Self { ahead, extent, .. } = *self;
        if ahead.cmpge(extent).all() {
            return None;
        }
        // Products, since quotients would round and miss a corner.
        let (axes, share) = match (ahead.x * extent.y).total_cmp(&(ahead.y * extent.x)) {
            Ordering::Less => (IVec2::X, ahead.x / extent.x),
            Ordering::Greater => (IVec2::Y, ahead.y / extent.y),
            Ordering::Equal => (IVec2::ONE, ahead.x / extent.x),
        };
        let from = self.cell;
        self.cell += axes * self.sign;
        self.ahead += axes.as_dvec2();
        Some(Step { from, to: self.cell, share: share as f32 })
    }
}
