//! A tree's signatures as a save holds them.

use crate::Outline;
use crate::migration::signature::{NodeSignature, SignatureTree, hash_params};
use crate::model::hash::Hash;
use crate::node::codec;
use alloc::{collections::BTreeSet, string::String, vec::Vec};

/// The fields of a [`NodeSignature`] that a save holds, in their order.
type Row = (usize, Hash, Option<Hash>, Option<Hash>, Option<Hash>, Vec<Hash>);

pub fn encode_signatures(outline: &Outline) -> Vec<u8> {
    let tree: SignatureTree = SignatureTree::from_outline(outline, &BTreeSet::new(), hash_params);
    let create_row = |node: NodeSignature| {
        (node.depth, node.type_hash, node.callee, node.id, node.label, node.params)
    };
    let rows: Vec<Row> = tree.get_nodes().iter().cloned().map(create_row).collect();
    codec::encode(&rows).expect("rows are plain data")
}

pub fn decode_signatures(bytes: &[u8]) -> Result<SignatureTree, String> {
    let create_node = |(depth, type_hash, callee, id, label, params): Row| NodeSignature {
        depth,
        type_hash,
        callee,
        id,
        label,
        params,
        ..NodeSignature::default()
    };
    let nodes: Vec<NodeSignature> =
        codec::decode::<Vec<Row>>(bytes)?.into_iter().map(create_node).collect();
    SignatureTree::new(nodes).ok_or_else(|| "the depths of its nodes do not form a tree".into())
}
