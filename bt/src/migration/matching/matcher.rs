//! The state of a match in progress, and pairing by id and label.

use super::{Both, NEW, NodeMapping, OLD, changes::Changes};
use crate::NodeId;
use crate::migration::DropReason;
use crate::migration::signature::{NodeSignature, SignatureTree};
use crate::model::hash::Hash;
use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::cell::OnceCell;

pub struct Matcher<'s> {
    pub trees: Both<&'s SignatureTree>,
    /// Whether the main tree and each called tree have the same types at the same indices.
    pub is_same_structure: bool,
    partners: Both<Vec<Option<u32>>>,
    /// For each node, the least old index of a node in its subtree that is paired by name.
    pub name_keys: Both<Vec<Option<u32>>>,
    /// The nodes that fit more than one match. They and their descendants get none but by name.
    pub is_ambiguous: Both<Vec<bool>>,
    /// The pairs whose children have not been matched.
    pub queue: Vec<Both<usize>>,
    changes: OnceCell<Changes<'s>>,
}

impl<'s> Matcher<'s> {
    pub fn new(trees: Both<&'s SignatureTree>) -> Self {
        let counts: Both<usize> = trees.map(|tree| tree.get_nodes().len());
        let [old_shapes, new_shapes] = trees.map(collect_tree_shapes);
        Self {
            trees,
            is_same_structure: old_shapes
                .iter()
                .all(|(name, shape)| new_shapes.get(name) == Some(shape)),
            partners: counts.map(|count| vec![None; count]),
            name_keys: counts.map(|count| vec![None; count]),
            is_ambiguous: counts.map(|count| vec![false; count]),
            queue: Vec::new(),
            changes: OnceCell::new(),
        }
    }

    pub fn get_partner(&self, side: usize, node: usize) -> Option<usize> {
        self.partners[side][node].map(|partner| partner as usize)
    }

    pub fn get_signatures(&self, pair: Both<usize>) -> Both<&'s NodeSignature> {
        [OLD, NEW].map(|side| &self.trees[side][pair[side]])
    }

    /// Whether both nodes are still free, and their names allow it. A branch whose label has changed
    /// is another node, but it is paired so that its unchanged children are.
    pub fn can_pair(&self, pair: Both<usize>) -> bool {
        let is_free = |side: usize| {
            self.partners[side][pair[side]].is_none() && !self.is_ambiguous[side][pair[side]]
        };
        let [old, new] = self.get_signatures(pair);
        let [old_children, new_children] = [OLD, NEW].map(|side| {
            let tree: &SignatureTree = self.trees[side];
            tree.iter_children(pair[side]).map(|child| tree[child].subtree.text)
        });
        let is_relabelled = || {
            old.id.and(new.id).is_none()
                && self.trees[OLD].get_subtree(pair[OLD]).len() > 1
                && old_children.eq(new_children)
        };
        is_free(OLD) && is_free(NEW) && (!old.has_other_name(new) || is_relabelled())
    }

    /// Pairs the nodes, if [`Self::can_pair`].
    pub fn pair(&mut self, pair: Both<usize>) {
        if self.can_pair(pair) {
            self.partners[OLD][pair[OLD]] = Some(pair[NEW] as u32);
            self.partners[NEW][pair[NEW]] = Some(pair[OLD] as u32);
            self.queue.push(pair);
        }
    }

    pub fn mark_ambiguous(&mut self, pair: Both<usize>) {
        self.is_ambiguous[OLD][pair[OLD]] = true;
        self.is_ambiguous[NEW][pair[NEW]] = true;
    }

    /// Pairs the nodes that share a unique id or label in the trees whose roots are `roots`.
    pub fn pair_names(&mut self, roots: Both<usize>) {
        let trees: Both<&SignatureTree> = self.trees;
        let nodes: Both<Vec<usize>> = [OLD, NEW].map(|side| {
            trees[side]
                .iter_subtree(roots[side], |node| trees[side][node].callee.is_none())
                .collect()
        });
        for get_name in [
            |node: &NodeSignature| node.id,
            |node: &NodeSignature| node.label.filter(|_| !node.is_label_shared),
        ] {
            let keyed = [OLD, NEW].map(|side| {
                nodes[side]
                    .iter()
                    .filter_map(|&node| Some((get_name(&trees[side][node])?, node)))
                    .collect()
            });
            join_by_key(keyed, 1).into_iter().for_each(|pair| self.pair(pair));
        }
        for side in [OLD, NEW] {
            for &node in nodes[side].iter().rev() {
                let own: Option<u32> =
                    self.partners[side][node].map(|it| if side == OLD { node as u32 } else { it });
                let below =
                    trees[side].iter_children(node).filter_map(|child| self.name_keys[side][child]);
                self.name_keys[side][node] = own.or_else(|| below.min());
            }
        }
    }

    pub fn get_changes(&self) -> &Changes<'s> {
        self.changes.get_or_init(|| Changes::new(self.trees))
    }

    pub fn into_mapping(self) -> NodeMapping {
        let [old, new] = self.trees;
        let mut ambiguous_end: usize = 0;
        let get_target = |node: usize| {
            if self.is_ambiguous[OLD][node] {
                ambiguous_end = ambiguous_end.max(old.get_subtree(node).end);
            }
            match self.get_partner(OLD, node) {
                Some(partner)
                    if new[partner].type_hash == old[node].type_hash
                        && !old[node].has_other_name(&new[partner]) =>
                {
                    Ok(NodeId(partner as u32))
                }
                None if node < ambiguous_end => Err(DropReason::Ambiguous),
                _ => Err(DropReason::Removed),
            }
        };
        (0..old.get_nodes().len()).map(get_target).collect()
    }
}

/// The shape of each called tree by its name, and that of the main tree under `None`.
fn collect_tree_shapes(tree: &SignatureTree) -> BTreeMap<Option<Hash>, Hash> {
    let calls = tree.get_nodes().iter().enumerate().filter(|(_, node)| node.callee.is_some());
    let roots =
        calls.filter_map(|(index, call)| Some((call.callee, tree.iter_children(index).next()?)));
    roots.chain([(None, 0)]).map(|(name, root)| (name, tree[root].subtree.shape)).collect()
}

/// Pairs, in order, the items of each key that occurs equally often on both sides, and at most
/// `max_count` times.
pub fn join_by_key<K: Ord, T: Copy>(keyed: Both<Vec<(K, T)>>, max_count: usize) -> Vec<Both<T>> {
    let [old, new] = keyed.map(|mut keyed| {
        keyed.sort_by(|a, b| a.0.cmp(&b.0));
        keyed
    });
    let mut pairs: Vec<Both<T>> = Vec::new();
    for group in old.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() <= max_count) {
        let rest: &[(K, T)] = &new[new.partition_point(|item| item.0 < group[0].0)..];
        if rest.partition_point(|item| item.0 == group[0].0) == group.len() {
            pairs.extend(group.iter().zip(rest).map(|(old, new)| [old.1, new.1]));
        }
    }
    pairs
}
