use std::ops::Range;

use glam::{DVec2, IVec2, Vec2};

/// Squares over the whole plane, hashed into buckets. Those side by side in a row get buckets side
/// by side.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SpatialHash {
    squares_a_metre: f64,
    /// One less than the number of buckets, which is a power of two.
    mask: u32,
}

impl SpatialHash {
    /// With at least so many buckets.
    pub fn new(side: f32, buckets: usize) -> Self {
        Self {
            squares_a_metre: f64::from(side).recip(),
            mask: buckets.next_power_of_two() as u32 - 1,
        }
    }

    pub fn buckets(&self) -> usize {
        self.mask as usize + 1
    }

    #[inline]
    pub fn square(&self, point: Vec2) -> IVec2 {
        // Positive numbers are rounded down by a cast, which is quicker than a call of `floor`.
        const MIDDLE: f64 = (1 << 30) as f64;
        let square = point.as_dvec2() * self.squares_a_metre + MIDDLE;
        square.clamp(DVec2::ZERO, DVec2::splat(2.0 * MIDDLE - 2.0)).as_ivec2()
    }

    #[inline]
    pub fn bucket(&self, square: IVec2) -> usize {
        let row = ((square.y as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32;
        (row.wrapping_add(square.x as u32) & self.mask) as usize
    }
}

/// Where each bucket of a lattice lies in a list that is sorted by bucket.
#[derive(Clone, Debug, Default)]
pub(crate) struct Buckets {
    starts: Vec<u32>,
}

impl Buckets {
    /// Sorts items, which come with their buckets, by telling `put` the place of each in the list.
    #[inline]
    pub fn sort<T>(
        &mut self,
        spatial_hash: &SpatialHash,
        items: impl Iterator<Item = (usize, T)> + Clone,
        mut put: impl FnMut(usize, T),
    ) {
        self.starts.clear();
        self.starts.resize(spatial_hash.buckets() + 1, 0);
        items.clone().for_each(|(bucket, _)| self.starts[bucket] += 1);
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        for (bucket, item) in items {
            self.starts[bucket] -= 1;
            put(self.starts[bucket] as usize, item);
        }
    }

    /// The places of the buckets from the first to the last.
    #[inline]
    pub fn places(&self, first: usize, last: usize) -> Range<usize> {
        self.starts[first] as usize..self.starts[last + 1] as usize
    }
}
