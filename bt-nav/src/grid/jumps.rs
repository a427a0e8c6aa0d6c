//! Jump point search, after Harabor and Grastien. Of equally short ways it takes the one that
//! goes diagonally first, and such a way only turns at the corner of a wall. A table says how far
//! the next of those jump points is from each node in each direction.

use std::ops::Index;

use glam::IVec2;

use super::{
    block_table::BlockTable,
    data::{NodeTable, STEP, direction_of, directions},
};

/// A positive entry is the number of steps to a jump point or, diagonally, to a node that is in
/// line with one. Any other is minus the number of steps that can be taken.
#[derive(Clone, Debug, Default)]
pub(super) struct Jumps {
    table: BlockTable<[i16; 8]>,
    offsets: [i32; 8],
}

impl Jumps {
    pub fn new(exits: &[u8], offsets: [i32; 8]) -> Self {
        let mut table: Vec<[i16; 8]> = vec![[0; 8]; exits.len()];
        let mut fill_entries = |node: u32, directions: &[usize]| {
            for &d in directions {
                table[node as usize][d] = compute_entry(&table, exits, node, d, offsets[d]);
            }
        };
        // An entry follows from those of the node ahead, and a diagonal one from straight ones.
        let nodes = 0..exits.len() as u32;
        nodes.clone().for_each(|node| fill_entries(node, &[4, 6]));
        nodes.clone().rev().for_each(|node| fill_entries(node, &[0, 2, 1, 3]));
        nodes.for_each(|node| fill_entries(node, &[5, 7]));
        // Direction 2 leads to the next row.
        Self { table: BlockTable::new(&table, offsets[2] as usize), offsets }
    }

    /// Passes on a change of these nodes' exits, for as far as it changes entries.
    pub fn repair(&mut self, exits: &NodeTable<u8>, changed: &[u32]) {
        let mut stale = Vec::new();
        for d in 0..8 {
            stale.extend(changed.iter().flat_map(|&node| [(node, d), (self.go(node, d, -1), d)]));
        }
        while let Some((node, d)) = stale.pop() {
            let new: i16 = compute_entry(&self.table, exits, node, d, self.offsets[d]);
            let old: i16 = self.table[node as usize][d];
            if new != old {
                self.table.get_mut(node as usize)[d] = new;
                stale.push((self.go(node, d, -1), d));
            }
            if d % 2 == 0 && (new > 0) != (old > 0) {
                stale.extend(beside(d).map(|d| (self.go(node, d, -1), d)));
            }
        }
    }

    /// Gives the first jump points in some directions from a node, and how far they are. Those
    /// given with `false` are none, and are to be ignored.
    #[inline(always)]
    pub fn scan(&self, node: u32, ways: u8, mut found: impl FnMut(bool, u32, u32)) {
        for d in directions(ways) {
            let (mut at, mut length) = (node, 0);
            let mut straight = |from: u32, d: usize, length: u32| {
                let steps = self.table[from as usize][d];
                let span = length + u32::from(steps.unsigned_abs()) * STEP[0];
                found(steps > 0, self.go(from, d, steps.into()), span);
            };
            if d % 2 == 0 {
                straight(node, d, 0);
                continue;
            }
            while let steps @ 1.. = self.table[at as usize][d] {
                (at, length) = (self.go(at, d, steps.into()), length + steps as u32 * STEP[1]);
                for d in beside(d) {
                    straight(at, d, length);
                }
            }
        }
    }

    /// The most straight steps that can be taken from a node.
    pub fn longest_run(&self, node: u32) -> i32 {
        let run = |d: usize| {
            let mut length = 0;
            loop {
                let steps = i32::from(self.table[self.go(node, d, length) as usize][d]);
                length += steps.abs();
                if steps <= 0 {
                    return length;
                }
            }
        };
        run(0).max(run(2)).max(run(4)).max(run(6))
    }

    /// Whether `offset` can be covered diagonally and then straight, passing no jump point.
    #[inline]
    pub fn reaches(&self, mut node: u32, offset: IVec2) -> bool {
        let (d, mut diagonal) = (direction_of(offset), offset.abs().min_element());
        let rest = offset - offset.signum() * diagonal;
        while diagonal > 0 {
            let steps = i32::from(self.table[node as usize][d]);
            if steps <= 0 && -steps < diagonal {
                return false;
            }
            let steps = steps.abs().min(diagonal);
            (node, diagonal) = (self.go(node, d, steps), diagonal - steps);
        }
        i32::from(self.table[node as usize][direction_of(rest)]).abs() >= rest.abs().max_element()
    }

    #[inline]
    fn go(&self, node: u32, direction: usize, steps: i32) -> u32 {
        node.wrapping_add_signed(self.offsets[direction] * steps)
    }
}

/// The entry of `node` in direction `d`, from that of the node that is `offset` after it.
#[inline(always)]
fn compute_entry(
    table: &impl Index<usize, Output = [i16; 8]>,
    exits: &(impl Index<usize, Output = u8> + ?Sized),
    node: u32,
    d: usize,
    offset: i32,
) -> i16 {
    if exits[node as usize] >> d & 1 == 0 {
        return 0;
    }
    let next = node.wrapping_add_signed(offset) as usize;
    let ahead: &[i16; 8] = &table[next];
    let stops: bool = match d % 2 {
        0 => turns(exits[next], d) != 0,
        _ => beside(d).iter().any(|&d| ahead[d] > 0),
    };
    match ahead[d] {
        _ if stops => 1,
        steps @ 1.. => steps + 1,
        steps => steps - 1,
    }
}

/// The directions in which a shortest way can go on, having arrived in this one.
#[inline]
pub(super) fn onwards(exits: u8, direction: usize) -> u8 {
    match direction % 2 {
        0 => 1 << direction | turns(exits, direction),
        _ => 0b1000_0011_u8.rotate_left(direction as u32),
    }
}

/// The directions that open up round the corner of a wall, for one who arrives going straight.
#[inline]
pub(super) fn turns(exits: u8, direction: usize) -> u8 {
    // As if going in direction 0: a side is open, and the cell behind it is not.
    let exits = exits.rotate_right(direction as u32);
    let one_side = if exits & 0b0000_1100 == 0b0000_0100 { 0b0000_0110 } else { 0 };
    let other_side = if exits & 0b0110_0000 == 0b0100_0000 { 0b1100_0000 } else { 0 };
    u8::rotate_left(one_side | other_side, direction as u32)
}

#[inline]
fn beside(direction: usize) -> [usize; 2] {
    [(direction + 7) % 8, (direction + 1) % 8]
}
