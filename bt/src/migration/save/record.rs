//! What a save holds, and how it is applied to a tree.

use super::fingerprint::{collect_leaf_keys, is_related};
use super::{RestoreError, SaveError, decode_signatures, encode_signatures};
use crate::migration::cache::{MigrationCache, TreeMatch};
use crate::migration::plan::{MigrationPlan, RunChange};
use crate::migration::signature::{SignatureTree, hash_params};
use crate::migration::snapshot::{NodeSnapshot, take_snapshot};
use crate::migration::variables::{VariableKey, write_variable};
use crate::model::hash::Hash;
use crate::node::codec::Encoded;
use crate::runtime::{NodeKind, Program};
use crate::{Brain, Context, MigrationReport, NodeId, Outline, Tree, Value};
use alloc::{collections::BTreeMap, format, string::String, sync::Arc, vec::Vec};
use core::cell::LazyCell;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct BrainRecord {
    pub tree_name: Option<String>,
    /// See [`encode_signatures`].
    #[serde(with = "serde_bytes")]
    pub signatures: Vec<u8>,
    pub now: f64,
    pub seed: u64,
    pub nodes: Vec<NodeSnapshot>,
    /// The run and the memory of each of `nodes`.
    pub states: Vec<[Encoded; 2]>,
    /// The variables that have been written. The rest follow their defaults.
    pub variables: Vec<(VariableKey, Value)>,
}

impl BrainRecord {
    pub fn from_brain<C: Context>(brain: &Brain<C>) -> Result<Self, SaveError> {
        let (program, outline) = (brain.get_program(), brain.outline());
        let get_state = |node: NodeId| program[node].behavior.get_state();
        if let Some(node) = outline.nodes().iter().find(|node| !get_state(node.id).is_savable()) {
            return Err(SaveError::NotSavable {
                name: node.description.name.clone(),
                node: outline.path(node.id),
            });
        }
        let (cache, nodes) = (MigrationCache::get(program), take_snapshot(brain));
        let states = nodes.iter().map(|entry| {
            let node = NodeId(entry.node as u32);
            let saved = get_state(node).save(&brain.block, entry.is_running());
            saved.map_err(|reason| SaveError::Refused { node: outline.path(node), reason })
        });
        let written = brain.env.variables.iter().flat_map(|variables| variables.iter_written());
        Ok(Self {
            tree_name: outline.name().map(Into::into),
            signatures: cache.encoded_signatures.call_once(|| encode_signatures(outline)).clone(),
            now: brain.env.now,
            seed: brain.env.rng.seed(),
            states: states.collect::<Result<_, _>>()?,
            nodes,
            variables: written
                .map(|(index, value)| (cache.variables.keys[index].clone(), value.clone()))
                .collect(),
        })
    }

    /// Matches the saved tree with `program`, unless they are unrelated.
    pub fn match_tree<C: Context>(
        &self,
        program: &Program<C>,
    ) -> Result<Arc<TreeMatch>, RestoreError> {
        let tree_match: Arc<TreeMatch> =
            MigrationCache::get(program).get_match(&self.signatures, || {
                let old: SignatureTree = decode_signatures(&self.signatures)
                    .map_err(|reason| RestoreError::Malformed { reason })?;
                let new: SignatureTree = SignatureTree::from_outline(
                    &program.outline,
                    &old.collect_types(),
                    hash_params,
                );
                Ok(TreeMatch::new(old, new))
            })?;
        let TreeMatch { old, new, .. } = &*tree_match;
        self.check_related(&program.outline, || {
            old[0].subtree.shape == new[0].subtree.shape || is_related(&collect_leaf_keys(old), new)
        })?;
        Ok(tree_match)
    }

    /// Compares the trees' names or, if one has none, calls `has_related_leaves`.
    pub fn check_related(
        &self,
        outline: &Outline,
        has_related_leaves: impl FnOnce() -> bool,
    ) -> Result<(), RestoreError> {
        let names: Option<(&str, &str)> = self.tree_name.as_deref().zip(outline.name());
        names.map_or_else(has_related_leaves, |(saved, given)| saved == given).ok_or_else(|| {
            RestoreError::OtherTree {
                saved: self.tree_name.clone(),
                given: outline.name().map(Into::into),
            }
        })
    }

