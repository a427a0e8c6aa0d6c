//! Which texts an edit has added and removed, regardless of where they are in the tree.

use super::{Both, NEW, OLD};
use crate::migration::signature::{NodeSignature, SignatureTree};
use crate::model::hash::Hash;
use alloc::collections::{BTreeMap, BTreeSet};

pub struct Changes<'s> {
    trees: Both<&'s SignatureTree>,
    /// For each hash of a node's own text or of its subtree, its count in each tree.
    counts: BTreeMap<Hash, Both<u32>>,
    /// For each kind of node, the own texts that were removed, and those that were added.
    own_texts: BTreeMap<Hash, Both<BTreeSet<Hash>>>,
}

impl<'s> Changes<'s> {
    pub fn new(trees: Both<&'s SignatureTree>) -> Self {
        let mut changes = Self { trees, counts: BTreeMap::new(), own_texts: BTreeMap::new() };
        let iter_nodes = || {
            [OLD, NEW]
                .into_iter()
                .flat_map(|side| trees[side].get_nodes().iter().map(move |node| (side, node)))
        };
        for (side, node) in iter_nodes() {
            for hash in [node.hash_own_text(), node.subtree.text] {
                changes.counts.entry(hash).or_default()[side] += 1;
            }
        }
        for (side, node) in iter_nodes() {
            if changes.is_changed(side, node.hash_own_text()) {
                changes.own_texts.entry(node.get_kind()).or_default()[side]
                    .insert(node.hash_own_text());
            }
        }
        changes
    }

    /// Whether an edit of the old node explains the new one, and nothing else does as well. The fewer
    /// features the two share, the less else may have changed.
    pub fn is_credible_edit(
        &self,
        nodes: Both<usize>,
        feature_count: usize,
        is_in_position: bool,
    ) -> bool {
        let signatures: Both<&NodeSignature> =
            [OLD, NEW].map(|side| &self.trees[side][nodes[side]]);
        let own_texts: Both<Hash> = signatures.map(NodeSignature::hash_own_text);
        let is_distinct: bool = feature_count > 0
            && ![OLD, NEW].iter().any(|&side| self.has_nested_twin(side, nodes[side]));
        let is_only_edit_of_kind =
            || self.own_texts[&signatures[OLD].get_kind()].iter().all(|texts| texts.len() == 1);
        self.is_possible_edit(signatures.map(|node| node.subtree.text))
            && ((is_distinct && feature_count > 1)
                || (is_in_position && self.is_possible_edit(own_texts)))
            && (own_texts[OLD] == own_texts[NEW] || is_distinct || is_only_edit_of_kind())
    }

    /// Whether `hash` is more frequent in the tree of `side` than in the other.
    fn is_changed(&self, side: usize, hash: Hash) -> bool {
        self.counts[&hash][side] > self.counts[&hash][1 - side]
    }

    /// Whether the old text can have been edited to the new. If it is as frequent as before, its node
    /// has been moved or wrapped instead.
    fn is_possible_edit(&self, [old, new]: Both<Hash>) -> bool {
        old == new || (self.is_changed(OLD, old) && self.is_changed(NEW, new))
    }

    /// Whether an ancestor or a descendant of `node` has its kind and its first leaf.
    fn has_nested_twin(&self, side: usize, node: usize) -> bool {
        let tree: &SignatureTree = self.trees[side];
        let has_children = |index: &usize| tree.get_subtree(*index).len() > 1;
        let mut chain = (0..node)
            .rev()
            .take_while(has_children)
            .chain((node..).take_while(has_children).skip(1));
        chain.any(|other| tree[other].get_kind() == tree[node].get_kind())
    }
}
