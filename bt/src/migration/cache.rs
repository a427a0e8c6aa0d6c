//! What migrations to one tree share, so that it is computed once and not for each brain.

use super::matching::{NodeMapping, match_trees};
use super::signature::SignatureTree;
use super::variables::VariableIndex;
use crate::Context;
use crate::runtime::Program;
use alloc::{boxed::Box, collections::VecDeque, sync::Arc, vec::Vec};

/// How many source trees a tree remembers. Brains of older ones are matched again.
const MAX_MATCH_COUNT: usize = 8;

/// The result of matching an old tree with a new one.
pub struct TreeMatch {
    pub old: SignatureTree,
    pub new: SignatureTree,
    pub nodes: NodeMapping,
    /// For a reload, the new index of each of the old tree's variables.
    pub variables: Vec<Option<usize>>,
}

impl TreeMatch {
    pub fn new(old: SignatureTree, new: SignatureTree) -> Self {
        Self { nodes: match_trees(&old, &new), old, new, variables: Vec::new() }
    }
}

/// A match, with the bytes that identify its old tree.
type CacheEntry = (Box<[u8]>, Arc<TreeMatch>);

pub struct MigrationCache {
    pub variables: VariableIndex,
    /// For each node, whether its type has a memory.
    pub has_memory_cell: Vec<bool>,
    /// The tree's signatures as a save holds them.
    #[cfg(feature = "serde")]
    pub encoded_signatures: spin::Once<Vec<u8>>,
    /// The latest first.
    matches: spin::Mutex<VecDeque<CacheEntry>>,
}

impl MigrationCache {
    pub fn get<C: Context>(program: &Program<C>) -> &Self {
        let cache = program.migration_cache.call_once(|| {
            Box::new(Self {
                variables: VariableIndex::new(&program.outline),
                has_memory_cell: program
                    .nodes
                    .iter()
                    .map(|node| node.behavior.get_state().has_memory_cell())
                    .collect(),
                #[cfg(feature = "serde")]
                encoded_signatures: spin::Once::new(),
                matches: spin::Mutex::default(),
            })
        });
        cache.downcast_ref().expect("only this function fills the cache")
    }

    /// The match with the old tree that `key` identifies. `compute` runs without the lock.
    pub fn get_match<E>(
        &self,
        key: &[u8],
        compute: impl FnOnce() -> Result<TreeMatch, E>,
    ) -> Result<Arc<TreeMatch>, E> {
        if let Some((_, found)) = self.matches.lock().iter().find(|(own, _)| **own == *key) {
            return Ok(found.clone());
        }
        let entry: CacheEntry = (key.into(), Arc::new(compute()?));
        let mut matches = self.matches.lock();
        matches.truncate(MAX_MATCH_COUNT - 1);
        Ok(matches.push_front_mut(entry).1.clone())
    }
}
