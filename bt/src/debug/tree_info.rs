//! An [`Outline`] on the wire.

use crate::compile::MAX_DEPTH;
use crate::file::{Catalog, Source};
use crate::model::hash::Hash;
use crate::{Description, NodeId, NodeInfo, Outline, Value, Variable};
use alloc::string::{String, ToString};
use alloc::{collections::BTreeMap, sync::Arc, vec::Vec};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct TreeInfo {
    name: Option<String>,
    /// Its file's path, and the text of the game's catalog.
    source: Option<(String, String)>,
    types: Vec<Description>,
    nodes: Vec<Row>,
    variables: Vec<Variable>,
}

#[derive(Serialize, Deserialize)]
struct Row {
    ty: usize,
    depth: usize,
    label: Option<String>,
    id: Option<String>,
    /// Each with the name of the variable that it is bound to.
    arguments: Vec<(Value, Option<String>)>,
    #[serde(default, rename = "notes", skip_serializing_if = "Option::is_none")]
    call: Option<Call>,
}

#[derive(Serialize, Deserialize)]
struct Call {
    arguments: Vec<Hash>,
}

impl TreeInfo {
    pub fn of(outline: &Outline) -> Self {
        let (mut types, mut places, mut nodes) = (Vec::new(), BTreeMap::new(), Vec::<Row>::new());
        for node in outline.nodes() {
            let ty = *places.entry(Arc::as_ptr(&node.description)).or_insert_with(|| {
                types.push(Description::clone(&node.description));
                types.len() - 1
            });
            nodes.push(Row {
                ty,
                depth: node.parent.map_or(0, |parent| nodes[parent.index()].depth + 1),
                label: node.label.clone(),
                id: node.file_id.clone(),
                arguments: node.arguments.iter().cloned().zip(node.bound.iter().cloned()).collect(),
                call: (!node.argument_hashes.is_empty())
                    .then(|| Call { arguments: node.argument_hashes.clone() }),
            });
        }
        let source = outline
            .source()
            .map(|source| (source.path.to_string_lossy().into(), source.catalog.to_string()));
        Self {
            name: outline.name.clone(),
            source,
            types,
            nodes,
            variables: outline.variables.clone(),
        }
    }

    /// The outline, unless this could not have come from one.
    pub fn to_outline(&self) -> Option<Outline> {
        let types: Vec<_> = self.types.iter().cloned().map(Arc::new).collect();
        let (mut nodes, mut open) = (Vec::<NodeInfo>::new(), Vec::<NodeId>::new());
        for row in &self.nodes {
            let (id, description) =
                (NodeId(nodes.len().try_into().ok()?), types.get(row.ty)?.clone());
            let fits =
                row.depth <= open.len().min(MAX_DEPTH) && (row.depth == 0) == nodes.is_empty();
            if !fits || row.arguments.len() != description.params.len() {
                return None;
            }
            open.truncate(row.depth);
            let parent = open.last().copied();
            if let Some(parent) = parent {
                nodes[parent.index()].children.push(id);
            }
            open.push(id);
            let (arguments, bound) = row.arguments.iter().cloned().unzip();
            let (label, file_id) = (row.label.clone(), row.id.clone());
            nodes.push(NodeInfo {
                id,
                description,
                label,
                file_id,
                arguments,
                bound,
                parent,
                children: Vec::new(),
                argument_hashes: row
                    .call
                    .as_ref()
                    .map_or(Vec::new(), |call| call.arguments.clone()),
            });
        }
        let mut scopes = self.variables.iter().filter_map(|variable| variable.scope);
        if nodes.is_empty() || scopes.any(|call| call.index() >= nodes.len()) {
            return None;
        }
        let source = self.source.as_ref().and_then(|(path, catalog)| {
            Some(Source { path: path.into(), catalog: Catalog::parse(catalog).ok()?.into() })
        });
        Some(Outline { nodes, name: self.name.clone(), variables: self.variables.clone(), source })
    }
}
