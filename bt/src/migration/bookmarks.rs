//! Single nodes, such as those with breakpoints, across edits and processes.

use super::matching::{NodeMapping, match_trees};
use super::save::{decode_signatures, encode_signatures};
use super::signature::{SignatureTree, hash_params};
use crate::{NodeId, Outline};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// Values on the nodes of one tree, with the signatures by which to find those nodes in an edit.
#[derive(Clone, Serialize, Deserialize)]
pub struct Bookmarks<T> {
    #[serde(with = "serde_bytes")]
    signatures: Vec<u8>,
    pub entries: Vec<(NodeId, T)>,
}

impl<T> Bookmarks<T> {
    pub fn new(outline: &Outline) -> Self {
        Self { signatures: encode_signatures(outline), entries: Vec::new() }
    }

    /// Removes and returns the entries whose nodes are in `outline`, with their ids there.
    pub fn take_matching(&mut self, outline: &Outline) -> Vec<(NodeId, T)> {
        let old = (!self.entries.is_empty()).then(|| decode_signatures(&self.signatures));
        let Some(Ok(old)) = old else { return Vec::new() };
        let new: SignatureTree =
            SignatureTree::from_outline(outline, &old.collect_types(), hash_params);
        let mapping: NodeMapping = match_trees(&old, &new);
        let find_node = |node: NodeId| (*mapping.get(node.index())?).ok();
        let found = self.entries.extract_if(.., |(node, _)| find_node(*node).is_some());
        found.filter_map(|(node, value)| Some((find_node(node)?, value))).collect()
    }
}
