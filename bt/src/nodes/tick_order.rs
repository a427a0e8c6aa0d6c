//! The order in which a concurrent composite ticks its children.

use crate::{Children, Describe, Tick};
use smallvec::SmallVec;

/// The children in order, except that those whose deadlines have expired exchange positions so that
/// the earliest deadline comes first.
#[derive(Default)]
pub struct TickOrder {
    /// The indices of those children, in ascending order.
    positions: SmallVec<usize, 16>,
    /// For each of `positions`, the deadline and the index of the child that takes it.
    expired: SmallVec<(f64, usize), 16>,
}

impl TickOrder {
    /// The children's indices. It borrows `self` so that the buffers are never moved.
    #[inline(always)]
    pub fn compute<'o, Ctx, N: Describe, L: Children<Ctx>>(
        &'o mut self,
        tick: &mut Tick<N>,
        children: &mut L,
    ) -> impl Iterator<Item = usize> + use<'o, Ctx, N, L> {
        for index in 0..children.count() {
            if let Some(deadline) = children.get_deadline(index, tick)
                && deadline.is_expired(tick.now())
            {
                self.insert(deadline.get_time(), index);
            }
        }
        let is_reordered: bool = self.expired.len() > 1;
        (0..children.count())
            .map(move |position| if is_reordered { self.get_index(position) } else { position })
    }

    #[cold]
    fn insert(&mut self, time: f64, index: usize) {
        self.positions.push(index);
        self.expired
            .insert(self.expired.partition_point(|&(other, _)| other <= time), (time, index));
    }

    #[cold]
    fn get_index(&self, position: usize) -> usize {
        self.positions.binary_search(&position).map_or(position, |rank| self.expired[rank].1)
    }
}
