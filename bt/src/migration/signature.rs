//! What identifies a node across edits. Saves hold signatures, so their hashes are part of that format.

use crate::model::hash::{Hash, combine_hashes, hash_parts};
use crate::model::spelling::letters;
use crate::{NodeInfo, Outline, ParamInfo, Value};
use alloc::{collections::BTreeSet, string::String, vec, vec::Vec};
use core::{iter::successors, ops::Index, ops::Range};

/// One node of a [`SignatureTree`].
#[derive(Clone, Default)]
pub struct NodeSignature {
    /// 0 for the root.
    pub depth: usize,
    pub type_hash: Hash,
    /// For a subtree call, the name of its tree.
    pub callee: Option<Hash>,
    pub id: Option<Hash>,
    pub label: Option<Hash>,
    /// Whether a node that a save of version 1 omits has the same label.
    pub is_label_shared: bool,
    /// Each parameter that is not at its default, or each argument of a call.
    pub params: Vec<Hash>,
    pub subtree: SubtreeHashes,
}

/// Hashes of a node together with its descendants.
#[derive(Clone, Copy, Default)]
pub struct SubtreeHashes {
    /// The types. It stops at calls.
    pub shape: Hash,
    /// The types, labels and parameters. It stops at calls.
    pub text: Hash,
    /// As `text`, but with what each call runs in place of its tree's name.
    pub content: Hash,
    /// The `text` of the first leaf or call below the node.
    pub first_leaf: Option<Hash>,
}

impl NodeSignature {
    /// The type or, for a call, the tree that it calls.
    pub fn get_kind(&self) -> Hash {
        self.callee.unwrap_or(self.type_hash)
    }

    pub fn hash_label_and_params(&self) -> Hash {
        combine_hashes(self.label.into_iter().chain(self.params.iter().copied()))
    }

    /// The kind, label and parameters, without the descendants.
    pub fn hash_own_text(&self) -> Hash {
        combine_hashes([self.get_kind(), self.hash_label_and_params()])
    }

    /// Whether the two have different ids or, if one has no id, different labels.
    pub fn has_other_name(&self, other: &Self) -> bool {
        let names = self.id.zip(other.id).or(self.label.zip(other.label));
        names.is_some_and(|(own, other)| own != other)
    }

    /// Computes [`Self::subtree`] from that of each child.
    pub fn hash_subtree(&self, children: &[SubtreeHashes]) -> SubtreeHashes {
        let own: Hash = self.hash_label_and_params();
        let written: &[SubtreeHashes] = if self.callee.is_some() { &[] } else { children };
        let (kind, contents) = (self.get_kind(), children.iter().map(|child| child.content));
        SubtreeHashes {
            shape: combine_hashes([kind].into_iter().chain(written.iter().map(|it| it.shape))),
            text: combine_hashes([kind, own].into_iter().chain(written.iter().map(|it| it.text))),
            content: combine_hashes([self.type_hash, own].into_iter().chain(contents)),
            first_leaf: written.first().map(|child| child.first_leaf.unwrap_or(child.text)),
        }
    }
}

/// A parameter that is bound or not at its default: its value, and its variable's name if it has one.
pub type Setting<'n> = (&'n ParamInfo, &'n Value, Option<&'n str>);

/// The signatures of a tree's nodes, indexed as its outline is.
pub struct SignatureTree {
    nodes: Vec<NodeSignature>,
    /// For each node, the index after its last descendant.
    ends: Vec<usize>,
}

impl Index<usize> for SignatureTree {
    type Output = NodeSignature;

    fn index(&self, index: usize) -> &NodeSignature {
        &self.nodes[index]
    }
}

impl SignatureTree {
    /// Links `nodes`, whose subtree hashes are set. Returns `None` unless their depths form a tree.
    pub fn link(nodes: Vec<NodeSignature>) -> Option<Self> {
        let (mut ends, mut open) = (vec![nodes.len(); nodes.len()], Vec::<usize>::new());
        for (index, node) in nodes.iter().enumerate() {
            let max_depth: usize = open.len().min(crate::compile::MAX_DEPTH);
            if node.depth > max_depth || (node.depth == 0) != (index == 0) {
                return None;
            }
            open.drain(node.depth..).for_each(|closed| ends[closed] = index);
            open.push(index);
        }
        (!nodes.is_empty()).then_some(Self { nodes, ends })
    }

