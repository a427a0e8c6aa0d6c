//! Pairs siblings after an edit of their structure, where exactly one match fits.
//!
//! Identical subtrees are paired first, and then edited ones. A branch that remains may be a wrapper
//! that was added or removed, so it is replaced by its children, and the steps are repeated.

use super::{Both, Matcher, NEW, OLD, matcher::join_by_key};
use crate::migration::signature::NodeSignature;
use crate::model::hash::{Hash, combine_hashes};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

/// A sibling, or a descendant of one that has been replaced by its children.
#[derive(Clone, Copy, Default)]
struct Candidate {
    node: usize,
    /// Whether the replaced ancestors include a call, a node with an id, and one with a label. Two
    /// candidates that have the same flag are in branches that are known to differ.
    named_ancestors: [bool; 3],
    /// Whether a replaced ancestor is a call or has several children.
    has_other_siblings: bool,
}

struct SiblingMatcher<'m, 's> {
    matcher: &'m mut Matcher<'s>,
    /// In pre-order. Pairs in this file are indices into these.
    candidates: Both<Vec<Candidate>>,
    /// The branches that have been replaced by their children.
    wrappers: Both<Vec<usize>>,
}

type GetHash = fn(&NodeSignature) -> Hash;

pub fn pair_siblings(matcher: &mut Matcher, siblings: Both<Vec<usize>>, allows_edits: bool) {
    let create_candidate = |node: usize| Candidate { node, ..Candidate::default() };
    let candidates = siblings.map(|nodes| nodes.into_iter().map(create_candidate).collect());
    let mut siblings = SiblingMatcher { matcher, candidates, wrappers: Default::default() };
    while siblings.unwrap_branches(|node| node.type_hash) {}
    loop {
        siblings.pair_ids();
        siblings.pair_identical(|node| node.subtree.text);
        siblings.pair_identical(|node| node.subtree.content);
        if [OLD, NEW].iter().any(|&side| siblings.iter_unpaired(side).next().is_none()) {
            break;
        }
        if siblings.unwrap_branches(|node| node.type_hash) {
            continue;
        }
        if allows_edits {
            siblings.pair_edited();
        }
        if !siblings.unwrap_branches(NodeSignature::hash_own_text)
            && !siblings.unwrap_branches(|node| node.subtree.content)
        {
            break;
        }
    }
    siblings.mark_ambiguous_remainder();
}

