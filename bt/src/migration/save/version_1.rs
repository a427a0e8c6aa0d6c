//! Converts saves of version 1.
//!
//! They hold only the nodes with state, their ancestors and the siblings of both. Each of those has
//! the hashes of its whole subtree, in which a parameter counts as the text `name=value`.

use super::fingerprint::{LeafKeys, is_related};
use super::{RestoreError, record::BrainRecord};
use crate::migration::cache::TreeMatch;
use crate::migration::signature::{NodeSignature, Setting, SignatureTree, SubtreeHashes};
use crate::migration::{snapshot::NodeSnapshot, variables::VariableKey};
use crate::model::hash::{Hash, combine_hashes, hash_parts};
use crate::model::spelling::letters;
use crate::node::codec::{self, Encoded};
use crate::runtime::BoundValues;
use crate::{NodeInfo, Outline, Status, Value};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{format, string::String, string::ToString, vec::Vec};
use serde::Deserialize;

#[derive(Deserialize)]
struct Record {
    tree: Fingerprint,
    now: f64,
    seed: u64,
    #[serde(rename = "manifest")]
    snapshot: Snapshot,
    excerpt: Excerpt,
    states: Vec<[Encoded; 2]>,
}

#[derive(Deserialize)]
struct Fingerprint {
    name: Option<String>,
    leaves: Vec<LeafKeys>,
}

/// The variables that are not at their default. The nth of one name has the key `@n name`.
type Variables = BTreeMap<String, Value>;

#[derive(Deserialize)]
struct Snapshot {
    nodes: Vec<Entry>,
    variables: Variables,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    status: Option<Status>,
    #[serde(rename = "taken")]
    bound_values: BoundValues,
    variables: Variables,
}

