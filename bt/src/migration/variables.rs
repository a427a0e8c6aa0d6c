//! Finds a variable in an edited tree, and converts its value.

use super::matching::NodeMapping;
use crate::model::spelling::letters;
use crate::node::Environment;
use crate::{NodeId, Outline, ParamType, Value};
use alloc::{collections::BTreeMap, string::String, vec::Vec};

/// What identifies a variable across edits.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct VariableKey {
    /// The id of the call that owns it, or `None` in the main tree.
    pub scope: Option<u32>,
    /// Without case, `-` and `_`.
    pub name: String,
    /// Several files of one tree may declare the same name. This counts them from 0.
    pub occurrence: usize,
}

/// The keys of a tree's variables.
pub struct VariableIndex {
    /// In the order of [`Outline::variables`].
    pub keys: Vec<VariableKey>,
    indices: BTreeMap<VariableKey, usize>,
}

impl VariableIndex {
    pub fn new(outline: &Outline) -> Self {
        let mut index = Self { keys: Vec::new(), indices: BTreeMap::new() };
        for variable in outline.variables() {
            let (scope, name) =
                (variable.scope.map(|call| call.0), letters(&variable.name).collect());
            let mut key = VariableKey { scope, name, occurrence: 0 };
            while index.indices.contains_key(&key) {
                key.occurrence += 1;
            }
            index.indices.insert(key.clone(), index.keys.len());
            index.keys.push(key);
        }
        index
    }

    /// The index of the variable that has `key` in the old tree of `mapping`.
    pub fn find(&self, mut key: VariableKey, mapping: &NodeMapping) -> Option<usize> {
        if let Some(call) = &mut key.scope {
            NodeId(*call) = (*mapping.get(*call as usize)?).ok()?;
        }
        self.indices.get(&key).copied()
    }
}

/// Writes `value` to the variable at `index`. Returns false if there is none, or its type cannot
/// hold the value.
pub fn write_variable(
    env: &mut Environment,
    outline: &Outline,
    index: Option<usize>,
    value: &Value,
) -> bool {
    let Some((index, variables)) = index.zip(env.variables.as_mut()) else { return false };
    let ty: &ParamType = &outline.variables()[index].ty;
    match ty.convert(value) {
        Some(value) if *ty == ParamType::Signal => variables.restore_signal(index, &value),
        Some(value) => *variables.get_mut(index) = value,
        None => return false,
    }
    true
}