impl<'s> SiblingMatcher<'_, 's> {
    fn get_nodes(&self, pair: Both<usize>) -> Both<usize> {
        [OLD, NEW].map(|side| self.candidates[side][pair[side]].node)
    }

    /// The index and signature of each candidate that has no partner.
    fn iter_unpaired(&self, side: usize) -> impl Iterator<Item = (usize, &'s NodeSignature)> {
        let candidates = self.candidates[side].iter().enumerate();
        candidates
            .filter(move |(_, it)| self.matcher.get_partner(side, it.node).is_none())
            .map(move |(index, it)| (index, &self.matcher.trees[side][it.node]))
    }

    fn get_name_key(&self, side: usize, index: usize) -> Option<u32> {
        self.matcher.name_keys[side][self.candidates[side][index].node]
    }

    /// Joins the unpaired candidates by the keys that `get_keys` returns for a side, an index and a
    /// signature.
    fn join_unpaired<K: Ord, I: IntoIterator<Item = K>>(
        &self,
        max_count: usize,
        get_keys: impl Fn(usize, usize, &'s NodeSignature) -> I,
    ) -> Vec<Both<usize>> {
        let keyed = [OLD, NEW].map(|side| {
            let add_keys = |(index, node)| {
                get_keys(side, index, node).into_iter().map(move |key| (key, index))
            };
            self.iter_unpaired(side).flat_map(add_keys).collect()
        });
        join_by_key(keyed, max_count)
    }

    fn pair(&mut self, pair: Both<usize>) {
        let [old, new] = [OLD, NEW].map(|side| self.candidates[side][pair[side]].named_ancestors);
        if !old.iter().zip(new).any(|(&old, new)| old && new) {
            self.matcher.pair(self.get_nodes(pair));
        }
    }

    /// For each candidate, a hash of the set of pairs that precede it, `tentative` ones included.
    /// An old and a new candidate have the same hash if they are in the same relative position.
    fn hash_positions(&self, tentative: &[Both<usize>]) -> Both<Vec<u64>> {
        let new_indices: BTreeMap<usize, usize> =
            self.candidates[NEW].iter().enumerate().map(|(index, it)| (it.node, index)).collect();
        let paired = self.candidates[OLD].iter().enumerate().filter_map(|(index, it)| {
            Some([index, *new_indices.get(&self.matcher.get_partner(OLD, it.node)?)?])
        });
        let mut hashes: Both<Vec<u64>> =
            self.candidates.each_ref().map(|it| alloc::vec![0; it.len()]);
        for pair in paired.chain(tentative.iter().copied()) {
            let hash: u64 = combine_hashes([pair[OLD] as Hash]).into();
            (hashes[OLD][pair[OLD]], hashes[NEW][pair[NEW]]) = (hash, hash);
        }
        for hashes in &mut hashes {
            hashes.iter_mut().fold(0, |sum, hash| sum + core::mem::replace(hash, sum));
        }
        hashes
    }

    /// Pairs the ids that have moved into a call, or out of one.
    fn pair_ids(&mut self) {
        for pair in self.join_unpaired(1, |_, _, node| node.id) {
            if [OLD, NEW].iter().any(|&side| !self.candidates[side][pair[side]].named_ancestors[0])
            {
                self.matcher.pair(self.get_nodes(pair));
            }
        }
    }

    /// Pairs the candidates that have the same hash. Duplicates are paired in order, if equally many
    /// are in the same relative position.
    fn pair_identical(&mut self, get_hash: GetHash) {
        let get_key = |side, index, node| (get_hash(node), self.get_name_key(side, index));
        let mut pairs: Vec<Both<usize>> =
            self.join_unpaired(1, |side, index, node| [get_key(side, index, node)]);
        let positions: Both<Vec<u64>> = self.hash_positions(&pairs);
        pairs.extend(self.join_unpaired(usize::MAX, |side, index, node| {
            [(get_key(side, index, node), positions[side][index])]
        }));
        pairs.sort_unstable();
        pairs.dedup();
        for (pair, is_doubtful) in pairs.iter().zip(self.find_doubtful(&pairs)) {
            match is_doubtful {
                true => self.matcher.mark_ambiguous(self.get_nodes(*pair)),
                false => self.pair(*pair),
            }
        }
    }

    /// For each pair of identical candidates, whether edited parameters explain the same text: in
    /// `wait 2; wait 3` and `wait 1; wait 2`, the two `wait 2` may be different nodes.
    fn find_doubtful(&self, pairs: &[Both<usize>]) -> Vec<bool> {
        let get_shape = |side: usize, index: usize| {
            let node: &NodeSignature = &self.matcher.trees[side][self.candidates[side][index].node];
            (node.subtree.shape, self.get_name_key(side, index))
        };
        // For each shape, the number of candidates on each side, and the number of pairs.
        let mut counts: BTreeMap<(Hash, Option<u32>), [usize; 3]> = BTreeMap::new();
        let mut ordinals: Both<BTreeMap<usize, usize>> = Default::default();
        for side in [OLD, NEW] {
            for (index, _) in self.iter_unpaired(side) {
                let count: &mut usize =
                    &mut counts.entry(get_shape(side, index)).or_default()[side];
                ordinals[side].insert(index, core::mem::replace(count, *count + 1));
            }
        }
        pairs.iter().for_each(|pair| counts.entry(get_shape(OLD, pair[OLD])).or_default()[2] += 1);
        let positions: Both<Vec<u64>> = self.hash_positions(pairs);
        let is_doubtful = |&[old, new]: &Both<usize>| {
            let [old_count, new_count, pair_count] = counts[&get_shape(OLD, old)];
            let is_shifted: bool = ordinals[OLD][&old] != ordinals[NEW][&new];
            let is_reordered: bool = positions[OLD][old] != positions[NEW][new];
            (is_shifted && (old_count == new_count || old_count.min(new_count) > pair_count))
                || (is_reordered && old_count.max(new_count) > pair_count)
        };
        pairs.iter().map(is_doubtful).collect()
    }

    /// Pairs candidates of one kind that share a feature which no other has, or are the only ones.
    fn pair_edited(&mut self) {
        let links: Vec<Both<usize>> = self.join_unpaired(1, |side, index, node| {
            let shape: Option<Hash> = node.subtree.first_leaf.and(Some(node.subtree.shape));
            let features =
                [node.label, node.subtree.first_leaf, shape, self.get_name_key(side, index)];
            let features = node.params.iter().copied().chain(features.into_iter().flatten());
            features.map(|feature| (node.get_kind(), feature))
        });
        let mut feature_counts: BTreeMap<Both<usize>, usize> = BTreeMap::new();
        links.into_iter().for_each(|pair| *feature_counts.entry(pair).or_default() += 1);
        let mut link_counts: BTreeMap<(usize, usize), usize> = BTreeMap::new();
        for end in feature_counts.keys().flat_map(|pair| [(OLD, pair[OLD]), (NEW, pair[NEW])]) {
            *link_counts.entry(end).or_default() += 1;
        }
        feature_counts
            .retain(|pair, _| [OLD, NEW].iter().all(|&side| link_counts[&(side, pair[side])] == 1));
        self.pair_if_credible(feature_counts);

        let mut only_ones: Vec<Both<usize>> = self.join_unpaired(1, |_, _, node| [node.get_kind()]);
        only_ones.retain(|pair| {
            [OLD, NEW].iter().all(|&side| !self.candidates[side][pair[side]].has_other_siblings)
        });
        self.pair_if_credible(only_ones.into_iter().map(|pair| (pair, 0)));
    }

    /// Takes each pair with the number of features that its candidates share.
    fn pair_if_credible(&mut self, pairs: impl IntoIterator<Item = (Both<usize>, usize)>) {
        let positions: Both<Vec<u64>> = self.hash_positions(&[]);
        for (pair, feature_count) in pairs {
            let is_in_position: bool = positions[OLD][pair[OLD]] == positions[NEW][pair[NEW]];
            if self.matcher.get_changes().is_credible_edit(
                self.get_nodes(pair),
                feature_count,
                is_in_position,
            ) {
                self.pair(pair);
            }
        }
    }

    /// The unpaired candidates, and their descendants down to the first paired ones.
    fn iter_unpaired_region(&self, side: usize) -> impl Iterator<Item = usize> {
        let is_unpaired = move |node: usize| self.matcher.get_partner(side, node).is_none();
        let subtrees = self.candidates[side]
            .iter()
            .map(move |it| self.matcher.trees[side].iter_subtree(it.node, is_unpaired));
        subtrees.flatten().filter(move |&node| is_unpaired(node))
    }

    /// Replaces by its children each unpaired branch whose hash is not in the other side's unpaired
    /// region. Returns whether there was one.
    fn unwrap_branches(&mut self, get_hash: GetHash) -> bool {
        let trees = self.matcher.trees;
        let absent_hashes: Both<BTreeSet<Hash>> = [OLD, NEW].map(|side| {
            let mut hashes: BTreeSet<Hash> =
                self.iter_unpaired(side).map(|(_, node)| get_hash(node)).collect();
            for node in self.iter_unpaired_region(1 - side) {
                if hashes.remove(&get_hash(&trees[1 - side][node])) && hashes.is_empty() {
                    break;
                }
            }
            hashes
        });
        let wrapper_count: usize = self.wrappers.iter().map(Vec::len).sum();
        for side in [OLD, NEW] {
            for candidate @ Candidate { node, .. } in core::mem::take(&mut self.candidates[side]) {
                let (signature, child_count) =
                    (&trees[side][node], trees[side].iter_children(node).take(2).count());
                let is_free: bool = self.matcher.get_partner(side, node).is_none()
                    && !self.matcher.is_ambiguous[side][node];
                if child_count == 0
                    || !is_free
                    || !absent_hashes[side].contains(&get_hash(signature))
                {
                    self.candidates[side].push(candidate);
                    continue;
                }
                let names: [Option<Hash>; 3] = [signature.callee, signature.id, signature.label];
                let child = Candidate {
                    node,
                    named_ancestors: core::array::from_fn(|index| {
                        candidate.named_ancestors[index] || names[index].is_some()
                    }),
                    has_other_siblings: candidate.has_other_siblings
                        || child_count > 1
                        || signature.callee.is_some(),
                };
                self.wrappers[side].push(node);
                self.candidates[side].extend(
                    trees[side].iter_children(node).map(|node| Candidate { node, ..child }),
                );
            }
        }
        self.wrappers.iter().map(Vec::len).sum::<usize>() > wrapper_count
    }

    /// Marks each unpaired old node that an unpaired new one could be. The rest have been removed.
    fn mark_ambiguous_remainder(&mut self) {
        let [old, new] = self.matcher.trees;
        let [old_nodes, new_nodes] = [OLD, NEW].map(|side| {
            Vec::from_iter(
                self.iter_unpaired_region(side).chain(self.wrappers[side].iter().copied()),
            )
        });
        // One node stands for all that have its type and have or lack an id and a label as it does.
        let mut representatives: BTreeMap<Hash, BTreeMap<[bool; 2], &NodeSignature>> =
            BTreeMap::new();
        for node in new_nodes.into_iter().map(|node| &new[node]) {
            representatives
                .entry(node.get_kind())
                .or_default()
                .insert([node.id.is_some(), node.label.is_some()], node);
        }
        for node in old_nodes {
            let others = representatives.get(&old[node].get_kind());
            self.matcher.is_ambiguous[OLD][node] |= others.is_some_and(|others| {
                others.values().any(|other| !old[node].has_other_name(other))
            });
        }
    }
}
