//! Changes one cell. The work is in proportion to what the change affects.

use glam::IVec2;

use super::{
    Cell, Moves,
    data::{GridData, rectangle},
};
use crate::search::islands::NO_ISLAND;

/// Stand in for the islands of nodes that a race has reached, from either side.
const RACING: [u32; 2] = [NO_ISLAND - 1, NO_ISLAND - 2];

impl GridData {
    pub fn set(&mut self, at: IVec2, cell: Cell) {
        let node = self.node(at) as usize;
        let old: Cell = self.cells.replace(node, cell);
        [old, cell].into_iter().for_each(|cell| self.toggle_contents(node as u32, cell));
        if old.cost == cell.cost {
            return;
        }
        // A cost of 0 is a wall, which is dearer than any.
        self.cell_landmarks.take_if(|_| cell.cost.wrapping_sub(1) < old.cost.wrapping_sub(1));
        self.cost_counts[usize::from(old.cost)] -= 1;
        self.cost_counts[usize::from(cell.cost)] += 1;
        self.update_cost_range();
        for stand in rectangle(at - self.agent_width / 2, at + (self.agent_width - 1) / 2) {
            if self.has(stand) && self.fits(stand) != self.is_open(self.node(stand)) {
                self.toggle(self.node(stand));
            }
        }
        // Each split takes a new number.
        if self.next_island > NO_ISLAND / 2 {
            self.prepare();
        }
        self.update_content_hash();
    }

    fn toggle(&mut self, node: u32) {
        self.jump_point_landmarks = None;
        let (opens, was_joined) = (!self.is_open(node), self.joined(node));
        let island: u32 = if opens { self.new_island() } else { NO_ISLAND };
        self.islands.replace(node as usize, island);

        let around = self.offsets.map(|offset| node.wrapping_add_signed(offset));
        let changed = around.into_iter().filter(|&next| self.is_open(next)).chain([node]);
        let changed: Vec<_> = changed.collect();
        for &node in &changed {
            self.exits.replace(node as usize, self.find_exits(node));
        }
        if self.moves == Moves::Eight {
            self.jumps.repair(&self.exits, &changed);
        }
        if opens {
            self.joined(node).for_each(|next| self.merge([node, next]));
        } else {
            self.split(&was_joined.collect::<Vec<_>>());
        }
    }

    fn new_island(&mut self) -> u32 {
        self.next_island += 1;
        self.next_island - 1
    }

    /// The smaller of two islands takes the other's number.
    fn merge(&mut self, pair: [u32; 2]) {
        let islands = pair.map(|node| self.islands[node as usize]);
        if islands[0] != islands[1]
            && let Some((side, nodes)) = self.race(pair)
        {
            self.number(&nodes, islands[1 - side]);
        }
    }

    /// Gives new numbers to those of a closed node's neighbours that have lost touch.
    fn split(&mut self, neighbours: &[u32]) {
        for (i, &node) in neighbours.iter().enumerate() {
            for &earlier in &neighbours[..i] {
                if self.islands[node as usize] != self.islands[earlier as usize] {
                    continue;
                }
                let Some((_, nodes)) = self.race([node, earlier]) else {
                    break;
                };
                let island = self.new_island();
                self.number(&nodes, island);
            }
        }
    }

    /// Floods from two nodes in turns, each within its island's number, so that the work is that
    /// of the smaller side. Returns the side that ran out and its nodes, or nothing if two floods
    /// within one number meet.
    fn race(&mut self, pair: [u32; 2]) -> Option<(usize, Vec<u32>)> {
        let islands = pair.map(|node| self.islands[node as usize]);
        let mut floods = pair.map(|node| vec![node]);
        (0..2).for_each(|side| self.number(&floods[side], RACING[side]));
        let mut turn = 0;
        let finished = 'race: loop {
            let side = turn % 2;
            let Some(&node) = floods[side].get(turn / 2) else {
                break Some(side);
            };
            for next in self.joined(node) {
                let island: u32 = self.islands[next as usize];
                if island == islands[side] {
                    self.islands.replace(next as usize, RACING[side]);
                    floods[side].push(next);
                } else if island == RACING[1 - side] && islands[0] == islands[1] {
                    break 'race None;
                }
            }
            turn += 1;
        };
        (0..2).for_each(|side| self.number(&floods[side], islands[side]));
        finished.map(|side| (side, std::mem::take(&mut floods[side])))
    }

    fn number(&mut self, nodes: &[u32], island: u32) {
        nodes.iter().for_each(|&node| _ = self.islands.replace(node as usize, island));
    }
}