    fn validate(&self, node_count: usize) -> Result<(), String> {
        if !(0.0..f64::INFINITY).contains(&self.now) {
            return Err(format!("its clock is {}; expected a finite time of at least 0", self.now));
        }
        if self.states.len() != self.nodes.len() {
            return Err(format!(
                "it has {} states for {} nodes",
                self.states.len(),
                self.nodes.len()
            ));
        }
        let indices = self.nodes.iter().map(|entry| entry.node).chain([node_count]);
        indices
            .is_sorted_by(|a, b| a < b)
            .ok_or_else(|| format!("its node indices are not ascending within 0..{node_count}"))
    }

    pub fn restore<C: Context>(
        mut self,
        tree: &Tree<C>,
        tree_match: &TreeMatch,
    ) -> Result<(Brain<C>, MigrationReport), RestoreError> {
        let (program, old): (&Program<C>, &SignatureTree) = (&tree.0.data, &tree_match.old);
        self.validate(old.get_nodes().len())
            .map_err(|reason| RestoreError::Malformed { reason })?;
        let nodes_by_type = LazyCell::new(|| {
            let types = tree_match.new.get_nodes().iter().map(|node| node.type_hash);
            BTreeMap::<Hash, NodeId>::from_iter(types.zip((0..).map(NodeId)))
        });
        for (entry, [_, memory]) in self.nodes.iter_mut().zip(&self.states) {
            // It is no loss to drop a memory that is at its default.
            let is_default = |bytes: &[u8]| {
                let example: Option<&NodeId> = nodes_by_type.get(&old[entry.node].type_hash);
                example.is_some_and(|&id| program[id].behavior.get_state().is_default_memory(bytes))
            };
            entry.has_memory = memory
                .as_ref()
                .is_some_and(|bytes| tree_match.nodes[entry.node].is_ok() || !is_default(bytes));
        }

        let mut brain: Brain<C> = tree.spawn(self.seed);
        let (env, state) = (&mut brain.env, brain.block.get_cells());
        env.now = self.now;
        let mut plan: MigrationPlan<C> = MigrationPlan::new(program, tree_match, &self.nodes);
        for (index, _, id) in plan.iter_matches() {
            let ([run, memory], is_continued) =
                (&self.states[index], plan.get_run(id) == RunChange::Continue);
            let loaded = program[id].behavior.get_state().load(
                state,
                if is_continued { run } else { &None },
                memory,
            );
            let has_run: bool = loaded.map_err(|reason| RestoreError::Misfit {
                node: program.outline.path(id),
                reason,
            })?;
            if is_continued && !has_run && program[id].kind != NodeKind::Action {
                plan.set_run(id, RunChange::Start);
            }
        }
        let mut dropped_variables: Vec<String> = Vec::new();
        for (key, value) in self.variables {
            let index: Option<usize> =
                MigrationCache::get(program).variables.find(key.clone(), &tree_match.nodes);
            dropped_variables.extend(
                (!write_variable(env, &program.outline, index, &value)).then_some(key.name),
            );
        }
        plan.apply_to_block(env, state);

        let get_name = |node: usize| {
            nodes_by_type
                .get(&old[node].type_hash)
                .map_or("?", |&id| &program.outline[id].description.name)
        };
        let parents = LazyCell::new(|| index_parents(old));
        let report: MigrationReport = plan.create_report(|node| {
            let path =
                core::iter::successors(Some(node), |&node| parents[node].map(|(parent, _)| parent));
            crate::model::format_path(
                path.map(|node| (parents[node].and_then(|(_, index)| index), get_name(node))),
            )
        });
        env.defer_starts(&report.started);
        Ok((brain, MigrationReport { dropped_variables, ..report }))
    }
}

/// For each node its parent, and its index among that parent's children if it has siblings.
fn index_parents(tree: &SignatureTree) -> Vec<Option<(usize, Option<usize>)>> {
    let mut parents = alloc::vec![None; tree.get_nodes().len()];
    for parent in 0..parents.len() {
        let has_siblings: bool = tree.iter_children(parent).nth(1).is_some();
        for (index, child) in tree.iter_children(parent).enumerate() {
            parents[child] = Some((parent, has_siblings.then_some(index)));
        }
    }
    parents
}
