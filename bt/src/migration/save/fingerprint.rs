//! Distinguishes an edit of a tree from an unrelated tree, where one of them has no name.

use crate::migration::signature::{NodeSignature, SignatureTree};
use crate::model::hash::{Hash, hash_parts};
use alloc::{collections::BTreeSet, vec, vec::Vec};

/// A leaf's content, and the kinds along its path from the root.
pub type LeafKeys = [Hash; 2];

/// The keys of each leaf. Every closure has the same content, so its parent's is used instead.
pub fn collect_leaf_keys(tree: &SignatureTree) -> Vec<LeafKeys> {
    let closure_types: [Hash; 2] = ["action", "condition"].map(|name| hash_parts([name]));
    // For each depth, the keys of the latest node that has it.
    let (mut ancestors, mut leaves): (Vec<LeafKeys>, Vec<LeafKeys>) = (vec![[0, 0]], Vec::new());
    for (index, node) in tree.get_nodes().iter().enumerate() {
        let [parent_content, parent_path] = ancestors[node.depth];
        let is_anonymous =
            |node: &NodeSignature| closure_types.contains(&node.type_hash) && node.label.is_none();
        let content: Hash = if is_anonymous(node) { parent_content } else { node.subtree.content };
        let keys: LeafKeys = [content, parent_path.rotate_left(5) ^ node.get_kind()];
        ancestors.truncate(node.depth + 1);
        ancestors.push(keys);
        leaves.extend((tree.get_subtree(index).len() == 1).then_some(keys));
    }
    leaves
}

/// Whether `tree` has a key of more than half of `leaves`.
pub fn is_related(leaves: &[LeafKeys], tree: &SignatureTree) -> bool {
    let contents = tree.get_nodes().iter().map(|node| node.subtree.content);
    let keys: BTreeSet<Hash> =
        collect_leaf_keys(tree).into_iter().flatten().chain(contents).collect();
    leaves.iter().filter(|leaf| leaf.iter().any(|key| keys.contains(key))).count() * 2
        > leaves.len()
}
