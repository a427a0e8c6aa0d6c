//! Landmark distances for a grid's jump points.

use std::collections::{BTreeMap, VecDeque};

use glam::IVec2;

use super::{
    data::{GridData, STEP, directions},
    jumps::{onwards, turns},
};
use crate::search::landmarks;

/// From 32 landmarks. Among scattered obstacles, fewer leave many ways looking equally good.
pub(super) type Distances = landmarks::Distances<8>;

/// An `f32` holds whole numbers up to here. A distance that is capped still gives a true bound.
const MAX_DISTANCE: u32 = 1 << 24;

#[derive(Clone, Debug)]
pub(super) struct JumpPointLandmarks {
    /// For each node that is a jump point, its row of `distances`.
    rows: Vec<u32>,
    distances: Vec<Distances>,
    /// By island.
    landmarks: BTreeMap<u32, Vec<IVec2>>,
}

impl JumpPointLandmarks {
    pub fn new(data: &GridData) -> Self {
        let is_jump_point = |&node: &u32| {
            let exits = data.exits[node as usize];
            [0, 2, 4, 6].into_iter().any(|d| exits >> (d ^ 4) & 1 == 1 && turns(exits, d) != 0)
        };
        let points: Vec<_> = (0..data.cells.len() as u32).filter(is_jump_point).collect();
        let islands: Vec<_> = points.iter().map(|&node| data.islands[node as usize]).collect();
        let mut by_node = vec![0; data.cells.len()];
        let (distances, landmarks) =
            landmarks::compute_landmark_distances(&islands, |sources, distances| {
                flood(data, sources.iter().map(|&row| points[row as usize]), &mut by_node);
                for (distance, &node) in distances.iter_mut().zip(&points) {
                    *distance = by_node[node as usize].min(MAX_DISTANCE) as f32;
                }
            });
        for (row, &node) in (0..).zip(&points) {
            by_node[node as usize] = row;
        }
        let cells =
            |rows: Vec<u32>| rows.iter().map(|&row| data.position(points[row as usize])).collect();
        let landmarks = landmarks.into_iter().map(|(island, rows)| (island, cells(rows))).collect();
        Self { rows: by_node, distances, landmarks }
    }

    #[inline]
    pub fn at(&self, jump_point: u32) -> &Distances {
        &self.distances[self.rows[jump_point as usize] as usize]
    }

    /// The distances of any open node, if its island has landmarks. The way from it to a landmark
    /// leads by one of the first jump points, or by none at all.
    pub fn measure(&self, data: &GridData, node: u32) -> Option<Distances> {
        let landmarks = self.landmarks.get(&data.islands[node as usize])?;
        let mut distances = Distances::all(MAX_DISTANCE as f32);
        data.jumps.scan(node, 0xff, |exists, next, span| {
            if exists {
                distances.lower_to(self.at(next), span as f32);
            }
        });
        let at = data.position(node);
        for (i, &landmark) in landmarks.iter().enumerate() {
            if data.jumps.reaches(node, landmark - at) {
                *distances.get_mut(i) = data.span(landmark - at).min(MAX_DISTANCE) as f32;
            }
        }
        Some(distances)
    }
}

/// Writes every node's distance from the sources. With only two lengths of step, a queue for each
/// stays sorted by itself, which is several times quicker than the heap of the general search.
fn flood(data: &GridData, sources: impl Iterator<Item = u32>, distances: &mut [u32]) {
    distances.fill(MAX_DISTANCE);
    let mut queues = [const { VecDeque::<(u32, u32, u8)>::new() }; 2];
    for source in sources {
        distances[source as usize] = 0;
        queues[0].push_back((0, source, 0xff));
    }
    loop {
        let [straight, diagonal] = queues.each_ref().map(|q| q.front().map_or(u32::MAX, |e| e.0));
        let Some((distance, node, ways)) = queues[usize::from(diagonal < straight)].pop_front()
        else {
            return;
        };
        if distance > distances[node as usize] {
            continue;
        }
        for d in directions(ways & data.exits[node as usize]) {
            let (next, distance) = (data.step(node, d), distance + STEP[d % 2]);
            if distance < distances[next as usize] {
                distances[next as usize] = distance;
                queues[d % 2].push_back((distance, next, onwards(data.exits[next as usize], d)));
            }
        }
    }
}