#[derive(Deserialize)]
struct Excerpt {
    /// The first is the parent of the root.
    #[serde(rename = "bones")]
    rows: Vec<Row>,
    /// For each entry of the snapshot, its index in `rows` less 1.
    nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Row {
    depth: usize,
    is_call: bool,
    /// The id, label, content, kind, shape and text, and the text with ids.
    keys: [Option<Hash>; 7],
    /// The parameters. A branch also has its first leaf, and then any first name below it.
    #[serde(rename = "traits")]
    features: Vec<Hash>,
    /// Whether another node of its tree has its id, its label or its content.
    #[serde(rename = "has_namesake")]
    is_duplicate: [bool; 3],
}

/// Decodes `bytes`, and matches the saved tree with `outline`.
pub fn convert_record(
    bytes: &[u8],
    outline: &Outline,
) -> Result<(BrainRecord, TreeMatch), RestoreError> {
    let report_malformed = |reason: String| RestoreError::Malformed { reason };
    let Record { tree, now, seed, snapshot, excerpt, states } =
        codec::decode(bytes).map_err(report_malformed)?;
    let types: BTreeSet<Hash> = excerpt.rows.iter().filter_map(|row| row.keys[3]).collect();
    let new: SignatureTree = SignatureTree::from_outline(outline, &types, hash_params_as_text);
    let (old, indices) = expand_excerpt(&excerpt.rows, &new)
        .filter(|(_, indices)| {
            excerpt.nodes.len() == snapshot.nodes.len()
                && excerpt.nodes.iter().all(|&it| it < indices.len())
        })
        .ok_or_else(|| report_malformed("its nodes do not form a tree".into()))?;

    let mut variables: Vec<(VariableKey, Value)> =
        convert_variables(None, snapshot.variables).collect();
    let convert_entry = |(entry, &row): (Entry, &usize)| {
        variables.extend(convert_variables(Some(indices[row] as u32), entry.variables));
        NodeSnapshot {
            node: indices[row],
            status: entry.status,
            bound_values: entry.bound_values,
            ..Default::default()
        }
    };
    let nodes: Vec<NodeSnapshot> =
        snapshot.nodes.into_iter().zip(&excerpt.nodes).map(convert_entry).collect();
    let record = BrainRecord {
        tree_name: tree.name,
        signatures: Vec::new(),
        now,
        seed,
        nodes,
        states,
        variables,
    };
    record.check_related(outline, || is_related(&tree.leaves, &new))?;
    Ok((record, TreeMatch::new(old, new)))
}

fn convert_variables(
    scope: Option<u32>,
    variables: Variables,
) -> impl Iterator<Item = (VariableKey, Value)> {
    variables.into_iter().map(move |(key, value)| {
        let (number, name) =
            key.strip_prefix('@').and_then(|rest| rest.split_once(' ')).unwrap_or(("1", &key));
        let occurrence: usize = number.parse::<usize>().unwrap_or(1).saturating_sub(1);
        (VariableKey { scope, name: letters(name).collect(), occurrence }, value)
    })
}

/// The saved tree, and the index in it of each row but the first. An omitted subtree is copied from
/// `new` if it is there unchanged.
fn expand_excerpt(rows: &[Row], new: &SignatureTree) -> Option<(SignatureTree, Vec<usize>)> {
    let contents = new.get_nodes().iter().map(|node| node.subtree.content);
    let nodes_by_content: BTreeMap<Hash, usize> = contents.zip(0..).collect();
    let (mut nodes, mut indices): (Vec<NodeSignature>, Vec<usize>) = Default::default();
    for (index, row) in rows.iter().enumerate().skip(1) {
        let below = rows[index + 1..].iter().take_while(|it| it.depth > row.depth);
        let children: Vec<SubtreeHashes> =
            below.filter(|it| it.depth - 1 == row.depth).map(get_subtree_hashes).collect();
        let node: NodeSignature = convert_row(row, &children)?;
        let original: Option<usize> =
            nodes_by_content.get(&node.subtree.content).copied().filter(|_| children.is_empty());
        let depth: usize = node.depth;
        indices.push(nodes.len());
        nodes.push(node);
        if let Some(original) = original
            .filter(|&it| nodes.len() + new.get_subtree(it).len() <= crate::compile::MAX_NODES)
        {
            // The copies hold no state. Their ids may belong to another copy of the same content.
            let copy_node = |it: usize| NodeSignature {
                depth: new[it].depth - new[original].depth + depth,
                id: None,
                ..new[it].clone()
            };
            nodes.extend(new.get_subtree(original).skip(1).map(copy_node));
        }
    }
    if nodes.is_empty() {
        // The brain held no state.
        nodes.push(NodeSignature::default());
    }
    Some((SignatureTree::link(nodes)?, indices))
}

fn get_subtree_hashes(row: &Row) -> SubtreeHashes {
    let [_, _, content, _, shape, text, _] = row.keys.map(Option::unwrap_or_default);
    SubtreeHashes { shape, text, content, first_leaf: None }
}

fn convert_row(row: &Row, children: &[SubtreeHashes]) -> Option<NodeSignature> {
    let ([id, label, _, kind, ..], subtree) = (row.keys, get_subtree_hashes(row));
    let mut node = NodeSignature {
        depth: row.depth.checked_sub(1).filter(|&depth| depth <= crate::compile::MAX_DEPTH)?,
        type_hash: if row.is_call { hash_parts(["subtree"]) } else { kind? },
        callee: kind.filter(|_| row.is_call),
        id: id.filter(|_| !row.is_duplicate[0]),
        label,
        is_label_shared: row.is_duplicate[1],
        params: row.features.clone(),
        subtree,
    };
    if subtree.shape != combine_hashes(kind) {
        node.subtree.first_leaf = node.params.pop();
        if !children.is_empty() && node.hash_subtree(children).text != subtree.text {
            // That was the first name below it.
            node.subtree.first_leaf = node.params.pop();
        }
    }
    Some(node)
}

fn hash_params_as_text(node: &NodeInfo) -> Vec<Hash> {
    let format_setting = |(param, value, variable): Setting| match variable {
        Some(variable) => format!("{}=(var){}", param.name, variable.escape_debug()),
        None => format!("{}={}", param.name, format_value(value)),
    };
    node.iter_settings().map(|setting| hash_parts([format_setting(setting)])).collect()
}

/// The text that version 1 hashes. It must not follow changes to the `Display` of [`Value`].
fn format_value(value: &Value) -> String {
    match *value {
        Value::Bool(flag) => flag.to_string(),
        Value::Integer(number) => number.to_string(),
        Value::Number(number)
            if number as i64 as f64 != number && f64::from(number as f32) == number =>
        {
            (number as f32).to_string()
        }
        Value::Number(number) => number.to_string(),
        Value::Text(ref text) => format!("{text:?}"),
        Value::List(ref items) => {
            format!("[{}]", items.iter().map(format_value).collect::<Vec<String>>().join(", "))
        }
    }
}
