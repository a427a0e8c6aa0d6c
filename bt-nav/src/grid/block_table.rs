//! A value for each node of a grid, stored in square blocks that clones share. A change that runs
//! along a column then copies as few blocks as one that runs along a row.

use std::ops::Index;

use crate::collections::chunked_vec::ChunkedVec;

const SIDE: usize = 16;
const BLOCK_SIZE: usize = SIDE * SIDE;

/// Division by multiplication is exact while `node * stride` is less than 2 to this power.
const RECIPROCAL_BITS: u32 = 40;

#[derive(Clone, Debug, Default)]
pub(super) struct BlockTable<T> {
    blocks: ChunkedVec<T, BLOCK_SIZE>,
    /// The number of nodes in a row, and its reciprocal in fixed point.
    stride: usize,
    reciprocal: u64,
    blocks_per_row: usize,
}

impl<T: Copy + Default + PartialEq> BlockTable<T> {
    /// `values` are by node, in rows of `stride`.
    pub fn new(values: &[T], stride: usize) -> Self {
        let blocks_per_row: usize = stride.div_ceil(SIDE);
        let block_count: usize = blocks_per_row * (values.len() / stride).div_ceil(SIDE);
        let get_value = |index: usize| {
            let (block, offset) = (index / BLOCK_SIZE, index % BLOCK_SIZE);
            let x: usize = block % blocks_per_row * SIDE + offset % SIDE;
            let y: usize = block / blocks_per_row * SIDE + offset / SIDE;
            values.get(y * stride + x).copied().unwrap_or_default()
        };
        let blocks = ChunkedVec::from_fn(block_count * BLOCK_SIZE, get_value);
        Self {
            blocks,
            stride,
            reciprocal: (1 << RECIPROCAL_BITS) / stride as u64 + 1,
            blocks_per_row,
        }
    }

    /// Copies the node's block if it is shared.
    #[inline]
    pub fn get_mut(&mut self, node: usize) -> &mut T {
        self.blocks.get_mut(self.find_index(node))
    }
}

impl<T> BlockTable<T> {
    #[inline(always)]
    fn find_index(&self, node: usize) -> usize {
        let y = ((node as u64 * self.reciprocal) >> RECIPROCAL_BITS) as usize;
        let x: usize = node - y * self.stride;
        ((y / SIDE * self.blocks_per_row + x / SIDE) * BLOCK_SIZE) | (y % SIDE * SIDE) | (x % SIDE)
    }
}

impl<T> Index<usize> for BlockTable<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, node: usize) -> &T {
        &self.blocks[self.find_index(node)]
    }
}