    /// As [`Self::link`], and computes the subtree hashes.
    pub fn new(nodes: Vec<NodeSignature>) -> Option<Self> {
        let mut tree: Self = Self::link(nodes)?;
        let mut children: Vec<SubtreeHashes> = Vec::new();
        for index in (0..tree.nodes.len()).rev() {
            children.clear();
            children.extend(tree.iter_children(index).map(|child| tree[child].subtree));
            tree.nodes[index].subtree = tree[index].hash_subtree(&children);
        }
        Some(tree)
    }

    /// The signatures of `outline`, for a comparison with a tree that has the types `other_types`.
    /// A type that has since been renamed gets the hash of its alias.
    pub fn from_outline(
        outline: &Outline,
        other_types: &BTreeSet<Hash>,
        hash_params: impl Fn(&NodeInfo) -> Vec<Hash>,
    ) -> Self {
        let mut nodes: Vec<NodeSignature> = Vec::with_capacity(outline.nodes().len());
        for node in outline.nodes() {
            let hash_name = |name: &String| hash_parts([name]);
            let name: Hash = hash_name(&node.description.name);
            let mut names =
                [name].into_iter().chain(node.description.aliases.iter().map(hash_name));
            let (callee, params) = match node.description.name.as_str() {
                "subtree" => {
                    (Some(combine_hashes(hash_params(node))), node.argument_hashes.clone())
                }
                _ => (None, hash_params(node)),
            };
            nodes.push(NodeSignature {
                depth: node.parent.map_or(0, |parent| nodes[parent.index()].depth + 1),
                type_hash: names.find(|name| other_types.contains(name)).unwrap_or(name),
                callee,
                id: node.file_id.as_ref().map(hash_name),
                label: node.label.as_ref().map(hash_name),
                is_label_shared: false,
                params,
                subtree: SubtreeHashes::default(),
            });
        }
        Self::new(nodes).expect("an outline is a tree")
    }

    pub fn get_nodes(&self) -> &[NodeSignature] {
        &self.nodes
    }

    pub fn collect_types(&self) -> BTreeSet<Hash> {
        self.nodes.iter().map(|node| node.type_hash).collect()
    }

    /// The node at `index` and its descendants.
    pub fn get_subtree(&self, index: usize) -> Range<usize> {
        index..self.ends[index]
    }

    pub fn iter_children(&self, index: usize) -> impl Iterator<Item = usize> {
        let keep_inside = move |child: usize| (child < self.ends[index]).then_some(child);
        successors(keep_inside(index + 1), move |&child| keep_inside(self.ends[child]))
    }

    /// The nodes of the subtree at `root` in pre-order, without the descendants of those for which
    /// `is_opened` is false.
    pub fn iter_subtree(
        &self,
        root: usize,
        is_opened: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = usize> {
        successors(Some(root), move |&node| {
            let next: usize = if is_opened(node) { node + 1 } else { self.ends[node] };
            (next < self.ends[root]).then_some(next)
        })
    }
}

/// Hashes each setting of `node`, independently of their order and of how values are displayed.
pub fn hash_params(node: &NodeInfo) -> Vec<Hash> {
    let hash_setting = |(param, value, variable): Setting| {
        let value: Hash = variable.map_or_else(
            || hash_value(value),
            |name| hash_parts([letters(name).collect::<String>()]),
        );
        combine_hashes([hash_parts([&param.name]), value])
    };
    let mut hashes: Vec<Hash> = node.iter_settings().map(hash_setting).collect();
    hashes.sort_unstable();
    hashes
}

fn hash_value(value: &Value) -> Hash {
    match value {
        Value::Bool(flag) => hash_parts([&b"b"[..], &[u8::from(*flag)]]),
        Value::Integer(number) => hash_parts([&b"i"[..], &number.to_le_bytes()]),
        Value::Number(number) => hash_parts([&b"n"[..], &number.to_le_bytes()]),
        Value::Text(text) => hash_parts([b"t", text.as_bytes()]),
        Value::List(items) => combine_hashes(items.iter().map(hash_value)),
    }
}
