//! Finds the nodes of a tree in an edit of it, and never guesses.
//!
//! It works from the root down. In each tree or call, nodes are paired by id and by label. The
//! children of a pair are then paired [by index](by_index) if the tree's structure is unchanged, and
//! otherwise [by content](by_content), where exactly one match fits.

mod by_content;
mod by_index;
mod changes;
mod matcher;

use super::DropReason;
use super::signature::SignatureTree;
use crate::NodeId;
use alloc::vec::Vec;
use matcher::Matcher;

/// A value for the old tree and one for the new.
type Both<T> = [T; 2];
const OLD: usize = 0;
const NEW: usize = 1;

/// For each node of the old tree, its id in the new one, or why it has none.
pub type NodeMapping = Vec<Result<NodeId, DropReason>>;

pub fn match_trees(old: &SignatureTree, new: &SignatureTree) -> NodeMapping {
    let mut matcher: Matcher = Matcher::new([old, new]);
    matcher.pair_names([0, 0]);
    match_siblings(&mut matcher, [[0].into(), [0].into()], true);
    while let Some(parents) = matcher.queue.pop() {
        let children: Both<Vec<usize>> =
            [OLD, NEW].map(|side| matcher.trees[side].iter_children(parents[side]).collect());
        let (Some(&old_first), Some(&new_first)) = (children[OLD].first(), children[NEW].first())
        else {
            continue;
        };
        if old[parents[OLD]].callee.is_some() {
            matcher.pair_names([old_first, new_first]);
        }
        match_siblings(
            &mut matcher,
            children,
            old[parents[OLD]].callee == new[parents[NEW]].callee,
        );
    }
    matcher.into_mapping()
}

/// `allows_edits` is false below a call that now names another tree.
fn match_siblings(matcher: &mut Matcher, siblings: Both<Vec<usize>>, allows_edits: bool) {
    if !(allows_edits && by_index::pair_siblings(matcher, &siblings)) {
        by_content::pair_siblings(matcher, siblings, allows_edits);
    }
}
