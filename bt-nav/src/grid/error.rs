use super::{MAX_AGENT_WIDTH, MAX_CELLS, MAX_SIDE};

/// Why a [`Grid`](crate::Grid) could not be made or changed. Lines count from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The grid is empty or too large.
    #[error(
        "a grid has 1 to {MAX_SIDE} cells a side and at most {MAX_CELLS} in all, \
         but this one is {width} by {height}"
    )]
    #[non_exhaustive]
    Size {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
    },
    /// The agent's width is out of range.
    #[error("an agent is 1 to {MAX_AGENT_WIDTH} cells wide, not {0}")]
    AgentWidth(u32),
    /// The grid would not lie where an `f32` can tell its cells apart.
    #[error(
        "cells {cell_size} wide from {origin} cannot be placed: the grid must lie within a \
         million units and 100,000 cells of the world's origin"
    )]
    #[non_exhaustive]
    Placement {
        /// The origin asked for.
        origin: glam::Vec3,
        /// The cell size asked for.
        cell_size: f32,
    },
    /// The cell is not on the grid.
    #[error("there is no cell {0} on the grid")]
    Outside(glam::IVec2),
    /// A line of a map is malformed.
    #[error("line {line}: {problem}")]
    #[non_exhaustive]
    Line {
        /// The line at fault.
        line: usize,
        /// What is wrong with it.
        problem: String,
    },
}
