//! A map between the node ids of two navmeshes, in space proportional to their differences.

use std::ops::Range;

/// Ranges of old ids in ascending order, each with the new id of its first node.
#[derive(Clone, Debug, Default)]
pub(super) struct NodeRuns(Vec<(Range<u32>, u32)>);

impl NodeRuns {
    /// `old_ids` must be greater than all that were added before.
    pub fn push(&mut self, old_ids: Range<u32>, first_new_id: u32) {
        match self.0.last_mut() {
            Some((last, first))
                if last.end == old_ids.start && *first + last.len() as u32 == first_new_id =>
            {
                last.end = old_ids.end;
            }
            _ => self.0.push((old_ids, first_new_id)),
        }
    }

    #[inline]
    pub fn find_new_id(&self, old_id: u32) -> Option<u32> {
        let (old_ids, first) = self.0.get(self.0.partition_point(|run| run.0.end <= old_id))?;
        Some(first + old_id.checked_sub(old_ids.start)?)
    }
}
