//! Landmark distances for searches that go cell by cell.

use glam::Vec4;

use super::{data::GridData, steps::Walk};
use crate::search::{Frontier, landmarks};

/// A larger grid goes without, since measuring it would take seconds.
const MAX_NODES: usize = 1100 * 1100;
/// An `f32` holds halves up to here. A distance that is capped still gives a true bound.
const MAX_DISTANCE: f64 = (1 << 23) as f64;

/// For each node, the cost of the way to each of eight landmarks. They stay true bounds when cells
/// are blocked or get dearer.
#[derive(Clone, Debug)]
pub(super) struct CellLandmarks {
    rows: Vec<[Vec4; 2]>,
    /// The cells that they were computed on.
    #[cfg(feature = "serde")]
    pub cells: super::data::NodeTable<super::Cell>,
}

impl CellLandmarks {
    pub fn new(data: &GridData) -> Option<Self> {
        let count = Some(data.cells.len()).filter(|&count| count <= MAX_NODES)?;
        let open: Vec<u32> = (0..count as u32).filter(|&node| data.is_open(node)).collect();
        let islands: Vec<u32> = open.iter().map(|&node| data.islands[node as usize]).collect();
        let (walk, mut frontier) = (Walk::new(data, None), Frontier::default());
        let (distances, _) =
            landmarks::compute_landmark_distances(&islands, |sources, distances| {
                frontier.begin(count);
                sources.iter().for_each(|&row| frontier.seed(&walk, open[row as usize]));
                frontier.run(&walk, u32::MAX, |_, _| false);
                for (distance, &node) in distances.iter_mut().zip(&open) {
                    let cost = frontier.reached(node).map_or(0.0, |(cost, _)| cost);
                    *distance = cost.min(MAX_DISTANCE) as f32;
                }
            });
        let mut rows = vec![[Vec4::ZERO; 2]; count];
        open.iter().zip(distances).for_each(|(&node, row)| rows[node as usize] = row.unpadded());
        Some(Self {
            rows,
            #[cfg(feature = "serde")]
            cells: data.cells.clone(),
        })
    }

    /// The least that the way between two nodes can cost.
    #[inline]
    pub fn bound(&self, from: u32, to: u32) -> f64 {
        let ([a, b], [c, d]) = (self.rows[from as usize], self.rows[to as usize]);
        (a - c).abs().max((b - d).abs()).max_element().into()
    }
}
