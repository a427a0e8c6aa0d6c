//! What the game has changed in a grid, in the form in which a world saves it.

use std::sync::Arc;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{
    Cell, Grid, Moves,
    cell_landmarks::CellLandmarks,
    data::{GridData, NodeTable},
    jump_point_landmarks::JumpPointLandmarks,
};
use crate::math::{
    content_hash::ContentHash,
    validation::{InvalidValue, check_range},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GridState {
    /// The cells that differ from those that the grid was created with.
    cells: Vec<(IVec2, Cell)>,
    /// Of all cells.
    hash: ContentHash,
    /// Landmarks decide between equally cheap paths, so a restored grid needs the same ones.
    has_jump_point_landmarks: bool,
    /// If it has cell landmarks, the cells that have changed since, as they were then.
    landmark_cells: Option<Vec<(IVec2, Cell)>>,
}

impl<P> Grid<P> {
    pub(crate) fn save_state(&self) -> GridState {
        let data: &GridData = &self.data;
        GridState {
            cells: data.collect_differences(&data.cells, &data.original_cells),
            hash: data.hash_cells(),
            has_jump_point_landmarks: data.jump_point_landmarks.is_some(),
            landmark_cells: data.collect_landmark_cells(),
        }
    }

    /// Changes nothing if a cell is outside the grid.
    pub(crate) fn restore_state(&mut self, state: &GridState) -> Result<(), InvalidValue> {
        for (at, _) in state.cells.iter().chain(state.landmark_cells.iter().flatten()) {
            check_range("level.cells.x", at.x, 0..=self.data.size.x - 1)?;
            check_range("level.cells.y", at.y, 0..=self.data.size.y - 1)?;
        }
        let data: &mut GridData = Arc::make_mut(&mut self.data);
        data.set_cells(&state.cells);
        // The game may have reached the saved cells by other changes, from another original.
        if data.hash_cells() != state.hash {
            let mut cells: NodeTable<Cell> = (*data.original_cells).clone();
            state
                .cells
                .iter()
                .for_each(|&(at, cell)| _ = cells.replace(data.node(at) as usize, cell));
            data.set_cells(&data.collect_differences(&cells, &data.cells));
        }

        if data.collect_landmark_cells() != state.landmark_cells {
            data.cell_landmarks = state.landmark_cells.as_ref().and_then(|cells| {
                let mut earlier: GridData = data.clone();
                // Landmarks are true bounds only if no cell has become cheaper since.
                let is_dearer = |&(at, cell): &(IVec2, Cell)| {
                    cell.cost.wrapping_sub(1) > data.cell(at).cost.wrapping_sub(1)
                };
                earlier.set_cells(cells);
                CellLandmarks::new(&earlier).filter(|_| !cells.iter().any(is_dearer)).map(Arc::new)
            });
        }
        if data.jump_point_landmarks.is_some() != state.has_jump_point_landmarks {
            let is_needed: bool = state.has_jump_point_landmarks && data.moves == Moves::Eight;
            data.jump_point_landmarks = is_needed.then(|| Arc::new(JumpPointLandmarks::new(data)));
        }
        data.update_content_hash();
        Ok(())
    }
}

impl GridData {
    fn hash_cells(&self) -> ContentHash {
        self.contents.with(self.opacity_hash.to_bits())
    }

    /// Each of `cells` that differs from the same one of `others`.
    fn collect_differences(
        &self,
        cells: &NodeTable<Cell>,
        others: &NodeTable<Cell>,
    ) -> Vec<(IVec2, Cell)> {
        cells
            .find_differences(others)
            .map(|node| (self.position(node as u32), cells[node]))
            .collect()
    }

    fn collect_landmark_cells(&self) -> Option<Vec<(IVec2, Cell)>> {
        Some(self.collect_differences(&self.cell_landmarks.as_ref()?.cells, &self.cells))
    }

    fn set_cells(&mut self, cells: &[(IVec2, Cell)]) {
        cells.iter().for_each(|&(at, cell)| self.set(at, cell));
    }
}
