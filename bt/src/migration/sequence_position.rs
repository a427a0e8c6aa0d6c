//! Where a sequence continues after an edit has removed its running child.

use super::{DropReason, cache::TreeMatch, snapshot::NodeSnapshot};
use crate::{Context, runtime::CompiledNode};
use core::ops::Range;

/// The index of the child of `sequence` to start next, or `None` if that is ambiguous. `entries` is
/// the snapshot from the sequence's own entry on.
pub fn find_resume_index<C: Context>(
    TreeMatch { old, new, nodes: mapping, .. }: &TreeMatch,
    entries: &[NodeSnapshot],
    sequence: &CompiledNode<C>,
    stored_index: Option<usize>,
) -> Option<usize> {
    let (entry, below): (&NodeSnapshot, &[NodeSnapshot]) = entries.split_first()?;
    let subtree: Range<usize> = old.get_subtree(entry.node);
    if subtree.len() == 1 {
        // A save of version 1 omits the children of a node if none of them holds state.
        return stored_index.filter(|_| {
            old[entry.node].subtree.shape == new[sequence.get_id().index()].subtree.shape
        });
    }
    // The old node that was running, or was to start next.
    let running =
        below.iter().take_while(|it| subtree.contains(&it.node)).filter(|it| it.is_running());
    let get_old_child =
        |index: usize| old.iter_children(entry.node).nth(index).unwrap_or(subtree.end);
    let position: usize = running
        .last()
        .map(|it| it.node)
        .or(entry.resume_index.or(stored_index).map(get_old_child))?;

    let find_child = |node: usize| sequence.find_child(mapping[node].ok()?);
    let is_ambiguous = |node: usize| mapping[node] == Err(DropReason::Ambiguous);
    let before = (subtree.start + 1..position)
        .rev()
        .filter(|&node| !old.get_subtree(node).contains(&position));
    // A child that an earlier edit has moved the sequence to is no better than a new one before it.
    if entry.resume_index.is_none() {
        let mut path = (subtree.start + 1..subtree.end)
            .filter(|&node| old.get_subtree(node).contains(&position));
        if let Some(index) = path.find_map(find_child) {
            return Some(index);
        }
    }
    // The next remaining sibling, or the new children that directly precede it.
    let next: usize =
        (position..subtree.end).find_map(find_child).unwrap_or(sequence.children.len());
    let first_new: usize = before
        .clone()
        .filter_map(find_child)
        .filter(|&index| index < next)
        .max()
        .map_or(0, |index| index + 1);
    let is_lost = |node: &usize| find_child(*node).is_none();
    match [
        before.take_while(is_lost).any(is_ambiguous),
        (position..subtree.end).take_while(is_lost).any(is_ambiguous),
    ] {
        _ if subtree.contains(&position) && is_ambiguous(position) => None,
        [false, _] => Some(first_new),
        // The new children may be finished ones that were edited.
        [true, false] => Some(next),
        [true, true] => None,
    }
}
