use crate::{NodeId, ParamType, Value};
use alloc::string::String;

/// A variable or signal that a tree file declares. Each agent has its own.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "debug", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Variable {
    /// Its name as declared.
    pub name: String,
    /// The call whose own it is, or `None` for the main tree's variables and for all signals.
    pub scope: Option<NodeId>,
    /// What it holds.
    pub ty: ParamType,
    /// Its value in a new brain.
    pub default: Value,
    /// Whether `default` is a literal argument that a node may overwrite. Each start of the call
    /// `scope` then restores it.
    #[cfg_attr(feature = "debug", serde(default))]
    pub is_argument: bool,
}
