//! Runs compiled trees.
//!
//! A tree is one table of [`CompiledNode`]s in pre-order, so a subtree is a range of ids and the
//! *active node*, the deepest running one, identifies the whole running branch. A policy that does
//! not declare `resumes` opens a *scope*: it is a leaf to the nodes above it, and stores the active
//! node of its children in the brain.

mod batch;
mod behavior;
#[cfg_attr(not(feature = "files"), allow(dead_code, reason = "only files bind parameters"))]
mod binding;
mod brain;
mod child_list;
mod child_state;
mod concurrent;
mod driver;
mod fast_path;
mod instance;
mod key;
mod memory;
mod observed;
mod repeat_flags;
mod scope;
mod table;
mod tree;
mod variable_table;

pub use batch::tick_batch;
pub use behavior::{
    ActionBehavior, Behavior, ConditionBehavior, Policy, PolicyBehavior, SharedBehavior,
};
pub use binding::{Binding, Bound, BoundValues, Input, NodeCells, Unbound};
pub use brain::Brain;
pub use child_state::ChildState;
pub use fast_path::{FastPath, Test};
pub use instance::{NodeInstance, NodeState};
pub use key::Key;
pub use memory::{Block, Cells, Shared, StateLayout, is_stateless};
pub use observed::ObservedBrain;
pub use repeat_flags::RepeatFlags;
use scope::Scope;
pub use table::{CompiledNode, IdRange, NodeKind, Program, State, Step};
pub use tree::Tree;
pub use variable_table::{VariableError, VariableTable};
